"""Deals in simulated time, as if each laptop had a processor of its own with a few cores.

Real members run in one process. Each is charged the processor time that its work really took.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from p2pcards.checker.world import Laptop, World
from p2pcards.engine.legal_moves import Details
from p2pcards.engine.requests import Asking
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.jobs import BackgroundJob

HOP = 0.003


class ChargedWorld(World):
    """A step keeps its laptop busy for as long as it took. Jobs run beside it, as threads do."""

    def __init__(self, laptops: int, seed: int) -> None:
        super().__init__(PackRegistry(), "uno-flip", laptops, seed, auto=False)
        self.link = lambda sender, receiver: HOP + self._spent
        self._began = 0.0
        self._busy_until: dict[Laptop, float] = {}

    @property
    def _spent(self) -> float:
        return time.process_time() - self._began

    def wake(self, laptop: Laptop, seconds: float = 0) -> None:
        super().wake(laptop, max(seconds, self._busy_until.get(laptop, 0) - self.time))

    def _step(self, laptop: Laptop) -> None:
        self._began = time.process_time()
        self.watch = self._charge
        super()._step(laptop)

    def _charge(self, laptop: Laptop) -> None:
        self._busy_until[laptop] = self.time + self._spent

    def _start(self, laptop: Laptop, job: BackgroundJob) -> None:
        def finish() -> None:
            job.finished = True
            self.wake(laptop)

        before = self._spent
        job.run()
        job.finished = False
        self.after(self._spent, finish)
        self._began = time.process_time() - before

    def until_all_are_asked(self, prompt: str) -> None:
        def is_asked(request: object) -> bool:
            return isinstance(request, Asking) and (request.prompt == "scores") == (
                prompt == "scores"
            )

        assert self.run(3600, lambda: all(is_asked(r.ledger.match.request) for r in self.replicas))
        self.time = max(self.time, *self._busy_until.values())


def first(folder: Path) -> Iterator[str]:
    for laptops in (4, 10):
        yield f"{laptops} laptops: {median(_first(laptops, seed) for seed in range(3)):.2f} s"


def later(folder: Path) -> Iterator[str]:
    yield f"4 laptops: {median(_later(seed) for seed in range(3)):.2f} s"


def _first(laptops: int, seed: int) -> float:
    world = ChargedWorld(laptops, seed).start()
    world.until_all_are_asked("turn")
    return world.time


def _later(seed: int) -> float:
    world = ChargedWorld(4, seed).start()
    for laptop in world.laptops:
        laptop.people.auto = True
    world.until_all_are_asked("scores")
    for laptop in world.laptops:
        laptop.people.auto = False
    world.run(2)
    start = world.time
    for laptop in world.laptops:
        laptop.live.move(laptop.people.own, "continue", Details(), world.now(laptop))
        world.wake(laptop)
    world.until_all_are_asked("turn")
    return world.time - start

"""One game on simulated laptops, in simulated time, with no waiting room.

The laptops run the real replicas. Only their links, disks and clocks are made up, all from one
seed.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random

from p2pcards.formats.spec import GameSpec, MemberSpec, SeatSpec
from p2pcards.formats.versions import write_spec
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.disk import MemoryDisk
from p2pcards.replica.jobs import BackgroundJob
from p2pcards.replica.messages import GameMessage
from p2pcards.replica.people import LocalPeople
from p2pcards.replica.replica import Replica
from p2pcards_protocol.entry import Identity

NAMES = ("Ann", "Ben", "Cem", "Dea", "Eva", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou")


class Schedule:
    """A queue of what will happen. Time jumps from one event to the next."""

    def __init__(self) -> None:
        self.time = 0.0
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._events, (self.time + seconds, next(self._order), action))

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Let time pass. Returns whether `until` came true."""
        end = self.time + seconds
        while not until():
            if not self._events or self._events[0][0] > end:
                self.time = end
                return False
            self.time, _, action = heapq.heappop(self._events)
            action()
        return True


@dataclass(eq=False)
class Laptop:
    """One simulated machine. Its identity and disk outlast a crash; its replica does not."""

    name: str
    identity: Identity
    people: LocalPeople
    disk: MemoryDisk = field(default_factory=MemoryDisk)
    replica: Replica | None = None
    offset: float = 0  #: Its clock is `offset + rate * time`.
    rate: float = 1
    wakes: float = float("inf")

    @property
    def live(self) -> Replica:
        assert self.replica, f"{self.name} is switched off"
        return self.replica


class World(Schedule):
    """The laptops of one game, and the links between them."""

    def __init__(
        self,
        registry: PackRegistry,
        game: str,
        laptops: int,
        seed: object = 0,
        *,
        options: Mapping[str, bool | int | str] | None = None,
        bots: int = 0,
        sealed: bool = True,
        auto: bool = True,
        pace: float = 1,
    ) -> None:
        super().__init__()
        self.random = Random(f"world {seed}")
        self.laptops: list[Laptop] = []
        #: The seconds that a message takes, or None if it is lost.
        self.link: Callable[[Laptop, Laptop], float | None] = lambda sender, receiver: 0.005
        self.watch: Callable[[Laptop], None] = lambda laptop: None  #: Called after each step.
        self._registry = registry
        self._auto = auto
        self._pace = pace

        for _ in range(laptops):
            self.add()
        people = [SeatSpec(x.name, x.identity.key, x.identity.key) for x in self.laptops]
        draft = GameSpec(
            table=bytes(32),
            table_name="Paper",
            number=1,
            nonce=self.random.randbytes(32),
            game=game,
            version=registry.rulebook(game).game.version,
            options=tuple((options or {}).items()),
            pace=float(pace),
            members=tuple(
                MemberSpec(x.identity.key, x.identity.card_key, x.name, x.identity.card_key_proof)
                for x in self.laptops
            ),
            seats=(*people, *(SeatSpec(f"Bot {n + 1}") for n in range(bots))),
            sealed=sealed,
        )
        self.spec = write_spec(draft)

    def add(self) -> Laptop:
        name = NAMES[len(self.laptops)]
        identity = Identity(self.random.randbytes(32))
        people = LocalPeople(identity.key, name, auto=self._auto, pace=self._pace)
        self.laptops.append(Laptop(name, identity, people))
        return self.laptops[-1]

    def start(self) -> World:
        for laptop in self.laptops:
            self.boot(laptop)
        return self

    def boot(self, laptop: Laptop) -> None:
        """Start a laptop from its disk, with a clock that knows nothing of the last run."""
        laptop.offset = self.random.uniform(0, 1e4)
        laptop.wakes = float("inf")
        random = Random(self.random.getrandbits(64))
        now = self.now(laptop)
        laptop.replica = Replica(
            self.spec, self._registry, laptop.identity, laptop.disk, laptop.people, random, now
        )
        self.wake(laptop)

    def crash(self, laptop: Laptop) -> None:
        laptop.replica = None

    def now(self, laptop: Laptop) -> float:
        return laptop.offset + laptop.rate * self.time

    def wake(self, laptop: Laptop, seconds: float = 0) -> None:
        if self.time + seconds < laptop.wakes:
            laptop.wakes = self.time + seconds
            self.after(seconds, lambda: self._step(laptop))

    @property
    def replicas(self) -> list[Replica]:
        return [laptop.replica for laptop in self.laptops if laptop.replica]

    def all_closed(self) -> bool:
        return all(replica.ledger.closed for replica in self.replicas)

    def _step(self, laptop: Laptop) -> None:
        if (replica := laptop.replica) is None or self.time < laptop.wakes:
            return
        laptop.wakes = float("inf")
        for to, message in replica.step(self.now(laptop)):
            for other in self.laptops:
                if other is not laptop and to in (None, other.identity.key):
                    self._send(laptop, other, message)
        for job in replica.jobs.hand_over():
            self._start(laptop, job)
        self.watch(laptop)
        self.wake(laptop, max(1e-4, (replica.due - self.now(laptop)) / laptop.rate))

    def _send(self, sender: Laptop, receiver: Laptop, message: GameMessage) -> None:
        def deliver() -> None:
            if receiver.replica:
                receiver.replica.receive(sender.identity.key, message, self.now(receiver))
                self.wake(receiver)

        if (delay := self.link(sender, receiver)) is not None:
            self.after(delay, deliver)

    def _start(self, laptop: Laptop, job: BackgroundJob) -> None:
        def finish() -> None:
            job.run()
            self.wake(laptop)

        self.after(self.random.uniform(0, 0.02), finish)

"""Laptops and a network on paper. The real members run in it, from one seed."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random

from p2pcards.packs.shelf import Shelf
from p2pcards.table.charter import Charter, Player, Robot
from p2pcards.table.chores import Chore
from p2pcards.table.disk import MemoryDisk
from p2pcards.table.member import Habits, Member
from p2pcards.table.messages import GameMessage
from p2pcards_protocol.entry import Identity

NAMES = ("Ann", "Ben", "Cem", "Dea", "Eva", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou")


@dataclass(eq=False)
class Laptop:
    name: str
    identity: Identity
    habits: Habits
    disk: MemoryDisk = field(default_factory=MemoryDisk)
    kind: type[Member] = Member
    member: Member | None = None
    offset: float = 0  #: Its clock is `offset + rate * time`.
    rate: float = 1
    wakes: float = float("inf")

    @property
    def live(self) -> Member:
        assert self.member, f"{self.name} is switched off"
        return self.member


class World:
    def __init__(
        self,
        shelf: Shelf,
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
        self.random = Random(f"world {seed}")
        self.time = 0.0
        self.laptops: list[Laptop] = []
        #: The seconds that a message takes, or None if it is lost.
        self.link: Callable[[Laptop, Laptop], float | None] = lambda sender, receiver: 0.005
        self.watch: Callable[[Laptop], None] = lambda laptop: None  #: Called after each step.
        self._shelf, self._auto, self._pace = shelf, auto, pace
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        for _ in range(laptops):
            self.add()
        self.charter = Charter(
            table=bytes(32),
            table_name="Paper",
            number=1,
            nonce=self.random.randbytes(32),
            game=game,
            version=shelf.rulebook(game).game.version,
            options=tuple((options or {}).items()),
            pace=float(pace),
            players=tuple(Player(x.identity.key, x.identity.lock, x.name) for x in self.laptops),
            bots=tuple(Robot(f"Bot {n + 1}") for n in range(bots)),
            sealed=sealed,
        )

    def add(self) -> Laptop:
        name, identity = NAMES[len(self.laptops)], Identity(self.random.randbytes(32))
        self.laptops.append(Laptop(name, identity, Habits(name, self._auto, self._pace)))
        return self.laptops[-1]

    def start(self) -> World:
        for laptop in self.laptops:
            self.boot(laptop)
        return self

    def boot(self, laptop: Laptop) -> None:
        """Start a laptop from its disk, with a clock that knows nothing of the last run."""
        laptop.offset, laptop.wakes = self.random.uniform(0, 1e4), float("inf")
        random, now = Random(self.random.getrandbits(64)), self.now(laptop)
        laptop.member = laptop.kind(
            self.charter, self._shelf, laptop.identity, laptop.disk, laptop.habits, random, now
        )
        self.wake(laptop)

    def crash(self, laptop: Laptop) -> None:
        laptop.member = None

    def now(self, laptop: Laptop) -> float:
        return laptop.offset + laptop.rate * self.time

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._events, (self.time + seconds, next(self._order), action))

    def wake(self, laptop: Laptop, seconds: float = 0) -> None:
        if self.time + seconds < laptop.wakes:
            laptop.wakes = self.time + seconds
            self.after(seconds, lambda: self._step(laptop))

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

    @property
    def members(self) -> list[Member]:
        return [laptop.member for laptop in self.laptops if laptop.member]

    def all_closed(self) -> bool:
        return all(member.ledger.closed for member in self.members)

    def _step(self, laptop: Laptop) -> None:
        if (member := laptop.member) is None or self.time < laptop.wakes:
            return
        laptop.wakes = float("inf")
        for to, message in member.step(self.now(laptop)):
            for other in self.laptops:
                if other is not laptop and to in (None, other.identity.key):
                    self._send(laptop, other, message)
        for chore in member.chores.hand_over():
            self._start(laptop, chore)
        self.watch(laptop)
        self.wake(laptop, max(1e-4, (member.due - self.now(laptop)) / laptop.rate))

    def _send(self, sender: Laptop, receiver: Laptop, message: GameMessage) -> None:
        def deliver() -> None:
            if receiver.member:
                receiver.member.receive(sender.identity.key, message, self.now(receiver))
                self.wake(receiver)

        if (delay := self.link(sender, receiver)) is not None:
            self.after(delay, deliver)

    def _start(self, laptop: Laptop, chore: Chore) -> None:
        def finish() -> None:
            chore.run()
            self.wake(laptop)

        self.after(self.random.uniform(0, 0.02), finish)

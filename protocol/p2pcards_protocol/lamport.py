"""Deciding who was first, with no shared clock.

A plain Lamport counter can order two shouts only if one player had seen the other's. For a true
race, it could only toss a coin. So this counter also measures time: a stamp is the number of the
latest ask, and the milliseconds since the mover's own screen showed it. A slow link delays when a
player sees the ask, but not their stamp.

Each clock's stamps never fall. A move can therefore be applied as soon as every rival's clock has
been seen to pass it: nothing earlier can still arrive.
"""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from .wire import Count, digest

_M = TypeVar("_M")


class Stamp(NamedTuple):
    """A moment in a game, as one screen saw it."""

    ask: Count  #: The latest ask that the author's screen showed.
    ms: Count  #: The milliseconds since it did.


class RaceClock:
    """One screen's stamps. `now` is any steady count of seconds."""

    def __init__(self, now: float, floor: Stamp) -> None:
        self._ask = floor.ask
        self._base = floor.ms
        self._since = now
        self._running = True

    def read(self, now: float) -> Stamp:
        ran = round((now - self._since) * 1000) if self._running else 0
        return Stamp(self._ask, min(self._base + ran, 2**31 - 1))

    def reach(self, stamp: Stamp, now: float) -> None:
        """Jump ahead, to a new ask or over time spent away."""
        if stamp > self.read(now):
            self.set(stamp, now)

    def set(self, stamp: Stamp, now: float) -> None:
        """Jump either way. It is for the caller to stay above the stamps that it has given out."""
        self._ask = stamp.ask
        self._base = stamp.ms
        self._since = now

    def run(self, running: bool, now: float) -> None:
        if running != self._running:
            self._base = self.read(now).ms
            self._since = now
            self._running = running

    def when(self, stamp: Stamp) -> float:
        """The time at which this clock shows a stamp, if nothing else happens."""
        if stamp.ask < self._ask:
            return self._since
        if stamp.ask > self._ask or not self._running:
            return float("inf")
        return self._since + (stamp.ms - self._base) / 1000


@dataclass(frozen=True, order=True)
class QueuedMove(Generic[_M]):
    """A move that has settled but not been applied. Equal stamps are ordered by `tie`, a hash."""

    stamp: Stamp
    tie: bytes
    author: bytes = field(compare=False)
    move: _M = field(compare=False)


class MoveOrder(Generic[_M]):
    """Settled moves that wait their turn. It is a pure function of the settled log."""

    def __init__(self, game: bytes) -> None:
        self.queue: list[QueuedMove[_M]] = []
        self._game = game
        self._latest: dict[bytes, Stamp] = {}

    def hear(self, clock: bytes, stamp: Stamp) -> bool:
        """Note a clock's stamp. Returns False, and notes nothing, if it is before its last one."""
        if stamp < self.latest(clock):
            return False
        self._latest[clock] = stamp
        return True

    def latest(self, clock: bytes) -> Stamp:
        return self._latest.get(clock, Stamp(0, 0))

    def add(self, author: bytes, stamp: Stamp, seat: int, move: _M) -> None:
        insort(self.queue, QueuedMove(stamp, digest("tie", self._game, stamp, seat), author, move))

    def short_of(self, stamp: Stamp, clocks: Iterable[bytes]) -> list[bytes]:
        """The clocks that have not reached a stamp, and so could still send an earlier move."""
        return [clock for clock in clocks if self.latest(clock) < stamp]

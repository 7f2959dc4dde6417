"""Game time. It comes from the stamps on settled moves and from no clock, so replays are exact."""

from __future__ import annotations

from p2pcards_protocol.lamport import Stamp

#: A form is handed in as it stands this many milliseconds before its limit, or it would be late.
LAST_MOMENT = 300


def millis(seconds: float) -> int:
    return round(seconds * 1000)


class Timer:
    """See `p2pcards.api.Timer`. It runs only while an ask that uses it is open."""

    def __init__(self, timeline: Timeline, seconds: float | None) -> None:
        self.seconds = seconds
        self.used = 0  #: Milliseconds, in earlier asks.
        self._timeline = timeline

    @property
    def elapsed(self) -> float:
        running = self._timeline.ms if self._timeline.timer is self else 0
        return (self.used + running) / 1000

    @property
    def spent(self) -> bool:
        return self.seconds is not None and millis(self.elapsed) >= millis(self.seconds)

    @property
    def limit(self) -> int | None:
        return None if self.seconds is None else millis(self.seconds) - self.used


class Timeline:
    """Numbers the asks, and knows when each began.

    Asks in a row that share a timer have one number, so that the stamps of a race can be compared.
    `ms` is the latest stamp that was applied in the current ask.
    """

    def __init__(self) -> None:
        self.ask = 0
        self.ms = 0
        self.start = 0  #: Of the current ask, in game time.
        self.timer = Timer(self, None)
        self._starts = [0]

    def run(self, timer: Timer) -> None:
        """Begin a new ask, unless this timer is running already."""
        if timer is not self.timer:
            self.timer.used += self.ms
            self.start += self.ms
            self._starts.append(self.start)
            self.ask = self.ask + 1
            self.ms = 0
            self.timer = timer

    def copy(self) -> Timeline:
        twin = Timeline()
        twin.set_to(self)
        return twin

    def set_to(self, other: Timeline) -> None:
        self.ask = other.ask
        self.ms = other.ms
        self.start = other.start
        self._starts = other._starts.copy()

    def offset(self, stamp: Stamp) -> int:
        """A stamp as milliseconds into the current ask."""
        return self._starts[min(stamp.ask, self.ask)] + stamp.ms - self.start

    def reach(self, stamp: Stamp) -> None:
        if stamp.ask == self.ask:
            self.ms = max(self.ms, stamp.ms)

"""One person who plays through this laptop in a browser."""

from collections.abc import Callable

from p2pcards.replica.people import LocalPerson
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

from .clock import SteadyClock
from .person import Person

#: A page says that it is there twice a second. After so many seconds without that, it is away.
AWAY = 1.5
#: A page's clock is behind its laptop's by the link's delay, but by no more milliseconds than this.
_MAX_LAG_MS = 1500


class Guest:
    """A `Person`, and what is known of their page: when it was heard, and its race clock."""

    def __init__(
        self,
        table: TableState,
        local: LocalPerson,
        person: Person,
        clock: SteadyClock,
        wake: Callable[[], None],
    ) -> None:
        self.local = local
        self.person = person
        self.heard = clock.now()
        self._table = table
        self._clock = clock
        self._wake = wake

    @property
    def is_gone(self) -> bool:
        return self._table.people.guests.get(self.local.id) is not self.local

    def arrive(self) -> None:
        """A page has loaded or come back. It takes our time, or a reload would win a race."""
        self._note_life()
        self.local.stamp = max(self.local.stamp, self._laptop_time())

    def hear(self, ask: int, ms: int) -> None:
        """The page is there, and has shown this ask for so long."""
        if not self.local.connected:
            self.arrive()
        self._note_life()
        ours = self._laptop_time()
        stamp = min(Stamp(ask, ms), ours)
        if ours.ms > _MAX_LAG_MS:
            stamp = max(stamp, Stamp(ours.ask, ours.ms - _MAX_LAG_MS))
        self.local.stamp = max(self.local.stamp, stamp)
        replica = self._table.games.current
        if replica and self.local.id in replica.attendance.awaited_stamps:
            self._wake()

    def mind_silence(self, now: float) -> None:
        if self.local.connected and now >= self.heard + AWAY:
            self.local.connected = False
            self._table.speak_up()

    def _note_life(self) -> None:
        self.heard = self._clock.now()
        if not self.local.connected:
            self.local.connected = True
            self._table.speak_up()
            self._wake()

    def _laptop_time(self) -> Stamp:
        replica = self._table.games.current
        return replica.time.stamp_at(self._clock.now()) if replica else Stamp(0, 0)

"""Those who play or look on through this laptop, in a browser."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from p2pcards.errors import UserError
from p2pcards.formats.fields import GUEST_ID, typed_name
from p2pcards.language import Phrase
from p2pcards.replica.people import LocalPerson
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import Knock, why_not_let_in
from p2pcards.table.table_state import TableState
from p2pcards.text import clean
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.wire import digest

from .describe_room import describe_entrance
from .participant import Participant
from .snapshot import Entrance

MAX_GUESTS = 16
#: A page says that it is there twice a second. After so many seconds without that, it is away.
_AWAY = 1.5
#: A page's clock is behind its laptop's by the link's delay, but by no more milliseconds than this.
_MAX_LAG_MS = 1500
#: The seconds for which a silent guest keeps their place in the waiting room. Phones lock soon.
_PLACE_KEPT = 600.0
_MAX_FAREWELLS = 256


@dataclass(eq=False)
class Guest:
    """One person who plays in a browser: when their page was last heard, and its race clock."""

    participant: Participant
    person: LocalPerson
    heard: float

    @property
    def is_gone(self) -> bool:
        return self.participant.table.people.guests.get(self.person.id) is not self.person

    def arrive(self) -> None:
        """A page has loaded or come back.

        It takes the laptop's time, or a reload would win a race.
        """
        self.heard = self.participant.now()
        self.person.stamp = max(self.person.stamp, self.participant.race_time())
        self._set_connected(True)

    def hear(self, ask: int, ms: int) -> None:
        """The page is there, and says that it has shown this ask for so many milliseconds."""
        if not self.person.connected:
            self.arrive()
        self.heard = self.participant.now()
        ours = self.participant.race_time()
        stamp = min(Stamp(ask, ms), ours)
        if ours.ms > _MAX_LAG_MS:
            stamp = max(stamp, Stamp(ours.ask, ours.ms - _MAX_LAG_MS))
        self.person.stamp = max(self.person.stamp, stamp)
        replica = self.participant.table.games.current
        if replica and self.person.id in replica.attendance.awaited_stamps:
            self.participant.wake()

    def note_silence(self, now: float) -> None:
        if now >= self.heard + _AWAY:
            self._set_connected(False)

    def _set_connected(self, connected: bool) -> None:
        if connected != self.person.connected:
            self.person.connected = connected
            self.participant.table.speak_up()
            self.participant.wake()


@dataclass(eq=False)
class Guests:
    """Lets browsers in at one table. A browser is known by an id that follows from its key."""

    table: TableState
    now: Callable[[], float]
    wake: Callable[[], None]
    make_participant: Callable[[LocalPerson], Participant]
    _guests: dict[bytes, Guest] = field(default_factory=dict)
    _farewells: dict[bytes, Phrase] = field(default_factory=dict)
    #: The id and name of each browser that only watches. One is here twice while it reconnects.
    _onlookers: list[tuple[bytes, str]] = field(default_factory=list)
    _watcher: Participant | None = None

    @property
    def admissions(self) -> Admissions | None:
        """None until this laptop has been let in itself."""
        return self.table.door.admissions

    @property
    def watcher(self) -> Participant:
        """All browsers that look on see the same, so they share one participant."""
        if self._watcher is None:
            self._watcher = self._welcome(LocalPerson.guest(secrets.token_bytes(GUEST_ID), ""))
        return self._watcher

    @property
    def participants(self) -> list[Participant]:
        playing = [guest.participant for guest in self._guests.values()]
        return [*playing, self._watcher] if self._watcher else playing

    @property
    def due(self) -> float:
        """When the next page would have been silent for too long."""
        connected = (guest for guest in self._guests.values() if guest.person.connected)
        return min((guest.heard + _AWAY for guest in connected), default=float("inf"))

    def id_of(self, key: bytes) -> bytes:
        return digest("guest", self.table.id, key)[:GUEST_ID]

    def entrance(self, *, is_let_in: bool) -> Entrance:
        return describe_entrance(self.table, self.watcher.snapshot, is_let_in=is_let_in)

    def farewell_of(self, id: bytes) -> Phrase | None:
        """Why a browser cannot be at the table under this id any more, if it cannot."""
        if self.table.door.has_removed(id):
            return why_not_let_in("removed").text
        return self._guests[id].person.farewell if id in self._guests else self._farewells.get(id)

    def knock(self, id: bytes, name: str, address: str, *, watches: bool) -> bool:
        """Whether the browser has been let in yet. Raises `UserError` if it will not be."""
        answer = self.table.knock(Knock(id, name, watches), address, self.now())
        self.wake()
        if answer not in ("welcome", "waiting"):
            raise why_not_let_in(answer)
        return answer == "welcome"

    def let_in(self, id: bytes) -> None:
        """For a browser that has shown the QR code's secret."""
        self.table.door.admit(id)

    def is_seated(self, id: bytes) -> bool:
        return id in self._guests

    def check_name(self, name: str) -> None:
        if not clean(name.replace(",", " ")):
            raise UserError("Type your name first.")

    def sit(self, id: bytes, name: str) -> Guest:
        """The guest for a browser that has been let in. Raises `UserError` if there is no room."""
        if id in self._guests:
            return self._guests[id]
        if len(self._guests) >= MAX_GUESTS:
            raise UserError("This laptop has {n} guests already. Use another's.", n=MAX_GUESTS)
        person = self.table.people.guests[id] = LocalPerson.guest(id, typed_name(name))
        self._guests[id] = Guest(self._welcome(person), person, self.now())
        self._tell_table()
        return self._guests[id]

    @contextmanager
    def looking_on(self, id: bytes, name: str) -> Iterator[None]:
        """Meanwhile, everyone sees that this browser is watching."""
        self._onlookers.append((id, typed_name(name)))
        self._tell_table()
        try:
            yield
        finally:
            self._onlookers.remove((id, typed_name(name)))
            self._tell_table()

    def note_absences(self, now: float) -> None:
        """Before a step of the table: note who has fallen silent, and forget who has gone."""
        for guest in list(self._guests.values()):
            guest.note_silence(now)
            if guest.is_gone or (not guest.person.connected and self._has_gone_home(guest, now)):
                self._forget(guest.person)

    def _welcome(self, person: LocalPerson) -> Participant:
        """They get a first snapshot at once, and another as soon as the table has seated them."""
        participant = self.make_participant(person)
        participant.refresh()
        participant.refresh_after_step()
        return participant

    def _forget(self, person: LocalPerson) -> None:
        """They can come back with the same key, unless they were given a farewell."""
        if person.farewell:
            self._farewells[person.id] = person.farewell
        if len(self._farewells) > _MAX_FAREWELLS:
            del self._farewells[next(iter(self._farewells))]
        del self._guests[person.id]
        self.table.people.guests.pop(person.id, None)
        self._tell_table()

    def _tell_table(self) -> None:
        self.table.people.onlookers = dict(self._onlookers)
        self.table.speak_up()
        self.wake()

    def _has_gone_home(self, guest: Guest, now: float) -> bool:
        """Whether a silent guest has no seat to come back to, and need not be waited for."""
        replica = self.table.games.current
        if replica and replica.ledger.roster.find(guest.person.id):
            return False
        if replica and replica.has_lost_seat(guest.person):  # they are about to get a farewell
            return False
        was_dropped = replica is not None and guest.person.has_sat_in(replica.spec)
        return was_dropped or now - guest.heard >= _PLACE_KEPT

"""Who plays or looks on through this laptop, in a browser."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from p2pcards.api import Text
from p2pcards.errors import UserError, sentence
from p2pcards.formats.fields import GUEST_ID
from p2pcards.formats.names import typed_name
from p2pcards.replica.people import LocalPerson
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import Answer, Knock, why_not_let_in
from p2pcards.table.table_state import TableState
from p2pcards.text import clean
from p2pcards_protocol.wire import digest

from .clock import SteadyClock
from .guest import AWAY, Guest
from .person import Person

MAX_GUESTS = 16
#: The seconds for which a silent guest keeps their place in the waiting room. Phones lock soon.
_PLACE_KEPT = 600.0
_MAX_FAREWELLS = 256


class Guests:
    """Lets browsers in, and has a `Guest` for each that plays. A browser is known by its key."""

    def __init__(
        self,
        table: TableState,
        clock: SteadyClock,
        make_person: Callable[[LocalPerson], Person],
        wake: Callable[[], None],
    ) -> None:
        self._table = table
        self._clock = clock
        self._make_person = make_person
        self._wake = wake
        self._guests: dict[bytes, Guest] = {}
        self._farewells: dict[bytes, Text] = {}
        self._looking: list[tuple[bytes, str]] = []  # a browser has two, while it reconnects
        self._watcher: Person | None = None

    @property
    def table_id(self) -> bytes:
        return self._table.id

    @property
    def admissions(self) -> Admissions | None:
        """None until this laptop has been let in itself."""
        return self._table.door.admissions

    @property
    def watcher(self) -> Person:
        """Whoever looks on without a seat."""
        if self._watcher is None:
            nobody = LocalPerson(secrets.token_bytes(GUEST_ID), "", is_guest=True)
            self._watcher = self._make_person(nobody)
        return self._watcher

    @property
    def people(self) -> list[Person]:
        people = [guest.person for guest in self._guests.values()]
        return [*people, self._watcher] if self._watcher else people

    @property
    def due(self) -> float:
        """When the next page would have been silent for too long."""
        connected = (guest for guest in self._guests.values() if guest.local.connected)
        return min((guest.heard + AWAY for guest in connected), default=float("inf"))

    def id_of(self, key: bytes) -> bytes:
        return digest("guest", self._table.id, key)[:GUEST_ID]

    def farewell_of(self, id: bytes) -> UserError | None:
        """Why a browser cannot be at the table under this id any more, if it cannot."""
        if self._table.door.has_removed(id):
            return why_not_let_in("removed")
        return UserError(self._farewells[id].id) if id in self._farewells else None

    def knock(self, id: bytes, name: str, address: str, *, watches: bool) -> UserError | bool:
        """Whether the browser has been let in yet, or why it will not be."""
        answer: Answer = self._table.knock(Knock(id, name, watches), address, self._clock.now())
        self._wake()
        return answer == "welcome" if answer in ("welcome", "waiting") else why_not_let_in(answer)

    def let_in(self, id: bytes) -> None:
        """For a browser that has shown the QR code's secret."""
        self._table.door.admit(id)

    def is_known(self, id: bytes) -> bool:
        return id in self._guests

    def check_name(self, name: str) -> None:
        if not clean(name.replace(",", " ")):
            raise UserError("Type your name first.")

    def sit(self, id: bytes, name: str) -> Guest:
        """The guest of a browser that has been let in. Raises `UserError`."""
        if id in self._guests:
            return self._guests[id]
        if len(self._guests) >= MAX_GUESTS:
            raise UserError("This laptop has {n} guests already. Use another's.", n=MAX_GUESTS)
        local = self._table.people.guests[id] = LocalPerson(id, typed_name(name), is_guest=True)
        person = self._make_person(local)
        self._guests[id] = Guest(self._table, local, person, self._clock, self._wake)
        self._tell_table()
        return self._guests[id]

    @contextmanager
    def looking_on(self, id: bytes, name: str) -> Iterator[Person]:
        """Meanwhile, everyone sees that this browser is watching."""
        self._looking.append((id, typed_name(name)))
        self._tell_table()
        try:
            yield self.watcher
        finally:
            self._looking.remove((id, typed_name(name)))
            self._tell_table()

    def see_off(self, guest: Guest) -> None:
        """They leave for good, and lose their seat."""
        guest.local.farewell = sentence("You have left the table.")
        self._table.leave(guest.local, self._clock.now())
        self._remove(guest)

    def mind(self, now: float) -> None:
        """Before a step of the table: note who has fallen silent, or lost their place."""
        for guest in list(self._guests.values()):
            guest.mind_silence(now)
            if guest.is_gone or (not guest.local.connected and self._has_gone_home(guest, now)):
                self._remove(guest)

    def _remove(self, guest: Guest) -> None:
        """Unless they were given a farewell, their key brings them back."""
        local = guest.local
        if local.farewell:
            self._farewells[local.id] = local.farewell
        if len(self._farewells) > _MAX_FAREWELLS:
            del self._farewells[next(iter(self._farewells))]
        del self._guests[local.id]
        self._table.people.guests.pop(local.id, None)
        self._tell_table()

    def _tell_table(self) -> None:
        self._table.people.onlookers = dict(self._looking)
        self._table.speak_up()
        self._wake()

    def _has_gone_home(self, guest: Guest, now: float) -> bool:
        replica = self._table.games.current
        if replica and replica.ledger.roster.find(guest.local.id):
            return False
        if replica and replica.has_lost_seat(guest.local):  # they are about to get a farewell
            return False
        was_dropped = replica is not None and guest.local.has_sat_in(replica.spec)
        return was_dropped or now - guest.heard >= _PLACE_KEPT

"""A form that a person has begun, which is handed in for them when the time is up."""

from collections.abc import Mapping
from contextlib import suppress

from p2pcards.engine.legal_moves import Details
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking
from p2pcards.engine.timing import LAST_MOMENT, millis
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

#: How many milliseconds past a limit the last words from a guest's page are waited for. That is
#: less than it takes to be called away.
_PAGE_GRACE = 1300


class Draft:
    """What has been typed so far. It counts only for the ask that it was typed in."""

    def __init__(self, table: TableState, person: LocalPerson) -> None:
        self._table = table
        self._person = person
        self._typed_in: tuple[Replica, int] | None = None
        self._move_id = ""
        self._fields: Mapping[str, str] = {}

    @property
    def due(self) -> float:
        replica = self._replica_typed_in()
        if replica is None:
            return float("inf")
        match = replica.ledger.match
        asking = match.request
        seat = replica.seat_of(self._person)
        if seat is None or not (isinstance(asking, Asking) and replica.may_move(self._person)):
            return float("inf")
        ends = [] if asking.limit is None else [asking.limit]
        if match.seats[seat].away:  # a phone was locked, and the table will not wait for long
            went = match.seats[seat].away_since(asking.number)
            ends.append(went + millis(match.table.patience))
        if not ends:
            return float("inf")
        end = Stamp(asking.number, min(ends))
        if not (self._person.is_guest and self._person.connected and end.ms == asking.limit):
            return replica.time.when(Stamp(end.ask, max(0, end.ms - LAST_MOMENT)))
        # A page has its own clock, and has sent all that it shows by the time it names the limit.
        grace = 0 if self._person.stamp >= end else _PAGE_GRACE
        return replica.time.when(Stamp(end.ask, end.ms + grace))

    @property
    def fields(self) -> Mapping[str, str]:
        return self._fields if self._replica_typed_in() else {}

    def keep(self, move_id: str, fields: Mapping[str, str], ask: int) -> None:
        if replica := self._table.games.current:
            self._typed_in = (replica, ask)
            self._move_id = move_id
            self._fields = dict(fields)

    def hand_in_if_due(self, now: float) -> None:
        if self._typed_in is None or now < self.due:
            return
        replica, ask = self._typed_in
        self._typed_in = None
        person = self._person
        shown = person.stamp
        asking = replica.ledger.match.request
        if isinstance(asking, Asking) and asking.limit:
            person.stamp = min(shown, Stamp(ask, asking.limit - 1))
        with suppress(RefusedError):  # the person has handed it in already
            replica.move(person, self._move_id, Details(fields=self._fields), now)
        person.stamp = shown

    def _replica_typed_in(self) -> Replica | None:
        """The current game, if the draft is for its current ask."""
        replica = self._table.games.current
        is_current = replica and self._typed_in == (replica, replica.ledger.match.timeline.ask)
        return replica if is_current else None

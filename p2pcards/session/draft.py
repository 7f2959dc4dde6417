"""A form that a person has begun, which is handed in for them when its time is up."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from p2pcards.engine.legal_moves import Details
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking
from p2pcards.engine.timing import LAST_MOMENT, millis
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

#: For how many milliseconds past a time limit we wait for the last letters from a guest's page. It
#: is less than the silence after which the guest would be called away.
_PAGE_GRACE = 1300


@dataclass
class Draft:
    """What has been typed so far. It counts only for the ask that it was typed in."""

    table: TableState
    person: LocalPerson
    _typed_in: tuple[Replica, int] | None = None  #: The game, and the number of the ask.
    _move_id: str = ""
    _fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def due(self) -> float:
        """When to hand the form in: just before its limit, or before the table stops waiting."""
        replica = self._replica_typed_in()
        if replica is None:
            return float("inf")
        person = self.person
        match = replica.ledger.match
        asking = match.request
        seat = replica.seat_of(person)
        if seat is None or not (isinstance(asking, Asking) and replica.may_move(person)):
            return float("inf")
        ends = [] if asking.limit is None else [asking.limit]
        if match.seats[seat].away:  # a phone was locked, and the table will not wait for long
            went = match.seats[seat].away_since(asking.number)
            ends.append(went + millis(match.table.patience))
        if not ends:
            return float("inf")
        end = Stamp(asking.number, min(ends))
        if not (person.keeps_own_time and person.connected and end.ms == asking.limit):
            return replica.time.when(Stamp(end.ask, max(0, end.ms - LAST_MOMENT)))
        # A page's clock is behind ours. Once the page reports that it has reached the limit, it has
        # also sent all that was typed until then.
        grace = 0 if person.stamp >= end else _PAGE_GRACE
        return replica.time.when(Stamp(end.ask, end.ms + grace))

    @property
    def fields(self) -> Mapping[str, str]:
        return self._fields if self._replica_typed_in() else {}

    def keep(self, replica: Replica, move_id: str, fields: Mapping[str, str], ask: int) -> None:
        self._typed_in = (replica, ask)
        self._move_id = move_id
        self._fields = dict(fields)

    def hand_in_if_due(self, now: float) -> None:
        """The move is stamped as made just within the limit, even if we have waited beyond it."""
        if self._typed_in is None or now < self.due:
            return
        replica, ask = self._typed_in
        self._typed_in = None
        person = self.person
        true_stamp = person.stamp
        asking = replica.ledger.match.request
        if isinstance(asking, Asking) and asking.limit:
            person.stamp = min(true_stamp, Stamp(ask, asking.limit - 1))
        with suppress(RefusedError):  # the person has handed it in already
            replica.move(person, self._move_id, Details(fields=self._fields), now)
        person.stamp = true_stamp

    def _replica_typed_in(self) -> Replica | None:
        """The current game, if the draft is for its current ask."""
        replica = self.table.games.current
        is_current = replica and self._typed_in == (replica, replica.ledger.match.timeline.ask)
        return replica if is_current else None

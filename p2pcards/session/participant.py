"""One person at one table, and the snapshots that they are shown.

After the table has stepped, and after every command, `refresh` makes the person's whole snapshot
anew. Their front ends are woken if it differs from the last one, or if there are new events. That
is the only rule, so a new field of the snapshot needs nothing more to reach the screens.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from p2pcards.engine.legal_moves import Details
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking, AwaitingDealer
from p2pcards.engine.timing import LAST_MOMENT, millis
from p2pcards.errors import PACK_ERRORS
from p2pcards.replica.jobs import small_opening
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

from .describe_game import describe_game, describe_hold_up
from .describe_room import describe_table
from .describe_view import describe_view
from .feed import Feed, NewsReader
from .hints import Hints
from .snapshot import Advice, GameSnapshot, TableSnapshot, ViewSnapshot
from .standpoint import Standpoint

if TYPE_CHECKING:
    from .network import TableNetwork

_NEVER = float("inf")
#: The most seconds by which a snapshot lags behind a step that has added nothing to the log.
_REFRESH_EVERY = 0.1
_FRAME = 1 / 60
#: For how many milliseconds past a time limit we wait for the last letters from a guest's page. It
#: is less than the silence after which the guest would be called away.
_PAGE_GRACE = 1300


@dataclass
class Draft:
    """A form that a person has begun, which is handed in for them when its time is up.

    It counts only for the ask that it was typed in.
    """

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
            return _NEVER
        person = self.person
        match = replica.ledger.match
        asking = match.request
        seat = replica.seat_of(person)
        if seat is None or not (isinstance(asking, Asking) and replica.may_move(person)):
            return _NEVER
        ends = [] if asking.limit is None else [asking.limit]
        if match.seats[seat].away:  # a phone was locked, and the table will not wait for long
            went = match.seats[seat].away_since(asking.number)
            ends.append(went + millis(match.table.patience))
        if not ends:
            return _NEVER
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


@dataclass(eq=False)
class Participant:
    """What the session keeps for one person, beyond what the table itself knows of them."""

    table: TableState
    person: LocalPerson
    now: Callable[[], float]
    wake: Callable[[], None]  #: Has the session step soon.
    network: TableNetwork | None = None
    feed: Feed = field(default_factory=Feed)
    snapshot: TableSnapshot = field(default_factory=TableSnapshot)
    language: str = ""  #: A guest's. The owner's is in the settings.
    catch_unlocks: float = -_NEVER
    started_at: float = -_NEVER  #: When this person last started a game.
    words_file: str = ""  #: Where they have kept the words of the last game.
    due: float = _NEVER  #: When the snapshot will change with no message to announce it.
    _refreshed_at: float = -_NEVER
    _records_shown: int = 0
    _view_source: object = None
    _view: ViewSnapshot = field(default_factory=ViewSnapshot)
    _advice: Advice | None = None

    def __post_init__(self) -> None:
        self.draft = Draft(self.table, self.person)
        self.hints = Hints(self.table.registry, self.now, self.wake)
        self._news = NewsReader(self.table, self.person)

    def race_time(self) -> Stamp:
        """The laptop's race clock."""
        replica = self.table.games.current
        return replica.time.stamp_at(self.now()) if replica else Stamp(0, 0)

    def follow_step(self) -> None:
        """Refresh after a step of the table: at once if the log has grown, and otherwise soon.

        A move takes several steps, most of which show nothing new. Those share one refresh. So do
        the steps of a draw, until its cards have been opened.
        """
        replica = self.table.replica
        has_log_grown = replica is not None and len(replica.ledger) != self._records_shown
        is_drawing = replica is not None and _waits_for_a_few_cards(replica)
        now = self.now()
        self.due = min(self.due, (now if is_drawing else self._refreshed_at) + _REFRESH_EVERY)
        if (has_log_grown and not is_drawing) or now >= self.due:
            self.refresh()

    def refresh_after_step(self) -> None:
        """Have the table step soon, and show this person the result with no lag."""
        self.due = self.now()
        self.wake()

    def refresh_after_move(self) -> None:
        """Have the table send a move. If that lands within a frame, it is never shown as sent."""
        self._refreshed_at = self.now()
        self.due = self._refreshed_at + _FRAME
        self.wake()

    def refresh(self) -> None:
        before = self.snapshot
        self._refreshed_at = self.now()
        self.due = self.draft.due
        game = None
        if replica := self.table.replica:
            game = self._game(Standpoint(self.table, replica, self.person, self.now()))
        self.snapshot = describe_table(self.table, self.person, self.network, game)
        events = list(self._news.news(before, self.snapshot))
        if events or self.snapshot != before:
            self.feed.publish(*events)

    def _game(self, at: Standpoint) -> GameSnapshot:
        self._records_shown = len(at.ledger)
        held_up = None
        if self.table.playing:
            held_up = describe_hold_up(at)
            self.words_file = ""
        is_stalled = held_up is not None and held_up.kind == "stalled"
        is_auto = self.table.people.auto and self.person.owns_laptop
        # A move that is made during a stall would only be lost with the deal.
        self._look(at, may_move=at.replica.may_move(self.person) and not (is_auto or is_stalled))
        self.due = min(self.due, self.hints.due)
        catch_is_locked = at.now < self.catch_unlocks
        if catch_is_locked:
            self.due = min(self.due, self.catch_unlocks)
        return describe_game(
            at,
            self._view,
            held_up,
            advice=self._advice,
            draft=self.draft.fields,
            words_file=self.words_file,
            catch_is_locked=catch_is_locked,
            is_auto=is_auto,
            is_practice=self.hints.is_practice,
        )

    def _look(self, at: Standpoint, *, may_move: bool) -> None:
        """Bring the view and the advice up to date.

        They run the pack's code and take most of a snapshot's time. But they follow from the log
        and from which offers are open to the person, so they are kept while those stay the same.
        """
        replica = at.replica
        live = replica.view(self.person, at.now)
        if (opening := live.next_opening) is not None and self.table.playing:
            self.due = min(self.due, replica.time.when(Stamp(live.ask, opening)))
        source = (replica, len(at.ledger), live.open_offers, may_move, self.hints.state())
        if source == self._view_source:
            return
        self._view_source = source
        try:
            self._view = describe_view(live, may_move=may_move)
            self._advice = self.hints.advice(replica, at.seat, live) if self._view.moves else None
        except PACK_ERRORS as error:
            replica.outbox.fail(error)
            self._view = ViewSnapshot(ask=live.ask)
            self._advice = None
            self.wake()


def _waits_for_a_few_cards(replica: Replica) -> bool:
    ledger = replica.ledger
    return isinstance(ledger.match.request, AwaitingDealer) and bool(small_opening(ledger.dealer))

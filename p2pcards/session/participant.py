"""One person at one table, and the snapshots that they are shown.

After every step of the table and after every command, `refresh` makes the person's whole snapshot
anew. Their front ends are woken if it differs from the last one, or if there are new events. That
is the only rule, so a new field of the snapshot needs nothing more to reach the screens.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from p2pcards.errors import PACK_ERRORS
from p2pcards.replica.people import LocalPerson
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

from .describe_game import describe_game
from .describe_room import describe_table
from .describe_view import describe_view
from .draft import Draft
from .feed import Feed, NewsReader
from .hints import Hints
from .hold_ups import hold_up
from .snapshot import Advice, GameSnapshot, TableSnapshot, ViewSnapshot
from .standpoint import Standpoint

if TYPE_CHECKING:
    from .network import TableNetwork

_NEVER = float("inf")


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
    _view_source: object = None
    _view: ViewSnapshot = field(default_factory=ViewSnapshot)
    _advice: Advice | None = None

    def __post_init__(self) -> None:
        self.draft = Draft(self.table, self.person)
        self.hints = Hints(self.table.registry)
        self._news = NewsReader(self.table, self.person)

    def race_time(self) -> Stamp:
        """The laptop's race clock."""
        replica = self.table.games.current
        return replica.time.stamp_at(self.now()) if replica else Stamp(0, 0)

    def refresh(self) -> None:
        before = self.snapshot
        self.due = self.draft.due
        game = None
        if replica := self.table.replica:
            game = self._game(Standpoint(self.table, replica, self.person, self.now()))
        self.snapshot = describe_table(self.table, self.person, self.network, game)
        events = list(self._news.news(before, self.snapshot))
        if events or self.snapshot != before:
            self.feed.publish(*events)

    def _game(self, at: Standpoint) -> GameSnapshot:
        held_up = None
        if self.table.playing:
            held_up = hold_up(at)
            self.words_file = ""
        is_stalled = held_up is not None and held_up.kind == "stalled"
        is_auto = self.table.people.auto and self.person.owns_laptop
        # A move that is made during a stall would only be lost with the deal.
        self._look(at, may_move=at.replica.may_move(self.person) and not (is_auto or is_stalled))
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
        source = (replica, len(at.ledger), live.open_offers, may_move, self.hints.asked_in)
        if source == self._view_source:
            return
        self._view_source = source
        try:
            self._view = describe_view(live, at.ledger.match.rules.texts, may_move=may_move)
            self._advice = self.hints.advice(replica, at.seat, live) if self._view.moves else None
        except PACK_ERRORS as error:
            replica.outbox.fail(error)
            self._view = ViewSnapshot(ask=live.ask)
            self._advice = None
            self.wake()

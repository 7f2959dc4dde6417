"""Driving a game's coroutine from one input to the next."""

from __future__ import annotations

from collections import defaultdict, deque
from typing import get_args

from msgspec import Struct, convert
from msgspec.structs import replace

from p2pcards.api import Card, Face, Game
from p2pcards.errors import PACK_ERRORS, Crash

from . import moves
from .cards import cards_of
from .chance import Chance
from .dealer import Dealer, ReplayDealer
from .game_table import Counts, GameTable
from .inputs import (
    Answer,
    Fault,
    Input,
    Moved,
    Presence,
    Remark,
    SeatChanged,
    Seated,
    Setup,
    Stopping,
)
from .requests import Asking, Request, Telling, begins_deal
from .seats import Seat

_REQUESTS = frozenset(get_args(Request))
#: A game's seats take turns to deal, so a fresh start may fit only one deal in so many.
_DEAL_STARTS_KEPT = 10


class DealStart(Struct, frozen=True):
    """How a game stood as a deal began, so that a bot need not imagine the earlier deals."""

    setup: Setup  #: Of a game that starts with this deal.
    counts: Counts
    inputs: int  #: The lengths of the journal, of the event log, and of the list of picks.
    events: int
    picks: int


class GameRun:
    """One run of one game.

    Until the game is over, `request` is what it waits for. The `journal` holds every input that
    counted, and feeding it to `again()` repeats the run. An exception in the pack ends the game,
    and is kept as `crash`.
    """

    def __init__(
        self, rules: type[Game], setup: Setup, dealer: Dealer, chance: Chance | None = None
    ) -> None:
        self.rules = rules
        self.setup = setup
        self.dealer = dealer
        self.table = GameTable(setup, dealer, chance or Chance(setup.seed))
        self.box = self.table.box
        self.seats = self.table.ring.all  #: Every seat that the game has had, by number.
        self.timeline = self.table.timeline
        self.event_log = self.table.event_log
        self.journal: list[Input] = []
        self.deal_starts: deque[DealStart] = deque(maxlen=_DEAL_STARTS_KEPT)
        #: For each seat, the others' choices that it is known to have seen. Its bot fills this in.
        self.noticed: dict[int, set[object]] = defaultdict(set)
        self.request: Request | None = None
        self.requests = 0  #: How many the game has made, which names the current one.
        self.winners: list[str] = []
        self.crash: Crash | None = None
        self.coroutine = self.table.host(rules)
        self._resume(None)

    @property
    def over(self) -> bool:
        return self.request is None

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.score for seat in self.seats}

    def again(self) -> GameRun:
        """The same game from its start, to be fed this one's journal."""
        return GameRun(self.rules, self.setup, ReplayDealer(self.dealer))

    def feed(self, happened: Input) -> None:
        """Apply an input. A move that does not count raises `RefusedError`."""
        if isinstance(happened, Moved):
            if not isinstance(self.request, Asking):
                raise moves.RefusedError(moves.TOO_LATE)
            self.check(self.request, happened)
        self.apply(happened)

    def apply(self, happened: Input) -> None:
        """As `feed`, for an input that is known to count."""
        if self.request is None:
            return
        self.journal.append(happened)
        if type(happened) is Moved:  # the commonest, so it is tried first
            self._resume(happened)
            return
        match happened:
            case Seated():
                self._note_deal_start()
                self._resume(happened)
            case SeatChanged():
                self._change_seat(happened)
            case Stopping(on):
                self._stop(on)
            case Remark(kind, name, args):
                self.event_log.say(kind, name, args)
            case Fault():
                self.table.accuse(happened)
            case _:
                self._resume(happened)

    def abort(self, error: BaseException) -> None:
        """End the game because its pack raised."""
        self.crash = Crash.of(error)
        self.request = None
        self.event_log.say("pack-failed", None, {"error": type(error).__name__})

    def check(self, asking: Asking, moved: Moved) -> None:
        """Raises `RefusedError` if a move does not count in an ask."""
        try:
            moves.check(asking, moved.action, self.timeline.offset(moved.stamp), self.box)
        except moves.RefusedError:
            raise
        except PACK_ERRORS as error:  # the offer's conditions are the pack's code
            self.abort(error)

    def check_invariants(self) -> None:
        """Run the checks that the game has stated with `Table.invariant`. A real table never does.

        This raises whatever a check raises, which is an `AssertionError` if it does not hold.
        A game that was cut short has had no chance to clear up, so nothing need hold in it.
        """
        if self.table.was_cut_short:
            return

        def peek(card: Card) -> Face | None:
            (held,) = cards_of([card])
            return self.box.known(held.front)

        for check in self.table.invariants:
            check(peek)

    def carry_over(self) -> dict[str, bool | int | str]:
        """What the game wants to keep through a lost deal. A pack's mistake costs only that."""
        try:
            kept = dict(self.table.game.carry_over())
            return convert(kept, dict[str, bool | int | str])
        except PACK_ERRORS:
            return {}

    def _note_deal_start(self) -> None:
        if not begins_deal(self.request):
            return
        setup = replace(
            self.setup,
            names=tuple(seat.name for seat in self.seats),
            bots=frozenset(seat.index for seat in self.seats if seat.bot),
            away=tuple(seat.name for seat in self.seats if seat.away),
            scores=tuple(seat.score for seat in self.seats),
            carried=self.carry_over(),
        )
        lengths = len(self.journal) - 1, len(self.event_log), len(self.table.chance.picks)
        self.deal_starts.append(DealStart(setup, self.table.counts(), *lengths))

    def _change_seat(self, change: SeatChanged) -> None:
        seat = self.seats[change.seat]
        seat.become(change.presence, change.stamp)
        self.event_log.say(change.presence.value, seat.name, {})
        if change.presence is Presence.GONE and self._needs_a_bot(seat):
            seat.give_to_bot()
            self.event_log.say("taken-over", seat.name, {})
        elif change.presence is Presence.GONE:
            self.table.leavers.append(seat)
        is_being_asked = isinstance(self.request, Telling) and self.request.seat == change.seat
        if is_being_asked or isinstance(self.request, Asking):
            self._resume(None)

    def _needs_a_bot(self, leaver: Seat) -> bool:
        """Whether the people who remain could not play on without this seat."""
        table = self.table
        is_needed = len(table.seats) < self.rules.players[0] or bool(leaver.partners)
        return table.revision.replaces_leavers and is_needed and table.ring.has_people

    def _stop(self, on: bool) -> None:
        self.table.stopping = on
        self.event_log.say("stopping" if on else "playing-on", None, {})
        if isinstance(self.request, Asking) and self.request.waits_for_absent_people:
            self._resume(None)

    def _resume(self, answer: Answer | None) -> None:
        self.requests += 1
        try:
            request = self.coroutine.send(answer)
            if type(request) not in _REQUESTS:
                request = self.coroutine.throw(TypeError("a game may await only its table"))
            self.request = request
        except StopIteration as end:
            self.winners = end.value
            self.request = None
        except PACK_ERRORS as error:
            self.abort(error)

"""Imagined worlds, and playing a move out in one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import fmean
from typing import TypeVar

from p2pcards.api import CardView, Face, Plan

from ..inputs import Action
from ..legal_moves import details_of, legal_moves
from ..local import LocalMatch
from ..requests import Asking
from ..run import GameRun
from .hidden_cards import HiddenCards
from .hidden_choices import Choice, choices_in, redraw
from .recollection import Appearance, Recollection, Rerun, Script
from .sandbox import TooSlowError, run_in_sandbox

_T = TypeVar("_T")
#: One search takes at most so many of the engine's steps, which is about a second's work. So a
#: long deal gets fewer playouts.
_MOST_STEPS = 25_000
#: A game that would take more steps than this to play again is not searched.
_LONGEST_RERUN = 2000
#: A playout is judged as it stands after so many moves.
_LONGEST_PLAYOUT = 400
_MOST_TIMEOUTS = 2


class _ExhaustedError(Exception):
    """The search has used up its steps, or the pack is too slow."""


class Imagination:
    """The worlds for one decision of one seat. It is made on the game's thread, and runs on any."""

    def __init__(self, match: GameRun, seat: int, ms: int, appearance: Appearance) -> None:
        self._past = Recollection(match, seat, appearance)
        self._noticed = match.noticed[seat]
        self.faces = match.box.faces.copy()  #: By their numbers.
        self.fronts = {id: card.front for id, card in match.box.cards.items()}
        self._ms = ms
        self._steps_left = _MOST_STEPS
        self._timeouts = 0
        self._actions: dict[object, Action] = {}
        self._impression: tuple[object, object] | None = None  # that the real game has made
        self._direction = 1  # -1 if low scores win

    def worlds(self, random: Random) -> Iterator["ImaginedWorld"]:
        past = self._past
        try:
            if not self._find_start():
                return
            past.forget_answers_to_poll()
            self._impression = self._attempt(self._impression_of_past)
            self._direction = self._attempt(self._direction_of_scores) or 1
            cards = self._attempt(partial(HiddenCards, past))
            doubts = list(self._doubts())
            while cards:
                faces = self._attempt(partial(cards.deal, random), steps=1)
                if faces is not None:
                    changed = redraw(past.script, doubts, random)
                    yield ImaginedWorld(self, faces, changed, random.getrandbits(32))
                else:
                    self._steps_left -= _LONGEST_PLAYOUT
        except _ExhaustedError:
            return

    def try_out(self, world: "ImaginedWorld", plan: Plan | None) -> float | None:
        if self._is_exhausted:
            return None
        return self._run(partial(self._play_out, world, plan), len(self._past.places))

    @property
    def _is_exhausted(self) -> bool:
        return self._steps_left <= 0 or self._timeouts >= _MOST_TIMEOUTS

    def _attempt(self, work: Callable[[], _T], steps: int | None = None) -> _T | None:
        """Do something that plays the game again. It is None if the pack fails."""
        if self._is_exhausted:
            raise _ExhaustedError
        return self._run(work, steps or len(self._past.places))

    def _run(self, work: Callable[[], _T], steps: int) -> _T | None:
        self._steps_left -= steps + 1
        try:
            return run_in_sandbox(work)
        except TooSlowError:
            self._timeouts += 1
            return None

    def _find_start(self) -> bool:
        """Take the latest deal from which a fresh start gives this very game."""
        past = self._past
        for start in past.possible_starts():
            past.start = start
            if len(past.places) <= _LONGEST_RERUN and self._attempt(past.is_the_same_game):
                return True
        return False

    def _impression_of_past(self, script: Script | None = None) -> tuple[object, object]:
        past = self._past
        with past.rerun(script=script) as run:
            return past.impression(run)

    def _direction_of_scores(self) -> int:
        """Ask the game who would win if this seat alone had the lowest score."""
        with self._past.rerun() as run:
            me = run.seats[self._past.seat]
            for seat in run.seats:
                seat.score = 2
            me.score = 1
            winners = run.table.game.winners()
            return -1 if me in winners and len(winners) < len(run.table.seats) else 1

    def _doubts(self) -> Iterator[Choice]:
        """The choices that the seat cannot be sure of, each with what it may have been."""
        choices = self._attempt(partial(choices_in, self._past))
        if choices is None or self._impression is None:
            raise _ExhaustedError
        for choice in choices:
            if choice.key not in self._noticed:
                alike = [each for each in choice.possible if self._is_alike(choice, each)]
                if any(each != choice.made for each in alike):
                    yield replace(choice, possible=alike)
                else:
                    self._noticed.add(choice.key)

    def _is_alike(self, choice: Choice, other: Action | int) -> bool:
        if other == choice.made:
            return True
        changed = self._past.script.copy()
        changed.change(choice.place, other)
        return self._attempt(partial(self._impression_of_past, changed)) == self._impression

    def _play_out(self, world: "ImaginedWorld", plan: Plan | None) -> float | None:
        seat = self._past.seat
        random = Random(world.seed)
        with self._past.rerun(world.faces, world.script) as run:
            assert self._impression
            if run.event_log.heard_by(seat, run.first_event) != self._impression[0]:
                return None
            run.dealer.improvise(Random(world.seed + 1))
            run.chance.improvise(Random(world.seed + 2))
            local = LocalMatch(run, stops_at_next_deal=True)
            local.run()
            local.ms = self._ms
            ask = run.timeline.ask
            if plan:
                local.move(self._action(run, plan))
            for _ in range(_LONGEST_PLAYOUT):
                resting = seat if plan is None and run.timeline.ask == ask else None
                if not local.step_at_random(random, resting):
                    break
            self._steps_left -= len(run.journal) - len(self._past.places)
            return None if run.crash else self._result(run)

    def _action(self, run: Rerun, plan: Plan) -> Action:
        """It is the same in every world, since the seat knows what it plays."""
        details = details_of(plan)
        key = (plan.move.id, *details.cards, None, details.amount)
        if key not in self._actions:
            assert isinstance(run.request, Asking)
            offers = (each for each in run.request.offers if each.seat == self._past.seat)
            moves = {move.id: move for each in offers for move in legal_moves(each, run.box)}
            self._actions[key] = moves[plan.move.id].action(details)
        return self._actions[key]

    def _result(self, run: Rerun) -> float:
        """The lead of the seat's side in points. If the game is over, winning it counts too."""
        me = run.seats[self._past.seat]
        rivals = [seat for seat in run.table.seats if seat is not me and seat not in me.partners]
        lead = self._direction * (me.score - fmean([seat.score for seat in rivals] or [0]))
        if not run.over:
            return lead
        stake = 1 + abs(lead) / 2
        if me.name not in run.winners:
            return lead - stake
        sharing = sum(seat.name in run.winners for seat in rivals)
        return lead + stake / (1 + sharing)


@dataclass(frozen=True)
class ImaginedWorld:
    """See `p2pcards.api.World`. The seed is for all that happens by chance from now on."""

    imagination: Imagination
    faces: dict[int, int]
    script: Script
    seed: int

    def face(self, card: CardView) -> Face:
        return self.imagination.faces[self.faces[self.imagination.fronts[card.id]]]

    def try_out(self, plan: Plan | None) -> float | None:
        return self.imagination.try_out(self, plan)

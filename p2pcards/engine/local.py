"""Driving a match on one machine, with no log and in simulated time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from p2pcards.api import Bot, Game, Level, WordList
from p2pcards.errors import PACK_ERRORS
from p2pcards_protocol.lamport import Stamp

from .autopilot import Autopilot
from .dealer import OpenDealer, open_ballot
from .inputs import (
    Action,
    Chosen,
    Consulted,
    Envelope,
    Expired,
    Moved,
    Opened,
    Presence,
    SeatChanged,
    Seated,
    Setup,
    Told,
)
from .legal_moves import stand_in_action
from .match import Match
from .moves import RefusedError
from .requests import Asking, Choosing, Consulting, Opening, Seating, Telling
from .view import View

MAX_STEPS = 500_000


class EndlessError(Exception):
    """The game was still going after far more moves than anyone would sit through."""


class DeadEndError(Exception):
    """The game waits for a move, none can be made, and no time limit will end the wait."""


class LocalMatch:
    """Answers a match's requests from one laptop's knowledge, and keeps its simulated time."""

    def __init__(self, match: Match, lists: Sequence[WordList] = ()) -> None:
        self.match = match
        self.moves = 0
        self.ms = 0
        self.latecomers: list[str] = []
        self._ask = 0
        self._lists = lists
        self._secret_answers: dict[int, Moved] = {}

    @property
    def stamp(self) -> Stamp:
        return Stamp(self._ask, self.ms)

    def run(self) -> Asking | None:
        """Go on to the next ask, or to the end."""
        match = self.match
        while match.request is not None and type(match.request) is not Asking:
            try:
                self._serve()
            except PACK_ERRORS as error:
                match.abort(error)
        if match.timeline.ask != self._ask:
            self._ask = match.timeline.ask
            self.ms = 0
        return match.request if isinstance(match.request, Asking) else None

    def move(self, action: Action) -> None:
        name = self.match.seats[action.seat].name
        if self.match.ballot_rows(action):
            action = action.enclosed_in(Envelope(is_full=True, box=open_ballot(action.choice or 0)))
        elif self.match.is_secret(action):
            self._secret_answers[action.seat] = Moved(action, self.stamp, name)
            action = action.enclosed_in(Envelope(is_full=all(action.fields)))
        self.match.feed(Moved(action, self.stamp, name))
        self.moves += 1

    def change(self, seat: int, presence: Presence) -> None:
        self.match.feed(SeatChanged(seat, presence, self.stamp))

    def step(self, pilots: Sequence[Autopilot]) -> bool:
        """Make the bots' next move, or let time pass. False once the game is over."""
        if (asking := self.run()) is None:
            return False
        match = self.match
        ring = self.match.seats
        first: Autopilot | None = None
        for seat in {offer.seat: None for offer in asking.offers}:
            if not ring[seat].away:
                pilot = pilots[seat]
                pilot.look(match, View(match, seat, self.ms), self.ms)
                if pilot.due is not None and (first is None or pilot.due < (first.due or 0)):
                    first = pilot
        if asking.limit is not None and (first is None or (first.due or 0) >= asking.limit):
            self.ms = max(self.ms, asking.limit)
            match.feed(Expired())
        elif first is None:
            raise DeadEndError(self._why_stuck(asking))
        else:
            self.ms = max(self.ms, first.due or 0)
            if action := first.take(self.ms):
                self.move(action)
        return True

    def _why_stuck(self, asking: Asking) -> str:
        match = self.match
        for found in asking.offers:
            is_unseen = len(match.box.fronts_seen_by(found.seat, found.cards)) < len(found.cards)
            if is_unseen and not found.offer.face_down:
                return (
                    f"{match.seats[found.seat].name} cannot see the cards of {found.offer.name!r};"
                    " put them in a pile that the seat sees, or offer them with face_down=True"
                )
        waiting = ", ".join(match.seats[seat].name for seat in asking.awaited)
        return f"the table waits for {waiting}, who makes no move"

    def _valid_answers(self, opening: Opening) -> Iterator[Moved]:
        for seat, envelope in opening.envelopes.items():
            moved = self._secret_answers.pop(seat)
            with suppress(RefusedError):
                self.match.check(envelope.asking, moved)
                yield moved

    def _serve(self) -> None:
        match = self.match
        match match.request:
            case Telling() as telling:
                name = match.seats[telling.seat].name
                match.feed(Told(match.answer(telling) or (), name))
            case Opening() as opening:
                match.feed(Opened(tuple(self._valid_answers(opening))))
            case Choosing() as choosing:
                name = match.seats[choosing.seat].name
                match.feed(Chosen(stand_in_action(choosing, match.box), name))
            case Consulting() as consulting:
                match.feed(Consulted((match.advice(consulting, self._lists),), authors=("",)))
            case Seating(room, only_asking=True):
                match.feed(Seated(tuple(self.latecomers[:room])))
            case Seating(room):
                seated = self.latecomers[:room]
                self.latecomers = self.latecomers[room:]
                match.feed(Seated(tuple(seated)))
            case _:
                match.proceed()


@dataclass(frozen=True)
class Playout:
    """A game's rules and the bots to play it. One seed gives one whole game."""

    rules: type[Game]
    options: Mapping[str, bool | int | str]
    #: The level of each seat's bot. None stands for a bot that picks at random.
    levels: Sequence[Level | None]
    lists: Sequence[WordList] = ()

    def begin(self, seed: str, *, audited: bool = False) -> tuple[LocalMatch, list[Autopilot]]:
        seats = range(len(self.levels))
        names = tuple(f"Bot {seat + 1}" for seat in seats)
        setup = Setup(names, seed.encode(), self.options, frozenset(() if audited else seats))
        match = Match(self.rules, setup, OpenDealer(setup.seed), audited=audited)
        return LocalMatch(match, self.lists), [self.pilot(seed, seat) for seat in seats]

    def pilot(self, seed: str, seat: int) -> Autopilot:
        level = self.levels[seat % len(self.levels)]
        kind = self.rules.bot if level else Bot
        return Autopilot(kind(level or Level.EASY, Random(f"{seed} {seat}"), self.lists), seat, 1)

    def play(self, seed: str) -> LocalMatch:
        local, pilots = self.begin(seed)
        for _ in range(MAX_STEPS):
            if not local.step(pilots):
                return local
        raise EndlessError(f"the game has not ended after {local.moves} moves")

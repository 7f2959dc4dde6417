"""Whole games between bots, on one machine and in simulated time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from p2pcards.api import Bot, Game, Level, WordList

from .autopilot import Autopilot, Thinker
from .dealer import OpenDealer
from .inputs import Setup
from .local import LocalMatch
from .match import Match
from .thought import Thought
from .view import View

MAX_STEPS = 500_000


class EndlessError(Exception):
    """The game was still going after far more moves than anyone would sit through."""


class BotMatch(LocalMatch):
    """A match in which bots make the moves."""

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
            self.expire(asking.limit)
        elif first is None:
            raise self.dead_end(asking)
        else:
            self.ms = max(self.ms, first.due or 0)
            if action := first.take(self.ms):
                self.move(action)
        return True


@dataclass(frozen=True)
class Lineup:
    """A game's rules and the bots to play it. One seed gives one whole game."""

    rules: type[Game]
    options: Mapping[str, bool | int | str]
    #: The level of each seat's bot. None stands for a bot that picks at random.
    levels: Sequence[Level | None]
    lists: Sequence[WordList] = ()
    searches: bool = False  #: Otherwise a `SearchBot` plays by its rule of thumb.

    def begin(self, seed: str, *, audited: bool = False) -> tuple[BotMatch, list[Autopilot]]:
        seats = range(len(self.levels))
        names = tuple(f"Bot {seat + 1}" for seat in seats)
        setup = Setup(names, seed.encode(), self.options, frozenset(() if audited else seats))
        match = Match(self.rules, setup, OpenDealer(setup.seed), audited=audited)
        return BotMatch(match, self.lists), [self.pilot(seed, seat) for seat in seats]

    def pilot(self, seed: str, seat: int) -> Autopilot:
        level = self.levels[seat % len(self.levels)]
        kind = self.rules.bot if level else Bot
        bot = kind(level or Level.EASY, Random(f"{seed} {seat}"), self.lists)
        thinker: Thinker | None = Thought.run if self.searches else None
        return Autopilot(bot, seat, 1, thinker=thinker)

    def play(self, seed: str) -> BotMatch:
        local, pilots = self.begin(seed)
        step = partial(local.step, pilots)
        if not any(self.levels):  # then nobody needs a view, which is much quicker
            step = partial(local.step_at_random, Random(seed))
        for _ in range(MAX_STEPS):
            if not step():
                return local
        raise EndlessError(f"the game has not ended after {local.moves} moves")

"""A bot that works out how likely each bid is."""

from collections.abc import Sequence
from functools import partial
from math import comb
from random import Random

from p2pcards.api import Bot, Event, Level, Plan, View, WordList

from .bids import Bid, counts_for, pips_of

#: By how much a bot of each level may misjudge a chance. Even a hard one is not predictable.
_ERROR = {Level.EASY: 0.6, Level.NORMAL: 0.25, Level.HARD: 0.05}
#: How far a bot of each level believes that whoever bids on some pips has such a die for sure.
_TRUST = {Level.EASY: 0, Level.NORMAL: 0.3, Level.HARD: 0.9}


class DiceBot(Bot):
    """It calls a bid if that is less likely to be true than its own best bid is."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._bids: set[tuple[str | None, int]] = set()  # who has bid on which pips in this round

    def notice(self, event: Event) -> None:
        if event.kind == "rolled":
            self._bids.clear()
        elif event.kind == "bids":
            self._bids.add((event.seat, int(event.args["bid"].id.removeprefix("bid."))))

    def choose(self, view: View) -> Plan | None:
        after = self.random.uniform(1.5, 3)
        chance = partial(self._chance, view)
        raises = [
            (chance(Bid(move.amount[0], pips_of(move.choice))), move)
            for move in view.moves
            if move.amount
        ]
        others = [move for move in view.moves if not move.amount]
        if not raises:
            return Plan(others[0], after)
        best, move = max(raises, key=lambda pair: pair[0])
        if others and 1 - chance(Bid(*view.about["bid"])) > best:
            return Plan(others[0], after)
        assert move.amount
        return Plan(move, after, amount=move.amount[0])

    def _chance(self, view: View, bid: Bid) -> float:
        """That a bid is true, given the bot's own dice and what the others have bid."""
        wild = view.options["wild"]
        held = sum(counts_for(die.face, bid.pips, wild) for die in view.hand if die.face)
        unseen = view.about["dice"] - len(view.hand)
        each = 1 / 6 if wild in (0, bid.pips) else 1 / 3
        bidders = sum(pips == bid.pips and name != view.me for name, pips in self._bids)
        blind = _at_least(bid.dice - held, unseen, each)
        trusting = _at_least(bid.dice - held - bidders, unseen - bidders, each)
        chance = blind + _TRUST[self.level] * (trusting - blind)
        return chance + self.random.uniform(-1, 1) * _ERROR[self.level]


def _at_least(wanted: int, dice: int, each: float) -> float:
    """The chance that so many of some dice fit, if `each` is the chance for one."""
    counts = range(max(0, wanted), dice + 1)
    return sum(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in counts)

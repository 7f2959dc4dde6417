"""A bot that works out how likely each bid is."""

from functools import partial
from math import comb

from p2pcards.api import Bot, Level, Plan, View

from .bids import Bid, counts_for, pips_of

#: By how much a bot of each level may misjudge a chance. Even a hard one is not predictable.
_ERROR = {Level.EASY: 0.5, Level.NORMAL: 0.2, Level.HARD: 0.05}
#: Whoever bids on some pips has probably got more of them than chance would give.
_CREDIT = 0.12


class DiceBot(Bot):
    """It calls a bid if that is less likely to be true than its own best bid is."""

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
        if others and 1 - chance(Bid(*view.about["bid"])) - _CREDIT > best:
            return Plan(others[0], after)
        assert move.amount
        return Plan(move, after, amount=move.amount[0])

    def _chance(self, view: View, bid: Bid) -> float:
        """That a bid is true, given the bot's own dice."""
        wild = view.options["wild"]
        held = sum(counts_for(die.face, bid.pips, wild) for die in view.hand if die.face)
        unseen = view.about["dice"] - len(view.hand)
        each = 1 / 6 if wild in (0, bid.pips) else 1 / 3
        counts = range(max(0, bid.dice - held), unseen + 1)
        exact: float = sum(comb(unseen, n) * each**n * (1 - each) ** (unseen - n) for n in counts)
        return exact + self.random.uniform(-1, 1) * _ERROR[self.level]

"""A bot that guesses its chances by dealing out the rest at random, and bets by the pot's odds.

A hard one also keeps count of each rival's habits. A raise from someone who seldom raises means a
good hand, and one from someone who always does means nothing. It bluffs only those who fold.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import prod
from random import Random

from p2pcards.api import Bot, Event, Face, Level, MoveView, Plan, View, WordList

from ..french import DECK, faces_of
from .hands import strength

#: How many deals a bot of each level imagines. Fewer make a worse guess.
_SAMPLES = {Level.EASY: 8, Level.NORMAL: 40, Level.HARD: 100}
#: By how much a hand's chance has to be above an even share, for a bet and for a raise.
_EDGE_TO_BET = {Level.EASY: 0.3, Level.NORMAL: 0.15, Level.HARD: 0.08}
_EDGE_TO_RAISE = 0.28
#: An easy bot wants to see the cards, and so calls with a chance that is this much too low.
_CURIOSITY = 0.15
#: A call of up to this share of one's chips is worth making with any hand above the average.
_CHEAP = 0.05
#: To stake all its chips, a bot wants a chance that is this much better than the pot's odds.
_CAUTION = 0.12
_MOST_RIVALS = 3  #: More make the guess slow, and seldom all stay in.
_MOST_PICKS = 4
#: What is assumed of a stranger, as if it had been seen.
_USUAL_HABITS = {"folds": 1, "calls": 1, "checks": 1, "bets": 1}


class PokerBot(Bot):
    """It bets a good hand, calls if the pot pays for the risk, and otherwise folds."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._habits: dict[str | None, Counter[str]] = defaultdict(lambda: Counter(_USUAL_HABITS))
        self._this_hand: dict[str | None, Counter[str]] = defaultdict(Counter)

    def notice(self, event: Event) -> None:
        if event.kind == "deals":
            self._this_hand.clear()
        elif event.kind in ("folds", "checks", "calls", "bets", "raises"):
            self._habits[event.seat][event.kind] += 1
            self._this_hand[event.seat][event.kind] += 1

    def choose(self, view: View) -> Plan | None:
        moves = {move.name: move for move in view.moves}
        owed = view.about["to_call"]
        rivals = self._rivals(view)
        chance = self._chance(faces_of(view.hand), faces_of(view.piles[0].cards), rivals)
        edge = chance - 1 / (len(rivals) + 1)
        after = self.random.uniform(1, 2.2)
        if more := moves.get("bet") or moves.get("raise"):
            is_strong = edge > (_EDGE_TO_RAISE if owed else _EDGE_TO_BET[self.level])
            if is_strong or self._is_bluff_likely_to_work(view, rivals):
                return Plan(more, after, amount=self._amount(view, more))
        if not owed:
            return Plan(moves["check"], after)
        return Plan(moves["call" if chance > self._chance_to_call(view) else "fold"], after)

    def _rivals(self, view: View) -> list[str]:
        """Those who still hold cards, from the boldest in this hand down."""
        names = [seat.name for seat in view.seats if seat.cards and seat.name != view.me]
        return sorted(names, key=self._picks, reverse=True)[:_MOST_RIVALS]

    def _picks(self, rival: str) -> int:
        """A rival's hand is taken to be the best of so many random ones."""
        if self.level is not Level.HARD:
            return 1
        habits = self._habits[rival]
        lately = self._this_hand[rival]
        boldness = (habits["bets"] + habits["raises"]) / habits.total()
        picks = 1 + (lately["bets"] + lately["raises"]) * (1 / boldness - 1)
        picks += lately["calls"] * self._timidity(rival)
        return min(_MOST_PICKS, round(picks))

    def _timidity(self, rival: str) -> float:
        """How often a rival folds to a bet."""
        habits = self._habits[rival]
        return habits["folds"] / (habits["folds"] + habits["calls"] + habits["raises"])

    def _is_bluff_likely_to_work(self, view: View, rivals: Sequence[str]) -> bool:
        if self.level is not Level.HARD or any(self._picks(rival) > 2 for rival in rivals):
            return False
        is_unopened = view.about["to_call"] * 3 <= view.about["pot"]
        all_fold = prod(map(self._timidity, rivals))
        return is_unopened and all_fold > 0.4 and self.random.random() < all_fold + 0.2

    def _amount(self, view: View, move: MoveView) -> int:
        """From half of the pot to all of it, whatever the hand. An easy bot bets the least."""
        assert move.amount
        owed = view.about["to_call"]
        share = 0 if self.level is Level.EASY else self.random.uniform(0.5, 1)
        wanted = owed + int(round((view.about["pot"] + owed) * share, -1))
        return min(max(move.amount[0], wanted), move.amount[-1])

    def _chance_to_call(self, view: View) -> float:
        owed: int = view.about["to_call"]
        chips = next(seat.score for seat in view.seats if seat.name == view.me)
        odds: float = owed / (view.about["pot"] + owed)
        if self.level is Level.EASY:
            return odds - _CURIOSITY
        if owed <= _CHEAP * chips:  # others may yet call too, and later bets may pay for it
            odds = min(odds, 1 / (min(view.about["rivals"], _MOST_RIVALS) + 1))
        return odds + _CAUTION * owed / chips

    def _chance(self, hand: list[Face], board: list[Face], rivals: Sequence[str]) -> float:
        """The share of the pot that the hand wins, on average."""
        unseen = [face for face in DECK if face not in hand and face not in board]
        picks = [self._picks(rival) for rival in rivals]
        won = 0.0
        for _ in range(_SAMPLES[self.level]):
            stock = self.random.sample(unseen, 2 * sum(picks) + 5 - len(board))
            held = [_best_of(count, stock, board) for count in picks]
            common = board + stock
            mine = strength(hand + common)
            theirs = [strength(each + common) for each in held]
            if all(mine >= each for each in theirs):
                won += 1 / (1 + theirs.count(mine))
        return won / _SAMPLES[self.level]


def _best_of(count: int, stock: list[Face], board: list[Face]) -> list[Face]:
    """Take so many hands from the stock, and keep the one that is the strongest so far."""
    hands = [[stock.pop(), stock.pop()] for _ in range(count)]
    return hands[0] if count == 1 else max(hands, key=lambda hand: strength(hand + board))

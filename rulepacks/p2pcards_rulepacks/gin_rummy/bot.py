"""A bot that remembers the discards, and what its rival has taken from them.

To search, it imagines the rival's hand from those `clues`, and plays the deal out in the `model`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from p2pcards.api import Event, Level, MoveView, Plan, SearchBot, View, WordList, World

from ..french import faces_of
from .clues import Clues
from .melds import BITS, group_of, points_of, unmelded
from .model import (
    KNOCK,
    Deal,
    costliest,
    has_neighbour,
    knock_result,
    melds_with,
    usual_discard,
    wants_to_knock,
)

#: How often an easy bot overlooks a card that it could use, or throws away just any loose one.
_OVERSIGHTS = 0.3


def _card(move: MoveView) -> int:
    return BITS[move.card.face] if move.card and move.card.face else 0


@dataclass
class _GinWorld:
    """An imagined deal, with `top` on the discards."""

    deal: Deal
    top: int

    def try_out(self, plan: Plan | None) -> float:
        assert plan
        deal = self.deal
        card = _card(plan.move)
        match plan.move.name:
            case "knock":
                return knock_result(deal.mine - card, deal.theirs)
            case "discard":
                return Deal(deal.mine - card, deal.theirs, deal.stock).after_my_discard(card)
            case "take":
                return self._go_on(card, deal.stock, kept=card)
            case "draw":
                return self._go_on(deal.stock[-1], deal.stock[:-1], kept=0)
        return deal.after_my_discard(self.top)

    def _go_on(self, drawn: int, stock: list[int], kept: int) -> float:
        hand = self.deal.mine + drawn
        loose = unmelded(hand)
        card = usual_discard(hand, loose & ~kept)
        worst = costliest(loose & ~kept) or card
        if points_of(loose & ~worst) <= KNOCK and wants_to_knock(loose & ~worst, len(stock)):
            return knock_result(hand - worst, self.deal.theirs)
        return Deal(hand - card, self.deal.theirs, stock).after_my_discard(card)


class GinBot(SearchBot):
    """By rule of thumb it takes a discard only into a meld, and knocks as soon as it can."""

    playouts = {Level.EASY: 0, Level.NORMAL: 0, Level.HARD: 4000}

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._deal: list[Event] = []
        self._first_card = 0  # that was turned up, of which no event tells

    def notice(self, event: Event) -> None:
        if event.kind == "dealt":
            self._deal = []
            self._first_card = 0
        self._deal.append(event)

    def rule_of_thumb(self, view: View) -> Plan | None:
        hand = group_of(faces_of(view.hand))
        moves = {move.name: move for move in view.moves}
        if "pass" in moves:
            self._first_card = _card(moves["take"])
        is_careless = self.level is Level.EASY and self.random.random() < _OVERSIGHTS
        if "discard" in moves:
            move = self._discard(view, hand, is_careless=is_careless)
        elif "take" in moves and melds_with(hand, _card(moves["take"])) and not is_careless:
            move = moves["take"]
        else:
            move = next(move for move in view.moves if move.name != "take")
        return Plan(move, self.random.uniform(0.8, 1.6))

    def plans(self, view: View) -> Sequence[Plan]:
        """It takes no card that fits nothing, breaks up no meld, and knocks with the least."""
        hand = group_of(faces_of(view.hand))
        discards = [move for move in view.moves if move.name == "discard"]
        if not discards:
            top = sum(map(_card, view.moves))
            return super().plans(view) if has_neighbour(hand, top) else []
        moves = [move for move in discards if _card(move) & unmelded(hand)]
        knock = _best_knock(view, hand)
        if knock and not unmelded(hand - _card(knock)):
            return []
        return [Plan(move) for move in (knock, *moves) if move]

    def worlds(self, view: View) -> Iterator[World]:
        hand = group_of(faces_of(view.hand))
        top = view.piles[1].top
        top_card = BITS[top.face] if top and top.face else 0
        clues = Clues(self._deal, view.me, hand | top_card | self._first_card)
        return (_GinWorld(deal, top_card) for deal in clues.deals(hand, self.random))

    def _discard(self, view: View, hand: int, *, is_careless: bool) -> MoveView:
        if knock := _best_knock(view, hand):
            return knock
        moves = {_card(move): move for move in view.moves}
        loose = unmelded(hand) & sum(moves)
        if is_careless or not loose:
            return moves[self.random.choice([card for card in moves if card & loose or not loose])]
        return moves[usual_discard(hand, loose)]


def _best_knock(view: View, hand: int) -> MoveView | None:
    knocks = (move for move in view.moves if move.name == "knock")
    return min(knocks, key=lambda move: points_of(unmelded(hand - _card(move))), default=None)

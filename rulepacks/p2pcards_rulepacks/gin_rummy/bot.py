"""A bot that remembers the discards, and what its rival has taken from them.

To search, it imagines the rival's hand: the cards that were seen to go there, and others that make
it as good as a hand usually is after so many draws. Then it plays the deal out in the `model`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from p2pcards.api import Event, Level, MoveView, Plan, SearchBot, View, WordList, World

from ..french import faces_of
from .melds import BITS, group_of, points_of, unmelded
from .model import (
    KNOCK,
    Deal,
    costliest,
    knock_result,
    melds_with,
    usual_discard,
    wants_to_knock,
)

_HAND = 10
#: How often an easy bot overlooks a card that it could use, or throws away just any loose one.
_OVERSIGHTS = 0.3
#: So many of the rival's latest discards are taken to be of no use to its hand.
_TELLING_DISCARDS = 4
_TRIES_TO_DEAL = 8


def _card(move: MoveView) -> int:
    return BITS[move.card.face] if move.card and move.card.face else 0


@dataclass(frozen=True)
class _Clues:
    """What a bot knows of the cards that are not in its hand."""

    unseen: list[int]
    taken: int  #: What the rival holds for sure.
    spurned: list[int]  #: What the rival has lately discarded or left lying.
    draws: int  #: How often the rival has drawn from the stock.

    def deal(self, mine: int, random: Random) -> Deal:
        missing = _HAND - self.taken.bit_count()
        for _ in range(_TRIES_TO_DEAL):
            seen = random.sample(self.unseen, min(len(self.unseen), missing + self.draws))
            theirs = self._best_ten(self.taken + sum(seen))
            could_have_knocked = points_of(unmelded(theirs)) <= KNOCK
            if not (could_have_knocked or any(melds_with(theirs, c) for c in self.spurned)):
                break
        stock = [card for card in self.unseen if not card & theirs]
        random.shuffle(stock)
        return Deal(mine, theirs, stock)

    def _best_ten(self, hand: int) -> int:
        for _ in range(hand.bit_count() - _HAND):
            loose = unmelded(hand) & ~self.taken
            hand -= usual_discard(hand, loose) if loose else costliest(hand - self.taken)
        return hand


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

    playouts = {Level.EASY: 0, Level.NORMAL: 0, Level.HARD: 2000}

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
        """It never breaks up a meld, and knocks only with the least deadwood."""
        hand = group_of(faces_of(view.hand))
        discards = [move for move in view.moves if move.name == "discard"]
        if not discards:
            return super().plans(view)
        moves = [move for move in discards if _card(move) & unmelded(hand)]
        knock = _best_knock(view, hand)
        if knock and not unmelded(hand - _card(knock)):
            return []
        return [Plan(move) for move in (knock, *moves) if move]

    def worlds(self, view: View) -> Iterator[World]:
        hand = group_of(faces_of(view.hand))
        top = view.piles[1].top
        top_card = BITS[top.face] if top and top.face else 0
        return self._worlds(self._clues(view.me, hand | top_card), hand, top_card)

    def _worlds(self, clues: _Clues, hand: int, top: int) -> Iterator[World]:
        while True:
            yield _GinWorld(clues.deal(hand, self.random), top)

    def _clues(self, me: str | None, seen: int) -> _Clues:
        taken = draws = top = 0
        spurned = []
        for event in self._deal:
            card = BITS[event.args["card"]] if "card" in event.args else 0
            seen |= card
            is_rivals = event.seat != me
            if is_rivals and event.kind == "took":
                taken |= card
            elif is_rivals and event.kind == "drew":
                draws += 1
                spurned.append(top)
            elif event.kind == "discarded":
                top = card
                taken &= ~card
                spurned += [card] if is_rivals else []
        unseen = [card for card in BITS.values() if not card & (seen | self._first_card)]
        return _Clues(unseen, taken, [*filter(None, spurned[-_TELLING_DISCARDS:])], draws)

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

"""A bot that takes a discard only into a meld, sheds its costliest card, and knocks when it can."""

from p2pcards.api import Bot, Face, Level, MoveView, Plan, View

from ..french import faces_of, suit
from .melds import arrange, deadwood, low_rank

#: How often a bot of each level discards just any card that is in no meld.
_CARELESSNESS = {Level.EASY: 0.5, Level.NORMAL: 0.1, Level.HARD: 0}
#: How many points of deadwood a bot will carry to keep a card, for each neighbour that it has.
_PROMISE = {Level.EASY: 0, Level.NORMAL: 1, Level.HARD: 2}


def _neighbours(face: Face, hand: list[Face]) -> int:
    """How many cards in the hand have this card's rank, or are next to it in its suit."""
    alike = sum(other.label == face.label for other in hand if other != face)
    gaps = (abs(low_rank(other) - low_rank(face)) for other in hand if suit(other) == suit(face))
    return alike + sum(gap == 1 for gap in gaps)


class GinBot(Bot):
    """It goes by its own hand and the top discard alone."""

    def choose(self, view: View) -> Plan | None:
        hand = faces_of(view.hand)
        moves = {move.name: move for move in view.moves}
        if "discard" in moves:
            move = self._discard(view, hand)
        elif "take" in moves and self._is_worth_taking(moves["take"], hand):
            move = moves["take"]
        else:
            move = next(move for move in view.moves if move.name != "take")
        return Plan(move, self.random.uniform(0.8, 1.6))

    def _is_worth_taking(self, take: MoveView, hand: list[Face]) -> bool:
        (top,) = faces_of([take.card] if take.card else [])
        least = min(deadwood([*hand, top], without=face) for face in hand)
        return least < deadwood(hand) and top not in arrange([*hand, top]).deadwood

    def _discard(self, view: View, hand: list[Face]) -> MoveView:
        knocks = [move for move in view.moves if move.name == "knock"]
        moves = {m.card.face: m for m in knocks or view.moves if m.card and m.card.face}
        if knocks:
            return moves[min(moves, key=lambda face: deadwood(hand, without=face))]
        loose = [face for face in arrange(hand).deadwood if face in moves]
        if loose and self.random.random() < _CARELESSNESS[self.level]:
            return moves[self.random.choice(loose)]

        def cost(face: Face) -> int:
            return deadwood(hand, without=face) + _PROMISE[self.level] * _neighbours(face, loose)

        return moves[min(moves, key=cost)]

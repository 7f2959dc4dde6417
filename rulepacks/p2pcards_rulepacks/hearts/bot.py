"""A bot that ducks when it can, and sheds its dangerous cards when that is free."""

from p2pcards.api import Face, Plan, View

from ..french import QUEEN, faces_of, of_suit, rank, suit
from ..tricks import TrickBot, best_card
from .cards import QUEEN_OF_SPADES, points


def _danger(face: Face) -> int:
    """How much a player would like to be rid of a card."""
    if suit(face) == "spades":  # low spades guard against the queen
        return 100 - rank(face) if rank(face) >= QUEEN else rank(face) - 6
    return rank(face) + 2 * points(face)


class HeartsBot(TrickBot):
    """It never tries to shoot the moon."""

    def choose(self, view: View) -> Plan | None:
        move = view.moves[0]
        if move.name != "pass":
            return super().choose(view)
        worst = sorted(faces_of(move.cards), key=_danger)[-3:]
        cards = [card for card in move.cards if card.face in worst]
        return Plan(move, self.random.uniform(1, 2), cards=cards)

    def pick(self, legal: list[Face], trick: list[Face], view: View) -> Face:
        if not trick:
            unseen = self.unseen(view)
            return min(legal, key=lambda face: self._risk_of_leading(face, unseen))
        if suit(legal[0]) != suit(trick[0]):
            return max(legal, key=_danger)
        is_last = len(trick) == len(view.seats) - 1
        harmless = [face for face in legal if face != QUEEN_OF_SPADES] or legal
        ducks = [face for face in legal if rank(face) < rank(best_card(trick, ""))]
        if QUEEN_OF_SPADES in ducks:
            return QUEEN_OF_SPADES
        if is_last and not (ducks and any(map(points, trick))):
            return max(harmless, key=rank)
        return max(ducks, key=rank) if ducks else min(harmless, key=rank)

    def _risk_of_leading(self, face: Face, unseen: list[Face]) -> float:
        """How likely a card is to take the trick. A spade that could take the queen counts more."""
        rivals = of_suit(unseen, suit(face))
        beaten = sum(rank(rival) < rank(face) for rival in rivals)
        draws_queen = suit(face) == "spades" and rank(face) >= QUEEN
        return (beaten / len(rivals) if rivals else 1) + draws_queen

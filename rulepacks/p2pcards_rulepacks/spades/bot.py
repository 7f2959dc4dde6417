"""A bot that counts its sure tricks, takes them, and then keeps out of the way."""

from p2pcards.api import Face, Plan, View

from ..french import ACE, JACK, KING, QUEEN, faces_of, of_suit, rank, suit
from ..tricks import TrickBot, best_card

_SIDE_SUITS = ("clubs", "diamonds", "hearts")


_TRICKS = 13


def _partner(view: View) -> str:
    return next(seat.partners[0] for seat in view.seats if seat.name == view.me)


def _strength(face: Face) -> int:
    return rank(face) + (20 if suit(face) == "spades" else 0)


def _likely_tricks(hand: list[Face]) -> float:
    spades = of_suit(hand, "spades")
    honours = sum(rank(face) >= QUEEN and ACE - rank(face) < len(spades) for face in spades)
    tricks: float = honours + max(0, len(spades) - 3)
    spare_spades = min(3, len(spades)) - honours
    for name in _SIDE_SUITS:
        ranks = [rank(face) for face in of_suit(hand, name)]
        tricks += (ACE in ranks) + 0.7 * (KING in ranks and 2 <= len(ranks) <= 4)
        tricks += 0.3 * (QUEEN in ranks and len(ranks) == 3)
        ruffs = max(0, min(spare_spades, 2 - len(ranks)))
        tricks += 0.8 * ruffs
        spare_spades -= ruffs
    return tricks


class SpadesBot(TrickBot):
    """It bids nil only with a hand that is low all through, and if its partner has not."""

    def choose(self, view: View) -> Plan | None:
        move = view.moves[0]
        if move.name != "bid":
            return super().choose(view)
        hand = faces_of(view.hand)
        spades = of_suit(hand, "spades")
        is_low = max(map(rank, hand)) <= QUEEN and all(rank(face) < JACK - 1 for face in spades)
        is_nil = is_low and len(spades) <= 3 and sum(rank(face) >= JACK for face in hand) <= 2
        partners_bid = view.about["bids"].get(_partner(view))
        bid = 0 if is_nil and partners_bid != 0 else max(1, round(_likely_tricks(hand)))
        if partners_bid:  # the two cannot take more tricks than there are
            bid = min(bid, max(1, _TRICKS - partners_bid))
        return Plan(move, self.random.uniform(1, 2), amount=bid)

    def pick(self, legal: list[Face], trick: list[Face], view: View) -> Face:
        partner = _partner(view)
        bids = view.about["bids"]
        tricks = view.about["tricks"]
        needed = sum(bids[name] - tricks[name] for name in (view.me, partner))
        covers_nil = bids[partner] == tricks[partner] == 0
        if bids[view.me] == 0 or (needed <= 0 and not covers_nil):
            return self._duck(legal, trick)
        unseen = self.unseen(view)
        takers = [face for face in legal if best_card([*trick, face], "spades") == face]
        sure = [face for face in takers if self._is_highest(face, unseen)]
        if len(trick) >= 2 and best_card(trick, "spades") == trick[-2] and not covers_nil:
            is_safe = len(trick) == 3 or self._is_highest(trick[-2], unseen)
            takers = sure = [] if is_safe else sure
        is_cheap = len(trick) == 3 or (trick and takers and suit(takers[0]) != suit(trick[0]))
        return min((takers if is_cheap else sure) or (trick and takers) or legal, key=_strength)

    def _duck(self, legal: list[Face], trick: list[Face]) -> Face:
        losers = [face for face in legal if best_card([*trick, face], "spades") != face]
        return max(losers, key=_strength) if losers else min(legal, key=_strength)

    def _is_highest(self, face: Face, unseen: list[Face]) -> bool:
        return all(rank(rival) < rank(face) for rival in of_suit(unseen, suit(face)))

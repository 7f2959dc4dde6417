"""The bot's quick model of a deal, and the rule of thumb by which both seats play in it.

Cards are bits, as in `melds`.
"""

from dataclasses import dataclass

from ..bits import cards_in, highest, lowest
from .melds import EACH_SUIT, ONE_SUIT, in_runs, points_of, unmelded

HAND = 10
KNOCK = 10
#: With so few cards left in the stock, the deal is a draw.
WALL = 2
GIN_BONUS = 25
UNDERCUT_BONUS = 25
#: A card that is one short of a meld is kept, unless it counts this much more than a lone one.
_PROMISE = 4
#: While the stock has so many cards, it pays to play on for gin or an undercut. Earlier the rival
#: still holds much deadwood, and later the deal may end in a draw.
_PATIENT = range(7, 28)


def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_SUIT


def costliest(cards: int) -> int:
    return lowest(cards & highest(ranks_of(cards)) * EACH_SUIT)


def melds_with(hand: int, card: int) -> bool:
    """Whether a card would go into a meld, and so lessen the deadwood."""
    loose = unmelded(hand | card)
    return not loose & card and points_of(loose) <= points_of(unmelded(hand))


def has_neighbour(hand: int, card: int) -> bool:
    """Whether a hand has a card that could be in one meld of three with this one."""
    return bool(hand & (ranks_of(card) * EACH_SUIT | card << 1 | card << 2 | card >> 1 | card >> 2))


def usual_discard(hand: int, loose: int) -> int:
    """The costliest of the `loose` cards, but rather one that has no partner for a meld."""
    if not loose:
        return _spare_card(hand)
    a, b, c, d = loose & ONE_SUIT, loose >> 16 & ONE_SUIT, loose >> 32 & ONE_SUIT, loose >> 48
    pairs = ((a | b) & (c | d) | a & b | c & d) * EACH_SUIT
    lone = costliest(loose & ~(pairs | loose << 1 | loose >> 1))
    worst = costliest(loose)
    return lone if lone and points_of(lone) + _PROMISE >= points_of(worst) else worst


def _spare_card(hand: int) -> int:
    return min(cards_in(hand), key=lambda card: points_of(unmelded(hand - card)))


def knock_result(knocker: int, defender: int) -> int:
    """What the knocker wins, or below 0 loses. Only the deadwood is looked at for laying off."""
    loose = unmelded(knocker)
    theirs = unmelded(defender)
    if not loose:
        return GIN_BONUS + points_of(theirs)
    melded = knocker - loose
    runs = in_runs(melded)
    theirs &= ~(ranks_of(melded - runs) * EACH_SUIT)
    while laid_off := theirs & (runs << 1 | runs >> 1):
        runs |= laid_off
        theirs -= laid_off
    lead = points_of(theirs) - points_of(loose)
    return lead if lead > 0 else lead - UNDERCUT_BONUS


@dataclass(slots=True)
class Deal:
    """Both hands and the stock, whose top card is the last. Results are for the first hand."""

    mine: int
    theirs: int
    stock: list[int]

    def after_my_discard(self, card: int) -> int:
        """Play to the end. The rival knocks as soon as it can."""
        hands = [self.mine, self.theirs]
        stock = self.stock
        left = len(stock)
        seat = 1
        while left > WALL:
            hand = hands[seat]
            loose = unmelded(hand | card)
            if loose & card:
                left -= 1
                card = stock[left]
                loose = unmelded(hand | card)
            hand |= card
            worst = costliest(loose) or _spare_card(hand)
            least = points_of(loose & ~worst)
            if least <= KNOCK and (seat or wants_to_knock(loose & ~worst, left)):
                result = knock_result(hand - worst, hands[1 - seat])
                return -result if seat else result
            card = worst if least <= KNOCK else usual_discard(hand, loose)
            hands[seat] = hand - card
            seat = 1 - seat
        return 0


def wants_to_knock(loose: int, stock: int) -> bool:
    return not loose or stock not in _PATIENT

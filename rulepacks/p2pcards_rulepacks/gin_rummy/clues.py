"""Guessing the rival's hand from what it has taken, drawn and thrown away.

Cards are bits, as in `melds`.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from p2pcards.api import Event

from .melds import BITS, points_of, unmelded
from .model import HAND, KNOCK, Deal, costliest, has_neighbour, melds_with, usual_discard

#: So many of the rival's latest discards are taken to be of no use to its hand.
_TELLING_DISCARDS = 4
_TRIES_TO_DEAL = 8
#: A hand is the best ten of its cards and so many more at most. It had to choose as they came, so
#: it is never as good as the best ten of all that it has seen.
_MOST_SPARE_CARDS = 6
#: A hand takes longer to guess than a deal to play, so each is used with so many stocks.
_STOCKS_FOR_A_HAND = 3


class Clues:
    """What one seat knows of the cards that are not in its hand."""

    def __init__(self, events: Sequence[Event], me: str | None, in_sight: int) -> None:
        self._taken = 0  # what the rival holds for sure
        self._draws = 0
        spurned = []  # what the rival has discarded or left lying
        top = 0
        for event in events:
            card = BITS[event.args["card"]] if "card" in event.args else 0
            in_sight |= card
            is_rivals = event.seat != me
            if is_rivals and event.kind == "took":
                self._taken |= card
            elif is_rivals and event.kind == "drew":
                self._draws += 1
                spurned += [top] if top else []
            elif event.kind == "discarded":
                top = card
                self._taken &= ~card
                spurned += [card] if is_rivals else []
        self._spurned = spurned[-_TELLING_DISCARDS:]
        self._unseen = [card for card in BITS.values() if not card & in_sight]

    def deals(self, mine: int, random: Random) -> Iterator[Deal]:
        """Ways in which the cards may lie, without end."""
        melds = [self._melds_with(card) for card in BITS.values() if card & self._taken]
        while True:
            theirs = self._guess(melds, random)
            stock = [card for card in self._unseen if not card & theirs]
            for _ in range(_STOCKS_FOR_A_HAND):
                random.shuffle(stock)
                yield Deal(mine, theirs, stock.copy())

    def _melds_with(self, taken: int) -> list[int]:
        """The melds of three for which the rival may have taken a card."""
        cards = [*self._unseen, *(card for card in BITS.values() if card & self._taken)]
        near = [card for card in cards if card != taken and has_neighbour(card, taken)]
        threes = (taken + one + other for one, other in combinations(near, 2))
        return [three for three in threes if not unmelded(three)] or [taken]

    def _guess(self, melds: Sequence[Sequence[int]], random: Random) -> int:
        """A hand that could not have knocked, and had no use for what it has spurned."""
        spare = min(self._draws, _MOST_SPARE_CARDS)
        for _ in range(_TRIES_TO_DEAL):
            kept = self._taken
            for possible in melds:
                if (with_meld := kept | random.choice(possible)).bit_count() <= HAND:
                    kept = with_meld
            others = [card for card in self._unseen if not card & kept]
            drawn = random.sample(others, min(len(others), HAND - kept.bit_count() + spare))
            hand = _best_ten(kept + sum(drawn), kept)
            if points_of(unmelded(hand)) <= KNOCK:
                spare = max(0, spare - 1)
            elif not any(melds_with(hand, card) for card in self._spurned):
                break
        return hand


def _best_ten(hand: int, kept: int) -> int:
    for _ in range(hand.bit_count() - HAND):
        loose = unmelded(hand) & ~kept
        hand -= usual_discard(hand, loose) if loose else costliest(hand - kept)
    return hand

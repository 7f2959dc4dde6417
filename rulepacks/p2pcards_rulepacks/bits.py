"""French-suited cards as bits, for bots that have to play thousands of deals in a second.

A card is a number with one bit set, and a group of cards is the sum of those. So `hand & SPADES` is
a hand's spades, and within a suit a greater number is a higher card.
"""

from collections.abc import Iterable

from p2pcards.api import Face

from .french import DECK

BIT = {face: 1 << place for place, face in enumerate(DECK)}
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple(0x1FFF << 13 * n for n in range(4))
SUIT_OF = {card: suit for suit in SUITS for card in BIT.values() if card & suit}
#: From 2 up to 14, which is the ace.
RANK_OF = {card: place % 13 + 2 for place, card in enumerate(BIT.values())}


def group(faces: Iterable[Face]) -> int:
    return sum(BIT[face] for face in faces)


def cards_in(cards: int) -> list[int]:
    """From the lowest bit up."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def lowest(cards: int) -> int:
    """The lowest card of one suit, or 0 if there is none."""
    return cards & -cards


def highest(cards: int) -> int:
    """The highest card of one suit, or 0 if there is none."""
    return 1 << cards.bit_length() >> 1


def ranks_in(cards: int) -> int:
    """The ranks of these cards, as the clubs that have them."""
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & CLUBS


def of_ranks(clubs: int) -> int:
    """All the cards that have the ranks of these clubs."""
    return clubs | clubs << 13 | clubs << 26 | clubs << 39

"""The French-suited deck, as the games that use it speak of it."""

from collections.abc import Iterable

from p2pcards.api import CardView, Face, standard_deck

DECK = standard_deck()
ACE = 14
KING = 13
QUEEN = 12
JACK = 11

_RANKS = {face.label: rank for rank, face in enumerate(DECK[:13], 2)}
#: Red and black take turns, so that a hand is easy to read.
_SUITS = ("clubs", "diamonds", "spades", "hearts")


def rank(face: Face) -> int:
    """From 2 up to `ACE`."""
    return _RANKS[face.label]


def suit(face: Face) -> str:
    return face.colour.name if face.colour else ""


def card(label: str, suit_name: str) -> Face:
    return next(face for face in DECK if (face.label, suit(face)) == (label, suit_name))


def of_suit(faces: Iterable[Face], suit_name: str) -> list[Face]:
    return [face for face in faces if suit(face) == suit_name]


def by_suit(faces: Iterable[Face]) -> list[Face]:
    return sorted(faces, key=lambda face: (_SUITS.index(suit(face)), rank(face)))


def faces_of(cards: Iterable[CardView]) -> list[Face]:
    """The faces of those cards that the viewer can see."""
    return [each.face for each in cards if each.face]


def are_neighbours(one: Face, other: Face) -> bool:
    """An ace is next to both the king and the 2."""
    return abs(rank(one) - rank(other)) in (1, 12)

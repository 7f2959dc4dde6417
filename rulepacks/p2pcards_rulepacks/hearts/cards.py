"""What the cards cost, and which are left out."""

from p2pcards.api import Face

from ..french import DECK, card, suit

QUEEN_OF_SPADES = card("Q", "spades")
ALL_POINTS = 26

#: The cards to leave out for each number of players, so that all hands are the same size.
_LEFT_OUT = {3: [card("2", "diamonds")], 5: [card("2", "diamonds"), card("2", "clubs")]}


def points(face: Face) -> int:
    return 13 if face == QUEEN_OF_SPADES else int(suit(face) == "hearts")


def deck_for(players: int) -> list[Face]:
    """The lowest club comes first."""
    return [face for face in DECK if face not in _LEFT_OUT.get(players, ())]

"""The deck, and the clues that can be given on it."""

from p2pcards.api import Colour, Face, Look

COLOURS = (
    Colour("red", "#c62828"),
    Colour("yellow", "#f6c90e"),
    Colour("green", "#237a3c"),
    Colour("purple", "#7b3fc4"),
    Colour("white", "#f2f0e8"),
)
TOP = 5
MOST_CLUES = 8
#: Each colour has three ones, a single five, and two of every other number.
DECK = tuple(
    Face(str(n), colour, look=Look.PLAIN)
    for colour in COLOURS
    for n in (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)
)

Clue = Colour | int
CLUES: tuple[Clue, ...] = (*COLOURS, *range(1, TOP + 1))


def number(face: Face) -> int:
    return int(face.label)


def touches(face: Face, clue: Clue) -> bool:
    """Whether a clue is true of a card."""
    return clue in (face.colour, number(face))

"""The two editions' cards, what they are worth, and what a draw card demands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2pcards.api import Card, Colour, Face, Seat

LIGHT = (
    Colour("red", "#d62828"),
    Colour("yellow", "#f6c90e"),
    Colour("green", "#2b9348"),
    Colour("blue", "#1d6fd8"),
)
DARK = (
    Colour("pink", "#e0409a"),
    Colour("teal", "#0f9b9b"),
    Colour("orange", "#f07f13"),
    Colour("purple", "#6a34b5"),
)
#: How many cards the victim draws; for Draw Color, how many of that colour.
DRAWS = {"draw-one": 1, "draw-five": 5, "wild-draw-two": 2, "wild-draw-color": 1}

_ACTIONS = (("draw-one", "skip", "reverse", "flip"), ("draw-five", "skip-all", "reverse", "flip"))


@dataclass(frozen=True)
class Edition:
    """What the basic and the boxed rules differ in: the wilds, and the points."""

    wilds: tuple[tuple[str, str], tuple[str, str]]  #: Four each, on the light and the dark side.
    worth: Mapping[str, int]  #: Points by label. A number scores itself, and the rest 20.

    def side(self, dark: bool) -> list[Face]:
        labels = [*"123456789", *_ACTIONS[dark]]
        coloured = [Face(label, colour) for colour in (LIGHT, DARK)[dark] for label in labels]
        return coloured * 2 + [Face(label) for label in self.wilds[dark]] * 4

    def points(self, face: Face) -> int:
        return int(face.label) if face.label.isdigit() else self.worth.get(face.label, 20)


EDITIONS = {
    "basic": Edition((("wild", "wild"), ("wild", "wild")), {"wild": 50}),
    "boxed": Edition(
        (("wild", "wild-draw-two"), ("wild", "wild-draw-color")),
        {"draw-one": 10, "skip-all": 30, "wild": 40, "wild-draw-two": 50, "wild-draw-color": 60},
    ),
}


@dataclass(frozen=True)
class Debt:
    """Cards that the seat on turn must draw, unless it stacks or challenges."""

    label: str  #: Of the card that was played.
    count: int
    player: Seat
    #: For a challenge: the player's other cards then, and the colour that was in force.
    hand: Sequence[Card]
    colour: Colour | None

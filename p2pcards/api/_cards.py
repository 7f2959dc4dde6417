"""Faces, the cards that carry them, the piles that hold those, and the seats that own piles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from ._text import Text


class Colour(Struct, frozen=True, cache_hash=True):
    """A colour or suit: a message id and a tint such as `"#d62828"`.

    Small cards show the message `NAME.short`, or else the name's first three letters.
    """

    name: str
    tint: str

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and isinstance(self.tint, str)):
            raise TypeError('a colour takes two texts, as in Colour("red", "#d62828")')


class Look(Enum):
    """How a face is drawn. A face with no look is a playing card, with its label in the corner."""

    PLAIN = "plain"  #: The label alone, on the face's colour or on white.
    SENTENCE = "sentence"  #: A wide card, which shows all of a long label.
    DIE = "die"  #: A die. The labels `1` to `6` are drawn as pips.


class Face(Struct, frozen=True, cache_hash=True):
    """What is printed on one side of a card: a label and a colour, or several such parts.

    The label is a message id. Small cards show the message `LABEL.short`, if there is one.
    `picture` is the path of a file in the pack's folder. The terminal shows the label instead.
    """

    label: str
    colour: Colour | None = None
    parts: tuple[Face, ...] = ()
    look: Look | None = None
    picture: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.label, str):
            raise TypeError(f"a face's label is a text: write Face({str(self.label)!r})")
        if not isinstance(self.colour, Colour | None):
            raise TypeError(f"a face's colour is a Colour(name, tint), and not {self.colour!r}")
        if not isinstance(self.look, Look | None):
            raise TypeError(f"a face's look is a Look, such as Look.PLAIN, and not {self.look!r}")
        if not isinstance(self.picture, str):
            raise TypeError('a face\'s picture is a path as a text, such as "cat.svg"')


class HiddenFaceError(Exception):
    """A game read a face that is not open to all, which no other laptop could do."""


class Sees(Enum):
    """Who sees one side of a pile's cards."""

    NOBODY = auto()
    OWNER = auto()
    OTHERS = auto()  #: No secret, but facing away from the owner.
    ALL_BUT_OWNER = auto()  #: The other seats. It is a secret from the owner, and from watchers.
    TOP = auto()  #: Everyone sees the top card.
    ALL = auto()


class Card(Protocol):
    """A handle on one card. A shuffle replaces it with a new one."""

    @property
    def face(self) -> Face:
        """The front. Raises `HiddenFaceError` unless it was played or revealed."""

    @property
    def back(self) -> Face:
        """The other side. Raises `HiddenFaceError` unless its pile has shown that to all."""


#: Gives an invariant a card's true front, or None if the laptop that checks does not know it.
Peek = Callable[[Card], Face | None]


class Pile(Protocol):
    """Cards in order, from the bottom to the top. A card lies in one pile at most."""

    label: Text | str | None
    front: Sees
    back: Sees
    highlight: Colour | None  #: The top face's part to draw large, or a wild's named colour.

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Card]: ...

    def __getitem__(self, place: int) -> Card: ...

    def index(self, card: Card) -> int:
        """A card's place, from 0 at the bottom."""

    @property
    def top(self) -> Card:
        """The top card."""

    def fill(self, faces: Iterable[Face], backs: Iterable[Face] | None = None) -> None:
        """Make new cards, two-sided if they have `backs`. They are open until shuffled."""

    def clear(self) -> None:
        """Put this pile's cards back in the box."""

    def shuffle(self) -> None:
        """Mix the cards so that nobody knows them. Fronts and backs are paired anew."""

    def roll(self, count: int, faces: Iterable[Face] | None = None) -> list[Card]:
        """Roll new dice into this pile, and return them. They have six sides, or these `faces`.

        A die is a card that nobody could foresee. As with any card, the pile says who sees it.
        """

    def take(self) -> Card:
        """Lift off the top card. Put it into a pile before the next ask."""

    def add(self, *cards: Card) -> None:
        """Move cards here, on top."""

    def add_under(self, *cards: Card) -> None:
        """Move cards here, each in turn to the bottom."""

    def insert(self, place: int, card: Card) -> None:
        """Move a card here, so that it has this place."""

    def deal(self, to: Pile, count: int = 1) -> list[Card]:
        """Move up to `count` cards off the top to another pile, and return them."""

    def turn_over(self) -> None:
        """Turn a pile of two-sided cards over as a stack: backs become fronts."""


class Seat(Protocol):
    """A place in the game."""

    score: int
    tag: Text | str | None  #: A word or two beside the name.

    @property
    def name(self) -> str:
        """The player's name, which no other seat has."""

    @property
    def hand(self) -> Pile:
        """The seat's cards. Only the seat sees their fronts, unless the game changes that."""

    @property
    def next(self) -> Seat:
        """The following seat in the direction of play."""

    @property
    def others(self) -> Sequence[Seat]:
        """The other seats, in the direction of play."""

    @property
    def partners(self) -> Sequence[Seat]:
        """The other seats of its team."""

    @property
    def bot(self) -> bool:
        """Whether a bot plays here."""

    @property
    def away(self) -> bool:
        """Whether the seat's laptop is out of reach."""

    @property
    def gone(self) -> bool:
        """Whether the player has left for good."""


def standard_deck() -> list[Face]:
    """The 52 French-suited faces, labelled `2` to `10`, `J`, `Q`, `K` and `A`."""
    suits = (
        Colour("clubs", "#2f6f4f"),
        Colour("diamonds", "#c8551b"),
        Colour("hearts", "#c62828"),
        Colour("spades", "#37474f"),
    )
    ranks = (*map(str, range(2, 11)), "J", "Q", "K", "A")
    return [Face(rank, suit) for suit in suits for rank in ranks]

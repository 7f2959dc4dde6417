"""What a seat may do, and what it did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Any, Protocol

from ._cards import Card, Face, Seat
from ._text import Text


class Role(Enum):
    """What kind of move this is, which gives it its key. Moves without a role are numbered."""

    SHOUT = "shout"  #: Enter with text, else Space.
    CATCH = "catch"  #: X.
    PASS = "pass"  #: Enter on an empty answer, or a button.
    DRAW = "draw"  #: A button beside the hand.
    GO = "go"  #: Enter.
    YES = "yes"  #: Up.
    NO = "no"  #: Down.


class Move(Protocol):
    """An offer that a seat took."""

    @property
    def seat(self) -> Seat:
        """Who moved."""

    @property
    def name(self) -> str:
        """The offer's name."""

    @property
    def card(self) -> Card:
        """The card that was picked. It still lies where it was."""

    @property
    def cards(self) -> Sequence[Card]:
        """All the cards that were picked, for an offer with a `count`."""

    @property
    def amount(self) -> int:
        """The number that was picked from the offer's `amount`."""

    @property
    def fields(self) -> Mapping[str, str]:
        """What was typed into each of the offer's `fields`. Some may be blank."""

    @property
    def choice(self) -> Any:
        """The one of the offer's `choices` that was picked."""

    @property
    def target(self) -> Any:
        """The choice if that is a card or a pile, and otherwise None."""

    @property
    def text(self) -> str:
        """What was typed, free of control codes."""

    @property
    def seconds(self) -> float:
        """How long the ask's timer had run on the mover's own screen."""

    @property
    def automatic(self) -> bool:
        """Whether this is a fallback, made because nobody moved."""


@dataclass(eq=False, slots=True)
class Offer:
    """A move that one seat may make.

    With `cards`, the player picks one, or `count` of them, and shows them. But if `only_if` is the
    offer's one condition, no card is picked: `cards` then names the cards that `only_if` looks at.
    Conditions must be pure, and must not depend on anything that changes while the offer is open,
    other than the cards.
    """

    seat: Seat
    name: str  #: Names the move to scripts and bots, and is its label's message id.
    cards: Iterable[Card] | None = None  #: A pile or a list of cards that the seat can see.
    _: KW_ONLY
    when: Callable[[Face], bool] | None = None  #: Which faces may be picked.
    legal: Callable[[Face, Sequence[Face]], bool] | None = None  #: `when`, given all faces too.
    count: int | range | None = None  #: How many cards to pick at once.
    together: Callable[[Sequence[Face]], bool] | None = None  #: Whether picked cards match.
    only_if: Callable[[Sequence[Face], Any], bool] | None = None  #: Given all faces and the choice.
    #: Seats, colours, faces, numbers or message ids to pick from, or cards and piles as targets.
    #: None among them stands for the move with no second part.
    choices: Sequence[object] = ()
    matches: Callable[[Face, Any], bool] | None = None  #: Whether a picked card suits a choice.
    text: bool = False  #: The move takes typed words.
    fields: Sequence[str] = ()  #: The move is a form, with a text for each of these message ids.
    #: The move takes one of these numbers. With `choices`, this may be a function of the choice.
    amount: range | Callable[[Any], range] | None = None
    face_down: bool = False  #: The picked cards are not shown.
    then: Callable[[Move], object] | None = None  #: Runs when the move is made. It may be async.
    role: Role | None = None
    label: Text | str | None = None
    hint: Text | str | Callable[[Face], Text | str | None] | None = None
    delay: float = 0  #: Seconds until the offer opens.
    fallback: bool = False  #: If nobody moves in time, the table makes this move for the seat.
    aside: bool = False  #: The table does not wait for this move, as with playing out of turn.

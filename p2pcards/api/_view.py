"""What one seat sees: all that a screen, a script or a bot is given."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from ._cards import Colour, Face
from ._offers import Role
from ._table import Banner, Mood
from ._text import Text


class Event(Struct, frozen=True):
    """Something that happened. Seats in `args` have become names, and cards faces."""

    n: int | None  #: The same on every laptop; None for a whisper.
    kind: str
    seat: str | None
    args: Mapping[str, Any]
    mood: Mood | None = None  #: If it was announced as a moment.


class CardView(Struct, frozen=True):
    """A card, with the sides that the viewer sees."""

    id: int
    face: Face | None
    back: Face | None
    note: Text | str | None = None
    marked: bool = False
    is_die: bool = False


class PileView(Struct, frozen=True):
    """A pile in the middle, or at the seat of its `owner`."""

    label: Text | str
    count: int
    top: CardView | None
    highlight: Colour | None
    large: bool
    spread: bool = False
    cards: Sequence[CardView] = ()  #: Of a spread pile, from the bottom up.
    played_by: Sequence[str | None] = ()  #: The seat that each of `cards` came from.
    columns: int = 0
    owner: str | None = None
    id: int = -1
    gaps: Sequence[int] = ()  #: The places of a grid that are empty, from 0. `cards` skips them.
    aside: bool = False


class SeatView(Struct, frozen=True):
    """A seat and its hand."""

    name: str
    score: int
    tag: Text | str | None
    cards: Sequence[CardView]
    bot: bool
    away: bool
    partners: Sequence[str] = ()
    colour: Colour | None = None  #: The player's own, the same on every screen.
    note: Text | str | None = None
    confided: Face | None = None  #: What the viewer has learnt of this seat by `Table.confide`.


class MoveView(Protocol):
    """A move that the viewer can make now."""

    @property
    def id(self) -> str:
        """A name that no other move on offer has."""

    @property
    def name(self) -> str:
        """The offer's name."""

    @property
    def label(self) -> Text:
        """The offer's label, with the card and the choice."""

    @property
    def role(self) -> Role | None:
        """As `Offer.role`."""

    @property
    def card(self) -> CardView | None:
        """The card that it picks."""

    @property
    def cards(self) -> Sequence[CardView]:
        """The cards from which to pick several."""

    @property
    def count(self) -> range | None:
        """How many of `cards` to pick."""

    def selections(self) -> Iterator[Sequence[CardView]]:
        """The legal ways of picking them, from the fewest cards up."""

    @property
    def amount(self) -> range | None:
        """The numbers of which it takes one."""

    @property
    def fields(self) -> Sequence[str]:
        """The fields of its form."""

    @property
    def choice(self) -> Any:
        """The choice that it picks. A seat has become its name."""

    @property
    def target(self) -> CardView | PileView | None:
        """The choice, if that is a card or a pile."""

    @property
    def text(self) -> bool:
        """Whether it takes words."""

    @property
    def aside(self) -> bool:
        """Whether this move is optional, so that the table does not wait for it."""

    @property
    def hint(self) -> Text | str | None:
        """What it would do."""


class Plan(Struct, frozen=True):
    """A move to make after some seconds, unless the moves on offer change first."""

    move: MoveView
    after: float = 1.0
    text: str = ""
    cards: Sequence[CardView] = ()  #: For a move with a `count`.
    amount: int | None = None
    fields: Mapping[str, str] = {}  #: Those that are left out stay blank.


class World(Protocol):
    """One way in which the game might stand, given all that the viewer has seen."""

    def try_out(self, plan: Plan | None) -> float | None:
        """Make a move, or none, and play the deal out. More is better for the viewer's side.

        The result is None if this world could not be played.
        """


class ImaginedWorld(World, Protocol):
    """A world that the table has imagined, by the game's own rules."""

    def face(self, card: CardView) -> Face:
        """The front that a card of the view has in this world."""


class View(Protocol):
    """The table from one seat. Read it at once: it is worked out as it is read."""

    @property
    def me(self) -> str | None:
        """The viewer's name; None for a watcher."""

    @property
    def hand(self) -> Sequence[CardView]:
        """The viewer's own cards."""

    @property
    def seats(self) -> Sequence[SeatView]:
        """All seats, clockwise."""

    @property
    def piles(self) -> Sequence[PileView]:
        """The piles that are drawn."""

    @property
    def moves(self) -> Sequence[MoveView]:
        """What the viewer can do now."""

    @property
    def awaited(self) -> Sequence[str]:
        """The seats that the table waits for."""

    @property
    def prompt(self) -> Text | str:
        """What the awaited seats are asked to do."""

    @property
    def direction(self) -> int:
        """As `Table.direction`."""

    @property
    def banner(self) -> Banner | None:
        """As `Table.banner`."""

    @property
    def about(self) -> Mapping[str, Any]:
        """As `Table.about`."""

    @property
    def options(self) -> Mapping[str, Any]:
        """As `Table.options`."""

    @property
    def may_wait(self) -> bool:
        """Whether making no move is a choice too, as it is in a race or out of turn."""

    def worlds(self, random: Random) -> Iterator[ImaginedWorld]:
        """Imagine the hidden cards, again and again. Nothing done there touches the real game."""

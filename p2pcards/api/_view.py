"""What one seat sees: all that a screen, a script or a bot is given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ._cards import Colour, Face
from ._offers import Role
from ._table import Banner
from ._text import Text


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Seats in `args` have become names, and cards faces."""

    n: int | None  #: The same on every laptop; None for a whisper.
    kind: str
    seat: str | None
    args: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class CardView:
    """A card, with the sides that the viewer sees."""

    id: int
    face: Face | None
    back: Face | None


@dataclass(frozen=True, slots=True)
class PileView:
    """A pile in the middle."""

    label: str
    count: int
    top: CardView | None
    highlight: Colour | None
    large: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat and its hand."""

    name: str
    score: int
    tag: Text | str | None
    cards: Sequence[CardView]
    bot: bool
    away: bool


@dataclass(frozen=True, slots=True)
class MoveView:
    """A move that the viewer can make now."""

    id: str
    name: str
    label: Text
    role: Role | None
    card: CardView | None
    choice: Any
    text: bool
    aside: bool
    hint: Text | str | None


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
        """The piles in the middle."""

    @property
    def moves(self) -> Sequence[MoveView]:
        """What the viewer can do now."""

    @property
    def awaited(self) -> Sequence[str]:
        """The seats that the table waits for."""

    @property
    def prompt(self) -> Text | str:
        """What those are asked."""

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

"""The lines that `--json` prints. `docs/commands.md` describes them, and scripts rely on them.

They have types of their own, apart from the snapshot, so that nothing becomes public by accident.
A field that is at its default is left out.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

import msgspec
from msgspec import Struct, field

from p2pcards.api import Mood, Role

#: A face, a message or its arguments, as `p2pcards.language.jsonable` writes them.
Jsonable = Any

_outputs: list[TextIO] = []


class Card(Struct, omit_defaults=True):
    """As `p2pcards.api.CardView`."""

    id: int
    face: Jsonable
    back: Jsonable
    note: Jsonable = None
    marked: bool = False


class Seat(Struct, omit_defaults=True):
    """As `p2pcards.api.SeatView`."""

    name: str
    score: int
    tag: Jsonable
    cards: list[Card]
    bot: bool
    away: bool
    partners: Sequence[str]
    colour: str | None
    note: Jsonable = None
    confided: Jsonable = None


class Pile(Struct, omit_defaults=True):
    """As `p2pcards.api.PileView`."""

    label: Jsonable
    count: int
    top: Card | None
    highlight: str | None
    large: bool
    spread: bool
    cards: list[Card]
    played_by: Sequence[str | None]
    columns: int
    owner: str | None
    id: int
    gaps: list[int] = []


class View(Struct):
    """The table as the player sees it."""

    me: str | None
    hand: list[Card]
    seats: list[Seat]
    piles: list[Pile]
    awaited: Sequence[str]
    direction: int
    prompt: str


class Range(Struct):
    """The whole numbers from `min` to `max`."""

    min: int
    max: int
    step: int

    @classmethod
    def of(cls, numbers: range | None) -> "Range | None":
        return cls(numbers[0], numbers[-1], numbers.step) if numbers else None


class Move(Struct, omit_defaults=True):
    """A move on offer."""

    id: str
    label: str
    name: str
    text: bool = False
    aside: bool = False
    role: Role | None = None
    card: Card | None = None
    cards: list[Card] = []
    count: Range | None = None
    amount: Range | None = None
    fields: list[str] = []
    selections: list[list[int]] = []
    target: dict[str, int] = {}  #: The id of a `pile` or of a `card`.


class Line(Struct, tag_field="event", omit_defaults=True):
    """What all lines share: the field `event` tells them apart."""


class Table(Line, tag="table"):
    """This laptop is at a table."""

    name: str
    address: str
    code: str = ""
    link: str = ""


class Start(Line, tag="start"):
    """A game begins."""

    seats: Sequence[str]
    game: str


class Ask(Line, tag="ask"):
    """The moves on offer."""

    id: int
    moves: list[Move]
    view: View
    about: Jsonable


class Whisper(Line, tag="whisper"):
    """Something has happened that only this seat is told."""

    kind: str
    args: Jsonable
    text: str
    mood: Mood | None = None


class Log(Whisper, tag="log", kw_only=True):
    """Something has happened that everyone is told."""

    n: int
    seat: str | None = None


class Told(Line):
    """A line that has a sentence for people to read."""

    text: str


class Error(Told, tag="error"):
    """A line of input was refused."""


class Notice(Told, tag="notice"):
    """Something has failed, and play goes on."""


class Slow(Told, tag="slow"):
    """A laptop holds the game up."""


class Waiting(Told, tag="waiting"):
    """The game is stalled."""

    names: Sequence[str] = field(name="for")


class Absent(Waiting, tag="absent"):
    """Players who are away are waited for."""


class Knock(Told, tag="knock"):
    """Someone asks to be let in."""

    name: str


class Hint(Told, tag="hint"):
    """What a bot would do."""

    move: str
    cards: Sequence[int]


class Chat(Told, tag="chat"):
    """Someone has said something."""

    seat: str


class Motion(Line, tag="motion"):
    """Someone suggests a change. Its fields are those of the command that agrees."""

    do: str
    text: str


class Watchers(Line, tag="watchers"):
    """Who is watching now."""

    names: Sequence[str]


class Result(Line):
    """A line on a game that has ended."""

    scores: Mapping[str, int]
    winners: Sequence[str]


class Over(Result, tag="over"):
    """The game has ended, and is saved."""

    digest: str
    file: str
    why: str = ""


class Simulated(Result, tag="over"):
    """One game of `simulate`."""

    moves: int
    digest: str


class PastGame(Result, tag="game"):
    """One game of `history`."""

    game: str
    file: str


class ListedTable(Line, tag="table"):
    """One table of `tables`."""

    name: str
    address: str
    game: str
    players: Sequence[str]
    playing: bool
    private: bool


def emit(line: Line) -> None:
    """The line is ASCII, so that it survives whatever encoding a pipe has."""
    output = _outputs[-1] if _outputs else sys.stdout
    output.write(f"{json.dumps(msgspec.to_builtins(line))}\n")
    output.flush()


@contextmanager
def only_json_on_stdout() -> Iterator[None]:
    """Whatever a pack prints goes to stderr meanwhile."""
    _outputs.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _outputs.pop()

"""All that can happen to a game from outside. The same inputs always give the same game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from p2pcards_protocol.lamport import Stamp


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game starts."""

    names: tuple[str, ...]
    seed: bytes  #: For `Table.pick`. Without one, it always picks the first.
    options: Mapping[str, bool | int | str] = field(default_factory=dict)
    bots: frozenset[int] = frozenset()
    pace: float = 1
    scores: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Action:
    """A move as its author states it."""

    seat: int
    offer: int  #: The ask's number, or for a standing offer its own, which is negative.
    name: str
    card: int | None = None
    face: int | None = None
    choice: int | None = None
    text: str = ""
    covers: tuple[int, ...] = ()  #: The slots that the author checked `only_if` against.


@dataclass(frozen=True, slots=True)
class Moved:
    action: Action
    stamp: Stamp
    author: str


@dataclass(frozen=True, slots=True)
class Expired:
    """The ask's time ran out."""


@dataclass(frozen=True, slots=True)
class Told:
    answer: tuple[bool, ...]
    author: str


@dataclass(frozen=True, slots=True)
class Consulted:
    answers: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    """The dealer has caught up."""


@dataclass(frozen=True, slots=True)
class Seated:
    latecomers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fault:
    author: str
    kind: str


@dataclass(frozen=True, slots=True)
class Audited:
    fault: Fault | None


class Presence(Enum):
    HERE = "back"
    AWAY = "away"
    LENT = "lent"
    GONE = "left"


@dataclass(frozen=True, slots=True)
class SeatChanged:
    seat: int
    presence: Presence
    stamp: Stamp


@dataclass(frozen=True, slots=True)
class Stopping:
    """The table agreed to stop after this round."""


@dataclass(frozen=True, slots=True)
class Remark:
    """An event of the table's own, such as a pause."""

    kind: str
    name: str


Answer = Moved | Expired | Told | Consulted | Dealt | Seated | Audited
Input = Answer | SeatChanged | Stopping | Remark

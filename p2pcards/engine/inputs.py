"""All that can happen to a game from outside. The same inputs always give the same game."""

from collections.abc import Mapping
from enum import Enum

from msgspec import Struct

from p2pcards_protocol.lamport import Stamp

from .revisions import REVISION


class Setup(Struct, frozen=True):
    """How a game starts."""

    names: tuple[str, ...]
    seed: bytes  #: For `Table.pick`, which always picks the first if this is empty.
    options: Mapping[str, bool | int | str] = {}
    bots: frozenset[int] = frozenset()
    pace: float = 1
    scores: tuple[int, ...] = ()
    revision: int = REVISION
    version: int | None = None  #: Of the game's rules, if not the newest.
    carried: Mapping[str, bool | int | str] = {}
    winners: tuple[str, ...] | None = None  #: If given, there is nothing left to play.
    away: tuple[str, ...] = ()  #: Who is away from the start.
    cheats: tuple[str, ...] = ()  #: Who was caught before the table went on with this game.


class Pick(Struct, frozen=True, gc=False):
    """A card in a move. If it is shown it has a face, and in a sealed game the proof of that."""

    card: int | None
    face: int | None = None
    proof: bytes = b""


class Envelope(Struct, frozen=True):
    """Stands in for an answer to a secret poll. The engine reads only `is_full`."""

    is_full: bool  #: No field of the answer is blank.
    nonce: bytes = b""  #: Format 2 uses this and `lock`. There, an author opens their own answer.
    lock: bytes = b""
    box: bytes = b""
    seal: bytes = b""  #: Format 3 uses this. There, a quorum opens all the answers.


class Action(Struct, frozen=True, gc=False):
    """A move as its author states it."""

    seat: int
    offer: int  #: The ask's number, or for a standing offer its own, which is negative.
    name: str
    picks: tuple[Pick, ...] = ()
    choice: int | None = None
    text: str = ""
    covers: tuple[int, ...] = ()  #: See `OpenOffer.covers`.
    amount: int | None = None
    fields: tuple[str, ...] = ()
    envelope: Envelope | None = None

    def enclosed_in(self, envelope: Envelope) -> "Action":
        """What the table is told of a secret answer, until all are in."""
        return Action(self.seat, self.offer, "", envelope=envelope)


class Moved(Struct, frozen=True, gc=False):
    """A move, when it was made, and the name of the laptop that stated it."""

    action: Action
    stamp: Stamp
    author: str


class Expired(Struct, frozen=True):
    """The ask's time ran out."""


class Told(Struct, frozen=True, gc=False):
    """The answer to a `Telling`."""

    answer: tuple[bool, ...]
    author: str


class Opened(Struct, frozen=True):
    """The answer to an `Opening`: the moves that were in the envelopes and count."""

    answers: tuple[Moved, ...]


class Chosen(Struct, frozen=True):
    """The answer to a `Choosing`: a legal move, or None if there is none."""

    action: Action | None
    author: str


class Consulted(Struct, frozen=True):
    """The answers to a `Consulting`, one a laptop."""

    answers: tuple[tuple[str, ...], ...]
    authors: tuple[str, ...]  #: The laptops' names, in the same order.


class Dealt(Struct, frozen=True):
    """The dealer has caught up."""


class Seated(Struct, frozen=True):
    """The answer to a `Seating`: the names of those who sit down."""

    latecomers: tuple[str, ...] = ()


class Fault(Struct, frozen=True):
    """A laptop was caught cheating. `kind` is the id of the message that says how."""

    author: str
    kind: str


class Audited(Struct, frozen=True):
    """The answer to an `Auditing`."""

    fault: Fault | None


class Presence(Enum):
    """Who plays a seat. The values are the ids of the events that announce a change."""

    HERE = "back"
    AWAY = "away"
    LENT = "lent"
    GONE = "left"


class SeatChanged(Struct, frozen=True):
    """A player went away, came back, lent their seat or left."""

    seat: int
    presence: Presence
    stamp: Stamp


class Stopping(Struct, frozen=True):
    """The table agreed to stop after this round, or to play on after all."""

    on: bool = True


class Remark(Struct, frozen=True):
    """An event of the table's own, such as a pause."""

    kind: str
    name: str
    args: Mapping[str, object] = {}


Answer = Moved | Expired | Told | Opened | Chosen | Consulted | Dealt | Seated | Audited
Input = Answer | SeatChanged | Stopping | Remark | Fault

"""What a game starts from, and what is saved of it, as the rest of the program works with them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from p2pcards.api import Level, PackError
from p2pcards.engine.revisions import REVISION
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import digest_of_encoded

from .fields import Options, Scores

SUFFIX = ".p2pgame"


@dataclass(frozen=True)
class MemberSpec:
    """A laptop that takes part from the start."""

    key: bytes
    card_key: bytes
    name: str
    proof: bytes = b""  #: That the card key is its own. Format 1 has none.


@dataclass(frozen=True)
class SeatSpec:
    """A person or a bot, and the score that they start with."""

    name: str
    person: bytes = b""  #: Empty for a bot. Whoever sits at a laptop goes by that laptop's key.
    member: bytes = b""  #: The person's laptop. If that is no member, a bot stands in.
    level: Level = Level.NORMAL
    score: int = 0


@dataclass(frozen=True)
class Ancestor:
    """A game that could not go on, and the part of its log that counts."""

    id: bytes
    length: int
    hash: bytes


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """The terms of one game, which all its members hold alike.

    `data` is the spec as its format stores it. The game's id is the hash of those bytes, so a
    field that is added here leaves the ids of old games as they are. `versions.write_spec` turns
    a draft, which has no `data` yet, into a spec.
    """

    format: int = 0
    data: bytes = b""
    table: bytes
    table_name: str
    number: int  #: 1 for a table's first game.
    nonce: bytes
    game: str
    version: int  #: Of the game's rules.
    options: Options
    pace: float
    members: tuple[MemberSpec, ...]
    seats: tuple[SeatSpec, ...]
    sealed: bool  #: False only for a game that never leaves one laptop.
    revision: int = REVISION  #: Of the engine.
    #: If the table had to go on with a new deal: the games before this one, the parent last.
    ancestors: tuple[Ancestor, ...] = ()
    carried: Options = ()  #: What the parent's rules kept besides the scores.
    #: Set if the parent was played to its end, and lacked only its closing signatures.
    winners: tuple[str, ...] | None = None
    away: tuple[str, ...] = ()  #: The names of the guests whose pages were silent at the start.
    cheats: tuple[str, ...] = ()  #: The names of those who were caught in its ancestors.

    @cached_property
    def id(self) -> bytes:
        return digest_of_encoded("charter", self.data)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def has_member(self, key: bytes) -> bool:
        return any(member.key == key for member in self.members)

    def descends_from(self, game: bytes) -> bool:
        return any(ancestor.id == game for ancestor in self.ancestors)


#: Reads a spec's bytes, given the number of their format.
SpecReader = Callable[[int, bytes], GameSpec]


class BadFileError(PackError):
    """A file that is not, or is no longer, the game that was played."""


@dataclass(frozen=True)
class GamePart:
    """An ancestor of a game, up to where the table went on."""

    spec: GameSpec
    records: tuple[Record, ...]


@dataclass(frozen=True)
class SavedGame:
    """A game's log up to its end, and the signatures that close it."""

    spec: GameSpec
    records: tuple[Record, ...]
    signatures: tuple[tuple[bytes, bytes], ...]  #: Of just a quorum, sorted by key.
    #: The outcome, so that a list of games need not replay them.
    scores: Scores
    winners: tuple[str, ...]
    earlier: tuple[GamePart, ...] = ()  #: Those of the spec's ancestors that this laptop had.

    @property
    def length(self) -> int:
        """How many records it holds, with those of its ancestors."""
        return len(self.records) + sum(len(part.records) for part in self.earlier)

"""What a table needs of its laptop's disk."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from p2pcards.formats.spec import GamePart, GameSpec, SavedGame
from p2pcards.replica.disk import Disk, MemoryDisk
from p2pcards.room.admissions import Admissions
from p2pcards.room.here import KeptLine
from p2pcards.room.room import Wins
from p2pcards_protocol.wire import Fields, Line

#: A game's file is made when the laptop is `invited`. It is `current` while the laptop plays it,
#: and `aside` while the laptop plays another in its place.
Stage = Literal["invited", "current", "aside"]


class TableMemory(Fields, frozen=True):
    """What a game's file keeps of the table round it. The files of formats 1 and 2 had none."""

    admissions: Admissions | None = None
    wins: Wins = ()
    chat: tuple[KeptLine, ...] = ()
    packs: tuple[Line, ...] = ()  #: Those that the game needs, to name one that has been removed.


class GameFile(Disk, Protocol):
    """The file of an unfinished game."""

    spec: GameSpec
    stage: Stage
    earlier: tuple[GamePart, ...]  #: The game's ancestors, once this laptop has them.

    memory: TableMemory

    def set_memory(self, memory: TableMemory) -> None: ...

    def set_stage(self, stage: Stage) -> None: ...

    def set_earlier(self, parts: tuple[GamePart, ...]) -> None: ...

    def close(self) -> None: ...

    def erase(self) -> None: ...


class Storage(Protocol):
    """One laptop's files. Each method raises `UserError` if it cannot write."""

    def create(self, spec: GameSpec) -> GameFile: ...

    def archive(self, saved: SavedGame, *, finished: bool) -> str:
        """Store a game for good, and say where."""


@dataclass(kw_only=True, eq=False)
class MemoryFile(MemoryDisk):
    """A file that is only in memory. It serves watchers, who have no vote, and simulated games."""

    spec: GameSpec
    stage: Stage = "invited"
    earlier: tuple[GamePart, ...] = ()
    memory: TableMemory = field(default_factory=TableMemory)
    is_erased: bool = False

    def set_memory(self, memory: TableMemory) -> None:
        self.memory = memory

    def set_stage(self, stage: Stage) -> None:
        self.stage = stage

    def set_earlier(self, parts: tuple[GamePart, ...]) -> None:
        self.earlier = parts

    def close(self) -> None:
        pass

    def erase(self) -> None:
        self.is_erased = True

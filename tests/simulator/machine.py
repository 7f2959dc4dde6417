"""One simulated laptop: its disk, its clock and the program that runs on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from p2pcards.errors import UserError
from p2pcards.formats.spec import GameSpec, SavedGame
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.disk import Change
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.room.admissions import Admissions
from p2pcards.table.storage import MemoryFile, Stage
from p2pcards.table.table_state import TableState
from p2pcards_protocol.entry import Identity


class DiskFullError(UserError):
    """The simulated disk takes no more."""


@dataclass(kw_only=True, eq=False)
class _File(MemoryFile):
    """A file on a disk that can fill up."""

    check_space: Callable[[], None]

    def write(self, change: Change) -> None:
        self.check_space()
        super().write(change)

    def set_stage(self, stage: Stage) -> None:
        self.check_space()
        super().set_stage(stage)


@dataclass
class SimulatedDisk:
    """A `Storage` that outlasts the program."""

    files: list[MemoryFile] = field(default_factory=list)
    archives: list[tuple[SavedGame, bool]] = field(default_factory=list)
    is_full: bool = False
    is_quick: bool = True

    @property
    def is_syncing(self) -> bool:
        return any(file.unsynced for file in self.files)

    def lose_power(self) -> None:
        for file in self.files:
            file.unsynced = None

    def create(self, spec: GameSpec) -> MemoryFile:
        self._check_space()
        self.files.append(_File(spec=spec, is_quick=self.is_quick, check_space=self._check_space))
        return self.files[-1]

    def archive(self, saved: SavedGame, *, finished: bool) -> str:
        self._check_space()
        self.archives.append((saved, finished))
        return f"archive {len(self.archives)}"

    def to_resume(self) -> list[MemoryFile]:
        """The files in the order in which `resume` takes them; none if there is nothing to."""
        files = [file for file in reversed(self.files) if not file.is_erased]
        files.sort(key=lambda file: ["current", "invited", "aside"].index(file.stage))
        return files if files and files[0].stage != "aside" else []

    def _check_space(self) -> None:
        if self.is_full:
            raise DiskFullError("{why}", why="the disk is full")


class Machine:
    """A laptop. While `table` is None it is switched off."""

    def __init__(self, name: str, registry: PackRegistry, random: Random) -> None:
        self.name = name
        self.registry = registry
        self.disk = SimulatedDisk()
        self.identity = Identity(random.randbytes(32))
        self.keys: list[bytes] = []  #: All that it has had.
        self.guests: dict[bytes, str] = {}
        self.plays = True
        self.table: TableState | None = None
        self.is_gone = False  #: For the rest of the evening.
        self.is_leaving = False
        self.is_asleep = False
        self.has_slept = False  #: On a clock that stopped.
        self.disturbed = float("-inf")  #: When it was last switched off or asleep.
        self.wakes = float("inf")
        self._random = random
        self._rate = random.uniform(0.99, 1.01)
        self._offset = 0.0

    @property
    def is_running(self) -> bool:
        return self.table is not None and not self.is_asleep

    def now(self, time: float) -> float:
        return self._offset + self._rate * time

    def seconds_until(self, moment: float, time: float) -> float:
        return (moment - self.now(time)) / self._rate

    def lose_time(self, seconds: float) -> None:
        """Its clock stood still for so long."""
        self._offset -= self._rate * seconds
        self.has_slept = self.has_slept or seconds > 0

    def boot(self, time: float, *, sealed: bool) -> TableState:
        """Resume if there is a game to, and else come to the table as someone new."""
        files = self.disk.to_resume()
        if not files:
            self.identity = Identity(self._random.randbytes(32))
            self.guests = {self._random.randbytes(16): name for name in self.guests.values()}
            self.disk.files = []
        self.keys.append(self.identity.key)
        self._offset = self._random.uniform(0, 1e4)
        people = LocalPeople(self.identity.key, self.name, pace=0.3, plays=self.plays)
        people.guests = {id: LocalPerson.guest(id, n) for id, n in self.guests.items()}
        random = Random(self._random.getrandbits(64))
        self.table = TableState(
            bytes(32), self.identity, self.registry, people, self.disk, random, solo=not sealed
        )
        self.table.door.enter(Admissions("open", bytes(32)))
        self.is_asleep = self.is_leaving = False
        self.wakes = float("inf")
        if files:
            self.table.resume(files, self.now(time))
        return self.table

"""What a replica must not forget."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.memo import MemoPage
from p2pcards_protocol.wire import Count, Fields


class DurableState(Fields, frozen=True):
    """All that is stored besides the log: Raft's term and vote, and this laptop's own entries."""

    term: Count = 0
    vote: bytes = b""
    checked: Count = 0  #: How many records have settled and had their proofs checked.
    flawed: tuple[Count, ...] = ()  #: The places of those among them that failed.
    number: Count = 0  #: Of this member's next entry.
    stamp: Stamp = Stamp(0, 0)
    pending: tuple[bytes, ...] = ()


@dataclass(frozen=True, slots=True)
class Change:
    """What one write does. It replaces the log from `start` on, and the whole state."""

    start: int
    records: Sequence[Record]
    state: DurableState
    memo_page: MemoPage | None = None


class Disk(Protocol):
    """Where a replica keeps its log and its state."""

    @property
    def is_quick(self) -> bool:
        """Whether a sync is over so soon that another thread would not be worth its cost."""

    def load(self) -> tuple[list[Record], DurableState]: ...

    def memo_pages(self) -> list[MemoPage]: ...

    def write(self, change: Change) -> None:
        """Begin a change. Until `sync` has returned, a crash may lose it, but only as a whole."""

    def sync(self) -> None:
        """Wait until the change that was begun would outlast a crash. Any thread may call this."""


@dataclass
class MemoryDisk:
    """A disk that forgets all when the program ends."""

    records: list[Record] = field(default_factory=list)
    state: DurableState = field(default_factory=DurableState)
    pages: list[MemoPage] = field(default_factory=list)
    is_quick: bool = True
    unsynced: Change | None = None

    def load(self) -> tuple[list[Record], DurableState]:
        self.sync()
        return list(self.records), self.state

    def memo_pages(self) -> list[MemoPage]:
        return self.pages

    def write(self, change: Change) -> None:
        self.unsynced = change

    def sync(self) -> None:
        change = self.unsynced
        if change is None:
            return
        self.unsynced = None
        self.records[change.start :] = change.records
        self.state = change.state
        if change.memo_page:
            self.pages.append(change.memo_page)

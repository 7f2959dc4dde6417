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


class Disk(Protocol):
    """Where a replica keeps its log and its state."""

    def load(self) -> tuple[list[Record], DurableState]: ...

    def write(self, start: int, records: Sequence[Record], state: DurableState) -> None:
        """Replace the log from `start` on, and the state. All or nothing, and durably."""

    def memo_pages(self) -> list[MemoPage]: ...

    def add_memo_page(self, page: MemoPage) -> None: ...


@dataclass
class MemoryDisk:
    """A disk that forgets all when the program ends."""

    records: list[Record] = field(default_factory=list)
    state: DurableState = field(default_factory=DurableState)
    pages: list[MemoPage] = field(default_factory=list)

    def memo_pages(self) -> list[MemoPage]:
        return self.pages

    def add_memo_page(self, page: MemoPage) -> None:
        self.pages.append(page)

    def load(self) -> tuple[list[Record], DurableState]:
        return list(self.records), self.state

    def write(self, start: int, records: Sequence[Record], state: DurableState) -> None:
        self.records[start:] = records
        self.state = state

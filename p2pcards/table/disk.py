"""What a member must not forget."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import Count, Fields


class Notes(Fields, frozen=True):
    term: Count = 0
    vote: bytes = b""
    checked: Count = 0  #: Records that are settled, and whose proofs need no second look.
    flawed: tuple[Count, ...] = ()  #: The places of those among them that failed.
    number: Count = 0  #: Of this member's next entry.
    stamp: Stamp = Stamp(0, 0)
    pending: tuple[bytes, ...] = ()


class Disk(Protocol):
    def load(self) -> tuple[list[Record], Notes]: ...

    def write(self, start: int, records: Sequence[Record], notes: Notes) -> None:
        """Replace the log from `start` on, and the notes. All or nothing, and durably."""


@dataclass
class MemoryDisk:
    """For watchers, who promise nothing, and for the simulator."""

    records: list[Record] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)

    def load(self) -> tuple[list[Record], Notes]:
        return list(self.records), self.notes

    def write(self, start: int, records: Sequence[Record], notes: Notes) -> None:
        self.records[start:], self.notes = records, notes

"""The records, and the membership that they spell out."""

from collections.abc import Sequence

from ..wire import WireError
from .messages import Record

_BATCH_BYTES = 1 << 18
_BATCH_RECORDS = 1024


def quorum(members: int) -> int:
    return members // 2 + 1


def batch(records: Sequence[Record], start: int, end: int | None = None) -> tuple[Record, ...]:
    """As many records from `start` on as fit one message."""
    end = len(records) if end is None else end
    size = 0
    taken = []
    for record in records[start : min(end, start + _BATCH_RECORDS)]:
        if size >= _BATCH_BYTES:
            break
        size += len(record.payload)
        taken.append(record)
    return tuple(taken)


class Log:
    """A node's copy of the records.

    The first `settled` records are committed, and never change. The rest may still be replaced by a
    new leader's. The voters are those of the latest membership record, settled or not.
    """

    def __init__(
        self, founders: Sequence[bytes], records: Sequence[Record] = (), settled: int = 0
    ) -> None:
        self.records: list[Record] = []
        self.settled = settled
        self._memberships = [(0, tuple(founders))]
        for record in records:
            self.append(record)
        self.written = len(self)  #: How many of the records the disk was given as they are here.
        self.synced = len(self)  #: How many of those would outlast a crash.

    def __len__(self) -> int:
        return len(self.records)

    @property
    def voters(self) -> tuple[bytes, ...]:
        return self._memberships[-1][1]

    @property
    def changing(self) -> bool:
        """Whether the latest membership has yet to settle."""
        return self._memberships[-1][0] > self.settled

    def may_stand(self, key: bytes) -> bool:
        """Whether a node may stand for election.

        A voter whose removal has not settled still may, because it can be the only one able to win.
        """
        return key in self.voters or (self.changing and key in self._memberships[-2][1])

    def term_at(self, length: int) -> int:
        return self.records[length - 1].term if length else 0

    def append(self, record: Record) -> None:
        self.records.append(record)
        if record.voters:
            self._memberships.append((len(self), record.voters))

    def merge(self, start: int, records: Sequence[Record]) -> None:
        """Take another log's records, giving up those of ours that differ."""
        for place, record in enumerate(records, start):
            if place < len(self) and self.records[place] != record:
                self._cut(place)
            if place == len(self):
                self.append(record)

    def _cut(self, length: int) -> None:
        if length < self.settled:
            raise WireError("a log that contradicts what is settled")
        del self.records[length:]
        self._memberships = [m for m in self._memberships if m[0] <= length]
        self.written = min(self.written, length)
        self.synced = min(self.synced, length)

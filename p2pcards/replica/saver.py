"""Saving a replica's state without making the game wait for the disk.

A laptop must never say something that a restart could make it forget. It could then vote twice in
one term, sign two entries under one number, or lose a record that it had helped to settle. But a
sync takes 5 ms or more on many laptops. So the sync runs on another thread, the game goes on
meanwhile, and only the messages that depend on it are held back until it has ended.

One write is under way at a time. Whatever changes during it goes into the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from p2pcards_protocol.raft import Raft
from p2pcards_protocol.sealed.memo import Memo

from .disk import Change, Disk, DurableState
from .jobs import BackgroundJob, BackgroundJobs
from .log_reader import LogReader
from .messages import Post
from .outbox import Outbox
from .timekeeper import Timekeeper


@dataclass(eq=False)
class Saver:
    """Writes what has changed to the disk, and holds messages back until it is there."""

    _disk: Disk
    _raft: Raft
    _reader: LogReader
    _outbox: Outbox
    _time: Timekeeper
    _memo: Memo
    _jobs: BackgroundJobs
    _written: DurableState  #: The latest that the disk was given.

    _sync: BackgroundJob | None = None  #: The one that is under way.
    _after_this_write: list[Post] = field(default_factory=list)
    _after_next_write: list[Post] = field(default_factory=list)
    _released: list[Post] = field(default_factory=list)

    @property
    def is_due(self) -> bool:
        """Whether `save` has something to do."""
        return self._sync is None and (self._has_changed or bool(self._after_next_write))

    def hold(self, posts: Iterable[Post]) -> None:
        """Keep some messages until the replica's present state is on the disk."""
        self._after_next_write += posts

    def release(self) -> list[Post]:
        """The messages that need wait no longer, in the order in which they were made."""
        released = self._released
        self._released = []
        return released

    def save(self) -> None:
        """Note a sync that has ended, and begin the next write. Raises `UserError` if one fails."""
        self.note_sync()
        if self._has_changed:
            if self._sync:
                return
            self._write()
        self._after_this_write += self._after_next_write
        self._after_next_write = []
        self.note_sync()

    def note_sync(self) -> None:
        """If the sync has ended, tell Raft and release what waited for it."""
        if self._sync and self._sync.finished:
            self._sync.conclude()
            self._sync = None
            self._raft.note_synced()
        if self._sync is None:
            self._released += self._after_this_write
            self._after_this_write = []

    @property
    def _has_changed(self) -> bool:
        raft = self._raft
        written = self._written
        promised = (raft.term, raft.vote, self._outbox.number)
        has_new_records = raft.log.written < len(raft.log)
        return has_new_records or promised != (written.term, written.vote, written.number)

    def _write(self) -> None:
        log = self._raft.log
        self._written = DurableState(
            term=self._raft.term,
            vote=self._raft.vote,
            checked=self._reader.checked,
            flawed=self._reader.flawed,
            number=self._outbox.number,
            stamp=self._time.floor,
            pending=tuple(each.signed for each in self._outbox.pending),
        )
        records = log.records[log.written :]
        self._disk.write(Change(log.written, records, self._written, self._memo.take_page()))
        log.written = len(log)
        self._sync = self._jobs.start_aside(self._disk.sync, slow=not self._disk.is_quick)

"""A game in progress: one SQLite file, which one program holds at a time.

The laptop's key is in the same file as its log. Whoever loses the log loses the key with it, and
so can never vote on what they have forgotten.
"""

from __future__ import annotations

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from p2pcards import limits
from p2pcards.errors import UserError
from p2pcards.formats.spec import GamePart, GameSpec
from p2pcards.formats.versions import read_parts, read_spec, write_parts
from p2pcards.replica.disk import Change, DurableState
from p2pcards.table.storage import Stage, TableMemory
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.memo import MemoPage
from p2pcards_protocol.wire import (
    Count,
    Fields,
    Key,
    WireError,
    decode,
    decode_any,
    digest,
    encode,
    join_array,
    split_array,
)

from .home import Home, cannot_write, writing
from .migration import FIRST_LAYOUT, migrate

#: The version of the file's layout, which is SQLite's `user_version`. Layout 2 is read as it is,
#: because it only lacks some facts.
_LAYOUT = 3
_CHECKSUM_BYTES = 8
#: Syncs that take fewer seconds than this on average are not worth a thread.
_QUICK_SYNC = 0.002
_PRAGMAS = (
    "locking_mode = EXCLUSIVE",
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # without it, macOS only hands a write to the drive's cache
    "wal_autocheckpoint = 64",  # a journal that is overwritten syncs faster than one that grows
)
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE log (place INTEGER PRIMARY KEY, record BLOB NOT NULL)",
)
#: All that reading a damaged file can raise. SQLite's own messages may not even be text.
_DAMAGE = (sqlite3.Error, WireError, OSError, UnicodeDecodeError)


class TableAccess(Fields, frozen=True):
    """Who this laptop is at a table, and how it reaches the others."""

    seed: Key
    name: str
    code: str  #: What this laptop typed to get in at a private table.
    port: Count
    addresses: tuple[tuple[str, int], ...] = ()
    plays: bool = True  #: False if it only serves guests.
    serves_page: bool = True
    page_port: Count = 0  #: Phones come back by themselves only to the same one.


class Store:
    """A `GameFile`. It is locked against other programs until it is closed.

    `write` leaves its transaction open, for `sync` to commit on another thread. Whatever else uses
    the file first waits for that commit, or makes it.

    The table `log` holds the records. The table `facts` holds the rest by name: the spec with the
    access (`ticket`), the spec's `format`, the durable state (`notes`), the log's `length`, the
    `stage`, the `earlier` games, the `table` round the game and the dealer's `memo` pages. Every
    value in both has a checksum.
    """

    spec: GameSpec
    access: TableAccess

    def __init__(self, file: Path) -> None:
        self.file = file
        self.is_open = True
        self.stage: Stage = "current"
        self.earlier: tuple[GamePart, ...] = ()
        self.memory = TableMemory()
        self._usual_sync = 0.0
        self._layout = 0
        self._lock = threading.RLock()
        self._db = sqlite3.connect(file, timeout=0.1, isolation_level=None, check_same_thread=False)
        try:
            for pragma in _PRAGMAS:
                self._db.execute(f"PRAGMA {pragma}")
        except _DAMAGE:
            self._db.close()
            raise

    @classmethod
    def create(cls, home: Home, spec: GameSpec, access: TableAccess, tag: str) -> Store:
        file = home.unfinished / f"{spec.id.hex()[:12]}-{tag}.sqlite"
        with writing(file):
            file.touch(0o600, exist_ok=False)  # SQLite gives its journal the same rights
        store = None
        try:
            store = cls(file)
            store._fill(spec, access)
        except (sqlite3.Error, UserError) as error:
            if store:
                store.close()
            with suppress(OSError):
                file.unlink()
            raise (error if isinstance(error, UserError) else cannot_write(file, error)) from None
        return store

    @classmethod
    def unfinished(cls, home: Home, problems: list[UserError]) -> list[Store]:
        """The games that no running program holds, the latest first. The caller closes them."""
        stores = []
        for file in sorted(home.unfinished.glob("[!.]*.sqlite"), key=_last_written, reverse=True):
            store = None
            try:
                limits.check_size(file, limits.UNFINISHED_GAME)
                store = cls(file)
                if store._read_facts():
                    stores.append(store)
                    continue
                if store._layout:  # it was emptied earlier, and can perhaps be deleted now
                    store.close()
                    with suppress(OSError):
                        file.unlink()
            except _DAMAGE as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    problems.append(unreadable(file, error))
            if store:
                store.close()
        return stores

    @property
    def is_quick(self) -> bool:
        return self._usual_sync < _QUICK_SYNC

    def load(self) -> tuple[list[Record], DurableState]:
        """Raises `UserError` if anything is missing or changed."""
        self.sync()
        try:
            notes = self._get("notes")
            state = decode(notes, DurableState, len(notes))
            rows = self._db.execute("SELECT place, record FROM log ORDER BY place").fetchall()
            length = decode(self._get("length"), int)
            if [place for place, _ in rows] != list(range(length)) or length < state.checked:
                raise WireError("some of its records are missing")
            records = [decode(_without_checksum(place, row), Record) for place, row in rows]
        except _DAMAGE as error:
            raise unreadable(self.file, error) from None
        return records, state

    def write(self, change: Change) -> None:
        numbered = enumerate(change.records, change.start)
        rows = [(place, _with_checksum(place, encode(record))) for place, record in numbered]
        with self._uncommitted():
            self._db.execute("DELETE FROM log WHERE place >= ?", (change.start,))
            self._db.executemany("INSERT INTO log VALUES (?, ?)", rows)
            self._put("notes", encode(change.state))
            self._put("length", encode(change.start + len(rows)))
            if page := change.memo_page:
                self._put(f"memo {digest(page).hex()[:16]}", encode(page))

    def sync(self) -> None:
        with self._lock:
            if not (self.is_open and self._db.in_transaction):
                return
            began = time.perf_counter()
            with self._undone_on_error():
                self._db.commit()
            self._usual_sync += (time.perf_counter() - began - self._usual_sync) / 4

    def memo_pages(self) -> list[MemoPage]:
        """A page that is damaged is left out, and its cards are then worked out again."""
        pages = []
        with suppress(*_DAMAGE):
            for (name,) in self._db.execute("SELECT name FROM facts WHERE name LIKE 'memo %'"):
                with suppress(WireError):
                    data = self._get(name)
                    pages.append(decode(data, MemoPage, len(data)))
        return pages

    def set_access(self, access: TableAccess) -> None:
        self.access = access
        with self._transaction():
            self._put_ticket()

    def set_memory(self, memory: TableMemory) -> None:
        with self._transaction():
            self._put("table", encode(memory))
        self.memory = memory

    def set_stage(self, stage: Stage) -> None:
        if stage != self.stage:
            with self._transaction():
                self._put("stage", encode(stage))
            self.stage = stage

    def set_earlier(self, parts: tuple[GamePart, ...]) -> None:
        with self._transaction():
            self._put("earlier", write_parts(parts))
        self.earlier = parts

    def close(self) -> None:
        """A write that cannot be synced is lost, as in a crash. Nobody has been told of it."""
        with self._lock:
            with suppress(UserError):
                self.sync()
            self.is_open = False
            self._db.close()

    def erase(self) -> None:
        """Windows cannot delete a file that another program has open, so it is then emptied."""
        self.close()
        try:
            self.file.unlink(missing_ok=True)
        except OSError:
            self._empty()

    def _empty(self) -> None:
        try:
            with closing(sqlite3.connect(self.file)) as db:
                db.executescript("PRAGMA secure_delete = ON; DROP TABLE facts; DROP TABLE log;")
        except sqlite3.Error as error:
            raise cannot_write(self.file, error) from None

    def _fill(self, spec: GameSpec, access: TableAccess) -> None:
        self.spec = spec
        self.access = access
        self.stage = "invited"
        with self._transaction():
            for statement in (*_SCHEMA, f"PRAGMA user_version = {_LAYOUT}"):
                self._db.execute(statement)
            self._put("format", encode(spec.format))
            self._put_ticket()
            self._put("notes", encode(DurableState()))
            self._put("length", encode(0))
            self._put("stage", encode(self.stage))

    def _read_facts(self) -> bool:
        """Returns False for a file that was emptied, or that a program has only begun to make."""
        (self._layout,) = self._db.execute("PRAGMA user_version").fetchone()
        if not self._db.execute("SELECT name FROM sqlite_master").fetchone():
            return False
        if self._layout > _LAYOUT:
            raise WireError("it is from a newer p2pcards")
        if self._layout == FIRST_LAYOUT:
            migrate(self._db, _LAYOUT, _with_checksum)
        # A file that does not name its game's format holds a game in the format of its layout.
        number = decode(self._get("format") or encode(self._layout), int)
        spec, *access = split_array(self._get("ticket")) or [b""]
        self.spec = read_spec(number, spec)
        self.access = decode(join_array(access), TableAccess)
        if stage := self._get("stage"):
            self.stage = decode_any(stage, Stage)
        if earlier := self._get("earlier"):
            self.earlier = read_parts(earlier)
        if memory := self._get("table"):
            self.memory = decode(memory, TableMemory)
        return True

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._uncommitted():
            yield
        self.sync()

    @contextmanager
    def _uncommitted(self) -> Iterator[None]:
        with self._lock, self._undone_on_error():
            self.sync()
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        """Ctrl-C counts too, or `close` would commit half of a change."""
        try:
            yield
        except BaseException as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if isinstance(error, sqlite3.Error):
                raise cannot_write(self.file, error) from None
            raise

    def _put_ticket(self) -> None:
        self._put("ticket", join_array([self.spec.data, *split_array(encode(self.access))]))

    def _get(self, name: str) -> bytes:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return _without_checksum(name, row[0]) if row else b""

    def _put(self, name: str, value: bytes) -> None:
        # REPLACE would also rewrite the index, which is one more page to sync at every move.
        self._db.execute(
            "INSERT INTO facts VALUES (?, ?)"
            " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            (name, _with_checksum(name, value)),
        )


def _with_checksum(name: object, value: bytes) -> bytes:
    """The checksum covers the value's name or place too, so that rows cannot change places."""
    return hashlib.sha256(f"{name} ".encode() + value).digest()[:_CHECKSUM_BYTES] + value


def _without_checksum(name: object, stored: object) -> bytes:
    """Raises `WireError`."""
    if not isinstance(stored, bytes) or _with_checksum(name, stored[_CHECKSUM_BYTES:]) != stored:
        raise WireError(f"its record {name} is damaged")
    return stored[_CHECKSUM_BYTES:]


def unreadable(file: Path, why: Exception) -> UserError:
    return UserError(
        "Cannot go back to that game: {why}. If the others are still playing, join their table and"
        " ask for your seat in the menu. The file is {file}",
        file=str(file),
        why=str(why),
    )


def _last_written(file: Path) -> float:
    try:
        return max(each.stat().st_mtime for each in file.parent.glob(file.name + "*"))
    except (OSError, ValueError):  # its game has just ended
        return 0

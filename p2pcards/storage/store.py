"""A game in progress: one SQLite file, which one program holds at a time.

The laptop's key is in the same file as its log. Whoever loses the log loses the key with it, and
so can never vote on what they have forgotten.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from p2pcards.table.charter import Charter
from p2pcards.table.disk import Notes
from p2pcards.trouble import Trouble
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import Fields, WireError, decode, encode

from .home import Home, cannot_write, writing

FORMAT = 1
_PRAGMAS = (
    "locking_mode = EXCLUSIVE",
    "journal_mode = WAL",
    "synchronous = FULL",
    "wal_autocheckpoint = 64",  # a journal that is overwritten syncs faster than one that grows
)
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE log (place INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)


class Ticket(Fields, frozen=True):
    """What it takes to get back to a table."""

    charter: Charter
    seed: bytes
    name: str
    code: str
    port: int
    addresses: tuple[tuple[str, int], ...] = ()


class Store:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._db = sqlite3.connect(file, timeout=0.1, isolation_level=None)
        try:
            for pragma in _PRAGMAS:
                self._db.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            self._db.close()
            raise

    @classmethod
    def create(cls, home: Home, ticket: Ticket, tag: str) -> Store:
        file = home.unfinished / f"{ticket.charter.id.hex()[:12]}-{tag}.sqlite"
        with writing(file):
            file.touch(0o600, exist_ok=False)  # SQLite gives its journal the same rights
        try:
            store = cls(file)
        except sqlite3.Error as error:
            raise cannot_write(file, error) from None
        with store._transaction():
            for statement in _SCHEMA:
                store._db.execute(statement)
            store._put("ticket", ticket)
            store._put("notes", Notes())
        return store

    @classmethod
    def unfinished(cls, home: Home, problems: list[Trouble]) -> Iterator[Store]:
        """The games that no running program holds, the latest first. The caller closes them."""
        for file in sorted(home.unfinished.glob("*.sqlite"), key=_last_written, reverse=True):
            store = None
            try:
                store = cls(file)
                (version,) = store._db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise WireError("it is from a newer p2pcards")
                if version and store.ticket:
                    usable, store = store, None
                    yield usable
            except (sqlite3.Error, WireError) as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    problems.append(_unreadable(file, error))
            finally:
                if store:
                    store.close()

    @property
    def ticket(self) -> Ticket:
        return decode(self._get("ticket"), Ticket)

    @ticket.setter
    def ticket(self, ticket: Ticket) -> None:
        with self._transaction():
            self._put("ticket", ticket)

    def load(self) -> tuple[list[Record], Notes]:
        try:
            rows = self._db.execute("SELECT record FROM log ORDER BY place")
            notes = self._get("notes")
            return [decode(row, Record) for (row,) in rows], decode(notes, Notes, len(notes))
        except (sqlite3.Error, WireError) as error:
            raise _unreadable(self.file, error) from None

    def write(self, start: int, records: Sequence[Record], notes: Notes) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM log WHERE place >= ?", (start,))
            rows = enumerate(map(encode, records), start)
            self._db.executemany("INSERT INTO log VALUES (?, ?)", rows)
            self._put("notes", notes)

    def close(self) -> None:
        self._db.close()

    def erase(self) -> None:
        self.close()
        self.file.unlink(missing_ok=True)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
        except sqlite3.Error as error:
            raise cannot_write(self.file, error) from None

    def _get(self, name: str) -> bytes:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return bytes(row[0]) if row else b""

    def _put(self, name: str, value: object) -> None:
        self._db.execute("REPLACE INTO facts VALUES (?, ?)", (name, encode(value)))


def _unreadable(file: Path, why: Exception) -> Trouble:
    return Trouble(
        "Cannot resume from {file}: {why}. Update p2pcards, or join the table anew.",
        file=str(file),
        why=str(why),
    )


def _last_written(file: Path) -> float:
    try:
        return max(each.stat().st_mtime for each in file.parent.glob(file.name + "*"))
    except (OSError, ValueError):  # its game has just ended
        return 0

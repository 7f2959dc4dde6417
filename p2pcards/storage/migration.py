"""Bringing the file of a game that the first release put aside up to today's layout.

The log in such a file is signed, so it stays as it is, in format 1. Only the SQLite file round it
changes: each value gets a checksum, and the log's length and the game's format are written down.
That happens once, when the file is first opened, so `store.py` knows only one layout.
"""

import sqlite3
from collections.abc import Callable, Sequence

from p2pcards.formats.bodies import ENTRY
from p2pcards.formats.spec import GameSpec
from p2pcards.formats.versions import read_spec
from p2pcards.gamelog.ledger import next_hash
from p2pcards.replica.disk import DurableState
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import WireError, decode, encode, split_array

FIRST_LAYOUT = 1


def migrate(
    db: sqlite3.Connection, layout: int, with_checksum: Callable[[object, bytes], bytes]
) -> None:
    """If this fails, it raises `WireError` or `sqlite3.Error` and leaves the file as it was."""
    facts = dict(db.execute("SELECT name, value FROM facts"))
    rows = dict(db.execute("SELECT place, record FROM log ORDER BY place"))
    if not all(isinstance(value, bytes) for value in (*facts.values(), *rows.values())):
        raise WireError("some of its records are damaged")
    ticket = split_array(facts.get("ticket", b"")) or [b""]
    notes = facts.get("notes", b"")
    records = [decode(row, Record) for row in rows.values()]
    state = decode(notes, DurableState, len(notes))
    _check_intact(read_spec(FIRST_LAYOUT, ticket[0]), records, state)
    facts |= {"length": encode(len(rows)), "format": encode(FIRST_LAYOUT)}
    with db:
        db.execute("BEGIN IMMEDIATE")
        for table, values in (("facts", facts), ("log", rows)):
            checked = [(key, with_checksum(key, value)) for key, value in values.items()]
            db.executemany(f"REPLACE INTO {table} VALUES (?, ?)", checked)
        db.execute(f"PRAGMA user_version = {layout}")


def _check_intact(spec: GameSpec, records: Sequence[Record], state: DurableState) -> None:
    """Look for damage by the signatures and hashes, so that no new checksum vouches for any."""
    hashes = [spec.id]
    for place, record in enumerate(records):
        if record.payload[:1] == ENTRY and place not in state.flawed:
            entry = Entry.read(record.payload[1:])
            length, seen = entry.seen
            if entry.game != spec.id or hashes[length : length + 1] != [seen]:
                raise WireError(f"its records up to {place} are damaged")
        hashes.append(next_hash(hashes[-1], record))
    numbers = [Entry.read(signed).number for signed in state.pending]
    if numbers != list(range(state.number - len(numbers), state.number)):
        raise WireError("its unsent entries are damaged")

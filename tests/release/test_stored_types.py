"""Every type that reaches a disk keeps its bytes. A new field needs a new type, or a new tag."""

import json

import pytest

from p2pcards.formats import bodies, format1, format2, format3
from p2pcards.replica.disk import DurableState
from p2pcards.storage.store import TableAccess
from p2pcards.table.storage import TableMemory
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.memo import MemoPage
from p2pcards_protocol.wire import decode, encode
from tests.support.samples import SAMPLES
from tests.support.stored import example

PINNED = json.loads((SAMPLES / "stored-types.json").read_text("utf-8"))


def by_tag(prefix, union):
    return {f"{prefix} {kind.__struct_config__.tag}": kind for kind in union.__args__}


STORED = {
    **by_tag("format 1 body", format1.StoredBody),
    **by_tag("body", bodies.Body),
    **by_tag("part", bodies.Part),
    "format 1 spec": format1.StoredSpec,
    "format 1 game": format1._AfterSpec,
    "format 2 spec": format2.StoredSpec,
    "format 3 spec": format3.StoredSpec,
    "game": format2._StoredGame,
    "note": bodies.Note,
    "entry": Entry,
    "record": Record,
    "state": DurableState,
    "access": TableAccess,
    "memo page": MemoPage,
    "table memory": TableMemory,
}


@pytest.mark.parametrize("name", sorted({*PINNED, *STORED}))
def test_a_stored_type_is_written_and_read_as_it_was(name):
    value = example(STORED[name])
    assert encode(value).hex() == PINNED[name]
    assert decode(bytes.fromhex(PINNED[name]), STORED[name]) == value

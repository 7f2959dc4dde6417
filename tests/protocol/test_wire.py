from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pcards.api import PackError
from p2pcards.net.link import Credentials
from p2pcards.net.listing import greeting, read_greeting
from p2pcards.net.routes import Frame
from p2pcards.storage.store import Ticket
from p2pcards.table.bodies import Away, Body
from p2pcards.table.disk import Notes
from p2pcards.table.saved import MAGIC, SavedGame
from p2pcards.table.sitting import TableMessage
from p2pcards_protocol.entry import MAX_ENTRY, Entry, Identity
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Ack, Record
from p2pcards_protocol.wire import WireError, decode, decode_any, encode

SHAPES = [Body, TableMessage, Frame, Away, Entry, Record, Credentials, Ticket, Notes]
TAGS = [kind.__name__ for union in (Body, TableMessage, Frame) for kind in union.__args__]
LEAVES = st.none() | st.booleans() | st.integers(-2, 2**33) | st.floats() | st.sampled_from(TAGS)
LEAVES |= st.text(max_size=3) | st.sampled_from([b"", bytes(32)])
ARRAYS = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=6), max_leaves=12)
NOISE = st.binary(max_size=64) | ARRAYS.map(msgpack.packb)
ANN = Identity(bytes(32))
ENTRY = Entry(bytes(32), ANN.key, 0, Stamp(1, 2), (0, bytes(32)), b"body")


@pytest.mark.parametrize("shape", SHAPES, ids=range(len(SHAPES)))
@given(NOISE)
def test_a_decoder_refuses_or_gives_what_survives_a_round_trip(shape, data):
    with suppress(WireError):
        once = encode(decode_any(data, shape))
        assert encode(decode_any(once, shape)) == once


@given(NOISE)
def test_noise_is_no_entry_listing_or_saved_game(data):
    with pytest.raises(WireError):
        Entry.read(bytes(64) + data)
    with pytest.raises(PackError):
        SavedGame.from_bytes(MAGIC + b"1\n" + data)
    with pytest.raises(WireError):
        read_greeting(greeting() + data + b"\xc1")


@pytest.mark.parametrize(
    "data",
    [
        b"\x91" * 5000,
        b"\xdd\xff\xff\xff\xff",
        b"\xdb\xff\xff\xff\xff",
        msgpack.packb({"term": 1}),
        msgpack.packb(["Ack", 1, True, msgpack.Timestamp(1)]),
        msgpack.packb(["Ack", -1, True, 0]),
        msgpack.packb(["Ack", 1, True, 0, "more"]),
        encode(Ack(1, True, 0)) + b"\0",
    ],
    ids=["deep", "long array", "long text", "map", "timestamp", "negative", "extra", "trailing"],
)
def test_limits(data):
    with pytest.raises(WireError):
        decode(data, Ack)


def test_an_entry_reads_back():
    assert Entry.read(ENTRY.sign(ANN)) == ENTRY


def test_no_byte_of_an_entry_can_be_changed():
    signed = ENTRY.sign(ANN)
    for place in range(len(signed)):
        with pytest.raises(WireError):
            Entry.read(signed[:place] + bytes([signed[place] ^ 1]) + signed[place + 1 :])


def test_nobody_signs_for_another():
    with pytest.raises(WireError, match="false signature"):
        Entry.read(ENTRY.sign(Identity(b"x" * 32)))


def test_an_overlong_entry_is_refused():
    with pytest.raises(WireError, match="too long"):
        Entry.read(bytes(MAX_ENTRY + 1))

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.api import PackError
from p2pcards.formats import format1, format2
from p2pcards.formats.bodies import Body, Note, Part
from p2pcards.formats.versions import MAGIC, read_saved
from p2pcards.net.listing import Listing, greeting, read_greeting
from p2pcards.net.transport.handshake import Credentials
from p2pcards.net.transport.routes import Frame
from p2pcards.replica.disk import DurableState
from p2pcards.replica.messages import GameMessage
from p2pcards.storage.store import TableAccess
from p2pcards.table.messages import TableMessage
from p2pcards_protocol.entry import MAX_ENTRY, Entry, Identity
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Ack, Record
from p2pcards_protocol.wire import WireError, decode, decode_any, digest, encode
from tests.support.messages import mutated, valid

SHAPES = [Body, TableMessage, GameMessage, Frame, Listing, Credentials]
SHAPES += [
    Note,
    format1.StoredBody,
    format2.StoredSpec,
    Entry,
    Record,
    TableAccess,
    DurableState,
    format1.StoredSpec,
]
ANN = Identity(bytes(32))
ENTRY = Entry(bytes(32), ANN.key, 0, Stamp(1, 2), (0, bytes(32)), b"body")


@pytest.mark.parametrize("shape", SHAPES, ids=range(len(SHAPES)))
@settings(max_examples=40)
@given(st.data())
def test_a_message_survives_a_round_trip_and_a_changed_one_is_refused_or_valid(shape, data):
    message = data.draw(valid(shape))
    assert decode_any(encode(message), shape) == message
    changed = data.draw(mutated(encode(message)))
    try:
        read = decode_any(changed, shape)
    except WireError:
        return
    assert decode_any(encode(read), shape) == read


@pytest.mark.parametrize(
    ("union", "tags"),
    [
        (
            format1.StoredBody,
            "Play Tick Tell Advise Back Pause Motion Leave Farewell Join Fail Done"
            " Contribute Accept Complain Mix Help Unseal",
        ),
        (
            Body,
            "Play Tick GuestTick Tell Advise Back StepAway Pause Vote Leave Farewell Join Fail Done"
            " Unlock StandIn Decline Contribute Accept Complain Mix Blind Help Unseal",
        ),
        (Part, "Card Choice Text Amount Form Envelope Sealed"),
        (TableMessage, "Here Admissions Invite Announce InGame Fetch Fetched"),
        (GameMessage, "Canvass Ballot Append Ack Beat Propose Settled"),
        (Frame, "Direct Relayed Neighbours"),
    ],
)
def test_the_tags_are_pinned(union, tags):
    assert {kind.__struct_config__.tag for kind in union.__args__} == set(tags.split())


@given(valid(format1.StoredSpec))
def test_a_game_s_id_is_the_hash_of_its_spec_as_it_was_stored(stored):
    fields = msgpack.unpackb(encode(stored))
    without_defaults = fields[:9]
    assert format1.read_spec(encode(stored)).id == digest("charter", fields)
    assert format1.read_spec(encode(without_defaults)).id == digest("charter", without_defaults)


@given(st.binary(max_size=64))
def test_noise_is_no_entry_listing_or_saved_game(data):
    with pytest.raises(WireError):
        Entry.read(bytes(64) + data)
    with pytest.raises(PackError):
        read_saved(MAGIC + b"1\n" + data)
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

"""Links and relays, over streams in memory."""

from functools import partial

import pytest
import trio
from trio.testing import memory_stream_pair, wait_all_tasks_blocked

from p2pcards.net.framed_stream import FramedStream
from p2pcards.net.listing import MAGIC, Listing, VersionError, greeting, read_greeting
from p2pcards.net.transport import link as links
from p2pcards.net.transport.handshake import shake_hands
from p2pcards.net.transport.link import QUIET_LINK, Link
from p2pcards.net.transport.routes import Relayed, Routes
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import MAX_FRAME, WireError, encode

ANN, BEN, CEM = (Identity(bytes([n]) * 32) for n in range(3))


async def connect(one=ANN, other=BEN, tap=None):
    """Two links, or why the handshake failed. Their datagrams go only to the tap."""
    streams, ends = memory_stream_pair(), [None, None]
    tap = [] if tap is None else tap
    send = streams[0].send_stream.send_all

    async def tapped(data):
        tap.append(data)
        await send(data)

    streams[0].send_stream.send_all = tapped

    async def shake(n, me):
        framed = FramedStream(streams[n])
        try:
            handshake = await shake_hands(framed, me, (1, 1), b"t", caller=not n)
            ends[n] = Link(handshake, tap.append)
        except WireError as error:
            ends[n] = error

    async with trio.open_nursery() as nursery:
        nursery.start_soon(shake, 0, one)
        nursery.start_soon(shake, 1, other)
    return ends


async def carry(ann, ben, frames):
    """What Ben gets of Ann's frames within a minute."""
    arrived = []
    ben.deliver = arrived.append
    with trio.move_on_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(ann.run)
            nursery.start_soon(ben.run)
            for frame in frames:
                ann.send(frame)
            ann.flush()
    return arrived


async def test_a_link_names_both_ends_and_hides_what_is_said(mock_clock):
    ann, ben = await connect(tap=(wire := []))
    mock_clock.autojump_threshold = 0
    secret = b"my secret " * 20_000
    assert await carry(ann, ben, [secret]) == [secret]
    assert (ann.key, ben.key) == (BEN.key, ANN.key)
    assert not any(word in b"".join(wire) for word in (b"my secret", ANN.key))


async def test_a_datagram_arrives_without_the_stream():
    ann, ben = await connect(tap=(wire := []))
    arrived = []
    ben.deliver = arrived.append
    ann.send(b"move")
    ann.flush()
    ben.take_datagram(wire[-1])
    assert arrived == [b"move"]


async def test_once_datagrams_arrive_the_stream_falls_silent(autojump_clock, nursery):
    ann, ben = await connect(tap=(on_the_stream := []))
    for one, other in ((ann, ben), (ben, ann)):
        one._send_datagram = partial(nursery.start_soon, deliver_datagram, other)
        nursery.start_soon(one.run)
    sent_before = []
    for _ in range(6):
        sent_before.append(len(on_the_stream))
        for link in (ann, ben):
            link.send(b"beat")
            link.flush()
        await trio.sleep(0.5)
    assert sent_before[0] < sent_before[3] == len(on_the_stream)


async def deliver_datagram(link, datagram):
    link.take_datagram(datagram)


async def test_nobody_links_under_another_s_key():
    impostor = Identity(CEM.seed)
    impostor.key = ANN.key
    assert "false signature" in str((await connect(impostor))[1])


async def test_an_overlong_frame_is_refused(autojump_clock):
    ann, ben = await connect()
    assert await carry(ann, ben, [bytes(MAX_FRAME + 1)]) == []
    assert "too long" in str(ben.fault)


async def test_junk_is_refused_without_waiting_for_the_rest():
    stranger, ours = memory_stream_pair()
    await stranger.send_all(b"GET / HTTP/1.1")
    with pytest.raises(WireError, match="too long"):
        await FramedStream(ours).receive()


async def test_a_flood_is_refused(autojump_clock):
    ann, ben = await connect()
    await carry(ann, ben, [b"x"] * (links.MAX_FRAMES + 1))
    assert "too fast" in str(ben.fault)


async def test_a_peer_that_does_not_read_is_dropped(autojump_clock):
    ann, _ = await connect()
    for _ in range(9):
        ann.send(bytes(1 << 20))
    with trio.move_on_after(1) as waiting:
        await ann.run()
    assert not waiting.cancelled_caught


class Node:
    def __init__(self, identity, nursery):
        self.identity, self.heard, self._nursery = identity, [], nursery
        self.routes = Routes(identity, lambda sender, payload: self.heard.append((sender, payload)))

    async def link_to(self, other):
        ends = await connect(self.identity, other.identity)
        for node, link in zip((self, other), ends, strict=True):
            node.routes.links[link] = "10.0.0.1"
            link.deliver = partial(node.routes.receive, link)
            self._nursery.start_soon(link.run)
        return ends


async def test_a_neighbour_relays_but_cannot_forge(nursery, mock_clock):
    ann, ben, cem = (Node(identity, nursery) for identity in (ANN, BEN, CEM))
    await ann.link_to(ben)
    _, from_ben = await ben.link_to(cem)
    ben.routes.gossip()
    await wait_all_tasks_blocked()
    ann.routes.send([(None, b"hello")])
    await wait_all_tasks_blocked()
    assert cem.heard == ben.heard == [(ANN.key, b"hello")]
    forged = Relayed(ANN.key, CEM.key, b"lie", BEN.sign(b"relay", CEM.key + b"lie"))
    with pytest.raises(WireError):
        cem.routes.receive(from_ben, encode(forged))


async def test_a_new_link_wins_over_a_silent_one_whose_end_harms_nothing(nursery, mock_clock):
    ann, ben = Node(ANN, nursery), Node(BEN, nursery)
    old, _ = await ann.link_to(ben)
    mock_clock.jump(QUIET_LINK)
    new, _ = await ann.link_to(ben)
    assert ann.routes.live() == {BEN.key: new}
    ann.routes.remove(old)
    assert ann.routes.live() == {BEN.key: new}


@pytest.mark.parametrize(("version", "advice"), [(2, "on its laptops"), (4, "on this laptop")])
def test_another_version_is_told_which_side_to_update(version, advice):
    with pytest.raises(VersionError, match=advice):
        read_greeting(MAGIC + bytes([version]) + b"anything")


def test_a_listing_loses_its_control_codes():
    listing = read_greeting(
        greeting(Listing(bytes(32), bytes(32), 1, False, "a\x1bb", "c\x07", ("\x9bd",)))
    )
    assert (listing.name, listing.title, listing.players) == ("ab", "c", ("d",))

"""An encrypted link to one laptop: a `Channel` whose packets go by UDP where that works.

Each packet begins with one byte, which says whether its sender hears our datagrams. Until it does,
everything goes by TCP as well. So does any chunk that datagrams have not got through for a while.
"""

from collections.abc import Awaitable, Callable

import trio

from p2pcards.net.framed_stream import LOST
from p2pcards_protocol.wire import WireError

from .channel import EMPTY_PACKET_BYTES, Channel
from .datagrams import TAG, DatagramCipher
from .handshake import Handshake

MAX_BACKLOG = 8 << 20
#: What a peer may send in any one second.
MAX_FRAMES = 10_000
MAX_PACKETS = 50_000
#: If a link is silent for this long, or leaves a chunk unacknowledged, messages take another route.
QUIET_LINK = 1.2
_FALL_BACK = 0.3


class Link:
    """An open connection to the laptop `key`. It ends when `run` returns."""

    def __init__(self, handshake: Handshake, send_datagram: Callable[[bytes], None]) -> None:
        self.id = handshake.stream.id
        self.tag = self.id[:TAG]
        self.key = handshake.theirs.key
        self.port = handshake.theirs.port  #: On which the other side listens.
        self.deliver: Callable[[bytes], None] = lambda frame: None  #: May raise `WireError`.
        self.fault: WireError | None = None  #: How the other side broke the protocol.
        self._stream = handshake.stream
        self._send_datagram = send_datagram
        self._sealer = DatagramCipher(self.tag, handshake.ours.datagram_key)
        self._opener = DatagramCipher(self.tag, handshake.theirs.datagram_key)
        self._channel = Channel(trio.current_time())
        self._last_datagram = float("-inf")
        self._datagrams_arrive = False
        self._owes_stream_ack = False
        self._for_stream: list[bytes] = []
        self._stream_wanted = trio.Event()
        self._timer = trio.CancelScope()
        self._scope = trio.CancelScope()
        self._second = float("-inf")
        self._frames = self._packets = 0

    @property
    def heard(self) -> float:
        return self._channel.heard

    def is_live(self, now: float) -> bool:
        return now - min(self._channel.heard, self._channel.waiting_since) < QUIET_LINK

    def send(self, frame: bytes) -> None:
        """Queue a frame until `flush`. A peer that does not keep up loses its link."""
        self._channel.queue(frame)
        if self._channel.backlog > MAX_BACKLOG:
            self.close()

    def flush(self) -> None:
        now = trio.current_time()
        channel = self._channel
        chunks = channel.to_send(now)
        if chunks is not None:
            flag = bytes([now - self._last_datagram < QUIET_LINK])
            for packet in channel.packets(chunks):
                self._send_datagram(self._sealer.seal(flag + packet))
            patience = _FALL_BACK if self._datagrams_arrive else 0
            late = [c for c in chunks if not c.streamed and now - c.first_sent >= patience]
            for chunk in late:
                chunk.streamed = True
            if late or self._owes_stream_ack or not (chunks or self._datagrams_arrive):
                self._owes_stream_ack = False
                self._queue_for_stream([flag + packet for packet in channel.packets(late)])
        if (due := channel.due) != self._timer.deadline:
            self._timer.deadline = due

    def take_datagram(self, datagram: bytes) -> None:
        if packet := self._opener.open(datagram):
            self._last_datagram = trio.current_time()
            self._take(packet)

    def close(self) -> None:
        self._scope.cancel()

    async def run(self) -> None:
        with self._scope:
            async with trio.open_nursery() as nursery:
                for task in (self._read_stream, self._write_stream, self._resend):
                    nursery.start_soon(self._until_lost, task)

    def _take(self, packet: bytes) -> None:
        now = trio.current_time()
        self._datagrams_arrive = packet[:1] == b"\1"
        try:
            frames = self._channel.take(packet[1:], now)
            self._count(len(frames), now)
            for frame in frames if self.fault is None else ():
                self.deliver(frame)
        except WireError as error:
            self.fault = error
            self.close()
        self.flush()

    def _count(self, frames: int, now: float) -> None:
        if now - self._second >= 1:
            self._second = now
            self._frames = self._packets = 0
        self._frames += frames
        self._packets += 1
        if self._frames > MAX_FRAMES or self._packets > MAX_PACKETS:
            raise WireError("too much, too fast")

    def _queue_for_stream(self, packets: list[bytes]) -> None:
        self._for_stream += packets
        self._stream_wanted.set()
        if len(self._for_stream) * len(packets[0]) > MAX_BACKLOG:
            self.close()

    async def _until_lost(self, task: Callable[[], Awaitable[None]]) -> None:
        try:
            await task()
        except LOST as error:
            self.fault = error if isinstance(error, WireError) else self.fault
            self.close()

    async def _read_stream(self) -> None:
        while True:
            for _ in range(64):
                packet = await self._stream.receive()
                has_chunks = len(packet) > 1 + EMPTY_PACKET_BYTES
                self._owes_stream_ack = self._owes_stream_ack or has_chunks
                self._take(packet)
            await trio.lowlevel.checkpoint()  # buffered packets must not starve the other links

    async def _write_stream(self) -> None:
        while True:
            await self._stream_wanted.wait()
            packets = self._for_stream
            self._for_stream = []
            self._stream_wanted = trio.Event()
            await self._stream.send(*packets)

    async def _resend(self) -> None:
        while True:
            with trio.CancelScope(deadline=self._channel.due) as self._timer:
                await trio.sleep_forever()
            self.flush()

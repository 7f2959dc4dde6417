"""Frames in order and without loss, over packets that may be lost, repeated or reordered.

TCP does this too, but it waits 200 ms for a lost packet, and doubles that each time. On bad Wi-Fi
that is a visible stutter, and then a player who is "away". Here a chunk is sent again after about
one round trip, and the wait grows only a little. There is no congestion control but the window,
which on a LAN is enough.

A packet is a header, and then chunks. The header says which chunks its sender has: all below one
number, and a bit for each of the next `WINDOW`. A chunk holds its number, a flag for whether more
of its frame follows, its length and its data.
"""

import struct
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from p2pcards_protocol.wire import MAX_FRAME, WireError

WINDOW = 64
#: With the headers and the cipher's tag, a packet stays within the 1,280 bytes that any link takes.
PACKET_BYTES = 1200
_HEADER = struct.Struct("!QQ")
_CHUNK = struct.Struct("!Q?H")
EMPTY_PACKET_BYTES = _HEADER.size
_CHUNK_BYTES = PACKET_BYTES - _HEADER.size - _CHUNK.size

#: An acknowledgement waits this long for a reply to share its packet with.
_ACK_DELAY = 0.006
_SHORTEST_WAIT = 0.018
_LONGEST_WAIT = 0.1
#: A peer that has been silent for this long is probably asleep, and is tried less often.
_ASLEEP = 2.5
_ASLEEP_WAIT = 0.4


@dataclass(slots=True)
class Chunk:
    """A piece of a frame, kept until it is acknowledged."""

    number: int
    encoded: bytes
    first_sent: float = 0
    again: float = 0
    tries: int = 0
    streamed: bool = False  #: Whether the link has also given it to TCP.


class Channel:
    """One end of a link.

    It has no I/O: packets and the time go in, and packets and frames come out.
    """

    def __init__(self, now: float) -> None:
        self.backlog = 0  #: Bytes that are not acknowledged yet.
        self.heard = now
        self.in_flight: dict[int, Chunk] = {}
        self._unsent = deque[Chunk]()
        self._numbered = 0
        self._round_trip = 0.0
        self._jitter = 0.0
        self._resent_in_a_row = 0
        self._expected = 0
        self._early: dict[int, tuple[bool, bytes]] = {}
        self._frame = bytearray()
        self._ack_due = float("inf")

    @property
    def due(self) -> float:
        """When there is next something to send."""
        return min([self._ack_due, *(chunk.again for chunk in self.in_flight.values())])

    @property
    def waiting_since(self) -> float:
        """When the oldest chunk that is not acknowledged was first sent."""
        return next((chunk.first_sent for chunk in self.in_flight.values()), float("inf"))

    def queue(self, frame: bytes) -> None:
        for start in range(0, len(frame), _CHUNK_BYTES):
            data = frame[start : start + _CHUNK_BYTES]
            goes_on = start + _CHUNK_BYTES < len(frame)
            encoded = _CHUNK.pack(self._numbered, goes_on, len(data)) + data
            self._unsent.append(Chunk(self._numbered, encoded))
            self._numbered += 1
            self.backlog += len(encoded)

    def to_send(self, now: float) -> list[Chunk] | None:
        """The chunks that are new or due again. None if not even an acknowledgement is due."""
        oldest = next(iter(self.in_flight), None)
        while self._unsent and (oldest is None or self._unsent[0].number < oldest + WINDOW):
            chunk = self._unsent.popleft()
            chunk.first_sent = chunk.again = now
            self.in_flight[chunk.number] = chunk
            oldest = chunk.number if oldest is None else oldest
        chunks = [chunk for chunk in self.in_flight.values() if chunk.again <= now]
        if not chunks and now < self._ack_due:
            return None
        for chunk in chunks:
            chunk.again = now + self._wait(chunk.tries, now)
            chunk.tries += 1
        self._ack_due = float("inf")
        return chunks

    def packets(self, chunks: Iterable[Chunk]) -> Iterator[bytes]:
        """As few packets as hold these chunks, and at least one."""
        bits = sum(1 << (number - self._expected) for number in self._early)
        header = _HEADER.pack(self._expected, bits)
        packet = header
        for chunk in chunks:
            if len(packet) + len(chunk.encoded) > PACKET_BYTES:
                yield packet
                packet = header
            packet += chunk.encoded
        yield packet

    def take(self, packet: bytes, now: float) -> list[bytes]:
        """Returns the frames that this packet completes. Raises `WireError`."""
        self.heard = now
        try:
            self._acknowledge(packet, now)
            place = _HEADER.size
            while place < len(packet):
                number, goes_on, length = _CHUNK.unpack_from(packet, place)
                place += _CHUNK.size + length
                if self._expected <= number < self._expected + WINDOW:
                    self._early[number] = (goes_on, packet[place - length : place])
                self._ack_due = min(self._ack_due, now + _ACK_DELAY)
        except struct.error:
            raise WireError("a packet that is cut short") from None
        return self._finished_frames(now)

    def _acknowledge(self, packet: bytes, now: float) -> None:
        below, bits = _HEADER.unpack_from(packet)
        for number in [n for n in self.in_flight if n < below or bits >> (n - below) & 1]:
            chunk = self.in_flight.pop(number)
            self.backlog -= len(chunk.encoded)
            if chunk.tries == 1:
                self._measure(now - chunk.first_sent)
                self._resent_in_a_row = 0
            else:
                self._note_resent(now - chunk.first_sent)

    def _note_resent(self, took: float) -> None:
        """Learn from a chunk that was acknowledged only after we had sent it again.

        We cannot tell which copy arrived, so its round trip is normally not measured. But if that
        happens many times in a row, we are resending too soon and need a new measurement.
        """
        self._resent_in_a_row += 1
        if self._resent_in_a_row >= 8:
            self._measure(min(took, 0.5))

    def _measure(self, round_trip: float) -> None:
        self._jitter += (abs(round_trip - self._round_trip) - self._jitter) / 4
        self._round_trip += (round_trip - self._round_trip) / 8

    def _wait(self, tries: int, now: float) -> float:
        if now - self.heard > _ASLEEP:
            return _ASLEEP_WAIT
        usual = max(_SHORTEST_WAIT, self._round_trip + 2 * self._jitter + _ACK_DELAY)
        return min(usual * 1.3 ** min(tries, 10), max(usual, _LONGEST_WAIT))

    def _finished_frames(self, now: float) -> list[bytes]:
        frames = []
        start = self._expected
        while self._expected in self._early:
            goes_on, data = self._early.pop(self._expected)
            self._expected += 1
            self._frame += data
            if len(self._frame) > MAX_FRAME:
                raise WireError("a frame that is too long")
            if not goes_on:
                frames.append(bytes(self._frame))
                self._frame.clear()
        if start // 16 != self._expected // 16:  # so that a long frame does not wait for its window
            self._ack_due = now
        return frames

"""The UDP sockets that a table's links share, and each link's cipher for them."""

import socket
from collections.abc import Callable
from contextlib import suppress

import trio
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from p2pcards.net.interfaces import Address, Interfaces

TAG = 8
_COUNTER = 8
_BUFFER = 1 << 20


class DatagramCipher:
    """One direction of one link. A datagram is the link's tag, a counter and the sealed packet."""

    def __init__(self, tag: bytes, key: bytes) -> None:
        self._tag = tag
        self._cipher = ChaCha20Poly1305(key)
        self._counter = 0

    def seal(self, packet: bytes) -> bytes:
        self._counter += 1
        counter = self._counter.to_bytes(_COUNTER)
        return self._tag + counter + self._cipher.encrypt(bytes(4) + counter, packet, None)

    def open(self, datagram: bytes) -> bytes | None:
        """Decrypt a datagram, unless it is forged, replayed or older than the last one.

        Nothing is lost by dropping one, since the channel sends its chunks again.
        """
        counter = datagram[TAG : TAG + _COUNTER]
        if len(counter) < _COUNTER or int.from_bytes(counter) <= self._counter:
            return None
        try:
            packet = self._cipher.decrypt(bytes(4) + counter, datagram[TAG + _COUNTER :], None)
        except InvalidTag:
            return None
        self._counter = int.from_bytes(counter)
        return packet


class Datagrams:
    """Hands each datagram to the link that its tag names. With no socket, links use only TCP."""

    def __init__(self, interfaces: Interfaces) -> None:
        self.port = 0
        self.receivers: dict[tuple[str, bytes], Callable[[bytes], None]] = {}  #: By IP and tag.
        self._interfaces = interfaces
        self._sockets: dict[str, socket.socket] = {}

    def bind(self, port: int) -> None:
        """Take the number of the table's TCP port if it is free, so a firewall needs only one."""
        for wish in (port, 0):
            try:
                for ip in self._interfaces.binds:
                    self._sockets[ip] = _open_socket(ip, self.port or wish)
                    self.port = self._sockets[ip].getsockname()[1]
                return
            except OSError:
                self.close()

    def sender_to(self, address: Address) -> Callable[[bytes], None]:
        sock = self._sockets.get(self._interfaces.source_for(address[0]) or "")

        def send(datagram: bytes) -> None:
            if sock and 0 < address[1] < 65536:
                with suppress(OSError):  # the network is down, or the buffer full
                    sock.sendto(datagram, address)

        return send

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            for sock in self._sockets.values():
                nursery.start_soon(self._listen, sock)

    def close(self) -> None:
        self.port = 0
        while self._sockets:
            self._sockets.popitem()[1].close()

    async def _listen(self, sock: socket.socket) -> None:
        while True:
            await trio.lowlevel.wait_readable(sock)
            for _ in range(64):  # and then the other tasks get a turn
                try:
                    datagram, (ip, _port) = sock.recvfrom(2048)
                except BlockingIOError:
                    break
                except OSError:  # Windows reports here that an earlier send found nobody
                    continue
                if receive := self.receivers.get((ip, datagram[:TAG])):
                    receive(datagram)


def _open_socket(ip: str, port: int) -> socket.socket:
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        sock.setblocking(False)
        sock.bind((ip, port))
    except OSError:
        sock.close()
        raise
    with suppress(OSError):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER)
    return sock

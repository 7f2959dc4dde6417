"""A phone's link to a laptop, as a relay on loopback that can be slow or go dead."""

import queue
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Wifi:
    def __init__(self, link, delay=lambda: 0):
        """`delay` gives the seconds that each piece takes, one way."""
        address = urlsplit(link)
        self._laptop = (address.hostname, address.port)
        self._delay = delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self._dead = set()
        self._is_up = True
        self.link = address._replace(netloc=f"127.0.0.1:{self._listener.getsockname()[1]}").geturl()
        self.overheard = []  #: Every piece that was carried, either way.
        self.meddle = lambda piece: piece  #: What arrives in its place.
        _in_background(self._accept)

    def drop(self):
        """As when a phone is locked: no connection is closed, and none ever speaks again."""
        self._is_up = False
        self._dead.update(self._sockets)

    def restore(self):
        self._is_up = True

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        while True:
            phone, _ = self._listener.accept()
            self._sockets.append(phone)
            if self._is_up:
                laptop = socket.create_connection(self._laptop)
                self._sockets.append(laptop)
                self._carry(phone, laptop)
                self._carry(laptop, phone)

    def _carry(self, source, target):
        pieces = queue.SimpleQueue()
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def take():
            while piece := source.recv(1 << 16):
                self.overheard.append(piece)
                pieces.put((time.monotonic() + self._delay(), self.meddle(piece)))
            pieces.put((0, b""))

        def give():
            while (item := pieces.get())[1] and source not in self._dead:
                time.sleep(max(0, item[0] - time.monotonic()))
                target.sendall(item[1])
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)

        _in_background(take)
        _in_background(give)


def _in_background(work):
    def run():
        with suppress(OSError):
            work()

    threading.Thread(target=run, daemon=True).start()

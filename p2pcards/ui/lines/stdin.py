"""Standard input as lines.

It is read in a thread, since Windows has no other way to wait for it.
"""

import os
from collections import deque
from typing import Self

import trio

_LONGEST_LINE = 1 << 16


class Lines:
    """An async iterator over standard input. A very long line is cut."""

    def __init__(self) -> None:
        self._ready: deque[bytes] = deque()
        self._rest = b""
        self._ended = False

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        if self._ready:
            await trio.lowlevel.checkpoint()  # so that one line takes effect before the next
        while not self._ready:
            if self._ended:
                raise StopAsyncIteration
            self._take(await trio.to_thread.run_sync(_read, abandon_on_cancel=True))
        return _decode(self._ready.popleft())

    def _take(self, data: bytes) -> None:
        *lines, self._rest = (self._rest[:_LONGEST_LINE] + data).split(b"\n")
        self._ready += lines
        self._ended = not data
        if self._ended and self._rest:
            self._ready.append(self._rest)


def _read() -> bytes:
    """A thread that waits in `sys.stdin` holds its lock, and the program could then not exit.

    So the file descriptor is opened afresh. On Windows, `open` reads a console as UTF-8.
    """
    try:
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            return stdin.read(_LONGEST_LINE) or b""
    except OSError:
        return b""


def _decode(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return line.decode(os.device_encoding(0) or "cp1252", "replace").strip()

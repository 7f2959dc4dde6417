"""Standard input as lines. It is read in a thread, since Windows cannot otherwise wait for it."""

import os
from collections.abc import AsyncIterator

import trio

_LONGEST_LINE = 1 << 16


async def input_lines() -> AsyncIterator[str]:
    """Each line, until the input ends. A very long line is cut."""
    rest = b""
    while data := await trio.to_thread.run_sync(_read, abandon_on_cancel=True):
        *lines, rest = (rest[:_LONGEST_LINE] + data).split(b"\n")
        for line in lines:
            yield _decode(line)
            await trio.lowlevel.checkpoint()  # so that one line takes effect before the next
    if rest:
        yield _decode(rest)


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

"""Standard streams that may be closed, full, or unable to show a character."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO


class OutputError(Exception):
    """Standard output cannot be written. It is no `OSError`, so no file or socket is blamed."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause

    @property
    def reader_has_gone(self) -> bool:
        """Windows reports a closed pipe as an invalid argument."""
        return isinstance(self.cause, BrokenPipeError) or self.cause.errno == errno.EINVAL


class _Output:
    """Standard output, with its failures turned into `OutputError`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._explained():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._explained():
            self._stream.flush()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with suppress(OSError):  # or Python's own flush at exit would fail again
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise OutputError(error) from None


@contextmanager
def guard_streams() -> Iterator[None]:
    # Fill any closed stream's place. Otherwise the next file or socket would get its descriptor.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="replace")
    stdout = sys.stdout
    sys.stdout = _Output(stdout)
    try:
        yield
    finally:
        guarded = sys.stdout
        sys.stdout = stdout
        guarded.flush()


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Python gives a pipe on Windows the old code page, which lacks most of the world's letters."""
    is_chosen = "PYTHONIOENCODING" in os.environ
    return "utf-8" if sys.platform == "win32" and not is_chosen else stream.encoding

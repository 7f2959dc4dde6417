"""Running a pack's code so that it cannot disturb the real game, whatever mistakes it makes.

It may raise, print, loop for ever, or keep state in its module. This is no defence against a pack
that means harm: a pack is trusted with the whole laptop.
"""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any, TextIO, TypeVar, cast

from p2pcards.api import Game
from p2pcards.errors import PACK_ERRORS

_T = TypeVar("_T")
_TICK_SECONDS = 0.1
#: Work is ended after so many ticks. An ordinary playout takes a hundredth of that.
_MOST_TICKS = 5


class TooSlowError(BaseException):
    """Raised inside work that has taken too long. No `except Exception` in a pack stops it."""


class _Watchdog:
    """Ends work that takes too long. Its own thread lasts only while there is work to watch."""

    def __init__(self) -> None:
        self.ticks: dict[int, int] = {}  #: For each thread that is in the sandbox.
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def enter(self) -> None:
        with self._lock:
            self.ticks[threading.get_ident()] = 0
            if self._thread is None:
                self._thread = threading.Thread(target=self._watch, daemon=True)
                self._thread.start()

    def leave(self) -> None:
        with self._lock:
            self.ticks.pop(threading.get_ident(), None)

    def _watch(self) -> None:
        never = threading.Event()
        while not never.wait(_TICK_SECONDS):
            with self._lock:
                if not self.ticks:
                    self._thread = None
                    return
                for thread in self.ticks:
                    self.ticks[thread] += 1
                    if self.ticks[thread] > _MOST_TICKS:
                        _raise_in(thread, TooSlowError)


def _raise_in(thread: int, error: type[BaseException]) -> None:
    """Python has no other way to end a loop that costs nothing until it is needed."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


_watchdog = _Watchdog()


class _Muffled:
    """A standard stream that drops what is written to it from inside the sandbox."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() in _watchdog.ticks else self._stream.write(text)


def run_in_sandbox(work: Callable[[], _T]) -> _T | None:
    """The result of `work`, or None if it raises. Raises `TooSlowError`."""
    for name in ("stdout", "stderr"):  # they are the whole program's, so they cannot be redirected
        if not isinstance(stream := getattr(sys, name), _Muffled | None):
            setattr(sys, name, _Muffled(stream))
    try:
        try:
            _watchdog.enter()
            return work()
        finally:
            _watchdog.leave()
    except PACK_ERRORS:
        return None
    except TooSlowError:
        _watchdog.leave()  # it may have struck just as we were leaving
        raise


def private_copy(rules: type[Game]) -> type[Game]:
    """The same rules from a second import, which shares no global or class attribute with them.

    A class that no module names is used as it is. So is one that house rules were mixed into.
    """
    module = sys.modules.get(rules.__module__)
    if module and module.__name__ != "__main__" and vars(module).get(rules.__name__) is rules:
        return cast("type[Game]", vars(_import_again(module))[rules.__name__])
    return rules


@cache
def _import_again(module: ModuleType) -> ModuleType:
    if not (module.__spec__ and module.__spec__.loader):
        return module
    again = module_from_spec(module.__spec__)
    module.__spec__.loader.exec_module(again)
    return again

"""Telling a pack's code from ours, so that an error names the line that its author can mend."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

_OURS = Path(__file__).parent.parent
_PYTHON = Path(traceback.__file__).parent


def is_ours(filename: str) -> bool:
    """Whether code is that of p2pcards or of Python itself, and not a pack's."""
    path = Path(filename)
    in_python = path.is_relative_to(_PYTHON) and "site-packages" not in path.parts
    return in_python or path.is_relative_to(_OURS) or filename.startswith("<")


class WrongResultError(TypeError):
    """A pack's function returned the wrong thing. It has left the stack, so this says its line."""

    def __init__(self, function: Callable[..., object], message: str) -> None:
        super().__init__(message)
        self.where = f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


@dataclass(frozen=True, slots=True)
class Crash:
    """A pack's exception, and the line of the pack that it came from."""

    error: BaseException
    where: str

    @classmethod
    def of(cls, error: BaseException) -> Crash:
        if isinstance(error, WrongResultError):
            return cls(error, error.where)
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not is_ours(frame.filename)] or frames
        return cls(error, f"{theirs[-1].filename}:{theirs[-1].lineno}" if theirs else "")

    def __str__(self) -> str:
        return f"{type(self.error).__name__}: {self.error} ({self.where})"

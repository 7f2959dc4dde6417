"""The errors that we expect.

A `UserError` reaches the player as a sentence in their language. A `Crash` is an exception in a
pack, with the line of the pack that its author can mend.
"""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from p2pcards.api import PackError
from p2pcards.language import Phrase

#: What a pack's code can raise by mistake. A pack that calls `sys.exit` must not end the program.
PACK_ERRORS = (Exception, SystemExit)
_OURS = Path(__file__).parent
_PYTHON = Path(traceback.__file__).parent


class UserError(PackError):
    """A problem that a player can fix: a sentence that says what is wrong and what to do next."""

    def __init__(self, sentence: str, /, **args: object) -> None:
        super().__init__(sentence.format(**args) if args else sentence)
        self.text = Phrase(sentence, **args)


def explanation(error: Exception) -> Phrase:
    """What to tell a player of an error. A pack's own message has no translation."""
    return error.text if isinstance(error, UserError) else Phrase("{why}", why=str(error))


def first_error(error: BaseException) -> BaseException:
    """An error without the groups that nurseries wrap round it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def is_ours(filename: str) -> bool:
    """Whether code is that of p2pcards or of Python itself, and not a pack's."""
    path = Path(filename)
    in_python = path.is_relative_to(_PYTHON) and "site-packages" not in path.parts
    return in_python or path.is_relative_to(_OURS) or filename.startswith("<")


class WrongResultError(TypeError):
    """A pack's function returned the wrong thing.

    The function is no longer in the traceback by then, so this error records where it is.
    """

    def __init__(self, function: Callable[..., object], message: str) -> None:
        super().__init__(message)
        self.where = f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


@dataclass(frozen=True, slots=True)
class Crash:
    """A pack's exception, and the line of the pack that it came from."""

    error: BaseException
    where: str

    @classmethod
    def of(cls, error: BaseException) -> "Crash":
        if isinstance(error, WrongResultError):
            return cls(error, error.where)
        if isinstance(error, SyntaxError) and error.filename:  # its line has never run
            return cls(error, f"{error.filename}:{error.lineno}")
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not is_ours(frame.filename)] or frames
        return cls(error, f"{theirs[-1].filename}:{theirs[-1].lineno}" if theirs else "")

    def __str__(self) -> str:
        return f"{type(self.error).__name__}: {self.error} ({self.where})"

"""What a pack can bring besides games. `p2pcards.packs.hookspecs` lists the hooks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

import pluggy

#: Rises when the API gains something. A pack can set `requires_api` to the one that it needs.
API_VERSION = 3

hookimpl = pluggy.HookimplMarker("p2pcards")


class PackError(Exception):
    """A problem that the player can fix. It is shown as a sentence, with no traceback."""


@dataclass(frozen=True, eq=False, slots=True)
class WordList:
    """Answers for one category in one language."""

    language: str
    category: str
    #: The words, best known first, or a function that loads them when they are needed.
    words: Sequence[str] | Callable[[], Iterable[str]]
    _: KW_ONLY
    common: bool = True  #: Whether bots and hints may use these words.


@dataclass(frozen=True, slots=True)
class Command:
    """A subcommand. `run` gets its arguments and all word lists, and returns the exit status."""

    name: str
    help: str
    run: Callable[[Sequence[str], Sequence[WordList]], int]

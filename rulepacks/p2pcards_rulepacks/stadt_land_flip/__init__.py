"""Stadt Land Flip. The game is Game Factory's; this project is not theirs."""

from collections.abc import Iterator
from pathlib import Path

from p2pcards.api import Command, Game, WordList, hookimpl

from . import command, lists
from .game import StadtLandFlip
from .shipped import SHIPPED

__all__ = ["StadtLandFlip"]


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [StadtLandFlip]


@hookimpl
def p2pcards_word_lists(folder: Path | None) -> Iterator[WordList]:
    yield from SHIPPED
    if folder:
        yield from lists.own(folder)


@hookimpl
def p2pcards_commands() -> list[Command]:
    return [Command("words", "judge answers from a file", command.run)]

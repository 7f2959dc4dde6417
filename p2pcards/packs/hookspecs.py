"""The hooks that a pack can implement, each marked with `p2pcards.api.hookimpl`."""

from collections.abc import Iterable
from pathlib import Path

import pluggy

from p2pcards.api import Command, Game, HouseRule, WordList

hookspec = pluggy.HookspecMarker("p2pcards")


@hookspec
def p2pcards_games() -> Iterable[type[Game]]:
    """Offer games."""
    return ()


@hookspec
def p2pcards_house_rules() -> Iterable[type[HouseRule]]:
    """Offer house rules, for anyone's game."""
    return ()


@hookspec
def p2pcards_word_lists(folder: Path | None) -> Iterable[WordList]:
    """Offer word lists. `folder` is where the player keeps their own, if there is a player."""
    return ()


@hookspec
def p2pcards_commands() -> Iterable[Command]:
    """Add subcommands."""
    return ()

"""Memory."""

from p2pcards.api import Game, hookimpl

from .game import Memory


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Memory]

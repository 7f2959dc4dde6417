"""Speed."""

from p2pcards.api import Game, hookimpl

from .game import Speed


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Speed]

"""Fireworks."""

from p2pcards.api import Game, hookimpl

from .game import Fireworks


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Fireworks]

"""Werewolf."""

from p2pcards.api import Game, hookimpl

from .game import Werewolf


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Werewolf]

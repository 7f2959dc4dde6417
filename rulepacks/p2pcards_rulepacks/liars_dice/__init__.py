"""Liar's Dice."""

from p2pcards.api import Game, hookimpl

from .game import LiarsDice


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [LiarsDice]

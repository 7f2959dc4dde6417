"""Spades without its own bot, as a game of tricks with partners."""

from p2pcards.api import Game, SearchBot, hookimpl
from p2pcards_rulepacks.spades.game import Spades


class PlainSpades(Spades):
    id = "plain-spades"
    bot = SearchBot


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [PlainSpades]

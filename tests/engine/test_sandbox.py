"""A pack's mistakes in an imagined world cost the bot that world, and nothing else."""

import sys
from random import Random

import pytest

from p2pcards.api import Face, Level, Offer, SearchBot
from p2pcards.packs.registry import PackRegistry
from p2pcards.testing import Tabletop
from tests.support.tiny import tiny

NUMBERS = [Face(str(n)) for n in range(1, 10)]
KEEPS_STATE = """
from p2pcards.api import Game, Offer, hookimpl

TAKEN = []

class Careless(Game):
    id = title = "careless"
    bids = {}

    async def play(self):
        for seat in self.table.seats:
            move = await self.table.ask(Offer(seat, "take", choices=[2, 3, 1]))
            seat.score = self.bids[seat.name] = move.choice
            TAKEN.append(move.choice)

@hookimpl
def p2pcards_games():
    return [Careless]
"""


def best_choice(game):
    return SearchBot(Level.NORMAL, Random(0), ()).choose(game.view("Ann")).move.choice


def raises():
    raise KeyError("oops")


def loops():
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


def prints():
    print("imagined")
    print("imagined", file=sys.stderr)


@pytest.mark.parametrize("mistake", [raises, sys.exit, prints, loops])
def test_the_other_worlds_still_find_the_best_move(mistake, monkeypatch, capsys):
    monkeypatch.setattr("p2pcards.engine.imagination.sandbox._MOST_TICKS", 1)
    mistakes = []

    async def script(table):
        ann = table.seats[0]
        stock = table.pile()
        stock.fill(NUMBERS)
        stock.shuffle()
        ann.score = (await table.ask(Offer(ann, "take", choices=[2, 3, 1]))).choice
        await table.reveal(stock.top)
        table.say("turned", card=stock.top)
        if stock.top.face == NUMBERS[8]:
            mistakes.append(mistake)
            mistake()

    game = Tabletop(tiny(script), deck=[NUMBERS[0]])
    assert best_choice(game) == 3
    assert mistakes and game.events == [] and capsys.readouterr() == ("", "")
    game.play("Ann", "take", choice=3)
    assert game.winners == ["Ann"]


def test_a_game_that_fails_in_every_world_gets_a_legal_move():
    async def script(table):
        await table.ask(Offer(table.seats[0], "take", choices=[2, 3, 1]))
        raises()

    assert best_choice(Tabletop(tiny(script))) in (1, 2, 3)


def test_imagined_play_changes_no_global_or_class_attribute(tmp_path):
    (file := tmp_path / "careless.py").write_text(KEEPS_STATE, "utf-8")
    rules = PackRegistry(None, file).rulebook("careless").game
    assert best_choice(Tabletop(rules)) == 3
    assert (rules.bids, sys.modules[rules.__module__].TAKEN) == ({}, [])

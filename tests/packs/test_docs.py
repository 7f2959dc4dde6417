"""The tutorial and the reference's examples run, and the reference is whole."""

import dataclasses
import inspect
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from random import Random

import pytest

from p2pcards import api, testing
from p2pcards.cli import main
from p2pcards.engine.inputs import Presence
from p2pcards.engine.lineup import Lineup
from p2pcards.engine.view import View
from p2pcards.session.describe_view import describe_view
from tests.support.program import Program, assert_one_game

DOCS = Path(__file__).parent.parent.parent / "docs"
METHODS, *EXAMPLES = re.findall(r"```python\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.S)
#: What the reference says that its examples start from.
GAME = """
from p2pcards.api import *

class Example(Game):
    id = title = "example"
{methods}
    async def play(self):
        table = self.table
        ann, ben, cem = table.seats
        stock, pile = table.pile(), table.pile("pile", front=Sees.ALL)
        stock.fill(standard_deck())
        stock.shuffle()
        for seat in table.seats:
            stock.deal(seat.hand, 5)
{example}
        await table.ask(Offer(ann, "end"))
"""


def begin(example="", methods="", seed=0):
    parts = {
        "example": textwrap.indent(example, " " * 8),
        "methods": textwrap.indent(methods, " " * 4),
    }
    exec(GAME.format(**parts), names := {})
    return Lineup(names["Example"], {}, [None] * 3).begin(str(seed), audited=True)


@pytest.mark.slow
def test_the_tutorial_s_game_passes_its_test_and_is_played_on_two_laptops(tmp_path):
    game, test = re.findall(
        r"```python\n(.*?)```", (DOCS / "writing-packs.md").read_text("utf-8"), re.S
    )[:2]
    for folder in (tmp_path, tmp_path / "ann" / "packs", tmp_path / "ben" / "packs"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "follow_suit.py").write_text(game, "utf-8")
    (tmp_path / "test_follow_suit.py").write_text(test, "utf-8")
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "test_follow_suit.py"], cwd=tmp_path, check=True
    )
    assert main(["pack", "check", str(tmp_path / "follow_suit.py"), "--seconds", "1"]) == 0
    auto = ("--auto", "--pace", 0)
    ann = Program(tmp_path / "ann", "host", "follow-suit", "--port", 0, *auto)
    ben = Program(tmp_path / "ben", "join", ann.wait_for("table")["address"], *auto)
    assert sum(assert_one_game([ann, ben])["scores"].values()) == 5


def test_the_reference_names_every_public_name_and_member():
    words = set(re.findall(r"\w+", (DOCS / "api.md").read_text("utf-8")))
    for module in (api, testing):
        for name in module.__all__:
            value = getattr(module, name)
            members = (
                [*vars(value), *inspect.get_annotations(value)] if inspect.isclass(value) else []
            )
            assert {name, *(m for m in members if m[0] != "_")} - words == set()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[:40])
def test_an_example_of_the_reference_is_played_to_its_end(example):
    for seed in range(4):
        local, pilots = begin(example, seed=seed)
        match = local.match
        while local.run():
            match.check_invariants()
            describe_view(View(match, 0, local.ms))
            local.step(pilots)
        assert (match.crash, match.faults, match.box.lost()) == (None, [], 0)


def test_the_reference_s_methods_do_what_they_say():
    local, pilots = begin("ann.hand.fill(standard_deck()[12::13]); ben.score = -1", METHODS)
    match = local.match
    local.run()
    view = describe_view(View(match, 0))
    assert (len(view.groups), view.summary.args) == (1, {"n": 4})
    assert match.carry_over() == {"direction": 1}
    local.change(2, Presence.GONE)
    while local.step(pilots):
        pass
    assert (len(match.seats[2].hand), match.winners) == (0, ["Bot 2"])


def test_the_reference_s_bot_plays_one_of_its_lowest_cards():
    (code,) = re.findall(r"```py\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.S)
    exec(code, names := vars(api).copy())
    local, _pilots = begin('await table.ask(Offer(ann, "play", ann.hand))')
    local.run()
    view = View(local.match, 0)
    ranks = {card.id: api.standard_deck().index(card.face) % 13 for card in view.hand}
    plan = names["Thrifty"](api.Level.EASY, Random(0), ()).choose(view)
    assert ranks[plan.move.card.id] <= sorted(ranks.values())[2]


def test_every_call_and_every_part_of_an_offer_has_an_example():
    code = "".join(EXAMPLES)
    members = [*vars(api.Table).items(), *vars(api.Pile).items()]
    calls = [name for name, it in members if inspect.isfunction(it) and name[0] != "_"]
    assert [name for name in calls if f".{name}(" not in code] == []
    keywords = [field.name for field in dataclasses.fields(api.Offer) if field.kw_only]
    assert [name for name in keywords if f"{name}=" not in code] == []

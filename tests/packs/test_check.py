"""`pack check`, on good packs and on one that is broken in each way."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards.checker import trial
from p2pcards.checker.trial import Trial
from p2pcards.cli import main

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
PACK = """
import random, time
from p2pcards.api import *

class G(Game):
    id = title = "g"
    players = range(2, 4)

    async def play(self):
        table, stock = self.table, self.table.pile("stock")
        stock.fill(standard_deck())
        stock.shuffle()
        seat = table.seats[0]
        {}
        await table.ask(Offer(seat, "go"))

@hookimpl
def p2pcards_games():
    return [G]
"""
BAD_BOT = "G.bot = type('B', (Bot,), {'choose': lambda self, view: view.moves[0]})"
FAULTS = [
    ("crash", "table.seats[2].score += 1"),
    ("missing await", "table.pause(1)"),
    ("dead end", "await table.ask(Offer(seat, 'play', seat.hand))"),
    ("endless game", "while True: await table.ask(Offer(seat, 'again'))"),
    ("lost card", "stock.take(); await table.ask(Offer(seat, 'oh'))"),
    ("hidden face", "seat.tag = stock.top.face.label"),
    ("mistake", "seat.hand.fornt = Sees.ALL"),
    ("mistake", "table.baner = None"),
    ("mistake", "seat.scor = 1"),
    ("mistake", "table.say('{seat} has {n}', seat, m=1)"),
    ("mistake", "await table.ask(Offer(seat, 'x'), prompt='Beat {card}')"),
    ("mistake", "table.pile('mine', front=Sees.OWNER)"),
    ("hidden face", "table.about = {'top': stock.top}; await table.ask(Offer(seat, 'x'))"),
    ("crash", "await table.ask(Offer(seat, 'x', choices=[(stock.top, stock.top)]))"),
    ("crash", "raise SystemExit"),
    ("crash: TypeError: `fill` takes faces", "stock.fill(['cat'])"),
    ("crash: TypeError: a face's label is a text", "Face(3)"),
    ("mistake: `deal` wants 53 cards", "stock.deal(seat.hand, 53)"),
    ("mistake: `choose` must return Plan", BAD_BOT),
    ("not deterministic", "seat.score = random.randint(0, 1) * 0"),
    ("not deterministic", "seat.score = int(random.random() > 2)"),
    ("not deterministic", "seat.score = int(time.time() < 0)"),
    ("not deterministic", "table.say('order', of=list(set('abcdefgh')))"),
]


@pytest.mark.parametrize(("kind", "line"), FAULTS)
@pytest.mark.slow
def test_a_fault_is_found_with_its_line_and_a_seed_that_replays_it(
    kind, line, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(trial, "MAX_STEPS", 500)
    (file := tmp_path / "broken.py").write_text(PACK.format(line))
    assert main(["pack", "check", str(file), "--seconds", "0"]) == 1
    report = capsys.readouterr().out
    assert f"broken.py:14: {kind}" in report
    assert main(["pack", "check", str(file), "--seed", re.search(r"--seed (\d+)", report)[1]]) == 1
    assert capsys.readouterr().out == report


COMINGS_AND_GOINGS = """
from p2pcards.api import *

class G(Game):
    id = title = "g"
    players = range(2, 6)
    latecomers = True

    async def play(self):
        table = self.table
        table.invariant(self.check)
        for seat in table.seats:
            seat.score = 10
        self.first = list(table.seats)
        for _ in range(10):
            async with table.sealed():
                for seat in table.seats:
                    await table.ask(Offer(seat, "go", fallback=True))

    def check(self, peek):
        assert {}, "it does not add up"

@hookimpl
def p2pcards_games():
    return [G]
"""


@pytest.mark.parametrize(
    ("holds", "status"),
    [
        ("all(seat.score == 10 for seat in self.table.seats)", 1),
        ("not any(seat.gone for seat in self.first)", 1),
        ("all(seat.score == 10 for seat in self.first)", 0),
    ],
)
@pytest.mark.slow
def test_a_game_s_invariants_are_checked_while_seats_arrive_and_leave(
    holds, status, tmp_path, capsys
):
    (file := tmp_path / "chips.py").write_text(COMINGS_AND_GOINGS.format(holds))
    assert main(["pack", "check", str(file), "--seconds", "0"]) == status
    report = capsys.readouterr().out
    assert ("chips.py:21: broken invariant: it does not add up" in report) == bool(status)


@pytest.mark.parametrize("example", ["crazy-eights", "sports_words.py"])
@pytest.mark.slow
def test_a_project_and_a_word_list_pass(example):
    """`.ci/run` checks the shipped games and the other examples."""
    assert main(["pack", "check", str(EXAMPLES / example), "--seed", "1"]) == 0


@pytest.mark.slow
def test_a_new_pack_passes_its_tests_and_the_check_and_plays_from_the_pack_folder(
    home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert main(["pack", "new", "High Card"]) == 0
    assert main(["pack", "new", "High Card"]) == 1
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="High Card", check=True)
    assert main(["pack", "check", "High Card", "--seconds", "1"]) == 0
    (home / "packs").mkdir(parents=True)
    Path("High Card", "high_card.py").rename(home / "packs" / "high_card.py")
    assert main(["simulate", "high-card"]) == 0


def test_the_json_bot_plays_a_game():
    arguments = ["solo", "uno-flip", "--set", "target=1", "--pace", "0"]
    played = subprocess.check_output(
        [sys.executable, EXAMPLES / "json_bot.py", *arguments], text=True
    )
    assert played.splitlines()[-1].startswith("Winners:")


@pytest.mark.parametrize(
    ("game", "seed"),
    [("uno-flip", 131), ("uno-flip", 295), ("uno-flip", 623), ("stadt-land-flip", 92)],
)
def test_games_with_a_leaver_in_a_swap_or_with_endless_wrong_answers_end(registry, game, seed):
    assert Trial(registry, registry.rulebook(game), seed).run() is None

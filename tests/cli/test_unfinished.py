"""Games that were put aside: listing them, going back, and giving them up."""

import shutil
from pathlib import Path

import pytest

from p2pcards.cli import main
from tests.support.program import Program

SNAP = Path(__file__).parent.parent.parent / "examples" / "snap.py"


def put_aside(home, *args):
    program = Program(home, *args, "--name", "Ann", "--pace", 0)
    program.wait_for("ask")
    program.send({"do": "quit"})
    assert program.finish() == (0, "")


@pytest.fixture
def two_games(home):
    put_aside(home, "host", "hearts", "--bots", 3, "--players", 1, "--port", 0)
    put_aside(home, "solo", "gin-rummy")


@pytest.mark.usefixtures("two_games")
def test_every_unfinished_game_is_listed_and_each_can_be_resumed_or_given_up(home, capsys):
    assert main(["resume"]) == 0
    solo, family, _ = capsys.readouterr().out.splitlines()
    assert (solo, family.startswith("2. Hearts")) == ("1. Gin Rummy against bots", True)
    resumed = Program(home, "resume", 2, plain=True)
    try:
        assert resumed.wait_for_text(r"http://127\.0\.0\.1:\d+/#")
        assert resumed.wait_for_text("Pick three cards to pass")
    finally:
        resumed.kill()
    assert [main(["resume", n, "--give-up"]) for n in ("3", "1", "1")] == [1, 0, 0]
    assert list(home.glob("unfinished/*")) == []
    assert len(list(home.rglob("*.p2pgame"))) == 2


def test_a_game_whose_pack_was_removed_names_the_pack(home, capsys):
    (home / "packs").mkdir(parents=True)
    shutil.copy(SNAP, home / "packs" / "family_games.py")
    put_aside(home, "solo", "snap")
    assert main(["pack", "remove", "snap"]) == 0
    status, said = Program(home, "resume").finish()
    assert (status, "family_games.py" in said) == (1, True)


def test_a_game_can_be_named_by_its_file(home):
    put_aside(home, "solo", SNAP)
    assert len(list(home.glob("unfinished/*.sqlite"))) == 1

"""The samples of formats 2 and 3: each shipped game, and a game of two that went on with one."""

import shutil
from contextlib import suppress

import pytest

from p2pcards.cli import main
from p2pcards.gamelog.ledger import Ledger
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store
from tests.support.program import Program, assert_one_game
from tests.support.samples import RELEASE, expected_of, unpack_homes

SAMPLES = RELEASE.parent / "format-2"
SECOND = RELEASE.parent / "release-2"
THIRD = RELEASE.parent / "format-3"
each_game = pytest.mark.parametrize(
    ("folder", "game", "expected"),
    [
        pytest.param(folder, game, expected, id=f"{folder.name} {game}")
        for folder in (SECOND, THIRD)
        for game, expected in expected_of(folder).items()
    ],
)


@each_game
def test_a_finished_game_verifies_and_replays_with_the_same_outcome(folder, game, expected, capsys):
    file = str(folder / f"{game}.p2pgame")
    assert main(["verify", file]) == 0
    scores = ", ".join(f"{name} {score}" for name, score in expected["scores"].items())
    assert capsys.readouterr().out.splitlines()[-2:] == [scores, f"digest {expected['digest']}"]
    assert main(["replay", file]) == 0


@each_game
@pytest.mark.slow
def test_a_game_in_progress_resumes_where_it_was_and_ends(folder, game, expected, tmp_path):
    homes = unpack_homes(game, tmp_path, folder)
    programs = [Program(each, "resume", "--auto", "--pace", 0) for each in homes]
    try:
        programs[0].wait_for("log", n=expected["events_so_far"] + 3)
        with suppress(BrokenPipeError):  # a short game is over already
            programs[0].send({"do": "stop"})
        over = assert_one_game(programs)
    finally:
        for program in programs:
            program.kill()
    told = [[kind, seat] for kind, seat, _ in programs[0].log.values()]
    assert told[: expected["events_so_far"]][-5:] == expected["last_events"]
    assert main(["verify", over["file"]]) == 0
    assert [file for each in homes for file in (each / "unfinished").iterdir()] == []


@each_game
@pytest.mark.slow
def test_a_game_in_progress_opens_with_its_scores(folder, game, expected, tmp_path, registry):
    (store, *_) = stores = Store.unfinished(Home(unpack_homes(game, tmp_path, folder)[0]), [])
    ledger = Ledger(store.spec, registry)
    for record in store.load()[0]:
        ledger.take(reading := ledger.read(record), reading.flaw)
    for each in stores:
        each.close()
    assert ledger.match.scores == expected["scores_so_far"]


def test_a_game_in_which_the_release_named_an_honest_player_blames_nobody(capsys):
    file = str(SECOND / "false-cheat.p2pgame")
    assert (main(["verify", file]), main(["replay", file])) == (0, 0)
    assert "CHEAT" not in capsys.readouterr().out


def test_a_game_that_went_on_verifies_and_says_what_is_unsigned(capsys):
    assert main(["verify", str(SAMPLES / "went-on.p2pgame")]) == 0
    _, unsigned, scores, _ = capsys.readouterr().out.splitlines()
    assert ("unsigned and unaudited" in unsigned, scores) == (True, "Ann 4, Ben 3")


def test_a_game_that_went_on_replays_from_its_first_part(capsys):
    assert main(["replay", str(SAMPLES / "went-on.p2pgame")]) == 0
    before, after = capsys.readouterr().out.split("new deal")
    assert ("wins the card" in before, "wins the card" in after) == (True, True)


def test_a_game_in_progress_resumes_and_is_saved_with_its_parent(home, capsys):
    shutil.copytree(SAMPLES, home / "unfinished", ignore=shutil.ignore_patterns("*.p2pgame"))
    program = Program(home, "resume", "--auto", "--pace", 0)
    over = program.wait_for("over")
    assert program.finish() == (0, "")
    assert main(["verify", over["file"]]) == 0
    assert "went on with a new deal 1 time" in capsys.readouterr().out
    assert list((home / "unfinished").iterdir()) == []

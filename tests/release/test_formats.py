"""What users stored with a release opens in this one. `tests/samples/README.md` has the sources."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from p2pcards.cli import main
from p2pcards.gamelog.ledger import Ledger
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store
from p2pcards_protocol.wire import encode
from tests.support.program import Program, assert_one_game
from tests.support.samples import FIRST_RELEASE, SAMPLES, add_packs, expected_of, unpack_homes

WENT_ON = SAMPLES / "format-2"
SECOND = SAMPLES / "release-2"
THIRD = SAMPLES / "format-3"


def each_game_of(*folders, having="digest"):
    cases = [
        pytest.param(folder, game, expected, id=f"{folder.name} {game}")
        for folder in folders
        for game, expected in expected_of(folder).items()
        if having in expected
    ]
    return pytest.mark.parametrize(("folder", "game", "expected"), cases)


@each_game_of(FIRST_RELEASE, SECOND, THIRD)
def test_a_finished_game_verifies_and_replays_as_it_ended(folder, game, expected, home, capsys):
    add_packs(home)
    file = str(folder / f"{game}.p2pgame")
    assert main(["verify", file]) == 0
    scores = ", ".join(f"{name} {score}" for name, score in expected["scores"].items())
    assert capsys.readouterr().out.splitlines()[-2:] == [scores, f"digest {expected['digest']}"]
    assert main(["replay", file]) == 0


@each_game_of(FIRST_RELEASE, SECOND, THIRD, having="events_so_far")
@pytest.mark.slow
def test_a_game_in_progress_resumes_where_it_was_and_ends(folder, game, expected, tmp_path, home):
    add_packs(home)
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


@each_game_of(SECOND, THIRD, having="scores_so_far")
@pytest.mark.slow
def test_a_game_in_progress_opens_with_its_scores(folder, game, expected, tmp_path, registry):
    (store, *_) = stores = Store.unfinished(Home(unpack_homes(game, tmp_path, folder)[0]), [])
    ledger = Ledger(store.spec, registry)
    for record in store.load()[0]:
        ledger.take(reading := ledger.read(record), reading.flaw)
    for each in stores:
        each.close()
    assert ledger.match.scores == expected["scores_so_far"]


def contents_of(file):
    with closing(sqlite3.connect(file)) as db:
        (layout,) = db.execute("PRAGMA user_version").fetchone()
        return layout, list(db.iterdump())


def opened(home):
    """The game's format and its records, or the problems with its file."""
    problems = []
    for store in Store.unfinished(Home(home), problems):
        with closing(store):
            return store.spec.format, store.load()
    return [str(each) for each in problems]


@pytest.fixture
def first_file(home):
    (home / "unfinished").mkdir(parents=True)
    return shutil.copy(SAMPLES / "unfinished-1.sqlite", home / "unfinished")


def test_the_first_releases_file_is_migrated_once_and_its_signed_log_stays(first_file, home):
    with closing(sqlite3.connect(first_file)) as db:
        stored = [row for (row,) in db.execute("SELECT record FROM log ORDER BY place")]
    game_format, (records, state) = opened(home)
    migrated = contents_of(first_file)

    assert (game_format, migrated[0]) == (1, 3)
    assert [encode(record) for record in records] == stored
    assert opened(home) == (1, (records, state))
    assert contents_of(first_file) == migrated


def test_a_damaged_file_of_the_first_release_is_named_and_not_migrated(first_file, home):
    with closing(sqlite3.connect(first_file)) as db, db:
        db.execute("DELETE FROM log WHERE place = 1")
    damaged = contents_of(first_file)

    (problem,) = opened(home)
    assert "are damaged" in problem
    assert contents_of(first_file) == damaged


def test_a_game_in_which_the_release_named_an_honest_player_blames_nobody(capsys):
    file = str(SECOND / "false-cheat.p2pgame")
    assert (main(["verify", file]), main(["replay", file])) == (0, 0)
    assert "CHEAT" not in capsys.readouterr().out


def test_a_game_that_went_on_verifies_and_says_what_is_unsigned(capsys):
    assert main(["verify", str(WENT_ON / "went-on.p2pgame")]) == 0
    _, unsigned, scores, _ = capsys.readouterr().out.splitlines()
    assert ("unsigned and unaudited" in unsigned, scores) == (True, "Ann 4, Ben 3")


def test_a_game_that_went_on_replays_from_its_first_part(capsys):
    assert main(["replay", str(WENT_ON / "went-on.p2pgame")]) == 0
    before, after = capsys.readouterr().out.split("new deal")
    assert ("wins the card" in before, "wins the card" in after) == (True, True)


def test_a_game_in_progress_resumes_and_is_saved_with_its_parent(home, capsys):
    shutil.copytree(WENT_ON, home / "unfinished", ignore=shutil.ignore_patterns("*.p2pgame"))
    program = Program(home, "resume", "--auto", "--pace", 0)
    over = program.wait_for("over")
    assert program.finish() == (0, "")
    assert main(["verify", over["file"]]) == 0
    assert "went on with a new deal 1 time" in capsys.readouterr().out
    assert list((home / "unfinished").iterdir()) == []

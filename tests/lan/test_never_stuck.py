"""Sleeping, leaving and going on."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.lan.room import LONG_UNO, STOP, UNO
from tests.support.program import assert_one_game

pytestmark = pytest.mark.lan
WITH_A_BOT = (*UNO, "--bots", "1")


def aways(program):
    return [seat for kind, seat, _ in program.log.values() if kind == "away"]


def go_on(*programs):
    """Each says so once, and all get a new deal at the same table."""
    places = [program.events.index(program.wait_for("waiting")) for program in programs]
    for program in programs:
        program.send({"do": "go-on"})
    for program, place in zip(programs, places, strict=True):
        program.wait_for("start", after=place)


def finish_together(programs):
    assert len({program.wait_for("over")["digest"] for program in programs}) == 1
    assert [program.finish() for program in programs] == [(0, "")] * len(programs)


@pytest.mark.parametrize("laptops", [2, 3])
@pytest.mark.parametrize("shutting", ["SIGSTOP", "SIGUSR1"], ids=["clock runs", "clock stops"])
def test_the_opener_sleeps_and_nobody_else_is_called_away(room, shutting, laptops):
    room.module = "tests.lan.stopping_clock"
    programs = room.game(laptops, LONG_UNO)
    sleeper, awake, *_ = programs
    os.kill(sleeper.pid, signal.Signals[shutting])
    if laptops == 2:
        assert awake.wait_for("waiting")["for"] == ["P1"]
    else:
        awake.wait_for("log", kind="away", seat="P1")
    os.kill(sleeper.pid, signal.SIGCONT)
    if laptops == 3:
        awake.wait_for("log", kind="back", seat="P1")
    awake.send(STOP)
    assert_one_game(programs)
    assert set(aways(awake)) <= {"P1"}


@pytest.mark.parametrize(("laptops", "leaver"), [(2, 0), (3, 1)])
def test_someone_leaves_for_good(room, laptops, leaver):
    programs = room.game(laptops, WITH_A_BOT)
    leaving = programs.pop(leaver)
    leaving.send({"do": "leave"})
    assert leaving.finish() == (0, "")
    assert list((room.home(leaver + 1) / "unfinished").iterdir()) == []
    assert_one_game(programs)


def test_one_is_dropped_and_another_leaves(room):
    last, leaving, dead = room.game(3, (*LONG_UNO, "--bots", "1"))
    dead.kill()
    last.wait_for("log", kind="away", seat="P3")
    last.send({"do": "drop", "text": "P3"})
    last.wait_for("log", kind="left", seat="P3")
    leaving.send({"do": "leave"})
    assert leaving.finish() == (0, "")
    last.send(STOP)
    assert_one_game([last])


def test_leaving_with_the_wifi_down_says_so_and_keeps_the_game(room):
    staying, leaving = room.game(2, WITH_A_BOT)
    room.lan.cut_off(2)
    leaving.send({"do": "leave"})
    status, said = leaving.finish()
    assert (status, "could not be told" in said) == (1, True)
    assert list((room.home(2) / "unfinished").glob("*.sqlite"))
    go_on(staying)
    finish_together([staying])


def test_two_of_four_go_on_and_history_shows_one_game(room):
    first, second, *lost = room.game(4)
    for program in lost:
        program.kill()
    go_on(first, second)
    finish_together([first, second])
    assert len(list((room.home(1) / "games").iterdir())) == 1


def test_one_of_two_quits_and_gets_the_seat_back_after_the_other_went_on(room):
    staying, quitting = room.game(2, LONG_UNO)
    quitting.send({"do": "quit"})
    assert quitting.finish()[0] == 0
    go_on(staying)
    back = room.run(2, "resume")
    staying.wait_for("log", kind="back", seat="P2")
    staying.send(STOP)
    finish_together([staying, back])


def test_a_damaged_file_stops_only_its_own_laptop(room):
    *healthy, damaged = room.game(3)
    damaged.kill()
    (file,) = (room.home(3) / "unfinished").glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE log SET record = zeroblob(length(record)) WHERE place = 2")
    status, said = room.run(3, "resume").finish()
    assert (status, "is damaged" in said, file.exists()) == (1, True, True)
    healthy[0].send({"do": "lend", "text": "P3"})
    assert_one_game(healthy)

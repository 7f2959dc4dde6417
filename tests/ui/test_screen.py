"""The real program in a terminal of 80 by 24, played by keys and mouse."""

import json
import os
import re
import secrets
import signal
import sys
from pathlib import Path

import pytest

from tests.support.program import Program

if sys.platform == "win32":
    pytest.skip(
        "Windows has no pseudo-terminals; test_layout draws the pages", allow_module_level=True
    )

from tests.support.terminal import Terminal

SAMPLES = Path(__file__).parent.parent / "samples"
QUICK = ("--name", "Ann", "--pace", "0")


@pytest.fixture
def start(home):
    terminals = []

    def start(*args, **env):
        terminals.append(Terminal(home, *args, env=env))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


def test_a_new_player_gets_from_the_first_start_to_a_game_and_back_to_it(start):
    screen = start()
    screen.wait_for("What is your name?")
    assert "may use the" in screen.text
    screen.press("Zoë", "enter")
    screen.wait_for("Hello, Zoë!")
    screen.click("Play against bots")
    screen.press("enter")
    screen.wait_for("Start the game")
    screen.press("down", "down", "right", "up", "up", "enter")
    screen.wait_for("YOUR TURN")
    assert b"\x07" in screen.output
    screen.press("?")
    screen.wait_for("get rid of your cards")
    screen.wait_for("Rules: Boxed")
    screen.press("esc", "x")
    screen.wait_for("locked")
    screen.press("ctrl-c")
    screen.wait_for("p2pcards resume")
    screen.press("down", "enter")
    assert (screen.finish(), screen.restored) == (0, True)
    screen = start()
    screen.wait_for("Go back to your game")
    screen.click("Open a new table")
    screen.press("enter")
    screen.wait_for("Boxed")


def test_uno_flip_is_played_to_its_end_by_keys(start):
    screen = start("solo", "uno-flip", "--bots", 3, "--set", "target=1", *QUICK)
    screen.wait_for("final scores", pressing="enter")
    assert "all fair" in screen.text
    screen.wait_for("Start the game", pressing="enter")


def test_stadt_land_flip_is_played_against_another_laptop_found_in_the_lobby(start, tmp_path):
    name = secrets.token_hex(3)
    game = ("stadt-land-flip", "--set", "cards=2", "--table", name, "--port", 0)
    ben = Program(tmp_path / "ben", "host", *game, "--players", 2, "--name", "Ben", "--pace", 0)
    try:
        screen = start("--name", "Ann")
        screen.wait_for(name)
        screen.click(name)
        screen.wait_for("GO!")
        screen.press("tab", "hi <b>", "enter")
        assert ben.wait_for("chat")["text"] == "hi <b>"
        ask, seen = ben.wait_for("ask"), len(ben.events)
        screen.press("half-typed")
        ben.send({"ask": ask["id"], "move": "shout", "text": ask["about"]["letter"] + "qqq"})
        screen.wait_for("YOUR VOTE")
        screen.wait_for("GO!", pressing="down")
        assert "half" not in screen.text
        letter = re.search(r"GO! .* starting with (.)", screen.text)[1]
        screen.press(f"\x1b[200~{letter}zzz\n\x1b[201~", "enter")
        ben.send(
            {
                "ask": ben.wait_for("ask", seen, about={"word": f"{letter}zzz", "shouter": "Ann"})[
                    "id"
                ],
                "move": "yes",
            }
        )
        screen.wait_for("A N N   W I N S")
        assert "Keep for next time" in screen.text
    finally:
        ben.kill()


@pytest.mark.slow
def test_a_stalled_table_says_so_even_on_one_s_own_turn_and_one_key_goes_on(start, tmp_path):
    game = ("stadt-land-flip", "--set", "seconds=600", "--players", 2, "--port", 0)
    ben = Program(tmp_path / "ben", "host", *game, "--name", "Ben", "--pace", 0)
    try:
        screen = start("join", ben.wait_for("table")["address"], "--name", "Ann")
        screen.wait_for("GO!")
    finally:
        ben.kill()
    screen.wait_for("Ben cannot be reached", "G Go on without them")
    screen.wait_for("A bot plays for Ben", pressing="g")  # at first it counts as part of a word


def test_one_key_answers_a_knock_and_a_watcher_shows(start, tmp_path):
    screen = start("host", "uno-flip", "--bots", 1, "--port", 0, *QUICK)
    screen.wait_for("p2pcards join")
    address = re.search(r"p2pcards join (\S+)", screen.text)[1]
    screen.wait_for("YOUR TURN", pressing="enter")
    gran = Program(tmp_path / "gran", "join", address, "--watch", "--name", "Gran")
    try:
        screen.wait_for("Gran would like to watch.")
        screen.wait_for("Watching: Gran", pressing="y")
        gran.wait_for("start")
        assert "Esc menu" in screen.text
    finally:
        gran.kill()


def test_german_no_colour_and_resizing(start):
    screen = start("solo", "uno-flip", "--bots", 9, *QUICK, LANGUAGE="de", NO_COLOR="1")
    screen.wait_for("DU BIST DRAN")
    assert not re.search(rb"\x1b\[[0-9;]*[34]8;", screen.output)
    screen.resize(30, 8)
    screen.wait_for("Fenster")
    screen.resize(120, 40)
    screen.wait_for("Rückseiten")


def test_an_error_restores_the_terminal_first(start):
    screen = start("resume")
    assert (screen.finish(), screen.restored) == (1, True)
    assert b"no unfinished game" in screen.output and b"Traceback" not in screen.output


def test_a_replay_steps_through_with_all_hands_shown(start):
    screen = start("replay", SAMPLES / "uno-flip-1.p2pgame")
    screen.wait_for("step 1 of")
    assert "DARK side" in screen.text
    assert re.search(r"Ben .*(Pin|Tea|Ora|Pur)", screen.text)
    screen.press("right", "right", "left")
    screen.wait_for("step 2 of")
    screen.press("end")
    screen.wait_for("wins the round")
    screen.press("esc")
    assert screen.finish() == 0


def test_a_text_box_has_the_usual_editing_keys(start):
    screen = start()
    screen.wait_for("What is your name?")
    alt_backspace, ctrl_a, ctrl_w, ctrl_y, ctrl_q = "\x1b\x7f", "\x01", "\x17", "\x19", "\x11"
    screen.press("Lee one two", alt_backspace, ctrl_w, "\x1bz", ctrl_a, ctrl_y, ctrl_q + "\x07")
    screen.press("end", "x", "left", "\x1b[3~", "enter")
    screen.wait_for("Hello, one Lee!")


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP], ids=["STOP", "TSTP"])
def test_the_screen_comes_back_after_a_stop_and_on_ctrl_l(start, stop):
    screen = start("--name", "Ann")
    screen.wait_for("Hello, Ann!")
    screen.process.send_signal(stop)
    os.waitpid(screen.process.pid, os.WUNTRACED)
    screen.act_as_a_shell()
    screen.process.send_signal(signal.SIGCONT)
    screen.wait_for("Hello, Ann!")
    screen.screen.reset()
    screen.press("\x0c")
    screen.wait_for("Hello, Ann!")
    screen.wait_for("Everyone with a laptop", pressing="?")


@pytest.mark.slow
def test_an_evening_has_a_recap_a_tally_a_rematch_and_replays(start, home):
    screen = start("solo", "uno-flip", "--bots", 1, "--set", "target=1", *QUICK)
    screen.wait_for("YOUR TURN")
    screen.press("s")
    screen.wait_for("final scores", pressing="enter")
    screen.wait_for("Wins tonight")
    assert "Best round" in screen.text
    screen.wait_for("YOUR TURN", pressing="r")
    assert json.loads((home / "settings.json").read_text())["sort"] is False
    start("replay").wait_for("step 1 of")
    lobby = start("--name", "Ann")
    lobby.wait_for("Past games")
    lobby.click("Past games")
    lobby.wait_for("★")
    lobby.press("enter")
    lobby.wait_for("step 1 of")


@pytest.mark.slow
def test_a_practice_game_is_coached_and_leaves_nothing_to_resume(start, home):
    screen = start("--name", "Ann", "--pace", 0)
    screen.wait_for("Learn a game")
    screen.click("Learn a game")
    screen.press("enter")
    screen.wait_for("Hint: ")
    assert not list(home.glob("unfinished/*"))
    screen.wait_for("That is how it goes", pressing="enter")
    screen.wait_for("TABLES IN THIS ROOM", pressing="enter")

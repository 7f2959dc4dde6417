"""Real processes on loopback."""

import secrets
import subprocess
import sys

import pytest

from p2pcards.cli import main
from tests.support.program import Program, assert_one_game

AUTO = ("--auto", "--pace", 0)
ROUND = ("uno-flip", "--set", "target=1")


def host(run, *args):
    program = run("host", *args, "--port", 0)
    return program, program.wait_for("table")["address"]


@pytest.mark.parametrize("game", [ROUND, ("stadt-land-flip", "--set", "cards=6")])
@pytest.mark.slow
def test_three_laptops_find_a_table_by_name_and_play_one_game(run, game, capsys):
    name = secrets.token_hex(4)
    opener, _ = host(run, *game, "--table", name, "--players", 3, "--bots", 1, *AUTO)
    assert run("tables").wait_for("table", name=name)
    over = assert_one_game([opener, run("join", name, *AUTO), run("join", name, *AUTO)])
    assert len(over["scores"]) == 4
    assert (main(["verify", over["file"]]), main(["history"])) == (0, 0)
    out = capsys.readouterr().out
    assert over["digest"] in out and out.count(".p2pgame") == 3


@pytest.mark.slow
def test_a_killed_laptop_resumes_with_its_name_and_hand(run):
    ann, address = host(run, *ROUND, "--players", 2, "--name", "Ann", *AUTO)
    ben = run("join", address, "--name", "Ben", "--pace", 0)
    before = ben.wait_for("ask")["view"]
    ben.kill()
    assert ann.wait_for("waiting")["for"] == ["Ben"]
    ben = run("resume", "--pace", 0)
    after = ben.wait_for("ask")["view"]
    assert (after["me"], after["hand"]) == ("Ben", before["hand"])
    ben.send({"do": "leave"})
    assert ann.wait_for("log", kind="taken-over", seat="Ben")
    assert set(ann.wait_for("over")["scores"]) == {"Ann", "Ben"}
    assert ben.finish() == (0, "")


@pytest.mark.slow
def test_a_laptop_that_lost_its_log_comes_back_as_a_watcher(run, tmp_path):
    game = ("stadt-land-flip", "--set", "cards=2", "--set", "judge=trust", "--pace", 0)
    ann, address = host(run, *game, "--players", 3, "--name", "Ann")
    ben = run("join", address, "--name", "Ben")
    cem = Program(tmp_path / "lost", "join", address, "--name", "Cem")
    cem.wait_for("ask")
    cem.kill()
    cem = run("join", address, "--name", "Cem")
    cem.wait_for("log", kind="away", seat="Cem")
    ask = ann.wait_for("ask")
    ann.send({"ask": ask["id"], "move": "shout", "text": ask["about"]["letter"] + "x"})
    assert assert_one_game([ann, ben, cem])["winners"] == ["Ann"]
    assert not any(event["event"] == "ask" for event in cem.events)


@pytest.mark.slow
def test_a_private_table_needs_its_code(run):
    ann, address = host(run, *ROUND, "--private", "--players", 2, *AUTO)
    assert "add --code" in run("join", address).finish()[1]
    assert "not this table's code" in run("join", address, "--code", "AAAAA").finish()[1]
    code = ann.wait_for("table")["code"].lower()
    watcher = run("join", address, "--code", code, "--watch")
    watcher.wait_for("table")
    assert_one_game([ann, run("join", address, "--code", code, *AUTO), watcher])
    assert not any(event["event"] == "ask" for event in watcher.events)


def test_a_race_keeps_its_id_and_bad_lines_change_nothing(run):
    game = ("stadt-land-flip", "--set", "cards=2", "--set", "judge=trust", "--pace", 0)
    ann, address = host(run, *game, "--players", 2, "--name", "Ann")
    ben = run("join", address, "--name", "Ben")
    ask, _ = ann.wait_for("ask"), ben.wait_for("ask")
    assert [(m["id"], m.get("text")) for m in ask["moves"]] == [("shout", True), ("pass", None)]
    bad = ["nonsense", "[" * 5000, {"ask": 99, "move": "pass"}, {"ask": ask["id"], "move": "fly"}]
    for line in [*bad, {"ask": ask["id"], "move": "shout"}, {"do": "dance"}]:
        seen = len(ann.events)
        ann.send(line)
        ann.wait_for("error", seen)
    ben.send({"ask": ben.wait_for("ask")["id"], "move": "pass"})
    ann.send({"ask": ask["id"], "move": "shout", "text": ask["about"]["letter"] + "x"})
    assert assert_one_game([ann, ben])["winners"] == ["Ann"]
    assert [event["event"] for event in ann.events].count("ask") == 1
    assert ann.wait_for("log", kind="card-won")["seat"] == "Ann"


def test_a_port_in_use_is_explained(run):
    _, address = host(run, *ROUND)
    status, said = run("host", *ROUND, "--port", address.split(":")[1]).finish()
    assert (status, "Choose another" in said) == (1, True)


CRASHING = """
from p2pcards.api import *
class Crashing(Bot):
    def choose(self, view): return {bot}
class G(Game):
    id = title = "g"
    bot = Crashing
    async def play(self):
        await self.table.ask(Offer(self.table.seats[0], "go"))
        {end}
@hookimpl
def p2pcards_games(): return [G]
"""


def test_a_pack_that_raises_ends_the_game_with_a_message_and_a_saved_log(run, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "g.py").write_text(CRASHING.format(bot="Plan(view.moves[0])", end="1 / 0"))
    status, said = run("solo", "g", *AUTO).finish()
    assert (status, "g.py:10" in said, "Traceback" in said) == (1, True, False)
    assert len(list((home / "games").iterdir())) == 1


def test_a_bot_that_raises_costs_one_move_and_is_reported(run, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "g.py").write_text(CRASHING.format(bot="1 / 0", end="pass"))
    program = run("solo", "g", *AUTO)
    program.wait_for("over")
    assert "g.py:4" in program.wait_for("notice")["text"]
    assert program.finish() == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="there trio's own socket pair binds")
def test_a_solo_game_opens_no_network_socket():
    script = (
        "import sys; from p2pcards.cli import main\n"
        "used = ('socket.bind', 'socket.connect')\n"
        "sys.addaudithook(lambda event, args: event in used and print('SOCKET'))\n"
        "main('solo uno-flip --set target=1 --auto --pace 0 --json'.split())"
    )
    out = subprocess.check_output(
        [sys.executable, "-c", script], text=True, stdin=subprocess.DEVNULL
    )
    assert '"over"' in out
    assert "SOCKET" not in out


def plain_lobby():
    command = [sys.executable, "-m", "p2pcards", "--plain", "--name", "Ann", "--pace", "0"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def after(program, typed, cue):
    print(typed, file=program.stdin, flush=True)
    return next(line for line in program.stdout if cue in line)


def test_the_plain_lobby_takes_an_address(run):
    _, address = host(run, *ROUND, "--table", "Attic", "--name", "Ben")
    with plain_lobby() as program:
        seated = after(program, address, "At the table")
        program.communicate("/quit\n")
    assert (seated, program.returncode) == ("At the table Attic: Ben, Ann.\n", 0)


def test_the_plain_lobby_teaches_a_game_whose_hints_can_be_typed_back():
    with plain_lobby() as program:
        number = next(line for line in program.stdout if "Learn Gin Rummy" in line).split(".")[0]
        hint = after(program, number, "Hint: ")
        told = after(program, hint.removeprefix("Hint: ").strip(), "Ann ")
        program.communicate("/quit\n")
    assert told.startswith(("Ann takes", "Ann leaves", "Ann draws"))


@pytest.mark.parametrize("game", [ROUND, ("stadt-land-flip", "--set", "cards=3")])
def test_plain_mode_plays_a_game_in_lines(game):
    command = [sys.executable, "-m", "p2pcards", "solo", *game, "--plain", "--pace", "0.01"]
    answers = {"What is your name?": "Ann", "1. ": "1", "Enter to pass": "", "/start for": "/quit"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as program:
        said = ""
        for line in program.stdout:
            said += line
            cue = next(
                (cue for cue in answers if cue in line and (cue != "1. " or line.startswith(cue))),
                None,
            )
            if cue:
                print(answers[cue], file=program.stdin, flush=True)
    assert (program.returncode, "Saved as" in said, "\x1b" in said) == (0, True, False)

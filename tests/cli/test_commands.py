import json
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from p2pcards import __version__
from p2pcards.cli import main
from p2pcards.cli.parser import build_parser, usage_texts
from p2pcards.cli.summary import Summary
from p2pcards.ui.lines.json_lines import Simulated
from p2pcards.ui.translator import Translator


@pytest.mark.parametrize(
    ("line", "status", "advice"),
    [
        ("solo chess", 2, "stadt-land-flip, uno-flip"),
        ("solo uno-flip --set colour=red", 2, "rules, target"),
        ("host uno-flip --set rules=mine", 2, "basic, boxed"),
        ("solo uno-flip --set stacking", 2, "KEY=VALUE"),
        ("solo uno-flip --set target=lots", 2, "a number from 1"),
        ("solo uno-flip --bots 10", 2, "2 to 10 players"),
        ("simulate stadt-land-flip --set lang=xx", 2, "en, de"),
        ("uno-flip", 2, "p2pcards solo uno-flip"),
        ("--json", 2, "need a command"),
        ("verify nowhere.p2pgame", 1, "p2pcards history"),
        ("words judge nowhere.tsv", 1, "Check the path"),
        ("pack check nowhere.py", 2, "no file"),
    ],
)
def test_an_expected_error_is_a_sentence_with_advice(line, status, advice, capsys):
    assert main(line.split()) == status
    out, err = capsys.readouterr()
    assert (out, advice in err, len(err.splitlines())) == ("", True, 1)


def test_help_imports_no_network_or_screen_library():
    script = (
        "import sys, p2pcards.cli.parser as c; c.build_parser().format_help(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"trio", "zeroconf", "prompt_toolkit", "nacl", "pluggy"} & set(modules)


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"p2pcards {__version__}\n"


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion(shell, capsys):
    assert main(["completion", shell]) == 0
    assert "--players" in capsys.readouterr().out


def test_simulate_prints_one_event_a_game_and_repeats_by_seed(capsys):
    line = ["simulate", "uno-flip", "--games", "2", "--seed", "7", "--set", "target=1", "--json"]
    assert (main(line), main(line)) == (0, 0)
    events = [json.loads(each) for each in capsys.readouterr().out.splitlines()]
    assert events[:2] == events[2:] and events[0] != events[1]
    assert set(events[0]) == {"event", "scores", "winners", "digest", "moves"}


def test_doctor_checks_the_folder_the_packs_and_the_network(home, capsys):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "bad.py").write_text("def")
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert all(word in report for word in ("folder", "bad.py", "127.0.0.1", "Windows", "macOS"))


def test_all_of_the_help_has_a_german_text():
    untranslated = set()
    german = usage_texts("de")
    build_parser(translate=lambda text: german.get(text) or untranslated.add(text))
    assert untranslated == set()


@pytest.mark.parametrize(
    ("line", "german"),
    [
        ("host --help", "Neue nach einem kurzen Code fragen"),
        ("solo", "Fehler: es fehlt: GAME"),
        ("solo hearts --bots 200", "200 liegt nicht zwischen 0 und 99"),
        ("solo hearts --set target=x", "eine Zahl von 1 bis 1000"),
        ("hearts", "Zum Spielen: p2pcards solo hearts"),
    ],
)
def test_help_and_usage_errors_speak_german(line, german, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "de")
    with suppress(SystemExit):
        main(line.split())
    assert german in "".join(capsys.readouterr())


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(is_terminal, monkeypatch, capsys):
    monkeypatch.setattr("p2pcards.cli.setup._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert main(["simulate", "hearts", "--games", "2", "--set", "target=1"]) == 0
    assert ("/2" in capsys.readouterr().err) == is_terminal


def test_simulate_plays_the_same_games_on_any_number_of_cores(monkeypatch, capsys):
    printed = []
    for cores in (1, 3):
        monkeypatch.setattr("p2pcards.cli.simulate._cores", lambda cores=cores: cores)
        line = "simulate liars-dice --games 30 --seed 1 --players 2 --level hard --level easy"
        assert main(line.split()) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert re.search(r"^hard +1 +\d+\.\d% ± \d\.\d +50%$", printed[0], re.M)


def test_the_summary_splits_a_shared_win_between_levels_and_gives_errors():
    summary = Summary(["hard", "easy"])
    for winners, moves in ((["A"], 10), (["A"], 20), (["A", "B"], 30), ([], 40)):
        summary.add(Simulated({"A": moves, "B": 0}, winners, moves, ""))
    lines = [" ".join(line.split()) for line in summary.lines(Translator("en"), "7")]
    assert lines[1] == "A game takes 25.0 ± 6.5 moves, from 10 to 40."
    assert {"A hard 3 75.0% ± 25.0 25.0 ± 6.5", "hard 1 62.5% ± 23.9 50%"} <= set(lines)

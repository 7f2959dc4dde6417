"""Ten times the usual size: of the past games, the packs, a word list, and one game."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase

import psutil

from .crowd import CHECKOUT, Crowd

GAMES = 1000
PACKS = 100
WORDS = 1_000_000
ROUNDS = 500
_SHORT_GAME = ("--set", "target=1", "--auto", "--pace", "0", "--json")


def full_folder(folder: Path) -> Iterator[str]:
    """One folder holds all three at once. The lobby needs a POSIX terminal."""
    home = folder / "home"
    _fill(home)
    openings = [_open_lobby(home) for _ in range(5)]
    seconds, megabytes = (median(each) for each in zip(*openings, strict=True))
    yield f"the lobby opens: {seconds:.2f} s, {megabytes:.0f} MB"
    yield f"history: {_timed(home, 'history')}"
    yield f"pack list: {_timed(home, 'pack', 'list')}"
    rows = folder / "rows.csv"
    rows.write_text("lang,category,letter,answer\nen,animal,L,lion\n")
    yield f"a first verdict: {_timed(home, 'words', 'judge', rows)}"
    yield f"a game against bots: {_timed(home, 'solo', 'uno-flip', *_SHORT_GAME)}"


def long_game(folder: Path) -> Iterator[str]:
    """Two laptops play UNO Flip. It takes a quarter of an hour."""
    with Crowd(folder) as crowd:
        crowd.play(0, "host", "uno-flip", "--set", "target=100000", "--port", 0, "--auto")
        crowd.play(1, "join", crowd.until(lambda e: e["event"] == "table")[2]["address"], "--auto")
        dealt = {}
        while len(dealt) < ROUNDS:
            _, at, event = crowd.until(lambda event: event.get("kind") == "dealt")
            dealt.setdefault(event["args"]["round"], at)
        first = (dealt[51] - dealt[1]) / 50
        last = (dealt[ROUNDS] - dealt[ROUNDS - 50]) / 50
        memory = crowd.processes[0].memory_info().rss / 1e6
        yield f"a round takes {first:.1f} s at first and {last:.1f} s at last; {memory:.0f} MB"

        crowd.processes[1].kill()
        crowd.processes[1].wait()
        crowd.until(lambda event: event["event"] == "waiting")
        start = time.perf_counter()
        crowd.play(1, "resume", "--auto")
        laptop = None
        while laptop != 0:  # the one that resumes tells the whole game again
            laptop, end, _ = crowd.until(lambda event: event["event"] == "log", patience=300)
        yield f"resume, until the game goes on: {end - start:.0f} s"

        for laptop in crowd.processes:
            crowd.send(laptop, {"do": "stop"})
        file = Path(crowd.until(lambda event: event["event"] == "over", patience=300)[2]["file"])
    yield f"its file has {file.stat().st_size / 1e6:.0f} MB"
    yield f"verify: {_timed(folder / '0', 'verify', file)}"


def _fill(home: Path) -> None:
    for name in ("games", "packs", "words"):
        (home / name).mkdir(parents=True)
    game = CHECKOUT / "tests" / "samples" / "release-2" / "uno-flip.p2pgame"
    for n in range(GAMES):
        shutil.copy(game, home / "games" / f"2026-01-01-{n:06}-uno-flip.p2pgame")
    pack = (CHECKOUT / "examples" / "go_fish.py").read_text("utf-8")
    for n in range(PACKS):
        (home / "packs" / f"pack_{n}.py").write_text(pack.replace('"go-fish"', f'"fish-{n}"'))
    random = Random(0)
    words = ("".join(random.choices(ascii_lowercase, k=10)) for _ in range(WORDS))
    (home / "words" / "animal.txt").write_text("\n".join(words))


def _open_lobby(home: Path) -> tuple[float, float]:
    """The seconds that it takes, and the megabytes."""
    from tests.support.terminal import Terminal

    start = time.perf_counter()
    screen = Terminal(home, "--name", "Ann")
    screen.wait_for("Play against bots")
    took = time.perf_counter() - start
    memory = psutil.Process(screen.process.pid).memory_info().rss
    screen.close()
    return took, memory / 1e6


def _timed(home: Path, *args: object) -> str:
    """Run a command to its end."""
    start = time.perf_counter()
    process = psutil.Popen(
        [sys.executable, "-m", "p2pcards", *map(str, args)],
        env=os.environ | {"P2PCARDS_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    most = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            most = max(most, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"{args} failed")
    return f"{time.perf_counter() - start:.1f} s, {most / 1e6:.0f} MB"

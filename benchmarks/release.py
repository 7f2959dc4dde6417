"""This checkout beside the last release, in one run, so that the machine's mood cancels out."""

import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from .crowd import CHECKOUT, Crowd

RELEASE = "9148f18"
FIRST_RELEASE = "6317488"
SLOW_SYNC_MS = 10
_LAPTOPS = 4
_TABLES = 3
#: A pile of 112 cards lasts for so many draws of five.
_DRAWS_OF_FIVE = 22


def install(folder: Path, commit: str = RELEASE) -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = folder / commit
    source = f"git+{CHECKOUT.as_uri()}@{commit}"
    subprocess.run([*pip, "--no-deps", "--target", target, source], check=True, capture_output=True)
    return target


def moves(folder: Path) -> Iterator[str]:
    release = install(folder)
    for sync_ms in (0, SLOW_SYNC_MS):
        yield f"syncs slowed by {sync_ms} ms: {_beside(release, folder, 'turns', sync_ms)}"


def draws(folder: Path) -> Iterator[str]:
    release = install(folder)
    for sync_ms in (0, SLOW_SYNC_MS):
        one_card = _beside(release, folder, "draws", sync_ms)
        yield f"syncs slowed by {sync_ms} ms, one card: {one_card}"
        drills = [(CHECKOUT, "fives"), (CHECKOUT, "draws")]
        five, one = _in_turn(folder, drills, _DRAWS_OF_FIVE, sync_ms)
        yield f"syncs slowed by {sync_ms} ms, five cards: {_compared(five, one, 'one')}"


def idle(folder: Path) -> Iterator[str]:
    """A table of four at which nobody moves. The last laptop then comes back with the screen."""
    for name, source in _versions(folder).items():
        with Crowd(folder / name, source=source) as crowd:
            crowd.seat("uno-flip", _LAPTOPS)
            crowd.send(0, {"do": "start"})
            crowd.until(lambda event: event["event"] == "ask")
            leader, other = _idle_shares([crowd.processes[0], crowd.processes[1]], time.sleep)
            yield f"{name}, with --json: the leader {leader:.1f}% of a core, another {other:.1f}%"
            if source == CHECKOUT and sys.platform != "win32":
                yield f"{name}, with the screen: {_idle_screen(crowd)}"


def show_help(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "p2pcards", "--help"]
    for name, source in _versions(folder).items():
        run = partial(subprocess.run, command, cwd=source, capture_output=True, check=True)
        yield f"{name}: {1000 * median(timeit.repeat(run, number=1, repeat=21)):.0f} ms"


def _versions(folder: Path) -> dict[str, Path]:
    first = install(folder, FIRST_RELEASE)
    return {"this checkout": CHECKOUT, "the release": install(folder), "the first release": first}


def _idle_screen(crowd: Crowd) -> str:
    from tests.support.terminal import Terminal

    last = _LAPTOPS - 1
    crowd.processes[last].kill()
    crowd.processes[last].wait()
    screen = Terminal(crowd.folder / str(last), "resume")
    screen.wait_for("UNO Flip")
    process = psutil.Process(screen.process.pid)
    (share,) = _idle_shares([process], screen.read)
    megabytes = process.memory_info().rss / 1e6
    screen.close()
    return f"{share:.1f}% of a core, {megabytes:.0f} MB"


def _idle_shares(processes: list[psutil.Process], wait: Callable[[float], None]) -> list[float]:
    """Each one's percentage of a core, once the deal has had some seconds to end."""
    for seconds in (4, 15):
        for process in processes:
            process.cpu_percent()
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            wait(0.5)
    return [process.cpu_percent() for process in processes]


def _beside(release: Path, folder: Path, game: str, sync_ms: int) -> str:
    """How this checkout compares with the release in one drill."""
    ours, theirs = _in_turn(folder, [(CHECKOUT, game), (release, game)], 100, sync_ms)
    return _compared(ours, theirs, "the release")


def _in_turn(folder: Path, drills: list[tuple[Path, str]], count: int, sync_ms: int) -> list[float]:
    """The median time of each drill, at tables that take turns to move."""
    times: list[list[float]] = [[] for _ in drills]
    for table in range(_TABLES):
        with ExitStack() as stack:
            laps = []
            for n, (source, game) in enumerate(drills):
                homes = folder / f"{drills[0][1]}-{sync_ms}-{table}-{n}"
                crowd = stack.enter_context(Crowd(homes, source=source, sync_ms=sync_ms))
                laps.append(crowd.drill(game, _LAPTOPS))
            for _ in range(count):
                for taken, lap in zip(times, laps, strict=True):
                    taken.append(next(lap))
    return [median(taken) for taken in times]


def _compared(ours: float, theirs: float, other: str) -> str:
    return f"p50 {ours:.1f} ms; {other} {theirs:.1f} ms; ratio {ours / theirs:.2f}"

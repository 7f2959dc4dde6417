"""Real processes on loopback, timed from a line written to one until the lines read from all."""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from .crowd import Crowd


def moves(folder: Path) -> Iterator[str]:
    for laptops in (4, 10):
        with Crowd(folder / str(laptops)) as crowd:
            ours = median(islice(crowd.drill("turns", laptops), 300))
        with Crowd(folder / "relay") as crowd:
            bare = median(islice(crowd.relay(laptops), 300))
        yield f"{laptops} laptops: p50 {ours:.1f} ms; a bare relay {bare:.1f} ms"


def long_game(folder: Path) -> Iterator[str]:
    with Crowd(folder) as crowd:
        times = []
        sizes = []
        for took in islice(crowd.drill("turns", 4), 5000):
            times.append(took)
            if len(times) in (500, 2750, 5000):
                sizes.append(f"{crowd.processes[0].memory_info().rss / 1e6:.0f}")
    first = median(times[:500])
    last = median(times[-500:])
    yield f"p50 {first:.1f} ms in moves 1-500, {last:.1f} ms in 4501-5000"
    yield f"{', '.join(sizes)} MB after 500, 2750 and 5000 moves"


def deal(folder: Path) -> Iterator[str]:
    for laptops in (4, 10):
        with Crowd(folder / str(laptops)) as crowd:
            crowd.seat("uno-flip", laptops)
            before = crowd.cpu()
            start = crowd.send(0, {"do": "start"})
            end = crowd.until(lambda event: event["event"] == "ask")[1]
            most = max(after - then for after, then in zip(crowd.cpu(), before, strict=True))
        yield f"{laptops} laptops: {end - start:.1f} s; at most {most:.1f} s of processor a member"


def rejoin(folder: Path) -> Iterator[str]:
    with Crowd(folder) as crowd:
        crowd.seat("uno-flip", 4)
        crowd.send(0, {"do": "start"})
        played = 0
        while True:
            n, _, ask = crowd.until(lambda event: event["event"] in ("ask", "over"))
            if ask["event"] == "over":
                yield "the game ended early; run this again"
                return
            mine = [move for move in ask["moves"] if not move.get("aside")]
            best = max(seat["score"] for seat in ask["view"]["seats"])
            if mine and (best >= 300 or ask["about"]["round"] >= 9):
                break
            if mine:
                played += 1
                crowd.send(n, {"ask": ask["id"], "move": mine[0]["id"]})
        crowd.processes[n].kill()
        crowd.processes[n].wait()
        start = time.perf_counter()
        crowd.play(n, "resume")
        end = crowd.until(lambda event: event["event"] == "ask")[1]
        where = f"in round {ask['about']['round']}, {played} moves in"
        yield f"{end - start:.1f} s from start to turn, {where}"


def start(folder: Path) -> Iterator[str]:
    with Crowd(folder) as crowd:
        crowd.seat("uno-flip", 1)
        yield f"to a listed table: {median(_see_table(crowd) for _ in range(5)):.2f} s"


def _see_table(crowd: Crowd) -> float:
    """In the lobby; on Windows, where there is no pseudo-terminal to read, with `tables`."""
    begun = time.perf_counter()
    if sys.platform == "win32":
        crowd.spawn(len(crowd.processes), "-m", "p2pcards", "tables", "--json")
        return crowd.until(lambda event: event["event"] == "table")[1] - begun
    from tests.support.terminal import Terminal

    screen = Terminal(crowd.folder / "lobby", "--name", "Ann")
    screen.wait_for("Sit down")
    took = time.perf_counter() - begun
    screen.close()
    return took

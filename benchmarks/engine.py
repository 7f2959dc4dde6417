"""The engine alone: one process, an open dealer and nothing signed."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import median

from p2pcards.api import Level
from p2pcards.packs.shelf import Shelf
from p2pcards.testing._playout import Playout


def simulate(folder: Path) -> Iterator[str]:
    import rlcard

    playout, seeds, env = _uno([None, None]), count(), rlcard.make("uno")

    def rlcard_game() -> int:
        state, steps = env.reset()[0], 0
        while not env.is_over():
            state, steps = env.step(random.choice(list(state["legal_actions"])))[0], steps + 1
        return steps

    # In turns, so that a busy machine slows both alike.
    laps = [
        (_rate(lambda: playout.play(str(next(seeds))).moves), _rate(rlcard_game)) for _ in range(9)
    ]
    ours, theirs = (median(rates) for rates in zip(*laps, strict=True))
    share = median(a / b for a, b in laps)
    yield f"{ours:.0f} decisions a second; RLCard {theirs:.0f}; a share of {share:.2f}"


def bots(folder: Path) -> Iterator[str]:
    for level in Level:
        playout = _uno([level, None])
        wins = sum(playout.play(str(seed)).match.winners == ["Bot 1"] for seed in range(200))
        yield f"{level.value} against random, two seats to 500: wins {wins} of 200"


def _uno(levels: Sequence[Level | None]) -> Playout:
    book = Shelf().rulebook("uno-flip")
    return Playout(book.game, book.choose({}, []), levels)


def _rate(play: Callable[[], int]) -> float:
    decisions, start = 0, time.process_time()
    while (took := time.process_time() - start) < 1:
        decisions += play()
    return decisions / took

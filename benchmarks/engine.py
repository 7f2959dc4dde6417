"""The engine alone: one process, an open dealer and nothing signed."""

import gc
import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import median

from p2pcards.api import Level
from p2pcards.cli.simulate import COLLECT_AFTER
from p2pcards.engine.lineup import Lineup
from p2pcards.packs.registry import PackRegistry


def simulate(folder: Path) -> Iterator[str]:
    import rlcard

    gc.set_threshold(COLLECT_AFTER)
    lineup = _uno([None, None])
    seeds = count()
    env = rlcard.make("uno")

    def rlcard_game() -> int:
        state = env.reset()[0]
        steps = 0
        while not env.is_over():
            state = env.step(random.choice(list(state["legal_actions"])))[0]
            steps = steps + 1
        return steps

    # In turns, so that a busy machine slows both alike.
    laps = [
        (_rate(lambda: lineup.play(str(next(seeds))).moves), _rate(rlcard_game)) for _ in range(9)
    ]
    ours, theirs = (median(rates) for rates in zip(*laps, strict=True))
    share = median(a / b for a, b in laps)
    yield f"{ours:.0f} decisions a second; RLCard {theirs:.0f}; a share of {share:.2f}"


def _uno(levels: Sequence[Level | None]) -> Lineup:
    book = PackRegistry().rulebook("uno-flip")
    return Lineup(book.game, book.choose({}, []), levels)


def _rate(play: Callable[[], int]) -> float:
    decisions = 0
    start = time.process_time()
    while (took := time.process_time() - start) < 1:
        decisions += play()
    return decisions / took

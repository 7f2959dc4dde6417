"""The engine alone: one process, an open dealer and nothing signed."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import median

from p2pcards.api import Level
from p2pcards.engine.lineup import Lineup
from p2pcards.packs.registry import PackRegistry

_GAMES = 200
#: Each game with its number of seats.
_DUELS = {"uno-flip": 2, "hearts": 4, "spades": 4, "gin-rummy": 2, "holdem": 2}
_DUELS |= {"stadt-land-fluss": 2}


def simulate(folder: Path) -> Iterator[str]:
    import rlcard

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


def bots(folder: Path) -> Iterator[str]:
    """Every second seat is a bot of one level, and the rest pick at random."""
    registry = PackRegistry()
    for game, seats in _DUELS.items():
        book = registry.rulebook(game)
        values = book.choose({}, registry.languages)
        bots = {f"Bot {seat + 1}" for seat in range(0, seats, 2)}
        shares = []
        for level in Level:
            levels = [level, None] * (seats // 2)
            lineup = Lineup(book.game, values, levels, registry.word_lists)
            wins = sum(set(lineup.play(str(n)).match.winners) <= bots for n in range(_GAMES))
            shares.append(f"{level.value} {wins / _GAMES:.0%}")
        yield f"{game}, {seats} seats: {', '.join(shares)}"


def _uno(levels: Sequence[Level | None]) -> Lineup:
    book = PackRegistry().rulebook("uno-flip")
    return Lineup(book.game, book.choose({}, []), levels)


def _rate(play: Callable[[], int]) -> float:
    decisions = 0
    start = time.process_time()
    while (took := time.process_time() - start) < 1:
        decisions += play()
    return decisions / took

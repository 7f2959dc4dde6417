"""Prints every figure in `docs/benchmarks.md`. Run `python -m benchmarks [NAME ...]`."""

import os
import sys
import tempfile
from pathlib import Path

from . import (
    bots,
    deals,
    engine,
    field,
    games,
    loss,
    luck,
    machine,
    pages,
    races,
    release,
    scale,
    tables,
    words,
)

BENCHMARKS = {
    "machine": machine.run,
    "moves": tables.moves,
    "long-game": tables.long_game,
    "deal": tables.deal,
    "first-deal": deals.first,
    "later-deal": deals.later,
    "full-folder": scale.full_folder,
    "500-rounds": scale.long_game,
    "release-moves": release.moves,
    "draw": release.draws,
    "night": games.night,
    "speed": games.speed,
    "rejoin": tables.rejoin,
    "idle": release.idle,
    "start": tables.start,
    "help": release.show_help,
    "loss": loss.light,
    "heavy-loss": loss.heavy,
    "races": races.run,
    "pages": pages.nine,
    "tap": pages.tap,
    "page-races": pages.races,
    "scan": pages.scan,
    "page-start": pages.start,
    "simulate": engine.simulate,
    "levels": bots.levels,
    "any-pack": bots.any_pack,
    "luck": luck.crazy_eights,
    "poker": bots.poker,
    "thinking": bots.thinking,
    "hearts": field.hearts,
    "gin": field.gin,
    "words": words.run,
    "answers": words.answers,
    "frequent": words.frequent,
    "people": words.people,
}


def main() -> None:
    os.environ |= {"P2PCARDS_INTERFACES": "127.0.0.1", "LANGUAGE": "en"}
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"There is no {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for line in BENCHMARKS[name](Path(folder)):
                print(f"{name:10} {line}", flush=True)


if __name__ == "__main__":  # a worker process imports this module too
    main()

"""`p2pcards simulate`: whole games between bots, on all cores."""

import gc
import multiprocessing
import os
import secrets
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from p2pcards.api import Level, PackError, SearchBot
from p2pcards.engine.lineup import Lineup
from p2pcards.packs.options import Value
from p2pcards.packs.registry import PackRegistry
from p2pcards.ui.lines.json_lines import Simulated, emit

from .setup import check_seats, chosen_values, open_game, open_registry, progress, translator
from .summary import Summary

#: Quick games go to a worker in batches of up to so many, because passing one on takes time too.
_LARGEST_BATCH = 20
#: Nobody waits for a screen here, so the garbage collector may run seldom. That saves a tenth.
COLLECT_AFTER = 200_000


@dataclass(frozen=True)
class _Series:
    """The games to play, described so that another process can load the pack and play any one."""

    game: str
    pack_file: Path | None
    values: Mapping[str, Value]
    levels: list[Level | None]
    searches: bool
    seed: str
    is_json: bool


class _Player:
    """Plays the games of a series. Each worker process has one."""

    def __init__(self, series: _Series, registry: PackRegistry | None = None) -> None:
        self._series = series
        self._registry = registry
        gc.set_threshold(COLLECT_AFTER)

    @cached_property
    def _lineup(self) -> Lineup:
        series = self._series
        registry = self._registry or open_registry(extra=series.pack_file, quiet=True)
        rules = registry.rulebook(series.game).compose(series.values)
        return Lineup(rules, series.values, series.levels, registry.word_lists, series.searches)

    def play(self, number: int) -> Simulated:
        series = self._series
        advice = f"in game {number} of seed {series.seed}. Run: p2pcards pack check {series.game}"
        try:
            played = self._lineup.play(f"{series.seed} {number}")
        except (Exception, SystemExit) as error:
            raise PackError(f"The pack failed ({error}) {advice}") from None
        match = played.match
        if match.crash or match.box.lost():
            raise PackError(f"The pack failed ({match.crash or 'it lost a card'}) {advice}")
        digest = match.event_log.digest() if series.is_json else ""
        return Simulated(match.scores, match.winners, played.moves, digest)


def run(args: Namespace) -> None:
    registry = open_game(args)
    _ = translator()
    game = registry.rulebook(args.game).game
    values = chosen_values(registry, args, _.language)
    seats = args.players or max(game.players[0], min(4, game.players[-1]))
    check_seats(game, seats)
    names = args.level or ["random" if game.bot is SearchBot else "normal"]
    levels = [None if name == "random" else Level(name) for name in (names * seats)[:seats]]
    seed = secrets.token_hex(3) if args.seed is None else args.seed
    series = _Series(args.game, registry.extra, values, levels, bool(args.level), seed, args.json)
    summary = Summary([level.value if level else "random" for level in levels])
    is_listing = args.json and sys.stdout.isatty()  # those lines are progress enough
    with (
        _playing(series, args.games, registry) as results,
        progress(game.title, args.games, wanted=not is_listing, is_slow=series.searches) as bar,
    ):
        for result in results:
            summary.add(result)
            bar.update()
            if args.json:
                emit(result)
    if not args.json:
        print(*summary.lines(_, seed), sep="\n")
        if not args.level and game.bot is SearchBot:
            print(_("For bots that think, add --level normal. They take much longer."))


@contextmanager
def _playing(series: _Series, games: int, registry: PackRegistry) -> Iterator[Iterator[Simulated]]:
    """The results in order, which are the same however many cores there are."""
    numbers = range(1, games + 1)
    workers = min(games, _cores())
    if workers == 1:
        yield map(_Player(series, registry).play, numbers)
        return
    batch = 1 if series.searches else min(_LARGEST_BATCH, 1 + games // (workers * _LARGEST_BATCH))
    with multiprocessing.Pool(workers, _start_worker, (series,)) as pool:
        yield pool.imap(_play_in_worker, numbers, batch)


def _cores() -> int:
    """Those that this process may use. Only Linux can say that, and Windows takes at most 61."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)


_player: _Player


def _start_worker(series: _Series) -> None:
    global _player
    _player = _Player(series)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process ends the workers
    if series.is_json:
        sys.stdout = sys.stderr


def _play_in_worker(number: int) -> Simulated:
    return _player.play(number)

"""`p2pcards pack check`."""

import os
import sys
import threading
import time
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from p2pcards.api import PackError
from p2pcards.checker.tracing import compare_runs
from p2pcards.checker.trial import Finding, Trial
from p2pcards.errors import PACK_ERRORS, Crash, is_ours
from p2pcards.installation import own_command, quoted
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.storage.home import Home
from p2pcards.ui.translator import Translator

from .setup import loaded_pack, module_of, progress

_STUCK = 60.0


def run(args: Namespace) -> int:
    path = Path(args.target)
    if path.exists() or path.suffix.lower() == ".py":
        file = module_of(path)
        registry = PackRegistry(extra=file)
        target = ["", str(file)]
        subjects = _subjects(registry, str(file))
    else:
        registry = PackRegistry(home := Home.find().path)
        target = [str(home), ""]
        subjects = [(registry.rulebook(args.target), [])]
    failed = False
    for book, rules in subjects:
        checking = _Checking(registry, book, rules, args.target, [*target, book.game.id])
        failed |= not checking.run(args.seed, args.seconds / len(subjects))
    return int(failed)


@dataclass(eq=False)
class _Checking:
    """Plays trials of one game until one has a finding, or the time is up."""

    _registry: PackRegistry
    _book: Rulebook
    _rules: Sequence[str]
    _typed: str
    _target: list[str]

    _seed: int = 0

    def run(self, seed: int | None, seconds: float) -> bool:
        game = self._book.game
        deadline = time.monotonic() + seconds
        thorough = {0, min(1, len(game.players) - 1), len(game.players) + 2}
        finding = None
        leaks: dict[tuple[str, str], None] = {}
        with progress(game.id) as bar:
            for self._seed in count() if seed is None else [seed]:
                if seed is None and self._seed > max(thorough) and time.monotonic() > deadline:
                    break
                with _watchdog(self._report):
                    finding = self._trial().run()
                    if self._seed in thorough or seed is not None:
                        finding = self._look_closer(finding)
                        leaks |= dict.fromkeys([] if finding else self._trial().leaks())
                if finding:
                    break
                bar.update()
        if finding:
            self._report(finding)
            return False
        games = f"{self._seed} games {Translator('en').seats_wanted(game.players)}"
        print(f"{game.id}: no faults in {games if seed is None else f'seed {seed}'}.")
        if leaks:
            print("  Until a deal ends, laptops learn this beyond what their own seats see:")
        else:
            print("  Until a deal ends, no laptop learnt more than its own seats saw.")
        for where, what in leaks:
            print(f"  {where}: {what}")
        return True

    def _trial(self) -> Trial:
        return Trial(self._registry, self._book, self._seed, self._rules)

    def _look_closer(self, finding: Finding | None) -> Finding | None:
        """Run the slow checks.

        Randomness in a pack causes all sorts of faults, so it comes first.
        """
        if finding and finding.kind in ("endless game", "hidden face", "missing await", "mistake"):
            return finding
        return (
            compare_runs(self._target, self._seed, self._rules)
            or finding
            or self._trial().run_sealed()
        )

    def _report(self, finding: Finding) -> None:
        trial = self._trial()
        options = " ".join(f"{name}={value}" for name, value in trial.values.items())
        print(f"{finding.where}: {finding.kind}: {finding.detail}")
        print(f"  in {self._book.game.id}, with {trial.seats} seats {options}".rstrip())
        replay = f"{own_command()} pack check {quoted(self._typed)} --seed {self._seed}"
        print(f"  Replay it with: {replay}", flush=True)


@contextmanager
def _watchdog(report: Callable[[Finding], None]) -> Iterator[None]:
    """Report a pack that is stuck in a loop, and exit.

    Such a loop never awaits. So only another thread can notice it, and nothing can interrupt it.
    """
    watched = threading.get_ident()

    def bark() -> None:
        stack = traceback.extract_stack(sys._current_frames()[watched])
        theirs = [frame for frame in stack[2:] if not is_ours(frame.filename)] or stack
        where = f"{theirs[-1].filename}:{theirs[-1].lineno}"
        report(Finding("endless game", where, f"one game has run for {_STUCK:.0f} s"))
        os._exit(1)

    timer = threading.Timer(_STUCK, bark)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _subjects(registry: PackRegistry, name: str) -> list[tuple[Rulebook, list[str]]]:
    """A pack's games, and the games that its house rules are for."""
    pack = loaded_pack(registry, name)
    games = dict[str, list[str]]()
    for game in pack.games:
        games[game] = []
    for game, option in (rule for rule in pack.house_rules if rule[0] not in pack.games):
        games.setdefault(game, []).append(option)
    for each in pack.word_lists:
        try:
            words = list(each.words() if callable(each.words) else each.words)
        except PACK_ERRORS as error:
            raise PackError(f"The pack {name} has a problem: {Crash.of(error)}") from None
        if not words or not all(isinstance(word, str) for word in words):
            raise PackError(f"The pack {name} has a problem: {each.category} holds no words.")
        print(f"{each.language} {each.category}: {len(words)} words.")
    return [(registry.rulebooks[game], rules) for game, rules in games.items()]

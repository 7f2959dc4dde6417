"""Finding the line at which a pack stops being deterministic.

One seed is played in two fresh interpreters, whose hash seeds, memory layouts, global randomness
and clocks differ. Each lists the calls that the pack makes to its table, and the lists are
compared. Calls to the global `random` and to clocks are caught in the act.
"""

import inspect
import json
import os
import random
import subprocess
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from types import FrameType
from typing import Any

from p2pcards import engine
from p2pcards.api import Colour, Face, Offer
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.cards import Card, Pile
from p2pcards.engine.seats import Seat
from p2pcards.errors import is_ours
from p2pcards.packs.registry import PackRegistry

from .trial import Finding, Trial

_ENGINE = str(Path(engine.__file__).parent)
_CALLS = 30_000
_GLOBAL_RANDOM = inspect.getattr_static(random, "random").__self__
_CLOCKS = {"time", "time_ns", "monotonic", "monotonic_ns", "perf_counter", "perf_counter_ns"}
_CLOCKS |= {"localtime", "gmtime", "process_time", "now", "today", "utcnow", "urandom"}


def compare_runs(target: Sequence[str], seed: int, rules: Sequence[str]) -> Finding | None:
    """`target` is the home, the extra pack (either may be empty) and the game's id."""
    command = [sys.executable, "-m", __name__, *target, str(seed), *rules]
    runs = [
        subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": n})
        for n in (str(2 * seed + 1), str(2 * seed + 2))
    ]
    outputs = [run.communicate()[0].splitlines() for run in runs]
    if any(run.returncode for run in runs):
        return Finding("crash", target[1] or target[2], "it cannot be played in a new interpreter")
    first, second = (json.loads(lines[-1]) for lines in outputs)
    if first["impure"]:
        where, what = first["impure"]
        return Finding("not deterministic", where, f"it calls {what}; use table.pick, or shuffle")
    for one, other in zip([*first["calls"], None], [*second["calls"], None], strict=False):
        if one != other:
            why = "two runs of one seed part here: is it the order of a set, or an id()?"
            return Finding("not deterministic", (one or other or [""])[0], why)
    return None


class _Tracer:
    """A profiler that lists a pack's calls to the engine, and spots chance and clocks."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, int]] = []
        self.impure: tuple[str, str] | None = None
        self._files: dict[str, bool] = {}

    def profile(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and self._is_pack(frame):
            chancy = called.__name__ in _CLOCKS or _is_unseeded(getattr(called, "__self__", None))
            if chancy and self._in_game(frame):
                self.impure = self.impure or (_place(frame), f"{called.__name__}()")
        if event != "call" or frame.f_back is None or not self._is_pack(frame.f_back):
            return
        module = frame.f_globals.get("__name__")
        values = frame.f_locals
        if module == "random" and _is_unseeded(values.get("self")) and self._in_game(frame.f_back):
            self.impure = self.impure or (_place(frame.f_back), f"random.{frame.f_code.co_name}()")
        elif frame.f_code.co_filename.startswith(_ENGINE):
            told = f"{frame.f_code.co_name} {_describe(list(values.values()))}"
            self.calls.append((_place(frame.f_back), zlib.crc32(told.encode(errors="replace"))))
            if len(self.calls) >= _CALLS:
                self.report()
                os._exit(0)

    def report(self) -> None:
        sys.setprofile(None)
        print("\n" + json.dumps({"calls": self.calls, "impure": self.impure}), flush=True)

    def _is_pack(self, frame: FrameType) -> bool:
        name = frame.f_code.co_filename
        if name not in self._files:
            self._files[name] = not is_ours(name)
        return self._files[name]

    def _in_game(self, frame: FrameType) -> bool:
        """Whether this is the pack's game at work. Its bots may do as they like."""
        caller: FrameType | None = frame
        while caller and self._is_pack(caller):
            caller = caller.f_back
        if caller is None or caller is frame:
            return False
        is_bot = isinstance(caller.f_locals.get("self"), Autopilot)
        return caller.f_code.co_filename.startswith(_ENGINE) and not is_bot


def _is_unseeded(generator: object) -> bool:
    return generator is _GLOBAL_RANDOM or isinstance(generator, random.SystemRandom)


def _place(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def _describe(value: object) -> str:
    match value:
        case Card():
            return f"card {value.id}"
        case Pile():
            return f"pile {value.box.piles.index(value)}"
        case Seat():
            return f"{value.name} {value.score}"
        case dict():
            return _describe(list(value.items()))
        case list() | tuple() | set() | frozenset():
            return ",".join(map(_describe, value))
        case Offer():
            return _describe([value.seat, value.name, value.choices])
        case str() | int() | float() | Face() | Colour():
            return repr(value)
    return ""


def _main(home: str, extra: str, game: str, seed: str, *rules: str) -> None:
    registry = PackRegistry(Path(home) if home else None, Path(extra) if extra else None)
    trial = Trial(registry, registry.rulebook(game), int(seed), rules)
    tracer = _Tracer()
    sys.setprofile(tracer.profile)
    trial.run()
    if match := trial.match:
        tracer.calls.append((trial.where(), zlib.crc32(repr(match.scores).encode())))
    tracer.report()


if __name__ == "__main__":
    _main(*sys.argv[1:])

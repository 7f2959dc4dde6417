"""How strong the bots are. Each game is played twice, with the sides changed over."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import Any

from p2pcards.api import Bot, Level, Plan, View
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.lineup import Lineup
from p2pcards.packs.registry import PackRegistry

from .crowd import Crowd, spread

_ROOT = Path(__file__).parent.parent
#: Each game with its options, its seats and how many games are played from both sides.
_GAMES_OF_SKILL = [
    ("uno-flip", 2, 200),
    ("stadt-land-flip", 2, 20),
    ("stadt-land-fluss", 2, 20),
    ("holdem", 2, 100),
    ("liars-dice", 2, 300),
    ("memory", 2, 300),
    ("speed", 2, 50),
    ("werewolf", 8, 300),
    ("hearts --set target=1", 4, 80),
    ("gin-rummy --set target=1", 2, 100),
    ("spades --set target=1", 4, 120),
]
_PACKS_WITH_NO_BOT = [
    ("examples/golf.py", 2, 40),
    ("examples/president.py", 4, 20),
    ("examples/crazy-eights/crazy_eights.py", 2, 150),
    ("benchmarks/packs/scopa.py", 2, 40),
    ("benchmarks/packs/plain_spades.py --set target=1", 4, 15),
]
_FIREWORKS_GAMES = 500
_POKER_GAMES = 200
_CHATS = 200


def levels(folder: Path) -> Iterator[str]:
    for level in Level:
        games = _simulate("fireworks", [level.value] * 3, _FIREWORKS_GAMES)
        yield f"fireworks, three {level.value}: {with_error([g['scores']['Bot 1'] for g in games])}"
    for game, seats, count in _GAMES_OF_SKILL:
        for one, other in (("normal", "easy"), ("hard", "normal")):
            yield f"{game}, {one} against {other}: {_duel(game, seats, count, one, other)}"


def any_pack(folder: Path) -> Iterator[str]:
    for pack, seats, count in _PACKS_WITH_NO_BOT:
        yield f"{pack}, normal against random: {_duel(pack, seats, count, 'normal', 'random')}"


def with_error(numbers: Sequence[float], scale: float = 1) -> str:
    return f"{scale * mean(numbers):.1f} ± {scale * stdev(numbers) / len(numbers) ** 0.5:.1f}"


def _duel(game: str, seats: int, count: int, one: str, other: str) -> str:
    shares = []
    leads = []
    for side, pair in enumerate(([one, other], [other, one])):
        ours = [f"Bot {seat + 1}" for seat in range(side, seats, 2)]
        games = _simulate(game, pair * (seats // 2), count)
        shares.append([_share(each["winners"], ours) for each in games])
        leads.append([_lead(each["scores"], ours) for each in games])
    share = with_error([mean(both) for both in zip(*shares, strict=True)], 100)
    lead = with_error([mean(both) for both in zip(*leads, strict=True)])
    return f"{share}% of the wins, and {lead} points more, in {count} games from both sides"


def _lead(scores: dict[str, int], ours: Sequence[str]) -> float:
    theirs = [score for name, score in scores.items() if name not in ours]
    return mean(scores[name] for name in ours) - mean(theirs)


def _share(winners: Sequence[str], ours: Sequence[str]) -> float:
    return mean(name in ours for name in winners) if winners else 0.5


def _simulate(game: str, levels: Sequence[str], count: int) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "p2pcards", "simulate", *game.split(), "--json"]
    command += [f"--players={len(levels)}", f"--games={count}", "--seed=benchmark"]
    command += [f"--level={level}" for level in levels]
    return list(map(json.loads, subprocess.check_output(command, cwd=_ROOT).splitlines()))


class _Stubborn(Bot):
    """It always raises, by `pots` times the pot or by the least. With None, it always calls."""

    pots: int | None = None

    def choose(self, view: View) -> Plan | None:
        for move in view.moves:
            if move.amount and self.pots is not None:
                wanted = max(move.amount[0], self.pots * view.about["pot"])
                return Plan(move, amount=min(wanted, move.amount[-1]))
        return Plan(view.moves[0])


def poker(folder: Path) -> Iterator[str]:
    book = PackRegistry().rulebook("holdem")
    habits = {"calls": None, "raises the least": 0, "raises to two pots": 2, "goes all in": 1000}
    for level in (Level.NORMAL, Level.HARD):
        lineup = Lineup(book.game, book.choose({}, []), [level] * 2)
        for habit, pots in habits.items():
            shares = [
                mean(_poker_game(lineup, str(n), side, pots) for side in (0, 1))
                for n in range(_POKER_GAMES)
            ]
            yield f"{level.value} against one who always {habit}: {with_error(shares, 100)}%"


def _poker_game(lineup: Lineup, seed: str, side: int, pots: int | None) -> float:
    local, pilots = lineup.begin(f"benchmark {seed}")
    rival = _Stubborn(Level.EASY, Random(), ())
    rival.pots = pots
    pilots[1 - side] = Autopilot(rival, 1 - side, 1)
    while local.step(pilots):
        pass
    return _share(local.match.winners, [f"Bot {side + 1}"])


def thinking(folder: Path) -> Iterator[str]:
    """How a laptop bears up while its hard bots think: its memory, and how soon chat is passed on.

    The one person moves at once, so some bot is due to move nearly all of the time.
    """
    for game in ("hearts", str(_ROOT / "examples/president.py")):
        for level in ("easy", "hard"):
            name = f"{Path(game).stem}, {level}"
            with Crowd(folder / name) as crowd:
                times, megabytes = _chat_beside_bots(crowd, game, level)
            yield f"{name}: {spread(times)}, at most {max(times):.0f} ms and {megabytes:.0f} MB"


def _chat_beside_bots(crowd: Crowd, game: str, level: str) -> tuple[list[float], float]:
    options = ("--bots", 3, "--level", level, "--json", "--name", "Ann")
    crowd.spawn(0, "-m", "p2pcards", "solo", game, *options)
    crowd.until(lambda event: event["event"] == "ask")
    times = []
    most = 0
    for n in range(_CHATS):
        crowd.settle()
        if (ask := crowd.asks.pop(0, None)) and ask["moves"]:
            crowd.send(0, {"ask": ask["id"], **_any_move(ask["moves"][-1])})
        time.sleep(0.1)
        start = crowd.send(0, {"do": "say", "text": str(n)})
        times.append(1000 * (crowd.until(lambda event: event["event"] == "chat")[1] - start))
        most = max(most, crowd.processes[0].memory_info().rss)
    return times, most / 1e6


def _any_move(move: dict[str, Any]) -> dict[str, Any]:
    if "count" not in move:
        return {"move": move["id"]}
    cards = [card["id"] for card in move["cards"]][: move["count"]["min"]]
    return {"move": move["id"], "cards": cards}

"""What the shipped games with unusual needs cost, on real processes on loopback."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from .crowd import Crowd, Event, spread

_LAPTOPS = 3
_MORNING = ("eaten", "quiet-night")


def night(folder: Path) -> Iterator[str]:
    """Each game's first night, which has all ten seats. Everyone picks as soon as they can."""
    with Crowd(folder / "moves") as crowd:
        moves = [*islice(crowd.drill("turns", _LAPTOPS), 100)]
    yield f"a plain move on {_LAPTOPS} laptops: {spread(moves)}"
    laps = [_first_night(folder / str(number)) for number in range(7)]
    deals, nights = zip(*laps, strict=True)
    yield f"ten seats: the deal {median(deals):.2f} s"
    yield f"ten seats: a night {median(nights):.2f} s at p50, {max(nights):.2f} s at most"


def _first_night(folder: Path) -> tuple[float, float]:
    with Crowd(folder) as crowd:
        crowd.seat("werewolf", _LAPTOPS, "--bots", 10 - _LAPTOPS)
        start = crowd.send(0, {"do": "start"})
        nightfall = crowd.until(lambda event: event.get("kind") == "night-falls")[1]
        mornings = []
        while len(mornings) < _LAPTOPS:
            n, at, event = crowd.until(bool)
            if event.get("kind") in _MORNING:
                mornings.append(at)
            elif event["event"] == "ask" and (moves := _named(event, "point")):
                crowd.send(n, {"ask": event["id"], "move": moves[0]["id"]})
    return nightfall - start, max(mornings) - nightfall


def speed(folder: Path) -> Iterator[str]:
    """A card in Speed, beside a card in UNO Flip, whose rival may also move at any time."""
    with Crowd(folder / "moves") as crowd:
        yield f"a plain move on 2 laptops: {spread([*islice(crowd.drill('turns', 2), 200)])}"
    games = {
        "speed": ("--set", "wins=100"),
        "uno-flip": ("--set", "target=100000"),
        "uno-flip with jump_in": ("--set", "target=100000", "--set", "jump_in=true"),
    }
    for name, settings in games.items():
        with Crowd(folder / name) as crowd:
            crowd.seat(name.split()[0], 2, *settings)
            yield f"a card in {name}: {spread([*islice(_cards_played(crowd), 200)])}"


def _cards_played(crowd: Crowd) -> Iterator[float]:
    """Yields the milliseconds for each card. Every move meets a table at rest."""
    crowd.send(0, {"do": "start"})
    while True:
        if not crowd.asks:
            crowd.until(lambda event: event["event"] == "ask")
        crowd.settle()
        n, ask = crowd.asks.popitem()
        moves = [move for move in ask["moves"] if not move.get("aside")]
        if cards := _named(ask, "play"):
            start = crowd.send(n, {"ask": ask["id"], "move": cards[0]["id"]})
            first = crowd.until(lambda e: e.get("kind") == "played" or e["event"] == "error")[2]
            if first["event"] != "error":  # or else the rival's move has taken it off offer
                yield 1000 * (crowd.until(lambda e: e.get("kind") == "played")[1] - start)
        elif moves:
            crowd.send(n, {"ask": ask["id"], "move": moves[0]["id"]})


def _named(ask: Event, name: str) -> list[Event]:
    return [move for move in ask["moves"] if move["name"] == name]

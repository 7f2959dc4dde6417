"""Sums up the games of `simulate`: who won how often, and how long a game takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from p2pcards.ui.lines.json_lines import Simulated
from p2pcards.ui.translator import Translator


@dataclass
class Average:
    """The mean of some numbers and its standard error, without keeping the numbers."""

    count: int = 0
    total: float = 0
    _squares: float = 0

    def add(self, number: float) -> None:
        self.count += 1
        self.total += number
        self._squares += number * number

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def error(self) -> float:
        variance = max(0, self._squares - self.total * self.mean) / (self.count - 1)
        return float((variance / self.count) ** 0.5)

    def text(self, scale: float = 1, unit: str = "") -> str:
        mean = f"{scale * self.mean:.1f}{unit}"
        return f"{mean} ± {scale * self.error:.1f}" if self.count > 1 else mean


class Summary:
    """A seat's win counts whole, even if it is shared. Among levels, a shared win is split."""

    def __init__(self, levels: Sequence[str]) -> None:
        self._levels = levels
        self._names: list[str] = []
        self._wins = [Average() for _ in levels]
        self._scores = [Average() for _ in levels]
        self._shares = {level: Average() for level in levels}
        self._moves = Average()
        self._lengths: set[int] = set()

    def add(self, game: Simulated) -> None:
        self._names = list(game.scores)
        self._moves.add(game.moves)
        self._lengths.add(game.moves)
        for name, wins, scores in zip(self._names, self._wins, self._scores, strict=True):
            wins.add(name in game.winners)
            scores.add(game.scores[name])
        winning = [self._levels[self._names.index(name)] for name in game.winners]
        for level, share in self._shares.items():
            share.add(winning.count(level) / max(1, len(winning)))

    def lines(self, _: Translator, seed: str) -> Iterator[str]:
        games = self._moves.count
        moves = int(self._moves.total)
        yield _("{n} {n:game|games}, {moves} moves, seed {seed}", n=games, moves=moves, seed=seed)
        if games > 1:
            ends = {"least": min(self._lengths), "most": max(self._lengths)}
            yield _("A game takes {n} moves, from {least} to {most}.", n=self._moves.text(), **ends)
        yield ""
        yield from _columns(self._seat_rows(_))
        if len(self._shares) > 1:
            yield ""
            yield from _columns(self._level_rows(_))
        if games > 1:
            yield ""
            yield _("± is the standard error. A gap of less than twice that may be luck.")

    def _seat_rows(self, _: Translator) -> list[list[str]]:
        rows = [[_("seat"), _("level"), _("wins"), _("of the games"), _("score")]]
        seats = zip(self._names, self._levels, self._wins, self._scores, strict=True)
        for name, level, wins, scores in seats:
            rows.append([name, level, f"{wins.total:.0f}", wins.text(100, "%"), scores.text()])
        return rows

    def _level_rows(self, _: Translator) -> list[list[str]]:
        rows = [[_("level"), _("seats"), _("of the wins"), _("by chance")]]
        for level, share in self._shares.items():
            seats = self._levels.count(level)
            by_chance = f"{seats / len(self._levels):.0%}"
            rows.append([level, str(seats), share.text(100, "%"), by_chance])
        return rows


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(map(str.ljust, row, widths)).rstrip()

"""After a game."""

from dataclasses import dataclass, field
from functools import partial

import trio

from p2pcards.api import Mood
from p2pcards.session.client import Client
from p2pcards.session.commands import CloseScores, KeepWords, StandUp, Start
from p2pcards.session.snapshot import Outcome, RoomSnapshot

from .canvas import DOUBLE, Canvas, fit, wrap
from .faces import spaced
from .game_area import GameArea
from .moves import GUARD
from .palette import GOLD, MOODS, ink
from .widgets import Hint, Item, Picker

_REASON_COLUMNS = 70


@dataclass
class Scores:
    """The final scores, a recap and the evening's tally, with the ways on from there."""

    client: Client
    area: GameArea
    outcome: Outcome
    _since: float = field(default_factory=trio.current_time)
    _picker: Picker = field(default_factory=Picker)
    _may_start: bool = False

    def hints(self) -> list[Hint]:
        _ = self.area.translator
        rematch = [("r", "R", _("rematch"))] if self._may_start else []
        return [("enter", "Enter", _("go")), *rematch]

    def key(self, key: str) -> None:
        if trio.current_time() - self._since < GUARD:  # the key was meant for the last move
            return
        if key in ("r", "R") and self._may_start:
            self.client.do(Start())
        else:
            self._picker.key(key)

    def draw(self, canvas: Canvas, room: RoomSnapshot | None) -> None:
        _ = self.area.translator
        self._may_start = room is not None and room.is_mine
        items = self._items()
        self._picker.items = items
        lines = self._lines(room)
        seats = len(self.outcome.ranking)
        spare = canvas.height - 3 - seats - len(lines) - len(items)
        gap = max(0, min(1, spare // 3))
        step = 2 if spare >= 3 + seats else 1
        page = canvas.middle(
            max(70, 3 * canvas.width // 4),
            canvas.height - spare + 3 * gap + (step - 1) * (seats - 1),
        )
        headline = spaced(_.say(self.outcome.headline), page.width - 12)
        page.area(0, 0, rows=3).on(GOLD).box(DOUBLE).centre(0, f"★  {headline}  ★")
        y = 3 + gap
        self._draw_ranking(page.area(0, y), step)
        y += step * (seats - 1) + 1 + gap
        for line, style in lines[: max(0, len(lines) + min(0, spare))]:
            page.centre(y, line, style)
            y += 1
        self._picker.draw(page.area(6, y + gap), items)

    def _draw_ranking(self, area: Canvas, step: int) -> None:
        best = max((abs(rank.score) for rank in self.outcome.ranking), default=0)
        for place, rank in enumerate(self.outcome.ranking):
            line = area.area(0, place * step, rows=1)
            style = f"{ink(rank.colour)} bold"
            line.text(1, 0, "★" if rank.has_won else "", "bold")
            line.area(3, 0, 18).fill(" ", style)
            line.text(4, 0, fit(rank.name, 16), style)
            if not best:  # it is a game with no points
                continue
            line.text(21, 0, f"{rank.score:6}", "bold")
            line.text(29, 0, "░" * round((line.width - 30) * max(0, rank.score) / best), style)

    def _lines(self, room: RoomSnapshot | None) -> list[tuple[str, str]]:
        """The lines under the ranking, with their styles. The most important come first."""
        _ = self.area.translator
        area = self.area
        lines = [(alarm, MOODS[Mood.BAD][1]) for alarm in area.alarms[-2:]]
        reason = wrap(_.say(self.outcome.reason), _REASON_COLUMNS)
        lines += [(line, "bold") for line in reason if line]
        lines += [(_.say(feat), "") for feat in self.outcome.recap[:4]]
        if area.game.is_practice:
            lines.append((_("That is how it goes. Now open a table for the others!"), "bold"))
        elif room and room.tally:
            lines.append((_.say(room.tally), "bold"))
        lines += [(line, "italic") for line in area.news.lines[-1:] if line.startswith("»")]
        lines += [(area.verdict, "italic")] if area.verdict else []
        kept = (_("The words are in your lists now."), "bold")
        return [*lines, kept] if area.game.words_file else lines

    def _items(self) -> list[Item]:
        _ = self.area.translator
        do = self.client.do
        items = [Item(_("Back to the table, for another game"), partial(do, CloseScores()))]
        if self.area.game.is_practice:  # it has no table to go back to
            items = [Item(_("Back to the lobby"), partial(do, StandUp()))]
        if self._may_start:
            items.append(Item(_("Rematch: the same game again"), partial(do, Start())))
        if self.outcome.words and not self.area.game.words_file:
            label = _("Keep for next time: {words}", words=self.outcome.words)
            items.append(Item(label, partial(do, KeepWords())))
        return items

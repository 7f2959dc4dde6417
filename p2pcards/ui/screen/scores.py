"""After a game."""

from collections.abc import Callable

from p2pcards.storage.home import Home
from p2pcards.ui import choices

from .canvas import DOUBLE, Canvas, fit
from .faces import spaced
from .game import Game
from .widgets import Item, Picker


class Scores:
    def __init__(self, game: Game, home: Home, done: Callable[[], object]) -> None:
        self.picker = Picker()
        self._game, self._home, self._done = game, home, done
        self._match = game.member.ledger.match
        self._words = list(self._match.table.suggestions)

    def draw(self, canvas: Canvas) -> None:
        _, match = self._game.voice, self._match
        ranking = sorted(match.scores.items(), key=lambda item: -item[1])
        page = canvas.middle(64, min(canvas.height, len(ranking) + 12))
        headline = spaced(choices.outcome(match, _), 56)
        page.area(0, 0, rows=3).box(DOUBLE, "bold").centre(0, headline, "bold")
        best = max(1, *(abs(score) for _name, score in ranking))
        for y, (name, score) in enumerate(ranking, 4):
            style = "bold" if name in match.winners else ""
            page.text(2, y, f"{'★' if name in match.winners else ' '} {fit(name, 16)}", style)
            page.text(21, y, f"{score:5}", style)
            page.text(28, y, "█" * round(34 * max(0, score) / best), "fg:#2b9348" if style else "")
        told = match.table.chronicle.heard_by(None)
        alarms = [e for e in told if e.kind.startswith("cheat-") or e.kind == "pack-failed"]
        lines = [_.event(event) for event in alarms] or self._game.news
        for y, line in enumerate(lines[-2:], len(ranking) + 5):
            page.centre(y, line, "bold" if alarms else "")
        items = [Item(_("Back to the table, for another game"), self._done)]
        if self._words:
            words = [word for _language, _category, word in self._words]
            items.append(Item(_("Keep for next time: {words}", words=words), self._keep))
        self.picker.items = items
        self.picker.draw(page.area(6, len(ranking) + 8), items)

    def _keep(self) -> None:
        self._home.keep_words(self._words)
        self._words = []
        self._game.report(self._game.voice("The words are in your lists from the next start on."))

"""The finished games, and stepping through one of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import trio

from p2pcards.session.client import Client
from p2pcards.session.commands import CloseReplay, OpenReplay, ShowStep
from p2pcards.session.snapshot import History, PastGame, ReplaySnapshot, Totals
from p2pcards.ui.translator import Translator

from .app import App, Page
from .board import draw_board
from .canvas import Canvas, fit
from .dialogs import Lesson, game_lesson
from .hand import Cursor
from .palette import DARK_TABLE, LIGHT_TABLE
from .seats import Seats
from .widgets import Item, Picker, frame, key_line

_STEPS = {"right": 1, "enter": 1, " ": 1, "left": -1, "down": 10, "up": -10}


@dataclass(eq=False)
class PastGames(Page):
    """A list with the latest game first, or the replay that has been opened from it."""

    client: Client
    _picker: Picker = field(default_factory=Picker)

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        lobby = self.client.laptop.lobby
        if lobby and lobby.replay:
            _draw_replay(self.app, canvas, lobby.replay)
            return
        history = (lobby.history if lobby else None) or History((), ())
        self._picker.items = list(map(self._item, history.latest))
        inside = frame(self.app, canvas, _("Past games"), "", [("escape", "Esc", _("back"))])
        self._picker.draw(inside.area(1, 1, rows=inside.height - 3), self._picker.items, 39)
        hints = [
            ("", _("Arrows"), _("pick")),
            ("enter", "Enter", _("replay")),
            ("t", "T", _("totals")),
        ]
        if not self._picker.items:
            inside.centre(inside.height // 2, _("You have not finished a game yet."))
            hints = []
        key_line(self.app, inside.area(2, inside.height - 1, inside.width - 4), hints)

    def key(self, key: str) -> None:
        lobby = self.client.laptop.lobby
        if lobby and lobby.replay:
            step = _press_in_replay(self.app, lobby.replay, key)
            self.client.do(CloseReplay() if step is None else ShowStep(step))
        elif key == "escape":
            self.close()
        elif key in ("t", "T") and lobby and lobby.history:
            paragraphs = list(map(self._in_words, lobby.history.totals))
            title = self.app.translator("Past games and totals")
            self.app.push(Lesson(self.app, title, paragraphs, ()))
        else:
            self._picker.key(key)

    def _in_words(self, totals: Totals) -> str:
        _ = self.app.translator
        tallies = [
            _("{name} won {won} of {played}", name=each.name, won=each.won, played=each.played)
            for each in totals.players
        ]
        return f"{_.say(totals.title)} ({totals.games}): {', '.join(tallies)}."

    def _item(self, game: PastGame) -> Item:
        ranking = sorted(game.scores, key=lambda each: each[0] not in game.winners)
        scores = [f"{'★ ' * (name in game.winners)}{name} {score}" for name, score in ranking]
        replay = partial(self.client.do, OpenReplay(game.id))
        return Item(f"{game.when}  {fit(game.title, 17)}", replay, ", ".join(scores), id=game.id)


@dataclass(eq=False)
class _LoneReplay(Page):
    """The replay of one file, with no lobby round it."""

    at_step: Callable[[int], ReplaySnapshot]
    shown: ReplaySnapshot

    def draw(self, canvas: Canvas) -> None:
        _draw_replay(self.app, canvas, self.shown)

    def key(self, key: str) -> None:
        step = _press_in_replay(self.app, self.shown, key)
        if step is None:
            self.app.quit()
        else:
            self.shown = self.at_step(step)


def show_replay(at_step: Callable[[int], ReplaySnapshot], translator: Translator) -> None:
    app = App(translator)
    app.push(_LoneReplay(app, at_step, at_step(0)))
    app.run(trio.sleep_forever)


def _draw_replay(app: App, canvas: Canvas, replay: ReplaySnapshot) -> None:
    _ = app.translator.for_game(replay.info.texts)
    view = replay.view
    canvas.sheet.base = DARK_TABLE if view.dark else LIGHT_TABLE
    title = " · ".join([replay.info.title, *map(_.say, view.facts)])
    note = _("step {n} of {all}", n=replay.step + 1, all=replay.steps)
    inside = frame(app, canvas, title, note, [("?", "?", _("help")), ("escape", "Esc", _("back"))])
    board = inside.area(1, 0, inside.width - 2, inside.height - 1)
    if view.has_hands and not view.banner and not any(p.spread or p.owner for p in view.piles):
        hands = board.area(0, max(10, board.height - len(view.seats) - 1))
        Seats(view, _).draw_in_lines(hands)
        board = board.area(0, 0, rows=board.height - hands.height)
    draw_board(board, view, list(map(_.say, replay.news[-inside.height :])), Cursor(), _)
    hints = [("left", _("Left"), _("back")), ("right", _("Right"), _("forward"))]
    hints += [("down", _("Up Down"), _("ten steps")), ("end", "End", _("the end"))]
    key_line(app, inside.area(2, inside.height - 1), hints)


def _press_in_replay(app: App, replay: ReplaySnapshot, key: str) -> int | None:
    """The step to show next, or None if the key closes the replay."""
    if key in ("escape", "q"):
        return None
    if key == "?":
        app.push(game_lesson(app, replay.info.title, app.translator.for_game(replay.info.texts)))
    return {"home": 0, "end": replay.steps}.get(key, replay.step + _STEPS.get(key, 0))

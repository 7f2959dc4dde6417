"""The page for as long as one sits at a table: waiting room, game and scores in turn, and chat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import trio

from p2pcards.api import Event, Role
from p2pcards.session.client import Client
from p2pcards.session.commands import Admit, Command, Quit, Refuse, Say
from p2pcards.session.snapshot import (
    ChatLine,
    GameStarted,
    Happening,
    OpenKnock,
    Outcome,
    Refusal,
    TableSnapshot,
)

from .app import App, Page
from .canvas import HEAVY, THIN, Canvas
from .dialogs import game_lesson
from .entries import LineEdit
from .game_area import GameArea
from .menu import confirm_quit, game_menu, room_menu
from .moves import GUARD, TYPING_GUARD
from .palette import GOLD
from .room import RoomArea
from .scores import Scores
from .widgets import Hint, frame, key_line

#: The columns that the keys in the frame's corner need.
_CORNER = 40
#: The keys that answer a knock, in English and in German.
_ANSWERS: dict[str, Callable[[str], Command]] = {"y": Admit, "j": Admit, "n": Refuse}


@dataclass
class KnockBar:
    """Shows a knock, and takes a key as the answer only if it can have been meant as one.

    A knock comes up the moment that a race ends, when the slower players are still typing. The
    last letter of "Germany" must not let a stranger in.
    """

    app: App
    do: Callable[[Command], None]
    _shown: OpenKnock | None = None
    _shown_since: float = 0.0
    _last_typed: float = float("-inf")

    def draw(self, line: Canvas, knock: OpenKnock, *, has_text_box: bool) -> None:
        _ = self.app.translator
        if knock != self._shown:
            self._shown = knock
            self._shown_since = trio.current_time()
        line.fill()
        end = line.text(1, 0, _.say(knock.sentence), "bold")
        answers = [("y", _("Y"), _("let in")), ("n", "N", _("no"))]
        if has_text_box:
            answers = [("escape", "Esc", _("menu"))]
        key_line(self.app, line.area(end + 2, 0), answers)

    def hide(self) -> None:
        self._shown = None

    def key(self, key: str, *, has_text_box: bool) -> bool:
        """Returns whether the key has answered the knock."""
        now = trio.current_time()
        answer = None if has_text_box else _ANSWERS.get(key.lower())
        if answer is None:
            if len(key) == 1 and key.isalpha():
                self._last_typed = now
            return False
        is_typing = now - self._last_typed < TYPING_GUARD
        has_just_appeared = now - self._shown_since < GUARD
        if self._shown is None or is_typing or has_just_appeared:
            return False
        self.do(answer(self._shown.name))
        return True


@dataclass(eq=False)
class TablePage(Page):
    """Shows whichever part the table's snapshot calls for."""

    client: Client
    _area: GameArea | None = None
    _scores: Scores | None = None
    _is_chatting: bool = False

    def __post_init__(self) -> None:
        self._room = RoomArea(self.app, self.client)
        self._knock_bar = KnockBar(self.app, self.client.do)
        self._chat = LineEdit(200)

    def hear(self, event: Happening) -> None:
        _ = self.app.translator
        area = self._area
        match event:
            case GameStarted(info, going_on=going_on):
                self._area = GameArea(self.app, self.client, _.for_game(info.texts))
                self._scores = None
                if going_on:
                    self._area.news.add(_.say(going_on))
            case Event() if area:
                area.hear(event)
            case ChatLine(name, text):
                self._room.chat.add(f"» {name}: {text}")
                if area:
                    area.news.add(f"» {name}: {text}")
            case Refusal(why):
                self.app.notify(_.say(why))
            case Outcome() if area:
                self._scores = Scores(self.client, area, event)
                if self.client.laptop.is_auto:
                    self.client.do(Quit())

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        table, area = self._look()
        corner = [] if table.solo else [("tab", "Tab", _("chat"))]
        corner += [("?", "?", _("help")), ("escape", "Esc", _("menu"))]
        hints: list[Hint] = []
        if area and self._scores:
            inside = frame(self.app, canvas, area.game.info.title, _("final scores"), corner)
            self._scores.draw(inside.area(0, 0, rows=inside.height - 1), table.room)
            hints = self._scores.hints()
        elif area:
            view = area.game.view
            facts = " · ".join(map(area.translator.say, view.facts))
            edges = HEAVY if view.dark else THIN
            inside = frame(self.app, canvas, area.game.info.title, facts, corner, edges)
            area.draw(canvas)
            hints = area.hints()
            if table.room and table.room.watching:
                bottom_edge = canvas.area(2, canvas.height - 1, canvas.width - _CORNER)
                bottom_edge.text(0, 0, f" {_.say(table.room.watching)} ")
        elif table.room:
            state = _("a game is going on") if table.room.in_game else _("waiting to start")
            inside = frame(self.app, canvas, table.room.name, state, corner)
            self._room.draw(inside, table, table.room)
            hints = self._room.hints(table.room)
        else:
            inside = frame(self.app, canvas, "p2pcards", "", corner[-1:])
            knocking = _("Waiting for someone at the table to let you in…")
            inside.centre(inside.height // 2, knocking if table.is_knocking else _("Sitting down…"))
        self._draw_last_line(inside.area(2, inside.height - 1, inside.width - 4), table, hints)

    def key(self, key: str) -> None:
        table, area = self._look()
        scores = self._scores if area else None
        playing = None if scores else area
        is_counting_in = playing and playing.game.view.count_in and not playing.game.stall
        if is_counting_in and key not in ("?", "escape"):
            return
        if self._knock_bar.key(key, has_text_box=self.box is not None):
            return
        if self._is_chatting:
            self._chat_key(key)
        elif playing and playing.key(key):
            pass
        elif key == "tab":
            self._is_chatting = not table.solo
        elif key == "?":
            self._show_lesson(table, area)
        elif key == "escape":
            game = table.game
            if game and table.playing and not game.is_practice:
                self.app.push(game_menu(self.app, self.client, table, game))
            else:
                self.app.push(room_menu(self.app, self.client, table))
        elif scores:
            scores.key(key)
        elif not area:
            self._room.picker.key(key)

    @property
    def box(self) -> LineEdit | None:
        if self._is_chatting:
            return self._chat
        _table, area = self._look()
        return area.moves.box if area and not (self._scores or area.game.stall) else None

    @property
    def is_racing(self) -> bool:
        game = self.client.table.game
        moves = game.view.moves if game else ()
        return any(move.role is Role.SHOUT or (move.is_aside and move.card) for move in moves)

    def interrupt(self) -> None:
        table = self.client.table
        game = table.game
        if game and table.playing and (game.seated or game.guests) and not game.is_practice:
            self.app.push(confirm_quit(self.app, game.guests, partial(self.client.do, Quit())))
        else:
            self.client.do(Quit())

    def _draw_last_line(self, line: Canvas, table: TableSnapshot, hints: Sequence[Hint]) -> None:
        _ = self.app.translator
        if table.knock and not (self._is_chatting or self.app.notice(line)):
            self._knock_bar.draw(line.on(GOLD), table.knock, has_text_box=self.box is not None)
            return
        self._knock_bar.hide()
        if self._is_chatting:
            self._chat.draw(line.area(line.text(0, 0, _("Say:"), "reverse bold") + 1, 0))
        else:
            key_line(self.app, line, hints)

    def _look(self) -> tuple[TableSnapshot, GameArea | None]:
        """The table as it is now, and the game's area if that is to be shown."""
        table = self.client.table
        if not (self._area and table.game and table.showing_game):
            return table, None
        self._area.update(table.game)
        if table.game.view.count_in:  # a race is coming, and the chat line would swallow the answer
            self._is_chatting = False
        return table, self._area

    def _chat_key(self, key: str) -> None:
        if key == "enter":
            self.client.do(Say(self._chat.take()))
        self._chat.key(key)
        self._is_chatting = key not in ("enter", "tab", "escape")

    def _show_lesson(self, table: TableSnapshot, area: GameArea | None) -> None:
        shown = area.game if area else table.room
        if shown and shown.info:
            _ = self.app.translator.for_game(shown.info.texts)
            self.app.push(game_lesson(self.app, shown.info.title, _, shown.special_rules))

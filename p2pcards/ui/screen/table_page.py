"""The page for as long as one sits at a table: waiting room, game and scores in turn, and chat."""

from collections.abc import Sequence
from functools import partial

import trio

from p2pcards.api import Event, Role
from p2pcards.session.events import ChatLine, GameStarted, Notice, Refusal, TableEvent
from p2pcards.session.laptop import Laptop
from p2pcards.session.person import Person
from p2pcards.session.snapshot import Outcome, Snapshot
from p2pcards.ui.sentences import special_rules, watching

from .app import App, Page
from .canvas import HEAVY, THIN, Canvas
from .dialogs import Dialog, game_lesson
from .game_area import GameArea
from .knock_bar import KnockBar
from .line_edit import LineEdit
from .menu import Exit, confirm_quit, door_items, game_menu
from .moves import GUARD
from .palette import GOLD
from .room import RoomArea
from .scores import Scores
from .widgets import Hint, Item, frame, key_line

#: The columns that the keys in the frame's corner need.
_CORNER = 40


class TablePage(Page):
    """Shows whichever part the person's snapshot calls for. It closes with an `Exit`."""

    def __init__(self, app: App, laptop: Laptop, person: Person) -> None:
        super().__init__(app)
        self._laptop = laptop
        self._person = person
        self._commands = person.commands
        self._room = RoomArea(app, laptop, person.commands)
        self._knock_bar = KnockBar(app, person.commands)
        self._area: GameArea | None = None
        self._scores: Scores | None = None
        self._ended = 0.0
        self._chat = LineEdit(200)
        self._is_chatting = False

    def on_change(self, events: Sequence[TableEvent]) -> None:
        for event in events:
            self._hear(event)
        self.app.redraw()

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
            facts = " · ".join(map(area.translator.game, view.facts))
            edges = HEAVY if view.dark else THIN
            inside = frame(self.app, canvas, area.game.info.title, facts, corner, edges)
            area.draw(canvas)
            hints = area.hints()
            if table.room and (watchers := watching(table.room, _)):
                canvas.area(2, canvas.height - 1, canvas.width - _CORNER).text(
                    0, 0, f" {watchers} "
                )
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
            self._show_menu(table)
        elif scores:
            if trio.current_time() - self._ended >= GUARD:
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
        game = self._person.snapshot().game
        moves = game.view.moves if game else ()
        return any(move.role is Role.SHOUT or (move.aside and move.card) for move in moves)

    def interrupt(self) -> None:
        table = self._person.snapshot()
        game = table.game
        if game and table.playing and (game.seated or game.guests) and not game.is_practice:
            self.app.push(confirm_quit(self.app, game.guests, partial(self.close, Exit.QUIT)))
        else:
            self.close(Exit.QUIT)

    def _draw_last_line(self, line: Canvas, table: Snapshot, hints: Sequence[Hint]) -> None:
        _ = self.app.translator
        if table.knock and not (self._is_chatting or self.app.notice(line)):
            self._knock_bar.draw(line.on(GOLD), table.knock, has_text_box=self.box is not None)
            return
        self._knock_bar.hide()
        if self._is_chatting:
            self._chat.draw(line.area(line.text(0, 0, _("Say:"), "reverse bold") + 1, 0))
        else:
            key_line(self.app, line, hints)

    def _hear(self, event: TableEvent) -> None:
        area = self._area
        match event:
            case GameStarted(info=info, goes_on=goes_on):
                self._area = GameArea(self.app, self._laptop, self._commands, info)
                if goes_on:
                    _ = self.app.translator
                    said = _("The game goes on from the same scores, with a new deal.")
                    self._area.news.add(said)
                self._scores = None
            case Event() if area:
                area.hear(event)
            case ChatLine(name, text):
                self._room.chat.add(f"» {name}: {text}")
                if area:
                    area.news.add(f"» {name}: {text}")
            case Refusal(why) | Notice(why):
                self.app.notify(self.app.translator.say(why))
            case Outcome() if area:
                is_practice = self._commands.hints.is_practice
                leave = partial(self.close, Exit.STAND_UP) if is_practice else None
                self._scores = Scores(area, event, self._commands, leave)
                self._ended = trio.current_time()
                if self._laptop.auto:
                    self.close(Exit.QUIT)

    def _look(self) -> tuple[Snapshot, GameArea | None]:
        """The table as it is now, and the game's area if that is to be shown."""
        table = self._person.snapshot()
        if not (self._area and table.game and table.showing_game):
            return table, None
        self._area.update(table.game)
        if table.game.view.count_in:  # or the chat line would swallow the answer
            self._is_chatting = False
        return table, self._area

    def _chat_key(self, key: str) -> None:
        if key == "enter":
            self._commands.chat(self._chat.take())
        self._chat.key(key)
        self._is_chatting = key not in ("enter", "tab", "escape")

    def _show_lesson(self, table: Snapshot, area: GameArea | None) -> None:
        if area:
            info = area.game.info
            options = area.game.view.options
        elif table.room and table.room.info:
            info = table.room.info
            options = table.room.options
        else:
            return
        _ = self.app.translator.for_game(info.texts)
        self.app.push(game_lesson(self.app, info.title, _, special_rules(info, options, _)))

    def _show_menu(self, table: Snapshot) -> None:
        _ = self.app.translator
        if table.game and table.playing and not table.game.is_practice:
            self.app.push(game_menu(self.app, self._laptop, table, self._commands, self.close))
        else:
            stand_up = Item(_("Leave the table"), partial(self.close, Exit.STAND_UP))
            items = [Item(_("Stay")), stand_up, *door_items(self.app, table, self._commands)]
            self.app.push(Dialog(self.app, _("Menu"), "", items))

"""The page for as long as one sits at a table: waiting room, game and scores in turn, and chat."""

from functools import partial

import trio

from p2pcards.session.controls import Controls
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.ui import choices
from p2pcards.ui.voice import Voice

from .app import App, Page
from .canvas import HEAVY, THIN, Canvas
from .dialogs import Dialog, game_lesson
from .game import Game
from .menu import Exit, confirm_quit, game_menu
from .moves import GUARD
from .room import WaitingRoom
from .scores import Scores
from .widgets import Hint, Item, LineEdit, frame, key_line


class Stay(Page):
    """Closes with an `Exit`."""

    def __init__(self, app: App, laptop: Laptop, session: Session) -> None:
        super().__init__(app)
        self._laptop, self._session, self._sitting = laptop, session, session.sitting
        self._controls = Controls(session)
        self._room = WaitingRoom(app, laptop, session, self._controls)
        self._game: Game | None = None
        self._scores: Scores | None = None
        self._ended = 0.0
        self._chat, self._chatting = LineEdit(200), False
        self._chat_seen = trio.current_time()
        self._state: object = None
        session.on_step = self._on_step

    def draw(self, canvas: Canvas) -> None:
        self._refresh()
        _, room, game = self.app.voice, self._sitting.room, self._game
        corner = [] if self._sitting.solo else [("tab", "Tab", _("chat"))]
        corner += [("?", "?", _("help")), ("escape", "Esc", _("menu"))]
        hints: list[Hint] = []
        if game and self._scores:
            inside = frame(
                self.app, canvas, game.member.ledger.match.rules.title, _("final scores"), corner
            )
            self._scores.draw(inside.area(0, 0, rows=inside.height - 1))
            hints = [("enter", "Enter", _("go"))]
        elif game:
            facts = " · ".join(map(game.voice.game, game.view.facts))
            title, edges = game.member.ledger.match.rules.title, HEAVY if game.view.dark else THIN
            inside = frame(self.app, canvas, title, facts, corner, edges)
            game.draw(canvas)
            hints = [("escape", game.suggestion(), "")] if game.suggestion() else game.hints()
        elif room:
            inside = frame(self.app, canvas, room.name, _("waiting to start"), corner)
            self._room.draw(inside, room)
            hints = self._room.hints()
        else:
            inside = frame(self.app, canvas, "p2pcards", "", corner[-1:])
            inside.centre(inside.height // 2, _("Sitting down…"))
        line = inside.area(2, inside.height - 1, inside.width - 4)
        if self._chatting:
            self._chat.draw(line.area(line.text(0, 0, _("Say:"), "reverse bold") + 1, 0))
        else:
            key_line(self.app, line, hints)

    def key(self, key: str) -> None:
        self._refresh()
        game = None if self._scores else self._game
        if game and game.view.count_in and key not in ("?", "escape"):
            return
        if self._chatting:
            self._chat_key(key)
        elif game and game.key(key):
            pass
        elif key == "tab":
            self._chatting = not self._sitting.solo
        elif key == "?":
            self._show_lesson()
        elif key == "escape":
            self._show_menu()
        elif self._scores:
            if trio.current_time() - self._ended >= GUARD:
                self._scores.picker.key(key)
        elif not game:
            self._room.picker.key(key)

    def paste(self, text: str) -> None:
        if self._chatting:
            self._chat.paste(text)
        elif self._game and self._game.moves.typing:
            self._game.moves.edit.paste(text)

    def interrupt(self) -> None:
        if self._game and self._sitting.playing and self._game.member.seat is not None:
            self.app.push(confirm_quit(self.app, partial(self.close, Exit.QUIT)))
        else:
            self.close(Exit.QUIT)

    def _on_step(self) -> None:
        """Most steps are heartbeats, which change nothing to be seen."""
        sitting, member, state = self._sitting, self._sitting.member, list[object]()
        if member:
            state = [len(member.ledger), member.outbox.number, member.may_move, self._session.file]
            state += member.waiting_for(trio.current_time())
        state += [sitting.room, sitting.misfit, sitting.chat and sitting.chat[-1], id(member)]
        if state != self._state:
            self._state = state
            self.app.redraw()
        if self._laptop.auto and self._session.file:
            self.close(Exit.QUIT)

    def _refresh(self) -> None:
        sitting, member = self._sitting, self._sitting.member
        if member is None or not sitting.at_scores:
            self._game = self._scores = None
            return
        if self._game is None or self._game.member is not member:
            self._game = Game(self.app, member, self._controls, self._laptop.settings)
            self._scores = None
        self._game.refresh()
        for name, text, at in sitting.chat:
            if at > self._chat_seen:
                self._game.report(f"» {name}: {text}")
        self._chat_seen = sitting.chat[-1][2] if sitting.chat else self._chat_seen
        self._chatting = self._chatting and not self._game.view.count_in
        if self._session.file and member.ledger.closed and self._scores is None:
            self._scores = Scores(self._game, self._laptop.home, self._look_up)
            self._ended = trio.current_time()

    def _look_up(self) -> None:
        self._sitting.at_scores = False
        self._session.poke()

    def _chat_key(self, key: str) -> None:
        if key == "enter":
            self._controls.chat(self._chat.take())
        self._chat.key(key)
        self._chatting = key not in ("enter", "tab", "escape")

    def _show_lesson(self) -> None:
        room = self._sitting.room
        rules = self._game.member.ledger.charter if self._game else room and room.rules
        if rules and (book := self._laptop.shelf.rulebooks.get(rules.game)):
            voice = Voice(self.app.voice.language, book.texts)
            special = choices.special_rules(book, dict(rules.options), voice)
            self.app.push(game_lesson(self.app, book.game.title, voice, special))

    def _show_menu(self) -> None:
        _ = self.app.voice
        if self._game and self._sitting.playing:
            self.app.push(
                game_menu(self.app, self._laptop, self._game.member, self._controls, self.close)
            )
        else:
            items = [
                Item(_("Stay")),
                Item(_("Leave the table"), partial(self.close, Exit.STAND_UP)),
            ]
            self.app.push(Dialog(self.app, _("Menu"), "", items))

"""A game in progress: the board, the prompt and the player's moves."""

import trio

from p2pcards.api import Event, Role
from p2pcards.session.commands import Commands
from p2pcards.session.laptop import Laptop
from p2pcards.session.snapshot import Advice, GameInfo, GameSnapshot, HoldUp
from p2pcards.ui.coach import Coach
from p2pcards.ui.sentences import is_alarm

from .app import App
from .board import draw_board
from .canvas import DOUBLE, Canvas, width, wrap
from .dialogs import panel
from .moment import Moment
from .move_area import draw_moves
from .move_keys import key_hints, press
from .moves import GUARD, TYPING_GUARD, Moves
from .news import News
from .palette import DARK_TABLE, FELT, GOLD, LIGHT_TABLE
from .rule import draw_rule, draw_standing
from .seats import Seats
from .widgets import Hint, key_line

_TIP_ROWS = 2


class GameArea:
    """Draws one game, and turns keys into its moves. `update` comes before each draw and key."""

    game: GameSnapshot

    def __init__(self, app: App, laptop: Laptop, commands: Commands, info: GameInfo) -> None:
        self.translator = app.translator.for_game(info.texts)
        self.moves = Moves(self.translator, commands)
        self.news = News()
        self.alarms: list[str] = []  #: Cheats and failures, which the final scores repeat.
        self.verdict = ""  #: Of the last deal's audit, if it found nothing.
        self._app = app
        self._commands = commands
        self._laptop = laptop
        self._settings = laptop.settings
        self._panel_command = ""
        self._panel_since = 0.0
        self._rung_for = -1
        self._pointed_out: set[str] = set()
        self._moment = Moment()
        self._coach = Coach(self.translator)
        self._advice: Advice | None = None
        self._shows_backs = False

    def hear(self, event: Event) -> None:
        line = self.translator.event(event)
        self.news.add(line)
        if event.mood:
            self._moment.begin(event.mood, line)
        if is_alarm(event):
            self.alarms.append(line)
        if event.kind == "deal-checked" or self.alarms:
            self.verdict = "" if self.alarms else line

    def update(self, game: GameSnapshot) -> None:
        self.game = game
        view = game.view
        command = self._offered_command()
        if command != self._panel_command:
            self._panel_command = command
            self._panel_since = trio.current_time()
        for name in set(game.droppable) - self._pointed_out:
            self._pointed_out.add(name)
            self.news.add(self.translator("Esc offers to go on without {name}.", name=name))
        self.moves.update(view, game.draft, sort=self._settings.sort)
        self.moves.advised = game.advice.cards if game.advice else ()
        if game.advice and game.advice != self._advice:
            self.moves.pick_advised(game.advice.move)
        self._advice = game.advice
        if game.is_practice:
            self._coach.look(view)
        if view.my_turn and not view.is_race and view.ask != self._rung_for:
            follows_my_move = view.ask == self._rung_for + 1
            self._rung_for = view.ask
            if self._settings.bell and not follows_my_move:
                self._app.bell()

    def key(self, key: str) -> bool:
        """Returns whether the key was used."""
        if self._panel_command and self._press_on_panel(key):
            return True
        if self.game.stall:  # a move would only be lost with the deal
            return key not in ("escape", "tab", "?")
        if self._shows_backs and key in ("escape", "b", "B"):
            self._shows_backs = False
            return True
        if press(self.moves, key):
            return True
        if key == " " and self._key_label(Role.SHOUT):
            self._commands.shout()
        elif key in ("x", "X") and self._key_label(Role.CATCH):
            self._commands.catch()
        elif key in ("s", "S") and self.game.view.hand:
            self._settings.sort = not self._settings.sort
            self._laptop.save_settings()
        elif key in ("h", "H") and self.game.seated:
            self._commands.hint()
        elif key in ("b", "B") and self._has_backs:
            self._shows_backs = True
        else:
            return False
        return True

    def hints(self) -> list[Hint]:
        _ = self.translator
        game = self.game
        if game.stall:
            return []
        question = game.question
        if question and question.answers and question.answers[0].do not in ("back", "unpause"):
            answer = question.answers[0]
            if answer.do == "lend" and not question.decline:
                return [("escape", _("Esc, then Enter:"), _.say(answer.label))]
            return [("escape", f"{_.say(question.sentence)} {_('Esc, then Enter, to agree.')}", "")]
        hints = key_hints(self.moves)
        backs = [("b", "B", _("backs"))] if self._has_backs else []
        if not game.seated or not game.view.has_hands or self.moves.box or self.moves.form:
            return hints + backs
        for role, key, name in ((Role.SHOUT, " ", _("Space")), (Role.CATCH, "x", "X")):
            if label := self._key_label(role):
                is_locked = role is Role.CATCH and game.catch_is_locked
                hints.append((key, name, _("locked") if is_locked else label))
        if game.view.takes_hints:
            hints.append(("h", "H", _("hint")))
        return hints + ([("s", "S", _("sort"))] if game.view.hand else []) + backs

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole screen, framed already. The last row inside is left for keys."""
        view = self.game.view
        canvas.sheet.base = DARK_TABLE if view.dark else LIGHT_TABLE
        rows = self._rows_for_moves(canvas.height)
        rule = canvas.height - 3 - rows
        page = canvas.middle(min(canvas.width - 4, 136), canvas.height)
        self._draw_board(page.area(0, 1, rows=rule - 1))
        with_standing = not self._has_footer
        draw_rule(
            canvas.area(0, rule, rows=1), self.game, self.translator, with_standing=with_standing
        )
        draw_moves(page.area(0, rule + 1, rows=rows), self.moves)
        if stall := self.game.stall:
            self._draw_stall(canvas.area(0, 0, rows=max(rule + 1, 12)), stall)

    def _rows_for_moves(self, height: int) -> int:
        if self.moves.form:
            return self.moves.form.rows + 1
        if self.game.view.has_hands:
            return 6 if height < 24 else min(11, 7 + (height - 24) // 4)
        return 6 if self.moves.voting or height >= 30 else 4

    @property
    def _has_footer(self) -> bool:
        """A line under the board, where the prompt and the own score would not fit on the rule."""
        view = self.game.view
        return bool(view.summary) or any(pile.spread for pile in view.piles)

    @property
    def _has_backs(self) -> bool:
        view = self.game.view
        cards = (card for seat in view.seats if seat.name != view.me for card in seat.cards)
        return any(card.back or card.face for card in cards)

    def _draw_board(self, board: Canvas) -> None:
        _ = self.translator
        game = self.game
        if game.is_practice:
            tip = board.area(0, 0, rows=_TIP_ROWS).on(FELT)
            tip.fill()
            tip.area(1, 0, tip.width - 2).paragraph(0, self._coach.tip or _.lesson()[0], "bold")
            board = board.area(0, _TIP_ROWS)
        if self._has_footer:
            footer = board.area(0, board.height - 1)
            end = draw_standing(footer, game, _)
            footer.area(0, 0, end - 1).text(0, 0, _.game(game.view.summary), "bold")
            board = board.area(0, 0, rows=board.height - 1)
        news = draw_board(board, game.view, self.news.lines, self.moves.cursor, _)
        spare = news if news.height and news.width > 16 else board.area(0, board.height - 1)
        if not (game.view.banner and game.view.banner.mood):  # that says it all
            self._moment.draw(spare)
        if game.advice:
            self._draw_advice(spare, game.advice)
        if self._shows_backs and self._has_backs:
            self._draw_backs(board)

    def _draw_advice(self, area: Canvas, advice: Advice) -> None:
        _ = self.translator
        text = _.say(advice.sentence)
        if any(m.id == advice.move and m.role is Role.SHOUT for m in self.game.view.moves):
            text = _("{advice} Press Space.", advice=text)
        columns = min(area.width, width(text) + 4)
        rows = len(wrap(text, columns))
        plate = area.area((area.width - columns) // 2, area.height - rows, columns).on(GOLD)
        plate.fill()
        plate.paragraph(0, text, centred=True)

    def _draw_backs(self, board: Canvas) -> None:
        _ = self.translator
        box = board.area(0, 0, rows=len(self.game.view.seats) + 1 + (self.game.view.me is None))
        inside = box.box(DOUBLE)
        box.text(2, 0, " " + _("What you can see of the others' cards") + " ", GOLD)
        Seats(self.game.view, _).draw_in_lines(inside, with_backs=True)

    def _offered_command(self) -> str:
        """What the one key on the stall's panel does."""
        if self.game.stall and any(motion.kind == "rejoin" for motion in self.game.motions):
            return "rejoin"
        return "go-on" if self.game.may_go_on else ""

    def _press_on_panel(self, key: str) -> bool:
        """Returns whether it was the key. A letter of a half-typed word is not taken for it."""
        if key.lower() != "g":
            return False
        if trio.current_time() - self._panel_since >= (TYPING_GUARD if self.moves.box else GUARD):
            self._commands.do(self._panel_command)
        return True

    def _draw_stall(self, canvas: Canvas, stall: HoldUp) -> None:
        _ = self.translator
        labels = {"go-on": _("Go on without them"), "rejoin": _("Go back to the others' game")}
        text = " ".join(_.say(part) for part in (stall.sentence, stall.detail) if part)
        canvas.sheet.clicks.clear()
        room = panel(canvas, _("Waiting"), text, 1)
        hints = [("escape", "Esc", _("menu"))]
        if self._panel_command:
            hints.insert(0, ("g", "G", labels[self._panel_command]))
        key_line(self._app, room, hints)

    def _key_label(self, role: Role) -> str:
        """What a role's key is called, if it is to be shown."""
        moves = self.game.view.moves
        offered = next((move.label for move in moves if move.role is role and not move.text), None)
        return self.translator.game(self.game.info.keys.get(role.value) or offered)

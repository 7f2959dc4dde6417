"""A game in progress: the board, the prompt and the player's moves."""

from dataclasses import dataclass, field

import trio

from p2pcards.api import Event, Role
from p2pcards.session import commands
from p2pcards.session.client import Client
from p2pcards.session.snapshot import Action, Advice, GameSnapshot, HoldUp, is_alarm, message_of
from p2pcards.ui.coach import Coach
from p2pcards.ui.translator import Translator

from .app import App
from .board import draw_board
from .canvas import DOUBLE, Canvas, width, wrap
from .dialogs import panel
from .move_area import draw_moves, rows_of_buttons
from .move_keys import key_hints, press
from .moves import GUARD, TYPING_GUARD, Moves
from .news import Moments, News
from .palette import DARK_TABLE, FELT, GOLD, LIGHT_TABLE
from .rule import draw_rule, draw_standing
from .seats import Seats
from .widgets import Hint, key_line

_TIP_ROWS = 2
_CALL_KEYS = {Role.SHOUT: " ", Role.CATCH: "x"}


@dataclass
class GameArea:
    """Draws one game, and turns keys into its moves. `update` comes before each draw and key."""

    app: App
    client: Client
    translator: Translator  #: It has the game's texts.
    game: GameSnapshot = field(init=False)
    news: News = field(default_factory=News)
    alarms: list[str] = field(default_factory=list)  #: Cheats and failures, for the final scores.
    verdict: str = ""  #: The line which says that the last deal's audit found nothing.
    _way_on: Action | None = None  #: What the one key on the panel of a stall does.
    _way_on_since: float = 0.0
    _rung_for: int = -1  #: The last ask for which the bell has been considered.
    _pointed_out: set[str] = field(default_factory=set)
    _moments: Moments = field(default_factory=Moments)
    _advice: Advice | None = None
    _shows_backs: bool = False

    def __post_init__(self) -> None:
        self.moves = Moves(self.translator, self.client.do)
        self._coach = Coach(self.translator)

    def hear(self, event: Event) -> None:
        line = self.translator.say(message_of(event))
        self.news.add(line)
        if event.mood:
            self._moments.add(event.mood, line)
        if is_alarm(event):
            self.alarms.append(line)
        if event.kind == "deal-checked" or self.alarms:
            self.verdict = "" if self.alarms else line

    def update(self, game: GameSnapshot) -> None:
        self.game = game
        view = game.view
        answers = game.question.answers if game.question and game.stall else ()
        # Seats are claimed in the menu, since there may be several to choose from.
        way_on = next((a for a in answers if not isinstance(a.command, commands.Claim)), None)
        if way_on != self._way_on:
            self._way_on = way_on
            self._way_on_since = trio.current_time()
        for name in set(game.droppable) - self._pointed_out:
            self._pointed_out.add(name)
            self.news.add(self.translator("Esc offers to go on without {name}.", name=name))
        self.moves.update(view, game.draft, sort=self.client.laptop.sort)
        self.moves.advised = game.advice.cards if game.advice else ()
        if game.advice and game.advice != self._advice:
            self.moves.pick_advised(game.advice.move)
        self._advice = game.advice
        if game.is_practice:
            self._coach.look(view)
        if view.my_turn and not (view.is_race or view.is_vote) and view.ask != self._rung_for:
            follows_my_move = view.ask == self._rung_for + 1
            self._rung_for = view.ask
            if self.client.laptop.bell and not follows_my_move:
                self.app.bell()

    def key(self, key: str) -> bool:
        """Returns whether the key was used."""
        if self._way_on and key.lower() == "g":
            self._go_on(self._way_on)
            return True
        if self.game.stall:  # a move would only be lost with the deal
            return key not in ("escape", "tab", "?")
        if self._shows_backs and key in ("escape", "b", "B"):
            self._shows_backs = False
            return True
        if press(self.moves, key):
            return True
        if call := next((c for c in self.game.calls if _CALL_KEYS[c.role] == key.lower()), None):
            self.client.do(call.command)
        elif key in ("s", "S") and self.game.view.hand:
            self.client.do(commands.SetSort(not self.client.laptop.sort))
        elif key in ("h", "H") and self.game.seated:
            self.client.do(commands.AskForHint())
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
        # The status line says how to end a pause, or to take a seat back.
        is_on_status_line = game.hold_up and game.hold_up.kind in ("paused", "lent")
        if question and question.answers and not is_on_status_line:
            answer = question.answers[0]
            if isinstance(answer.command, commands.Lend) and not question.decline:
                return [("escape", _("Esc, then Enter:"), _.say(answer.label))]
            return [("escape", f"{_.say(question.sentence)} {_('Esc, then Enter, to agree.')}", "")]
        hints = key_hints(self.moves)
        backs = [("b", "B", _("backs"))] if self._has_backs else []
        if not game.seated or not game.view.has_hands or self.moves.box or self.moves.form:
            return hints + backs
        for call in game.calls:
            name = _("Space") if call.role is Role.SHOUT else "X"
            does = _("locked") if call.is_locked else _.say(call.label)
            hints.append((_CALL_KEYS[call.role], name, does))
        if game.view.takes_hints:
            hints.append(("h", "H", _("hint")))
        return hints + ([("s", "S", _("sort"))] if game.view.hand else []) + backs

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole screen, framed already. The last row inside is left for keys."""
        view = self.game.view
        canvas.sheet.base = DARK_TABLE if view.dark else LIGHT_TABLE
        page = canvas.middle(min(canvas.width - 4, 136), canvas.height)
        rows = self._rows_for_moves(canvas.height) + rows_of_buttons(self.moves, page.width) - 1
        rule = canvas.height - 3 - rows
        ms = self.client.race_ms()
        self._draw_board(page.area(0, 1, rows=rule - 1), ms)
        line = canvas.area(0, rule, rows=1)
        draw_rule(line, self.game, ms, self.translator, with_standing=not self._has_footer)
        draw_moves(page.area(0, rule + 1, rows=rows), self.moves)
        if stall := self.game.stall:
            self._draw_stall(canvas.area(0, 0, rows=max(rule + 1, 12)), stall)

    def _rows_for_moves(self, height: int) -> int:
        view = self.game.view
        if self.moves.form:
            return self.moves.form.rows + 1
        is_on_the_table = view.has_hands and view.is_handless and not self.moves.has_panel
        if is_on_the_table or view.is_read_out:
            return 2
        if view.has_hands:
            return 6 if height < 24 else min(11, 7 + (height - 24) // 4)
        return 6 if self.moves.voting or height >= 30 else 4

    @property
    def _has_footer(self) -> bool:
        """Whether the player's score goes under the board, for want of room by the prompt."""
        view = self.game.view
        return bool(view.summary) or any(pile.spread for pile in view.piles)

    @property
    def _has_backs(self) -> bool:
        view = self.game.view
        cards = (card for seat in view.seats if seat.name != view.me for card in seat.cards)
        return any(card.back or card.face for card in cards)

    def _draw_board(self, board: Canvas, ms: int) -> None:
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
            footer.area(0, 0, end - 1).text(0, 0, _.say(game.view.summary), "bold")
            board = board.area(0, 0, rows=board.height - 1)
        news = draw_board(board, game.view, self.news.lines, self.moves.cursor, _, ms)
        spare = news if news.height and news.width > 16 else board.area(0, board.height - 1)
        banner_says_it = game.view.banner and game.view.banner.mood
        if not banner_says_it:
            self._moments.draw(spare)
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

    def _go_on(self, way_on: Action) -> None:
        """A G that comes just as the panel appears may be a letter of a half-typed word."""
        guard = TYPING_GUARD if self.moves.has_had_box else GUARD
        if trio.current_time() - self._way_on_since >= guard:
            self.client.do(way_on.command)

    def _draw_stall(self, canvas: Canvas, stall: HoldUp) -> None:
        _ = self.translator
        text = " ".join(_.say(part) for part in (stall.sentence, stall.detail) if part)
        canvas.sheet.clicks.clear()
        room = panel(canvas, _("Waiting"), text, 1)
        way_on = [("g", "G", _.say(self._way_on.label))] if self._way_on else []
        key_line(self.app, room, [*way_on, ("escape", "Esc", _("menu"))])

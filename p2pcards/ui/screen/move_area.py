"""Drawing the moves on offer: the hand, a box, a vote or a buzzer, and buttons under that."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from p2pcards.api import Mood, Role, Text
from p2pcards.session.snapshot import MoveSnapshot
from p2pcards.ui.translator import Translator

from .canvas import DASHED, DOUBLE, THIN, Canvas, width
from .faces import spaced
from .hand import Hand
from .moves import Moves
from .palette import MOODS, PAPER, PICKED, ink

Make = Callable[[MoveSnapshot], object]
#: How many rows the buttons may take: under a hand, and in a game that has no hands.
_MOST_ROWS = 2
_MOST_ROWS_ALONE = 4


@dataclass(frozen=True)
class Button:
    """One move, with its words."""

    move: MoveSnapshot
    label: str
    is_picked: bool

    @property
    def text(self) -> str:
        return f"> {self.label} <" if self.is_picked else f"[ {self.label} ]"


def draw_moves(area: Canvas, moves: Moves) -> None:
    _ = moves.translator
    rows = rows_of_buttons(moves, area.width)
    last = area.height - rows
    if moves.buzzer:
        _draw_buzzer(area.area(0, 0, rows=last).middle(44, last), moves.buzzer, moves.make, _)
    elif moves.box is moves.edit:
        box = area.area(0, 0, rows=last).middle(44, 3).on(PAPER)
        moves.edit.draw(box.box(DOUBLE if moves.typing else DASHED).area(1, 0))
    elif moves.form:
        moves.form.draw(area.area(0, 0, rows=moves.form.rows), _)
    elif moves.voting:
        _draw_vote(area.middle(60, min(6, area.height)), moves.votes, moves.make, _)
    elif not moves.view.is_read_out:
        Hand(moves.hand, moves.cursor, moves.view.groups).draw(area.area(0, 0, rows=last), _)
    is_taken = moves.hand or moves.has_panel
    _draw_buttons(moves, area.area(0, last if is_taken else 1, rows=rows))


def rows_of_buttons(moves: Moves, columns: int) -> int:
    buttons = _buttons(moves, columns)
    most = _MOST_ROWS_ALONE if moves.view.is_handless else _MOST_ROWS
    fitting = (
        rows
        for rows in range(1, most)
        if all(_span(row) <= columns for row in _in_rows(buttons, rows))
    )
    return next(fitting, most)


def _in_rows(buttons: Sequence[Button], rows: int) -> list[Sequence[Button]]:
    each = math.ceil(len(buttons) / rows)
    return [buttons[row * each : (row + 1) * each] for row in range(rows)]


def _draw_buttons(moves: Moves, area: Canvas) -> None:
    buttons = _buttons(moves, area.width)
    move = moves.picked_move()
    hint = moves.translator.say(move.hint) if move else ""
    *upper, lowest = _in_rows(buttons, max(1, area.height))
    for y, row in enumerate(upper):
        _draw_row(area.area(0, y, rows=1), row, moves.make, "", is_card_hint=False)
    line = area.area(0, area.height - 1)
    _draw_row(line, lowest, moves.make, hint, is_card_hint=isinstance(moves.picked, int))


def _buttons(moves: Moves, columns: int) -> list[Button]:
    buttons = _labelled(moves, brief=False)
    has_colours = any(button.move.colour for button in buttons)
    return _labelled(moves, brief=True) if _span(buttons) > columns or has_colours else buttons


def _labelled(moves: Moves, *, brief: bool) -> list[Button]:
    """Choices of one kind can be `brief`, because the prompt says what they are for."""
    numbered = moves.numbered()
    choosing = [move for move in numbered if move.choice is not None]
    buttons = []
    lone_vote = [] if moves.voting else list(moves.votes.values())
    for move in (*moves.offered(), *lone_vote):
        label = move.label
        if brief and move.choice is not None and len({each.name for each in choosing}) == 1:
            label = move.choice
        number = f"{numbered.index(move) + 1}: " if move in numbered[:9] else ""
        text = number + moves.translator.say(label) + _addition(moves, move)
        if move.amount and move.choice:
            label = Text("{n} × {what}", n=moves.amounts[move.id].value, what=move.choice)
            text = moves.translator.say(label)
        buttons.append(Button(move, text, _is_picked(moves, move)))
    return buttons


def _addition(moves: Moves, move: MoveSnapshot) -> str:
    if move.amount:
        return f" {moves.amounts[move.id].value}"
    if move.count and not move.accepts(set(moves.marks.cards)):
        return f": {moves.translator.say(move.how_many)}"
    return ""


def _is_picked(moves: Moves, move: MoveSnapshot) -> bool:
    if isinstance(moves.picked, int):
        return move is moves.marks.ready
    return move.id == moves.picked and not (moves.box or moves.buzzer)


def _span(buttons: Sequence[Button]) -> int:
    return sum(width(button.text) + 1 for button in buttons)


def _draw_row(
    line: Canvas, buttons: Sequence[Button], make: Make, hint: str, *, is_card_hint: bool
) -> None:
    """If they are too many, those furthest from the picked one are left out."""
    shown = list(buttons)
    while _span(shown) > line.width and len(shown) > 1:
        picked = next((n for n, button in enumerate(shown) if button.is_picked), 0)
        shown.pop(0 if picked > len(shown) // 2 else -1)
        hint = "…"
    if hint and shown and is_card_hint:
        line.text(2, 0, hint, "italic")
        x = line.width - _span(shown) - 1
        hint = ""
    else:
        x = max(0, (line.width - _span(shown) - width(hint)) // 2)
    for button in shown:
        style = PICKED if button.is_picked else ""
        if button.move.colour:
            style = ink(button.move.colour)
        end = line.text(x, 0, button.text, f"{style} bold")
        line.area(x, 0, end - x).on_click(partial(make, button.move))
        x = end + 1
    line.text(x, 0, hint, "italic")


def _draw_vote(
    area: Canvas, votes: Mapping[Role | None, MoveSnapshot], make: Make, _: Translator
) -> None:
    """Yes is above no, as the keys are."""
    rows = area.height // 2
    ballots = ((Role.YES, Mood.GOOD, _("Up")), (Role.NO, Mood.BAD, _("Down")))
    for n, (role, mood, key) in enumerate(ballots):
        move = votes[role]
        mark, style = MOODS[mood]
        box = area.area(0, n * rows, rows=rows).on(style)
        inside = box.box(THIN) if rows > 2 else box
        inside.fill()
        inside.text(2, 0, f"{key}:")
        inside.text(12, 0, f"{mark} {_.say(move.label).upper()}")
        inside.area(0, 0, inside.width - 2).right(0, _.say(move.hint), "nobold")
        box.on_click(partial(make, move))


def _draw_buzzer(area: Canvas, buzz: MoveSnapshot, make: Make, _: Translator) -> None:
    inside = area.on(MOODS[Mood.BAD][1]).box(DOUBLE)
    inside.centre((inside.height - 1) // 2, spaced(_.say(buzz.label), inside.width))
    area.on_click(partial(make, buzz))

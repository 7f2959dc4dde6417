"""Drawing the moves on offer: the hand, a box, a vote or a buzzer, and buttons under that."""

from p2pcards.session.snapshot import MoveSnapshot

from .buttons import Button, draw_buttons, draw_buzzer, draw_vote, span
from .canvas import DASHED, DOUBLE, Canvas
from .hand import Hand
from .moves import Moves
from .palette import PAPER


def draw_moves(area: Canvas, moves: Moves) -> None:
    _ = moves.translator
    last = area.height - 1
    if moves.buzzer:
        draw_buzzer(area.area(0, 0, rows=last).middle(44, last), moves.buzzer, moves.make, _)
    elif moves.box is moves.edit:
        box = area.area(0, 0, rows=last).middle(44, 3).on(PAPER)
        moves.edit.draw(box.box(DOUBLE if moves.typing else DASHED).area(1, 0))
    elif moves.form:
        moves.form.draw(area.area(0, 0, rows=moves.form.rows), _)
    elif moves.voting:
        draw_vote(area.middle(60, min(6, area.height)), moves.votes, moves.make, _)
    else:
        Hand(moves.hand, moves.cursor).draw(area.area(0, 0, rows=last), _)
    is_taken = moves.hand or moves.box or moves.voting or moves.form or moves.buzzer
    line = area.area(0, last if is_taken else 1, rows=1)
    move = moves.picked_move()
    _draw_buttons(moves, line, _.say(move.hint) if move else "")


def _draw_buttons(moves: Moves, line: Canvas, hint: str) -> None:
    buttons = _labelled(moves, brief=False)
    has_colours = any(button.move.colour for button in buttons)
    if span(buttons) > line.width or has_colours:
        buttons = _labelled(moves, brief=True)
    draw_buttons(line, buttons, moves.make, hint, is_card_hint=isinstance(moves.picked, int))


def _labelled(moves: Moves, *, brief: bool) -> list[Button]:
    """Choices of one kind can be `brief`, because the prompt says what they are for."""
    numbered = moves.numbered()
    buttons = []
    lone_vote = [] if moves.voting else list(moves.votes.values())
    for move in (*moves.offered(), *lone_vote):
        label = move.label
        if brief and move.choice is not None and len({each.name for each in numbered}) == 1:
            label = move.choice
        number = f"{numbered.index(move) + 1}: " if move in numbered[:9] else ""
        text = number + moves.translator.say(label) + _addition(moves, move)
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

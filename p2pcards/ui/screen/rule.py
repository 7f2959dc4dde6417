"""The line between the board and the hand, which says what to do or what is awaited."""

import math

from p2pcards.session.snapshot import GameSnapshot
from p2pcards.ui.sentences import call_to_act
from p2pcards.ui.translator import Translator

from .canvas import Canvas, fit, width
from .palette import PICKED, ink


def draw_rule(line: Canvas, game: GameSnapshot, _: Translator, *, with_standing: bool) -> None:
    mine = game.is_my_turn
    left, dash, right = "╞═╡" if mine else "├─┤"
    line.text(0, 0, left + dash * (line.width - 2) + right, "bold" if mine else "")
    inner = line.area(2, 0, line.width - 4)
    x = inner.text(0, 0, f" {call_to_act(game.view, _)} ", PICKED) + 1 if mine else 0
    text = _.game(game.view.prompt) if mine else _status(game, _)
    if (opens_at := game.view.opens_at) is not None:
        seconds = math.ceil((opens_at - game.clock.ms) / 1000)
        x = inner.text(0, 0, f" {_('in {n} s', n=seconds)} ", PICKED) + 1
        text = _.game(game.view.prompt)
        line.again_in(0.1)
    room = inner.area(min(x + width(text) + 3, inner.width - 6), 0)
    end = inner.width
    if progress := _progress(line, game):
        end = inner.right(0, f" {progress if width(progress) < room.width else progress[-4:]} ")
    elif with_standing and width(_standing(game, _)) <= room.width:
        end = draw_standing(inner, game, _)
    if text:
        inner.text(x, 0, f" {fit(text, end - x - 2)} ", "bold" if mine or game.hold_up else "")


def draw_standing(line: Canvas, game: GameSnapshot, _: Translator) -> int:
    """The player's own name and score, at the right. Returns the column at which they start."""
    me = next((seat for seat in game.view.seats if seat.name == game.view.me), None)
    return line.right(0, _standing(game, _), f"{ink(me.colour)} bold") if me else line.width


def _standing(game: GameSnapshot, _: Translator) -> str:
    view = game.view
    me = next((seat for seat in view.seats if seat.name == view.me), None)
    if me is None or not view.has_hands:
        return ""
    return f" {', '.join(filter(None, [me.name, _.game(me.tag), _.score(me.score, brief=True)]))} "


def _status(game: GameSnapshot, _: Translator) -> str:
    hold_up = game.hold_up
    if hold_up is None:
        return " ".join(map(_.say, game.waiting))
    advice = {
        "paused": _("Esc, then Enter, to go on."),
        "lent": _("Esc, then Enter, to take your seat back."),
    }
    return (
        f"{_.say(hold_up.sentence)} {advice.get(hold_up.kind, '') if game.seated else ''}".strip()
    )


def _progress(line: Canvas, game: GameSnapshot) -> str:
    """Of a deal, or the time that is left."""
    view = game.view
    hold_up = game.hold_up
    if hold_up and hold_up.progress is not None:
        return _bar(hold_up.progress)
    if view.time and not view.count_in and view.time[1] >= 2 and not hold_up:
        left, whole = view.time
        line.again_in(0.5)
        return f"{_bar(left / whole)} {left:2.0f} s"
    return ""


def _bar(share: float) -> str:
    full = round(12 * max(0, min(1, share)))
    return "█" * full + "░" * (12 - full)

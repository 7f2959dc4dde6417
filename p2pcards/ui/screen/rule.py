"""The line between the board and the hand, which says what to do or what is awaited."""

import math

from p2pcards.session.snapshot import GameSnapshot
from p2pcards.ui.translator import Translator

from .canvas import Canvas, fit, width
from .palette import PICKED, ink


def draw_rule(
    line: Canvas, game: GameSnapshot, ms: int, _: Translator, *, with_standing: bool
) -> None:
    """`ms` is for how long the ask has been open."""
    mine = game.status.call_to_act is not None
    left, dash, right = "╞═╡" if mine else "├─┤"
    line.text(0, 0, left + dash * (line.width - 2) + right, "bold" if mine else "")
    inner = line.area(2, 0, line.width - 4)
    x = inner.text(0, 0, f" {_.say(game.status.call_to_act)} ", PICKED) + 1 if mine else 0
    text = _status(game, _)
    if (opens_at := game.view.opens_at) is not None:
        seconds = math.ceil((opens_at - ms) / 1000)
        x = inner.text(0, 0, f" {_('in {n} s', n=seconds)} ", PICKED) + 1
        text = _.say(game.view.prompt)
        line.again_in(0.1)
    room = inner.area(min(x + width(text) + 3, inner.width - 6), 0)
    end = inner.width
    if progress := _progress(line, game, ms):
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
    return f" {', '.join(filter(None, [me.name, _.say(me.tag), _.say(me.points)]))} "


def _status(game: GameSnapshot, _: Translator) -> str:
    """The snapshot's sentences, and which keys end a pause or take a seat back from a bot."""
    keys = {
        "paused": _("Esc, then Enter, to go on."),
        "lent": _("Esc, then Enter, to take your seat back."),
    }
    advice = keys.get(game.hold_up.kind, "") if game.hold_up and game.seated else ""
    return " ".join([*map(_.say, game.status.sentences), advice]).strip()


def _progress(line: Canvas, game: GameSnapshot, ms: int) -> str:
    """A bar for how far a deal has got, or for the time that is left."""
    limit = game.view.limit
    if game.status.progress is not None:
        return _bar(game.status.progress)
    if limit is None or limit < 2 or game.view.count_in or game.hold_up:
        return ""
    left = max(0, limit - ms / 1000)
    line.again_in(0.5)
    return f"{_bar(left / limit)} {left:2.0f} s"


def _bar(share: float) -> str:
    full = round(12 * max(0, min(1, share)))
    return "█" * full + "░" * (12 - full)

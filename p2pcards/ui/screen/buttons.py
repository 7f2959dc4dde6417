"""Drawing moves as buttons: a row of them, the two of a vote, or a buzzer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from p2pcards.api import Mood, Role
from p2pcards.session.snapshot import MoveSnapshot
from p2pcards.ui.translator import Translator

from .canvas import DOUBLE, THIN, Canvas, width
from .faces import spaced
from .palette import MOODS, PICKED, ink

Make = Callable[[MoveSnapshot], object]


@dataclass(frozen=True)
class Button:
    """One move, with its words."""

    move: MoveSnapshot
    label: str
    is_picked: bool

    @property
    def text(self) -> str:
        return f"> {self.label} <" if self.is_picked else f"[ {self.label} ]"


def span(buttons: Sequence[Button]) -> int:
    return sum(width(button.text) + 1 for button in buttons)


def draw_buttons(
    line: Canvas, buttons: Sequence[Button], make: Make, hint: str, *, is_card_hint: bool
) -> None:
    """If they are too many, those furthest from the picked one are left out."""
    shown = list(buttons)
    while span(shown) > line.width and len(shown) > 1:
        picked = next((n for n, button in enumerate(shown) if button.is_picked), 0)
        shown.pop(0 if picked > len(shown) // 2 else -1)
        hint = "…"
    if hint and shown and is_card_hint:
        line.text(2, 0, hint, "italic")
        x = line.width - span(shown) - 1
        hint = ""
    else:
        x = max(0, (line.width - span(shown) - width(hint)) // 2)
    for button in shown:
        style = PICKED if button.is_picked else ""
        if button.move.colour:
            style = ink(button.move.colour)
        end = line.text(x, 0, button.text, f"{style} bold")
        line.area(x, 0, end - x).on_click(partial(make, button.move))
        x = end + 1
    line.text(x, 0, hint, "italic")


def draw_vote(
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


def draw_buzzer(area: Canvas, buzz: MoveSnapshot, make: Make, _: Translator) -> None:
    inside = area.on(MOODS[Mood.BAD][1]).box(DOUBLE)
    inside.centre((inside.height - 1) // 2, spaced(_.say(buzz.label), inside.width))
    area.on_click(partial(make, buzz))

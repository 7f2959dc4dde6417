"""An announcement in the middle of the table."""

from collections.abc import Sequence

from p2pcards.api import Banner, SeatView
from p2pcards.ui.translator import Translator

from .canvas import HEAVY, Canvas, fit, width, wrap
from .faces import spaced
from .palette import GOLD, MOODS, ink

_CELL_COLUMNS = 30
_GAP = 3


def draw_banner(area: Canvas, banner: Banner, seats: Sequence[SeatView], _: Translator) -> None:
    above = wrap(_.say(banner.above), area.width)
    below = list(filter(None, wrap(_.say(banner.below), area.width)))
    rows = _padded_rows(banner, _)
    spare = area.height - len(above) - len(rows) - len(below)
    gap = 3 if banner.word and spare >= 3 else int(bool(banner.word) or spare > 0)
    y = area.paragraph(max(0, (spare - gap) // 2), _.say(banner.above), "bold", centred=True)
    if banner.word:
        _draw_word(area.area(0, y, rows=gap), banner)
    y += gap
    if banner.word:  # what the word was for stands right under it
        y = area.paragraph(y, _.say(banner.below), centred=True) if below else y
        y += spare - gap > 1
    colours = {seat.name: seat.colour for seat in seats}
    for row in rows:
        x = (area.width - _span(row)) // 2
        for place, cell in enumerate(row):
            colour = colours.get(cell.strip()) if place == 0 else None
            x = area.text(max(0, x), y, f" {cell} ", f"{ink(colour)} bold" if colour else "") + 1
        y += 1
    if not banner.word:
        area.paragraph(y, _.say(banner.below), centred=True)


def banner_size(banner: Banner, _: Translator) -> tuple[int, int]:
    """The columns and rows that one with a table needs, with a frame round it."""
    rows = _padded_rows(banner, _)
    columns = max(width(_.say(banner.above)), width(_.say(banner.below)), *map(_span, rows))
    return columns + 6, len(rows) + 4 + 2 * bool(banner.word) + bool(banner.below)


def _draw_word(area: Canvas, banner: Banner) -> None:
    mark, style = MOODS[banner.mood] if banner.mood else ("", GOLD)
    word = f"{mark}  {spaced(banner.word, area.width - 14)}".strip()
    plate = area.middle(width(word) + 10, area.height).on(style)
    inside = plate.box(HEAVY) if area.height > 1 else plate
    inside.fill()
    inside.centre(0, word)


def _padded_rows(banner: Banner, _: Translator) -> list[list[str]]:
    """A column's cells are all of one width, with numbers set to the right."""
    rows = [[fit(cell, _CELL_COLUMNS) for cell in _.cells(row)] for row in banner.rows]
    count = max(map(len, rows), default=0)
    rows = [row + [""] * (count - len(row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [list(map(_padded, row, widths)) for row in rows]


def _padded(cell: str, columns: int) -> str:
    padding = " " * (columns - width(cell))
    return padding + cell if cell.lstrip("+-")[:1].isdecimal() else cell + padding


def _span(row: Sequence[str]) -> int:
    return sum(width(cell) + _GAP for cell in row) - 1

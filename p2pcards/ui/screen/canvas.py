"""A grid of cells to draw on. Whatever is written lands as text, and stays inside its area."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

from prompt_toolkit.utils import get_cwidth

THIN = "┌┐└┘─│"
DOUBLE = "╔╗╚╝═║"
HEAVY = "┏┓┗┛━┃"
ROUND = "╭╮╰╯─│"
DASHED = "┌┐└┘╌╎"

# Control codes; and emoji modifiers, flags and all but the first of several joined emoji, on whose
# width terminals disagree.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff]"
    "|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
)


def printable(text: str) -> str:
    text = _UNSAFE.sub("", text)
    return (
        text if text.isascii() else "".join(filter(get_cwidth, unicodedata.normalize("NFC", text)))
    )


def width(text: str) -> int:
    return sum(map(get_cwidth, printable(text)))


def fit(text: str, room: int) -> str:
    text = printable(text)
    if width(text) <= room:
        return text
    text = text[: max(0, room)]
    while text and width(text) >= room:
        text = text[:-1]
    return f"{text}…" if room > 0 else ""


def wrap(text: str, room: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(f"{lines[-1]} {word}") > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
        while room > 2 and width(lines[-1]) > room:
            head = fit(lines[-1], room)[:-1]
            lines[-1:] = [head, printable(lines[-1])[len(head) :]]
    return lines


@dataclass
class Sheet:
    """One frame."""

    columns: int
    rows: int
    base: str = ""  #: The style under all others.
    again: float | None = None  #: In how many seconds to draw the next frame, unasked.
    cells: list[list[tuple[str, str]]] = field(init=False)
    clicks: list[tuple[range, range, Callable[[], object]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.cells = [[("", " ")] * self.columns for _ in range(self.rows)]

    def fragments(self, row: int) -> list[tuple[str, str]]:
        runs = groupby(self.cells[row], key=lambda cell: cell[0])
        return [(f"{self.base} {style}", "".join(char for _, char in run)) for style, run in runs]

    def label_at(self, x: int, y: int) -> str:
        """All that is drawn on whatever a click here would press."""
        for columns, rows, _act in reversed(self.clicks):
            if x in columns and y in rows:
                lines = self.cells[rows.start : rows.stop]
                cells = (cell for line in lines for cell in line[columns.start : columns.stop])
                return "".join(char for _style, char in cells if char.isalnum())
        return ""

    def clicked(self, x: int, y: int) -> Callable[[], object] | None:
        return next((act for xs, ys, act in reversed(self.clicks) if x in xs and y in ys), None)


@dataclass(frozen=True)
class Canvas:
    """An area of a sheet, with coordinates of its own."""

    sheet: Sheet
    left: int
    top: int
    width: int
    height: int
    ground: str = ""  #: The style under all that is drawn here, over the sheet's own.

    def on(self, ground: str) -> Canvas:
        return replace(self, ground=ground)

    def area(self, x: int, y: int, columns: int | None = None, rows: int | None = None) -> Canvas:
        x = max(0, x)
        y = max(0, y)
        columns = self.width - x if columns is None else min(columns, self.width - x)
        rows = self.height - y if rows is None else min(rows, self.height - y)
        size = (max(0, columns), max(0, rows))
        return Canvas(self.sheet, self.left + x, self.top + y, *size, self.ground)

    def middle(self, columns: int, rows: int) -> Canvas:
        return self.area((self.width - columns) // 2, (self.height - rows) // 2, columns, rows)

    def text(self, x: int, y: int, text: str, style: str = "") -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height or x < 0:
            return x
        row = self.sheet.cells[self.top + y]
        style = f"{self.ground} {style}" if self.ground else style
        for char in fit(text, self.width - x):
            at = self.left + x
            wide = get_cwidth(char) > 1
            if not row[at][1]:  # a wide character is cut in half
                row[at - 1] = (row[at - 1][0], " ")
            row[at : at + 1 + wide] = [(style, char), (style, "")][: 1 + wide]
            x += 1 + wide
            if self.left + x < len(row) and not row[self.left + x][1]:
                row[self.left + x] = (row[self.left + x][0], " ")
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        self.text(max(0, (self.width - width(text)) // 2), y, text, style)

    def right(self, y: int, text: str, style: str = "") -> int:
        """Returns the column at which the text starts."""
        x = max(0, self.width - width(text))
        self.text(x, y, text, style)
        return x

    def paragraph(self, y: int, text: str, style: str = "", *, centred: bool = False) -> int:
        """Returns the row after it."""
        for line in wrap(text, self.width):
            self.text((self.width - width(line)) // 2 if centred else 0, y, line, style)
            y += 1
        return y

    def fill(self, char: str = " ", style: str = "") -> None:
        for y in range(self.height):
            self.text(0, y, char * self.width, style)

    def box(self, edges: str = THIN, style: str = "") -> Canvas:
        """Frame and blank this area, and return its inside."""
        across = self.width - 2
        for y in range(self.height):
            first = y == 0
            last = y == self.height - 1
            ends = edges[:2] if first else edges[2:4] if last else edges[5] * 2
            self.text(
                0, y, ends[0] + (edges[4] if first or last else " ") * across + ends[1], style
            )
        return self.area(1, 1, across, self.height - 2)

    def style_at(self, x: int, y: int) -> str:
        inside = x < self.width and y < self.height
        return self.sheet.cells[self.top + y][self.left + x][0] if inside else ""

    def on_click(self, action: Callable[[], object]) -> None:
        columns = range(self.left, self.left + self.width)
        self.sheet.clicks.append((columns, range(self.top, self.top + self.height), action))

    def again_in(self, seconds: float) -> None:
        self.sheet.again = min(seconds, self.sheet.again or seconds)

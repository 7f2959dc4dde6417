"""The parts that every page is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from p2pcards.api import Colour

from .app import App
from .canvas import THIN, Canvas, fit, width, wrap
from .palette import GOLD, PICKED, ink

#: A key as `Page.key` gets it, what the screen calls it, and what it does.
Hint = tuple[str, str, str]


_T = TypeVar("_T")


def cycle(values: Sequence[_T], current: object, step: int) -> _T:
    """The next or the previous value. If the current one is not among them, it is the first."""
    places = [place for place, value in enumerate(values) if value == current]
    return values[(places[0] + step) % len(values) if places else 0]


def frame(
    app: App, canvas: Canvas, title: str, note: str, corner: Sequence[Hint], edges: str = THIN
) -> Canvas:
    inside = canvas.box(edges)
    top = canvas.area(2, 0, canvas.width - 4, 1)
    end = top.right(0, f" {fit(note, top.width // 2)} ") if note else top.width
    top.area(0, 0, end - 1).text(0, 0, f" {title} ", GOLD)
    x = canvas.width - sum(width(f" {name} {does} ") + 2 for _, name, does in corner)
    for key, name, does in corner:
        area = canvas.area(x, canvas.height - 1, width(f" {name} {does} "), 1)
        area.text(area.text(0, 0, f" {name}", "bold"), 0, f" {does} ")
        area.on_click(partial(app.press, key))
        x += area.width + 2
    return inside


def key_line(app: App, line: Canvas, hints: Sequence[Hint]) -> None:
    """The keys that work, unless there is a notice to show."""
    if notice := app.notice(line):
        # A long one grows upwards, over whatever is there, rather than lose its end.
        lines = wrap(notice, line.width - 2)[:4]
        above = Canvas(line.sheet, line.left, max(0, line.top + 1 - len(lines)), line.width, 4)
        for y, text in enumerate(lines):
            above.text(0, y, f" {text} ", "reverse bold")
        return
    spare = line.width - sum(width(f"{name} {does}") for _, name, does in hints)
    x = 0
    gap = max(1, min(4, spare // max(1, len(hints) - 1)))
    for key, name, does in hints:
        end = line.text(line.text(x, 0, name, "bold"), 0, f" {does}")
        if key:
            line.area(x, 0, end - x, 1).on_click(partial(app.press, key))
        x = end + gap


@dataclass(frozen=True)
class Item:
    """One row of a menu. Enter calls `act`."""

    label: str
    act: Callable[[], object] | None = None
    detail: str = ""
    change: Callable[[int], object] | None = None  #: For Left and Right.
    help: str = ""
    id: object = None
    colour: Colour | None = None  #: A player's.

    @property
    def name(self) -> object:
        return self.id or self.label


@dataclass
class Picker:
    """A choice among items, which may change from one frame to the next."""

    _name: object = None  #: The picked item's name, so that it stays picked if it moves.
    items: Sequence[Item] = ()

    @property
    def picked(self) -> Item | None:
        usable = self._usable()
        return next((item for item in usable if item.name == self._name), next(iter(usable), None))

    def key(self, key: str) -> None:
        if (item := self.picked) is None:
            return
        usable = self._usable()
        if key in ("up", "down"):
            step = 1 if key == "down" else -1
            self._name = usable[(usable.index(item) + step) % len(usable)].name
        elif key in ("left", "right") and item.change:
            item.change(1 if key == "right" else -1)
        elif key == "enter":
            self.choose(item)

    def choose(self, item: Item, step: int = 0) -> None:
        self._name = item.name
        if item.act and not step:
            item.act()
        elif item.change:
            item.change(step or 1)

    def draw(self, canvas: Canvas, items: Sequence[Item], column: int = 0) -> None:
        """One item a row, scrolled so that the picked one shows. Details start at `column`."""
        picked = self.picked
        at = items.index(picked) if picked in items else 0
        for y, item in enumerate(items[max(0, at - canvas.height + 1) :]):
            row = canvas.area(0, y, rows=1)
            style = f"{ink(item.colour)} bold" if item.colour else ""
            if item is picked:
                style = f"{style} underline" if item.colour else PICKED
            row.text(0, 0, ">" if item is picked else "", "bold")
            row.text(1, 0, f" {fit(item.label, column - 4 if item.detail else row.width)} ", style)
            end = row.text(column + 2, 0, fit(item.detail, row.width - column - 4))
            if item.act or item.change:
                row.on_click(partial(self.choose, item))
            if item is picked and item.change:
                for x, arrow, step in ((column, "<", -1), (end + 1, ">", 1)):
                    row.text(x, 0, arrow, "bold")
                    row.area(x, 0, 1).on_click(partial(self.choose, item, step))

    def _usable(self) -> list[Item]:
        return [item for item in self.items if item.act or item.change]

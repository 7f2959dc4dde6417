"""Telling what has just happened: in lines, and with a banner for a moment such as an UNO!"""

from dataclasses import dataclass, field

import trio

from p2pcards.api import Mood

from .canvas import DOUBLE, Canvas, wrap
from .palette import MOODS

_MAX_LINES = 100
_MOMENT_SECONDS = 1.5


@dataclass
class News:
    """The latest lines. One that comes again at once is counted, and not repeated."""

    lines: list[str] = field(default_factory=list)
    _last: str = ""
    _repeats: int = 0

    def add(self, line: str) -> None:
        if line == self._last:
            self._repeats += 1
            self.lines[-1] = f"{line} ({self._repeats}×)"
        else:
            self._last = line
            self._repeats = 1
            self.lines = [*self.lines[-_MAX_LINES:], line]


@dataclass
class Moment:
    """A banner that is drawn over the news, so that it never hides a card or a race."""

    mood: Mood
    text: str
    began: float = field(default_factory=trio.current_time)

    def draw(self, area: Canvas) -> None:
        left = self.began + _MOMENT_SECONDS - trio.current_time()
        if left <= 0:
            return
        mark, style = MOODS[self.mood]
        text = f"{mark} {self.text}"
        rows = len(wrap(text, area.width - 4))
        plate = area.middle(min(area.width, 60), rows + 4).on(style)
        inside = plate.box(DOUBLE) if plate.height >= rows + 2 else plate
        inside.fill()
        inside.middle(inside.width - 2, rows).paragraph(0, text, centred=True)
        area.again_in(left)

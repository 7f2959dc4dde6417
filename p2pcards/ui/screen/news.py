"""Telling what has just happened: in lines, and with a banner for a moment such as an UNO!"""

from dataclasses import dataclass, field

import trio

from p2pcards.api import Mood

from .canvas import DOUBLE, Canvas, wrap
from .palette import MOODS

_MAX_LINES = 100
_MOMENT_SECONDS = 1.5
#: A moment that would have to wait so long is left to the lines.
_STALE_SECONDS = 4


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
class Moments:
    """Banners that wait their turn. They cover the news, and so never a card or a race."""

    _waiting: list[tuple[Mood, str, float]] = field(default_factory=list)  #: With when each ends.

    def add(self, mood: Mood, text: str) -> None:
        now = trio.current_time()
        begins = max([now, *(ends for _mood, _text, ends in self._waiting)])
        if begins - now < _STALE_SECONDS:
            self._waiting.append((mood, text, begins + _MOMENT_SECONDS))

    def draw(self, area: Canvas) -> None:
        now = trio.current_time()
        self._waiting = [moment for moment in self._waiting if moment[2] > now]
        if not self._waiting:
            return
        mood, text, ends = self._waiting[0]
        mark, style = MOODS[mood]
        text = f"{mark} {text}"
        rows = len(wrap(text, area.width - 4))
        plate = area.middle(min(area.width, 60), rows + 4).on(style)
        inside = plate.box(DOUBLE) if plate.height >= rows + 2 else plate
        inside.fill()
        inside.middle(inside.width - 2, rows).paragraph(0, text, centred=True)
        area.again_in(ends - now)

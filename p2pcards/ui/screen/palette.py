"""How many colours the terminal has, and how to make do with sixteen."""

import colorsys
import os
import re

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Attrs, StyleTransformation

#: The hue up to which each background serves, and the ink to go on it.
_HUES = (
    (15, "ansired", "ansiwhite"),
    (40, "ansiyellow", "ansiblack"),
    (70, "ansibrightyellow", "ansiblack"),
    (160, "ansigreen", "ansiblack"),
    (195, "ansicyan", "ansiblack"),
    (250, "ansiblue", "ansiwhite"),
    (300, "ansimagenta", "ansiwhite"),
    (345, "ansibrightmagenta", "ansiblack"),
    (360, "ansired", "ansiwhite"),
)


def colour_depth() -> ColorDepth | None:
    """None leaves it to prompt_toolkit."""
    term = os.environ.get("TERM", "256color")
    if os.environ.get("NO_COLOR"):
        return ColorDepth.MONOCHROME
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return ColorDepth.TRUE_COLOR
    if any(name in term for name in ("256", "kitty", "alacritty")):
        return None
    return ColorDepth.ANSI_COLORS_ONLY


class SixteenColours(StyleTransformation):
    """Picks backgrounds by hue. By distance, purple and every faded card would turn grey."""

    def transform_attrs(self, attrs: Attrs) -> Attrs:
        if not (attrs.bgcolor and re.fullmatch("[0-9a-f]{6}", attrs.bgcolor)):
            return attrs
        red, green, blue = (part / 255 for part in bytes.fromhex(attrs.bgcolor))
        hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
        if value < 0.2:
            return attrs._replace(bgcolor="ansiblack", color="ansiwhite")
        if saturation < 0.2:
            if value > 0.8:
                return attrs._replace(bgcolor="ansiwhite", color="ansiblack")
            return attrs._replace(bgcolor="ansibrightblack", color="ansiwhite")
        _, ground, ink = next(row for row in _HUES if 360 * hue <= row[0])
        return attrs._replace(bgcolor=ground, color=ink)

"""The screen's colours, how many the terminal has, and how to make do with sixteen.

Whatever has a colour has it as its background, with black or white on it. That reads the same in a
light theme and a dark one.
"""

import colorsys
import os
import re
import sys

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Attrs, StyleTransformation

from p2pcards.api import Colour, Mood
from p2pcards.ui.graphics import is_bright, tint_of

FELT = "bg:#0b3d2c fg:#f4f1e4"
LIGHT_TABLE = "bg:#f5f0e1 fg:#1c1c1c"
DARK_TABLE = "bg:#120c1e fg:#ececf4"
GOLD = "bg:#ffcf40 fg:#000000 bold"
PAPER = "bg:#ffffff fg:#000000"
#: Reversed, so that it shows with no colours too.
PICKED = "fg:#ffcf40 bg:#000000 reverse bold"
#: The mark and the style of good and bad news.
MOODS = {
    Mood.GOOD: ("√", "bg:#1d7a3b fg:#ffffff bold"),
    Mood.BAD: ("×", "bg:#c62828 fg:#ffffff bold"),
}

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


def ink(colour: Colour | None, *, fading_into: str = "") -> str:
    """A background, with black or white to go on it. It can fade into a table's style."""
    tint = tint_of(colour)
    if table := re.match(r"bg:#(\w{6})", fading_into):
        tint = bytes(
            (2 * a + 3 * b) // 5 for a, b in zip(tint, bytes.fromhex(table[1]), strict=True)
        )
    return f"bg:#{tint.hex()} fg:{'#000000' if is_bright(tint) else '#ffffff'}"


def has_symbols() -> bool:
    """Whether the terminal's font is likely to have symbols such as ⇄.

    Old consoles' fonts do not.
    """
    if sys.platform == "win32":
        return "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    return not os.environ.get("TERM", "").startswith(("linux", "vt"))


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
    """Picks each background by its hue. The nearest colour would often be grey, even for purple."""

    def transform_attrs(self, attrs: Attrs) -> Attrs:
        if not (attrs.bgcolor and re.fullmatch("[0-9a-f]{6}", attrs.bgcolor)):
            return attrs
        red, green, blue = (part / 255 for part in bytes.fromhex(attrs.bgcolor))
        hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
        if attrs.reverse and value == 0:
            return attrs._replace(bgcolor="ansiblack", color="ansibrightyellow")
        if value < 0.2 or attrs.bgcolor in FELT:
            return attrs._replace(bgcolor="ansiblack", color="ansiwhite")
        if saturation < 0.11:
            if value > 0.8:
                return attrs._replace(bgcolor="ansiwhite", color="ansiblack")
            return attrs._replace(bgcolor="ansibrightblack", color="ansiwhite")
        _, ground, ink = next(row for row in _HUES if 360 * hue <= row[0])
        return attrs._replace(bgcolor=ground, color=ink)

"""The QR code, read back from a picture of the real terminal."""

import re
import sys

import pytest
import zxingcpp
from PIL import Image, ImageDraw

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from tests.support.terminal import Terminal

#: A theme's own ink and ground, and what it makes of the named colours.
THEMES = [
    {"ink": "202020", "ground": "fafafa", "black": "073642", "brightwhite": "fdf6e3"},
    {"ink": "dddddd", "ground": "101010", "black": "2e3436", "brightwhite": "eeeeec"},
]
OTHER_COLOURS = {"brightbrown": "fce94f", "brown": "c4a000", "red": "cc0000", "blue": "3465a4"}
#: Which rows of a cell of 8 by 16 pixels each block covers.
BLOCKS = {"▀": (0, 7), "▄": (8, 15), "█": (0, 15)}


def picture(screen, theme):
    image = Image.new("RGB", (8 * screen.columns, 16 * screen.lines))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            named = OTHER_COLOURS | theme
            ink = theme["ink"] if cell.fg == "default" else named.get(cell.fg, cell.fg)
            ground = theme["ground"] if cell.bg == "default" else named.get(cell.bg, cell.bg)
            draw.rectangle([8 * x, 16 * y, 8 * x + 7, 16 * y + 15], f"#{ground}")
            if cell.data in BLOCKS:
                top, bottom = BLOCKS[cell.data]
                draw.rectangle([8 * x, 16 * y + top, 8 * x + 7, 16 * y + bottom], f"#{ink}")
            elif cell.data.strip():
                draw.rectangle([8 * x + 1, 16 * y + 4, 8 * x + 6, 16 * y + 12], None, f"#{ink}")
    return image


def assert_shows_its_link(terminal):
    terminal.wait_for("scan this")
    terminal.read()
    (address,) = re.findall(r"127\.[\d.]+:\d+/[A-Z]{5}", terminal.text)
    for theme in THEMES:
        codes = zxingcpp.read_barcodes(picture(terminal.screen, theme))
        assert len(codes) == 1
        assert re.fullmatch(rf"http://{address}#[\w-]{{16}}", codes[0].text)


@pytest.mark.parametrize(
    "env",
    [
        {"COLORTERM": "truecolor"},
        {"TERM": "xterm", "COLORTERM": ""},
        {"NO_COLOR": "1"},
    ],
)
def test_the_code_in_the_waiting_room_and_in_the_menu_is_the_link(home, env):
    game = ("stadt-land-flip", "--private", "--bots", 1, "--port", 0, "--name", "Ann")
    terminal = Terminal(home, "host", *game, env=env)
    try:
        assert_shows_its_link(terminal)
        terminal.wait_for("The categories", pressing="enter")
        terminal.press("esc")
        terminal.wait_for("Invite a phone")
        terminal.click("Invite a phone")
        assert_shows_its_link(terminal)
    finally:
        terminal.close()

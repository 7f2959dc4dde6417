"""Spread piles, selections, amounts and forms, on the real screen at 80x24."""

import re
import sys

import pytest

from p2pcards.api import CardView, Face, Game
from p2pcards.session.describe_view import describe_view
from p2pcards.session.snapshot import PileSnapshot, ViewSnapshot
from p2pcards.testing import Tabletop
from p2pcards.ui.screen.board import draw_board
from p2pcards.ui.screen.canvas import Canvas, Sheet
from p2pcards.ui.screen.hand import Cursor
from p2pcards.ui.translator import Translator


class Empty(Game):
    async def play(self):
        await self.table.pause(1)


SEATS = describe_view(Tabletop(Empty, ["Ann", "Ben", "Cem", "Dea"]).view("Ann")).seats


def pile(first, count, **layout):
    cards = [CardView(n, Face(f"c{n}"), None) for n in range(first, first + count)]
    shown = {"spread": True, "cards": cards, "played_by": [None] * count} if layout else {}
    return PileSnapshot(f"p{first}", count, cards[-1], None, False, **shown | layout)


@pytest.mark.parametrize(
    "piles",
    [
        [pile(n, 1) for n in range(10, 22)],
        [pile(10, 13, columns=0)],
        [pile(10, 16, columns=4)],
        [pile(10 + 6 * n, 6, columns=3, owner=seat.name) for n, seat in enumerate(SEATS)],
        [pile(10 + 3 * n, 3, owner=SEATS[n % 4].name) for n in range(12)],
    ],
)
def test_every_card_that_is_on_show_fits_on_the_board(piles):
    sheet = Sheet(76, 13)
    view = ViewSnapshot(me="Ann", seats=SEATS, piles=tuple(piles), has_hands=True)
    draw_board(Canvas(sheet, 0, 0, 76, 13), view, [], Cursor(), Translator("en"))
    text = "\n".join("".join(char for _, char in row) for row in sheet.cells)
    labels = {card.face.label for each in piles for card in each.cards or [each.top]}
    assert set(re.findall(r"c\d\d", text)) == labels


@pytest.fixture
def solo(home):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    from tests.support.terminal import Terminal

    terminals = []

    def start(*args):
        terminals.append(Terminal(home, "solo", *args, "--name", "Ann", "--pace", 0))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


def test_three_cards_are_marked_and_passed(solo):
    terminal = solo("hearts")
    terminal.wait_for("Pick three cards")
    terminal.press(" ", "right", " ", "right", " ", " ")
    terminal.wait_for(": 3 cards ]")
    assert terminal.text.count("√") == 2
    terminal.press(" ")
    terminal.wait_for("passed you", "takes the trick", pressing="enter")


def test_an_amount_is_typed_and_stepped_and_a_wrong_one_is_explained(solo):
    terminal = solo("spades")
    terminal.wait_for("How many tricks?")
    terminal.press("2", "0")
    terminal.wait_for("from 0 to 13.", pressing="enter")
    terminal.press("4", "up")
    terminal.wait_for(" of 5, 0 pts", pressing="enter")

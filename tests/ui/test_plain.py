import pytest

from p2pcards.api import Banner, Game, Offer, standard_deck
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import Tabletop
from p2pcards.ui.lines.describe import describe_banner, listed_moves, moves_named
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.uno_flip import UnoFlip
from tests.support.uno import Position, spell


def test_twin_cards_are_listed_once():
    view = describe_view(Position("red 7, red 7, red 1", "blue 1").view("Ann"))
    assert [spell(move.card.face) for move in listed_moves(view)] == ["red 7", "red 1"]


def test_every_face_down_card_is_listed():
    class Blind(Game):
        async def play(self):
            row = self.table.pile("row")
            row.fill(standard_deck()[:3])
            row.shuffle()
            await self.table.ask(Offer(self.table.seats[0], "pick", row, face_down=True))

    moves = listed_moves(describe_view(Tabletop(Blind).view("Ann")))
    assert [move.card.face for move in moves] == [None] * 3


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("red 3", "red 3"), ("3 RED", "red 3"), ("play green 5", "green 5"), ("red", None)],
)
def test_a_card_can_be_named(typed, meant):
    view = Position("red 3, red 1, green 5", "blue 1").view("Ann")
    moves = describe_view(view).moves
    named = moves_named(typed, moves, Translator("en", UnoFlip.texts))
    assert [spell(move.card.face) for move in named] == ([meant] if meant else [])


def test_a_banner_is_whole_sentences():
    banner = Banner("Ann wins the card with", "lion", "Animal, L", [("Ann", "lion", "")])
    said = describe_banner(banner, Translator("en"))
    assert said == ["Ann wins the card with lion.", "Animal, L.", "Ann, lion."]

"""A screen says what to do now, and why a result is as it is."""

import pytest

from p2pcards.api import Banner, Face, Game, Level, Mood, Offer, Sees
from p2pcards.engine.lineup import Lineup
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import Tabletop
from p2pcards.ui.screen.board import draw_board
from p2pcards.ui.screen.canvas import Canvas, Sheet
from p2pcards.ui.screen.faces import draw_card
from p2pcards.ui.screen.hand import Cursor
from p2pcards.ui.screen.move_keys import press
from p2pcards.ui.screen.moves import Moves
from p2pcards.ui.screen.news import Moments
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.french import card
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.holdem.game import Holdem
from p2pcards_rulepacks.spades.game import Spades
from p2pcards_rulepacks.stadt_land_fluss.game import StadtLandFluss
from tests.support.uno import Position

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def cards(text):
    return [card(each[:-1], SUITS[each[-1]]) for each in text.split()]


def drawn(draw, columns=76, rows=14):
    area = Canvas(Sheet(columns, rows), 0, 0, columns, rows)
    draw(area)
    return "\n".join("".join(char for _style, char in row) for row in area.sheet.cells)


class Orchard(Game):
    """A grid to pick from under a banner, and open hands in an order of their own."""

    id = title = "orchard"

    def shown_order(self, faces):
        return sorted(faces, key=lambda face: -int(face.label))

    async def play(self):
        table = self.table
        grid = table.pile("trees", front=Sees.ALL, columns=3)
        grid.fill(Face(str(number)) for number in range(1, 7))
        for seat in table.seats:
            seat.hand.fill(Face(label) for label in "798")
            await table.reveal(*seat.hand)
        table.banner = Banner("Harvest time")
        await table.ask(Offer(table.seats[0], "pick", grid))


async def test_in_a_grid_down_goes_down_and_right_goes_right():
    view = describe_view(Tabletop(Orchard).view("Ann"))
    places = [each.id for each in view.piles[0].cards]
    moves = Moves(Translator("en"), print)
    moves.update(view, {}, sort=True)
    visited = []
    for key in ("down", "right", "up"):
        press(moves, key)
        visited.append(places.index(moves.picked))
    assert visited == [3, 4, 1]


def test_a_banner_leaves_the_piles_in_sight_and_an_open_hand_keeps_the_game_s_order():
    view = describe_view(Tabletop(Orchard).view("Ann"))
    screen = drawn(lambda area: draw_board(area, view, [], Cursor(), Translator("en")))
    assert [text for text in ("Harvest time", "trees", *"123456") if text not in screen] == []
    assert screen.splitlines()[0].split()[-3:] == ["9", "8", "7"]


@pytest.mark.parametrize(
    ("label", "shown"), [("Elephant", ["Eleph", "ant"]), ("A red wet hen", ["A red", "wet", "hen"])]
)
def test_a_long_label_gets_all_the_room_that_its_card_has(label, shown):
    screen = drawn(lambda area: draw_card(area, Face(label), Translator("en")), 8, 5)
    assert [part for part in shown if part not in screen] == []


async def test_moments_wait_their_turn(autojump_clock):
    moments = Moments()
    for name in ("Ann", "Ben", "Cem"):
        moments.add(Mood.GOOD, f"{name} wins")
    shown = []
    for _turn in range(4):
        shown += [word for word in drawn(moments.draw).split() if word.istitle()]
        autojump_clock.jump(1.51)
    assert shown == ["Ann", "Ben", "Cem"]


def test_only_a_player_with_nothing_that_fits_is_told_to_draw():
    fitting = Position("red 1, blue 2", "green 1")
    stuck = Position("blue 1, blue 2", "green 1")
    assert [describe_view(game.view("Ann")).must_draw for game in (fitting, stuck)] == [False, True]


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        ("Ac 2d Jc 3d As Jh 6c 6d 9s", ["aces and sixes", "That beats jacks and sixes."]),
        ("Ac Kd Ad Qd As 2h 6c 7d 9s", ["a pair of aces", "The other cards decide."]),
        ("2c 3d 2d 3c As Kh Qc Jd 10s", ["a straight to the ace", ""]),
    ],
)
def test_a_showdown_says_why_a_hand_wins_and_the_dealer_stays_marked(deck, said):
    game = Tabletop(Holdem, deck=cards(deck))
    _ = Translator("en", Holdem.texts)
    while game.view().banner is None:
        assert sum("dealer" in _.say(seat.tag) for seat in game.view().seats) == 1
        (name,) = game.view().awaited
        game.play(name, game.view(name).moves[0].name)
    banner = game.view().banner
    assert [_.say(banner.above).partition(": ")[2], _.say(banner.below)] == said


def test_a_bid_does_not_start_at_nil():
    (bid,) = describe_view(Tabletop(Spades, ("Ann", "Ben", "Cem", "Dea")).view("Ann")).moves
    assert (bid.amount[0], bid.first_amount) == (0, 1)


def test_gin_names_the_card_to_knock_with_and_then_no_tap_discards_at_once():
    ann = "2c 3c 4c 2d 3d 4d 2h 3h 4h As"
    ben = "5s 7s 9s Js Ks 6h 8h 10h Qh 6d"
    game = Tabletop(GinRummy, deck=cards(f"{ann} {ben} Qc Kd"))
    for name in ("Ann", "Ben"):
        game.play(name, "pass")
    view = describe_view(game.view("Ann"))
    assert (
        Translator("en", GinRummy.texts).say(view.summary).startswith("To knock, pick Diamonds K")
    )
    assert view.confirms_cards


def test_gin_s_recap_says_what_the_bonuses_are_for():
    match = Lineup(GinRummy, {"target": 50}, [Level.NORMAL] * 2).play("1").match
    (feat,) = (each for each in match.event_log.recap if each.id == "winners-bonuses")
    bonuses = {
        e.seat: e.args["points"] for e in match.event_log.heard_by(None) if e.kind == "bonus"
    }
    assert feat.args["game"] + feat.args["deals"] == bonuses[match.winners[0]]


def test_stadt_land_fluss_plays_the_categories_that_are_ticked():
    game = Tabletop(StadtLandFluss, options={"only": "food, city"})
    game.wait(5)
    assert list(game.view("Ann").moves[0].fields) == ["city", "food"]

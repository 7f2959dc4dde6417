"""Targets, notes, dice and piles that are aside, in the terminal and in plain words."""

import re

from p2pcards.api import Game, Offer, Sees
from p2pcards.testing import Tabletop
from p2pcards.ui.lines.describe import describe
from p2pcards.ui.screen.board import draw_board
from p2pcards.ui.screen.hand import Cursor
from p2pcards.ui.screen.move_area import draw_moves, rows_of_buttons
from p2pcards.ui.screen.move_keys import press
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.fireworks.game import Fireworks
from p2pcards_rulepacks.french import DECK
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.hearts.game import Hearts
from p2pcards_rulepacks.holdem.game import Holdem
from p2pcards_rulepacks.liars_dice.game import LiarsDice
from p2pcards_rulepacks.memory.game import FACES, Memory
from p2pcards_rulepacks.spades.game import Spades
from p2pcards_rulepacks.speed.game import Speed
from tests.rules.test_card_games import play_tricks
from tests.rules.test_table_games import speed
from tests.support.uno import Position
from tests.ui.test_layout import controls, seen
from tests.ui.test_reading_a_table import cards, drawn

FOUR = ("Ann", "Ben", "Cem", "Dea")
BOXES = [f"{row} {column}" for row in ("Upper", "Lower") for column in "ABCDEF"]


class Dice(Game):
    """Nobody holds a card, and there are many buttons."""

    async def play(self):
        ann = self.table.seats[0]
        dice = self.table.pile("Dice", front=Sees.ALL, columns=5)
        dice.roll(5)
        again = Offer(ann, "Roll again", dice, count=range(1, 6))
        await self.table.ask(Offer(ann, "Score", choices=BOXES), again)


def in_words(game, name, *, others=True):
    return " ".join(describe(seen(game, name), Translator("en", game.game.texts), others=others))


def board(game, name):
    _ = Translator("en", game.game.texts)
    return drawn(lambda area: draw_board(area, seen(game, name), [], Cursor(), _))


def play_any(game):
    name = game.view().awaited[0]
    move = game.view(name).moves[0]
    game.play(name, move.name, move.card)


async def test_a_wild_is_put_back_until_its_colour_is_named(mock_clock):
    moves, made = controls(Position("wild, blue 2", "green 1"), "Ann")
    mock_clock.jump(0.5)
    press(moves, "enter")
    assert "3: Green" in drawn(lambda area: draw_moves(area, moves), rows=6)
    press(moves, "escape")
    assert "3: Green" not in drawn(lambda area: draw_moves(area, moves), rows=6)
    assert made == []
    press(moves, "enter")
    press(moves, "3")
    assert [move.endswith("green") for move, _text in made] == [True]


async def test_a_card_that_fits_two_piles_goes_onto_the_one_that_is_clicked(mock_clock):
    game = speed("6 9 10 J Q", "A 2 3 K Q", "5 7")
    moves, made = controls(game, "Ann", Speed.texts)
    mock_clock.jump(0.5)
    press(moves, "enter")
    assert made == []
    (right,) = (move for move in game.view("Ann").moves if move.target.label == "right-pile")
    moves.cursor.click_pile(next(pile for pile in moves.view.piles if pile.id == right.target.id))
    assert made == [(right.id, "")]


async def test_a_game_with_no_hands_has_their_room_for_its_buttons():
    moves, _made = controls(Tabletop(Dice), "Ann", {})
    rows = rows_of_buttons(moves, 76)
    screen = drawn(lambda area: draw_moves(area, moves), rows=rows + 1)
    assert [text for text in (*BOXES, "1 to 5 dice") if text not in screen] == []


def test_a_game_is_not_handless_between_its_deals():
    game = Position("red 1", "blue 1")
    game.put("Ann", "red 1")
    for seat in game.game.table.seats:
        seat.hand.clear()
    assert [seen(each, "Ann").is_handless for each in (game, Tabletop(Dice))] == [False, True]


def test_in_fireworks_a_player_is_told_the_others_cards_and_only_the_places_of_their_own():
    game = Tabletop(Fireworks)
    said = in_words(game, "Ann", others=False)
    theirs, _, mine = said.partition("Your cards")
    assert all(card.face.label in theirs for card in game.view("Ann").seats[1].cards)
    assert mine == ""
    clue = next(move for move in game.view("Ann").moves if move.name == "clue")
    game.play("Ann", "clue", clue.card, clue.choice)
    assert "#5 a face-down card" in in_words(game, "Ben", others=False)


def test_rivals_dice_are_counted_and_never_named():
    said = in_words(Tabletop(LiarsDice), "Ann")
    assert "5 dice." in said.partition("Ben")[2]


def test_in_memory_a_card_keeps_its_number_when_a_pair_has_left():
    sun, cat = FACES[:2]
    game = Tabletop(Memory, options={"pairs": 6}, deck=[cat, sun, sun])
    for card in game.view("Ann").piles[0].cards[9:11]:
        game.play("Ann", "turn", card)
    game.wait(2.5)
    assert re.findall(r"#(\d+)", in_words(game, "Ann"))[-3:] == ["8", "9", "12"]


def test_hearts_marks_what_was_passed_for_its_receiver_and_keeps_the_last_trick():
    game = Tabletop(Hearts, FOUR)
    passed = game.view("Ann").hand[:3]
    for name in FOUR:
        game.play(name, "pass", cards=game.view(name).hand[:3])
    marked = [card.face for card in game.view("Ben").hand if card.marked]
    assert marked == [card.face for card in passed]
    assert not any(card.marked for card in game.view("Cem").seats[1].cards)
    for _name in FOUR:
        play_any(game)
    trick = [card.face for card in game.view().piles[0].cards]
    game.wait(2)
    (last,) = seen(game, "Ann").aside_piles
    (winning,) = (by for card, by in zip(last.cards, last.played_by, strict=True) if card.marked)
    assert ([card.face for card in last.cards], [winning]) == (trick, game.view().awaited)
    assert "Last trick:" in board(game, "Ann")


def test_gin_shows_each_meld_as_a_group():
    ann = "2c 3c 4c 9d 9h 9s Kh Jd 7s As"
    game = Tabletop(GinRummy, deck=cards(ann))
    view = seen(game, "Ann")
    faces = {card.id: card.face for card in view.hand}
    melds = {frozenset(faces[id] for id in group) for group in view.groups}
    assert melds == {frozenset(cards("2c 3c 4c")), frozenset(cards("9d 9h 9s"))}
    assert in_words(game, "Ann").count("[") == 2


def test_spades_shows_a_team_s_bags_in_the_next_deal():
    """Each holds one suit, and Dea the spades."""
    game = Tabletop(Spades, FOUR, deck=DECK)
    for name, bid in zip(FOUR, (0, 0, 1, 6), strict=True):
        game.play(name, "bid", amount=bid)
    play_tricks(game, 13)
    game.wait(6)
    assert [seat.note.args["n"] for seat in game.view().seats] == [0, 7, 0, 7]
    assert "7 bags" in board(game, "Ann")


def test_a_showdown_marks_the_winning_five():
    game = Tabletop(Holdem, deck=cards("Ac 2d Jc 3d As Jh 6c 6d 9s"))
    while game.view().banner is None:
        play_any(game)
    view = game.view()
    shown = [card for row in (*view.seats, *view.piles) for card in row.cards]
    assert {card.face for card in shown if card.marked} == set(cards("Ac As 6c 6d Jh"))

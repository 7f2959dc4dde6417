"""Pages drawn on a sheet, with no terminal."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import get_cwidth

from p2pcards.errors import UserError
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import Tabletop
from p2pcards.ui.screen.board import draw_board
from p2pcards.ui.screen.canvas import Canvas, Sheet
from p2pcards.ui.screen.hand import Cursor
from p2pcards.ui.screen.move_area import draw_moves
from p2pcards.ui.screen.move_keys import press
from p2pcards.ui.screen.moves import Moves
from p2pcards.ui.screen.palette import DARK_TABLE, LIGHT_TABLE, SixteenColours, ink
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.hearts.game import Hearts
from p2pcards_rulepacks.stadt_land_flip import StadtLandFlip
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import DARK, EDITIONS, LIGHT
from tests.support.uno import NAMES, Position, spell
from tests.support.words import Words

DECK = [spell(face) for face in EDITIONS["basic"].side(False) if spell(face) != "red 5"]


def canvas(columns=76, rows=6):
    return Canvas(Sheet(columns, rows), 0, 0, columns, rows)


def lines(area):
    return ["".join(char for _, char in row) for row in area.sheet.cells]


def controls(game, name, texts=UnoFlip.texts, language="en"):
    made = []
    moves = Moves(Translator(language, texts), lambda sent: made.append((sent.move, sent.text)))
    moves.update(seen(game, name), {}, sort=True)
    return moves, made


def seen(game, name):
    return describe_view(game.view(name))


@pytest.mark.parametrize("language", ["en", "de"])
async def test_ten_seats_and_a_hand_of_thirty_fit(language):
    hands = [DECK[::3][:30], *(DECK[1::3][n::9] + DECK[2::3][n::9] for n in range(9))]
    game = Position(*(", ".join(hand) for hand in hands))
    board, hand = canvas(rows=13), canvas()
    draw_board(board, seen(game, "Ann"), [], Cursor(), Translator(language, UnoFlip.texts))
    draw_moves(hand, controls(game, "Ann", language=language)[0])
    assert re.findall("|".join(NAMES), "".join(lines(board))) == list(NAMES[1:])
    assert len(hand.sheet.clicks) == 30
    assert "…" not in "".join(lines(board) + lines(hand))


def board_of(game, name, rows=13):
    board = canvas(rows=rows)
    draw_board(board, seen(game, name), [], Cursor(), Translator("en", UnoFlip.texts))
    return "\n".join(lines(board))


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_after_a_round_everyone_s_standing_shows_with_one_s_own(seats):
    game = Position("red 1", "wild, wild, red skip", *DECK[28 : 26 + seats])
    game.put("Ann", "red 1")
    board = board_of(game, "Ben")
    assert re.search(r"Ben +holds 120 +0", board)
    assert re.search(rf"Ann +\+(\d+) +{game.scores['Ann']}", board)
    assert all(name in board for name in NAMES[:seats])


def test_seats_stay_where_they_are_and_the_arrow_turns_on_a_reverse():
    game = Position("red reverse, red 1", "blue 1", "blue 2", "blue 3")
    before = board_of(game, "Ben")
    game.put("Ann", "red reverse")
    after = board_of(game, "Ben")
    assert [before.index(name) for name in NAMES[2:4]] == [after.index(name) for name in NAMES[2:4]]
    assert (before.count("→"), before.count("←"), after.count("→"), after.count("←")) == (
        2,
        0,
        0,
        2,
    )


@pytest.mark.parametrize("columns", [56, 61, 76, 104])
@pytest.mark.parametrize("seats", [2, 4, 10])
def test_the_top_card_shows_in_a_window_of_any_size(columns, seats):
    game = Position(*DECK[28 : 28 + seats], top="red skip")
    for rows in range(10, 40):
        draw_board(
            board := canvas(columns, rows),
            seen(game, "Ann"),
            [],
            Cursor(),
            Translator("en", UnoFlip.texts),
        )
        drawn = "".join(lines(board)).replace(" ", "")
        assert "┃Skip┃" in drawn or "┃SKIP┃" in drawn


@pytest.mark.parametrize("table", ["", LIGHT_TABLE, DARK_TABLE])
def test_with_sixteen_colours_each_card_keeps_a_colour_of_its_own(table):
    styles = [ink(colour, fading_into=table) for colour in (*LIGHT, *DARK)]
    attrs = map(Style([]).get_attrs_for_style_str, [*styles, LIGHT_TABLE, DARK_TABLE])
    grounds = [SixteenColours().transform_attrs(each).bgcolor for each in attrs]
    assert len(set(grounds)) == 10
    assert grounds[:4] == ["ansired", "ansibrightyellow", "ansigreen", "ansiblue"]


@given(
    st.lists(
        st.tuples(st.integers(0, 12), st.text(max_size=12) | st.just("漢字🦁e\u0301")), max_size=4
    )
)
def test_any_text_keeps_a_row_its_width_and_free_of_control_codes(writes):
    area = canvas(12, 1)
    for x, text in writes:
        area.text(x, 0, text)
    (line,) = lines(area)
    assert get_cwidth(line) == 12
    assert not any(ord(char) < 32 or 127 <= ord(char) < 160 for char in line)


async def test_arrows_stop_only_at_playable_cards_and_enter_waits_half_a_second(mock_clock):
    game = Position("red 1, blue 2, green 3, yellow 5", "blue 1")
    moves, made = controls(game, "Ann")
    press(moves, "right")
    press(moves, "enter")
    assert made == []
    mock_clock.jump(0.5)
    press(moves, "enter")
    assert made == [(game.view("Ann").moves[1].id, "")]


async def test_with_nothing_to_play_the_pick_rests_on_draw(mock_clock):
    moves, made = controls(Position("blue 2, green 3", "blue 1"), "Ann")
    mock_clock.jump(0.5)
    press(moves, "enter")
    assert made == [("draw", "")]


async def test_colours_are_numbered(mock_clock):
    moves, made = controls(Position("red 1", "blue 1", top="wild"), "Ann")
    draw_moves(area := canvas(), moves)
    press(moves, "3")
    assert "> 1: Red < [ 2: Yellow ] [ 3: Green ] [ 4: Blue ]" in lines(area)[-1]
    assert made == [("colour:green", "")]


async def test_a_forgotten_call_is_not_pointed_out(mock_clock):
    game = Position("red 1, red 2", "blue 1, blue 2")
    game.put("Ann", "red 1")
    before, after = canvas(), canvas()
    draw_moves(before, controls(game, "Ben")[0])
    game.wait(2)
    draw_moves(after, controls(game, "Ben")[0])
    assert "catch" in game.offered("Ben") and lines(before) == lines(after)


async def test_half_typed_text_does_not_reach_the_next_card(mock_clock):
    game = Words()
    game.flip()
    moves, made = controls(game, "Ben", StadtLandFlip.texts)
    press(moves, "l")
    game.shout("Ann", "lion")
    game.flip()
    moves.update(seen(game, "Ben"), {}, sort=True)
    press(moves, "enter")
    assert (moves.edit.text, made) == ("", [])


def click(area, text):
    y = next(y for y, line in enumerate(lines(area)) if text in line)
    area.sheet.clicked(lines(area)[y].index(text), y)()


async def test_a_click_on_a_card_that_does_not_fit_says_why():
    moves, made = controls(Position("red 1, blue 2", "blue 1"), "Ann")
    draw_moves(area := canvas(), moves)
    with pytest.raises(UserError, match=r"does not fit\. Play Red, any 5 or a Wild"):
        click(area, "Blue")
    assert made == []


async def test_a_click_on_the_draw_pile_draws_or_says_why_not():
    def click_pile(hand):
        game = Position(hand, "blue 1")
        moves, made = controls(game, "Ann")
        area = canvas(rows=13)
        draw_board(area, seen(game, "Ann"), [], moves.cursor, Translator("en", UnoFlip.texts))
        click(area, "Draw pile")
        return made

    assert click_pile("blue 2") == [("draw", "")]
    with pytest.raises(UserError, match="cannot draw now"):
        click_pile("red 2")


async def test_what_is_typed_during_another_s_head_start_is_kept(mock_clock):
    game = Words(head_start="Ann")
    game.flip()
    moves, made = controls(game, "Ben", StadtLandFlip.texts)
    assert seen(game, "Ben").opens_at == 5000
    press(moves, "l")
    press(moves, "i")
    with pytest.raises(UserError, match="head start"):
        press(moves, "enter")
    game.wait(5)
    moves.update(seen(game, "Ben"), {}, sort=True)
    for key in ("o", "n", "enter"):
        press(moves, key)
    assert made == [("shout", "lion")]


@pytest.mark.parametrize(("key", "move"), [(" ", "buzz"), ("enter", "buzz"), ("down", "pass")])
async def test_aloud_the_buzzer_is_the_main_button(key, move, mock_clock):
    game = Words(answer="aloud")
    game.flip()
    moves, made = controls(game, "Ben", StadtLandFlip.texts)
    draw_moves(area := canvas(rows=4), moves)
    mock_clock.jump(0.5)
    press(moves, key)
    assert "B U Z Z" in lines(area)[1] and made == [(move, "")]


async def test_a_vote_s_buttons_lie_as_their_keys_do():
    game = Words()
    game.shout("Ann", "lynx")
    draw_moves(area := canvas(), controls(game, "Ben", StadtLandFlip.texts)[0])
    text = "\n".join(lines(area))
    assert re.search(r"Up: +√ YES.*\n.*\n.*\n.*Down: +× NO +It does not count", text)


async def test_marking_the_last_card_goes_on_to_the_first_and_not_to_the_button(mock_clock):
    game = Tabletop(Hearts, ["Ann", "Ben", "Cem"])
    moves, made = controls(game, "Ann", Hearts.texts)
    mock_clock.jump(0.5)
    for key in ("left", "left", "enter", "enter", "enter", "enter"):
        press(moves, key)
    assert made == [("pass", "")]

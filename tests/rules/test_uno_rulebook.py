"""One test for each sentence of the rulebook."""

from collections import Counter

import pytest

from p2pcards.testing import RefusedError, Tabletop
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import DARK, EDITIONS, LIGHT
from tests.support.uno import COLOURS, NAMES, Position, card, dark

FILLER = "blue 1, blue 2"


def test_it_is_for_two_to_ten_players():
    assert UnoFlip.players == range(2, 11)


def test_the_cards_have_a_light_and_a_dark_side():
    for is_dark, colours in enumerate((LIGHT, DARK)):
        side = EDITIONS["basic"].side(bool(is_dark))
        assert Counter(face.colour for face in side) == {**dict.fromkeys(colours, 26), None: 8}


def test_the_cards_are_shuffled():
    hands = [Tabletop(UnoFlip, seed=seed).view("Ann").hand for seed in "12"]
    assert [c.face for c in hands[0]] != [c.face for c in hands[1]]


def test_each_player_is_dealt_seven_cards():
    assert [len(seat.cards) for seat in Tabletop(UnoFlip, NAMES).view().seats] == [7] * 10


def test_the_rest_is_the_draw_pile_and_its_top_card_starts_the_discards():
    assert [pile.count for pile in Tabletop(UnoFlip).view().piles] == [112 - 14 - 1, 1]


def test_the_game_begins_on_the_light_side():
    assert {c.face.colour for c in Tabletop(UnoFlip).view("Ann").hand} <= {*LIGHT, None}


def test_players_take_turns_clockwise():
    game = Position("red 1, red 4, red 6", "red 2, blue 1", "red 3, blue 2")
    for name, played in (("Ann", "red 1"), ("Ben", "red 2"), ("Cem", "red 3")):
        assert game.turn == name
        game.put(name, played)
    assert game.turn == "Ann"


def test_you_play_a_card_of_the_same_colour():
    assert Position("red 1, blue 2, green 3", FILLER).offered("Ann") == ["red 1"]


def test_or_of_the_same_number():
    assert Position("blue 5, blue 2, green 3", FILLER).offered("Ann") == ["blue 5"]


def test_or_of_the_same_action():
    game = Position("blue skip, blue flip, green 3", FILLER, top="red skip")
    assert game.offered("Ann") == ["blue skip"]


def test_no_other_card_can_be_played():
    with pytest.raises(RefusedError):
        Position("red 1, blue 2, green 3", FILLER).put("Ann", "blue 2")


def test_if_you_cannot_play_you_draw_one_card():
    game = Position("green 1, green 2, green 3", FILLER, stock="yellow 1")
    assert game.offered("Ann") == ["draw"]
    game.play("Ann", "draw")
    assert game.hand("Ann")[3:] == ["yellow 1"]


def test_if_you_can_play_the_drawn_card_you_play_it_at_once():
    game = Position("green 1, green 2", FILLER, stock="red 9")
    game.play("Ann", "draw")
    assert game.offered("Ann") == ["red 9"]


def test_otherwise_your_turn_ends():
    game = Position("green 1, green 2", FILLER, stock="yellow 9")
    game.play("Ann", "draw")
    assert game.turn == "Ben"


def test_skip_makes_the_next_player_miss_a_turn():
    game = Position("red skip, green 1", FILLER, "green 2")
    game.put("Ann", "red skip")
    assert game.turn == "Cem"


def test_reverse_changes_the_direction():
    game = Position("red reverse, green 1", FILLER, "green 2")
    game.put("Ann", "red reverse")
    assert (game.turn, game.view().direction) == ("Cem", -1)


def test_draw_one_makes_the_next_player_draw_one_card():
    game = Position("red draw-one, green 1", FILLER, stock="yellow 1")
    game.put("Ann", "red draw-one")
    assert game.hand("Ben") == ["blue 1", "blue 2", "yellow 1"]


def test_wild_lets_you_choose_the_colour():
    game = Position("wild, green 1", "blue 1, red 2, green 5")
    game.put("Ann", "wild", naming="blue")
    assert game.offered("Ben") == ["blue 1"]


def test_flip_turns_all_cards_to_the_dark_side():
    game = dark("pink 1", "teal 2, orange 3")
    assert (game.hand("Ann"), game.hand("Ben")) == (["pink 1"], ["teal 2", "orange 3"][::-1])
    assert game.view().about["side"] == "dark"


def test_draw_five_makes_the_next_player_draw_five_cards():
    game = dark("teal 1", "pink draw-five, teal 2")
    game.put("Ben", "pink draw-five")
    assert len(game.hand("Ann")) == 6


def test_skip_everyone_makes_all_other_players_miss_their_turn():
    game = dark("teal 1", "pink skip-all, teal 2", "teal 3")
    game.put("Ben", "pink skip-all")
    assert game.turn == "Ben"


def test_the_dark_reverse_changes_the_direction():
    game = dark("teal 1", "pink reverse, teal 2", "teal 3")
    game.put("Ben", "pink reverse")
    assert game.turn == "Ann"


def test_the_dark_wild_lets_you_choose_a_colour():
    game = dark("teal 1, orange 1, pink 2", "wild, teal 2")
    game.put("Ben", "wild", naming="orange")
    assert game.offered("Ann") == ["orange 1"]


def test_the_dark_flip_turns_all_cards_back_to_the_light_side():
    game = dark("teal 1", "pink flip, teal 2")
    game.put("Ben", "pink flip")
    assert game.view("Ann").hand[0].face.colour in (COLOURS["green"], COLOURS["blue"])


def test_with_one_card_left_you_call_uno():
    game = Position("red 1, green 1", FILLER)
    game.put("Ann", "red 1")
    game.play("Ann", "uno")
    game.wait(10)
    assert game.view().seats[0].tag == "uno"
    assert "catch" not in game.offered("Ben")


def test_if_you_forget_and_someone_notices_you_draw_two():
    game = Position("red 1, green 1", FILLER)
    game.put("Ann", "red 1")
    game.wait(2)
    game.play("Ben", "catch")
    assert len(game.hand("Ann")) == 3


def test_the_round_ends_when_a_player_has_no_cards_left():
    game = Position("red 1", FILLER)
    game.put("Ann", "red 1")
    assert [event.seat for event in game.said("round-won")] == ["Ann"]


@pytest.mark.parametrize(("held", "points"), [("blue 7", 7), ("blue skip", 20), ("wild", 50)])
def test_numbers_score_their_value_actions_twenty_and_wilds_fifty(held, points):
    game = Position("red 1", held)
    game.put("Ann", "red 1")
    assert game.scores == {"Ann": points, "Ben": 0}


def test_whoever_goes_out_scores_all_other_hands():
    game = Position("red 1", "blue 7, blue 2", "green 9")
    game.put("Ann", "red 1")
    assert game.scores["Ann"] == 18


def test_rounds_are_played_until_a_player_reaches_five_hundred():
    game = Position("red 1", FILLER)
    game.put("Ann", "red 1")
    game.wait(30)
    assert (game.winners, game.view().about["round"], game.view().options["target"]) == (
        None,
        2,
        500,
    )


def test_the_player_who_reaches_the_target_wins():
    game = Position("red 1", "wild, wild", target=100)
    game.play("Ann", "play", card("red 1"))
    assert game.winners == ["Ann"]

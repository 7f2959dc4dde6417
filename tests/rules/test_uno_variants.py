"""The boxed rules, and the house rules."""

from functools import partial

import pytest

from tests.support.uno import Position, dark, spell

Boxed = partial(Position, rules="boxed")
FILLER = "blue 1, blue 2, blue 3"


def test_boxed_drawing_is_at_will_and_only_the_drawn_card_may_follow():
    game = Boxed("red 1, red 2", FILLER, stock="red 3")
    game.play("Ann", "draw")
    assert game.offered("Ann") == ["red 3", "keep"]
    game.play("Ann", "keep")
    assert game.turn == "Ben"


def test_a_boxed_victim_loses_the_turn():
    game = Boxed("red draw-one, red 2", FILLER, "green 1")
    game.put("Ann", "red draw-one")
    assert (len(game.hand("Ben")), game.turn) == (4, "Cem")


def test_a_boxed_reverse_with_two_seats_skips():
    game = Boxed("red reverse, red 2", FILLER)
    game.put("Ann", "red reverse")
    assert game.turn == "Ann"


@pytest.mark.parametrize(
    ("top", "first", "held"),
    [("red skip", "Ben", 1), ("red reverse", "Cem", 1), ("red draw-one", "Ben", 2)],
)
def test_a_boxed_opening_action_acts(top, first, held):
    game = Boxed("green 1", FILLER, "green 2", top=top)
    assert (game.turn, len(game.hand("Ann"))) == (first, held)


def test_an_opening_wild_draw_two_goes_back():
    assert Boxed("green 1", FILLER, top="wild-draw-two", stock="red 4").top == "red 4"


def test_a_boxed_catch_ends_when_the_next_player_moves():
    game = Boxed("red 1, green 1", "red 2, blue 1, blue 2", "blue 3")
    game.put("Ann", "red 1")
    game.wait(2)
    assert "catch" in game.offered("Cem")
    game.put("Ben", "red 2")
    assert "catch" not in game.offered("Cem")


def test_boxed_points():
    game = Boxed("red 1", "blue draw-one, blue skip, wild, wild-draw-two")
    game.put("Ann", "red 1")
    assert game.scores["Ann"] == 10 + 20 + 40 + 50
    game = dark("teal skip-all, wild-draw-color, teal draw-five", "pink 1", rules="boxed")
    game.put("Ben", "pink 1")
    assert game.scores["Ben"] == 30 + 60 + 20


def draw_two(rest, **options):
    game = Boxed(f"wild-draw-two, {rest}", FILLER, "green 1", **options)
    game.put("Ann", "wild-draw-two", naming="green")
    return game


def test_a_bluffer_takes_the_draw_and_the_victim_plays():
    game = draw_two("red 1")
    game.play("Ben", "challenge")
    assert (len(game.hand("Ann")), len(game.hand("Ben")), game.turn) == (3, 3, "Ben")


def test_a_wrong_challenger_draws_two_more_and_loses_the_turn():
    game = draw_two("green 5")
    game.play("Ben", "challenge")
    assert (len(game.hand("Ben")), game.turn) == (7, "Cem")


def test_the_victim_alone_is_shown_the_hand_as_it_was():
    game = draw_two("green 5", stock="red 1, red 2")
    game.wait(2)
    game.play("Cem", "catch")
    game.play("Ben", "challenge")
    (shown,) = (event for event in game.heard_by("Ben") if event.kind == "hand-shown")
    assert [spell(face) for face in shown.args["cards"]] == ["green 5"]
    assert game.said("honest") and shown not in game.heard_by("Cem")


def test_a_draw_wild_on_a_wild_is_judged_by_the_colour_named_before():
    game = Boxed("wild, red 1, red 2", "wild-draw-two, blue 1, green 2", "green 1")
    game.put("Ann", "wild", naming="blue")
    game.put("Ben", "wild-draw-two", naming="yellow")
    game.play("Cem", "challenge")
    assert game.said("bluffed")


@pytest.mark.parametrize("away", [False, True])
def test_draw_color_draws_until_the_named_colour(away):
    game = dark("teal 1", "wild-draw-color, teal 2", rules="boxed")
    game.put("Ben", "wild-draw-color", naming="orange")
    if away:
        game.go_away("Ann")
        game.wait(15)
    else:
        game.play("Ann", "accept")
    drawn = [face.startswith("orange") for face in game.hand("Ann")[1:]]
    assert drawn == [False] * (len(drawn) - 1) + [True]


def test_stacking_passes_the_total_on_and_it_is_paid_once():
    hands = ("red draw-one, red 1, red 2", "blue draw-one, blue 1, blue 2", "green 1")
    game = Position(*hands, stacking=True, draw_to_match=True, stock="yellow 1, yellow 2")
    game.put("Ann", "red draw-one")
    game.put("Ben", "blue draw-one", "stack")
    assert game.offered("Cem") == ["accept"]
    game.play("Cem", "accept")
    assert (game.hand("Cem"), game.turn) == (["green 1", "yellow 1", "yellow 2"], "Cem")


def test_only_the_same_kind_stacks():
    game = Boxed("red draw-one, red 1", "wild-draw-two, red 2, red 3", stacking=True)
    game.put("Ann", "red draw-one")
    assert game.offered("Ben") == ["accept"]


def test_jump_in_plays_a_twin_out_of_turn_and_play_goes_on_from_there():
    game = Position("red 1", FILLER, "red 5, green 5, red 2", "green 1", jump_in=True)
    assert game.offered("Cem") == ["red 5"]
    game.put("Cem", "red 5", "jump")
    assert game.turn == "Dea"


def test_a_wild_has_no_twin():
    game = Position("wild, red 1, red 2", FILLER, "wild", jump_in=True)
    game.put("Ann", "wild", naming="red")
    assert game.offered("Cem") == []


def test_a_seven_swaps_hands_and_ends_any_catch():
    game = Position("red 7, green 1", FILLER, "green 2", seven_swap=True)
    game.put("Ann", "red 7")
    game.play("Ann", "swap", choice="Cem")
    game.wait(5)
    assert (game.hand("Ann"), game.hand("Cem")) == (["green 2"], ["green 1"])
    assert "catch" not in game.offered("Ben")


def test_a_seat_that_has_left_is_no_choice_for_the_swap():
    game = Position("red 7, green 1", FILLER, "green 2", seven_swap=True)
    game.put("Ann", "red 7")
    game.leave("Cem")
    assert [move.choice for move in game.view("Ann").moves if move.name == "swap"] == ["Ben"]


def test_a_penalty_is_paid_once_and_in_full_under_draw_to_match():
    stock = "red 1, blue 3, green 4, red 6"
    game = Position("red draw-one, red 2", "blue 1", stock=stock, draw_to_match=True)
    game.put("Ann", "red draw-one")
    assert (game.hand("Ben"), game.offered("Ben")[0]) == (["blue 1", "red 1"], "red 1")
    assert [event.args["count"] for event in game.said("drew")] == [1]


@pytest.mark.parametrize("rules", ["basic", "boxed"])
def test_with_both_piles_empty_and_all_house_rules_on_some_move_is_on_offer(rules):
    house = dict.fromkeys(["stacking", "jump_in", "seven_swap", "draw_to_match"], True)
    game = Position("blue 1", "green 2", only=True, rules=rules, **house)
    assert game.offered("Ann") == ["pass"]
    game.play("Ann", "pass")
    game.play("Ben", "pass")
    assert [event.seat for event in game.said("round-won")] == ["Ann"]


def test_draw_to_match_draws_until_a_card_fits():
    game = Position("green 1", FILLER, stock="green 2, yellow 3, red 4, red 6", draw_to_match=True)
    game.play("Ann", "draw")
    assert (len(game.hand("Ann")), game.offered("Ann")) == (4, ["red 4"])

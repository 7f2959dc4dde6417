"""Where the rulebook is silent."""

import pytest

from p2pcards.testing import RefusedError, Tabletop
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import EDITIONS, LIGHT
from tests.support.uno import Position, dark, spell

FILLER = "blue 1, blue 2, blue 3"


def test_play_starts_left_of_the_dealer_and_the_deal_moves_left():
    game = Position("red 1", FILLER, "green 1")
    game.put("Ann", "red 1")
    game.wait(30)
    assert [event.seat for event in game.said("dealt")] == ["Cem", "Ben"]
    dealers = {Tabletop(UnoFlip, seed=str(seed)).events[0].seat for seed in range(8)}
    assert dealers == {"Ann", "Ben"}


def test_on_an_opening_wild_the_first_player_names_the_colour():
    game = Position("green 1, red 1, red 2", FILLER, top="wild")
    game.name("Ann", "green")
    assert game.offered("Ann") == ["green 1"]


@pytest.mark.parametrize("top", ["red skip", "red draw-one", "red reverse", "red flip"])
def test_an_opening_action_does_nothing(top):
    game = Position("red 1", FILLER, "green 1", top=top)
    assert (game.turn, game.hand("Ann"), game.top) == ("Ann", ["red 1"], top)


def test_backs_are_seen_by_all_but_their_owner():
    game = Position("red 1", "blue 1", backs="pink 1, teal 2, pink 3, orange 4")
    ann, ben = game.view("Ann").seats
    assert (ann.cards[0].back, ben.cards[0].face) == (None, None)
    assert (spell(ben.cards[0].back), spell(game.view().piles[0].top.back)) == (
        "teal 2",
        "orange 4",
    )


def test_drawing_is_only_for_those_who_cannot_play():
    assert Position("wild, green 1, green 2", FILLER).offered("Ann") == ["wild"]


def test_the_victim_of_a_draw_card_then_plays():
    game = Position("red draw-one, green 1", FILLER, "green 2")
    game.put("Ann", "red draw-one")
    assert game.turn == "Ben"


def test_reverse_with_two_seats_only_changes_direction():
    game = Position("red reverse, green 1", FILLER)
    game.put("Ann", "red reverse")
    assert game.turn == "Ben"


def test_flip_exposes_the_old_bottom_card_and_its_action_does_nothing():
    game = dark("teal 1", "teal 2, teal 3", top="pink draw-five")
    assert (game.top, game.turn, len(game.hand("Ben"))) == ("pink draw-five", "Ben", 2)


def test_the_flipper_names_the_colour_of_an_exposed_wild_from_the_new_side():
    game = dark("teal 1, teal 4", "teal 2, teal 3", top="wild")
    assert [move.choice.name for move in game.view("Ann").moves if move.choice] == [
        *("pink", "teal", "orange", "purple")
    ]
    with pytest.raises(RefusedError):
        game.name("Ann", "red")


def test_a_named_colour_holds_through_a_draw_and_a_reshuffle():
    game = Position("wild, green 1, green 2", "blue 1, blue 2", only=True)
    game.put("Ann", "wild", naming="green")
    game.play("Ben", "draw")
    assert (game.hand("Ben")[-1], len(game.said("reshuffled"))) == ("red 5", 1)
    assert game.offered("Ann") == ["green 1", "green 2", "uno"]


def test_with_nothing_to_draw_a_penalty_lapses():
    game = Position("red 1, green 1", "red draw-one, blue 1, blue 2", only=True)
    game.put("Ann", "red 1")
    game.wait(2)
    game.play("Ben", "catch")
    assert game.hand("Ann") == ["green 1", "red 5"]


@pytest.mark.parametrize("rules", ["basic", "boxed"])
@pytest.mark.parametrize(("ann", "scores"), [("green 1", (2, 0)), ("green 2", (0, 0))])
def test_if_all_pass_the_cheapest_hand_wins_and_a_tie_scores_nothing(rules, ann, scores):
    game = Position(ann, "blue 2", only=True, rules=rules, draw_to_match=True, stacking=True)
    game.play("Ann", "pass")
    game.play("Ben", "pass")
    assert tuple(game.scores.values()) == scores


def test_a_round_in_which_two_cards_are_forced_to_go_round_ends():
    game = Position("green 1", "blue 2", top="red skip", stock="red skip", only=True)
    for _ in range(200):
        if not game.said("round-won"):
            game.play("Ann", game.view("Ann").moves[0].name)
    assert (len(game.said("reshuffled")), game.scores["Ann"]) == (50, 2)


def test_uno_may_be_called_with_the_next_to_last_card():
    game = Position("red 1, green 1", FILLER)
    game.play("Ann", "uno")
    game.put("Ann", "red 1")
    game.wait(5)
    assert "catch" not in game.offered("Ben")


def test_a_call_is_made_anew_each_time():
    game = Position("green 1, green 2", FILLER, stock="yellow 1")
    game.play("Ann", "uno")
    game.play("Ann", "draw")
    assert game.view().seats[0].tag is None


def test_a_catch_opens_two_seconds_after_the_colour_choice():
    game = Position("wild, green 1", FILLER)
    game.put("Ann", "wild", naming="green")
    game.wait(1.9)
    assert "catch" not in game.offered("Ben")
    game.wait(0.1)
    assert "catch" in game.offered("Ben")


def test_a_silent_player_can_be_caught_until_they_call():
    game = Position("red 1, green 1", "red 2, blue 1, blue 2", "red 3, blue 3, blue 4")
    game.put("Ann", "red 1")
    game.put("Ben", "red 2")
    game.wait(2)
    assert "catch" in game.offered("Ben")
    game.play("Ann", "uno")
    assert "catch" not in game.offered("Ben")


@pytest.mark.parametrize("mishap", ["timeout", "departure", "catch"])
def test_a_colour_choice_completes_once(mishap):
    hands = ("red 1, green 1", "red flip, blue 1, blue 2", "green 2, green 3")
    backs = "pink 1, pink 2, pink 3, pink 4, pink 5, pink 6, pink 7, wild"
    game = Position(*hands, backs=backs, turn_seconds=10)
    game.put("Ann", "red 1")
    game.put("Ben", "red flip")
    game.wait(2)
    if mishap == "timeout":
        game.wait(8)
    elif mishap == "departure":
        game.leave("Ben")
    else:
        game.play("Cem", "catch")
        game.name("Ben", "teal")
    assert (len(game.said("named")), game.turn) == (1, "Cem")


def test_a_wild_stays_in_the_hand_until_its_colour_is_named_and_a_last_one_names_none():
    game = Position("wild, red 1", "wild")
    ways = [(move.card.face.label, move.choice) for move in game.view("Ann").moves if move.card]
    assert ways == [("1", None), *(("wild", colour) for colour in LIGHT)]
    game.put("Ann", "red 1")
    assert [move.choice for move in game.view("Ben").moves if move.card] == [None]


def test_a_last_draw_card_is_drawn_and_scored():
    game = Position("red draw-one", "blue 1", stock="wild")
    game.put("Ann", "red draw-one")
    assert game.scores["Ann"] == 51


def test_a_last_flip_scores_the_other_side():
    game = Position("red flip", "blue 1", backs="pink 1, teal 9, pink 2")
    game.put("Ann", "red flip")
    assert game.scores["Ann"] == 9


def test_a_last_wild_names_no_colour():
    game = Position("wild", "blue 1")
    game.put("Ann", "wild")
    assert (game.said("named"), game.scores["Ann"]) == ([], 1)


def test_the_hands_stay_up_until_all_have_pressed_enter():
    game = Position("red 1", "blue 1")
    game.put("Ann", "red 1")
    game.play("Ann", "continue")
    assert spell(game.view().seats[1].cards[0].face) == "blue 1"
    game.play("Ben", "continue")
    assert len(game.hand("Ann")) == 7


def test_a_round_that_ended_dark_is_followed_by_a_light_one():
    game = dark("teal 1", "pink 1")
    game.put("Ben", "pink 1")
    game.wait(30)
    assert not {face.split()[0] for face in game.hand("Ann")} & {"pink", "teal", "orange", "purple"}


def test_a_seat_that_is_out_of_time_draws_one_and_passes():
    game = Position("red 1, red 2", FILLER, stock="red 3", turn_seconds=10)
    game.wait(10)
    assert (len(game.hand("Ann")), game.turn) == (3, "Ben")


def test_an_away_seat_is_waited_for_once_and_then_skipped_without_drawing():
    game = Position("red 1", "red 2, red 3, red 4")
    game.go_away("Ann")
    game.wait(14.9)
    assert game.turn == "Ann"
    game.wait(0.1)
    game.put("Ben", "red 2")
    game.wait(0)
    assert (game.turn, game.hand("Ann")) == ("Ben", ["red 1"])


def test_penalties_reach_an_away_seat():
    game = Position("red draw-one, red 1", "blue 1")
    game.go_away("Ben")
    game.put("Ann", "red draw-one")
    assert len(game.hand("Ben")) == 2


def test_when_the_player_on_turn_leaves_the_next_in_the_current_direction_plays():
    game = Position("red reverse, red 1", "blue 1", "blue 2", "blue 3, blue 4")
    game.put("Ann", "red reverse")
    before = game.view().piles[0].count
    game.leave("Dea")
    assert (game.turn, game.view().piles[0].count) == ("Cem", before + 2)


def test_a_bot_takes_the_seat_of_the_last_rival_to_leave():
    game = Position("red 1", "blue 1")
    game.leave("Ann")
    assert (game.winners, game.turn, len(game.hand("Ann"))) == (None, "Ann", 1)
    assert [event.seat for event in game.events if event.kind == "taken-over"] == ["Ann"]


def test_a_latecomer_gets_light_cards_after_a_round_that_ended_on_the_dark_side():
    game = dark("pink 1, pink 2", "pink 3")
    game.arrive("Zoe")
    game.put("Ben", "pink 3")
    game.wait(30)
    hand = [each.face for each in game.view("Zoe").hand]
    assert len(hand) == 7
    assert set(hand) <= set(EDITIONS["basic"].side(False))


def test_a_latecomer_is_seated_at_the_next_deal_with_no_points():
    game = Position("red 1", "blue 1")
    game.arrive("Zoe")
    game.put("Ann", "red 1")
    game.wait(30)
    assert (game.scores["Zoe"], len(game.hand("Zoe"))) == (0, 7)

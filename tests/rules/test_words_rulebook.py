"""One test for each sentence of the Stadt Land Flip rulebook."""

import pytest

from p2pcards.testing import RefusedError, Tabletop
from p2pcards_rulepacks.stadt_land_flip import StadtLandFlip
from p2pcards_rulepacks.stadt_land_flip.cards import COLOURS
from tests.support.words import BLUE, RED, YELLOW, Words


def test_there_are_sixty_cards_with_a_category_side_and_a_letters_side():
    game = Tabletop(StadtLandFlip, seed="1")
    assert game.view().piles[0].count == 60
    game.wait(22)
    deck, flipped = game.view().piles
    assert deck.top.face.colour in COLOURS
    assert [part.colour for part in flipped.top.back.parts] == list(COLOURS)
    assert len({part.label for part in flipped.top.back.parts}) == 3


def test_the_overview_card_lists_the_ten_categories():
    listed = Tabletop(StadtLandFlip).view().banner.below.args["of"]
    assert " ".join(text.id for text in listed) == (
        "city country object plant profession screen name animal food person"
    )


def test_the_deck_is_shuffled_and_lies_category_side_up():
    tops = [Tabletop(StadtLandFlip, seed=str(seed)).view().piles[0].top for seed in range(6)]
    assert len({top.face for top in tops}) > 1
    assert not any(top.back for top in tops)


def test_all_players_play_at_once():
    game = Words()
    game.flip()
    assert [game.offered(name) for name in ("Ann", "Ben", "Cem")] == [["shout", "pass"]] * 3


def test_the_youngest_player_flips_first():
    assert Words(youngest="cem").view().awaited == ["Cem"]
    assert Words().view().awaited == ["Ann"]


def test_nobody_sees_the_letters_before_the_flip():
    game = Words()
    game.play("Ann", "flip")
    deck, flipped = game.view("Ann").piles
    assert (deck.top.back, flipped.top, game.view("Ann").about) == (None, None, {})


@pytest.mark.parametrize(("colour", "letter"), [(BLUE, "K"), (RED, "L"), (YELLOW, "T")])
def test_the_deck_s_category_and_colour_pick_the_letter(colour, letter):
    game = Words(colours=[RED, colour, RED])
    game.flip()
    assert game.view().about == {"category": "animal", "letter": letter}


def test_the_first_to_shout_a_matching_word_wins_the_card():
    game = Words()
    game.flip()
    game.play("Ben", "shout", text="Lion!!")
    game.play("Ann", "shout", text="llama")
    game.wait(1)
    assert (game.scores, game.deck) == ({"Ann": 0, "Ben": 1, "Cem": 0}, 9)


def test_only_a_player_s_first_word_counts():
    game = Words()
    game.flip()
    game.play("Ben", "shout", text="tiger")
    with pytest.raises(RefusedError):
        game.play("Ben", "shout", text="lion")


@pytest.mark.parametrize("word", ["lion", "tiger"])
def test_whoever_gave_the_last_answer_right_or_wrong_flips_next(word):
    game = Words()
    game.shout("Cem", word)
    assert game.view().awaited == ["Cem"]


def test_the_game_goes_on_with_a_new_card():
    game = Words()
    game.shout("Cem", "lion")
    game.wait(3)
    game.play("Cem", "flip")
    game.wait(1.5)
    assert len(game.said("flipped")) == 2


def test_a_word_must_fit_the_category_and_start_with_the_letter():
    game = Words()
    game.shout("Ann", "tiger")
    game.shout("Ann", "lamp")
    game.play("Ben", "no")
    game.play("Cem", "no")
    assert [event.args["reason"].id for event in game.said("wrong")] == [
        "wrong-letter",
        "voted-out",
    ]


@pytest.mark.parametrize("word", ["tiger", "Lions"])
def test_a_wrong_or_repeated_word_puts_a_won_card_and_the_open_one_under_the_deck(word):
    game = Words()
    game.shout("Ann", "lion")
    game.shout("Ann", word)
    assert (game.scores["Ann"], game.deck) == (0, 10)


def test_without_a_won_card_only_the_open_one_goes_under():
    game = Words()
    game.shout("Ann", "tiger")
    assert (game.scores["Ann"], game.deck, game.said("card-returned")) == (0, 10, [])


def test_if_nobody_finds_a_word_the_card_goes_under():
    game = Words()
    game.flip()
    for name in ("Ann", "Ben", "Cem"):
        game.play(name, "pass")
    assert game.deck == 10


def test_the_game_ends_when_one_card_is_left_and_that_counts_for_nobody():
    game = Words(cards=3)
    game.shout("Ann", "lion")
    game.shout("Ann", "llama")
    game.wait(3)
    assert (game.winners, sum(game.scores.values())) == (["Ann"], 2)


def test_the_player_with_the_most_cards_wins():
    game = Words(cards=4)
    for name, word in (("Ann", "lion"), ("Ben", "llama"), ("Ben", "lemur")):
        game.shout(name, word)
    game.wait(3)
    assert game.winners == ["Ben"]

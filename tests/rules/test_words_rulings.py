"""Where the Stadt Land Flip rulebook is silent, and the options."""

import pytest

from p2pcards.api import Mood, WordList
from p2pcards.testing import RefusedError, Tabletop
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.stadt_land_flip import StadtLandFlip
from p2pcards_rulepacks.stadt_land_flip.cards import CATEGORIES
from tests.support.words import Words


def test_the_flip_opens_after_three_seconds_and_happens_by_itself_after_eight():
    game = Words()
    game.shout("Ann", "lion")
    assert game.offered("Ann") == []
    game.wait(3)
    assert game.offered("Ann") == ["flip"]
    game.wait(5 + 1.5)
    assert game.offered("Ann") == ["shout", "pass"]


def test_late_words_cost_nothing_and_show_the_margin():
    game = Words()
    game.flip()
    game.play("Ann", "shout", text="lion")
    game.wait(0.08)
    game.play("Ben", "shout", text="tiger")
    game.wait(1)
    assert [(e.seat, e.args) for e in game.said("behind")] == [("Ben", {"seconds": 0.08})]
    assert game.said("wrong") == []


def test_when_time_runs_out_a_winning_word_is_shown_and_the_same_player_flips():
    game = Words()
    game.flip()
    game.wait(30)
    assert (game.view().banner.word, game.view().awaited) == ("lion", ["Ann"])


def test_the_word_that_would_have_won_is_no_repeat():
    game = Words()
    game.shout("Ann", "lion")
    game.flip()
    game.wait(30)
    assert game.said("no-answer-but")[0].args["word"] == "llama"


def test_ties_share_the_win():
    game = Words(cards=3)
    game.shout("Ann", "lion")
    game.shout("Ben", "llama")
    game.wait(3)
    assert game.winners == ["Ann", "Ben"]


@pytest.mark.parametrize(("cards", "flips"), [(2, 6), (5, 10)])
def test_the_game_ends_after_too_many_winless_flips(cards, flips):
    game = Words(cards=cards)
    game.wait(1000)
    assert (len(game.said("flipped")), len(game.winners)) == (flips, 3)


@pytest.mark.parametrize(("votes", "cards"), [("yes no", 1), ("no no", 0), ("no", 0), ("", 0)])
def test_an_unknown_word_needs_a_yes_and_no_more_noes_than_that(votes, cards):
    game = Words()
    game.shout("Ann", "liger")
    assert game.offered("Ann") == []
    for name, vote in zip(("Ben", "Cem"), votes.split(), strict=False):
        game.play(name, vote)
    game.wait(0 if len(votes.split()) == 2 else 10)
    assert game.scores["Ann"] == cards


def test_a_word_that_was_voted_in_is_offered_for_keeping():
    game = Words(["Ann", "Ben"])
    game.shout("Ann", "Liger")
    game.play("Ben", "yes")
    assert game.game.table.suggestions == [("en", "animal", "Liger")]


def test_bots_do_not_vote_and_a_lone_person_rules_on_their_own_word():
    game = Words(bots=["Ben", "Cem"])
    game.shout("Ann", "liger")
    assert (game.offered("Ann"), game.offered("Ben")) == (["yes", "no"], [])


def test_a_laptop_that_drops_out_of_a_vote_leaves_one_verdict():
    game = Words()
    game.shout("Ann", "liger")
    game.play("Ben", "yes")
    game.go_away("Cem")
    game.come_back("Cem")
    assert (len(game.said("card-won")), game.deck, game.offered("Cem")) == (1, 9, [])


@pytest.mark.parametrize(
    ("ann", "cem", "cards"), [("insist", "yes", 1), ("insist", "no", 0), ("concede", "yes", 0)]
)
def test_a_listed_word_falls_to_two_noes_or_a_concession(ann, cem, cards):
    game = Words()
    game.shout("Ann", "lion")
    game.play("Ben", "challenge")
    game.play("Ann", ann)
    game.play("Cem", cem)
    assert (game.scores["Ann"], game.deck) == (cards, 10 - cards)


def test_one_doubter_cannot_overturn_the_list():
    game = Words(["Ann", "Ben"])
    game.shout("Ann", "lion")
    game.play("Ben", "challenge")
    game.wait(10)
    assert game.scores["Ann"] == 1


def test_judge_table_votes_on_listed_words_too():
    game = Words(judge="table")
    game.shout("Ann", "lion")
    assert game.offered("Ben") == ["yes", "no"]


@pytest.mark.parametrize("options", [{"judge": "trust"}, {"answer": "aloud"}])
@pytest.mark.parametrize(("plea", "cards"), [("insist", 1), ("concede", 0)])
def test_one_rival_alone_cannot_take_a_card_that_was_won_on_trust(options, plea, cards):
    game = Words(["Ann", "Ben"], **options)
    game.flip()
    game.play("Ann", game.offered("Ann")[0], text="lamp" if "judge" in options else "")
    while "challenge" not in game.offered("Ben"):
        game.wait(0.5)
    assert game.scores["Ann"] == 1
    game.play("Ben", "challenge")
    game.play("Ann", plea)
    assert game.scores["Ann"] == cards


@pytest.mark.parametrize(("word", "why"), [("lion", "given-up"), ("liger", "unsupported")])
def test_the_table_is_not_said_to_have_voted_no_when_it_has_not(word, why):
    game = Words()
    game.shout("Ann", word)
    if word == "lion":
        game.play("Ben", "challenge")
        game.play("Ann", "concede")
    game.wait(10)
    assert [event.args["reason"].id for event in game.said("wrong")] == [why]


def test_aloud_a_key_buzzes_in_and_there_are_three_seconds_to_speak():
    game = Words(answer="aloud")
    game.flip()
    game.play("Ben", "buzz")
    game.wait(1 + 2.9)
    assert game.scores["Ben"] == 0
    game.wait(0.1)
    assert (game.scores["Ben"], game.offered("Ann")) == (1, ["challenge"])


def test_a_head_start_holds_the_others_back():
    game = Words(head_start="ben, Cem", head_start_seconds=4)
    game.flip()
    assert (game.offered("Ann"), game.offered("Ben")) == ([], ["shout", "pass"])
    game.wait(4)
    assert game.offered("Ann") == ["shout", "pass"]


@pytest.mark.parametrize(("repeats", "cards"), [("round", 3), ("game", 1)])
def test_repeats(repeats, cards):
    game = Words(repeats=repeats)
    for word in ("lion", "llama", "lion"):
        game.shout("Ann", word)
    assert game.scores["Ann"] == cards


def test_after_a_wrong_word_the_others_may_go_on():
    game = Words(after_wrong="continue")
    game.shout("Ann", "tiger")
    assert game.offered("Ann") == []
    game.shout("Ben", "lion")
    assert (game.scores["Ben"], len(game.said("flipped"))) == (1, 1)


@pytest.mark.parametrize("word", ["", " \t", "l" * 5000, "\x1b\x07"])
def test_an_empty_or_endless_answer_does_not_use_up_the_try(word):
    game = Words()
    game.flip()
    with pytest.raises(RefusedError):
        game.play("Ann", "shout", text=word)
    assert game.offered("Ann") == ["shout", "pass"]


@pytest.mark.parametrize("word", ["лев", "狮子", "🦁", "{seat}", "\x1b[Jlion"])
def test_a_strange_answer_is_simply_wrong(word):
    game = Words()
    game.shout("Ann", word)
    assert "\x1b" not in game.said("wrong")[0].args["word"]


def test_a_pack_s_language_brings_its_own_categories_and_letters():
    lists = [WordList("el", "ζώο", ["γάτα", "λύκος", "αλεπού", "άλογο"])]
    game = Tabletop(StadtLandFlip, options={"lang": "el"}, word_lists=lists, seed="1")
    game.wait(22)
    assert game.view().about["category"] == "ζώο"
    assert game.view().about["letter"] in "ΓΛΑ"


def test_everyone_s_word_shows_with_their_time_and_the_recap_has_the_best():
    game = Words(finish_seconds=5)
    game.flip()
    game.play("Cem", "pass")
    game.wait(1)
    game.play("Ben", "shout", text="lemur")
    game.wait(3)
    game.play("Ann", "shout", text="lion")
    banner = game.view().banner
    assert (banner.mood, banner.word) == (Mood.GOOD, "lemur")
    assert [row[:2] for row in banner.rows[:2]] == [("Ben", "lemur"), ("Ann", "lion")]
    assert banner.rows[1][2].args["seconds"] - banner.rows[0][2].args["seconds"] == pytest.approx(3)
    recap = {feat.id: feat.args for feat in game.game.table.event_log.recap}
    assert recap["closest-race"] == {"seat": "Ben", "rival": "Ann", "seconds": 3}


def test_a_wrong_word_is_bad_news():
    game = Words()
    game.shout("Ann", "tiger")
    assert game.view().banner.mood == game.said("wrong")[0].mood == Mood.BAD


@pytest.mark.parametrize(
    ("names", "offered"), [(("Ann", "Robo"), False), (("Ann", "Ben", "Robo"), True)]
)
def test_a_challenge_to_a_bot_is_offered_only_if_it_could_succeed(names, offered):
    game = Words(names, bots=["Robo"])
    game.shout("Robo", "lion")
    assert ("challenge" in game.offered("Ann")) == offered


def test_only_a_player_with_cards_is_said_to_give_one_back():
    def hint_for_no():
        return next(move.hint.id for move in game.view("Ben").moves if move.name == "no")

    game = Words()
    game.shout("Ann", "lynx")
    assert hint_for_no() == "no.harmless"
    game.play("Ben", "yes")
    game.wait(10)
    game.shout("Ann", "lark")
    assert hint_for_no() == "no.hint"


def test_categories_can_be_left_out(registry):
    options = {"without": ", ".join(CATEGORIES[2:]), "seconds": 1}
    game = Tabletop(StadtLandFlip, options=options, word_lists=registry.word_lists, seed=1)
    game.wait(200)
    asked = {event.args["category"].id for event in game.events if event.kind == "flipped"}
    assert asked == set(CATEGORIES[:2])


@pytest.mark.parametrize(("both", "wins"), [(False, 0), (True, 1)])
def test_a_table_can_take_both_languages_and_the_race_says_so(both, wins):
    game = Words(both_languages=both, more_lists=[WordList("de", "animal", ["Löwe"])])
    game.flip()
    prompt = Translator("en", StadtLandFlip.texts).say(game.view().prompt)
    assert prompt.endswith("in English or German" if both else "in English")
    game.shout("Ann", "Löwe")
    assert len(game.said("card-won")) == wins

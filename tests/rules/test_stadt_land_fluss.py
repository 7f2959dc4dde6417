import pytest

from p2pcards.api import Level, WordList
from p2pcards.engine.lineup import Lineup
from p2pcards.engine.view import View
from p2pcards.testing import Tabletop
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.stadt_land_flip.lexicon import Lexicon
from p2pcards_rulepacks.stadt_land_fluss import game as rules
from p2pcards_rulepacks.stadt_land_fluss.rivers import RIVERS

LISTS = [WordList("en", "city", ["Athens", "Ankara"]), WordList("en", "country", ["Angola"])]


def sheets(**answers):
    """The letter is A."""
    options = {"rounds": 1, "categories": 3}
    game = Tabletop(rules.StadtLandFluss, list(answers), options=options, word_lists=LISTS)
    game.wait(3)
    for name, words in answers.items():
        game.play(name, "done", fields=dict(zip(("city", "country", "river"), words, strict=True)))
    return game


def test_an_answer_scores_by_how_many_others_have_it():
    game = sheets(
        Ann=["Athens", "Angola", "Amazon"], Ben=["athens", "Brazil", "Avon"], Cem=["Ankara", "", ""]
    )
    game.wait(60)
    assert game.scores == {"Ann": 5 + 20 + 10, "Ben": 5 + 0 + 10, "Cem": 10}
    assert game.winners == ["Ann"]


@pytest.mark.parametrize(("vote", "points"), [("yes", 5), ("no", 0)])
def test_a_word_that_no_list_knows_is_voted_on_once(vote, points):
    game = sheets(Ann=["Aalen", "", ""], Ben=["Aalen", "", ""], Cem=["", "", ""])
    game.play("Ben", vote)
    game.play("Cem", vote)
    game.wait(25)
    assert (game.scores, game.winners is None) == ({"Ann": points, "Ben": points, "Cem": 0}, False)


def one_column(registry, letter, category, words, **options):
    """The scores of a round in which each has written one word."""

    class WithLetter(rules.StadtLandFluss):
        async def _fill_sheets(self, _letter):
            return {s: {category: word} for s, word in zip(self.table.seats, words, strict=True)}

        async def _score_column(self, category, _letter, column):
            return await super()._score_column(category, letter, column)

    options = {"rounds": 1, **options}
    game = Tabletop(WithLetter, options=options, word_lists=registry.word_lists)
    game.wait(100)
    return list(game.scores.values())


@pytest.mark.parametrize(
    ("letter", "words", "options", "points"),
    [
        ("G", ["giraffe", "girafe"], {"lang": "en"}, 5),
        ("D", ["Delfin", "Delphin"], {"lang": "de"}, 5),
        ("L", ["Löwe", "der Löwe"], {"lang": "en", "both_languages": True}, 5),
        ("G", ["giraffe", "gazelle"], {"lang": "en"}, 10),
        ("M", ["mouse", "moose"], {"lang": "en"}, 10),
    ],
)
def test_two_ways_of_writing_one_word_share_the_points(registry, letter, words, options, points):
    assert one_column(registry, letter, "animal", words, **options) == [points] * 2


def test_the_word_river_is_no_part_of_a_river_s_name(registry):
    assert one_column(registry, "T", "river", ["River Thames", "Thames"]) == [5, 5]
    assert one_column(registry, "R", "river", ["River Thames", "Rhine"]) == [0, 20]


@pytest.mark.parametrize(("screen", "named"), [("en", "English"), ("de", "Englisch")])
def test_the_sheet_names_the_language_of_the_answers(screen, named):
    game = Tabletop(rules.StadtLandFluss, options={"lang": "en"})
    game.wait(3)
    assert named in Translator(screen, rules.StadtLandFluss.texts).say(game.view().prompt)


def test_a_latecomer_sits_down_for_the_next_round():
    game = Tabletop(rules.StadtLandFluss, options={"rounds": 2, "categories": 3, "seconds": 1})
    game.arrive("Cem")
    game.wait(4 + 3 * 3.2 + 5 + 3)
    assert game.view().awaited == ["Ann", "Ben", "Cem"]


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_letter_has_a_common_word_in_every_category(registry, language):
    lexicons = [Lexicon.of(lists, language) for lists in (registry.word_lists, RIVERS)]
    gaps = [
        (letter, category)
        for letter in rules._LETTERS
        for category in rules._CATEGORIES
        if not any(lexicon.common(category, letter) for lexicon in lexicons)
    ]
    assert gaps == []


def test_a_bot_that_is_hurried_hands_in_what_it_would_have_written(registry):
    book = registry.rulebook("stadt-land-fluss")
    values = book.choose({"seconds": "20"}, ["en"])
    lineup = Lineup(book.game, values, [Level.HARD] * 2, registry.word_lists)
    local, (pilot, _) = lineup.begin("1", audited=True)
    while local.run() and not View(local.match, 0).moves:
        local.step([])
    pilot.look(local.match, View(local.match, 0), 0)
    assert pilot.due < 20_000
    assert 2 <= sum(map(bool, pilot.take(pilot.due).fields)) <= 4

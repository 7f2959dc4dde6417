"""Screens use a player's words, and true ones."""

import re

import pytest

from p2pcards.api import Level, Text
from p2pcards.engine.lineup import Lineup
from p2pcards.engine.view import View
from p2pcards.session.describe_view import describe_view
from p2pcards.session.snapshot import message_of
from p2pcards.text import clean
from p2pcards.ui.lines.describe import describe_banner
from p2pcards.ui.screen.canvas import Canvas, Sheet
from p2pcards.ui.screen.faces import draw_card, draw_large
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.french import DECK
from p2pcards_rulepacks.hearts.game import Hearts
from p2pcards_rulepacks.spades.game import Spades
from p2pcards_rulepacks.stadt_land_flip import StadtLandFlip
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import EDITIONS
from tests.support.lounge import Lounge

SHORT_GAMES = {
    "uno-flip": {"target": "1"},
    "stadt-land-flip": {"cards": "4"},
    "hearts": {"target": "1"},
    "spades": {"target": "1"},
    "gin-rummy": {"target": "1"},
    "holdem": {"hands": "3"},
    "stadt-land-fluss": {"rounds": "1"},
}


def on_screen(view, _):
    """Every text that a view gives a screen."""
    texts = [view.prompt, view.summary, *view.facts, *(seat.tag for seat in view.seats)]
    texts += [pile.label for pile in view.piles]
    texts += [text for move in view.moves for text in (move.label, move.hint)]
    return [*map(_.say, texts), *(describe_banner(view.banner, _) if view.banner else ())]


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_no_message_s_id_reaches_a_screen_in_either_language(registry, game):
    book = registry.rulebook(game)
    values = book.choose(SHORT_GAMES[game], ["en"])
    levels = [Level.NORMAL] * book.game.players[0]
    local, pilots = Lineup(book.game, values, levels, registry.word_lists).begin("1", audited=True)
    translators = [Translator(language, book.game.texts) for language in ("en", "de")]
    shown = set()
    while local.run():
        view = describe_view(View(local.match, 0, local.ms))
        shown.update(text for _ in translators for text in on_screen(view, _))
        local.step(pilots)
    shown.update(
        _.say(message_of(e)) for _ in translators for e in local.match.event_log.heard_by(0)
    )
    worded = " ".join(text for texts in book.game.texts.values() for text in texts.values())
    ids = [id for id in book.game.texts["en"] if re.search(r"[-._]", id) and id not in worded]
    assert len(shown) > 20
    assert [(id, text) for id in ids for text in shown if id in text] == []
    assert [text for text in shown if "{" in text] == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_wait_before_a_flip_is_a_sentence(language):
    lounge = Lounge("Ann", "Ben", game="stadt-land-flip", options={"cards": 5}, sealed=False)
    machines = lounge.start()

    def waiting():
        games = (lounge.screen(machine).game for machine in machines)
        return [game.status.sentences for game in games if game.view.opens_at is not None]

    while not waiting():
        lounge.run(0.5)
        assert machines[0].table.playing
    (said,) = map(Translator(language, StadtLandFlip.texts).say, waiting()[0])
    assert "to-flip" not in said


FACES = {
    UnoFlip: {face for each in EDITIONS.values() for dark in (0, 1) for face in each.side(dark)},
    Hearts: set(DECK),
}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", FACES)
@pytest.mark.parametrize(("columns", "rows"), [(5, 3), (5, 4), (7, 5), (14, 8), (16, 8)])
def test_every_face_can_be_read_at_the_smallest_sizes(game, language, columns, rows):
    _ = Translator(language, game.texts)
    drawings = {}
    for face in FACES[game]:
        area = Canvas(Sheet(columns, rows), 0, 0, columns, rows)
        draw_large(area, face, None, _) if rows == 8 else draw_card(area, face, _)
        drawings[face] = tuple(map(tuple, area.sheet.cells))
    assert [face for face, cells in drawings.items() if "…" in str(cells)] == []
    assert len(set(drawings.values())) == len(drawings)


def test_numbers_agree_with_their_nouns():
    _ = Translator("en", UnoFlip.texts)
    assert [_.score(n) for n in (1, 2)] == ["1 point", "2 points"]
    assert _.seats_wanted(range(2, 3)) == "for 2 players"


@pytest.mark.parametrize("game", [Hearts, Spades])
def test_german_does_not_say_that_the_game_is_over_for_a_lead(game):
    assert [text for text in game.texts["de"].values() if "Spiel aus." in text] == []


def test_german_names_the_catcher_as_the_one_who_caught():
    said = Translator("de", UnoFlip.texts).say(Text("most-catches", seat="Ann", count=1))
    assert said.endswith("Ann hat 1-mal jemanden erwischt.")


@pytest.mark.parametrize("text", ["🤷\u200d♀\ufe0f", "👨\u200d👩\u200d👧", "می\u200cخواهم"])
def test_a_joiner_within_one_emoji_or_word_is_kept_and_no_other(text):
    assert clean(f"\u200d{text} a\u200db") == f"{text} ab"

"""Hints, help and practice, at a real table of one laptop, on the mock clock."""

import math

import pytest
import trio

from p2pcards.api import Level
from p2pcards.errors import UserError
from p2pcards.packs.registry import PackRegistry
from p2pcards.session.commands import AskForHint
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.session.lobby import Lobby
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.ui.coach import Coach
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.stadt_land_flip.lexicon import Lexicon
from tests.support.seam import sit_down

GAMES = [
    "uno-flip",
    "stadt-land-flip",
    "hearts",
    "spades",
    "gin-rummy",
    "holdem",
    "stadt-land-fluss",
]
HIGH_CARD = """
from p2pcards.api import Face, Game, Offer, hookimpl

class High(Game):
    id = title = "high"

    async def play(self):
        seat = self.table.seats[0]
        seat.hand.fill(Face(label) for label in "1283456")
        seat.score = int((await self.table.ask(Offer(seat, "play", seat.hand))).card.face.label)

@hookimpl
def p2pcards_games():
    return [High]
"""


@pytest.fixture
def laptop(home, registry):
    Lexicon.of(registry.word_lists, "en")
    return Laptop(Home(home), registry, Settings(name="Ann"))


def against_an_easy_bot(laptop, game, **typed):
    values = laptop.registry.rulebook(game).choose(typed, ["en"])
    return TablePlan(game, values, bots=1, level=Level.EASY, solo=True, players=1)


def has_hint(game):
    return game.advice and not game.advice.is_pending


def is_race(game):
    return any(move.takes_text for move in game.view.moves)


async def test_a_hint_is_a_move_on_offer_and_lasts_for_that_turn(laptop, nursery, autojump_clock):
    seat = await sit_down(nursery, laptop, against_an_easy_bot(laptop, "gin-rummy"))
    game = await seat.until(lambda game: game.view.my_turn)
    assert game.advice is None
    seat.do(AskForHint())
    seat.move((await seat.until(has_hint)).advice.move)
    later = await seat.until(lambda now: now.view.my_turn and now.view.ask != game.view.ask)
    assert later.advice is None


async def test_a_pack_with_no_bot_gets_the_hint_that_a_search_finds(home, nursery, autojump_clock):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "high.py").write_text(HIGH_CARD, "utf-8")
    laptop = Laptop(Home(home), PackRegistry(home), Settings(name="Ann"))
    seat = await sit_down(nursery, laptop, against_an_easy_bot(laptop, "high"))
    await seat.until(lambda game: game.view.my_turn)
    autojump_clock.autojump_threshold = math.inf  # or the search's second would pass at once
    seat.do(AskForHint())
    assert seat.game.advice.is_pending
    thought = seat.session.owner.hints._thought
    await seat.session.until(lambda: thought.is_over)
    autojump_clock.autojump_threshold = 0
    game = await seat.until(has_hint)
    assert [card.face.label for card in game.view.hand if card.id in game.advice.cards] == ["8"]


async def test_without_help_there_is_no_hint_in_a_race(laptop, nursery, autojump_clock):
    seat = await sit_down(nursery, laptop, against_an_easy_bot(laptop, "stadt-land-flip"))
    await seat.until(is_race)
    with pytest.raises(UserError, match="no hints in a race"):
        seat.do(AskForHint())
    assert seat.game.advice is None


async def test_help_shows_the_first_letters_of_a_word_that_wins(laptop, nursery, autojump_clock):
    plan = against_an_easy_bot(laptop, "stadt-land-flip", help_for="ann")
    game = await (await sit_down(nursery, laptop, plan)).until(is_race)
    (start,) = game.advice.sentence.args["what"]
    word = Lexicon.of(laptop.registry.word_lists, "en").common(**game.view.about)[0]
    assert word.startswith(start.removesuffix("…")) and len(start) <= len(word)


@pytest.mark.parametrize(("helped", "reminded"), [("Ann", True), ("Robo", False)])
async def test_help_reminds_of_the_call(helped, reminded, laptop, nursery, autojump_clock):
    plan = against_an_easy_bot(laptop, "uno-flip", help_for=helped, target="100000")
    seat = await sit_down(nursery, laptop, plan)
    while True:
        view = (await seat.until(lambda game: game.view.my_turn and not game.sending)).view
        if {"uno", "play"} <= {move.name for move in view.moves}:
            break
        seat.move(next(move.id for move in view.moves if not move.is_call))
        await seat.client.feed.changed.wait()
    assert (seat.game.advice is not None and seat.game.advice.move == "uno") == reminded


async def test_once_all_people_have_passed_a_slow_bot_hurries(laptop, nursery, autojump_clock):
    seat = await sit_down(nursery, laptop, against_an_easy_bot(laptop, "stadt-land-flip"))
    await seat.until(is_race)
    seat.move("pass")
    passed = trio.current_time()
    await seat.until(lambda game: not game.view.about)
    assert trio.current_time() - passed < 5  # its own time is from 9 s up


async def test_a_bot_that_would_be_too_late_passes_early(laptop, nursery, autojump_clock):
    plan = against_an_easy_bot(laptop, "stadt-land-flip", seconds="8")
    seat = await sit_down(nursery, laptop, plan)
    await seat.until(is_race)
    seat.move("pass")
    passed = trio.current_time()
    await seat.until(lambda game: not game.view.about)
    assert trio.current_time() - passed < 5
    events = seat.session.table.replica.ledger.match.event_log.heard_by(None)
    assert "shouted" not in {event.kind for event in events}


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_s_practice_starts_with_a_tip(game, laptop, nursery, autojump_clock):
    seat = await sit_down(nursery, laptop, Lobby(laptop).practice_plan(game))
    now = await seat.until(lambda now: now.view.my_turn)
    coach = Coach(Translator("en", now.info.texts))
    assert coach.look(now.view) and coach.tip in now.info.texts["en"].values()
    assert (await seat.until(has_hint)).view.ask == now.view.ask


async def test_a_pack_without_tips_is_taught_from_its_lesson(laptop, nursery, autojump_clock):
    seat = await sit_down(nursery, laptop, against_an_easy_bot(laptop, "uno-flip"))
    coach = Coach(Translator("en", {"en": {"lesson": "Play a card. Then win."}}))
    coach.look((await seat.until(lambda game: game.view.my_turn)).view)
    assert coach.tip == "Play a card."

from itertools import product

import pytest

from p2pcards.api import Level
from p2pcards.engine.lineup import Lineup
from tests.support.scale import games

HOUSE_RULES = ("stacking", "jump_in", "seven_swap", "draw_to_match", "turn_seconds")
MIXED = [Level.NORMAL, None, Level.HARD, Level.EASY] * 3


def lineup(registry, game, levels, **typed):
    book = registry.rulebook(game)
    values = book.choose(typed, registry.languages)
    return Lineup(book.compose(values), values, levels, registry.word_lists)


def assert_finished(match, cards):
    assert match.crash is None
    assert match.winners
    assert sum(map(len, match.box.piles)) == len(match.box.cards) == cards


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize(("game", "cards"), [("uno-flip", 112), ("stadt-land-flip", 60)])
def test_games_finish_with_all_their_cards(registry, game, cards, seats):
    for seed in range(games(2, 200)):
        assert_finished(lineup(registry, game, [Level.NORMAL] * seats).play(str(seed)).match, cards)


@pytest.mark.parametrize("rules", ["basic", "boxed"])
@pytest.mark.parametrize("on", list(product([0, 1], repeat=len(HOUSE_RULES))), ids=str)
@pytest.mark.slow
def test_every_combination_of_house_rules_finishes(registry, rules, on):
    typed = {name: "1" for name, is_on in zip(HOUSE_RULES, on, strict=True) if is_on}
    typed |= {"turn_seconds": "2"} if "turn_seconds" in typed else {}
    for seats, seed in product([2, 4, 10], range(games(1, 50))):
        each = lineup(registry, "uno-flip", MIXED[:seats], rules=rules, target="100", **typed)
        assert_finished(each.play(f"{on} {seed}").match, 112)


@pytest.mark.parametrize("game", ["uno-flip", "stadt-land-flip"])
def test_a_seed_fixes_the_game(registry, game):
    each = lineup(registry, game, MIXED[:3])
    first, again, other = (each.play(s).match.event_log.digest() for s in ("1", "1", "2"))
    assert first == again != other


def test_the_hard_uno_bot_beats_a_random_player(registry):
    duel = lineup(registry, "uno-flip", [Level.HARD, None])
    assert sum(duel.play(str(seed)).match.winners == ["Bot 1"] for seed in range(12)) >= 9


def test_the_word_bots_differ_by_level(registry):
    levels = [Level.EASY, Level.NORMAL, Level.HARD]
    easy, normal, hard = lineup(registry, "stadt-land-flip", levels).play("1").match.scores.values()
    assert easy < hard > normal

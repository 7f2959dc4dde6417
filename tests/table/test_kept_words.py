"""A word that a player has added to their own laptop, at a table with other people."""

from string import ascii_uppercase

import pytest

from p2pcards.packs.registry import PackRegistry
from p2pcards_rulepacks.stadt_land_flip.cards import CATEGORIES
from tests.support.lounge import Lounge, can_shout, said


@pytest.mark.parametrize(("shouter", "is_voted_on"), [(1, True), (0, False)])
def test_a_kept_word_needs_a_yes_unless_it_is_someone_else_who_kept_it(home, shouter, is_voted_on):
    (home / "words").mkdir(parents=True)
    for category in CATEGORIES:
        words = (f"{letter}qzzxburg" for letter in ascii_uppercase)
        (home / "words" / f"{category}.txt").write_text("\n".join(words))
    lounge = Lounge("Ann", "Ben", game="stadt-land-flip", idle=True, sealed=False)
    ben = lounge.machines[1]
    ben.registry = PackRegistry(home)
    lounge.boot(ben)
    lounge.run(5)
    machine = lounge.start()[shouter]
    lounge.until(lambda: can_shout(lounge.screen(machine)), 20)
    word = lounge.screen(machine).game.view.about["letter"] + "qzzxburg"
    lounge.move(machine, "shout", word)
    lounge.run(4)
    assert any(lounge.screen(each).game.view.is_vote for each in lounge.machines) == is_voted_on
    lounge.run(10)
    assert bool(said(ben, "card-won")) != is_voted_on

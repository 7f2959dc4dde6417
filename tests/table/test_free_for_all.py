"""Speed on two laptops with a slow link: only moves on one pile race."""

from itertools import count

import pytest

from p2pcards.engine.requests import Asking
from tests.support.tables import move, run_to_ask, said, table, view


def ways(world, laptop):
    return {each.target.label: each.id for each in view(world, laptop).moves if each.target}


@pytest.fixture
def world():
    """Both players have a card for each pile."""
    worlds = (run_to_ask(table("speed", 2, seed, auto=False, pace=0).start()) for seed in count())
    world = next(w for w in worlds if all(len(ways(w, each)) == 2 for each in w.laptops))
    world.link = lambda sender, receiver: 0.1
    return world


def test_moves_on_different_piles_both_count(world):
    for laptop, pile in zip(world.laptops, ("left-pile", "right-pile"), strict=True):
        move(world, laptop, ways(world, laptop)[pile])
        world.run(0.03)
    world.run(2)
    assert said(world.laptops[0], "played") == [("played", "Ann"), ("played", "Ben")]


@pytest.mark.parametrize("first", [0, 1])
def test_on_one_pile_the_faster_move_counts_and_the_other_is_shown_and_kept(world, first):
    faster, slower = world.laptops[first], world.laptops[1 - first]
    for laptop in (faster, slower):
        move(world, laptop, ways(world, laptop)["left-pile"])
        world.run(0.06)
    world.run(2)
    news = said(faster, "played", "too-late-with")
    assert news == [("played", faster.name), ("too-late-with", slower.name)]


def test_no_move_goes_off_offer_while_a_card_is_being_dealt(world):
    ann, ben = world.laptops
    looks = []

    def look(laptop):
        is_asking = isinstance(laptop.live.ledger.match.request, Asking)
        looks.append(
            (laptop.live.ledger.dealer.busy, is_asking and "right-pile" in ways(world, ben))
        )

    world.watch = look
    move(world, ann, ways(world, ann)["left-pile"])
    world.run(2)
    assert set(looks) == {(False, True), (True, True)}
    assert all(card.face for card in view(world, ann).hand)

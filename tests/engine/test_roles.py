"""Confiding and anonymous polls. Each case is played with open cards, and on sealed laptops."""

from pathlib import Path

import pytest

from p2pcards.api import Face, Game, Offer, hookimpl
from p2pcards.checker.world import World
from p2pcards.packs.registry import PackRegistry
from p2pcards.testing import Tabletop
from tests.support.tables import move, run_to_ask, view
from tests.support.tiny import tiny

SPY, BOSS, SAGE, EVIL = (Face(name) for name in ("spy", "boss", "sage", "evil"))


def what(mine, theirs):
    """The sage sees who is evil, but not in which way. A spy knows the boss, and not back."""
    if mine == SAGE and theirs in (SPY, BOSS):
        return EVIL
    return BOSS if (mine, theirs) == (SPY, BOSS) else None


class Plot(Game):
    id = title = "plot"

    async def play(self):
        table = self.table
        async with table.sealed(reveal=False):
            stock = table.pile()
            stock.fill([SPY, BOSS, SAGE])
            stock.shuffle()
            roles = [stock.deal(seat.hand)[0] for seat in table.seats]
            await table.confide(roles, what)
            offers = [Offer(seat, "vote", choices=[*"abc"]) for seat in table.seats]
            votes = await table.anonymous_poll(*offers, roles=roles, counts=lambda f: f != SAGE)
            table.say("votes", votes=sorted(votes))
            await table.ask(Offer(table.seats[0], "end"))


@hookimpl
def p2pcards_games():
    return [Plot]


@pytest.mark.parametrize("sealed", [False, True])
def test_each_learns_what_their_role_allows_and_only_some_votes_count(sealed):
    registry = PackRegistry(extra=Path(__file__))
    world = run_to_ask(World(registry, "plot", 3, sealed=sealed, auto=False).start())
    laptops = {view(world, laptop).hand[0].face: laptop for laptop in world.laptops}
    roles = {laptop.name: role for role, laptop in laptops.items()}
    learnt = {
        role: {roles[seat.name]: seat.confided for seat in view(world, it).seats if seat.confided}
        for role, it in laptops.items()
    }
    assert learnt == {SAGE: {SPY: EVIL, BOSS: EVIL}, SPY: {BOSS: BOSS}, BOSS: {}}
    for role, vote in ((SPY, "c"), (SAGE, "b"), (BOSS, "a")):
        move(world, laptops[role], f"vote:{vote}")
    events = laptops[SAGE].live.ledger.match.event_log
    assert world.run(10, lambda: len(events))
    assert events.heard_by(None)[-1].args == {"votes": ["a", "c"]}


def test_the_place_of_a_slot_does_not_tell_two_roles_apart_that_are_shown_alike():
    places = set()
    for seed in range(12):
        game = Tabletop(Plot, ["Ann", "Ben", "Cem"], deck=[SAGE, SPY, BOSS], seed=seed)
        box = game.game.table.box
        about_the_spy = box.confidences_of(0)[0]
        places.add([box.dealer.face(slot) >= 0 for slot in about_the_spy.slots].index(True))
    assert places == {0, 1, 2}


def poll(*, reveal=False, **settings):
    async def script(table):
        async with table.sealed(reveal=reveal):
            offers = [Offer(seat, "vote", choices=[1, 2, 3], **settings) for seat in table.seats]
            table.say("votes", votes=await table.anonymous_poll(*offers, within=5))

    return script


def test_the_order_of_the_votes_says_nothing_and_nobody_sees_who_is_awaited():
    orders = set()
    for seed in range(8):
        game = Tabletop(tiny(poll()), seed=seed)
        game.play("Ann", "vote", choice=1)
        assert [game.view(name).awaited for name in ("Ann", "Ben", None)] == [[], ["Ben"], []]
        game.play("Ben", "vote", choice=2)
        orders.add(tuple(game.events[0].args["votes"]))
    assert orders == {(1, 2), (2, 1)}


@pytest.mark.parametrize(("fallback", "votes"), [(False, 1), (True, 2)])
def test_a_seat_that_does_not_answer_picks_at_random_only_with_a_fallback(fallback, votes):
    game = Tabletop(tiny(poll(fallback=fallback)))
    game.play("Ann", "vote", choice=3)
    game.wait(5)
    assert len(game.events[0].args["votes"]) == votes


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [({"reveal": True}, "reveal=False"), ({"then": print}, "only have `choices`")],
)
def test_a_poll_that_could_not_stay_anonymous_is_refused(settings, complaint):
    with pytest.raises(ValueError, match=complaint):
        Tabletop(tiny(poll(**settings)))

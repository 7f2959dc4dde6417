"""A bot searches in the background, and the table never waits more than a second for it."""

from random import Random

import pytest

from p2pcards.api import Level, Offer, SearchBot
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.lineup import Lineup
from p2pcards.engine.view import View
from tests.support.tables import said, table
from tests.support.tiny import tiny


def thinking_table():
    world = table("gin-rummy", 2, 0)
    for laptop in world.laptops:
        laptop.people.bots_search = True
    return world


class Stuck(SearchBot):
    """It would rather take the last move than the first, if it ever got to think."""

    def rule_of_thumb(self, view):
        return self.plans(view)[0]

    def plans(self, view):
        return sorted(super().plans(view), key=lambda plan: plan.move.choice)


def pilot_at_an_ask(kind=Stuck, within=None, on_error=None):
    async def script(table):
        move = await table.ask(Offer(table.seats[0], "take", choices=[1, 2, 3]), within=within)
        move.seat.score = move.choice

    local, _pilots = Lineup(tiny(script), {}, [None] * 2).begin("0")
    local.run()
    thoughts = []
    bot = kind(Level.NORMAL, Random(0), ())
    pilot = Autopilot(bot, 0, 1, on_error, thoughts.append)

    def move_at(ms):
        pilot.look(local.match, View(local.match, 0, ms), ms)
        action = pilot.take(ms)
        return action and action.choice + 1

    assert move_at(0) is None
    return pilot, thoughts[0], move_at


def test_the_move_is_the_one_that_the_search_has_found():
    _pilot, thought, move_at = pilot_at_an_ask()
    thought.run()
    assert (move_at(999), move_at(1000)) == (None, 3)


def test_a_search_that_never_ends_is_cut_off_after_a_second():
    pilot, thought, move_at = pilot_at_an_ask()
    assert (pilot.due, move_at(999), move_at(1000)) == (1000, None, 1)
    assert thought.is_over


def test_a_search_leaves_time_to_move_in():
    assert pilot_at_an_ask(within=1.2)[0].due == 600


def test_an_error_in_a_bot_s_own_worlds_is_reported_and_its_rule_of_thumb_stands():
    class Broken(Stuck):
        def worlds(self, view):
            yield 1 / 0

    errors = []
    _pilot, thought, move_at = pilot_at_an_ask(Broken, on_error=errors.append)
    thought.run()
    assert (move_at(1000), [type(error) for error in errors]) == (1, [ZeroDivisionError])


@pytest.mark.parametrize("hangs", [False, True])
def test_laptops_with_sealed_cards_search_and_are_never_busy_with_it(hangs, monkeypatch):
    tried = []

    class Counting(SearchBot):
        playouts = dict.fromkeys(Level, 2)

        def worlds(self, view):
            plan = self.plans(view)[0]
            return (tried.append(each.try_out(plan)) or each for each in super().worlds(view))

    monkeypatch.setattr("p2pcards_rulepacks.gin_rummy.game.GinRummy.bot", Counting)
    world = thinking_table()
    start = world._start
    world._start = lambda laptop, job: (hangs and job.name == "aside") or start(laptop, job)
    assert world.start().run(20, lambda: len(said(world.laptops[0], "discarded")) == 2)
    assert not any(job.name == "aside" for each in world.replicas for job in each.jobs.running)
    assert bool(tried) != hangs and None not in tried

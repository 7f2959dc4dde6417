"""Knocks, their limits, and removal."""

from random import Random

import pytest

from p2pcards.errors import UserError
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import KNOCK_LASTS, MAX_KNOCKS, Door, Knock
from tests.support.lounge import Lounge, can_shout, ledger

ME = bytes(32)


def knock(number, name="Eve", **more):
    return Knock(bytes([number]) * 16, name, **more)


@pytest.fixture
def door():
    door = Door(Random(0))
    door.open("knock", ME)
    return door


def guarded(*names, **settings):
    lounge = Lounge(*names, **settings)
    keys = tuple(sorted(machine.identity.key for machine in lounge.machines))
    for machine in lounge.machines:
        machine.table.door.enter(Admissions("knock", bytes(32), keys))
    return lounge


def keep_knocking(lounge, machine, who):
    for _ in range(10):
        answer = machine.table.knock(who, "10.0.0.9", lounge.now(machine))
        lounge.run(0.1)
    return answer


def test_a_knock_that_nobody_answers_is_told_so(door):
    answers = [door.knock(knock(1), "a", second) for second in range(int(KNOCK_LASTS) + 1)]
    assert (set(answers[:-1]), answers[-1]) == ({"waiting"}, "unanswered")


def test_one_address_can_knock_only_five_times_a_minute_and_others_still_can(door):
    answers = [door.knock(knock(n), "a", 3 * n) for n in range(1, 8)]
    assert answers == ["waiting"] * 5 + ["busy"] * 2
    assert door.knock(knock(20), "b", 25) == "waiting"
    assert door.knock(knock(21), "a", 25 + KNOCK_LASTS) == "waiting"


def test_only_so_many_wait_at_once_and_each_has_a_name_of_its_own(door):
    answers = [door.knock(knock(n, "Eve\x1b"), str(n), 0) for n in range(1, MAX_KNOCKS + 2)]
    assert answers == ["waiting"] * MAX_KNOCKS + ["busy"]
    door.hear([], [], 0)
    assert [each.name for each in door.knocks[:3]] == ["Eve", "Eve 2", "Eve 3"]


def test_a_removal_renews_every_secret_and_outlasts_a_merge_with_a_sleeper_s_list():
    random = Random(0)
    before = Admissions("private", bytes(32)).admitting([ME, knock(1).id])
    after = before.removing(knock(1).id, random)
    for secret in ("laptop_code", "page_code", "link_secret"):
        assert getattr(before, secret) != getattr(after, secret)
    assert before.merged(after, random) == after.merged(before, random) == after
    assert (after.knows(ME), after.admitting([knock(1).id]).knows(knock(1).id)) == (True, False)


def test_a_knock_under_an_endless_name_is_cut_short_and_upsets_no_other_laptop():
    lounge = guarded("Ann", "Ben", game="hearts", idle=True, sealed=False)
    ann, ben = lounge.machines
    assert keep_knocking(lounge, ann, knock(1, "E" * 400)) == "waiting"
    assert [each.name for each in ben.table.door.knocks] == ["E" * 16]


@pytest.mark.parametrize(("command", "answer"), [("admit", "welcome"), ("refuse", "refused")])
def test_a_knock_at_one_laptop_is_answered_at_another_even_in_a_stall(command, answer):
    lounge = guarded("Ann", "Ben", "Cem", "Dea", game="hearts", idle=True, sealed=False)
    ann, ben, cem, dea = lounge.start()
    lounge.switch_off(cem)
    lounge.switch_off(dea)
    lounge.until(lambda: lounge.stall(ben))
    assert keep_knocking(lounge, ann, knock(1)) == "waiting"
    assert lounge.screen(ben).knock.name == "Eve"
    lounge.do(ben, command, "Eve")
    assert keep_knocking(lounge, ann, knock(1)) == answer


def test_a_watcher_cannot_answer_a_knock_and_is_seen_and_removed_with_no_vote():
    lounge = guarded("Ann", "Ben", game="gin-rummy", idle=True)
    ann, ben = lounge.start()
    (gran,) = lounge.bring_guests(ann, "Gran")
    keep_knocking(lounge, ann, knock(1))
    assert lounge.screen(ann, gran).knocks == ()
    with pytest.raises(UserError, match="Only players"):
        lounge.do(ann, "admit", "Eve", gran)
    assert lounge.screen(ben).room.watchers == ("Gran",)
    lounge.do(ben, "remove", "Gran")
    lounge.run(1)
    assert (lounge.screen(ben).room.watchers, ann.table.people.guests) == ((), {})
    assert keep_knocking(lounge, ann, Knock(gran.id, "Gran")) == "removed"


def test_a_player_is_removed_in_mid_game_by_a_vote_and_stays_out():
    lounge = guarded("Ann", "Ben", "Eve", game="uno-flip", idle=True)
    ann, ben, eve = lounge.start()
    lounge.do(ann, "remove", "Eve")
    assert ledger(ben).roster.find(eve.identity.key)
    lounge.do(ben, "remove", "Eve")
    lounge.until(lambda: lounge.stops)
    assert [(who, str(why)) for who, why in lounge.stops] == [
        (eve, "You were removed from this table.")
    ]
    lounge.boot(ann)
    assert ann.table.door.has_removed(eve.identity.key)


def test_no_knock_shows_during_a_race():
    lounge = guarded("Ann", "Ben", game="stadt-land-flip", idle=True, sealed=False)
    ann, _ = lounge.start()
    lounge.until(lambda: can_shout(lounge.screen(ann)), 20)
    keep_knocking(lounge, ann, knock(1))
    assert (lounge.screen(ann).knock, len(lounge.screen(ann).knocks)) == (None, 1)

"""A table that has lost too many laptops goes on without them."""

import pytest

from p2pcards.errors import UserError
from p2pcards.formats.bodies import Leave, Motion, Vote
from p2pcards.formats.versions import read_saved, write_saved
from p2pcards.gamelog.verify import examine
from p2pcards_protocol.raft import Record
from tests.simulator.faults import edited_registry
from tests.simulator.stress_game import stress_registry
from tests.support.lounge import Lounge, ledger, said
from tests.table.test_no_dealer import swapped

NAMES = ("Ann", "Ben", "Cem", "Dea")


def under_way(laptops, **settings):
    lounge = Lounge(*NAMES[:laptops], **settings)
    machines = lounge.start()
    lounge.until(lambda: any(ledger(machines[0]).match.scores.values()), 60)
    return lounge, machines


def has_gone_on(machine):
    return machine.table.replica.spec.ancestors and len(ledger(machine)) > 1


def go_on(lounge, *machines):
    lounge.until(lambda: all(map(lounge.stall, machines)), 3)
    lounge.go_on(*machines)
    lounge.until(lambda: all(map(has_gone_on, machines)), 5)


@pytest.mark.parametrize(("laptops", "lost"), [(2, [0]), (2, [1]), (4, [0, 2]), (3, [0, 1])])
def test_those_who_remain_go_on_with_the_same_scores_and_save_one_game(laptops, lost):
    lounge, machines = under_way(laptops)
    for number in lost:
        lounge.switch_off(machines[number])
    lounge.run(1)
    longest = max(map(ledger, lounge.running), key=len)
    go_on(lounge, *lounge.running)
    saved = lounge.finish()
    assert {seat.name: seat.score for seat in saved.spec.seats} == longest.match.scores
    assert [len(each.disk.archives) for each in lounge.running] == [1] * len(lounge.running)
    examination = examine(read_saved(write_saved(saved)), stress_registry())
    assert (examination.findings, len(examination.earlier)) == ([], 1)


def test_a_game_that_is_not_held_up_cannot_be_left_behind():
    lounge, (ann, _) = under_way(2)
    with pytest.raises(UserError, match="Nothing is holding"):
        lounge.go_on(ann)


def test_each_who_remains_has_a_say():
    lounge, (ann, ben, cem, dea) = under_way(4)
    lounge.switch_off(cem)
    lounge.switch_off(dea)
    lounge.run(3)
    lounge.go_on(ann)
    assert not lounge.run(10, lambda: has_gone_on(ann))
    go_on(lounge, ben)


@pytest.mark.parametrize("returns_by", ["waking", "resume"])
def test_whoever_returns_gets_their_seat_back(returns_by):
    lounge = Lounge("Ann", "Ben", game="uno-flip", options={"target": 9999}, sealed=False)
    ann, ben = lounge.start()
    lounge.run(3)
    lounge.sleep(ben, 12, clock_stops=True)
    go_on(lounge, ann)
    lounge.run(5)
    if returns_by == "resume":
        lounge.boot(ben)
    lounge.until(lambda: ("back", "Ben") in said(ann, "back"), 15)
    for voter in (ann, ben):
        lounge.write(voter, Vote(Motion("stop")))
    assert len(lounge.finish(5000).earlier) == 1


def test_one_who_went_on_while_cut_off_is_offered_the_game_that_the_others_still_play():
    lounge = Lounge(*NAMES[:3], game="uno-flip", sealed=False)
    ann, _, cem = lounge.start()
    lounge.run(2)
    lounge.cut_off(cem)
    go_on(lounge, cem)
    lounge.run(30)
    lounge.cuts = set()
    lounge.until(lambda: cem.table.changes.offer)
    assert has_gone_on(cem) and not has_gone_on(ann)
    cem.table.changes.change_over(lounge.now(cem))
    lounge.until(lambda: ("back", "Cem") in said(ann, "back"))
    assert [finished for _, finished in cem.disk.archives] == [False]


def test_stadt_land_flip_goes_on_with_its_scores_and_as_many_cards_as_were_left():
    options = {"cards": 9, "judge": "trust"}
    lounge, (ann, ben) = under_way(2, game="stadt-land-flip", options=options)
    lounge.switch_off(ben)
    before = ledger(ann).match.scores
    go_on(lounge, ann)
    lounge.run(1)
    assert ledger(ann).match.scores == before
    assert sum(dict(lounge.finish().scores).values()) == 8  # the last card only shows its letters


def test_of_two_laptops_the_honest_one_goes_on_and_a_bot_gets_the_cheat_s_seat():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.start()
    outbox = ben.table.replica.outbox
    write = outbox.write
    outbox.write = lambda body, *rest: write(swapped(None, body) or body, *rest)
    lounge.until(lambda: lounge.stall(ann), 60)
    assert lounge.stall(ann).laptops == (ben.identity.key,)
    go_on(lounge, ann)
    assert [bool(seat.person) for seat in ann.table.replica.spec.seats] == [True, False]


def test_the_last_player_does_not_wait_for_one_who_was_dropped():
    lounge, (ann, ben, cem) = under_way(3, sealed=False, bots=["Robo"])
    lounge.switch_off(cem)
    lounge.until(lambda: said(ann, "away"))
    for voter in (ann, ben):
        lounge.write(voter, Vote(Motion("drop", cem.identity.key)))
    lounge.until(lambda: not ledger(ann).roster.find(cem.identity.key))
    lounge.leave(ben)
    lounge.until(ben.table.games.has_left)
    lounge.switch_off(ben)
    assert lounge.finish().earlier == ()


def test_a_leaver_who_dies_before_handing_over_keeps_nobody_else_from_leaving():
    lounge, (ann, ben, cem, _) = under_way(4)
    ben.table.replica._replies.write = lambda: None
    lounge.write(ben, Leave())
    lounge.until(lambda: not ledger(ann).roster.find(ben.identity.key))
    lounge.switch_off(ben)
    lounge.leave(cem)
    lounge.until(cem.table.games.has_left)


def test_one_who_returns_two_games_later_saves_the_one_they_missed_and_is_seated():
    lounge, (_, _, cem) = under_way(3, sealed=False)
    lounge.switch_off(cem)
    missed = lounge.finish()
    for _ in range(2):
        lounge.run(4)
        lounge.start()
        lounge.finish()
    lounge.boot(cem)
    lounge.until(lambda: cem.disk.archives)
    assert cem.disk.archives[0][0].scores == missed.scores
    lounge.run(4)
    lounge.start()
    assert "Cem" in dict(lounge.finish().scores)


def test_a_latecomer_whose_players_have_all_gone_goes_on_to_the_waiting_room():
    lounge = Lounge("Ann", game="uno-flip", bots=["Robo"], sealed=False)
    (ann,) = lounge.start()
    ben = lounge.arrive("Ben")
    lounge.run(2)
    lounge.switch_off(ann)
    lounge.run(4)
    lounge.go_on(ben)
    lounge.run(8)
    assert [each.name for each in ben.table.room.attendees] == ["Ben"]
    assert [finished for _, finished in ben.disk.archives] == [False]


def test_a_laptop_with_another_log_stops_and_the_others_play_on():
    lounge, (_, _, cem) = under_way(3)
    lounge.switch_off(cem)
    (file,) = cem.disk.files
    place = file.state.checked - 1
    file.records[place] = Record(file.records[place].term)
    lounge.boot(cem)
    lounge.until(lambda: lounge.stops)
    stopped, why = lounge.stops.pop()
    assert stopped is cem and not file.is_erased
    assert "record of the game differs" in str(why) or "rules have changed" in str(why)
    lounge.finish()


def test_a_laptop_whose_pack_changed_says_so_and_keeps_its_game():
    lounge, (_, ben) = under_way(2)
    ben.registry = edited_registry()
    lounge.boot(ben)
    lounge.until(lambda: lounge.stops)
    assert "Install the same version here" in str(lounge.stops.pop()[1])
    ben.registry = stress_registry()
    lounge.boot(ben)
    assert lounge.finish().earlier == ()


def test_a_game_s_file_is_kept_until_its_outcome_is_stored():
    lounge, (ann, _) = under_way(2)
    archive = ann.disk.archive

    def fill_up(saved, *, finished):
        ann.disk.is_full = True
        return archive(saved, finished=finished)

    ann.disk.archive = fill_up
    lounge.until(lambda: lounge.stops, 120)
    assert not ann.disk.files[0].is_erased
    lounge.stops.clear()
    ann.disk.archive = archive
    ann.disk.is_full = False
    lounge.boot(ann)
    lounge.finish()
    assert ann.disk.files[0].is_erased

"""Whoever comes back, on any device, has their own name, seat and score."""

import pytest

from p2pcards.session.commands import TakeSeatBack
from p2pcards.session.snapshot import ChatLine, Notice
from tests.support.lounge import Lounge, ledger

UNO = {"game": "uno-flip", "options": {"target": 9999}, "sealed": False}


def seats(machine):
    return [seat.name for seat in ledger(machine).roster.seats if not seat.gone]


@pytest.mark.parametrize("ann_plays", [True, False])
def test_a_phone_whose_laptop_has_died_gets_its_seat_and_score_through_another(ann_plays):
    lounge = Lounge("Ann", "Ben", **UNO)
    ann, ben = lounge.machines
    ann.plays = ann.table.people.plays = ann_plays
    lounge.bring_guests(ben, "Pia")
    lounge.start()
    lounge.until(lambda: ledger(ann).match.scores["Pia"], 3000)
    score = ledger(ann).match.scores["Pia"]
    lounge.switch_off(ben)
    lounge.until(lambda: lounge.stall(ann))
    lounge.run(2)
    assert "Pia" in [seat.name for seat in ann.table.replica.applications.claimable]
    (pia,) = lounge.bring_guests(ann, "Pia")
    lounge.do(ann, "go-on", guest=pia)
    if ann_plays:
        lounge.do(ann, "go-on")
    lounge.until(lambda: lounge.screen(ann).game.motions)
    lounge.do(ann, "move", "Pia")
    assert lounge.screen(ann, pia).game.view.me == "Pia"
    assert ledger(ann).match.scores["Pia"] == score
    assert "Pia 2" not in seats(ann)


def claimed():
    lounge = Lounge("Ann", "Ben", "Cem", idle=True, **UNO)
    ann, ben, cem = lounge.start()
    lounge.run(1)
    lounge.switch_off(cem)
    lounge.run(3)
    spare = lounge.arrive("Cem")
    lounge.run(3)
    lounge.do(spare, "claim", "Cem")
    return lounge, ann, ben, cem, spare


def test_after_a_move_to_another_laptop_there_is_one_cem():
    lounge, ann, ben, old, new = claimed()
    for voter in (ann, ben):
        lounge.do(voter, "move", "Cem")
    assert ledger(ann).roster.names[new.identity.key] == "Cem"
    lounge.boot(old)
    lounge.run(10)
    assert [str(why) for _, why in lounge.stops] == ["Your seat has moved to another device."]
    assert (seats(ann), ledger(ann).roster.applicants) == (["Ann", "Ben", "Cem"], {})


def test_whoever_claims_a_seat_is_told_of_a_not_now():
    lounge, ann, _, _, spare = claimed()
    claimer = lounge.participant(spare)
    lounge.do(ann, lounge.screen(ann).game.question.decline.command)
    claimer.refresh()
    told = [event.what.id for event in claimer.feed.events if isinstance(event, Notice)]
    assert told == ["The others did not agree that the seat is yours."]


def test_names_that_look_alike_are_told_apart():
    lounge = Lounge("Zo\u00eb", "Zoe\u0308", idle=True)
    members = lounge.screen(lounge.machines[0]).room.members
    assert [member.name for member in members] == ["Zo\u00eb", "Zo\u00eb 2"]


def test_a_prompt_to_take_one_s_seat_back_comes_before_a_suggestion():
    lounge = Lounge("Ann", "Ben", "Dad", idle=True, **UNO)
    ann, ben, dad = lounge.start()
    for voter in (ann, ben):
        lounge.do(voter, "lend", "Dad")
    lounge.do(ann, "stop")
    assert lounge.screen(dad).game.question.answers[0].command == TakeSeatBack()
    lounge.do(ann, "withdraw")
    assert lounge.screen(ben).game.motions == ()


def test_a_decision_to_stop_can_be_called_off():
    lounge = Lounge("Ann", "Ben", idle=True, **UNO)
    ann, ben = lounge.start()
    for command, is_stopping in (("stop", True), ("play-on", False)):
        for voter in (ann, ben):
            lounge.do(voter, command)
        assert ledger(ann).match.table.stopping == is_stopping


def test_the_tally_and_the_chat_outlast_a_restart_in_the_second_game():
    lounge = Lounge("Ann", bots=["Robo"], sealed=False)
    (ann,) = lounge.start()
    lounge.finish()
    lounge.do(ann, "close-scores")
    lounge.do(ann, "say", "well played")
    lounge.start()
    lounge.run(1)
    wins = ann.table.room.wins
    lounge.boot(ann)
    lounge.run(1)
    assert ann.table.room.wins == wins != ()
    chat = [e.text for e in lounge.participant(ann).feed.events if isinstance(e, ChatLine)]
    assert chat == ["well played"]


def test_a_game_that_ended_on_a_full_disk_is_saved_once_there_is_room_and_the_others_have_gone():
    lounge = Lounge("Ann", "Ben", "Cem", sealed=False)
    ann, ben, cem = lounge.start()

    def fill_disk(machine):
        ann.disk.is_full = ann.disk.is_full or (machine is ann and ledger(ann).end is not None)

    lounge.watchers.append(fill_disk)
    lounge.until(lambda: ben.disk.archives and cem.disk.archives, 600)
    lounge.watchers.remove(fill_disk)
    assert (ann.table, ann.disk.archives) == (None, [])
    lounge.switch_off(ben)
    lounge.switch_off(cem)
    ann.disk.is_full = False
    lounge.boot(ann)
    lounge.until(lambda: ann.disk.archives, 30)
    (saved, is_finished), *_ = ann.disk.archives
    assert (saved.scores, is_finished) == (ben.disk.archives[0][0].scores, True)


def test_a_laptop_can_stop_waiting_once_its_last_guest_has_left_a_stalled_game():
    lounge = Lounge("Ann", "Ben", idle=True, **UNO)
    ann, ben = lounge.machines
    ann.table.people.plays = False
    (pia,) = lounge.bring_guests(ann, "Pia")
    lounge.start()
    lounge.switch_off(ben)
    lounge.until(lambda: lounge.stall(ann))
    ann.table.leave(pia, lounge.now(ann))
    lounge.do(ann, "go-on")
    assert not ann.table.playing

"""What a locked phone costs, and who decides while people are away."""

import pytest

from p2pcards.errors import UserError
from p2pcards.session.commands import Lend
from tests.support.lounge import Lounge, ledger, said


def serving(*guests, **settings):
    """One laptop at which nobody sits, and the phones that play through it."""
    lounge = Lounge("Ann", sealed=False, **settings)
    (ann,) = lounge.machines
    ann.plays = ann.table.people.plays = False
    return lounge, ann, lounge.bring_guests(ann, *guests)


def poker(*laptops):
    lounge = Lounge(*laptops, game="holdem", options={"hands": 200}, sealed=False)
    (mia,) = lounge.bring_guests(lounge.machines[0], "Mia")
    ann, *_ = lounge.start()
    lounge.until(lambda: said(ann, "deals"))
    mia.connected = False
    return lounge, ann, mia


def test_no_deal_starts_while_only_one_of_two_people_is_there():
    lounge, ann, mia = poker("Ann")
    lounge.run(300)
    assert len(said(ann, "deals")) == 1
    assert ledger(ann).match.scores["Mia"] >= 980
    mia.connected = True
    lounge.until(lambda: len(said(ann, "deals")) == 2)


def test_the_wait_offers_a_bot_and_ends_once_the_seat_is_lent():
    lounge, ann, _ = poker("Ann")
    lounge.run(40)
    game = lounge.screen(ann).game
    assert (game.hold_up.kind, game.hold_up.names) == ("absent", ("Mia",))
    offer = game.question.answers[0]
    assert offer.command == Lend("Mia")
    lounge.do(ann, offer.command)
    assert len(said(ann, "deals")) == 2


def test_two_people_wait_a_minute_for_a_third_who_then_sits_out():
    lounge, ann, _ = poker("Ann", "Ben")
    lounge.run(58)
    assert len(said(ann, "deals")) == 1
    chips = ledger(ann).match.scores["Mia"]
    lounge.until(lambda: len(said(ann, "deals")) == 3, 30)
    assert ledger(ann).match.scores["Mia"] == chips


def test_a_seat_that_plays_by_itself_counts_as_a_person_who_is_there():
    lounge, ann, _ = poker("Ann", "Ben")
    for machine in lounge.machines:
        machine.table.people.auto = True
    lounge.until(lambda: len(said(ann, "deals")) == 2, 70)


def test_with_every_person_away_the_bots_do_not_play_on():
    lounge, ann, (mia,) = serving("Mia", game="uno-flip", options={"target": 1}, bots=["R", "C"])
    lounge.start()
    lounge.until(lambda: said(ann, "played"))
    mia.connected = False
    lounge.until(lambda: said(ann, "away"))
    moves = said(ann, "played", "drew")
    lounge.run(300)
    assert said(ann, "played", "drew") == moves
    mia.connected = True
    assert lounge.finish().scores


def test_the_table_s_pace_does_not_shorten_the_wait_for_an_away_player():
    lounge = Lounge("Ann", game="gin-rummy", idle=True, sealed=False)
    (ann,) = lounge.machines
    (mia,) = lounge.bring_guests(ann, "Mia")
    lounge.start()
    lounge.move(ann, "pass")
    mia.connected = False
    lounge.run(14)
    assert said(ann, "passed") == [("passed", "Ann")]
    lounge.until(lambda: ("passed", "Mia") in said(ann, "passed"), 3)


def test_a_seat_is_not_handed_over_while_nobody_is_there_to_say_yes():
    lounge, ann, phones = serving("Kid", "Gran", game="uno-flip", idle=True)
    lounge.start()
    for phone in phones:
        phone.connected = False
    lounge.run(3)
    (stranger,) = lounge.bring_guests(ann, "Kid")
    stranger.claims = phones[0].id
    lounge.run(20)
    assert lounge.screen(ann, stranger).game.view.hand == ()
    with pytest.raises(UserError, match="Only players"):
        lounge.do(ann, "move", "Kid", stranger)
    lounge.do(ann, "move", "Kid")
    assert lounge.screen(ann, stranger).game.view.me == "Kid"


def test_if_the_first_guest_has_closed_their_tab_the_next_can_start():
    lounge, ann, (first, second, _) = serving("Kid", "Gran", "Mia")
    assert not lounge.screen(ann, second).room.is_mine
    first.connected = False
    lounge.run(1)
    lounge.do(ann, "start", guest=second)
    assert ann.table.playing

"""Finding a table and playing at it, on networks that misbehave."""

import pytest

from tests.lan.room import LONG_UNO, STOP, UNO, WORDS
from tests.support.program import assert_one_game

pytestmark = pytest.mark.lan
MULTICAST, BROADCAST = "ip daddr 224.0.0.0/4", "ip daddr 10.77.0.255"


@pytest.mark.parametrize("game", [UNO, WORDS])
def test_three_laptops_play_with_no_address_typed(room, game):
    assert_one_game(room.game(3, game))


def test_the_opener_is_killed_and_the_table_stays_listed(room):
    opener, *others = room.game(3)
    opener.kill()
    assert room.run(4, "tables").wait_for("table")["name"] == "P1"
    assert_one_game(others)


def test_two_of_five_are_killed(room):
    programs = room.game(5)
    programs[0].kill()
    programs[3].kill()
    for name in ("P1", "P4"):
        programs[1].wait_for("log", kind="away", seat=name)
        programs[1].send({"do": "lend", "text": name})
    assert_one_game([programs[1], programs[2], programs[4]])


def test_one_of_two_is_killed_and_resumes(room):
    first, second = room.game(2)
    second.kill()
    assert first.wait_for("waiting")["for"] == ["P2"]
    assert_one_game([first, room.run(2, "resume")])


def test_a_laptop_is_cut_off_and_returns(room):
    programs = room.game(3, LONG_UNO)
    room.lan.cut_off(1)
    programs[1].wait_for("log", kind="away", seat="P1")
    programs[0].wait_for("waiting")
    room.lan.heal()
    programs[1].wait_for("log", kind="back", seat="P1")
    programs[1].send(STOP)
    assert_one_game(programs)


def test_all_are_killed_and_resume(room):
    for program in room.game(3):
        program.kill()
    assert_one_game([room.run(n, "resume") for n in (1, 2, 3)])


def test_one_blocked_link_marks_nobody_away(room):
    programs = room.game(3)
    room.lan.block(1, 2)
    assert_one_game(programs)
    assert "away" not in [kind for kind, _, _ in programs[0].log.values()]


def test_a_fifth_of_the_packets_are_lost(room):
    programs = room.game(3)
    room.lan.drop(*(f'{way} "port2" numgen random mod 100 < 20' for way in ("iifname", "oifname")))
    assert_one_game(programs)
    assert "away" not in [kind for kind, _, _ in programs[0].log.values()]


def test_a_firewall_drops_every_datagram(room):
    room.lan.drop("udp dport 4711")
    assert_one_game(room.game(3, WORDS))


def test_a_laptop_gets_a_new_address(room):
    programs = room.game(2)
    room.lan.readdress(2, 77)
    assert_one_game(programs)


def test_a_waiting_room_tells_its_new_address(room):
    opener = room.run(1, "host", *WORDS)
    opener.wait_for("table")
    room.lan.readdress(1, 77)
    opener.wait_for("table", address="10.77.0.77:4711")


@pytest.mark.parametrize("dropped", [MULTICAST, BROADCAST])
def test_either_multicast_or_broadcast_finds_the_table(room, dropped):
    room.lan.drop(dropped)
    assert_one_game(room.game(3, WORDS))


def test_with_neither_the_address_works(room):
    room.lan.drop(MULTICAST, BROADCAST)
    assert_one_game(room.game(3, WORDS, join=["10.77.0.1"]))


def test_the_opener_firewalls_incoming_connections(room):
    room.lan.drop('oifname "port1" tcp flags syn / syn,ack')
    assert_one_game(room.game(3, WORDS))


def test_a_dead_end_address_is_advertised_too(room):
    room.lan.add_decoy(1)
    room.lan.drop(BROADCAST)
    assert room.run(1, "host", *WORDS).wait_for("table")["address"] == "10.77.0.1:4711"
    lister = room.run(2, "tables")
    assert lister.finish() == (0, "")
    assert [event["address"] for event in lister.events] == ["10.77.0.1:4711"]

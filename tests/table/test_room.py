"""Waiting rooms, and the start of a game."""

from collections import Counter

import pytest
from msgspec.structs import replace

from p2pcards.errors import UserError
from p2pcards.room.compatibility import rules_of
from p2pcards.room.here import Said
from p2pcards.room.next_game import next_spec
from p2pcards.table.messages import Announce, Invite
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import WireError
from tests.simulator.stress_game import stress_registry
from tests.support.lounge import Lounge, ledger

EVE = Identity(bytes(32))


def names(machine):
    return [attendee.name for attendee in machine.table.room.attendees]


def change_room(machine, **changes):
    machine.table.waiting_room.room = replace(machine.table.room, **changes)


def spec_of(room, *, sealed=True):
    book = stress_registry().rulebook("stress")
    return next_spec(room, bytes(32), book, bytes(32), sealed=sealed)


def test_players_of_one_name_can_be_told_apart_whatever_its_case():
    assert names(Lounge("Ann", "Ann", "ann").machines[2]) == ["Ann", "Ann 2", "ann 3"]


def test_the_room_carries_on_without_one_who_shuts_the_lid():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    lounge.sleep(ben, 60, clock_stops=True)
    lounge.run(4)
    assert names(ann) == ["Ann"]


def test_the_next_in_order_keeps_the_room_when_the_opener_goes_and_two_rooms_merge():
    lounge = Lounge("Ann", "Ben", "Cem")
    lounge.sleep(lounge.machines[0], 5, clock_stops=True)
    lounge.run(4)
    assert [each.table.waiting_room.is_keeper for each in lounge.running] == [True, False]
    lounge.run(5)
    assert sum(each.table.waiting_room.is_keeper for each in lounge.running) == 1
    assert len({each.table.room for each in lounge.running}) == 1


def test_after_a_game_all_are_in_the_room_for_another():
    lounge = Lounge("Ann", "Ben")
    for number in (1, 2):
        lounge.start()
        lounge.finish()
        lounge.run(1)
        assert [each.table.room.games for each in lounge.machines] == [number] * 2


def test_a_game_starts_without_one_who_quit_a_moment_before():
    lounge = Lounge("Ann", "Ben", "Cem")
    ann, _, cem = lounge.machines
    lounge.switch_off(cem)
    lounge.run(1)
    lounge.start()
    assert ann.table.replica.spec.names == ("Ann", "Ben")
    assert ann.table.changes.notices[0].args == {"names": ["Cem"]}


def test_whoever_was_away_during_a_game_keeps_their_place_for_the_next():
    lounge = Lounge("Ann", "Ben", "Cem")
    _, ben, _ = lounge.start()
    lounge.sleep(ben, 4, clock_stops=False)
    lounge.run(5)
    lounge.finish()
    assert names(ben) == ["Ann", "Ben", "Cem"]


def test_a_latecomer_is_told_of_the_game_in_progress():
    lounge = Lounge("Ann", "Ben")
    lounge.start()
    lounge.arrive("Cem")
    assert "Cem" in dict(lounge.finish().scores)


def test_a_latecomer_who_has_left_again_is_not_seated():
    lounge = Lounge("Ann", "Ben")
    ann, _ = lounge.start()
    cem = lounge.arrive("Cem")
    lounge.until(lambda: cem.table.replica and cem.table.replica.outbox.pending)
    lounge.leave(cem)
    lounge.until(cem.table.games.has_left)
    lounge.switch_off(cem)
    lounge.finish()
    assert list(ledger(ann).match.scores) == ["Ann", "Ben"]


def test_a_latecomer_who_comes_while_the_scores_are_up_plays_the_next_round():
    lounge = Lounge("Ann", "Ben", game="uno-flip", options={"target": 9999}, sealed=False)
    ann, _ = lounge.start()

    def rounds_won():
        return sum(
            event.kind == "round-won" for event in ledger(ann).match.event_log.heard_by(None)
        )

    lounge.until(rounds_won, 2000)
    cem = lounge.arrive("Cem")
    lounge.until(lambda: cem.table.replica and ledger(cem).roster.find(cem.identity.key), 30)
    assert rounds_won() == 1


def test_a_stranger_can_be_removed():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    ann.table.door.remove(ben.identity.key)
    lounge.run(1)
    assert [(who, str(why)) for who, why in lounge.stops] == [
        (ben, "You were removed from this table.")
    ]
    assert names(ann) == ["Ann"]


@pytest.mark.parametrize("kind", [Invite, Announce])
def test_nobody_enters_a_game_on_a_stranger_s_word(kind):
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    spec = spec_of(ann.table.room)
    ben.table.receive(EVE.key, kind(spec.format, spec.data), lounge.now(ben))
    assert (ben.table.playing, ben.disk.files) == (False, [])


def test_nobody_enters_a_game_that_pairs_their_key_with_another_s_card_key():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    first, second = ann.table.room.attendees
    spec = spec_of(
        replace(ann.table.room, attendees=(first, replace(second, card_key=EVE.card_key)))
    )
    with pytest.raises(WireError, match="unusable keys"):
        ben.table.receive(ann.identity.key, Invite(spec.format, spec.data), lounge.now(ben))
    assert ben.disk.files == []


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"game": "other", "packs": ("fancy 2.0",)}, "Get fancy 2.0 from its players"),
        ({"fingerprint": bytes(32), "packs": ("p2pcards 99.0",)}, "Update your p2pcards"),
        ({"fingerprint": bytes(32), "packs": ("fancy.py",)}, "pack add fancy.py"),
    ],
)
def test_a_player_without_the_table_s_rules_is_told_what_to_install(change, advice):
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    room = replace(ann.table.room, rules=replace(ann.table.room.rules, **change))
    ben.table.receive(ann.identity.key, replace(ann.table.here(0), room=room), lounge.now(ben))
    ben.table.waiting_room.check_rules()
    assert advice in str(ben.table.waiting_room.incompatibility)
    assert ben.table.waiting_room.attendee().readiness == "unfit"


def test_a_room_whose_copy_of_the_rules_nobody_has_takes_its_keeper_s():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    change_room(ann, rules=replace(ann.table.room.rules, fingerprint=bytes(32)))
    lounge.run(3)
    assert [each.readiness for each in ben.table.room.attendees] == ["ready", "ready"]


def test_a_game_does_not_start_without_one_who_has_yet_to_hear_of_new_rules(registry):
    lounge = Lounge("Ann", "Ben", sealed=False)
    ann = lounge.machines[0]
    book = registry.rulebook("uno-flip")
    change_room(ann, rules=rules_of(book, book.choose({}, [])))
    with pytest.raises(UserError, match="Ben must first hear"):
        lounge.start()
    lounge.run(1)
    lounge.start()
    assert ann.table.replica.spec.names == ("Ann", "Ben")


def test_too_few_players_cannot_start():
    with pytest.raises(UserError, match="needs 2 players"):
        Lounge("Ann", game="uno-flip").start()


@pytest.mark.parametrize("option", ["youngest", "head_start"])
def test_an_option_that_names_nobody_is_refused(option):
    with pytest.raises(UserError, match=f"{option} names Zoe, but the players are Ann"):
        Lounge("Ann", "Ben", game="stadt-land-flip", options={option: "Zoe"}).start()


def test_a_game_with_open_cards_is_refused():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    spec = spec_of(ann.table.room, sealed=False)
    with pytest.raises(WireError):
        ben.table.receive(ann.identity.key, Announce(spec.format, spec.data), lounge.now(ben))


def test_names_and_chat_lose_their_control_codes():
    lounge = Lounge("Ann", "\x1b[2JBen\u202e")
    ann, ben = lounge.machines
    here = replace(ben.table.here(0), chat=(Said(1, b"", "hi\x1b]0;x\x07\nthere"),))
    ann.table.receive(ben.identity.key, here, lounge.now(ann))
    assert chat_of(ann) == [("[2JBen", "hi]0;x there")]


def test_a_line_that_was_said_while_the_link_was_down_arrives_once():
    lounge = Lounge("Ann", "Ben")
    ann, ben = lounge.machines
    lounge.cut_off(ben)
    ben.table.say(ben.table.people.own, "hello?", lounge.now(ben))
    lounge.run(2)
    lounge.cuts = set()
    lounge.run(5)
    assert chat_of(ann) == [("Ben", "hello?")]


def chat_of(machine):
    return [(line.name, line.text) for line in machine.table.chat.since(0)]


def test_everyone_has_the_same_tally_of_wins_even_a_latecomer():
    lounge = Lounge("Ann", "Ben")
    wins = Counter()
    for _ in range(2):
        lounge.start()
        wins.update(lounge.finish().winners)
        lounge.run(2)
    lounge.arrive("Cem")
    lounge.run(2)
    assert [dict(each.table.room.wins) for each in lounge.running] == [wins] * 3

"""Real replicas on a paper network: no host, and fair shouts."""

import pytest

from p2pcards.engine.inputs import Action, Pick
from p2pcards.engine.moves import RefusedError
from p2pcards.formats.bodies import ENTRY, Back, Leave, Motion, Pause, Play, Tick, Vote
from p2pcards.replica.messages import Propose
from p2pcards.replica.outbox import MAX_PENDING
from p2pcards.replica.people import LocalPeople
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Append, Record
from p2pcards_protocol.wire import WireError
from tests.support.tables import finish, move, run_to_ask, said, table, view, waiting_for, write

WORDS = {"cards": 4, "judge": "trust"}


def race(seed=0, laptops=3):
    world = table("stadt-land-flip", laptops, seed, options=WORDS, auto=False, pace=0).start()
    return run_to_ask(world)


def shout(world, laptop):
    move(world, laptop, "shout", view(world, laptop).about["letter"] + laptop.name)


def uno(laptops=3, **settings):
    return run_to_ask(table("uno-flip", laptops, options={"target": 1}, **settings).start())


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("uno-flip", {"target": 1, "jump_in": True, "rules": "boxed"}),
        ("stadt-land-flip", {"cards": 8}),
    ],
)
@pytest.mark.slow
def test_replicas_that_know_only_their_own_cards_stay_in_step(game, options):
    world = table(game, 3, options=options, bots=1, pace=0.05)
    world.link = lambda *_: world.random.uniform(0.001, 0.2)
    assert finish(world.start()).match.faults == []


@pytest.mark.parametrize("slow_link", range(3))
@pytest.mark.parametrize("faster", range(2))
def test_the_faster_player_wins_whatever_the_links(slow_link, faster):
    world = race()
    slow = world.laptops[slow_link]
    world.link = lambda *ends: 0.15 if slow in ends else 0.001
    shout(world, world.laptops[faster])
    world.run(0.02)
    shout(world, world.laptops[1 - faster])
    world.run(3)
    assert said(slow, "card-won") == [("card-won", world.laptops[faster].name)]


def test_whoever_loses_a_race_is_told_the_margin():
    world = race()
    ann, ben, _ = world.laptops
    world.link = lambda *_: 0.2
    shout(world, ann)
    world.run(0.08)
    shout(world, ben)
    world.run(5)
    assert ben.live.refusals[0].why.args == {
        "name": "Ann",
        "s": pytest.approx(0.08, abs=0.011),
    }


def test_a_restart_in_mid_race_does_not_win_it():
    world = race()
    ann, ben, _ = world.laptops
    world.run(5)
    world.boot(ben)
    with pytest.raises(RefusedError):
        move(world, ben, "pass")
    world.run(1)
    now = [each.live.time.stamp_at(world.now(each)).ms for each in (ann, ben)]
    assert abs(now[0] - now[1]) < 50


def test_a_turn_waits_for_nobody():
    world = uno(auto=False)
    player = next(x for x in world.laptops if view(world, x).moves)
    before = [dict(replica.ledger.numbers) for replica in world.replicas]
    move(world, player, view(world, player).moves[0].id)
    assert world.run(0.05, lambda: said(player, "played", "drew"))
    assert not any(isinstance(p.body, Tick) for m in world.replicas for p in m.outbox.pending)
    assert player.live.ledger.numbers[player.identity.key] == before[0][player.identity.key] + 1


@pytest.mark.parametrize("lost", range(3))
def test_a_majority_plays_on_within_three_seconds_and_the_seat_is_kept(lost):
    world = uno(auto=False)
    gone, other = world.laptops[lost], world.laptops[lost - 1]
    hand = view(world, gone).hand
    world.crash(gone)
    assert world.run(3, lambda: said(other, "away") == [("away", gone.name)])
    world.boot(gone)
    assert world.run(3, lambda: said(gone, "back"))
    assert view(world, gone).hand == hand


def test_a_minority_says_whom_it_waits_for_and_settles_nothing():
    world = uno(auto=False)
    ann = world.laptops[0]
    world.link, settled = lambda *ends: None if ann in ends else 0.001, len(ann.live.ledger)
    write(world, ann, Pause(True))
    world.run(10)
    assert (waiting_for(world, ann), len(ann.live.ledger)) == (["Ben", "Cem"], settled)


def test_thinking_is_not_absence():
    world = uno(auto=False)
    world.run(120)
    assert said(world.laptops[0], "away") == []


def test_a_pause_stops_the_race_s_clock():
    world = race()
    ann, ben, _ = world.laptops
    write(world, ann, Pause(True))
    world.run(100)
    write(world, ben, Pause(False))
    world.run(1)
    assert view(world, ann).time[0] > 28
    assert said(ann, "paused", "unpaused") == [("paused", "Ann"), ("unpaused", "Ben")]


def test_a_seat_is_lent_by_a_quorum_and_comes_back_with_the_cards_drawn_since():
    world = run_to_ask(table("uno-flip").start())
    ann, ben, cem = world.laptops
    world.crash(cem)
    world.run(3)
    write(world, ann, Vote(Motion("lend", cem.identity.key)))
    assert world.run(300, lambda: ("drew", "Cem") in said(ben, "drew") and said(ben, "lent"))
    cem.people = LocalPeople(cem.identity.key, "Cem")
    world.boot(cem)
    assert world.run(10, lambda: said(cem, "back"))
    world.run(1)
    assert all(card.face for card in view(run_to_ask(world), cem).hand)


def test_of_two_laptops_one_can_lend_the_other_s_seat_only_when_it_is_idle():
    world = uno(2, auto=False)
    idle, other = sorted(world.laptops, key=lambda laptop: not view(world, laptop).moves)
    write(world, other, Vote(Motion("lend", idle.identity.key)))
    world.run(15)
    assert said(other, "lent") == []
    world.run(10)
    write(world, idle, Back())
    world.run(1)
    assert said(other, "lent", "back") == [("lent", idle.name), ("back", idle.name)]


@pytest.mark.slow
def test_members_leave_one_by_one_until_one_is_left_with_bots():
    world = uno(4, bots=2)
    for leaver in world.laptops[:3]:
        write(world, leaver, Leave())
        assert world.run(5, lambda: not leaver.live.has_part)  # noqa: B023
        world.crash(leaver)
    assert list(finish(world).roster.card_keys) == [world.laptops[3].identity.key]


def test_a_dropped_member_loses_its_vote_and_a_latecomer_gets_one():
    world = run_to_ask(table().start())
    ann, _, cem = world.laptops
    world.crash(cem)
    world.run(2.5)
    write(world, ann, Vote(Motion("drop", cem.identity.key)))
    world.boot(world.add())
    ledger = finish(world)
    assert [ledger.roster.names[key] for key in ann.live.raft.log.voters] == ["Ann", "Ben", "Dea"]


def test_the_table_can_agree_to_stop_after_this_round():
    world = run_to_ask(table("uno-flip", sealed=False, options={"target": 9999}).start())
    for laptop in world.laptops[:2]:
        write(world, laptop, Vote(Motion("stop")))
    finish(world)
    assert len(said(world.laptops[0], "round-won")) == 1


def test_a_watcher_follows_but_sees_no_hand_and_holds_no_vote():
    world = uno(auto=False)
    watcher = world.add()
    watcher.people = LocalPeople(watcher.identity.key)
    world.boot(watcher)
    seats = view(run_to_ask(world), watcher).seats
    assert [card.face for seat in seats for card in seat.cards] == [None] * 21
    assert not watcher.live.has_part


def test_one_who_missed_the_end_learns_it_without_a_quorum():
    world = run_to_ask(table().start())
    ann, ben, cem = world.laptops
    world.crash(cem)
    finish(world)
    world.crash(ben)
    world.boot(cem)
    assert finish(world).digest == ann.live.ledger.digest


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"offer": 99}, "Too late"),
        ({"card": 1}, "not on offer"),
        ({"amount": 3}, "takes no amount"),
        ({"fields": ("hi",)}, "not the form"),
        ({"face": 999}, "no such card"),
        ({"text": "hi"}, "takes no words"),
        ({"choice": 3}, "not one of the choices"),
        ({"seat": 7}, "not yours"),
    ],
)
def test_an_illegal_move_changes_nothing_and_tells_its_sender_why(change, why):
    world = run_to_ask(table(auto=False).start())
    player = next(x for x in world.laptops if view(world, x).moves)
    seen = view(world, player)
    seat = player.live.seat_of(player.people.own)
    fields = {"seat": seat, "offer": seen.ask, "name": "play", "card": seen.hand[0].id, "face": 1}
    fields |= change
    pick = Pick(fields.pop("card"), fields.pop("face"))
    write(world, player, Play.of(Action(**fields, picks=(pick,))))
    world.run(1)
    assert (view(world, player).ask, view(world, player).hand) == (seen.ask, seen.hand)
    assert why in player.live.refusals[0].why.id


def entry_by(laptop, body, stamp=None, signer=None):
    ledger = laptop.live.ledger
    number, seen = ledger.numbers[laptop.identity.key], (0, ledger.id)
    data = ledger.format.write_body(body)
    entry = Entry(ledger.id, laptop.identity.key, number, stamp or Stamp(1, 50), seen, data)
    return entry.sign((signer or laptop).identity)


def test_a_forged_or_replayed_entry_counts_for_nothing_even_from_the_leader():
    world = uno(auto=False)
    ann, ben, cem = world.laptops
    forged = entry_by(ben, Pause(True), signer=ann)
    with pytest.raises(WireError):
        ann.live.receive(ben.identity.key, Propose((forged,)), world.now(ann))
    ann.live.raft.append(ENTRY + forged)
    ann.live.raft.append(ann.live.raft.log.records[1].payload)
    world.run(1)
    assert said(cem, "paused") == []
    assert list(cem.live.ledger.flaws.values()) == [
        "an entry with a false signature",
        "an entry that was replayed",
    ]


def test_a_stamp_far_ahead_is_not_admitted():
    world = uno(auto=False)
    ann, ben, _ = world.laptops
    early = entry_by(ben, Pause(True), Stamp(1, 3_600_000))
    ann.live.receive(ben.identity.key, Propose((early,)), world.now(ann))
    world.run(1)
    assert said(ann, "paused") == []


def test_pending_entries_are_limited():
    world = uno(auto=False)
    for _ in range(1000):
        write(world, world.laptops[1], Tick())
    assert len(world.laptops[1].live.outbox.pending) == MAX_PENDING


def test_a_stranger_cannot_lead():
    world = uno(auto=False)
    ben = world.laptops[1]
    ben.live.receive(bytes(32), Append(99, 0, 0, (Record(99),), 1), world.now(ben))
    assert ben.live.raft.term == 1


def test_a_dropped_member_cannot_lead():
    world = uno(auto=False)
    ann, ben, cem = world.laptops
    for voter in (ann, ben):
        write(world, voter, Vote(Motion("drop", cem.identity.key)))
    world.run(2)
    ben.live.receive(cem.identity.key, Append(99, 0, 0, (Record(99),), 1), world.now(ben))
    assert ben.live.raft.term < 99


def test_the_bot_of_an_idle_player_runs_on_their_own_laptop_and_shows_nobody_the_hand():
    world = uno(auto=False)
    idle, proposer, other = sorted(world.laptops, key=lambda x: not view(world, x).moves)
    world.run(21)
    for voter in (proposer, other):
        write(world, voter, Vote(Motion("lend", idle.identity.key)))
    assert world.run(10, lambda: said(proposer, "played", "drew"))
    hand = idle.live.ledger.match.seats[idle.live.seat_of(idle.people.own)].hand
    for rival in (proposer, other):
        assert [rival.live.ledger.dealer.face(card.front) for card in hand] == [None] * len(hand)


def test_a_suggestion_that_nobody_takes_up_lapses():
    world = uno(auto=False)
    ann, ben, _ = world.laptops
    write(world, ann, Vote(Motion("stop")))
    assert world.run(1, lambda: ben.live.ledger.membership.motions.votes)
    world.run(61)
    assert ben.live.ledger.membership.motions.votes == {}


def test_a_card_that_came_too_late_is_shown_to_all_since_their_logs_hold_it():
    world = uno(auto=False)
    player, rival, _ = sorted(world.laptops, key=lambda x: not view(world, x).moves)
    card = player.live.ledger.match.seats[player.live.seat_of(player.people.own)].hand.top
    face = player.live.ledger.dealer.face(card.front)
    action = Action(player.live.seat_of(player.people.own), 99, "play", (Pick(card.id, face),))
    write(world, player, Play.of(action))  # with no proof, it is only a claim
    write(world, player, Play.of(player.live.ledger.proofs.add_to(action, world.random)))
    world.run(1)
    assert said(rival, "too-late-with") == [("too-late-with", player.name)]

"""Folded hands, secret answers and fallbacks, among real replicas."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from p2pcards.engine.view import Replay
from p2pcards.formats.bodies import Farewell, Leave, Play, Unlock
from p2pcards.formats.versions import write_saved
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.verify import examine
from p2pcards_protocol.sealed import group
from p2pcards_protocol.sealed.keys import recover
from p2pcards_protocol.sealed.steps import Unseal
from p2pcards_rulepacks.french import suit
from tests.simulator.stress_game import stress_registry
from tests.support.tables import finish, move, run_to_ask, said, saved, table, view, write

SHEET = {"rounds": 1, "categories": 3, "judge": "trust"}


def bodies(laptop):
    ledger = Ledger(laptop.live.spec, stress_registry())
    found = []
    for record in laptop.disk.records:
        ledger.take(reading := ledger.read(record), reading.flaw)
        found.append(reading.body)
    return found


def faces_known_to(world, coalition):
    """By slot. A disk holds the whole log, which is all the traffic about cards that there is."""
    known, shares = {}, {}
    for laptop in coalition:
        secret = laptop.identity.card_secret
        ledger = Ledger(world.spec, stress_registry(), secret)
        for record in laptop.disk.records:
            ledger.take(reading := ledger.read(record), reading.flaw)
            dealer = ledger.dealer
            known |= {slot: dealer.face(slot) for slot in dealer._sealed if dealer.face(slot)}
        deal = next(iter(dealer._sealed.values()))[1]
        shares[deal.numbers[laptop.identity.key]] = deal.share(laptop.identity.key, secret)
    key = recover(shares | deal.published)
    faces = {group.named_point("face", n): n for n in range(52)}
    for slot, ((first, second), _) in dealer._sealed.items():
        if (point := group.sub(second, group.mul(key, first))) in faces:
            known[slot] = faces[point]
    return known


def act(world, wanted):
    """Whoever is asked makes the first of these moves that they can."""
    run_to_ask(world)
    for laptop in (each for each in world.laptops if each.replica):
        moves = [each.id for each in view(world, laptop).moves]
        if name := next((name for name in wanted(laptop) if name in moves), None):
            move(world, laptop, name)
    world.run(0.3)


def test_no_minority_and_no_saved_game_can_open_a_folded_hand():
    world = table("holdem", 4, options={"hands": 1}, auto=False, pace=0).start()
    folder, *others = run_to_ask(world).laptops
    folded = {2 * card.id for card in view(world, folder).hand}
    while world.replicas[0].ledger.end is None:
        act(world, lambda laptop: ["fold"] if laptop is folder else ["call", "check"])
        if len(said(folder, "shows")) == 3:
            break
    ledger = finish(world)
    assert said(folder, "folds") == [("folds", "Ann")]
    assert not any(isinstance(body, Unseal | Farewell) for body in bodies(folder))
    for minority in combinations(others, 2):
        assert folded.isdisjoint(faces_known_to(world, minority))
    assert folded <= faces_known_to(world, others).keys()
    again = examine(saved(folder.live), stress_registry())
    assert (again.findings, again.ledger.digest) == ([], ledger.digest)
    assert [again.ledger.dealer.face(slot) for slot in folded] == [None, None]
    replay = Replay(again.ledger.match)
    for step in range(len(replay)):
        replay.go_to(step)
        assert not any(card.face for card in replay.view.seats[0].cards)


def test_a_leaver_helps_until_a_secret_deal_ends_and_hands_over_no_share():
    world = table("holdem", 2, options={"hands": 2}, bots=1, auto=False, pace=0).start()
    ann, ben = run_to_ask(world).laptops
    write(world, ben, Leave())
    world.run(1)
    assert ann.live.ledger.membership.helpers == [ben.identity.key]
    ann.people.auto = True
    world.wake(ann)
    assert world.run(30, lambda: not ben.live.has_part)
    assert said(ann, "wins")
    world.crash(ben)
    assert finish(world).flaws == {}
    assert not any(isinstance(body, Unseal | Farewell) for body in bodies(ann))


def sheets():
    world = table("stadt-land-fluss", options=SHEET, auto=False, pace=0).start()
    assert world.run(10, lambda: all(view(world, each).moves for each in world.laptops))
    return world


def hand_in(world, laptop, word):
    letter = view(world, laptop).about["letter"]
    move(world, laptop, "done", fields={"city": letter + word})
    world.run(0.5)


def answered(laptop):
    return [name for _, name in said(laptop, "answered")]


def test_rivals_cannot_read_a_secret_answer_before_all_are_in():
    world = sheets()
    ann, ben, cem = world.laptops
    hand_in(world, ann, "topsecret")
    hand_in(world, ben, "x" * 70)
    boxes = [body.action.envelope for body in bodies(cem) if isinstance(body, Play)]
    assert len({len(each.box) for each in boxes}) == 1 < len(boxes)
    assert b"topsecret" not in write_saved(saved(cem.live))
    assert cem.live.ledger.dealer.answers is None
    hand_in(world, cem, "c")
    finish(world)
    assert answered(cem) == ["Ann", "Ben", "Cem"]
    assert examine(saved(cem.live), stress_registry()).findings == []


def test_a_secret_answer_outlasts_a_restart_of_every_laptop():
    world = sheets()
    for laptop in world.laptops[:2]:
        hand_in(world, laptop, laptop.name)
    for laptop in world.laptops:
        world.crash(laptop)
    world.start().run(4)
    hand_in(world, world.laptops[2], "c")
    finish(world)
    assert answered(world.laptops[0]) == ["Ann", "Ben", "Cem"]


@pytest.mark.parametrize("seconds", [4, 100])
def test_a_sheet_counts_though_its_laptop_is_cut_off_as_the_others_finish(seconds):
    world = sheets()
    ann, ben, cem = world.laptops
    hand_in(world, cem, "c")
    world.crash(cem)
    hand_in(world, ann, "a")
    hand_in(world, ben, "b")
    world.run(seconds)
    world.boot(cem)
    assert finish(world).match.scores == {"Ann": 10, "Ben": 10, "Cem": 10}


def test_a_copied_envelope_is_no_answer():
    world = sheets()
    ann, ben, cem = world.laptops
    hand_in(world, ann, "a")
    (theirs,) = (body for body in bodies(ben) if isinstance(body, Play))
    write(world, ben, replace(theirs, seat=1))
    hand_in(world, cem, "c")
    finish(world)
    assert answered(ann) == ["Ann", "Cem"]


def test_the_key_of_a_poll_is_never_published_and_a_late_sheet_is_refused():
    world = sheets()
    ann, ben, cem = sorted(world.laptops, key=lambda laptop: not laptop.live.raft.leading)
    world.link = lambda *ends: None if cem in ends else 0.001
    hand_in(world, cem, "late")
    hand_in(world, ann, "a")
    hand_in(world, ben, "b")
    assert world.run(30, lambda: answered(ann))
    assert not any(isinstance(body, Unseal | Unlock) for body in bodies(ann))
    world.link = lambda *ends: 0.001
    finish(world)
    assert sorted(answered(cem)) == sorted([ann.name, ben.name])
    assert [each.why.id for each in cem.live.refusals] == [
        "Your answer came after the others' were opened."
    ]


def test_an_away_seat_follows_suit_and_only_one_other_laptop_learns_its_hand():
    world = table("spades", 3, options={"target": 1}, bots=1, pace=0.05).start()
    ann, ben, cem = run_to_ask(world).laptops
    hand = [card.face for card in view(world, cem).hand]
    slots = [2 * card.id for card in view(world, cem).hand]
    world.crash(cem)
    assert world.run(60, lambda: ("played", "Cem") in said(ann, "played"))
    knowers = [
        x for x in (ann, ben) if all(x.live.ledger.dealer.face(s) is not None for s in slots)
    ]
    assert len(knowers) == 1
    ledger = finish(world)
    plays = [e for e in ledger.match.event_log.heard_by(None) if e.kind == "played"]
    assert len(plays) == 52
    for place, play in enumerate(plays):
        led = suit(plays[place - place % 4].args["card"])
        if play.seat == "Cem":
            assert suit(play.args["card"]) == led or led not in map(suit, hand)
            hand.remove(play.args["card"])
    assert ledger.match.faults == []

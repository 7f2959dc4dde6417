"""What a minority can learn, and what becomes of cheats."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from p2pcards.engine.inputs import Action, Pick
from p2pcards.formats.bodies import Leave, Motion, Play, Tell, Vote
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.verify import examine
from p2pcards_protocol.sealed import group
from p2pcards_protocol.sealed.keys import recover
from p2pcards_protocol.sealed.shuffle import Shuffle
from p2pcards_protocol.sealed.steps import Contribute, Help, Mix, Unseal
from p2pcards_protocol.sealed.tasks import MakeKey, MixPile, OpenFaces, OpenKey
from tests.simulator.stress_game import stress_registry
from tests.support.tables import finish, run_to_ask, said, saved, table, view, waiting_for, write


def readable_by(world, coalition):
    """Every slot that these laptops can open, from their disks and keys. The log is all the traffic
    about cards that there is, and each disk has all of it."""
    faces = {group.named_point("face", n) for n in range(7)}
    slots, shares = set(), {}
    for laptop in coalition:
        ledger = Ledger(world.spec, stress_registry(), laptop.identity.card_secret)
        for record in laptop.disk.records:
            ledger.take(reading := ledger.read(record), reading.check())
        dealer, key = ledger.dealer, laptop.identity.key
        slots |= {slot for slot in dealer._sealed if dealer.face(slot) is not None}
        shares[dealer.deal.numbers[key]] = dealer.deal.share(key, laptop.identity.card_secret)
    guess = recover(shares)
    for slot, ((first, second), _) in dealer._sealed.items():
        if group.sub(second, group.mul(guess, first)) in faces:
            slots.add(slot)
    return slots


def test_a_minority_can_open_only_its_own_cards_and_a_quorum_all():
    world = run_to_ask(table(laptops=5, auto=False).start())
    seats = world.replicas[0].ledger.match.table.seats
    own = {laptop: seat.hand.top.front for laptop, seat in zip(world.laptops, seats, strict=True)}
    for size in (1, 2):
        for minority in combinations(world.laptops, size):
            assert readable_by(world, minority) == {own[laptop] for laptop in minority}
    assert len(readable_by(world, world.laptops[2:])) == 7


@pytest.mark.parametrize("stage", [MakeKey, MixPile, OpenFaces])
@pytest.mark.parametrize("lost", range(3))
def test_a_deal_survives_a_drop_out_at_any_stage(stage, lost):
    world = table().start()
    laptop = world.laptops[lost]
    assert world.run(
        10,
        lambda: len(laptop.live.ledger) > 1 and isinstance(laptop.live.ledger.dealer.task, stage),
    )
    world.crash(laptop)
    run_to_ask(world).boot(laptop)
    assert finish(world).match.faults == []


@pytest.mark.parametrize("stage", [MakeKey, MixPile, OpenFaces, OpenKey])
@pytest.mark.parametrize(("laptops", "leaver"), [(2, 0), (2, 1), (3, 0), (4, 3)])
@pytest.mark.parametrize("lag", [0.001, 0.05])
@pytest.mark.slow
def test_a_deal_survives_a_departure_at_any_stage(stage, laptops, leaver, lag):
    world = table(laptops=laptops).start()
    laptop = world.laptops[leaver]
    world.link = lambda *ends: lag if laptop in ends else 0.001
    assert world.run(60, lambda: isinstance(laptop.live.ledger.dealer.task, stage))
    write(world, laptop, Leave())
    assert world.run(10, lambda: not laptop.live.has_part or laptop.live.ledger.closed)
    world.crash(laptop)
    assert finish(world).flaws == {}


def test_a_leaver_s_share_is_needed_even_if_the_other_has_published_one_for_the_audit():
    world = run_to_ask(table("uno-flip", 2, options={"target": 1}, auto=False).start())
    ben = world.laptops[1]
    write(world, ben, Leave())
    assert world.run(10, lambda: not ben.live.has_part)
    world.crash(ben)
    ann = world.laptops[0]
    write(world, ann, Vote(Motion("lend", ann.identity.key)))
    ledger = finish(world)
    assert (ledger.flaws, ledger.match.faults) == ({}, [])


def cheat_with(tamper, **settings):
    """Ann's laptop passes all that it writes through `tamper`."""

    world = table(**settings).start()
    replica = world.laptops[0].live
    write_honestly = replica.outbox.write
    replica.outbox.write = lambda body, *rest: write_honestly(tamper(replica, body) or body, *rest)
    return world


def reshuffled(change):
    def tamper(replica, body):
        if isinstance(body, Mix):
            order = replica.ledger.dealer.task
            context = order.deal.context(replica.key, body.step)
            deck = change(order.sides[0], order.key)
            return replace(body, sides=(Shuffle.make(context, order.key, deck, Random(0)),))
        return None

    return tamper


def swapped(replica, body):
    if isinstance(body, Mix):
        output = body.sides[0].output
        return replace(body, sides=(replace(body.sides[0], output=output[64:] + output[:64]),))
    return None


def off_the_curve(replica, body):
    if isinstance(body, Mix):
        shuffle = body.sides[0]
        fields = [name for name in shuffle.__struct_fields__ if name != "output"]
        spoilt = {name: getattr(shuffle, name)[:-32] + b"\2" + bytes(31) for name in fields}
        return replace(body, sides=(replace(shuffle, **spoilt),))
    return None


def cards_off_the_curve(replica, body):
    """The next shuffler starts on these cards before it has checked them."""
    if isinstance(body, Mix):
        shuffle = body.sides[0]
        output = b"\2" + bytes(31) + shuffle.output[32:]
        return replace(body, sides=(replace(shuffle, output=output),))
    return None


def fresh_deck(deck, key):
    sealed = [group.add(group.named_point("face", n), group.mul(2, key)) for n in range(len(deck))]
    return [(group.base(2), face) for face in sealed]


def false_box(replica, body):
    if isinstance(body, Contribute):
        boxes = body.contribution.boxes[:32] + group.pack([7, 7])
        return replace(body, contribution=replace(body.contribution, boxes=boxes))
    return None


def false_part(replica, body):
    if isinstance(body, Help):
        return replace(body, part=replace(body.part, points=group.G + body.part.points[32:]))
    return None


RIGGING = {
    "swap a card": swapped,
    "prove with points off the curve": off_the_curve,
    "pass on cards off the curve": cards_off_the_curve,
    "copy a card": reshuffled(lambda deck, key: [deck[1], *deck[1:]]),
    "seal a fresh deck": reshuffled(fresh_deck),
    "deal a false share": false_box,
    "open with a false share": false_part,
    "unseal a false share": lambda _, body: (
        isinstance(body, Unseal) and Unseal(body.step, group.pack([7]))
    ),
}


@pytest.mark.parametrize("tamper", RIGGING.values(), ids=RIGGING)
def test_a_rigged_step_is_refused_at_once_and_the_honest_quorum_plays_on(tamper):
    world = cheat_with(tamper)
    ledger = finish(world)
    assert said(world.laptops[1], "cheat-false-step") == [("cheat-false-step", "Ann")]
    assert ledger.match.faults == []


def test_a_false_share_for_an_absent_laptop_is_named_when_it_returns():
    def false_for_cem(replica, body):
        if isinstance(body, Contribute) and body.step == 1:
            boxes = body.contribution.boxes[:64] + group.pack([7])
            return replace(body, contribution=replace(body.contribution, boxes=boxes))
        return None

    world = cheat_with(false_for_cem)
    world.crash(cem := world.laptops[2])
    run_to_ask(world).boot(cem)
    assert said(world.laptops[1], "cheat-false-step") == []
    finish(world)
    assert said(cem, "cheat-false-step") == [("cheat-false-step", "Ann")]
    assert said(cem, "away") == [("away", "Cem")]


def test_a_deal_that_lacks_a_quorum_of_honest_helpers_says_whom_it_waits_for():
    world = cheat_with(swapped)
    _, ben, cem = world.laptops
    assert world.run(10, lambda: ben.live.ledger.suspects)
    world.crash(cem)
    world.run(10)
    assert waiting_for(world, ben) == ["Cem"]
    world.boot(cem)
    finish(world)


def drawing_regardless(replica, body):
    if getattr(body, "name", "") != "play":
        return None
    card = replica.ledger.match.table.seats[0].hand.top
    return body.of(Action(0, body.offer, "draw", covers=(card.front,)))


@pytest.mark.parametrize("proof", ["none", "of the true face", "made for the false face"])
def test_a_card_that_is_not_held_is_refused_at_once_and_its_player_named(proof):
    world = run_to_ask(table(auto=False).start())
    ann, ben, _ = world.laptops
    ledger = ann.live.ledger
    seen = view(world, ann)
    true = ledger.match.box.numbers[seen.hand[0].face]
    false = 3 if true == 1 else 1
    slot = 2 * seen.hand[0].id
    proven = ledger.dealer.prove(slot, true if "true" in proof else false, world.random)
    pick = Pick(seen.hand[0].id, false, b"" if proof == "none" else proven)
    write(world, ann, Play.of(Action(0, seen.ask, "play", (pick,))))
    world.run(0.5)
    assert said(ben, "cheat-false-card", "played") == [("cheat-false-card", "Ann")]
    assert (view(world, ann).ask, view(world, ann).hand) == (seen.ask, seen.hand)
    assert ben.live.ledger.suspects == [ann.identity.key]
    assert "did not hold" in examine(saved(ben.live), stress_registry()).findings[0]


LIES = {
    "cheat-broke-rule": drawing_regardless,
    "cheat-lied": lambda _, body: (
        isinstance(body, Tell) and Tell(body.request, (not body.answer[0],))
    ),
}


@pytest.mark.parametrize(("kind", "tamper"), LIES.items(), ids=LIES)
def test_the_audit_names_a_liar_and_so_does_verify(kind, tamper):
    worlds = [cheat_with(tamper, seed=seed) for seed in range(3)]
    faults = {(f.kind, f.author) for world in worlds for f in finish(world).match.faults}
    assert faults == {(kind, "Ann")}
    ben = next(w.replicas[1] for w in worlds if w.replicas[1].ledger.suspects)
    (finding, *_) = examine(saved(ben), stress_registry()).findings
    assert finding.startswith("A cheat: Ann")


def test_the_table_can_go_on_without_a_cheat():
    world = cheat_with(swapped)
    ann, ben, _ = run_to_ask(world).laptops
    write(world, ben, Vote(Motion("drop", ann.identity.key)))
    assert ann.identity.key not in finish(world).roster.card_keys

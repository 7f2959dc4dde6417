"""What one laptop can learn in Fireworks and Werewolf, and what a night survives."""

from collections import defaultdict
from itertools import count

import pytest
from msgspec.structs import replace

from p2pcards.api import Sees
from p2pcards.engine.inputs import Envelope
from p2pcards.formats.bodies import Motion, Play, Vote
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.verify import examine
from p2pcards.session.client import Client
from p2pcards.session.commands import MakeMove
from p2pcards.session.handler import carry_out
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.teller import Teller
from p2pcards.ui.web.wording import Wording
from p2pcards_protocol.sealed import group
from p2pcards_protocol.sealed.keys import recover
from p2pcards_protocol.sealed.steps import Blind, Unseal
from p2pcards_protocol.sealed.veil import Blinding
from p2pcards_rulepacks.fireworks.game import Fireworks
from p2pcards_rulepacks.werewolf.roles import SEER, VILLAGER, WOLF
from tests.simulator.stress_game import stress_registry
from tests.support.lounge import Lounge, ledger, said
from tests.support.tables import finish, move, run_to_ask, saved, table, view, write


def readings(world, laptop):
    """The laptop's disk, read with its keys. That log is all the traffic about cards."""
    replayed = Ledger(world.spec, stress_registry(), laptop.identity.card_secret)
    for record in laptop.disk.records:
        replayed.take(reading := replayed.read(record), reading.flaw)
        yield replayed, reading


def all_that_opens(world, laptop):
    """Every sealed slot in which a changed client could find a face, with that face's number.

    It tries its own key on everything that was opened to anyone, and its share as the deal's key.
    """
    secret = laptop.identity.card_secret
    faces = {group.named_point("face", n): n for n in range(60)}
    found, tried = {}, set()
    for replayed, _reading in readings(world, laptop):
        dealer = replayed.dealer
        for (slot, card_key), (batch, index) in dealer._boxes.items():
            if (slot, card_key) not in tried and (point := batch.face(index, secret)) in faces:
                found[slot] = faces[point]
            tried.add((slot, card_key))
    for slot, ((first, second), deal) in dealer._sealed.items():
        share = {deal.numbers[laptop.identity.key]: deal.share(laptop.identity.key, secret)}
        point = group.sub(second, group.mul(recover(share | deal.published), first))
        found |= {slot: faces[point]} if point in faces else {}
    return found


@pytest.mark.parametrize(("sees", "known"), [(Sees.ALL_BUT_OWNER, 0), (Sees.OTHERS, 5)])
def test_a_laptop_cannot_open_its_own_fireworks_hand(sees, known, monkeypatch):
    """The second case shows that the attack works where it should."""
    deal = Fireworks._deal

    def deal_as(game):
        deal(game)
        for seat in game.table.seats:
            seat.hand.front = sees

    monkeypatch.setattr(Fireworks, "_deal", deal_as)
    world = run_to_ask(table("fireworks", 3, auto=False).start())
    for laptop, wanted in zip(world.laptops, ("clue", "discard", "clue"), strict=True):
        move(world, laptop, [m for m in view(world, laptop).moves if m.name == wanted][-1].id)
        world.run(1)
    for laptop in world.laptops:
        ledger_now = laptop.live.ledger
        readable = {*all_that_opens(world, laptop), *ledger_now.match.box.public}
        counts = {
            seat.name: sum(card.front in readable for card in seat.hand)
            for seat in ledger_now.match.seats
        }
        assert counts == {each.name: known if each is laptop else 5 for each in world.laptops}


class Village:
    """Five laptops at nightfall."""

    def __init__(self, seed=0):
        self.world = world = run_to_ask(table("werewolf", 5, seed, auto=False).start())
        for laptop in world.laptops:
            move(world, laptop, "ready")
        world.run(1)
        holders = defaultdict(list)
        for laptop in world.laptops:
            holders[view(world, laptop).hand[0].face].append(laptop)
        (self.wolf,), (self.seer,), self.villagers = holders[WOLF], holders[SEER], holders[VILLAGER]

    def pick(self, *picks):
        for laptop, picked in picks:
            move(self.world, laptop, f"point:{picked.name}")
        self.world.run(2)

    def sleep(self):
        first, second, third = self.villagers
        picks = [(self.wolf, first), (self.seer, self.wolf)]
        self.pick(*picks, (first, second), (second, third), (third, second))

    def said(self, kind):
        events = self.seer.live.ledger.match.event_log.heard_by(None)
        return [event.seat for event in events if event.kind == kind]


@pytest.fixture(scope="module")
def morning():
    village = Village()
    village.sleep()
    return village


def test_the_wolf_s_pick_is_eaten_and_the_seer_alone_learns_a_role(morning):
    assert morning.said("eaten") == [morning.villagers[0].name]
    for laptop in morning.world.laptops:
        learnt = {s.name: s.confided for s in view(morning.world, laptop).seats if s.confided}
        assert learnt == ({morning.wolf.name: WOLF} if laptop is morning.seer else {})


def test_a_laptop_can_open_only_its_own_role_and_pick_and_what_the_rules_show_it(morning):
    for laptop in morning.world.laptops:
        match = laptop.live.ledger.match
        (seat,) = (seat for seat in match.seats if seat.name == laptop.name)
        *_, night = (each for each in match.box.notes.confidences if each.reader == seat.index)
        role = match.table.game._roles[seat]
        opened = set(all_that_opens(morning.world, laptop))
        seen = opened & set(night.slots)
        assert opened - seen == {role.front, night.pick}
        assert len(seen) == (laptop is morning.seer)


def test_no_entry_s_size_depends_on_a_role_or_a_pick(morning):
    sizes = defaultdict(list)
    for _ledger, reading in readings(morning.world, morning.wolf):
        body = reading.body
        if isinstance(body, Play) or hasattr(body, "step"):
            step = body.offer if isinstance(body, Play) else body.step
            sizes[type(body), step].append(len(reading.entry.body))
    assert len(sizes[Play, 2]) == 5
    assert {kind for kind, _step in sizes} >= {Play, Blind}
    assert [step for step, lengths in sizes.items() if len(set(lengths)) > 1] == []


def test_the_end_opens_no_pick_and_the_saved_game_verifies():
    village = Village()
    village.sleep()
    world = village.world
    for laptop in world.laptops:
        laptop.people.auto = True
        world.wake(laptop)
    finish(world)
    assert not any(isinstance(reading.body, Unseal) for _, reading in readings(world, village.wolf))
    assert examine(saved(village.wolf.live), stress_registry()).findings == []


def test_a_copied_ballot_is_refused_and_its_author_can_still_pick():
    village = Village()
    world = village.world
    thief = village.villagers[0]
    village.pick((village.wolf, thief))
    (*_, stolen) = (r.body for _, r in readings(world, thief) if isinstance(r.body, Play))
    own = view(world, thief).action(f"point:{village.wolf.name}")
    write(world, thief, Play.of(own.enclosed_in(Envelope(True, box=stolen.action.envelope.box))))
    world.run(1)
    assert [bool(view(world, each).moves) for each in (village.wolf, thief)] == [False, True]


def test_a_false_blinding_names_its_author_and_the_night_goes_on(monkeypatch):
    village = Village()
    make = Blinding.make
    lies = []

    def lie_once(context, gaps, random):
        true = make(context, gaps, random)
        lies.append(context)
        return replace(true, points=true.points[64:] + true.points[:64]) if len(lies) == 1 else true

    monkeypatch.setattr(Blinding, "make", lie_once)
    for laptop in village.world.laptops:  # a cheat's laptop would not check its own step either
        monkeypatch.setattr(laptop.live.reader, "vouch_for", lambda step: None)
    village.sleep()
    assert len(village.said("cheat-false-step")) == 1
    assert village.said("eaten") == [village.villagers[0].name]


def test_a_wolf_whose_laptop_dies_at_night_still_eats_so_that_the_absence_tells_nothing():
    village = Village()
    village.world.crash(village.wolf)
    village.pick(*((laptop, village.wolf) for laptop in (village.seer, *village.villagers)))
    assert village.world.run(30, lambda: village.said("eaten"))


def at_nightfall(lounge):
    lounge.start()
    lounge.until(lambda: all(said(each, "night-falls") for each in lounge.machines), 30)
    lounge.run(0.5)


def seen_by(lounge, machine):
    game = lounge.screen(machine).game
    return game.view.hand[0].face, [seat.name for seat in game.view.seats if seat.confided]


def lounges_with_a_wolf():
    for seed in count():
        lounge = Lounge("Ann", "Ben", "Cem", game="werewolf", bots="WXYZ", idle=True, seed=seed)
        at_nightfall(lounge)
        yield from ((lounge, m) for m in lounge.machines[1:] if seen_by(lounge, m)[0] == WOLF)


def test_a_wolf_who_moves_to_another_laptop_at_night_knows_the_other_wolf_there_and_picks():
    lounge, old = next(lounges_with_a_wolf())
    known = seen_by(lounge, old)
    lounge.switch_off(old)
    spare = lounge.arrive(old.name)
    lounge.until(lambda: spare.table.replica and said(spare, "away"))
    spare.table.people.own.claims = old.identity.key
    lounge.run(2)
    for voter in (each for each in lounge.running if each is not spare):
        lounge.write(voter, Vote(Motion("move", old.identity.key, spare.identity.key)))
    lounge.run(2)
    assert (seen_by(lounge, spare), len(known[1])) == (known, 1)
    for machine in lounge.running:
        lounge.move(machine, lounge.screen(machine).game.view.moves[0].id)
    lounge.until(lambda: said(spare, "eaten", "quiet-night"))


@pytest.mark.parametrize(("bots", "news"), [("XY", "taken-over"), ("XYZ", "fled")])
def test_the_night_ends_though_someone_leaves_in_it(bots, news):
    lounge = Lounge("Ann", "Ben", "Cem", game="werewolf", bots=bots, idle=True)
    at_nightfall(lounge)
    ann, ben, cem = lounge.machines
    lounge.leave(cem)
    lounge.run(2)
    for machine in (ann, ben):
        lounge.move(machine, lounge.screen(machine).game.view.moves[0].id)
    lounge.until(lambda: said(ann, "eaten", "quiet-night") or ledger(ann).end)
    assert said(ann, news) == [(news, "Cem")]


def test_every_phone_is_sent_messages_of_the_same_sizes_whatever_its_role():
    lounge = Lounge("Ann", game="werewolf", idle=True, sealed=False)
    (machine,) = lounge.machines
    guests = lounge.bring_guests(machine, "Ben", "Cem", "Dea", "Eva", "Fay", "Gus")
    phones = [lounge.participant(machine, each) for each in (None, *guests)]
    tellers = [Teller(Client(None, phone), Translator("de")) for phone in phones]
    sizes = []

    def look():
        for _ in range(10):  # the pages report their clocks, as each move waits for that
            lounge.run(0.1)
            for guest in guests:
                guest.stamp = machine.table.replica.time.stamp_at(lounge.now(machine))
            lounge.wake(machine)
        for phone in phones:
            phone.refresh()
        news = [teller.news() for teller in tellers]
        sizes.append([len(Wording(Translator("de")).json(each)) for each in news if each.changes])

    lounge.start()
    for _ready_then_night in range(2):
        look()
        for phone in phones:
            view = phone.snapshot.game.view
            carry_out(MakeMove(view.moves[0].id, view.ask), None, phone)
    look()
    assert said(machine, "eaten")
    assert [(len(each), len(set(each[1:]))) for each in sizes] == [(7, 1)] * 3

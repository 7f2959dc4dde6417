"""The shipped bots: that none cheats, that their models are the games, and how they play."""

from itertools import islice
from random import Random

import pytest

from p2pcards.api import Bot, Level, Plan, SearchBot
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.inputs import Moved
from p2pcards.engine.random_moves import random_action
from p2pcards.engine.view import View
from p2pcards.packs.registry import PackRegistry
from p2pcards.testing import Tabletop
from p2pcards_rulepacks.bits import BIT, group
from p2pcards_rulepacks.french import DECK, card, faces_of
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.gin_rummy.melds import BITS, arrange, deadwood
from p2pcards_rulepacks.hearts.game import Hearts
from tests.rules.test_lineups import lineup

SHIPPED = [
    *("uno-flip", "stadt-land-flip", "stadt-land-fluss", "hearts", "spades", "gin-rummy"),
    *("holdem", "fireworks", "werewolf", "speed", "memory", "liars-dice"),
]


def moments(registry, game, level=Level.NORMAL, seats=None, **options):
    """A game between bots, at each ask at which a seat has to choose."""
    seats = seats or registry.rulebook(game).game.players[0]
    local, pilots = lineup(registry, game, [level] * seats, **options).begin("1")
    while asking := local.run():
        views = [(seat, View(local.match, seat, local.ms)) for seat in asking.awaited]
        yield from islice(((local, seat, view) for seat, view in views if view.moves), 1)
        local.step(pilots)


def informed(kind, local, seat, lists=()):
    bot = kind(Level.HARD, Random(0), lists)
    for event in local.match.event_log.heard_by(seat):
        bot.notice(event)
    return bot


def thoughts(kind, local, seat, lists):
    """A bot's plan, and if it searches, the results of its first playouts."""
    bot = informed(kind, local, seat, lists)
    view = View(local.match, seat, local.ms)
    if not isinstance(bot, SearchBot):
        return in_short(bot.choose(view))
    first = bot.rule_of_thumb(view)
    plans = bot.plans(view)[:2]
    worlds = islice(bot.worlds(view), 2) if len(plans) == 2 else ()
    return in_short(first), [world.try_out(plan) for world in worlds for plan in plans]


def in_short(plan):
    return plan and (plan.move.id, plan.after, plan.text, plan.cards, plan.amount, plan.fields)


def is_swayed_by_hidden_cards(kind, local, seat, lists=()):
    """Whether a bot thinks otherwise once the cards that it cannot see have changed places."""
    box = local.match.box
    slots = [each.front for each in box.cards.values()]
    hidden = [slot for slot in slots if slot not in box.public and (slot, seat) not in box.shown]
    real = box.dealer.faces.copy()
    before = thoughts(kind, local, seat, lists)
    box.dealer.faces.update(zip(hidden, [real[slot] for slot in reversed(hidden)], strict=True))
    after = thoughts(kind, local, seat, lists)
    box.dealer.faces = real
    return before != after


def test_every_shipped_game_is_tested_here():
    registry = PackRegistry()
    registry.load_all()
    assert set(registry.rulebooks) == set(SHIPPED)


@pytest.mark.parametrize("game", SHIPPED)
def test_no_bot_uses_what_its_seat_cannot_see(registry, game):
    """Both the game's own bot, and the one that any pack gets."""
    checked = 0
    for local, seat, _view in islice(moments(registry, game), 0, 21, 4):
        checked += 1
        for kind in (local.match.rules.bot, SearchBot):
            assert not is_swayed_by_hidden_cards(kind, local, seat, registry.word_lists)
    assert checked > 1


def test_a_bot_that_peeks_would_be_caught(registry):
    class Peeker(Bot):
        def choose(self, view):
            rival = view._table.seats[1].hand
            return Plan(view.moves[0], text=view._box.known(rival.top.front).label)

    local, seat, _view = next(moments(registry, "gin-rummy"))
    assert is_swayed_by_hidden_cards(Peeker, local, seat)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_quick_random_move_is_one_of_those_on_offer(registry, game):
    random = Random(0)
    for local, seat, view in islice(moments(registry, game), 30):
        for found in (each for each in local.match.request.offers if each.seat == seat):
            action = random_action(found, local.match.box, random)
            alike = [move for move in view.moves if move.name == found.offer.name]
            if found.opens <= local.ms:
                assert bool(action) == bool(alike)
            if action and alike and not found.secret:
                local.match.check(local.match.request, Moved(action, local.stamp, ""))


@pytest.mark.parametrize(("game", "seats"), [("hearts", 3), ("hearts", 5), ("spades", 4)])
def test_the_model_of_a_deal_allows_the_cards_that_the_rules_do(registry, game, seats):
    """And every imagined deal has full hands, with no card of a suit that a seat did not follow."""
    plays = [0] * seats
    for local, seat, view in moments(registry, game, seats=seats, target="1"):
        if view.moves[0].name != "play":
            continue
        count = informed(local.match.rules.bot, local, seat).count_cards(view)
        position = count.position
        hand = position.hands[seat]
        if any(plays):  # the first card of Hearts is no choice
            allowed = hand & position.led or position.free_choice(hand)
            assert allowed == group(move.card.face for move in view.moves)
        plays[seat] += 1
        hands = count.deal(Random(0))
        assert [each.bit_count() for each in hands] == [len(each.cards) for each in view.seats]
        assert sum(hands) == position.unplayed
        assert not any(held & void for held, void in zip(hands, count.voids, strict=True))
    assert plays == [52 // seats] * seats


def test_the_hearts_bot_remembers_what_it_has_passed():
    game = Tabletop(Hearts, ["Ann", "Ben", "Cem", "Dea"], seed=1)
    bot = Hearts.bot(Level.NORMAL, Random(0), ())
    passed = bot.choose(game.view("Ann")).cards
    game.play("Ann", "pass", cards=passed)
    for name in ("Ben", "Cem", "Dea"):
        game.play(name, "pass", cards=game.view(name).hand[:3])
    bens = bot.count_cards(game.view("Ann")).deal(Random(0))[1]
    assert all(bens & BIT[face] for face in faces_of(passed))


def test_the_gin_bot_remembers_what_its_rival_has_taken():
    game = Tabletop(GinRummy, deck=[*DECK[:40:2], card("K", "spades")])
    game.play("Ann", "take")
    game.play("Ann", "discard")
    bot = GinRummy.bot(Level.HARD, Random(0), ())
    for event in game.heard_by("Ben"):
        bot.notice(event)
    hands = [world.deal.theirs for world in islice(bot.worlds(game.view("Ben")), 5)]
    assert all(hand & BITS[card("K", "spades")] and hand.bit_count() == 10 for hand in hands)


def test_the_quick_deadwood_is_that_of_the_best_arrangement():
    random = Random(0)
    crowded = [face for face in DECK if face.label in ("A", "2", "3", "4", "5")]
    for hand in (random.sample(deck, 10) for deck in (crowded, DECK) for _ in range(100)):
        assert deadwood(hand) == arrange(hand).points


@pytest.mark.parametrize("amount", [None, 0], ids=["calls", "raises"])
def test_the_poker_bot_beats_one_who_always(registry, amount):
    class Stubborn(Bot):
        def choose(self, view):
            last = view.moves[-1]
            if amount is None or not last.amount:
                return Plan(view.moves[0])
            return Plan(last, amount=last.amount[amount])

    chips = 0
    for seed in range(12):
        local, pilots = lineup(registry, "holdem", [Level.NORMAL] * 2).begin(str(seed))
        while local.step([pilots[0], Autopilot(Stubborn(Level.EASY, None, ()), 1, 0)]):
            pass
        chips += local.match.scores["Bot 1"]
    assert chips > 12 * 1200

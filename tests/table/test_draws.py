"""What a draw costs in the log, and what a slow disk does and does not hold up."""

from p2pcards.api import Face, Offer
from p2pcards.checker.world import World
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards_protocol.raft import Append
from tests.support.tables import move, run_to_ask, view
from tests.support.tiny import tiny


async def draw_fives(table):
    stock = table.pile()
    stock.fill([Face(str(n)) for n in range(15)])
    stock.shuffle()
    while await table.ask(Offer(table.seats[0], "draw")):
        stock.deal(table.seats[0].hand, 5)


def table_of_four():
    """After one draw, so that the quickest helpers are known."""
    registry = PackRegistry()
    registry.rulebooks["tiny"] = Rulebook(tiny(draw_fives))
    world = run_to_ask(World(registry, "tiny", 4, auto=False).start())
    draw(world)
    return world


def draw(world, seconds=1):
    """Returns how many more faces the first laptop sees after so long."""
    ann = world.laptops[0]
    before = len(view(world, ann).hand)
    move(world, ann, "draw")
    world.run(seconds)
    return sum(card.face is not None for card in view(world, ann).hand) - before


def test_five_cards_take_one_part_from_each_of_a_quorum_and_those_travel_together():
    world = table_of_four()
    batches = []
    send = world._send

    def note(sender, receiver, message):
        if isinstance(message, Append) and message.records and receiver is world.laptops[1]:
            batches.append(len(message.records))
        send(sender, receiver, message)

    world._send = note
    assert (draw(world), batches) == (5, [1, 3])


def test_the_laptop_that_stood_by_helps_long_before_a_silent_one_is_away():
    world = table_of_four()
    quickest = world.laptops[0].live.ledger.dealer.last_helpers
    world.crash(next(each for each in world.laptops[1:] if each.identity.key in quickest))
    assert draw(world, 0.2) == 5


def test_a_disk_that_never_finishes_holds_up_only_its_own_laptop_s_messages():
    world = table_of_four()
    ben = world.laptops[1]
    ben.disk.is_quick = False
    start = world._start
    world._start = lambda laptop, job: job.work == ben.disk.sync or start(laptop, job)
    on_disk = len(ben.disk.records)

    assert draw(world) == 5
    assert len(ben.live.ledger) == len(world.laptops[0].live.ledger) > on_disk
    assert len(ben.disk.records) == on_disk

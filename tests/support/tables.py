"""Shorthand for tables in the simulator."""

from p2pcards.checker.world import World
from p2pcards.engine.legal_moves import Details
from p2pcards.engine.requests import Asking
from p2pcards.gamelog.verify import saved_game
from tests.simulator.stress_game import stress_registry


def table(game="stress", laptops=3, seed=0, **settings):
    return World(stress_registry(), game, laptops, seed, **settings)


def run_to_ask(world):
    def all_asked():
        lengths = {len(replica.ledger) for replica in world.replicas}
        asked = all(isinstance(m.ledger.match.request, Asking) for m in world.replicas)
        return asked and len(lengths) == 1 and not any(m.ledger.dealer.busy for m in world.replicas)

    assert world.run(60, all_asked)
    return world


def write(world, laptop, body):
    laptop.live.write(body, world.now(laptop))
    world.wake(laptop)


def move(world, laptop, move_id, text="", **details):
    laptop.live.move(laptop.people.own, move_id, Details(text, **details), world.now(laptop))
    world.wake(laptop)


def view(world, laptop):
    return laptop.live.view(laptop.people.own, world.now(laptop))


def waiting_for(world, laptop):
    stall = laptop.live.stalls.stall(world.now(laptop))
    return [laptop.live.ledger.roster.names[key] for key in stall.laptops]


def saved(replica):
    return saved_game(replica.ledger, replica.raft.log.records)


def said(laptop, *kinds):
    events = laptop.live.ledger.match.event_log.heard_by(None)
    return [(event.kind, event.seat) for event in events if event.kind in kinds]


def finish(world):
    assert world.run(5000, world.all_closed)
    ledgers = [replica.ledger for replica in world.replicas]
    assert len({(each.digest, each.match.event_log.digest()) for each in ledgers}) == 1
    assert ledgers[0].match.crash is None
    return ledgers[0]

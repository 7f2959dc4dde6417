"""Who wins a race when one laptop's link takes 100±50 ms? Real members, in simulated time."""

from collections.abc import Iterator
from pathlib import Path

from p2pcards.checker.world import Laptop, World
from p2pcards.engine.legal_moves import Details
from p2pcards.packs.registry import PackRegistry

RACES = 500


def run(folder: Path) -> Iterator[str]:
    registry = PackRegistry(extra=Path(__file__).with_name("drills.py"))
    for slow_leads in (False, True):
        for slow_is_faster in (False, True):
            ticking, plain = _measure(registry, slow_leads, slow_is_faster)
            yield (
                f"faster player on the {'slow' if slow_is_faster else 'fast'} link, leader on the"
                f" {'slow' if slow_leads else 'fast'} one: wins {ticking:.1%};"
                f" with a plain counter {plain:.1%}"
            )


def _measure(registry: PackRegistry, slow_leads: bool, slow_is_faster: bool) -> tuple[float, float]:
    world = World(registry, "races", 3, f"{slow_leads} {slow_is_faster}", sealed=False, auto=False)
    slow, other, _ = world.laptops if slow_leads else reversed(world.laptops)
    faster, slower = (slow, other) if slow_is_faster else (other, slow)
    world.link = lambda *ends: world.random.uniform(0.05, 0.15) if slow in ends else 0.002
    shouts: dict[int, dict[Laptop, float]] = {}
    reactions: dict[int, dict[Laptop, float]] = {}

    def react(laptop: Laptop) -> None:
        view = laptop.live.view(laptop.people.own, world.now(laptop))
        if laptop not in (faster, slower) or not view.moves or laptop in shouts.get(view.ask, ()):
            return
        first = world.random.uniform(0.4, 0.8)
        pair = {faster: first, slower: first + world.random.uniform(0.02, 0.1)}
        reaction = reactions.setdefault(view.ask, pair)[laptop]
        shouts.setdefault(view.ask, {})[laptop] = world.time + reaction
        world.after(reaction, lambda: shout(laptop))

    def shout(laptop: Laptop) -> None:
        if laptop.live.view(laptop.people.own, world.now(laptop)).moves:
            laptop.live.move(laptop.people.own, "shout", Details(), world.now(laptop))
            world.wake(laptop)

    world.watch = react
    match = world.start().laptops[0].live.ledger.match
    world.run(1e6, lambda: sum(match.scores.values()) == RACES)
    assert slow.live.raft.leading == slow_leads

    def by_counter(at: dict[Laptop, float]) -> float:
        """A counter orders the shouts if one reached the other's laptop first; else a coin does."""
        lead = at[slower] - at[faster]
        return float(lead > 0) if abs(lead) > world.random.uniform(0.05, 0.15) else 0.5

    both = [at for at in shouts.values() if len(at) == 2]
    return match.scores[faster.name] / RACES, sum(map(by_counter, both)) / len(both)

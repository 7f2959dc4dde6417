"""A bot that chooses its move by trying each one out.

It cannot see the hidden cards, so it imagines them: a *world* is one way in which they might lie.
A *playout* makes a move in a world, and plays on to the end of the deal. Every move is tried in the
same worlds, so that the luck of the cards cancels out.

Playouts are too few to waste on moves that are plainly bad. So the search runs in rounds, and each
round drops the worse half of the moves (Karnin, Koren and Somekh's sequential halving).
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil, log2
from typing import ClassVar

from msgspec.structs import replace

from ._bot import SELECTIONS_TO_CONSIDER, Bot, Level
from ._view import MoveView, Plan, View, World

_MOST_PLANS = 30
_MOST_AMOUNTS = 14


class SearchBot(Bot):
    """Plays any game by trying its moves in imagined worlds. A game with no `bot` gets this one.

    A subclass can replace each of `rule_of_thumb`, `plans` and `worlds`.
    """

    #: How many playouts a bot of each level makes for one decision.
    playouts: ClassVar[Mapping[Level, int]] = {Level.EASY: 8, Level.NORMAL: 160, Level.HARD: 640}

    def choose(self, view: View) -> Plan | None:
        """Search to the end. A table does the same steps, but in the background."""
        best = self.rule_of_thumb(view)
        for better in self.search(view, best) or ():
            best = better
        return best

    def rule_of_thumb(self, view: View) -> Plan | None:
        """What to do with no search, which by default is a random move. It sets the `after`."""
        return super().choose(view)

    def plans(self, view: View) -> Sequence[Plan]:
        """The moves that are worth a try. By default: all that need no words."""
        plans = {_essence(plan): plan for move in view.moves for plan in self._ways_to_make(move)}
        return self.random.sample(list(plans.values()), min(len(plans), _MOST_PLANS))

    def worlds(self, view: View) -> Iterable[World]:
        """Where to try them. Read the view now: the result is gone through on another thread."""
        return view.worlds(self.random)

    def search(self, view: View, first: Plan | None) -> Iterator[Plan | None] | None:
        """The best plan so far, after each world. It is None if there is nothing to decide."""
        playouts = self.playouts[self.level]
        plans: list[Plan | None] = [*self.plans(view)] if playouts else []
        if plans and view.may_wait:
            plans.append(None)
        if len(plans) < 2:
            return None
        plans.sort(key=lambda plan: _essence(plan) != _essence(first))  # so that it wins a tie
        after = first.after if first else 1.0
        timed = [plan and replace(plan, after=after) for plan in plans]
        return _halve(timed, iter(self.worlds(view)), playouts)

    def _ways_to_make(self, move: MoveView) -> list[Plan]:
        if move.text or move.fields:
            return []
        if move.count:
            selections = islice(move.selections(), SELECTIONS_TO_CONSIDER)
            return [Plan(move, cards=each) for each in selections]
        if move.amount:
            return [Plan(move, amount=each) for each in spread(move.amount, _MOST_AMOUNTS)]
        return [Plan(move)]


def spread(numbers: range, most: int) -> Sequence[int]:
    """At most so many of some numbers, evenly apart, with the first and the last among them."""
    if len(numbers) <= most:
        return numbers
    return [numbers[n * (len(numbers) - 1) // (most - 1)] for n in range(most)]


def _essence(plan: Plan | None) -> object:
    """Two plans with the same essence are the same move."""
    return plan and (plan.move.id, frozenset(card.id for card in plan.cards), plan.amount)


def _halve(
    plans: Sequence[Plan | None], worlds: Iterator[World], playouts: int
) -> Iterator[Plan | None]:
    totals = [0.0] * len(plans)
    alive = list(range(len(plans)))
    rounds = ceil(log2(len(plans)))
    for _ in range(rounds):
        for world in islice(worlds, ceil(playouts / rounds / len(alive))):
            _add_results(world, {place: plans[place] for place in alive}, totals)
            yield plans[max(alive, key=totals.__getitem__)]
        alive.sort(key=totals.__getitem__, reverse=True)
        del alive[ceil(len(alive) / 2) :]


def _add_results(world: World, plans: Mapping[int, Plan | None], totals: list[float]) -> None:
    """Each plan gains what it does better than the average, or nothing if it cannot be played."""
    tried = {place: world.try_out(plan) for place, plan in plans.items()}
    results = {place: result for place, result in tried.items() if result is not None}
    average = sum(results.values()) / max(1, len(results))
    for place, result in results.items():
        totals[place] += result - average

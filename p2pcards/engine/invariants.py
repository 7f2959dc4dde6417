"""Running the checks that a game states with `Table.invariant`. A real table never does."""

from p2pcards import api

from .cards import cards_of
from .run import GameRun


def check_invariants(run: GameRun) -> None:
    """Raises whatever a check raises, which is an `AssertionError` if it does not hold."""

    def peek(card: api.Card) -> api.Face | None:
        (held,) = cards_of([card])
        return run.box.known(held.front)

    for check in run.table.invariants:
        check(peek)

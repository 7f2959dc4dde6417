"""A bot that cannot talk, and so goes by what it knows and by how the others have voted."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from p2pcards.api import Bot, Event, Level, MoveView, Plan, View, WordList

from .roles import SEER, WOLF

#: How much chance there is in the picks of a bot of each level, against one vote's worth of 1.
_WHIM = {Level.EASY: 8.0, Level.NORMAL: 2.0, Level.HARD: 0.8}
_CERTAIN = 100


class WerewolfBot(Bot):
    """It suspects whoever helped to cast out a villager, and trusts whoever accused a wolf."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._accused: dict[str | None, str] = {}  # today, by each voter
        self._suspicion = Counter[str | None]()

    def notice(self, event: Event) -> None:
        if event.kind == "accused":
            self._accused[event.seat] = event.args["name"]
        elif event.kind == "scratched":
            self._suspicion[event.seat] -= 2
        elif event.kind == "cast-out":
            for voter in (voter for voter, name in self._accused.items() if name == event.seat):
                self._suspicion[voter] += -3 if event.args["role"] == WOLF else 1
        elif event.kind == "night-falls":
            self._accused = {}

    def choose(self, view: View) -> Plan | None:
        """It takes as long whatever its role is."""
        moves = [move for move in view.moves if move.choice != "nobody"]
        if moves[0].name == "ready":
            return Plan(moves[0])
        is_night = moves[0].name == "point"
        after = self.random.uniform(2, 4) if is_night else self.random.uniform(5, 12)
        return Plan(max(moves, key=lambda move: self._rate(view, move, is_night=is_night)), after)

    def _rate(self, view: View, move: MoveView, *, is_night: bool) -> float:
        name = move.choice
        role = view.hand[0].face
        known = next((seat.confided for seat in view.seats if seat.name == name), None)
        rating = self.random.uniform(0, _WHIM[self.level])
        if role == WOLF and known == WOLF:
            return rating - _CERTAIN
        if role == SEER and known:  # at night there is no more to learn of them
            return rating + (_CERTAIN if known == WOLF and not is_night else -_CERTAIN)
        if role == WOLF and is_night:  # the most trusted are the most dangerous
            return rating - self._suspicion[name]
        return rating + self._suspicion[name] + list(self._accused.values()).count(name)

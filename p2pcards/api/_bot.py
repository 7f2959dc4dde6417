"""Players that the computer runs."""

from collections.abc import Sequence
from enum import Enum
from itertools import islice
from random import Random

from ._hooks import WordList
from ._view import Event, Plan, View

SELECTIONS_TO_CONSIDER = 300


class Level(Enum):
    """How hard a bot tries."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Bot:
    """Picks at random. For a bot with rules of its own, subclass it and set `Game.bot`."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        self.level = level
        self.random = random
        self.word_lists = word_lists

    def notice(self, event: Event) -> None:
        """Hear what happened."""

    def choose(self, view: View) -> Plan | None:
        """Plan a move, or none. Called whenever there are new moves on offer."""
        moves = [move for move in view.moves if not move.text] or view.moves
        move = self.random.choice(moves)
        after = self.random.uniform(0.8, 1.8)
        if not (move.count or move.amount):
            return Plan(move, after, "?" if move.text else "")
        selections = list(islice(move.selections(), SELECTIONS_TO_CONSIDER)) if move.count else []
        cards = self.random.choice(selections) if selections else ()
        amount = self.random.choice(move.amount) if move.amount else None
        return Plan(move, after, cards=cards, amount=amount)

    def choose_hint(self, view: View) -> Plan | None:
        """What to suggest to a person who asks. It is called on a hard bot."""
        return self.choose(view)

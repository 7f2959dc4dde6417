"""Players that the computer runs."""

from collections.abc import Sequence
from enum import Enum
from random import Random

from msgspec import Struct

from ._hooks import WordList
from ._view import Event, MoveView, View


class Level(Enum):
    """How hard a bot tries."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Plan(Struct, frozen=True):
    """A move to make after some seconds, unless the moves on offer change first."""

    move: MoveView
    after: float = 1.0
    text: str = ""


class Bot:
    """Plays any game by picking at random. Subclass it and set `Game.bot` to do better."""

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
        return Plan(move, self.random.uniform(0.8, 1.8), "?" if move.text else "")

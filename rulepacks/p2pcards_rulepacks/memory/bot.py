"""A bot that remembers the last few cards that were turned up."""

from collections.abc import Sequence
from itertools import count
from random import Random

from p2pcards.api import Bot, Event, Face, Level, Plan, View, WordList

#: How many cards a bot of each level keeps in mind. An easy one is a match for a small child.
_RECALL = {Level.EASY: 2, Level.NORMAL: 5, Level.HARD: 30}


class MemoryBot(Bot):
    """It takes a pair that it knows, and otherwise turns up a card that it does not."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._seen: dict[int, Face] = {}  # by place, from the longest ago on

    def notice(self, event: Event) -> None:
        if event.kind == "turned":
            self._seen.pop(event.args["place"], None)
            self._seen[event.args["place"]] = event.args["card"]
        elif event.kind == "found":
            self._seen = {at: face for at, face in self._seen.items() if face != event.args["card"]}

    def choose(self, view: View) -> Plan | None:
        board = view.piles[0]
        places = (place for place in count(1) if place - 1 not in board.gaps)
        place_of = {card.id: place for card, place in zip(board.cards, places, strict=False)}
        moves = {place_of[move.card.id]: move for move in view.moves if move.card}
        recalled = dict(list(self._seen.items())[-_RECALL[self.level] :])
        faces = list(recalled.values())
        wanted = [card.face for card in board.cards if card.face]
        wanted = wanted or [face for face in faces if faces.count(face) == 2]
        known = [place for place in moves if recalled.get(place) in wanted]
        unknown = [place for place in moves if place not in recalled]
        place = self.random.choice(known or unknown or list(moves))
        return Plan(moves[place], self.random.uniform(1, 1.8))

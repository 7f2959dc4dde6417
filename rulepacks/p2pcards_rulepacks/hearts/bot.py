"""A bot that counts cards, remembers which it has passed, and searches for what to pass too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from p2pcards.api import Event, Level, MoveView, Plan, View, WordList, World

from ..bits import BIT, CLUBS, DIAMONDS, RANK_OF, cards_in, group
from ..french import faces_of
from ..trick_bot import CardCount, TrickBot
from .cards import deck_for
from .position import HeartsPosition, most_dangerous

_PASSED = 3
#: The cards to pass are looked for among so many of the most dangerous.
_SHORTLIST = 6
_DECKS = {players: group(deck_for(players)) for players in range(3, 6)}


@dataclass
class _PassWorld:
    """A deal before the cards are passed, `step` seats to the left."""

    count: CardCount[HeartsPosition]
    hands: list[int]
    step: int

    def __post_init__(self) -> None:
        self._passed = [sum(most_dangerous(hand, _PASSED)) for hand in self.hands]

    def try_out(self, plan: Plan | None) -> float:
        assert plan
        passed = self._passed
        passed[self.count.me] = group(faces_of(plan.cards))
        hands = [
            hand - passed[seat] + passed[seat - self.step] for seat, hand in enumerate(self.hands)
        ]
        position = self.count.position.with_hands(hands)
        position.lead_first_card()
        position.play_out()
        return position.result(self.count.me)


class HeartsBot(TrickBot[HeartsPosition]):
    """Its rule of thumb never shoots the moon, but a search takes one that is there to be had."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._receiver = ""
        self._held_before_passing = 0

    def notice(self, event: Event) -> None:
        super().notice(event)
        if event.kind == "dealt":
            self._held_before_passing = 0

    def rule_of_thumb(self, view: View) -> Plan | None:
        move = view.moves[0]
        if move.name != "pass":
            return super().rule_of_thumb(view)
        hand = self._held_before_passing = group(faces_of(view.hand))
        self._receiver = move.label.args["name"]
        worst = most_dangerous(hand, _PASSED)
        if self.level is Level.EASY:  # it goes by the numbers, and forgets about the queen
            worst = sorted(cards_in(hand), key=RANK_OF.__getitem__)[-_PASSED:]
        return _passing(move, sum(worst), self.random.uniform(1, 2))

    def plans(self, view: View) -> Sequence[Plan]:
        """To pass: dangerous cards, or all of a short suit. Only a hard bot weighs those up."""
        move = view.moves[0]
        if move.name != "pass":
            return super().plans(view)
        if self.level is not Level.HARD:
            return []
        hand = group(faces_of(view.hand))
        passes = list(map(sum, combinations(most_dangerous(hand, _SHORTLIST), _PASSED)))
        for short in (hand & CLUBS, hand & DIAMONDS):
            if (room := _PASSED - short.bit_count()) >= 0:
                passes.append(short + sum(most_dangerous(hand - short, room)))
        return [_passing(move, cards) for cards in dict.fromkeys(passes)]

    def worlds(self, view: View) -> Iterator[World]:
        if view.moves[0].name != "pass":
            return super().worlds(view)
        count = self.count_cards(view)
        names = [seat.name for seat in view.seats]
        if self._receiver not in names or sum(count.sizes) != count.position.unplayed.bit_count():
            return iter(())  # someone has left, and their cards with them
        step = (names.index(self._receiver) - count.me) % len(names)
        return (_PassWorld(count, hands, step) for hands in self.deals(count))

    def new_position(self, view: View) -> HeartsPosition:
        seats = len(view.seats)
        return HeartsPosition(seats, _DECKS.get(seats, _DECKS[4]))

    def count_cards(self, view: View) -> CardCount[HeartsPosition]:
        count = super().count_cards(view)
        hands = count.position.hands
        passed = self._held_before_passing & count.position.unplayed & ~hands[count.me]
        if passed and self.level is not Level.EASY:
            for place, seat in enumerate(view.seats):
                if seat.name == self._receiver:
                    hands[place] = passed
        return count


def _passing(move: MoveView, cards: int, after: float = 1) -> Plan:
    return Plan(move, after, cards=[c for c in move.cards if c.face and BIT[c.face] & cards])

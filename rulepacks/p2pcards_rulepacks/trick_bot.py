"""What the bots of Hearts and Spades share: a quick model of a deal, and counting cards.

The model knows one game's rules, and a rule of thumb for each seat. That rule looks only at the
seat's own hand and at what has been played. A bot either follows it, or searches: it deals the
unseen cards to its rivals, in a way that fits their play so far, and lets all follow the rule.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Generic, Self, TypeVar

from p2pcards.api import Event, Level, Plan, SearchBot, View, WordList, World

from .bits import BIT, SUIT_OF, cards_in, group
from .french import faces_of

#: How often an easy bot plays the first card that comes to mind.
_IMPULSIVENESS = 0.4
_TRIES_TO_DEAL = 20


class Position:
    """A deal of a game of tricks, at some moment. Seats are numbers, and cards are `bits`."""

    trumps = 0

    def __init__(self, seats: int, deck: int) -> None:
        self.hands = [0] * seats
        self.unplayed = deck
        self.turn = 0
        self.trick = 0
        self.led = 0  #: The suit of the trick, or 0 before its first card.
        self.to_come = seats  #: How many have yet to play to the trick.
        self.best = 0  #: The card that is taking the trick.
        self.taker = 0  #: The seat that played it.
        self.taken = [0] * seats  #: Each seat's tricks or points.

    def with_hands(self, hands: Sequence[int]) -> Self:
        twin = copy(self)
        twin.hands = list(hands)
        twin.taken = self.taken.copy()
        return twin

    def play(self, card: int) -> None:
        seat = self.turn
        self.hands[seat] &= ~card
        self.unplayed &= ~card
        self.trick |= card
        if not self.led:
            self.led = SUIT_OF[card]
            self.best = 0
        if card > self.best and card & (self.led | self.trumps):  # trumps are the highest bits
            self.best = card
            self.taker = seat
        self.to_come -= 1
        if self.to_come:
            self.turn = (seat + 1) % len(self.hands)
            return
        self.taken[self.taker] += self.worth(self.trick)
        self.turn = self.taker
        self.to_come = len(self.hands)
        self.trick = self.led = 0

    def play_out(self) -> None:
        while hand := self.hands[self.turn]:
            legal = hand & self.led or self.free_choice(hand)
            is_only_card = not legal & (legal - 1)
            self.play(legal if is_only_card else self.pick(legal, hand))

    def worth(self, trick: int) -> int:
        """What a trick adds to `taken`."""
        raise NotImplementedError

    def free_choice(self, hand: int) -> int:
        """The cards that may be played by a seat that leads, or cannot follow suit."""
        raise NotImplementedError

    def pick(self, legal: int, hand: int) -> int:
        """The rule of thumb, for the seat whose turn it is."""
        raise NotImplementedError

    def impulse(self, legal: int) -> int:
        """What a beginner would play with no thought."""
        raise NotImplementedError

    def unlikely_after(self, card: int) -> int:
        """The cards that a seat which plays this card probably does not hold."""
        return 0

    def result(self, seat: int) -> float:
        """How well a finished deal has gone for a seat."""
        raise NotImplementedError


_P = TypeVar("_P", bound=Position)


@dataclass
class CardCount(Generic[_P]):
    """All that one seat knows of a deal. The lists have an item for each seat."""

    position: _P  #: With no cards in the hands, but for those that are known to be there.
    me: int
    sizes: list[int]  #: Of the hands.
    played: list[int]
    voids: list[int]  #: The suits that a seat has failed to follow.
    unlikely: list[int]

    def deal(self, random: Random) -> list[int]:
        """Hands that fit what is known. Guesses are given up if no such hands turn up."""
        guessed = [a | b for a, b in zip(self.voids, self.unlikely, strict=True)]
        for barred in (guessed, self.voids):
            for _ in range(_TRIES_TO_DEAL):
                if hands := self._try_to_deal(barred, random):
                    return hands
        return self._try_to_deal([0] * len(self.sizes), random)

    def _try_to_deal(self, barred: list[int], random: Random) -> list[int]:
        """The seat with the fewest cards to choose from goes first. Empty if one gets too few."""
        hands = self.position.hands.copy()
        unseen = self.position.unplayed & ~sum(hands)
        seats = sorted(range(len(hands)), key=lambda seat: (unseen & ~barred[seat]).bit_count())
        for seat in seats:
            missing = self.sizes[seat] - hands[seat].bit_count()
            if missing > 0:
                possible = cards_in(unseen & ~barred[seat])
                if len(possible) < missing:
                    return []
                dealt = sum(random.sample(possible, missing))
                hands[seat] |= dealt
                unseen -= dealt
        return hands


@dataclass
class PlayWorld:
    """A deal with all its hands filled in, in which the bot is to play a card."""

    position: Position
    hands: list[int]

    def try_out(self, plan: Plan | None) -> float:
        assert plan and plan.move.card and plan.move.card.face
        position = self.position.with_hands(self.hands)
        me = position.turn
        position.play(BIT[plan.move.card.face])
        position.play_out()
        return position.result(me)


class TrickBot(SearchBot, Generic[_P]):
    """Remembers who played what. An easy bot remembers nothing, and often plays on impulse."""

    playouts = {Level.EASY: 0, Level.NORMAL: 30, Level.HARD: 2000}

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._plays: list[tuple[str | None, int]] = []

    def notice(self, event: Event) -> None:
        if event.kind == "dealt":
            self._plays = []
        elif event.kind == "played":
            self._plays.append((event.seat, BIT[event.args["card"]]))

    def rule_of_thumb(self, view: View) -> Plan | None:
        moves = {BIT[move.card.face]: move for move in view.moves if move.card and move.card.face}
        position = self.count_cards(view).position
        if self.level is Level.EASY and self.random.random() < _IMPULSIVENESS:
            card = position.impulse(sum(moves))
        else:
            card = position.pick(sum(moves), position.hands[position.turn])
        return Plan(moves[card], self.random.uniform(0.6, 1.3))

    def worlds(self, view: View) -> Iterator[World]:
        count = self.count_cards(view)
        return (PlayWorld(count.position, hands) for hands in self.deals(count))

    def new_position(self, view: View) -> _P:
        """The deal before its first card."""
        raise NotImplementedError

    def deals(self, count: CardCount[_P]) -> Iterator[list[int]]:
        """Ways in which the cards may lie, without end."""
        while True:
            yield count.deal(self.random)

    def count_cards(self, view: View) -> CardCount[_P]:
        seats = view.seats
        names: list[str | None] = [seat.name for seat in seats]
        position = self.new_position(view)
        played, voids, unlikely = ([0] * len(seats) for _ in range(3))
        for name, card in self._plays_in_mind(view, names):
            seat = position.turn = names.index(name)
            played[seat] |= card
            unlikely[seat] |= position.unlikely_after(card)
            if not card & position.led:
                voids[seat] |= position.led
            position.play(card)
        me = position.turn = names.index(view.me)
        position.hands[me] = group(faces_of(view.hand))
        return CardCount(position, me, [len(seat.cards) for seat in seats], played, voids, unlikely)

    def _plays_in_mind(
        self, view: View, names: Sequence[str | None]
    ) -> list[tuple[str | None, int]]:
        """The earlier tricks, and then the one on the table. Whoever has left is left out."""
        trick = view.piles[0]
        on_table = list(zip(trick.played_by, [BIT[f] for f in faces_of(trick.cards)], strict=True))
        earlier = [play for play in self._plays if play not in on_table]
        if self.level is Level.EASY or any(name not in names for name, _card in earlier):
            earlier = []
        return [play for play in (*earlier, *on_table) if play[0] in names]

"""The rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from p2pcards.api import (
    Face,
    Game,
    Mood,
    Move,
    Offer,
    Option,
    Peek,
    Pile,
    Role,
    Seat,
    Sees,
    Table,
    Text,
    read_texts,
)

from ..french import DECK, are_neighbours
from .bot import SpeedBot

_HAND = 5
_STOCK = 15
#: If nobody can play after so many new pairs of cards in a row, the fewest cards win the round.
_MOST_IDLE_FLIPS = 12


def fits(face: Face, pile: Pile) -> bool:
    return are_neighbours(face, pile.top.face)


class Speed(Game):
    """Both players shed their cards at once, onto two piles. A seat's score is the rounds won."""

    id = "speed"
    title = "Speed"
    players = range(2, 3)
    options = (Option("wins", 2, (1, 2, 3, 5), limits=(1, 100)),)
    practice_options = {"wins": 1}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = SpeedBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._pair = list(table.seats)
        self._piles = [table.pile(side, front=Sees.TOP) for side in ("left-pile", "right-pile")]
        self._spares = table.pile()
        self._stocks = {seat: table.pile() for seat in self._pair}
        self._stuck: set[Seat] = set()
        self._runs: list[list[Face]] = []  # what lies on each pile, from its last flip on
        self._idle_flips = 0
        table.invariant(self._check_cards)

    async def play(self) -> None:
        table = self.table
        table.facts = [Text("first-to", n=table.options["wins"])]
        while max(seat.score for seat in self._pair) < table.options["wins"]:
            async with table.sealed():
                self._deal()
                await self._play_round()
                self._score()
                await table.pause(3)

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face]:
        """A hand is not sorted, so that no card moves under a finger."""
        return faces

    def _deal(self) -> None:
        for pile in self._all_piles():
            pile.clear()
        self._runs = []
        self._idle_flips = 0
        self._spares.fill(DECK)
        self._spares.shuffle()
        for seat in self._pair:
            self._spares.deal(seat.hand, _HAND)
            self._spares.deal(self._stocks[seat], _STOCK)
            self._show_count(seat)

    async def _play_round(self) -> None:
        offers = [offer for seat in self._pair for offer in self._offers(seat)]
        while not self._has_someone_finished() and self._idle_flips < _MOST_IDLE_FLIPS:
            await self._flip()
            await self.table.free_for_all(*offers, until=self._is_at_a_stop, prompt="go")

    def _offers(self, seat: Seat) -> Iterator[Offer]:
        yield Offer(seat, "play", seat.hand, choices=self._piles, matches=fits, then=self._play)
        is_stuck = partial(self._is_newly_stuck, seat)
        yield Offer(seat, "stuck", seat.hand, only_if=is_stuck, then=self._own_up, role=Role.PASS)

    def _is_newly_stuck(self, seat: Seat, hand: Sequence[Face], _choice: None) -> bool:
        can_play = any(fits(face, pile) for face in hand for pile in self._piles)
        return not can_play and seat not in self._stuck

    def _has_someone_finished(self) -> bool:
        return not all(seat.hand for seat in self._pair)

    def _is_at_a_stop(self) -> bool:
        is_stuck = (seat in self._stuck or seat.away for seat in self._pair)
        return self._has_someone_finished() or all(is_stuck)

    async def _flip(self) -> None:
        """Turn a new card onto each pile. If none are to spare, the piles are shuffled for more."""
        table = self.table
        if len(self._spares) < len(self._piles):
            self._runs = []
            self._spares.add(*(card for pile in self._piles for card in pile))
            self._spares.shuffle()
        await table.pause(2.1, count_in=True)
        for pile in self._piles:
            self._spares.deal(pile)
        await table.reveal()
        self._runs = [[pile.top.face] for pile in self._piles]
        self._idle_flips += 1
        self._free_all()
        table.say("flipped", cards=[pile.top for pile in self._piles])

    def _play(self, move: Move) -> None:
        seat = move.seat
        place = seat.hand.index(move.card)
        move.target.add(move.card)
        self._runs[self._piles.index(move.target)].append(move.card.face)
        if self._stocks[seat]:
            seat.hand.insert(place, self._stocks[seat].top)
        self._idle_flips = 0
        self._free_all()
        self._show_count(seat)
        self.table.say("played", seat, card=move.card)

    def _own_up(self, move: Move) -> None:
        self._stuck.add(move.seat)
        move.seat.tag = "is-stuck"

    def _free_all(self) -> None:
        self._stuck.clear()
        for seat in self._pair:
            seat.tag = None

    def _cards_left(self, seat: Seat) -> int:
        return len(seat.hand) + len(self._stocks[seat])

    def _show_count(self, seat: Seat) -> None:
        self.table.note(seat, Text("to-go", n=self._cards_left(seat)))

    def _score(self) -> None:
        winner, loser = sorted(self._pair, key=self._cards_left)
        if lead := self._cards_left(loser) - self._cards_left(winner):
            winner.score += 1
            self.table.announce(Mood.GOOD, "round-won", winner, n=lead)
            self.table.feat(lead, "clearest-win", winner, n=lead)

    def _all_piles(self) -> list[Pile]:
        hands = [seat.hand for seat in self._pair]
        return [*self._piles, self._spares, *self._stocks.values(), *hands]

    def _check_cards(self, _peek: Peek) -> None:
        assert sum(map(len, self._all_piles())) in (0, len(DECK)), "a card is missing or doubled"
        for seat, stock in self._stocks.items():
            assert len(seat.hand) == _HAND or not stock, "a hand was not filled up"
        for run in self._runs:
            assert all(are_neighbours(*pair) for pair in pairwise(run)), "a card did not fit"

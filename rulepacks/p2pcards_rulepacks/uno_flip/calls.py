"""Calling UNO, and catching those who don't. Both are standing offers, open during any ask."""

from collections import Counter
from collections.abc import Callable

from p2pcards.api import Mood, Move, Offer, Role, Seat, Standing, Table

_GRACE = 2


class Calls:
    """Which seats may call UNO now, and which may be caught for not having called."""

    def __init__(self, table: Table, give: Callable[[Seat, int], object]) -> None:
        self._table = table
        self._give = give
        self._calls: dict[Seat, Standing] = {}
        self._catches: dict[Seat, Standing] = {}
        self._caught_by = Counter[Seat]()

    def invite(self, on_turn: Seat) -> None:
        """Let the seat on turn call with its next-to-last card."""
        for seat in self._table.seats:
            if seat is not on_turn and (seat.tag or seat in self._calls) and len(seat.hand) > 1:
                self.reset(seat)
        if len(on_turn.hand) == 2:
            self._open(on_turn)

    def played(self, seat: Seat) -> None:
        if len(seat.hand) == 1:
            self._open(seat)
        else:
            self.reset(seat)

    def expose(self, seat: Seat) -> None:
        """After a play: if it left its player with one card and no call, they can be caught."""
        if seat in self._calls and len(seat.hand) == 1:
            offers = [
                Offer(
                    rival, "catch", choices=[seat], then=self._catch, role=Role.CATCH, delay=_GRACE
                )
                for rival in seat.others
            ]
            self._catches[seat] = self._table.stand(*offers)

    def forgive(self) -> None:
        while self._catches:
            self._catches.popitem()[1].close()

    def reset(self, seat: Seat) -> None:
        """The seat's hand has changed, so any call is made anew."""
        seat.tag = None
        for offers in (self._calls, self._catches):
            if seat in offers:
                offers.pop(seat).close()

    def _open(self, seat: Seat) -> None:
        if seat.tag != "uno" and seat not in self._calls:
            offer = Offer(seat, "uno", then=self._call, role=Role.SHOUT)
            self._calls[seat] = self._table.stand(offer)

    async def _call(self, move: Move) -> None:
        self.reset(move.seat)
        move.seat.tag = "uno"
        self._table.announce(Mood.GOOD, "called-uno", move.seat)

    async def _catch(self, move: Move) -> None:
        self.reset(move.choice)
        self._table.announce(Mood.BAD, "caught", move.seat, victim=move.choice)
        self._caught_by[move.seat] += 1
        count = self._caught_by[move.seat]
        self._table.feat(count, "most-catches", move.seat, count=count)
        self._give(move.choice, 2)

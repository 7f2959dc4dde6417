"""Taking one move from each of several seats.

A poll is a row of asks that share a timer. In a secret one, each move comes in an envelope. When
all are in or the time is up, the envelopes are opened together. A seat whose envelope holds no
valid move has not answered. In an anonymous poll the envelopes hold ballots, and are never opened.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from p2pcards import api
from p2pcards.api import Mood, Offer, Text

from .asker import Asker
from .requests import AwaitingDealer, Manner, Opening, TakenOffer, wait
from .roles import BallotBox
from .seats import seat_of
from .timing import Timer

_OPEN = Manner(is_poll=True)
_SECRET = Manner(is_poll=True, secret=True)


@dataclass(eq=False)
class Poll:
    """One call of `Table.poll`."""

    _asker: Asker
    _offers: Sequence[Offer]
    _prompt: Text | str
    _timer: Timer
    _hurry: float | None

    async def openly(self) -> dict[api.Seat, api.Move]:
        moves: dict[api.Seat, api.Move] = {}
        while left := self._offers_left([seat_of(seat).index for seat in moves]):
            if (move := await self._asker.ask(left, self._prompt, self._timer, _OPEN)) is None:
                break
            moves[move.seat] = move
            if all(move.fields.values()):
                self._hurry_up(move.seat)
        return moves

    async def secretly(self) -> dict[api.Seat, api.Move]:
        if any(offer.delay for offer in self._offers):
            raise ValueError("the offers of a secret poll cannot have a delay")
        dealer = self._asker.table.box.dealer
        if self._asker.table.revision.seals_answers:
            dealer.begin_poll()
            await wait(AwaitingDealer())
        envelopes = await self._collect(_SECRET)
        answers = (await wait(Opening(envelopes))).answers if envelopes else ()
        dealer.end_poll()
        opened = {moved.action.seat: moved for moved in answers}
        moves: dict[api.Seat, api.Move] = {}
        for seat in dict.fromkeys(seat_of(offer.seat) for offer in self._offers):
            if moved := opened.get(seat.index):
                moves[seat] = await self._asker.make(replace(envelopes[seat.index], moved=moved))
                continue
            own = [offer for offer in self._offers if offer.seat is seat]
            if move := await self._asker.fall_back(own, self._timer):
                moves[seat] = move
        return moves

    async def anonymously(self, ballot_box: BallotBox) -> list[Any]:
        await wait(AwaitingDealer())  # a ballot is made from slots that may still be in the works
        taken = await self._collect(replace(_SECRET, rows=ballot_box.rows))
        envelopes = {seat: each.moved.action.envelope for seat, each in taken.items()}
        return await ballot_box.count({seat: e.box for seat, e in envelopes.items() if e})

    async def _collect(self, manner: Manner) -> dict[int, TakenOffer]:
        """Gather each seat's envelope.

        It is kept with its ask, to check the answer against later.
        """
        envelopes: dict[int, TakenOffer] = {}
        while left := self._offers_left(envelopes):
            taken = await self._asker.wait_for_move(left, self._prompt, self._timer, manner)
            if taken is None:
                break
            action = taken.moved.action
            offers = [replace(each, secret=False) for each in taken.asking.offers if each.secret]
            envelopes[action.seat] = replace(taken, asking=replace(taken.asking, offers=offers))
            if action.envelope and action.envelope.is_full:
                self._hurry_up(self._asker.table.ring.all[action.seat])
        return envelopes

    def _offers_left(self, answered: Collection[int]) -> list[Offer]:
        """The offers to the seats that have yet to answer, or none if no seat is awaited."""
        left = [offer for offer in self._offers if seat_of(offer.seat).index not in answered]
        return [] if all(offer.aside for offer in left) else left

    def _hurry_up(self, first: api.Seat) -> None:
        timer = self._timer
        hurry = self._hurry
        self._hurry = None
        if hurry is not None and (timer.seconds is None or timer.elapsed + hurry < timer.seconds):
            timer.seconds = timer.elapsed + hurry
            self._asker.table.event_log.say("hurry", first.name, {"seconds": hurry}, Mood.GOOD)

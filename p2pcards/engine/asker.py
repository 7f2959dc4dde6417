"""The one `ask` behind turns, calls, votes and races."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from inspect import isawaitable
from typing import TYPE_CHECKING

from p2pcards.api import Offer, Text

from .inputs import Expired, Moved
from .moves import Move, offer_for
from .requests import Asking, OpenOffer, wait
from .seats import Seat, seat_of
from .timing import Timer, millis

if TYPE_CHECKING:
    from .table import Table


@dataclass(eq=False, slots=True)
class Standing:
    asker: Asker
    offers: Sequence[Offer]
    number: int
    since: int  #: Game time.

    def close(self) -> None:
        self.asker.standing.pop(self.number, None)


class Asker:
    def __init__(self, table: Table) -> None:
        self.standing: dict[int, Standing] = {}
        self._table = table
        self._time = table.timeline
        self._stood = 0

    def stand(self, offers: Sequence[Offer]) -> Standing:
        _validate(offers)
        self._stood -= 1
        since = self._time.start + self._time.ms
        self.standing[self._stood] = Standing(self, offers, self._stood, since)
        return self.standing[self._stood]

    async def ask(
        self, offers: Sequence[Offer], prompt: Text | str, timer: Timer, count_in: bool = False
    ) -> Move | None:
        _validate(offers)
        wanted = list({seat_of(offer.seat): None for offer in offers if not offer.aside})
        if not wanted and timer.seconds is None:
            raise ValueError("this ask waits for nobody and has no time limit: it would never end")
        while True:
            if self._table.leavers or self._table.box.touched:
                await self._table.catch_up()
            awaited = [seat for seat in wanted if not seat.gone]
            if timer.spent or (wanted and not awaited):
                break
            self._time.run(timer)
            asking = Asking(
                self._time.ask,
                self._present(offers, timer),
                [seat.index for seat in awaited],
                self._limit(awaited, timer),
                prompt,
                count_in,
            )
            answer = await wait(asking)
            if isinstance(answer, Expired):
                self._time.ms = max(self._time.ms, asking.limit or 0)
                for seat in awaited:
                    seat.waited_for = seat.away
                break
            if answer is not None and (move := await self._make(asking, answer, timer)):
                return move
        return await self._fall_back(offers, timer)

    def _present(self, offers: Sequence[Offer], timer: Timer) -> list[OpenOffer]:
        groups = [(offers, self._time.ask, -timer.used)]
        for each in self.standing.values():
            groups.append((each.offers, each.number, each.since - self._time.start))
        presented = []
        for group, number, start in groups:
            for offer in group:
                if not (seat := seat_of(offer.seat)).gone:
                    opens = start + millis(offer.delay) if offer.delay else start
                    presented.append(OpenOffer(offer, seat.index, number, opens))
        return presented

    def _limit(self, awaited: Sequence[Seat], timer: Timer) -> int | None:
        if not (awaited and awaited[0].away and all(seat.away for seat in awaited)):
            return timer.limit
        patience = millis(self._table.paced(self._table.game.patience))
        give_up = 0
        for seat in awaited:
            if not seat.waited_for:
                went = seat.since.ms if seat.since.ask == self._time.ask else 0
                give_up = max(give_up, went + patience)
        return give_up if timer.limit is None else min(give_up, timer.limit)

    async def _make(self, asking: Asking, moved: Moved, timer: Timer) -> Move | None:
        """Carry out a move that has been checked. Return it if it ends the ask."""
        action, box = moved.action, self._table.box
        found = offer_for(asking, action)
        assert found is not None
        offer = found.offer
        self._time.reach(moved.stamp)
        card = None if action.card is None else box.cards[action.card]
        if card is not None and action.face is not None:
            box.public[card.front] = box.faces[action.face]
        choice = None if action.choice is None else offer.choices[action.choice]
        move = Move(seat_of(offer.seat), offer.name, card, choice, action.text, timer.elapsed)
        if offer.then and isawaitable(rest := offer.then(move)):
            await rest
        return None if found.standing else move

    async def _fall_back(self, offers: Sequence[Offer], timer: Timer) -> Move | None:
        offer = next((offer for offer in offers if offer.fallback), None)
        if offer is None:
            return None
        table, seat = self._table, seat_of(offer.seat)
        found, card = OpenOffer(offer, seat.index, 0, 0), None
        if found.takes_card:
            if not found.cards:
                return None
            card = table.pick(found.cards)
            if not offer.face_down:
                await table.reveal(card)
        choice = table.pick(offer.choices) if offer.choices else None
        move = Move(seat, offer.name, card, choice, "", timer.elapsed, automatic=True)
        if offer.then and isawaitable(rest := offer.then(move)):
            await rest
        return move


def _validate(offers: Sequence[Offer]) -> None:
    if len({(offer.seat, offer.name) for offer in offers}) < len(offers):
        raise ValueError("two offers to one seat need different names")
    for offer in offers:
        if hasattr(offer.cards, "__next__"):
            raise TypeError(f"the cards of {offer.name!r} must be a pile or a list")
        if offer.when and (offer.cards is None or offer.face_down):
            raise ValueError(f"{offer.name!r} has `when`, so it needs cards that are shown")

"""The one `ask` behind turns, calls, votes and races.

An ask presents its own offers and the standing ones, and waits. It is presented again whenever a
seat comes or goes, or a standing offer is taken. It ends with a move on one of its own offers, or
when its time runs out; then its fallback offer is made, if it has one. A fallback's conditions may
be about hidden cards. Then a laptop that can see those cards chooses the move, so that it is legal.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import isawaitable
from typing import Protocol, TypeVar

from p2pcards.api import Offer, Text
from p2pcards_protocol.lamport import Stamp

from .cards import Card, CardBox
from .dealer import Exposure
from .events import EventLog
from .inputs import Expired, Moved
from .moves import Move, offer_for
from .offers import validate
from .requests import ORDINARY, Asking, Choosing, Manner, OpenOffer, TakenOffer, wait
from .revisions import Revision
from .seats import Seat, SeatRing, seat_of
from .timing import Timeline, Timer, millis

_T = TypeVar("_T")
#: A new deal waits for a player who is away, until they have been away for this long.
LONGEST_WAIT_MS = 60_000
_LOTS = range(1 << 16)


class AskingTable(Protocol):
    """What an ask needs of its table."""

    box: CardBox
    ring: SeatRing
    timeline: Timeline
    event_log: EventLog
    revision: Revision

    @property
    def patience(self) -> float:
        """The seconds for which an away seat is waited for."""

    @property
    def is_behind(self) -> bool:
        """Whether there is something to `catch_up` with."""

    async def catch_up(self, *, waits: bool = True) -> None: ...

    async def open_slots(self, exposures: Sequence[Exposure]) -> None: ...

    def pick(self, among: Sequence[_T]) -> _T: ...


@dataclass(eq=False, slots=True)
class Standing:
    """Offers that join every ask until they are closed. Their numbers count down from -1."""

    asker: Asker
    offers: Sequence[Offer]
    number: int
    since: int  #: Game time.

    def close(self) -> None:
        self.asker.standing.pop(self.number, None)


class Asker:
    """Runs a table's asks, one at a time, and holds its standing offers."""

    def __init__(self, table: AskingTable) -> None:
        self.standing: dict[int, Standing] = {}
        self.table = table
        #: Whether anybody has held a card during an ask. That is unknown before the first.
        self.has_seen_hands: bool | None = None
        self.stood = 0  #: The number of the latest standing offers.
        self.moves_made = 0
        self._time = table.timeline
        self._calls: list[Sequence[Offer]] = []  # the offers of each ask with the current number

    def stand(self, offers: Sequence[Offer]) -> Standing:
        validate(offers)
        self.stood -= 1
        since = self._time.start + self._time.ms
        self.standing[self.stood] = Standing(self, offers, self.stood, since)
        return self.standing[self.stood]

    async def ask(
        self, offers: Sequence[Offer], prompt: Text | str, timer: Timer, manner: Manner = ORDINARY
    ) -> Move | None:
        if taken := await self.wait_for_move(offers, prompt, timer, manner):
            return await self.make(taken)
        return await self.fall_back(offers, timer)

    async def wait_for_move(
        self, offers: Sequence[Offer], prompt: Text | str, timer: Timer, manner: Manner
    ) -> TakenOffer | None:
        """Wait for a move on one of these offers, and return it without carrying it out.

        Moves on standing offers are carried out meanwhile. The result is None if time runs out.
        """
        validate(offers)
        wanted: list[Seat] = []
        for offer in offers:
            if not (offer.aside or offer.seat in wanted):
                wanted.append(seat_of(offer.seat))
        if not wanted and timer.seconds is None:
            raise ValueError("this ask waits for nobody and has no time limit: it would never end")
        while True:
            if self.table.is_behind:
                await self.table.catch_up(waits=manner.until is None)
            awaited = [seat for seat in wanted if not seat.gone]
            if timer.spent or (wanted and not awaited) or (manner.until and manner.until()):
                return None
            self._begin(offers, timer)
            if not self.has_seen_hands:
                self.has_seen_hands = any(seat.hand for seat in self.table.ring.all)
            asking = Asking(
                self._time.ask,
                self._present(offers, timer, manner),
                [seat.index for seat in awaited],
                self._limit(awaited, timer),
                prompt,
                manner,
            )
            answer = await wait(asking)
            if isinstance(answer, Expired):
                self._time.ms = max(self._time.ms, asking.limit or 0)
                for seat in awaited:
                    seat.waited_for = seat.away
                return None
            if answer is not None:
                self._time.reach(answer.stamp)
                taken = TakenOffer(asking, answer, timer.elapsed)
                if answer.action.offer >= 0:
                    return taken
                await self.make(taken)

    async def make(self, taken: TakenOffer, *, automatic: bool = False) -> Move:
        """Carry out a move that has been checked."""
        action = taken.moved.action
        box = self.table.box
        found = offer_for(taken.asking, action)
        assert found is not None
        offer = found.offer
        self.moves_made += 1
        cards = []
        for pick in action.picks:
            assert pick.card is not None
            cards.append(box.cards[pick.card])
            if pick.face is not None:
                box.public[cards[-1].front] = box.faces[pick.face]
        seat = self.table.ring.all[found.seat]
        choice = found.choice(action.choice)
        fields = dict(zip(offer.fields, action.fields, strict=True)) if offer.fields else {}
        seconds = taken.seconds
        move = Move(
            seat, offer.name, cards, choice, action.text, seconds, action.amount, fields, automatic
        )
        return await _carry_out(offer, move) if offer.then else move

    async def fall_back(self, offers: Sequence[Offer], timer: Timer) -> Move | None:
        offer = next((offer for offer in offers if offer.fallback), None)
        if offer is None:
            return None
        # An offer with nothing to pick is just what happens to a seat that does nothing.
        picks = offer.choices or OpenOffer(offer, 0, 0, 0).takes_card
        has_conditions = (
            offer.when or offer.legal or offer.together or offer.only_if or offer.matches
        )
        if picks and has_conditions and not offer.text and self.table.revision.falls_back_legally:
            return await self._choose_legally(offer, offers, timer)
        return await self._pick_at_random(offer, timer)

    def _begin(self, offers: Sequence[Offer], timer: Timer) -> None:
        if timer is not self._time.timer:
            self._time.run(timer)
            self._calls = [offers]
        elif self._calls[-1] is not offers:
            self._calls.append(offers)

    def _first_call(self, offer: Offer) -> int:
        if not self.table.revision.tells_asks_apart:
            return 0
        return next((n for n, offers in enumerate(self._calls) if offer in offers), 0)

    def _present(self, offers: Sequence[Offer], timer: Timer, manner: Manner) -> list[OpenOffer]:
        groups = [(offers, self._time.ask, -timer.used)]
        for each in self.standing.values():
            groups.append((each.offers, each.number, each.since - self._time.start))
        is_shared = len(self._calls) > 1
        is_lasting = manner.until is not None
        box = self.table.box
        presented = []
        for group, number, start in groups:
            for offer in group:
                if not (seat := seat_of(offer.seat)).gone:
                    opens = start + millis(offer.delay) if offer.delay else start
                    call = self._first_call(offer) if is_shared else 0
                    is_secret = manner.secret and group is offers
                    if is_lasting:
                        call = 1 + self.moves_made
                    found = OpenOffer(offer, seat.index, number, opens, call, is_secret, is_lasting)
                    if box.keeps_secrets and found.is_audited:
                        box.check_auditable(f"the condition of {offer.name!r}", found.cards)
                    presented.append(found)
        return presented

    def _limit(self, awaited: Sequence[Seat], timer: Timer) -> int | None:
        """When the ask ends: by its timer, or sooner if every awaited player is away."""
        if not (awaited and awaited[0].away and all(seat.away for seat in awaited)):
            return timer.limit
        patience = millis(self.table.patience)
        give_up = 0
        for seat in awaited:
            if not seat.waited_for:
                give_up = max(give_up, seat.away_since(self._time.ask) + patience)
        return give_up if timer.limit is None else min(give_up, timer.limit)

    async def _choose_legally(
        self, fallback: Offer, offers: Sequence[Offer], timer: Timer
    ) -> Move | None:
        """If the fallback cannot be made, any other move that the seat was asked for will do."""
        if self.table.is_behind:
            await self.table.catch_up()
        seat = seat_of(fallback.seat)
        others = [o for o in offers if o.seat is seat and not (o is fallback or o.aside or o.text)]
        found = [OpenOffer(offer, seat.index, 0, 0) for offer in (fallback, *others)]
        asking = Asking(self._time.ask, found, [seat.index], None, "")
        chosen = await wait(Choosing(seat.index, asking, self.table.pick(_LOTS)))
        if chosen.action is None:
            return None
        moved = Moved(chosen.action, Stamp(0, 0), chosen.author)
        return await self.make(TakenOffer(asking, moved, timer.elapsed), automatic=True)

    async def _pick_at_random(self, offer: Offer, timer: Timer) -> Move | None:
        table = self.table
        seat = seat_of(offer.seat)
        found = OpenOffer(offer, seat.index, 0, 0)
        cards: list[Card] = []
        if found.takes_card:
            count = found.count[0] if found.count else 1
            if len(found.cards) < count:
                return None
            for _ in range(count):
                cards.append(table.pick([card for card in found.cards if card not in cards]))
            if not offer.face_down:
                await table.open_slots([(card.front, None) for card in cards])
        choices: Sequence[int] = range(len(offer.choices))
        if table.revision.falls_back_legally:
            choices = found.choice_numbers()
        if offer.choices and not choices:
            return None
        choice = table.pick(choices) if choices else None
        amounts = found.amounts(choice)
        move = Move(
            seat=seat,
            name=offer.name,
            cards=cards,
            choice=found.choice(choice),
            text="",
            seconds=timer.elapsed,
            number=amounts[0] if amounts else None,
            fields=dict.fromkeys(offer.fields, ""),
            automatic=True,
        )
        return await _carry_out(offer, move)


async def _carry_out(offer: Offer, move: Move) -> Move:
    outcome = offer.then(move) if offer.then else None
    if outcome is not None and isawaitable(outcome):
        await outcome
    return move


async def wait_for_people(
    ring: SeatRing, timeline: Timeline, is_stopping: Callable[[], bool]
) -> None:
    """Wait before a deal for those who are away, so that a locked phone costs one deal at most.

    While fewer than two people are there, the wait has no limit. Whoever is there can end it by
    letting bots play for the others.
    """
    timer = Timer(timeline, None)
    while (away := [seat for seat in ring.playing if seat.away]) and not is_stopping():
        timeline.run(timer)
        limit = None
        if sum(not (seat.bot or seat.away) for seat in ring.playing) >= 2:
            limit = max(timeline.offset(seat.since) for seat in away) + LONGEST_WAIT_MS
            if limit <= timeline.ms:
                return
        awaited = [seat.index for seat in away]
        asking = Asking(timeline.ask, (), awaited, limit, "")
        if isinstance(await wait(asking), Expired):
            timeline.ms = limit or 0

"""Feeding a match from the settled log.

Moves do not apply in the order in which they settled, but in the order of their stamps. Each laptop
has a clock, and so has each guest's screen. The earliest waiting move may still be beaten by one
that is on its way. So it applies only once each of its rivals has stamped something later. A rival
is the clock of a seat that is present, and that had an offer open by then. In the same way, a time
limit runs out only once everyone who was asked has stamped up to it. Meanwhile `wait` says whose
stamps are missing, and their laptops send them by themselves.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.engine.inputs import Action, Expired, Moved, Presence, Remark, SeatChanged, Seated
from p2pcards.engine.match import Match
from p2pcards.engine.moves import OPENED_ALREADY, TOO_LATE, RefusedError, offer_for
from p2pcards.engine.requests import Asking, Choosing, Consulting, Opening, Seating, Telling
from p2pcards.formats.bodies import Play
from p2pcards.language import Phrase
from p2pcards_protocol.lamport import MoveOrder, QueuedMove, Stamp

from .envelopes import Envelopes
from .membership import Membership
from .proofs import CardProofs
from .replies import Replies
from .roster import Roster

_MAX_QUEUED = 32


@dataclass(frozen=True, slots=True)
class Wait:
    """What the game waits for: these clocks to reach a stamp, or else these laptops to answer."""

    clocks: list[bytes]
    stamp: Stamp | None = None


@dataclass(frozen=True, slots=True)
class RefusedEntry:
    """Why an entry did not count, for its author to tell the person in a seat."""

    author: bytes
    seat: int | None
    why: Phrase


class Referee:
    """The moves that wait for their turn, and what the match is waiting for."""

    def __init__(
        self,
        game: bytes,
        match: Match,
        roster: Roster,
        membership: Membership,
        proofs: CardProofs,
        envelopes: Envelopes,
    ) -> None:
        self.replies = Replies(match, roster, proofs, envelopes)
        self.order = MoveOrder[Action](game)
        self.paused_by: str | None = None
        self.wait = Wait([])
        self.moves_applied = 0
        self._refusals: list[RefusedEntry] = []
        self._match = match
        self._roster = roster
        self._membership = membership
        self._winner: QueuedMove[Action] | None = None
        self._proofs = proofs
        self._envelopes = envelopes
        self._drivers: dict[int, bytes] = {}
        self._new_drivers: set[int] = set()

    @property
    def is_deserted(self) -> bool:
        """Whether the game waits because all its people are away. A stop ends that wait."""
        table = self._match.table
        is_anyone_there = any(map(self._roster.is_attended, self._roster.seats))
        has_reason_to_wait = not (is_anyone_there or table.stopping) and table.ring.has_people
        return has_reason_to_wait and table.revision.waits_for_people

    @property
    def is_halted(self) -> bool:
        """Whether time stands still, and no move is made."""
        return self.paused_by is not None or self.is_deserted

    def play(self, author: bytes, laptop_stamp: Stamp, play: Play) -> None:
        roster = self._roster
        if play.seat >= len(roster.seats) or roster.driver(play.seat) != author:
            self.refuse(author, play.seat, "That seat is not yours to play.")
        elif len(self.waiting_moves(author)) >= _MAX_QUEUED:
            self.refuse(author, play.seat, "Too many of your moves are waiting.")
        elif roster.clock(play.seat) == author:
            self.order.add(author, laptop_stamp, play.seat, play.action)
        elif play.stamp and self.hear_guest(author, roster.clock(play.seat), play.stamp):
            self.order.add(author, play.stamp, play.seat, play.action)
        else:  # the seat's bot moved just as its guest came back
            self.refuse(author, play.seat, TOO_LATE)

    def hear_guest(self, author: bytes, person: bytes, stamp: Stamp) -> bool:
        """Note a guest's stamp, and return whether it is possible.

        A guest's screen shows an ask later than their laptop has it, so their stamp cannot be
        ahead of that laptop's.
        """
        is_served = self._roster.seat_of(person, author) is not None
        return is_served and stamp <= self.order.latest(author) and self.order.hear(person, stamp)

    def refuse(self, author: bytes, seat: int | None, why: str, **args: object) -> None:
        self._refusals.append(RefusedEntry(author, seat, Phrase(why, **args)))

    def take_refusals(self) -> list[RefusedEntry]:
        refusals = self._refusals
        self._refusals = []
        return refusals

    def waiting_moves(self, author: bytes) -> list[Action]:
        return [queued.move for queued in self.order.queue if queued.author == author]

    def note_seats(self, stamp: Stamp) -> None:
        """Tell the game what has changed in the roster."""
        for seat in list(self._match.seats):
            driver = self._roster.driver(seat.index)
            presence = self._roster.presence(seat.index)
            if self._drivers.setdefault(seat.index, driver) != driver:
                self._drivers[seat.index] = driver
                self._new_drivers.add(seat.index)
            if presence is not seat.presence:
                self._match.feed(SeatChanged(seat.index, presence, stamp))

    def run(self) -> None:
        """Go on until the game needs another entry."""
        while self._match.proceed() or self._step():
            pass

    def _step(self) -> bool:
        """Answer the match's request, if the log has all that it takes."""
        self.wait = Wait([])
        match self._match.request:
            case Asking() as asking:
                self._show_new_drivers()
                return not self.is_halted and self._decide(asking)
            case Telling() | Choosing():
                self._show_new_drivers()
                return self._gather_replies()
            case Consulting() | Opening():
                return self._gather_replies()
            case Seating(room, only_asking=True):
                applicants = self._roster.applicants
                names = (applicants[person].name for person in self._membership.waiting(room))
                self._match.feed(Seated(tuple(names)))
                return True
            case Seating(room):
                self._match.feed(Seated(self._membership.between_deals(room)))
                self.note_seats(Stamp(0, 0))
                return True
        return False

    def _gather_replies(self) -> bool:
        if self.replies.conclude():
            return True
        self.wait = Wait(self.replies.missing())
        return False

    def _show_new_drivers(self) -> None:
        match = self._match
        for seat in sorted(self._new_drivers):
            if not match.seats[seat].gone:
                match.dealer.open(match.box.secrets_of(seat))
        self._new_drivers.clear()

    def _decide(self, asking: Asking) -> bool:
        queue = self.order.queue
        for late in [queued for queued in queue if offer_for(asking, queued.move) is None]:
            queue.remove(late)
            self._refuse_late(late)
        deadline = None if asking.limit is None else Stamp(asking.number, asking.limit)
        if queue and (deadline is None or queue[0].stamp < deadline):
            first = queue[0]
            just_after = Stamp(first.stamp.ask, first.stamp.ms + 1)
            if self._must_wait(just_after, self._rivals(asking, first)):
                return False
            self._apply(asking, queue.pop(0))
            return True
        if deadline is None:
            return False
        witnesses = self._present_clocks(asking.awaited) or self._roster.present
        if not witnesses or self._must_wait(deadline, witnesses):
            return False
        self._winner = None
        self._match.feed(Expired())
        return True

    def _must_wait(self, stamp: Stamp, clocks: list[bytes]) -> bool:
        self.wait = Wait(self.order.short_of(stamp, clocks), stamp)
        return bool(self.wait.clocks)

    def _rivals(self, asking: Asking, first: QueuedMove[Action]) -> list[bytes]:
        ms = self._match.timeline.offset(first.stamp)
        seats = (offer.seat for offer in asking.offers if offer.opens <= ms)
        seat_clock = self._roster.clock(first.move.seat)
        is_guest = seat_clock not in self._roster.names
        movers_clock = seat_clock if is_guest else first.author
        return [clock for clock in self._present_clocks(seats) if clock != movers_clock]

    def _present_clocks(self, seats: Iterable[int]) -> list[bytes]:
        roster = self._roster
        here = (seat for seat in seats if roster.presence(seat) is not Presence.AWAY)
        return list({roster.clock(s): None for s in here if roster.driver(s) in roster.present})

    def _refuse_late(self, late: QueuedMove[Action]) -> None:
        """Whoever lost a race is told by how much."""
        first = self._winner
        seat = late.move.seat
        is_same_race = first and first.move.seat != seat and first.stamp.ask == late.stamp.ask
        if late.move.envelope:
            self.refuse(late.author, seat, OPENED_ALREADY)
        elif first and is_same_race and first.stamp <= late.stamp:
            name = self._match.seats[first.move.seat].name
            seconds = (late.stamp.ms - first.stamp.ms) / 1000
            self.refuse(
                late.author, seat, "Too late: {name} was {s} s faster.", name=name, s=seconds
            )
        else:
            self.refuse(late.author, seat, TOO_LATE)
        self._show_refused_cards(late)

    def _show_refused_cards(self, refused: QueuedMove[Action]) -> None:
        """Show all players the cards of a refused move, since every laptop's log now has them."""
        match = self._match
        box = match.box
        if not match.table.revision.proves_cards:
            return
        for pick in refused.move.picks:
            card = None if pick.card is None else box.cards.get(pick.card)
            is_hidden = card is not None and card.front not in box.public
            if not is_hidden or pick.face is None or pick.face >= len(box.faces):
                continue
            if self._proofs.is_proven(pick, refused.author):
                name = match.seats[refused.move.seat].name
                match.feed(Remark("too-late-with", name, {"face": box.faces[pick.face]}))

    def _apply(self, asking: Asking, queued: QueuedMove[Action]) -> None:
        action = queued.move
        moved = Moved(action, queued.stamp, self._roster.names[queued.author])
        try:
            if action.picks:
                self._match.check(asking, moved)
                self._proofs.check(action, queued.author)
            if action.envelope:
                self._envelopes.check(action)
            self._match.feed(moved)
        except RefusedError as refusal:
            if asking.manner.until and refusal.text.id == TOO_LATE:
                self._refuse_late(queued)
                return
            self._refusals.append(RefusedEntry(queued.author, action.seat, refusal.text))
            self._show_refused_cards(queued)
        else:
            if action.envelope and not asking.manner.rows:
                self._envelopes.authors[action.seat] = queued.author
            self._winner = queued
            self.moves_applied += 1
            self._membership.note_move(self._roster.seats[action.seat])

"""Telling the table which of this laptop's people are there, and what they want."""

from dataclasses import dataclass, field

from p2pcards.engine.requests import Asking
from p2pcards.formats.bodies import Back, GuestTick, Motion, StepAway, Vote
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.roster import SeatRecord
from p2pcards_protocol.lamport import Stamp

from .applications import Applications
from .moves import OwnMoves
from .outbox import Outbox
from .people import LocalPeople, LocalPerson
from .timekeeper import Timekeeper

#: After this long on one ask, a laptop agrees that its own player is idle.
IDLE_MS = 20_000
#: A guest whose screen holds a move up for this long is away. That is sooner than the others would
#: call the whole laptop away for it.
_GUEST_PATIENCE = 1.5
#: The seconds after which the votes for a motion are taken back, so that it cannot carry by
#: surprise much later.
_MOTION_LASTS = 60.0


@dataclass(eq=False)
class Attendance:
    """Asks for seats, says who is back or away, stamps for guests, and casts automatic votes."""

    _me: bytes
    _ledger: Ledger
    _outbox: Outbox
    _moves: OwnMoves
    _time: Timekeeper
    _people: LocalPeople
    _applications: Applications

    due: float = float("inf")
    #: The stamp that each guest owes.
    awaited_stamps: dict[bytes, Stamp] = field(default_factory=dict)
    vacant_since: dict[SeatRecord, float] = field(default_factory=dict)
    _raised: dict[Motion, float] = field(default_factory=dict)
    _owing_since: dict[tuple[bytes, Stamp], float] = field(default_factory=dict)

    def write(self) -> None:
        roster = self._ledger.roster
        self.due = float("inf")
        self.awaited_stamps = {}
        vacant = filter(roster.is_vacant, roster.seats)
        self.vacant_since = {seat: self.vacant_since.get(seat, self._time.now) for seat in vacant}
        if self._me in roster.card_keys and self._me not in roster.present:
            self._outbox.write_once(Back())
        for person in self._people.players:
            number = roster.seat_of(person.id, self._me)
            if number is None:
                self._applications.write(person)
                continue
            if person.keeps_own_time:
                self._stamp_for(person)
            self._report_presence(person, roster.seats[number])
            self._vote_for(person, number)
        self._report_missing_guests()

    def _report_presence(self, person: LocalPerson, seat: SeatRecord) -> None:
        if person.connected and seat.absent:
            self._outbox.write_once(Back(person.id_in_entries))
        elif not (person.connected or seat.absent):
            self._outbox.write_once(StepAway(person.id))

    def _report_missing_guests(self) -> None:
        """A guest who left the waiting room just as the game began still has a seat."""
        for seat in self._ledger.roster.served_by(self._me):
            if seat.is_guest and not seat.absent and seat.person not in self._people.guests:
                self._outbox.write_once(StepAway(seat.person))

    def _stamp_for(self, guest: LocalPerson) -> None:
        wait = self._ledger.referee.wait
        if wait.stamp is None or guest.id not in wait.clocks:
            return
        if self._moves.last_stamp(guest) >= wait.stamp:
            return
        stamp = self._moves.screen_stamp(guest)
        if stamp >= wait.stamp:
            self._outbox.write(GuestTick(guest.id, stamp))
            return
        self.awaited_stamps[guest.id] = wait.stamp
        now = self._time.now
        if self._time.stamp < wait.stamp:
            self.due = min(self.due, self._time.when(wait.stamp))
            return
        self._owing_since = {k: at for k, at in self._owing_since.items() if k[1] == wait.stamp}
        deadline = self._owing_since.setdefault((guest.id, wait.stamp), now) + _GUEST_PATIENCE
        if now >= deadline:
            guest.connected = False
        else:
            self.due = min(self.due, deadline)

    def _vote_for(self, person: LocalPerson, seat: int) -> None:
        motions = self._ledger.membership.motions
        votes = motions.votes
        can_lapse = self._ledger.revision.parts_people_from_laptops
        now = self._time.now
        self._raised = {motion: self._raised.get(motion, now) for motion in votes}
        for motion, voters in votes.items():
            is_old = now - self._raised[motion] >= _MOTION_LASTS
            has_lapsed = is_old and motion.kind != "move" and can_lapse
            has_answered = person.id in (*voters, *motions.against.get(motion, ()))
            if person.id in voters and has_lapsed:
                self._outbox.write_once(Vote(motion, person.id_in_entries, yes=False))
            elif not (has_answered or has_lapsed) and self._agrees(person, seat, motion):
                self._outbox.write_once(Vote(motion, person.id_in_entries))

    def _agrees(self, person: LocalPerson, seat: int, motion: Motion) -> bool:
        """Whether to vote yes without asking the person.

        A player who has been idle for long agrees that a bot plays for them. A laptop that runs
        with `--auto` agrees to any motion, unless it is against an honest player who is there.
        """
        ledger = self._ledger

        if motion.target == person.id:
            request = ledger.match.request
            is_awaited = isinstance(request, Asking) and seat in request.awaited
            return motion.kind == "lend" and is_awaited and self._time.stamp.ms >= IDLE_MS
        if not (person.owns_laptop and self._people.auto):
            return False
        target = ledger.roster.find(motion.target)
        return not target or ledger.roster.is_vacant(target) or target.laptop in ledger.suspects

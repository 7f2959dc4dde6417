"""Telling the table which of this laptop's people are there, and what they want."""

from dataclasses import dataclass, field

from p2pcards.engine.requests import Asking
from p2pcards.formats.bodies import Back, Decline, GuestTick, Join, Leave, Motion, StepAway, Vote
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.roster import Applicant, SeatRecord
from p2pcards.language import Phrase
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.lamport import Stamp

from .moves import OwnMoves
from .outbox import Outbox
from .peers import AWAY, Peers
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
#: The seconds after which a claim that nobody has agreed to is given up.
_CLAIM_LASTS = 60.0


@dataclass(eq=False)
class Applications:
    """Asks for seats for those of this laptop's people who have none.

    Whoever has the name of a player who is away is taken to be that player on another device, and
    claims that seat. The others have to agree. Anyone else asks for a new seat, if the game has
    any.
    """

    _identity: Identity
    _ledger: Ledger
    _outbox: Outbox
    _peers: Peers
    _time: Timekeeper

    _claimed_at: dict[LocalPerson, float] = field(default_factory=dict)
    _came_at: dict[LocalPerson, float] = field(default_factory=dict)

    @property
    def claimable(self) -> list[SeatRecord]:
        """The seats whose players are away.

        During a stall the log cannot record that anyone is away, so a silent laptop counts too.
        """
        roster = self._ledger.roster
        if not self._ledger.revision.parts_people_from_laptops:
            return []
        return [seat for seat in roster.seats if roster.is_vacant(seat) or self._is_silent(seat)]

    def mind_claim(self, person: LocalPerson) -> None:
        """Keep a seatless person's claim up to date. It needs no leader, so works in a stall."""
        ledger = self._ledger
        claimable = self.claimable
        if self._is_in_flight(person):
            return
        if person in self._claimed_at and person.id in ledger.membership.turned_down:
            del self._claimed_at[person]
            person.turned_down_in = ledger.spec.number
            person.claims = b""
            person.notices.append(Phrase("The others did not agree that the seat is yours."))
        if ledger.roster.find(person.id) or person.claims not in (s.person for s in claimable):
            person.claims = b""
        may_claim_unasked = person.turned_down_in != ledger.spec.number
        if may_claim_unasked and not (person.claims or person.has_sat_in(ledger.spec)):
            person.claims = next((s.person for s in claimable if _is_namesake(person, s)), b"")

    def write(self, person: LocalPerson) -> None:
        ledger = self._ledger
        membership = ledger.membership
        me = self._identity.key
        if self._is_in_flight(person) or membership.is_leaving(me) or not person.connected:
            return
        if not person.owns_laptop and not ledger.revision.parts_people_from_laptops:
            return
        applicant = ledger.roster.applicants.get(person.id)
        if applicant and applicant.claims == person.claims:
            self._give_up_in_time(person)
        elif membership.kept_seat(person.id, me) or self._may_apply(person):
            join = Join(person.name, self._identity.card_key, person.id_in_entries, person.claims)
            self._outbox.write(join)
            if person.claims:
                self._claimed_at[person] = self._time.now

    def _may_apply(self, person: LocalPerson) -> bool:
        has_had_a_seat = person.has_sat_in(self._ledger.spec)
        if not person.claims and (has_had_a_seat or self._may_be_here_twice(person)):
            return False
        return self._ledger.membership.may_apply(person.id, person.claims)

    def _may_be_here_twice(self, person: LocalPerson) -> bool:
        """Whether this person may already have a seat, or a place in the queue, on another device.

        That is so if someone of their name is at a laptop that we have not heard from since.
        """
        roster = self._ledger.roster
        came = self._came_at.setdefault(person, self._time.now)
        others: list[SeatRecord | Applicant] = [*roster.remaining_seats]
        others.extend(roster.applicants.values())
        laptops = {each.laptop for each in others if _is_namesake(person, each)}
        laptops -= {self._identity.key, b""}
        is_turned_down = person.turned_down_in == self._ledger.spec.number
        alive = [key for key in self._peers.alive(self._time.now) if self._peers.last(key) > came]
        return not (is_turned_down or laptops.issubset(alive))

    def _give_up_in_time(self, person: LocalPerson) -> None:
        if not (person.claims and self._ledger.revision.hears_every_voice):
            return
        now = self._time.now
        if now - self._claimed_at.setdefault(person, now) >= _CLAIM_LASTS:
            self._outbox.write(
                Decline(Motion("move", person.claims, person.id), person.id_in_entries)
            )

    def _is_in_flight(self, person: LocalPerson) -> bool:
        return any(
            self._outbox.is_sending(kind, person.id_in_entries) for kind in (Join, Leave, Decline)
        )

    def _is_silent(self, seat: SeatRecord) -> bool:
        is_elsewhere = bool(seat.person) and not seat.gone and seat.laptop != self._identity.key
        return is_elsewhere and self._time.now - self._peers.last(seat.laptop) >= AWAY


def _is_namesake(person: LocalPerson, other: SeatRecord | Applicant) -> bool:
    return other.name.casefold() == person.name.casefold()


@dataclass(eq=False)
class Attendance:
    """Says who is back or away, stamps for guests, and casts automatic votes."""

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
            self._outbox.write_once(StepAway(person.id_in_entries))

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

"""Asking for seats, for those of this laptop's people who have none.

Whoever has the name of a player who is away is taken to be that player on another device, and asks
for that seat. The others have to agree. Anyone else asks for a new seat, if the game has any.
"""

from dataclasses import dataclass, field

from p2pcards.formats.bodies import Decline, Join, Leave, Motion
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.roster import Applicant, SeatRecord
from p2pcards.language import Phrase
from p2pcards_protocol.entry import Identity

from .outbox import Outbox
from .peers import AWAY, Peers
from .people import LocalPerson
from .timekeeper import Timekeeper

#: The seconds after which a claim that nobody has agreed to is given up.
_CLAIM_LASTS = 60.0


@dataclass(eq=False)
class Applications:
    """Writes each person's `Join`, and tells them if their claim on a seat has failed."""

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
        others: list[SeatRecord | Applicant] = [seat for seat in roster.seats if not seat.gone]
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

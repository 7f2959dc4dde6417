"""Comings and goings: how entries and notes change the roster.

A laptop loses its vote as soon as it serves no seat. But it holds a share of the deal's key, which
the others may need. So a laptop that leaves of its own will stays on the roster until it has
published that share, in its `Farewell`. In a secret deal or poll, no share may be published. There
the leaver stays as a *helper*, and opens cards until the deal or poll is over.

A laptop that takes over a seat in mid-deal serves it at once, and becomes a member at the next
deal.
"""

from typing import assert_never

from p2pcards.formats.bodies import (
    Back,
    Decline,
    Farewell,
    Join,
    Leave,
    MembershipEntry,
    Motion,
    StepAway,
    Vote,
)
from p2pcards.formats.fields import GUEST_ID
from p2pcards_protocol.sealed.dealer import SealedDealer
from p2pcards_protocol.sealed.group import is_point
from p2pcards_protocol.sealed.handover import Handover
from p2pcards_protocol.sealed.steps import StepEffect

from .motions import Motions
from .roster import Applicant, Roster, SeatRecord

MAX_APPLICANTS = 16


class Membership:
    """The rules for joining, going away, leaving and voting. It alone changes the roster."""

    def __init__(self, roster: Roster, dealer: SealedDealer, *, latecomers: bool) -> None:
        self.motions = Motions(roster)
        self.stopping = False  #: The players agreed to stop.
        self.helpers: list[bytes] = []  #: Leavers who stay until a secret deal is over.
        self.expelled: list[bytes] = []  #: The people who were dropped while they were there.
        self.turned_down: set[bytes] = set()  #: Those whose latest claim on a seat was declined.
        self._roster = roster
        self._dealer = dealer
        self._latecomers = latecomers
        self._handovers: dict[bytes, Handover] = {}
        self._withdrawn: set[bytes] = set()

    # What laptops ask

    def may_apply(self, person: bytes, claims: bytes = b"") -> bool:
        """Whether a `Join` would make this person an applicant."""
        roster = self._roster
        has_room = person in roster.applicants or len(roster.applicants) < MAX_APPLICANTS
        if not has_room or roster.find(person):
            return False
        if claims:
            seat = roster.find(claims)
            return seat is not None and roster.is_vacant(seat)
        has_left = person in self._withdrawn or any(s.person == person for s in roster.seats)
        return self._latecomers and not has_left

    def kept_seat(self, person: bytes, laptop: bytes) -> SeatRecord | None:
        """The seat that a bot has kept for a person since the table went on without them."""
        seat = self._roster.find(person)
        is_kept = seat and seat.laptop == laptop and laptop not in self._roster.card_keys
        return seat if is_kept else None

    def is_leaving(self, laptop: bytes) -> bool:
        return self.owes_farewell(laptop) or laptop in self.helpers

    def owes_farewell(self, laptop: bytes) -> bool:
        return laptop in self._handovers

    def handover(self, laptop: bytes) -> Handover | None:
        """The share that a `Farewell` must hold, if any."""
        return self._handovers.get(laptop)

    def farewell_effect(self, laptop: bytes, share: bytes) -> StepEffect | None:
        handover = self._handovers.get(laptop)
        return handover.effect_of(share) if handover else None

    def waiting(self, room: int) -> list[bytes]:
        """The people who would sit down at a new deal."""
        applicants = self._roster.applicants
        return [person for person in applicants if not applicants[person].claims][:room]

    # What the log brings

    def take(self, author: bytes, body: MembershipEntry, *, had_effect: bool) -> None:
        if isinstance(body, Farewell):
            if had_effect:
                self._remove(author)
        elif len(body.person) in (0, GUEST_ID):
            self._take_for(body.person or author, author, body)
        self._settle()

    def note_away(self, laptop: bytes) -> None:
        self._roster.set_away(laptop)
        self._settle()

    def retire(self, laptop: bytes) -> None:
        """Take the vote from a member that serves nobody and has been away for long."""
        roster = self._roster
        if laptop in roster.members and laptop not in roster.present:
            self._release(laptop, willingly=False)
        self._settle()

    def note_move(self, seat: SeatRecord) -> None:
        """Drop any motion to let a bot play for this seat, since its player has just moved."""
        if self.motions.votes and not seat.lent:
            self.motions.drop_those_about(seat.person, "lend")

    def release_helpers(self) -> None:
        """Let those go who stayed only for a secret poll that is now over."""
        for helper in self.helpers if self._roster.revision.seals_answers else ():
            if not self._is_depended_on(helper):
                self.helpers = [other for other in self.helpers if other != helper]
                self._release(helper, willingly=True)

    def between_deals(self, room: int) -> tuple[str, ...]:
        """Seat latecomers, and make members of all laptops that serve a seat. Returns the names."""
        roster = self._roster
        for laptop in [*self._handovers, *self.helpers]:
            self._remove(laptop)
        names = tuple(roster.add_seat(person) for person in self.waiting(room))
        roster.members = list(roster.card_keys)
        self._settle()
        return names

    def _take_for(self, person: bytes, author: bytes, body: MembershipEntry) -> None:
        roster = self._roster
        number = roster.seat_of(person, author)
        seat = None if number is None else roster.seats[number]
        match body:
            case Join():
                self._join(person, author, body)
            case Leave() if seat:
                self._see_off(seat, willingly=True)
            case Leave():
                self._withdraw(person, author)
            case Back() if author in roster.card_keys:
                roster.set_present(author)
                if seat:
                    seat.absent = seat.lent = False
                    self.motions.drop_those_about(person)
            case StepAway() if seat:
                seat.absent = True
            case Vote(motion, _, yes) if self._has_a_say(person, author, motion):
                (self.motions.cast if yes else self.motions.withdraw)(person, motion)
            case Decline(motion) if motion in self.motions.votes:
                self._decline(person, author, motion)

    def _has_a_say(self, person: bytes, author: bytes, motion: Motion) -> bool:
        roster = self._roster
        is_seated = roster.seat_of(person, author) is not None
        is_owner = person == author and roster.revision.hears_every_voice
        return (is_seated or is_owner) and self.motions.is_valid(motion)

    def _decline(self, person: bytes, author: bytes, motion: Motion) -> None:
        claimer = self._roster.applicants.get(motion.to)
        is_given_up = claimer is not None and (person, author) == (motion.to, claimer.laptop)
        if author in self._roster.card_keys and self._has_a_say(person, author, motion):
            self.motions.decline(person, motion)
        if is_given_up or self.motions.has_failed(motion):
            del self.motions.votes[motion]
            self.turned_down.add(motion.to)

    def _join(self, person: bytes, author: bytes, join: Join) -> None:
        roster = self._roster
        applicant = Applicant(join.name, author, join.card_key, join.claims)
        earlier = roster.applicants.get(person, applicant)
        if not is_point(join.card_key) or earlier.laptop != author or self.is_leaving(author):
            return
        if seat := self.kept_seat(person, author):
            roster.give_seat(seat, person, applicant)
        elif self.may_apply(person, join.claims):
            roster.applicants[person] = applicant
            self.turned_down.discard(person)
            if join.claims:
                self.motions.votes.setdefault(Motion("move", join.claims, person), [])

    def _withdraw(self, person: bytes, author: bytes) -> None:
        applicant = self._roster.applicants.get(person)
        if applicant and applicant.laptop == author:
            del self._roster.applicants[person]
            self._withdrawn.add(person)
        elif seat := self.kept_seat(person, author):
            self._see_off(seat, willingly=True)

    def _settle(self) -> None:
        """Carry out the motions that now have a majority. Each can give another its majority."""
        while motion := self.motions.take_carried():
            self._carry_out(motion)
        roster = self._roster
        for person, applicant in list(roster.applicants.items()):
            is_open = Motion("move", applicant.claims, person) in self.motions.votes
            if applicant.claims and not is_open:
                del roster.applicants[person]
        roster.find_bot_host()

    def _carry_out(self, motion: Motion) -> None:
        roster = self._roster
        if motion.kind == "stop" or motion.kind == "play-on":
            self.stopping = motion.kind == "stop"
            return
        seat = roster.find(motion.target)
        assert seat  # or the motion would not have been valid
        match motion.kind:
            case "lend":
                seat.lent = True
            case "drop":
                if roster.is_attended(seat):
                    self.expelled.append(seat.person)
                self._see_off(seat, willingly=False)
            case "move":
                old = seat.laptop
                roster.give_seat(seat, motion.to, roster.applicants.pop(motion.to))
                self._release(old, willingly=True)
            case _:
                assert_never(motion.kind)

    def _see_off(self, seat: SeatRecord, *, willingly: bool) -> None:
        seat.gone = True
        self._release(seat.laptop, willingly=willingly)

    def _release(self, laptop: bytes, *, willingly: bool) -> None:
        """Let a laptop go, if it serves nobody and is not the last."""
        roster = self._roster
        others = [key for key in roster.card_keys if key != laptop and not self.is_leaving(key)]
        if laptop not in roster.card_keys or roster.served_by(laptop) or not others:
            return
        roster.members = [member for member in roster.members if member != laptop] or others
        can_hand_over = willingly and laptop in roster.present
        if can_hand_over and self._is_depended_on(laptop):
            self.helpers.append(laptop)
        elif can_hand_over and (handover := Handover.promise(self._dealer.deal, laptop)):
            self._handovers[laptop] = handover
        else:
            self._remove(laptop)

    def _is_depended_on(self, laptop: bytes) -> bool:
        return any(deal.depends_on(laptop) for deal in self._dealer.deals)

    def _remove(self, laptop: bytes) -> None:
        self._handovers.pop(laptop, None)
        self.helpers = [helper for helper in self.helpers if helper != laptop]
        self._roster.remove_laptop(laptop)
        self._dealer.forget(laptop)

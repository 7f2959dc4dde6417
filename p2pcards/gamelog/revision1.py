"""How comings and goings work in the first release's games, which must replay as they were played.

There, each laptop has exactly one seat. A dropped laptop keeps its vote until the next deal.
Laptops leave one at a time, each with a `Farewell`. A motion needs a quorum of the laptops, and
never lapses. A lent seat's bot always runs on the host of the bots.
"""

from p2pcards.formats.bodies import Back, Farewell, Join, Leave, MembershipEntry, Motion, Vote
from p2pcards_protocol.raft import quorum
from p2pcards_protocol.sealed.dealer import SealedDealer
from p2pcards_protocol.sealed.group import is_point
from p2pcards_protocol.sealed.handover import Handover
from p2pcards_protocol.sealed.steps import StepEffect

from .membership import MAX_APPLICANTS, Membership
from .roster import Applicant, Roster, SeatRecord


class Revision1Roster(Roster):
    """Finds the bots' host as revision 1 did."""

    def _possible_hosts(self) -> list[bytes]:
        return [key for key in self.present if self.served_by(key)] or self.present or self.members

    def _lends_to_host(self, seat: SeatRecord) -> bool:
        return True


class Revision1Membership(Membership):
    """Takes comings, goings and votes by the rules at the top of this module."""

    def __init__(self, roster: Roster, dealer: SealedDealer, *, latecomers: bool) -> None:
        super().__init__(roster, dealer, latecomers=latecomers)
        self._leaving: list[bytes] = []

    def may_apply(self, person: bytes, claims: bytes = b"") -> bool:
        roster = self._roster
        is_new = person not in roster.names and len(roster.applicants) < MAX_APPLICANTS
        return self._latecomers and is_new and not claims

    def owes_farewell(self, laptop: bytes) -> bool:
        return self._leaving[:1] == [laptop] and len(self._roster.members) > 1

    def handover(self, laptop: bytes) -> Handover | None:
        deal = self._dealer.deal
        if deal is None or deal.key is None or laptop not in deal.card_keys:
            return None
        staying = len(deal.card_keys) - len(deal.left) - 1
        # Count only the shares of those who left. The others' are published just for the audit.
        given = sum(deal.numbers[member] in deal.published for member in deal.left)
        is_needed = deal.needed - given > quorum(staying)
        is_published = deal.numbers[laptop] in deal.published
        return Handover(deal, laptop) if is_needed and not is_published else None

    def farewell_effect(self, laptop: bytes, share: bytes) -> StepEffect | None:
        if not self.owes_farewell(laptop):
            return None
        if handover := self.handover(laptop):
            return handover.effect_of(share) if share else None
        return StepEffect([], lambda: None)

    def take(self, author: bytes, body: MembershipEntry, *, had_effect: bool) -> None:
        roster = self._roster
        match body:
            case Join(name, card_key) if self.may_apply(author) and is_point(card_key):
                roster.applicants[author] = Applicant(name, author, card_key, b"")
            case _ if author not in roster.members:
                pass
            case Back():
                roster.set_present(author)
                self._seat(author).lent = False
                self.motions.drop_those_about(author)
            case Vote(motion):
                self._vote(author, motion)
            case Leave():
                if author not in self._leaving:
                    self._leaving.append(author)
                self._give_up(author)
            case Farewell() if had_effect:
                self._take_off(author)
                self._dealer.forget(author)
        roster.find_bot_host()

    def retire(self, laptop: bytes) -> None:
        self.note_away(laptop)

    def note_move(self, seat: SeatRecord) -> None:
        pass

    def between_deals(self, room: int) -> tuple[str, ...]:
        roster = self._roster
        for laptop in [key for key in roster.members if not roster.served_by(key)]:
            if len(roster.members) > 1:
                self._take_off(laptop)
                roster.find_bot_host()
        return super().between_deals(room)

    def _settle(self) -> None:
        self._roster.find_bot_host()

    def _vote(self, author: bytes, motion: Motion) -> None:
        roster = self._roster
        if not self.motions.is_valid(motion) or author in self.motions.votes.get(motion, ()):
            return
        self.motions.cast(author, motion)
        if sum(voter in roster.members for voter in self.motions.votes[motion]) < roster.quorum:
            return
        del self.motions.votes[motion]
        if motion.kind == "stop":
            self.stopping = True
        elif motion.kind == "lend":
            self._seat(motion.target).lent = True
        else:
            self._give_up(motion.target)

    def _seat(self, laptop: bytes) -> SeatRecord:
        return next(seat for seat in self._roster.seats if seat.person == laptop)

    def _give_up(self, laptop: bytes) -> None:
        self._seat(laptop).gone = True
        self.motions.drop_those_about(laptop)

    def _take_off(self, laptop: bytes) -> None:
        self._leaving = [key for key in self._leaving if key != laptop]
        self._roster.remove_laptop(laptop)

"""Counting votes."""

from collections.abc import Collection

from p2pcards.formats.bodies import Motion

from .roster import Roster, SeatRecord

_ABOUT_THE_GAME = ("stop", "play-on")


class Motions:
    """The open motions, each with the people who are for it, in order.

    A motion needs most of the people who are present, not counting the person whom it is about. One
    laptop signs for all its guests, so a motion about a seat also needs most of the present laptops
    that serve people. While no player is there to ask, the owner of any of the game's laptops
    decides.
    """

    def __init__(self, roster: Roster) -> None:
        self.votes: dict[Motion, list[bytes]] = {}
        self.against: dict[Motion, list[bytes]] = {}
        self._roster = roster

    def cast(self, person: bytes, motion: Motion) -> None:
        voters = self.votes.setdefault(motion, [])
        if person not in voters:
            voters.append(person)
        if person in self.against.get(motion, ()):
            self.against[motion].remove(person)

    def decline(self, person: bytes, motion: Motion) -> None:
        self.withdraw(person, motion)
        objectors = self.against.setdefault(motion, [])
        if person not in objectors:
            objectors.append(person)

    def has_failed(self, motion: Motion) -> bool:
        """Whether so many are against it that it cannot carry."""
        objectors = set(self.against.get(motion, ()))
        people = {seat.person for seat in self._electorate(objectors)} - {motion.target}
        if not people:
            return bool(objectors - {motion.target})
        return not _is_most(people - objectors, people)

    def withdraw(self, person: bytes, motion: Motion) -> None:
        if person in self.votes.get(motion, ()):
            self.votes[motion].remove(person)

    def drop_those_about(self, person: bytes, kind: str | None = None) -> None:
        self.votes = {
            motion: voters
            for motion, voters in self.votes.items()
            if motion.target != person or kind not in (None, motion.kind)
        }

    def take_carried(self) -> Motion | None:
        """Forget the motions that have lapsed. Remove and return one that has carried, if any."""
        self.votes = {m: voters for m, voters in self.votes.items() if self._stands(m, voters)}
        carried = next((m for m, voters in self.votes.items() if self._carries(m, voters)), None)
        if carried:
            del self.votes[carried]
        self.against = {m: people for m, people in self.against.items() if m in self.votes}
        return carried

    def is_valid(self, motion: Motion) -> bool:
        if motion.kind == "play-on" and not self._roster.revision.hears_every_voice:
            return False
        if motion.kind in _ABOUT_THE_GAME:
            return not (motion.target or motion.to)
        seat = self._roster.find(motion.target)
        if motion.kind != "move":
            return seat is not None and not motion.to
        applicant = self._roster.applicants.get(motion.to)
        is_claimed = applicant is not None and applicant.claims == motion.target
        return seat is not None and is_claimed and self._roster.is_vacant(seat)

    def _stands(self, motion: Motion, voters: list[bytes]) -> bool:
        return self.is_valid(motion) and (self._is_wanted(voters) or motion.kind == "move")

    def _is_wanted(self, voters: list[bytes]) -> bool:
        """Whether anyone who is for a motion is still there."""
        roster = self._roster
        if any(seat.person in voters for seat in self._attended()):
            return True
        return roster.revision.hears_every_voice and any(key in voters for key in roster.present)

    def _carries(self, motion: Motion, voters: list[bytes]) -> bool:
        hears_every_voice = self._roster.revision.hears_every_voice
        present = self._electorate(voters)
        people = {seat.person for seat in present} - {motion.target}
        if hears_every_voice and not self._is_wanted(voters):
            return False
        if not _is_most(people & set(voters), people):
            return False
        if hears_every_voice and motion.kind == "drop":
            # The target's laptop has no say, or at a table of two laptops nobody could be dropped.
            present = [seat for seat in present if seat.person != motion.target]
        laptops = {seat.laptop for seat in present}
        agreeing = {seat.laptop for seat in present if seat.person in voters}
        return motion.kind in _ABOUT_THE_GAME or _is_most(agreeing, laptops)

    def _electorate(self, voters: Collection[bytes]) -> list[SeatRecord]:
        """Whoever has lent their seat may have wandered off, so they count only if they vote."""
        return [seat for seat in self._attended() if not seat.lent or seat.person in voters]

    def _attended(self) -> list[SeatRecord]:
        return [seat for seat in self._roster.seats if self._roster.is_attended(seat)]


def _is_most(some: set[bytes], everyone: set[bytes]) -> bool:
    return not everyone or 2 * len(some) > len(everyone)

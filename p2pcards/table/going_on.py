"""Going on without those who are missing.

It takes more than half of the laptops to open a deal's cards. If half could, half could also peek.
So when a game stalls, its deal is lost, but nothing else is. The people who remain each say that
they want to go on. Then the laptop with the longest log invites the rest to a game that names the
old one as its parent.

Someone whose laptop has gone, and who has come back through another, can go on too. They ask for
their seat in the new game.
"""

from collections.abc import Collection

from p2pcards.errors import UserError
from p2pcards.formats.bodies import Leave
from p2pcards.formats.fields import free_name
from p2pcards.formats.spec import GameSpec, MemberSpec
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.gamelog.succession import child_spec, has_scores_of
from p2pcards.replica.peers import AWAY
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.replica.stalls import Stall
from p2pcards.room.here import Here, Standstill
from p2pcards.room.next_game import member_spec

#: The laptops notice a stall at slightly different times. A player may ask to go on just before
#: their own laptop shows it, so that wish is accepted after this shorter silence.
_EARLY = AWAY / 2
#: After this many seconds, half of the people will do. The rest may have left the room.
PATIENCE = 15.0
#: A game that is over, but lacks signatures for so many seconds, is saved by those who remain.
_WAIT_FOR_SIGNATURES = 5.0


class GoingOn:
    """Who wants to go on from one game. All wishes lapse if the game gets going again."""

    def __init__(self, replica: Replica, people: LocalPeople) -> None:
        self.replica = replica
        self.stall: Stall | None = None
        self._people = people
        self._willing: set[bytes] = set()
        self._first_wish = float("inf")
        self._stalled_since = float("inf")

    def observe(self, now: float) -> None:
        self.stall = self.replica.stalls.stall(now, _EARLY)
        self._stalled_since = min(self._stalled_since, now)
        if self.stall is None:
            self._willing.clear()
            self._first_wish = self._stalled_since = float("inf")
        elif self._is_over and now - self._stalled_since >= _WAIT_FOR_SIGNATURES:
            self._willing.update(self._present())

    def has_a_say(self, person: LocalPerson) -> bool:
        is_claiming = bool(person.claims) and self._is_any_log_here()
        return is_claiming or self.replica.seat_of(person) is not None

    def wish(self, person: LocalPerson) -> None:
        if not self.has_a_say(person):
            raise UserError("Only players can do that.")
        if self.stall is None:
            raise UserError("Nothing is holding the game up.")
        self._willing.add(person.id)

    def is_abandoned(self, present: dict[bytes, Here]) -> bool:
        """Whether no laptop that is there has a player left to wait for."""
        own = self.standstill()
        if own is None or own.is_needed:
            return False
        for key, here in present.items():
            if here.game and here.playing == self.replica.spec.id:
                theirs = here.game.standstill
                if theirs.is_needed if theirs else self._seats_at(key):
                    return False
        return True

    def is_willing(self, person: LocalPerson) -> bool:
        return person.id in self._willing

    def standstill(self) -> Standstill | None:
        if self.stall is None:
            return None
        present = self._present()
        willing = tuple(person for person in present if person in self._willing)
        # The others may not know yet that we were dropped, and must not wait for us to invite them.
        may_invite = self._takes_part(self.replica.key) or bool(present)
        length = len(self.replica.ledger) if may_invite else 0
        return Standstill(length, present, willing, bool(present) or self._keeps_a_seat())

    def undecided(self, laptops: dict[bytes, Here]) -> list[bytes]:
        """The people who remain, and have not said that they want to go on."""
        standstills = self._remaining(laptops).values()
        return [p for each in standstills for p in each.present if p not in each.willing]

    def proposal(
        self, laptops: dict[bytes, Here], nonce: bytes, now: float, without: Collection[bytes] = ()
    ) -> GameSpec | None:
        """The game to invite the others to, if the time has come and it is for us to do so.

        `laptops` has the latest `Here` of each laptop in the room, and our own.
        """
        remaining = self._remaining({k: here for k, here in laptops.items() if k not in without})
        willing = sum(len(each.willing) for each in remaining.values())
        present = sum(len(each.present) for each in remaining.values())
        if not willing or self.stall is None:
            return None
        self._first_wish = min(self._first_wish, now)
        has_waited = now - self._first_wish >= PATIENCE
        all_agree = willing == present and not self._lagging(laptops)
        if not (all_agree or (has_waited and 2 * willing >= present)):
            return None
        if self._inviter(remaining, now) != self.replica.key:
            return None
        members = self._members({key: laptops[key] for key in remaining})
        return child_spec(self.replica.ledger, members, self._cheats, nonce)

    def accepts(self, spec: GameSpec, inviter: bytes) -> bool:
        """Whether a game to which we are invited loses nothing of ours."""
        ledger = self.replica.ledger
        parent = spec.ancestors[-1] if spec.ancestors else None
        if parent is None or parent.id != ledger.id or self.stall is None:
            return False
        laptops = ledger.roster.card_keys
        is_outsider = self.replica.key in laptops and inviter not in laptops
        if is_outsider or ledger.differs(parent.length, parent.hash):
            return False
        return parent.length > len(ledger) or has_scores_of(spec, ledger)

    @property
    def _is_over(self) -> bool:
        return self.replica.ledger.end is not None

    def _present(self) -> tuple[bytes, ...]:
        """Our people who have a say. In a game that is over, the laptop speaks for them."""
        if self._is_over and self._takes_part(self.replica.key):
            return (self.replica.key,)
        people = self._people.players
        return tuple(person.id for person in people if person.connected and self.has_a_say(person))

    def _is_any_log_here(self) -> bool:
        """Whether this laptop, or one of the game's that it hears, has a log to go on from."""
        replica = self.replica
        members = filter(self._takes_part, replica.peers.alive(replica.time.now))
        lengths = (replica.peers.beats[key].beat.length for key in members)
        return len(replica.ledger) > 0 or any(lengths)

    def _keeps_a_seat(self) -> bool:
        """Whether anyone here still wants their seat.

        In a stall the log cannot record that someone leaves, so we look at the outbox too.
        """
        replica = self.replica
        seats = self._seats_at(replica.key)
        people = (b"" if seat.person == replica.key else seat.person for seat in seats)
        return any(not replica.outbox.is_sending(Leave, person) for person in people)

    def _seats_at(self, laptop: bytes) -> list[SeatRecord]:
        """The seats that a laptop serves. It has none if the table has gone on without it."""
        roster = self.replica.ledger.roster
        return roster.served_by(laptop) if laptop in roster.card_keys else []

    def _members(self, laptops: dict[bytes, Here]) -> list[MemberSpec]:
        roster = self.replica.ledger.roster
        taken = [*roster.names.values(), *(seat.name for seat in roster.seats)]
        members = []
        for key, here in laptops.items():
            taken.append(roster.names.get(key) or free_name(here.attendee.name, taken))
            members.append(member_spec(here.attendee, taken[-1]))
        return members

    def _inviter(self, remaining: dict[bytes, Standstill], now: float) -> bytes:
        """The laptop that invites the others, which is the one with the longest log.

        If that does nothing for long, only laptops whose people want to go on are considered. A
        laptop from outside the game invites only if none of the game's own is left.
        """
        is_overdue = now - self._first_wish >= 2 * PATIENCE
        able = [key for key in remaining if self._takes_part(key)] or list(remaining)
        if is_overdue:
            able = [key for key in able if remaining[key].willing] or able
        return max(able, key=lambda key: remaining[key].length)

    def _takes_part(self, laptop: bytes) -> bool:
        roster = self.replica.ledger.roster
        has_a_job = laptop in roster.members or bool(roster.served_by(laptop))
        return laptop in roster.card_keys and has_a_job

    @property
    def _cheats(self) -> list[bytes]:
        return [key for key in self.replica.ledger.dealer.culprits if key != self.replica.key]

    def _candidates(self, laptops: dict[bytes, Here]) -> dict[bytes, Here]:
        """The laptops that take part and are not the trouble, in the roster's order."""
        replica = self.replica
        roster = replica.ledger.roster
        left_out = {*self._cheats, *replica.peers.differing}
        if self.stall and self.stall.cause == "unhelpful":
            left_out.update(self.stall.laptops)
        keys = [key for key in roster.card_keys if key in laptops and self._takes_part(key)]
        keys += sorted(key for key in laptops if key not in keys and _has_people(laptops[key]))
        return {
            key: laptops[key]
            for key in keys
            if laptops[key].playing == replica.spec.id and key not in left_out
        }

    def _remaining(self, laptops: dict[bytes, Here]) -> dict[bytes, Standstill]:
        games = {key: here.game for key, here in self._candidates(laptops).items()}
        return {key: game.standstill for key, game in games.items() if game and game.standstill}

    def _lagging(self, laptops: dict[bytes, Here]) -> bool:
        """Whether a laptop that is there has yet to notice the stall."""
        missing = self.stall.laptops if self.stall else ()
        remaining = self._remaining(laptops)
        return any(key not in remaining and key not in missing for key in self._candidates(laptops))


def _has_people(here: Here) -> bool:
    """Whether anyone at a laptop has a say in going on."""
    return bool(here.game and here.game.standstill and here.game.standstill.present)

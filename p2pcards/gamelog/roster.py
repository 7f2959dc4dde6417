"""Who is in a game, who is there, and who plays which seat.

People and laptops are kept apart. A *seat* is a person or a bot. A *laptop* serves any number of
seats, and is a *member* if it has a vote and a share of the next deal's key. A seat's *driver* is
the laptop that makes its moves, and so sees its cards.
"""

from dataclasses import dataclass

from p2pcards.api import Level
from p2pcards.engine.inputs import Presence
from p2pcards.engine.revisions import REVISIONS
from p2pcards.formats.fields import GUEST_ID, SEATLESS, free_name
from p2pcards.formats.spec import GameSpec
from p2pcards_protocol.raft import quorum

#: In place of a seat's number: whichever laptop hosts the bots.
BOT_HOST = -1


@dataclass(eq=False)
class SeatRecord:
    """One seat. A bot's has no person and no laptop."""

    name: str
    person: bytes
    laptop: bytes
    level: Level = Level.NORMAL
    absent: bool = False  #: The person's page is silent, or they missed the game's start.
    lent: bool = False  #: A bot plays until the person is back.
    gone: bool = False

    @property
    def is_guest(self) -> bool:
        return len(self.person) == GUEST_ID


@dataclass(frozen=True)
class Applicant:
    """A person who waits for a seat: a new one, or that of the person whom they claim to be."""

    name: str
    laptop: bytes
    card_key: bytes
    claims: bytes


class Roster:
    """A game's seats and laptops. Seats keep their numbers, and there is always a member.

    One member hosts all the bots. It changes only when it must, because the new host learns their
    cards.
    """

    def __init__(self, spec: GameSpec) -> None:
        #: Of every laptop that is in the game now, whether or not it is a member.
        self.card_keys = {member.key: member.card_key for member in spec.members}
        #: This and `all_card_keys` also keep the laptops that have left.
        self.names = {member.key: member.name for member in spec.members}
        self.all_card_keys = dict(self.card_keys)
        self.revision = REVISIONS[spec.revision]
        self.moved: set[bytes] = set()  #: The people whose seats have gone to another device.
        self.members = list(self.card_keys)
        self.present = list(self.card_keys)
        self.applicants: dict[bytes, Applicant] = {}  #: By person.
        self.seats = [SeatRecord(s.name, s.person, s.member, s.level) for s in spec.seats]
        for seat in self.seats:
            seat.lent = bool(seat.person) and seat.laptop not in self.card_keys
            seat.absent = seat.lent or seat.name in spec.away
        self.bot_host = self.members[0]

    # What others read

    @property
    def quorum(self) -> int:
        return quorum(len(self.members))

    @property
    def holders(self) -> dict[bytes, bytes]:
        return {key: self.card_keys[key] for key in self.members}

    @property
    def remaining_seats(self) -> list[SeatRecord]:
        """All but those that have been left for good."""
        return [seat for seat in self.seats if not seat.gone]

    @property
    def person_seats(self) -> list[SeatRecord]:
        """The remaining seats that belong to people, and not to bots."""
        return [seat for seat in self.remaining_seats if seat.person]

    def find(self, person: bytes) -> SeatRecord | None:
        """A person's seat, unless they have left it for good."""
        return next((s for s in self.seats if person and s.person == person and not s.gone), None)

    def seat_of(self, person: bytes, laptop: bytes) -> int | None:
        """The number of a person's seat, if this laptop serves it."""
        seat = self.find(person)
        is_served = seat and seat.laptop == laptop and laptop in self.card_keys
        return self.seats.index(seat) if seat and is_served else None

    def served_by(self, laptop: bytes) -> list[SeatRecord]:
        return [seat for seat in self.seats if seat.laptop == laptop and not seat.gone]

    def is_attended(self, seat: SeatRecord) -> bool:
        """Whether a seat's person is there, even if a bot plays for them."""
        return seat.laptop in self.present and not (seat.absent or seat.gone)

    def is_vacant(self, seat: SeatRecord) -> bool:
        """Whether its person may take a seat over from another device."""
        return bool(seat.person) and not (seat.gone or self.is_attended(seat))

    def driver(self, number: int) -> bytes:
        seat = self.seats[number]
        needs_host = not seat.person or seat.gone or (seat.lent and self._lends_to_host(seat))
        return self.bot_host if needs_host else seat.laptop

    def card_key_for(self, seat: int) -> bytes:
        return self.card_keys[self.bot_host if seat == BOT_HOST else self.driver(seat)]

    def clock(self, number: int) -> bytes:
        """Whose stamps time a seat's moves: a guest's own, or else its driver's."""
        seat = self.seats[number]
        return (
            seat.person if seat.is_guest and not (seat.lent or seat.gone) else self.driver(number)
        )

    def laptop_of(self, clock: bytes) -> bytes:
        seat = self.find(clock) if len(clock) == GUEST_ID else None
        return seat.laptop if seat else clock

    def presence(self, number: int) -> Presence:
        seat = self.seats[number]
        if seat.gone:
            return Presence.GONE
        if seat.lent:
            return Presence.LENT
        return Presence.HERE if not seat.person or self.is_attended(seat) else Presence.AWAY

    # What `Membership` changes

    def set_present(self, key: bytes) -> None:
        self.present = [each for each in self.card_keys if each in self.present or each == key]

    def set_away(self, key: bytes) -> None:
        self.present = [each for each in self.present if each != key]
        self.applicants = {p: each for p, each in self.applicants.items() if each.laptop != key}
        for seat in self.served_by(key):
            seat.absent = seat.is_guest

    def remove_laptop(self, key: bytes) -> None:
        del self.card_keys[key]
        self.members = [member for member in self.members if member != key]
        self.present = [each for each in self.present if each != key]

    def add_seat(self, person: bytes) -> str:
        """Seat an applicant. Returns the name that they get."""
        name = free_name(self.applicants[person].name, [seat.name for seat in self.seats])
        self.seats.append(SeatRecord(name, person, b""))
        self.give_seat(self.seats[-1], person, self.applicants.pop(person))
        return name

    def give_seat(self, seat: SeatRecord, person: bytes, applicant: Applicant) -> None:
        laptop = applicant.laptop
        if seat.person != person:
            self.moved.add(seat.person)
        self.moved.discard(person)
        seat.person = person
        seat.laptop = laptop
        seat.absent = seat.lent = False
        self.all_card_keys[laptop] = self.card_keys.setdefault(laptop, applicant.card_key)
        self.names.setdefault(laptop, free_name(seat.name, self.names.values()))
        if person == laptop and self.revision.names_follow_seats:
            self._name_laptop(laptop, seat.name)
        self.set_present(laptop)

    def _name_laptop(self, laptop: bytes, name: str) -> None:
        for other in [key for key, known in self.names.items() if known == name]:
            self.names[other] = free_name(SEATLESS, self.names.values())
        self.names[laptop] = name

    def find_bot_host(self) -> None:
        hosts = self._possible_hosts()
        if self.bot_host not in hosts:
            self.bot_host = hosts[0]

    def _possible_hosts(self) -> list[bytes]:
        return [member for member in self.members if member in self.present] or self.members

    def _lends_to_host(self, seat: SeatRecord) -> bool:
        """A lent seat's bot runs on the seat's own laptop if it can, so no rival sees the hand."""
        return seat.laptop not in self.present

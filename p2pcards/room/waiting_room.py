"""Following a room's keeper, or being it.

Every laptop says `Here` twice a second, and the keeper's `Here` also describes the room. If the
keeper falls silent, the next laptop in order takes over. If two keepers meet, the one of lower rank
gives way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2pcards.errors import UserError
from p2pcards.formats.fields import Options
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.people import LocalPeople
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import WireError

from .compatibility import incompatibility, own_copy
from .door import Door
from .here import Here
from .room import Attendee, Guest, Readiness, Room, Rules

#: The seconds of silence after which a laptop has left the room.
GONE = 3.0
_MAX_HEARD = 64


@dataclass(eq=False)
class WaitingRoom:
    """One laptop's copy of the room, and what it has lately heard from the others."""

    _identity: Identity
    _people: LocalPeople
    _registry: PackRegistry
    _door: Door

    room: Room | None = None
    is_busy: bool = False  #: The player is still looking at a game.
    link: str = ""  #: The address of this laptop's page.
    #: Of each game that the room was set for.
    earlier_options: dict[str, Options] = field(default_factory=dict)
    helped: str = ""  #: The names under *Help for*, which go on from one game to the next.
    incompatibility: UserError | None = None
    heard: dict[bytes, tuple[Here, float]] = field(default_factory=dict)
    _keeper_heard: float = float("-inf")
    _checked: Rules | None = None

    @property
    def is_keeper(self) -> bool:
        return self.room is not None and self.room.keeper == self._identity.key

    def assume(self, room: Room, now: float) -> None:
        """Take a room as if its keeper had just been heard."""
        self.room = room
        self._keeper_heard = now

    def wake_up(self, seconds: float) -> None:
        """This laptop has slept. Nobody has left the room just because it was not listening."""
        self._keeper_heard += seconds
        self.heard = {key: (here, at + seconds) for key, (here, at) in self.heard.items()}

    def here(self) -> Here:
        checked = self._checked.fingerprint if self._checked else b""
        return Here(self.attendee(), checked, self.room if self.is_keeper else None)

    def attendee(self) -> Attendee:
        people = self._people
        readiness: Readiness = "busy" if self.is_busy else "ready"
        if not people.name:
            readiness = "watching"
        elif self.incompatibility:
            readiness = "unfit"
        me = self._identity
        return Attendee(
            key=me.key,
            card_key=me.card_key,
            proof=me.card_key_proof,
            name=people.name or people.watcher_name or "Watcher",
            readiness=readiness,
            plays=people.plays,
            guests=tuple(Guest(g.id, g.name, not g.connected) for g in people.guests.values()),
            link=self.link,
            onlookers=tuple(Guest(id, name) for id, name in people.onlookers.items()),
        )

    def present(self, now: float) -> dict[bytes, Here]:
        return {key: here for key, (here, at) in self.heard.items() if now - at < GONE}

    def hear(self, sender: bytes, here: Here, now: float, *, may_keep: bool) -> None:
        """Raises `WireError`. The sender can become our keeper only if `may_keep` is true."""
        if here.attendee.key != sender or (here.room and here.room.keeper != sender):
            raise WireError("a greeting in another's name")
        self.heard = {key: heard for key, heard in self.heard.items() if now - heard[1] < GONE}
        if sender in self.heard or len(self.heard) < _MAX_HEARD:
            self.heard[sender] = (here, now)
        if here.room and may_keep and self._gives_way_to(here.room, now):
            self._keeper_heard = now
            if here.room != self.room:
                self.room = here.room.cleaned()

    def note_new_packs(self) -> None:
        """Check the rules again. The table follows its keeper's copy of them."""
        self._checked = None
        if self.room and self.is_keeper:
            rules = own_copy(self.room.rules, self._registry) or self.room.rules
            self.room = replace(self.room, rules=rules)

    def check_rules(self) -> None:
        if self.room and self.room.rules != self._checked:
            self._checked = self.room.rules
            self.incompatibility = incompatibility(self.room.rules, self._registry)

    def should_keep(self, now: float) -> bool:
        """Whether this laptop is the keeper, or the keeper has gone and it is next in line."""
        silence = now - self._keeper_heard
        if self.is_keeper:
            return True
        if self.room is None or silence < GONE or not self._people.name:
            return False
        me = self._identity.key
        present = {me, *self.present(now)} - {self.room.keeper}
        heir = next((a.key for a in self.room.attendees if a.can_play and a.key in present), None)
        return heir == me or silence > (3 if self.incompatibility else 2) * GONE

    def keep(
        self,
        now: float,
        games: int,
        seats: Sequence[SeatRecord] | None,
        winners: Sequence[str] = (),
    ) -> Room:
        """As keeper, bring the room up to date. Whoever has one of a game's `seats` stays in it.

        `games` is how many are finished, and `winners` are those of the last.
        """
        room = self.room
        assert room
        me = self._identity.key
        if room.keeper != me:
            room = replace(room, keeper=me, epoch=room.epoch + 1)
        if self.incompatibility and not room.players:  # whoever had the table's copy has gone
            room = replace(room, rules=own_copy(room.rules, self._registry) or room.rules)
        in_game = {seat.laptop for seat in seats or ()}
        present = {each.key: each for each in room.attendees if each.key in in_game}
        present[me] = self.attendee()
        for key, here in self.present(now).items():
            attendee = here.attendee
            if here.checked != room.rules.fingerprint and attendee.readiness != "watching":
                attendee = replace(attendee, readiness="checking")
            present[key] = attendee
        room = replace(room.after_game(games, winners), in_game=seats is not None)
        seat_names = {seat.person: seat.name for seat in seats or () if seat.person}
        admissions = self._door.admissions
        removed = admissions.removed if admissions else ()
        self.room = room.with_attendees(present, seat_names, removed)
        return self.room

    def _gives_way_to(self, room: Room, now: float) -> bool:
        if self.room is None or room.keeper == self.room.keeper or room.rank > self.room.rank:
            return True
        return not self.is_keeper and now - self._keeper_heard >= GONE

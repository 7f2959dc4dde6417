"""A laptop at a table, through its waiting room and one game after another."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from p2pcards.formats.bodies import Leave
from p2pcards.formats.versions import read_spec
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.messages import Beat
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.replica.replica import BEAT, Replica
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import Answer, Door, Knock
from p2pcards.room.here import MAX_LINE, ChatLog, GameStatus, Here, Said
from p2pcards.room.room import Room
from p2pcards.room.waiting_room import WaitingRoom
from p2pcards.text import clean
from p2pcards_protocol.entry import Identity

from .game_changes import GameChanges
from .games import Games
from .messages import Announce, Fetch, Fetched, InGame, Invite, TableMessage, TablePost
from .removals import Removals
from .storage import GameFile, Storage, TableMemory

#: More seconds than this between two steps mean that the laptop slept.
_GAP = 1.5
_KEPT_CHAT_LINES = 30


class TableState:
    """Passes messages and the time to the waiting room and the current game, and says `Here`."""

    def __init__(
        self,
        table: bytes,
        identity: Identity,
        registry: PackRegistry,
        people: LocalPeople,
        storage: Storage,
        random: Random,
        *,
        solo: bool = False,
    ) -> None:
        self.id = table
        self.identity = identity
        self.registry = registry
        self.people = people
        self.solo = solo
        self.door = Door(random)
        self.waiting_room = WaitingRoom(identity, people, registry, self.door)
        self.chat = ChatLog()
        self.games = Games(identity, registry, people, storage, random)
        self.changes = GameChanges(
            table, registry, people, self.waiting_room, self.games, random, not solo
        )
        self.removals = Removals(people, self.games, self.door)
        self._promised_seats: set[bytes] = set()
        self._random = random
        self._now = float("inf")
        self._next_here = float("-inf")
        self._said: Here | None = None
        self._has_news = False  # a message has come that calls for a step
        self._posts: list[TablePost] = []

    @property
    def room(self) -> Room | None:
        return self.waiting_room.room

    @property
    def replica(self) -> Replica | None:
        """Of the current game, or of the last one."""
        return self.games.replica

    @property
    def playing(self) -> bool:
        return self.games.current is not None

    @property
    def due(self) -> float:
        if self._said is None or self._has_news:
            return self._now
        current = self.games.current
        return current.due if current else self._next_here

    def resume(self, files: Sequence[GameFile], now: float) -> None:
        """Go back to the first of an earlier run's files. The others are of the same table."""
        memory = files[0].memory
        if memory.admissions:
            self.door.enter(memory.admissions)
        self.door.admit(*(member.key for member in files[0].spec.members))
        self.chat.restore(memory.chat)
        self.games.adopt(files)
        self.changes.resume(files[0], now)

    def knock(self, knock: Knock, address: str, now: float) -> Answer:
        """The answer so far to someone who asks to be let in. It is asked for until it is final."""
        door = self.door
        if not (knock.watches or door.has_removed(knock.id)) and self._has_free_seat():
            self._promised_seats.add(knock.id)
            door.admit(knock.id)
        return door.knock(knock, address, now)

    def leave(self, person: LocalPerson, now: float) -> None:
        """Give up a person's seat for good, and their place in the room."""
        if (current := self.games.current) and current.has_part:
            current.write(Leave(person.id_in_entries), now)
        if not person.owns_laptop:
            self.people.guests.pop(person.id, None)
        else:
            self.people.plays = False
        self.speak_up()

    def say(self, person: LocalPerson, text: str, now: float) -> None:
        if text := clean(text, MAX_LINE):
            said = Said(self._random.getrandbits(31), person.id_in_entries, text)
            self.chat.say(said, self.name_of(person.id), now)
            self.speak_up()

    def speak_up(self) -> None:
        """Say `Here` at the next step: a link has come up, or a player has done something."""
        self._said = None

    def name_of(self, person: bytes) -> str:
        names = dict(self.room.names) if self.room else {}
        if self.replica and self.playing:
            names |= {seat.person: seat.name for seat in self.replica.ledger.roster.seats}
        return names.get(person, "?")

    def receive(self, sender: bytes, message: TableMessage, now: float) -> list[TablePost]:
        """Take a message in, and return what to send at once. After it, `due` may be earlier.

        Raises `WireError` if the sender is at fault, and `UserError` if the disk is.
        """
        self._advance(now)
        if self.door.has_removed(sender):
            return []
        is_routine = self._is_routine(sender, message)
        self._take(sender, message, now)
        if not is_routine:
            self._has_news = True
        elif isinstance(message, InGame) and not isinstance(message.message, Beat):
            assert self.replica
            return [(to, InGame(message.game, sent)) for to, sent in self.replica.replicate(now)]
        return []

    def step(self, now: float) -> list[TablePost]:
        """Do all that is due, and return what to send. Raises `UserError` if we cannot stay."""
        self._advance(now)
        self._has_news = False
        current = self.games.current
        # In a game, the room's business waits for the replica's beat and shares its packet.
        if current is None or now >= current.next_beat or self._said is None:
            self._mind_table(now)
        if replica := self.replica:
            posts = self.games.step(now)
            self._posts += [(to, InGame(replica.spec.id, message)) for to, message in posts]
        self.games.mind_files(now)
        sent = self._posts
        self._posts = []
        return sent

    def here(self, now: float) -> Here:
        status = None
        if replica := self.replica:
            standstill = self.changes.standstill()
            status = GameStatus(replica.spec.id, replica.spec.number, self.playing, standstill)
        return replace(
            self.waiting_room.here(),
            game=status,
            stored=self.changes.stored,
            chat=self.chat.recent(now),
            admissions=self.door.digest,
            knocks=self.door.own_knocks(now),
            refusals=self.door.refusals(now),
        )

    def laptops(self, now: float) -> dict[bytes, Here]:
        """The latest `Here` of each laptop in the room, with our own."""
        return self.waiting_room.present(now) | {self.identity.key: self.here(now)}

    def _is_routine(self, sender: bytes, message: TableMessage) -> bool:
        """Whether a message needs no step of its own, as a mere sign of life does not."""
        if isinstance(message, InGame):
            current = self.games.current
            if current is None or current.spec.id != message.game:
                return False
            return current.is_routine(sender, message.message)
        heard = self.waiting_room.heard.get(sender)
        return heard is not None and heard[0] == message

    def _take(self, sender: bytes, message: TableMessage, now: float) -> None:
        replica = self.replica
        match message:
            case InGame(game, inner) if replica and replica.spec.id == game:
                replica.receive(sender, inner, now)
            case InGame(game, Beat() as beat):
                self._posts += self.games.past.answer_beat(sender, game, beat)
            case Here():
                self._on_here(sender, message, now)
            case Admissions():
                self.door.merge(message)
                self.speak_up()
            case Invite(format, data):
                self.changes.on_invite(sender, read_spec(format, data), now)
                self.speak_up()
            case Announce(format, data):
                self.changes.on_announce(sender, read_spec(format, data), now)
            case Fetch():
                if fetched := self.games.past.answer_fetch(message):
                    self._posts.append((sender, fetched))
            case Fetched() if replica:
                self.games.past.take(message, replica.spec)

    def _advance(self, now: float) -> None:
        if now - self._now > _GAP:
            self.waiting_room.wake_up(now - self._now)
        self._now = now

    def _has_free_seat(self) -> bool:
        """Whether the table starts by itself with so many players, and lacks some of them."""
        room = self.room
        coming = {player.person for player in room.players} if room else set()
        return room is not None and len(coming | self._promised_seats) < room.wanted

    def _mind_door(self, now: float) -> None:
        others = self.waiting_room.present(now).values()
        knocks = (knock for here in others for knock in here.knocks)
        self.door.hear(knocks, (id for here in others for id in here.refusals), now)
        if self.replica:  # an old game has only its log to say who belongs
            self.door.admit(*self.replica.ledger.roster.names)
        self.removals.mind(now)

    def _remember(self) -> None:
        if self.room and self.games.files:
            chat = tuple(self.chat.lines)[-_KEPT_CHAT_LINES:]
            room = self.room
            self.games.remember(
                TableMemory(self.door.admissions, room.wins, chat, room.rules.packs)
            )

    def _mind_table(self, now: float) -> None:
        self._mind_door(now)
        self.waiting_room.check_rules()
        self.changes.observe(now)
        self._posts += self.changes.step(self.laptops(now), now)
        self._remember()
        here = self.here(now)
        if now < self._next_here and here == self._said:
            return
        self._posts.insert(0, (None, here))
        self._said = here
        self._next_here = now + BEAT
        self._posts += self.changes.invites(now)
        current = self.games.current
        if current and current.spec.ancestors and (others := current.peers.alive(now)):
            asked = self._random.choice(others)
            self._posts += [(asked, fetch) for fetch in self.games.past.wanted(current.spec)]

    def _on_here(self, sender: bytes, here: Here, now: float) -> None:
        current = self.games.current
        # During a game only its laptops may keep the room, or a stranger could remove them.
        may_keep = current is None or sender in current.ledger.roster.names
        before = self.waiting_room.heard.get(sender)
        self.waiting_room.hear(sender, here, now, may_keep=may_keep)
        if before is None or (before[0].game, before[0].stored) != (here.game, here.stored):
            self.speak_up()
        if self.door.admissions and here.admissions != self.door.digest:
            self._posts.append((sender, self.door.admissions))
        if (here.knocks, here.refusals) != (
            (before[0].knocks, before[0].refusals) if before else ()
        ):
            self.speak_up()
        if here.chat:
            ids = here.attendee.names

            def name_of(person: bytes) -> str:
                return self.name_of(person if person in ids else sender)

            self.chat.hear(sender, here.chat, name_of, now)
        self._posts += self.changes.on_here(sender, here, now)

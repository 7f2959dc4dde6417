"""A laptop at a table, through its waiting room and one game after another."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from p2pcards.api import PackError
from p2pcards.engine.plain import clean
from p2pcards.packs.options import Value, listing
from p2pcards.packs.rulebook import Rulebook
from p2pcards.packs.shelf import Shelf
from p2pcards.trouble import Trouble
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import Hash, Message, WireError

from .charter import Charter
from .disk import Disk
from .member import BEAT, Habits, Member
from .messages import Beat, GameMessage
from .peers import MAX_PEERS
from .room import Announce, Chat, Guest, Here, Mood, Room, Rules

_GONE = 3.0
_CHAT_GAP = 0.2


class InGame(Message, frozen=True):
    game: Hash
    message: GameMessage


TableMessage = Here | Announce | Chat | InGame


def rules_of(book: Rulebook, values: Mapping[str, Value]) -> Rules:
    options, packs = tuple(book.changed(values).items()), tuple(book.packs(values))
    return Rules(book.game.id, book.game.title, options, packs, book.fingerprint(values))


class Sitting:
    def __init__(
        self,
        table: bytes,
        identity: Identity,
        shelf: Shelf,
        habits: Habits,
        disk_for: Callable[[Charter], Disk],
        random: Random,
        *,
        solo: bool = False,
    ) -> None:
        self.table, self.identity, self.shelf, self.habits = table, identity, shelf, habits
        self.solo = solo
        self.room: Room | None = None
        self.member: Member | None = None
        self.at_scores = False  #: The player has yet to look up from the last game.
        self.misfit: Trouble | None = None  #: Why this laptop cannot play the room's game.
        self.chat: deque[tuple[str, str, float]] = deque(maxlen=100)
        self._disk_for, self._random = disk_for, random
        self._earlier: Member | None = None
        self._heard: dict[bytes, tuple[Here, float]] = {}
        self._chatted: dict[bytes, float] = {}
        self._room_heard = self._next_here = float("-inf")
        self._said: Here | None = None
        self._checked: Rules | None = None
        self._posts: list[tuple[bytes | None, TableMessage]] = []

    @property
    def keeping(self) -> bool:
        return self.room is not None and self.room.keeper == self.identity.key

    @property
    def playing(self) -> bool:
        return self.member is not None and not self.member.ledger.closed

    @property
    def banned(self) -> bool:
        return self.room is not None and self.identity.key in self.room.banned

    @property
    def seated(self) -> bool:
        return self.room is not None and any(g.key == self.identity.key for g in self.room.guests)

    @property
    def due(self) -> float:
        if self.member and self.playing:
            return self.member.due
        return min(self._next_here, self.member.due) if self.member else self._next_here

    def start(self, now: float) -> None:
        """As keeper, begin a game. Raises `PackError` if the table is not ready for it."""
        assert self.room
        self._keep(now)
        game = self.shelf.rulebook(self.room.rules.game).game
        if unsure := [guest.name for guest in self.room.guests if guest.mood == "checking"]:
            raise Trouble(
                "{names} must first hear of the rules. Try again in a moment.",
                names=listing(unsure),
            )
        if len(self.room.players) + len(self.room.bots) < game.players[0] or not self.room.players:
            raise Trouble("This game needs {n} players. Wait, or add a bot.", n=game.players[0])
        nonce = self._random.randbytes(32)
        charter = self.room.charter(self.table, game, nonce, sealed=not self.solo)
        try:
            self.enter(charter, now)
        except WireError as error:  # the room was inherited from a keeper who spoilt it
            raise Trouble(
                "This table cannot start {why}. Open a new one.", why=str(error)
            ) from None
        self.room = replace(self.room, wanted=0, scores=())
        self._posts += [(key, Announce(charter)) for key in self._heard]

    def enter(self, charter: Charter, now: float) -> None:
        charter.rules(self.shelf)  # before anything is stored
        disk, self._earlier, self.at_scores = self._disk_for(charter), self.member, True
        self.member = Member(
            charter, self.shelf, self.identity, disk, self.habits, self._random, now
        )

    def resume(self, charter: Charter, now: float) -> None:
        """Enter a stored game, with a room that will do until a keeper is heard."""
        self.enter(charter, now)
        book = self.shelf.rulebook(charter.game)
        rules = rules_of(book, book.complete(dict(charter.options)))
        guests = tuple(Guest(p.key, p.lock, p.name, "busy") for p in charter.players)
        self.room = Room(
            name=clean(charter.table_name),
            keeper=guests[0].key,
            rules=rules,
            pace=charter.pace,
            games=charter.number - 1,
            guests=guests,
            bots=charter.bots,
        )
        self._room_heard = now

    def say(self, text: str, now: float) -> None:
        if text := clean(text, 200):
            self.chat.append((self._name_of(self.identity.key), text, now))
            self._posts.append((None, Chat(text)))

    def is_routine(self, sender: bytes, message: TableMessage) -> bool:
        """Whether a message is a mere sign of life, which can wait for the next step."""
        if isinstance(message, InGame):
            beat = message.message
            return isinstance(beat, Beat) and not beat.closed and self.playing
        known = sender in self._heard and self._heard[sender][0] == message
        return known and isinstance(message, Here) and message.playing == self.playing

    def receive(self, sender: bytes, message: TableMessage, now: float) -> None:
        """Raises `WireError` if the sender is at fault."""
        if self.room and sender in self.room.banned:
            return
        match message:
            case InGame(game, inner):
                for member in (self.member, self._earlier):
                    if member and member.ledger.id == game:
                        member.receive(sender, inner, now)
            case Here():
                self._on_here(sender, message, now)
            case Announce(charter):
                self._on_announce(charter, now)
            case Chat(text) if sender in self._heard and clean(text):
                if now - self._chatted.get(sender, -_CHAT_GAP) >= _CHAT_GAP:
                    self._chatted[sender] = now
                    self.chat.append((self._name_of(sender), clean(text, 200), now))

    def step(self, now: float) -> list[tuple[bytes | None, TableMessage]]:
        # In a game, the room's business waits for the member's beat and shares its packet.
        beating = self.member is None or not self.playing or now >= self.member.next_beat
        if beating or self._said is None:
            self._mind_room(now)
        for member in (self._earlier, self.member):
            if member:
                posts = member.step(now)
                asked = [post for post in posts if post[0] or member is self.member]
                self._posts += [(to, InGame(member.ledger.id, message)) for to, message in asked]
        sent, self._posts = self._posts, []
        return sent

    def greet(self) -> None:
        """A link has come up: tell it everything now."""
        self._said = None

    def _mind_room(self, now: float) -> None:
        if self.room:
            self._check_rules(self.room.rules)
            if self.keeping or self._inherits(self.room, now):
                self._keep(now)
                if 0 < self.room.wanted <= len(self.room.players) and not self.playing:
                    with suppress(Trouble):  # then it waits for more
                        self.start(now)
        checked = self._checked.fingerprint if self._checked else b""
        here = Here(self._guest(), checked, self.playing, self.room if self.keeping else None)
        if now >= self._next_here or here != self._said:
            self._posts.insert(0, (None, here))
            self._said, self._next_here = here, now + BEAT

    def _guest(self) -> Guest:
        mood: Mood = "busy" if self.at_scores else "ready"
        if self.misfit or not self.habits.name:
            mood = "unfit" if self.habits.name else "watching"
        return Guest(self.identity.key, self.identity.lock, self.habits.name or "Watcher", mood)

    def _name_of(self, key: bytes) -> str:
        names = {guest.key: guest.name for guest in self.room.guests} if self.room else {}
        if self.member:
            names |= self.member.ledger.roster.names
        return names.get(key, "?")

    def _on_here(self, sender: bytes, here: Here, now: float) -> None:
        if here.guest.key != sender or (here.room and here.room.keeper != sender):
            raise WireError("a greeting in another's name")
        self._heard = {key: heard for key, heard in self._heard.items() if now - heard[1] < _GONE}
        self._chatted = {key: at for key, at in self._chatted.items() if key in self._heard}
        if sender in self._heard or len(self._heard) < MAX_PEERS:
            self._heard[sender] = (here, now)
        if here.room and self._yields_to(here.room, now):
            self._room_heard = now
            if here.room != self.room:
                self.room = here.room.cleaned()
        if self.member and self.playing and not here.playing:
            self._posts.append((sender, Announce(self.member.ledger.charter)))

    def _yields_to(self, room: Room, now: float) -> bool:
        if self.member and self.playing and room.keeper not in self.member.ledger.roster.names:
            return False  # or a stranger could remove a game's players
        if self.room is None or room.keeper == self.room.keeper or room.rank > self.room.rank:
            return True
        return not self.keeping and now - self._room_heard >= _GONE

    def _inherits(self, room: Room, now: float) -> bool:
        """Whether the keeper has gone, and this laptop is next in line."""
        if now - self._room_heard < _GONE or not self.habits.name:
            return False
        here = {key for key, (_, at) in self._heard.items() if now - at < _GONE}
        heirs = (g.key for g in room.players if g.key in here | {self.identity.key})
        heir = next((key for key in heirs if key != room.keeper), None)
        return heir == self.identity.key or (now - self._room_heard > 2 * _GONE and not self.misfit)

    def _keep(self, now: float) -> None:
        room, me = self.room, self.identity.key
        assert room
        if room.keeper != me:
            room = replace(room, keeper=me, epoch=room.epoch + 1)
        if self.member and self.member.ledger.closed:
            room = replace(room, games=max(room.games, self.member.ledger.charter.number))
        arrivals = {me: self._guest()}
        if self.member and self.playing:  # whoever is away from a game keeps their place
            seat_of = self.member.ledger.roster.seat_of
            arrivals = {g.key: g for g in room.guests if seat_of(g.key) is not None} | arrivals
        for key, (here, at) in self._heard.items():
            sure = here.checked == room.rules.fingerprint or here.guest.mood == "watching"
            if now - at < _GONE and key not in room.banned:
                arrivals[key] = here.guest if sure else replace(here.guest, mood="checking")
        self.room = room.with_guests(arrivals)

    def _on_announce(self, charter: Charter, now: float) -> None:
        if self.room is None or self.playing or charter.table != self.table:
            return
        if not charter.sealed:
            raise WireError("a game with open cards")
        self._check_rules(self.room.rules)
        played = max(self.room.games, self.member.ledger.charter.number if self.member else 0)
        if charter.number > played and not self.misfit and charter.game == self.room.rules.game:
            try:
                self.enter(charter, now)
            except PackError as error:
                self.misfit = Trouble("{why}", why=str(error))

    def _check_rules(self, rules: Rules) -> None:
        if rules == self._checked:
            return
        self._checked, self.misfit = rules, None
        try:
            book = self.shelf.rulebook(rules.game)
            mine = rules_of(book, book.complete(dict(rules.options)))
        except PackError:
            self.misfit = Trouble(
                "This table plays {game} with {packs}. Install that to join in.",
                game=rules.title,
                packs=listing(rules.packs),
            )
            return
        if mine.fingerprint == rules.fingerprint:
            return
        if mine.packs == rules.packs:
            self.misfit = Trouble(
                "Your copy of {packs} differs from the table's. Install the table's copy here.",
                packs=listing(mine.packs),
            )
        else:
            self.misfit = Trouble(
                "The table has {theirs}, you have {mine}, and their rules differ."
                " Update the older one.",
                theirs=listing(rules.packs),
                mine=listing(mine.packs),
            )

"""Every way in which a laptop gets into a game: starting, going on, joining and changing over."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.formats.spec import GameSpec
from p2pcards.language import Phrase
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.room.here import Here, Standstill
from p2pcards.room.next_game import NotReadyError, next_spec, resumed_room
from p2pcards.room.room import Room
from p2pcards.room.waiting_room import WaitingRoom
from p2pcards_protocol.wire import WireError

from .games import Games
from .going_on import GoingOn
from .messages import Announce, TablePost
from .other_games import OtherGames, went_on_without_us
from .starting import Starter
from .storage import GameFile


@dataclass(eq=False)
class GameChanges:
    """Decides which game is this laptop's. Its methods raise `UserError` if the disk fails."""

    _table: bytes
    _registry: PackRegistry
    _people: LocalPeople
    _waiting_room: WaitingRoom
    _games: Games
    _random: Random
    _sealed: bool

    notices: list[Phrase] = field(default_factory=list)  #: What the people here should be told.
    going_on: GoingOn | None = None
    offer: GameSpec | None = None  #: Another game that the players may change over to.
    _others: OtherGames = field(default_factory=OtherGames)
    _posts: list[TablePost] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._me = self._people.own.id
        self._starter = Starter(self._me, self._games)

    @property
    def stored(self) -> bytes:
        invitation = self._starter.invitation
        return invitation.spec.id if invitation else b""

    @property
    def is_starting(self) -> bool:
        return self._starter.own is not None

    def standstill(self) -> Standstill | None:
        return self.going_on.standstill() if self.going_on else None

    def is_abandoned(self, now: float) -> bool:
        """Whether only people without a seat remain. If they go on, they return to the room."""
        present = self._waiting_room.present(now)
        return self.going_on is not None and self.going_on.is_abandoned(present)

    # What players do

    def start(self, now: float, without: Collection[bytes] = ()) -> None:
        """As keeper, invite the room to a game. Raises `UserError` if it is not ready for one."""
        room = self._keep_room(now).without(without)
        book = self._registry.rulebook(room.rules.game)
        nonce = self._random.randbytes(32)
        try:
            spec = next_spec(room, self._table, book, nonce, sealed=self._sealed)
            self._starter.hold(spec, self._me, now)
        except WireError as error:  # the room was inherited from a keeper who spoilt it
            raise UserError(
                "This table cannot start {why}. Open a new one.", why=str(error)
            ) from None

    def go_on(self, person: LocalPerson, now: float) -> None:
        if self.going_on is None:
            raise UserError("No game is being played.")
        self.going_on.observe(now)
        if self.is_abandoned(now):
            self._games.set_aside()
            self.going_on = self.offer = None
            self._waiting_room.is_busy = False
        else:
            self.going_on.wish(person)

    def change_over(self, now: float) -> None:
        if self.offer is None:
            raise UserError("There is no other game to go back to.")
        self._enter(self.offer, now)

    def resume(self, file: GameFile, now: float) -> None:
        spec = file.spec
        book = self._registry.rulebook(spec.game)
        if file.stage == "invited" and len(spec.members) > 1:  # it may never have begun
            self._starter.hold(spec, b"", now)
        else:
            self._enter(spec, now)
        self._waiting_room.assume(resumed_room(spec, book, file.memory.wins), now)

    # What the others say

    def on_here(self, sender: bytes, here: Here, now: float) -> list[TablePost]:
        """Tell a laptop of the game that it is missing, if there is one."""
        self._starter.hear(sender, here, now)
        current = self._games.current
        spec = self._games.past.closed_descendant(here.playing) if here.playing else None
        last = self._games.replica
        if last and here.playing and last.ledger.closed and last.spec.descends_from(here.playing):
            spec = last.spec
        if spec is None and current and not (here.game and here.game.id == current.spec.id):
            spec = current.spec
        return [(sender, Announce(spec.format, spec.data))] if spec else []

    def on_invite(self, sender: bytes, spec: GameSpec, now: float) -> None:
        self._check(spec)
        room = self._waiting_room.room
        if room is None or not spec.has_member(self._me) or not self._is_new(spec):
            return
        if self.going_on:
            is_welcome = self.going_on.accepts(spec, sender)
        else:
            is_for_room = (spec.game, spec.options) == (room.rules.game, room.rules.options)
            is_welcome = sender == room.keeper and is_for_room and self._has_rules()
        if is_welcome and self._starter.is_free_for(sender, now):
            with self._if_playable():
                self._starter.hold(spec, sender, now)

    def on_announce(self, sender: bytes, spec: GameSpec, now: float) -> None:
        self._check(spec)
        room = self._waiting_room.room
        current = self._games.current
        if room is None or not self._is_new(spec) or self._games.was_erased_earlier(spec):
            return
        keeper = self._waiting_room.present(now).get(room.keeper)
        if spec.id == self.stored:
            is_ours = spec.has_member(sender)
        elif current:
            is_ours = went_on_without_us(spec, sender, current, now)
        else:
            is_kept = keeper is not None and keeper.playing == spec.id and not keeper.waits_in_vain
            is_ours = is_kept and spec.game == room.rules.game and self._has_rules()
        if is_ours:
            with self._if_playable():
                self._enter(spec, now)
        else:
            self._others.learn(spec)

    # What time brings

    def observe(self, now: float) -> None:
        if self._games.current is None:
            self.going_on = None
        if self.going_on:
            self.going_on.observe(now)

    def step(self, laptops: dict[bytes, Here], now: float) -> list[TablePost]:
        """`laptops` has the latest `Here` of each laptop in the room, and our own."""
        if self._waiting_room.should_keep(now):
            room = self._keep_room(now)
            is_full = 0 < room.wanted <= len(room.players)
            if is_full and not (self._games.current or self._starter.own):
                with suppress(NotReadyError):
                    self.start(now)
        self._mind_other_games(now)
        if self.going_on and not self._starter.own and self._starter.is_free_for(self._me, now):
            self._propose_going_on(laptops, now)
        self._mind_invitation(laptops, now)
        posts = self._posts
        self._posts = []
        return posts

    def invites(self, now: float) -> list[TablePost]:
        return self._starter.invites(self._waiting_room.present(now))

    def _mind_other_games(self, now: float) -> None:
        current = self._games.current
        present = self._waiting_room.present(now)
        offer = self._others.offer(current, present, now) if current else None
        self.offer = offer if offer and self._is_new(offer) else None
        if current and self._others.is_deserted(current, present, now):
            self._games.give_up()
            self.going_on = self.offer = None
            self.notices.append(Phrase("The others finished this game without you."))

    def _propose_going_on(
        self, laptops: dict[bytes, Here], now: float, without: Collection[bytes] = ()
    ) -> None:
        assert self.going_on
        if self.going_on.stall is None:
            return
        if spec := self.going_on.proposal(laptops, self._random.randbytes(32), now, without):
            self._starter.hold(spec, self._me, now)

    def _mind_invitation(self, laptops: dict[bytes, Here], now: float) -> None:
        """Begin our own game once all have stored it, or try again without those who have not."""
        spec = self._starter.own
        if spec is None:
            return
        silent = self._starter.unconfirmed(laptops)
        if self.going_on:
            is_still_wanted = self.going_on.accepts(spec, self._me)
        else:
            is_still_wanted = self._waiting_room.is_keeper and not spec.ancestors
        if not is_still_wanted:
            self._starter.drop()
        elif not silent:
            self._enter(spec, now)
            self._posts.append((None, Announce(spec.format, spec.data)))
        elif self._starter.has_waited_enough(now):
            self._starter.drop()
            if self.going_on:
                self._propose_going_on(laptops, now, silent)
            else:
                self._start_without(silent, spec, now)

    def _start_without(self, silent: list[bytes], spec: GameSpec, now: float) -> None:
        names = [member.name for member in spec.members if member.key in silent]
        self.notices.append(Phrase("{names} did not answer when the game began.", names=names))
        room = self._waiting_room.room
        if room and room.wanted:  # it starts by itself again, once it has its number of players
            return
        try:
            self.start(now, silent)
        except NotReadyError as error:
            self.notices.append(error.text)

    def _enter(self, spec: GameSpec, now: float) -> None:
        self._games.enter(spec, now)
        self._starter.drop()
        assert self._games.current
        self.going_on = GoingOn(self._games.current, self._people)
        self.offer = None
        self._waiting_room.is_busy = True
        if room := self._waiting_room.room:
            self._waiting_room.room = replace(room, wanted=0)

    def _keep_room(self, now: float) -> Room:
        current = self._games.current
        if current is None:
            last = self._games.replica
            if last and last.ledger.closed:
                leavers = [seat.name for seat in last.ledger.roster.seats if seat.gone]
                winners = [name for name in last.ledger.match.winners if name not in leavers]
                return self._waiting_room.keep(now, last.spec.number, None, winners)
            return self._waiting_room.keep(now, 0, None)
        seats = current.ledger.roster.remaining_seats
        return self._waiting_room.keep(now, current.spec.number - 1, seats)

    def _check(self, spec: GameSpec) -> None:
        if spec.table != self._table or spec.sealed != self._sealed:
            raise WireError("a game of another table, or with open cards")

    def _is_new(self, spec: GameSpec) -> bool:
        current = self._games.current
        return spec.id not in self._games.finished_with and not (current and current.spec == spec)

    def _has_rules(self) -> bool:
        self._waiting_room.check_rules()
        return self._waiting_room.incompatibility is None

    @contextmanager
    def _if_playable(self) -> Iterator[None]:
        """A game that our packs cannot play keeps us in the waiting room, which says why."""
        try:
            yield
        except UserError:
            raise
        except PackError as error:
            self._waiting_room.incompatibility = UserError("{why}", why=str(error))

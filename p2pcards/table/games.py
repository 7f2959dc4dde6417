"""The game that a laptop plays, and the files of those that it has not finished."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from p2pcards.errors import UserError
from p2pcards.formats.spec import GameSpec
from p2pcards.gamelog.setup import set_up
from p2pcards.gamelog.verify import saved_game
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.messages import Post
from p2pcards.replica.peers import OtherLogError
from p2pcards.replica.people import LocalPeople
from p2pcards.replica.replica import Replica
from p2pcards_protocol.entry import Identity

from .past_games import PastGames
from .storage import GameFile, Storage, TableMemory

#: A game that is over is saved after this many seconds, even if something is still missing. That
#: may be its ancestors' logs, or the others' signatures if the pack failed on this laptop alone.
_LAST_WAIT = 5.0


@dataclass(eq=False)
class Games:
    """One game at a time is current. No file is erased until that game has been archived.

    A game that the laptop steps away from keeps its file until then too. The laptop may return to
    it, and must then remember how it voted there.
    """

    _identity: Identity
    _registry: PackRegistry
    _people: LocalPeople
    _storage: Storage
    _random: Random

    replica: Replica | None = None  #: Of the current game, or of the last.
    archived: str = ""  #: Where that game was saved, once it is over.
    past: PastGames = field(default_factory=PastGames)
    files: dict[bytes, GameFile] = field(default_factory=dict)
    #: Games whose files are gone, never to be entered.
    finished_with: set[bytes] = field(default_factory=set)
    _resumed_number: int = 0  # the highest game number among an earlier run's files
    _ended: float = float("inf")

    @property
    def current(self) -> Replica | None:
        """The replica of a game that is still being played."""
        return None if self.archived else self.replica

    def adopt(self, files: Iterable[GameFile]) -> None:
        """Take over the files of an earlier run."""
        for file in files:
            self.files[file.spec.id] = file
            self._resumed_number = max(self._resumed_number, file.spec.number)
            for part in file.earlier:
                self.past.keep(part.spec, list(part.records))
            if file.stage == "aside":
                records, state = file.load()
                self.past.keep(file.spec, records[: state.checked])

    def was_erased_earlier(self, spec: GameSpec) -> bool:
        """Whether an earlier run of this laptop took part in a game, and erased its file.

        The laptop must not enter that game again, because it has forgotten how it voted there.
        """
        is_older = spec.number < self._resumed_number and spec.id not in self.files
        return is_older and spec.has_member(self._identity.key)

    def store(self, spec: GameSpec) -> GameFile:
        """Raises `PackError` or `WireError`, and stores nothing, if the game cannot be played."""
        set_up(spec, self._registry)
        if spec.id not in self.files:
            self.files[spec.id] = self._storage.create(spec)
        return self.files[spec.id]

    def remember(self, memory: TableMemory) -> None:
        for file in self.files.values():
            if file.stage != "aside" and file.memory != memory:
                file.set_memory(memory)

    def forget_invitation(self, game: bytes) -> None:
        if game in self.files and self.files[game].stage == "invited":
            self.files.pop(game).erase()

    def enter(self, spec: GameSpec, now: float) -> None:
        file = self.store(spec)
        replica = Replica(
            spec, self._registry, self._identity, file, self._people, self._random, now
        )
        if self.current and not spec.descends_from(self.current.spec.id):
            self._archive(self.current, finished=False)
        file.set_stage("current")
        for other in self.files.values():
            if other is not file and other.stage == "current":
                other.set_stage("aside")
        if self.replica:
            self._keep_log(self.replica)
        self.replica = replica
        self.archived = ""
        self._ended = float("inf")
        self._people.begin_game()

    def step(self, now: float) -> list[Post]:
        """Step the current game, or the last one, which still answers those who missed its end."""
        replica = self.replica
        if replica is None or (self.archived and not replica.ledger.closed):
            return []
        try:
            return replica.step(now)
        except OtherLogError:
            self.files[replica.spec.id].set_stage("aside")
            raise

    def mind_files(self, now: float) -> None:
        """Store the ancestors' logs that have arrived, and archive a game that is over."""
        replica = self.current
        if replica is None:
            return
        file = self.files[replica.spec.id]
        if len(file.earlier) < len(replica.spec.ancestors):
            parts = self.past.parts(replica.spec)
            if len(parts) > len(file.earlier):
                file.set_earlier(parts)
        ledger = replica.ledger
        if ledger.closed or ledger.match.crash:
            self._ended = min(self._ended, now)
        is_whole = ledger.closed and len(file.earlier) == len(replica.spec.ancestors)
        if is_whole or now - self._ended > _LAST_WAIT:
            self.archived = self._archive(replica, finished=True)
            self.erase_all()
            if not ledger.closed:
                self.check_pack()

    def give_up(self) -> None:
        """Archive the current game as far as this laptop has it, and be done with it."""
        if self.current:
            self.archived = self._archive(self.current, finished=False)
            self.erase_all()

    def set_aside(self) -> None:
        """Go back to the waiting room, but keep the file in case the game gets going again."""
        if self.current:
            self._archive(self.current, finished=False)
            self.files[self.current.spec.id].set_stage("aside")
            self._keep_log(self.current)
            self.replica = None

    def has_left(self) -> bool:
        """Whether the others know that this laptop has gone, or there is nobody to tell."""
        replica = self.current
        if replica is None or not replica.has_part or replica.ledger.closed:
            return True
        roster = replica.ledger.roster
        is_alone = list(roster.card_keys) == [replica.key] == list(replica.raft.log.voters)
        return is_alone and not roster.served_by(replica.key) and not roster.applicants

    def is_helping(self, now: float) -> bool:
        """Whether this laptop has left, but the others need it to open a secret deal's cards."""
        replica = self.current
        if replica is None or replica.ledger.closed or replica.stalls.stall(now):
            return False
        return replica.key in replica.ledger.membership.helpers

    def walk_away(self) -> None:
        """After `has_left`: be done with the game, so that nothing more is written for it."""
        self.erase_all()
        if self.current:
            self.replica = None

    def check_pack(self) -> None:
        """Raises `UserError` if the game's pack failed."""
        if self.replica and (crash := self.replica.crash):
            raise UserError(
                "The game's pack failed: {error}. The log is in {file}.",
                error=str(crash),
                file=self.archived,
            )

    def erase_all(self) -> None:
        """Erase the files of the games that this laptop has entered."""
        for game in [game for game, file in self.files.items() if file.stage != "invited"]:
            self.finished_with.add(game)
            self.files.pop(game).erase()

    def close(self) -> None:
        """Put the games aside. Whoever has no part in theirs has nothing to come back to."""
        replica = self.current
        is_in_step = replica and replica.time.is_sure and replica.caught_up
        is_known = replica and is_in_step and len(replica.ledger) and not replica.peers.differing
        if replica and is_known and not replica.has_part:
            self.erase_all()
        while self.files:
            self.files.popitem()[1].close()

    def _archive(self, replica: Replica, *, finished: bool) -> str:
        earlier = self.past.parts(replica.spec)
        saved = saved_game(replica.ledger, replica.raft.log.records, earlier)
        return self._storage.archive(saved, finished=finished)

    def _keep_log(self, replica: Replica) -> None:
        records = replica.raft.log.records[: len(replica.ledger)]
        self.past.keep(replica.spec, records, replica.beat() if replica.ledger.closed else None)

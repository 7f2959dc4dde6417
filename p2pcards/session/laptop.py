"""This laptop, and the ways in which it gets to a table."""

import re
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import trio
from msgspec.structs import replace

from p2pcards.api import Level
from p2pcards.engine.plain import clean
from p2pcards.net.interfaces import Address, Interfaces
from p2pcards.net.mesh import DEFAULT_PORT
from p2pcards.net.radar import Radar, Sighting
from p2pcards.packs.options import Value
from p2pcards.packs.shelf import Shelf
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.storage.store import Store, Ticket
from p2pcards.table.charter import Robot, free_name
from p2pcards.table.member import Habits, Member
from p2pcards.table.room import Room
from p2pcards.table.sitting import rules_of
from p2pcards.trouble import Trouble
from p2pcards_protocol.entry import Identity

from .session import Session

_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to misread


@dataclass(frozen=True)
class Opening:
    """A table to open."""

    game: str
    values: Mapping[str, Value]
    name: str = ""
    bots: tuple[Robot, ...] = ()
    more_bots: int = 0
    level: Level = Level.NORMAL
    solo: bool = False
    private: bool = False
    port: int | None = None
    players: int = 0
    scores: Mapping[str, int] = field(default_factory=dict)


class Laptop:
    def __init__(self, home: Home, shelf: Shelf, settings: Settings) -> None:
        self.home, self.shelf, self.settings = home, shelf, settings
        self.name = settings.name
        self.auto = False
        self.pace = 1.0
        self._radar: Radar | None = None
        self._nursery: trio.Nursery | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with trio.open_nursery() as self._nursery:
            yield
            self._nursery.cancel_scope.cancel()

    @property
    def radar(self) -> Radar:
        """No socket is opened until this is first used."""
        if self._radar is None:
            assert self._nursery
            self._radar = Radar(Interfaces())
            self._nursery.start_soon(self._radar.run)
        return self._radar

    async def open(self, opening: Opening) -> Session:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5)) if opening.private else ""
        session = self._session(secrets.token_bytes(32), code=code, solo=opening.solo)
        port = DEFAULT_PORT if opening.port is None else opening.port
        await session.connect(port, insist=opening.port is not None)
        sitting = session.sitting
        rules = rules_of(self.shelf.rulebook(opening.game), opening.values)
        name = clean(opening.name, 24) or sitting.habits.name
        room = Room(name, sitting.identity.key, rules, self.pace, bots=opening.bots)
        for _ in range(opening.more_bots):
            room = room.with_bot(opening.level)
        sitting.room = replace(room, wanted=opening.players, scores=tuple(opening.scores.items()))
        return session

    async def join(self, table: Sighting, code: str = "", *, watch: bool = False) -> Session:
        """Sit down; back in the old seat, if this laptop has a game going at that table."""
        listing = table.listing
        store = None if watch else self._stored(listing.table)
        code = re.sub(r"[^0-9A-Z]", "", code.upper()) if listing.private else ""
        if listing.private and not (code or store):
            raise Trouble("That table is private. Ask its players for the code, and add --code.")
        if store:
            return await self._resume(store, table.addresses)
        session = self._session(listing.table, code=code, watch=watch)
        await session.connect(DEFAULT_PORT, table.addresses)
        return session

    async def resume(self) -> Session:
        problems: list[Trouble] = []
        if store := self._stored(None, problems):
            return await self._resume(store)
        raise problems[0] if problems else Trouble("There is no unfinished game. Start a new one.")

    def resumable(self) -> Ticket | None:
        if (store := self._stored(None)) is None:
            return None
        ticket = store.ticket
        store.close()
        return ticket

    def carry_on(self, member: Member, now: float) -> Opening:
        """A new game from the settled scores, in which bots stand in until people sit down."""
        match, charter = member.ledger.match, member.ledger.charter
        levels = {bot.name: bot.level for bot in charter.bots}
        others = [seat.name for seat in match.table.seats if seat.index != member.seat]
        self.name = member.ledger.roster.names.get(member.identity.key, self.name)
        alone = not member.peers.alive(now)
        return Opening(
            charter.game,
            match.setup.options,
            name=charter.table_name,
            bots=tuple(Robot(name, levels.get(name, Level.NORMAL)) for name in others),
            solo=alone,
            players=int(alone),
            scores=match.scores,
        )

    def _stored(self, table: bytes | None, problems: list[Trouble] | None = None) -> Store | None:
        """The latest unfinished game; one under this laptop's name before any other."""
        best: Store | None = None
        for store in Store.unfinished(self.home, [] if problems is None else problems):
            ticket = store.ticket
            fits, mine = table in (None, ticket.charter.table), ticket.name == self._name
            if fits and mine:
                if best:
                    best.close()
                return store
            if fits and best is None and not (table and self.name != self.settings.name):
                best = store
            else:
                store.close()
        return best

    async def _resume(self, store: Store, seen_at: Sequence[Address] = ()) -> Session:
        ticket, charter = store.ticket, store.ticket.charter
        radar = self.radar if charter.sealed else None
        habits = Habits(ticket.name, self.auto, self.pace)
        identity = Identity(ticket.seed)
        session = Session(
            self.home, self.shelf, charter.table, identity, habits, radar, ticket.code
        )
        session.store = store
        try:
            await session.connect(ticket.port, [*ticket.addresses, *seen_at])
            session.sitting.resume(charter, trio.current_time())
        except Exception:
            session.close()
            raise
        return session

    @property
    def _name(self) -> str:
        return free_name(self.name, [])

    def _session(
        self, table: bytes, *, code: str, solo: bool = False, watch: bool = False
    ) -> Session:
        habits = Habits("" if watch else self._name, self.auto, self.pace)
        identity, radar = Identity(secrets.token_bytes(32)), None if solo else self.radar
        return Session(self.home, self.shelf, table, identity, habits, radar, code)

"""This laptop, and the ways in which it gets to a table."""

import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import trio
from msgspec.structs import replace

from p2pcards.api import Among, Level
from p2pcards.errors import UserError
from p2pcards.formats.fields import SEATLESS, typed_name
from p2pcards.locality import language_for
from p2pcards.net.discovery.discovery import Discovery, FoundTable
from p2pcards.net.interfaces import Address, Interfaces
from p2pcards.net.listing import DEFAULT_PORT
from p2pcards.packs.options import UsageError, Value, parse
from p2pcards.packs.registry import PackRegistry
from p2pcards.room.admissions import Policy
from p2pcards.room.compatibility import rules_of
from p2pcards.room.room import Room
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.storage.store import Store, TableAccess, unreadable
from p2pcards.text import clean
from p2pcards_protocol.wire import WireError

from .feed import Feed
from .files import UnfinishedGame, open_unfinished, unfinished_games
from .page_port import PagePort
from .session import Session


@dataclass(frozen=True)
class TablePlan:
    """A table to open."""

    game: str
    values: Mapping[str, Value]
    name: str = ""
    bots: int = 0
    level: Level = Level.NORMAL
    solo: bool = False
    policy: Policy | None = None  #: Who gets in. None leaves that to the laptop's own `policy`.
    plays: bool | None = None  #: Whether the owner sits down. None leaves that to the laptop too.
    port: int | None = None
    players: int = 0  #: The game starts by itself once so many people are seated.
    practice: bool = False  #: The player is coached, and the game cannot be resumed.


@dataclass(eq=False)
class Laptop:
    """What outlasts any one table: the owner's folder, packs and settings, and the page's port."""

    home: Home
    registry: PackRegistry
    settings: Settings
    name: str = ""  #: The owner's name for this run. By default it is the one in the settings.
    auto: bool = False  #: A bot plays the owner's seat.
    pace: float = 1.0
    plays: bool = True  #: False if the laptop only serves its guests.
    serves_page: bool = True
    policy: Policy = "knock"
    is_on_page: bool = False  #: The owner plays in a browser.
    browser_language: str = ""  #: That browser's. It counts if the settings name none.
    feed: Feed = field(default_factory=Feed)  #: The owner's events, at one table after another.
    page_port: PagePort = field(default_factory=PagePort)
    _discovery: Discovery | None = None
    _nursery: trio.Nursery | None = None

    def __post_init__(self) -> None:
        self.name = self.name or self.settings.name

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with trio.open_nursery() as self._nursery:
            yield
            self._nursery.cancel_scope.cancel()

    @property
    def discovery(self) -> Discovery:
        """No socket is opened until this is first used."""
        if self._discovery is None:
            self._discovery = Discovery(Interfaces())
            self.start_soon(self._discovery.run)
        return self._discovery

    def start_soon(self, task: Callable[[], Awaitable[object]]) -> None:
        """Run a task for as long as the laptop is `running`."""
        assert self._nursery
        self._nursery.start_soon(task)

    # Settings

    @property
    def language(self) -> str:
        return language_for(self.settings.language or self.browser_language)

    def change_settings(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)
        self.settings.save(self.home)

    def rename(self, name: str) -> None:
        if name:
            self.name = typed_name(name)
            self.change_settings(name=self.name)

    def remember(self, game: str, values: Mapping[str, Value]) -> None:
        """Keep a game and its options for the next table."""
        self.change_settings(game=game, options=self.settings.options | {game: dict(values)})

    def remembered(self, game: str, *, answers_in: str = "") -> dict[str, Value]:
        """A game's options as they were last chosen here, as far as its pack still has them.

        A word game takes its answers in the language `answers_in`, if there are lists for that.
        """
        book = self.registry.rulebook(game)
        languages = self.registry.languages
        values = book.choose({}, languages, self.language)
        for name, value in self.settings.options.get(game, {}).items():
            with suppress(KeyError, UsageError):
                values[name] = parse(book.options[name], str(value), languages)
        for name, option in book.options.items():
            if option.values is Among.LANGUAGES and answers_in in languages:
                values[name] = answers_in
        return values

    # Getting to a table

    async def open(self, plan: TablePlan) -> Session:
        plays = self.plays if plan.plays is None else plan.plays
        if plan.solo and not plays:
            raise UserError("A game against bots needs your seat. Leave out --no-seat.")
        access = self._new_access("", plays=plays)
        session = self._session(secrets.token_bytes(32), access, solo=plan.solo)
        if not plan.solo:
            session.table.door.open(plan.policy or self.policy, session.table.identity.key)
        if plan.practice:
            session.make_practice()
        port = DEFAULT_PORT if plan.port is None else plan.port
        await session.connect(port, insist=plan.port is not None)
        table = session.table
        rules = rules_of(self.registry.rulebook(plan.game), plan.values)
        name = clean(plan.name, 24) or self.name or table.people.name
        room = Room(name, table.identity.key, rules, self.pace, wanted=plan.players)
        room = room.with_attendees({table.identity.key: table.waiting_room.attendee()})
        for _ in range(plan.bots):
            room = room.with_bot(plan.level)
        table.waiting_room.room = room
        return session

    async def join(self, table: FoundTable, code: str = "", *, watch: bool = False) -> Session:
        """Sit down at a table. If this laptop has a game going there, it takes its old seat."""
        listing = table.listing
        if not watch and (stores := self._stored_at(listing.table)):
            return await self._resume(stores, table.addresses)
        code = re.sub(r"[^0-9A-Z]", "", code.upper()) if listing.private else ""
        if listing.private and not code:
            raise UserError("That table is private. Ask its players for the code, and add --code.")
        session = self._session(
            listing.table, self._new_access(code, plays=self.plays, watch=watch)
        )
        session.table.people.watcher_name = typed_name(self.name) if self.name else ""
        await session.connect(DEFAULT_PORT, table.addresses)
        return session

    async def resume(self, game: UnfinishedGame | None = None) -> Session:
        """Go back to an unfinished game. By default that is the first of `unfinished`."""
        problems: list[UserError] = []
        seed = game.seed if game else None
        stores = open_unfinished(self.home, typed_name(self.name), problems, seed=seed)
        if stores:
            return await self._resume(stores)
        if problems:
            raise problems[0]
        raise UserError("There is no unfinished game. Start a new one.")

    def unfinished(self) -> list[UnfinishedGame]:
        return unfinished_games(self.home, self.registry, typed_name(self.name))

    def _stored_at(self, table: bytes) -> list[Store]:
        """Our unfinished game at a table. If its file is damaged, we come as someone new."""
        # Whoever joins under another name than the usual player's takes no seat of theirs.
        any_name = self.name == self.settings.name
        name = self._name_at_table(plays=self.plays)
        stores = open_unfinished(self.home, name, [], table=table, any_name=any_name)
        try:
            for store in stores:
                store.load()
        except UserError:
            _close(stores)
            return []
        return stores

    async def _resume(self, stores: list[Store], seen_at: Sequence[Address] = ()) -> Session:
        spec = stores[0].spec
        access = stores[0].access
        try:
            self._check_pack_of(stores[0])
            session = self._session(spec.table, access, solo=not spec.sealed)
        except Exception:
            _close(stores)
            raise
        try:
            session.resume(stores)
            await session.connect(access.port, [*access.addresses, *seen_at])
        except BaseException as error:
            session.close()
            if isinstance(error, WireError):
                raise unreadable(stores[0].file, error) from None
            raise
        return session

    def _check_pack_of(self, store: Store) -> None:
        game = store.spec.game
        if game not in self.registry.rulebooks:
            raise UserError(
                "That game is {game}, and needs the pack {pack}, which is not here any more. Add"
                " it again with p2pcards pack add. A pack that was removed is in {folder}",
                game=clean(game),
                pack=clean(", ".join(store.memory.packs) or game),
                folder=str(self.home.path / "removed"),
            )

    def _name_at_table(self, *, plays: bool) -> str:
        return typed_name(self.name) if plays else SEATLESS

    def _new_access(self, code: str, *, plays: bool, watch: bool = False) -> TableAccess:
        seed = secrets.token_bytes(32)
        if watch:  # a watcher keeps no file, so it could not keep a guest's seat either
            return TableAccess(seed, "", code, 0, serves_page=False)
        name = self._name_at_table(plays=plays)
        return TableAccess(seed, name, code, 0, plays=plays, serves_page=self.serves_page)

    def _session(self, table: bytes, access: TableAccess, *, solo: bool = False) -> Session:
        return Session(
            self.home,
            self.registry,
            table,
            access,
            self.feed,
            discovery=None if solo else self.discovery,
            page_port=self.page_port if access.serves_page and not solo else None,
            auto=self.auto,
            pace=self.pace,
        )


def _close(stores: Sequence[Store]) -> None:
    for store in stores:
        store.close()

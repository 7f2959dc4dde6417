"""The files of games that are not finished: making them at a table, and finding them later."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from p2pcards.api import Text
from p2pcards.errors import UserError
from p2pcards.formats.fields import typed_name
from p2pcards.formats.spec import SUFFIX, GameSpec, SavedGame
from p2pcards.formats.versions import write_saved
from p2pcards.language import Phrase
from p2pcards.net.interfaces import Address
from p2pcards.packs.registry import PackRegistry
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store, TableAccess
from p2pcards.table.storage import GameFile, MemoryFile
from p2pcards.text import clean
from p2pcards_protocol.wire import digest

_MAX_ADDRESSES = 64


def archive(home: Home, saved: SavedGame, tag: str, *, finished: bool) -> str:
    name = f"{saved.spec.game}-{tag}{SUFFIX}"
    return str(home.archive(name, write_saved(saved), finished=finished))


class TableFiles:
    """A table's `Storage`. Each game's file also holds what it takes to get back to the table."""

    def __init__(self, home: Home, access: TableAccess, key: bytes) -> None:
        self.access = access
        self.stores: list[Store] = []
        self.is_resumable = True
        self._home = home
        self._tag = key.hex()[:6]  # so that several programs can share a folder

    def create(self, spec: GameSpec) -> GameFile:
        if not (self.access.name and self.is_resumable):  # a watcher has nothing to come back to
            return MemoryFile(spec=spec)
        store = Store.create(self._home, spec, self.access, self._tag)
        self.stores = [*(each for each in self.stores if each.is_open), store]
        return store

    def archive(self, saved: SavedGame, *, finished: bool) -> str:
        return archive(self._home, saved, self._tag, finished=finished)

    def update(self, **changes: object) -> None:
        access = replace(self.access, **changes)
        if access != self.access:
            self.access = access
            for store in (each for each in self.stores if each.is_open):
                store.set_access(access)

    def note_addresses(self, addresses: Iterable[Address]) -> None:
        """Remember where the other laptops were, in case discovery fails after a restart."""
        known = tuple(dict.fromkeys((*addresses, *self.access.addresses)))[:_MAX_ADDRESSES]
        if set(known) != set(self.access.addresses):
            self.update(addresses=known)


@dataclass(frozen=True)
class UnfinishedGame:
    """One stay at a table that can be resumed."""

    table: bytes
    #: The seed of this laptop's key there. Two programs that share a folder have one each.
    seed: bytes
    label: Text

    @property
    def id(self) -> str:
        """What front ends call it by. They are never given the seed itself."""
        return digest("unfinished", self.seed).hex()


def unfinished_games(home: Home, registry: PackRegistry, name: str) -> list[UnfinishedGame]:
    """All that can be resumed. The one that a bare `resume` would take comes first."""
    games: dict[bytes, UnfinishedGame] = {}
    with _opened(home, []) as stores:
        for store in _by_preference(stores, name):
            spec = store.spec
            book = registry.rulebooks.get(spec.game)
            title = book.game.title if book else clean(spec.game)
            label = Text("{game}: {names}", game=title, names=spec.names)
            if not spec.sealed:
                label = Phrase("{game} against bots", game=title)
            seed = store.access.seed
            games.setdefault(seed, UnfinishedGame(spec.table, seed, label))
    return list(games.values())


def open_unfinished(
    home: Home,
    name: str,
    problems: list[UserError],
    *,
    table: bytes | None = None,
    seed: bytes | None = None,
    any_name: bool = True,
) -> list[Store]:
    """The file to resume, followed by the others of its stay. The caller closes them.

    What is wrong with any file is added to `problems`.
    """
    with _opened(home, problems) as stores:
        fitting = (
            store
            for store in _by_preference(stores, name)
            if table in (None, store.spec.table)
            and seed in (None, store.access.seed)
            and (any_name or typed_name(store.access.name) == name)
        )
        best = next(fitting, None)
        kept = [store for store in stores if best and store.access.seed == best.access.seed]
        for store in kept:
            stores.remove(store)
    return sorted(kept, key=lambda store: store is not best)


def give_up(home: Home, game: UnfinishedGame) -> None:
    """Move what was played to the folder of games that were given up. This needs no pack."""
    with _opened(home, []) as stores:
        for store in (store for store in stores if store.access.seed == game.seed):
            records, state = store.load()
            if records:
                settled = tuple(records[: state.checked])
                scores = tuple((seat.name, seat.score) for seat in store.spec.seats)
                saved = SavedGame(store.spec, settled, (), scores, (), store.earlier)
                archive(home, saved, store.file.stem.rpartition("-")[2], finished=False)
            store.erase()


def _by_preference(stores: list[Store], name: str) -> list[Store]:
    """A game under this name comes first, then one that had begun, then the latest."""
    live = [store for store in stores if store.stage != "aside"]
    return sorted(live, key=lambda s: (typed_name(s.access.name) != name, s.stage != "current"))


@contextmanager
def _opened(home: Home, problems: list[UserError]) -> Iterator[list[Store]]:
    """Open every unfinished game's file. Those that the caller leaves in the list are closed."""
    stores = Store.unfinished(home, problems)
    try:
        yield stores
    finally:
        for store in stores:
            store.close()

"""A table's files, in the player's folder."""

from collections.abc import Iterable

from msgspec.structs import replace

from p2pcards.formats.spec import SUFFIX, GameSpec, SavedGame
from p2pcards.formats.versions import write_saved
from p2pcards.net.interfaces import Address
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store, TableAccess
from p2pcards.table.storage import GameFile, MemoryFile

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

"""Finding tables and being found.

Once a second this laptop broadcasts a greeting, with its table's listing if it has one. A greeting
with no listing is a question, which every laptop at a table answers. mDNS is a second way to learn
addresses, where broadcasts are dropped. A table is listed only while one of its laptops is heard
from.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from p2pcards.net.framed_stream import peek
from p2pcards.net.interfaces import Address, Interfaces, is_address
from p2pcards.net.listing import Listing, VersionError, greeting, read_greeting
from p2pcards_protocol.wire import WireError

from .beacon import Beacon

if TYPE_CHECKING:
    from .mdns import Advert, Mdns

_FADE = 3.5
_MAX_HEARD = 256


@dataclass(frozen=True)
class FoundTable:
    """A table in the room, and the addresses of its laptops."""

    listing: Listing
    addresses: tuple[Address, ...]


class Discovery:
    """What was lately heard from each address, and the listing that this laptop gives out."""

    def __init__(self, interfaces: Interfaces) -> None:
        self.interfaces = interfaces
        self.beacon = Beacon(interfaces, self._hear)
        self.mdns_failure: Exception | None = None
        self.adverts: dict[str, Advert] = {}
        self.on_change: Callable[[], None] = lambda: None
        self._listing: Callable[[], Listing] | None = None
        self._suggest: Callable[[Address, bytes], None] = lambda address, key: None
        self._seen: dict[Address, tuple[Listing | VersionError, float]] = {}
        self._answers = 0
        self._wake = trio.Event()

    @property
    def tables(self) -> list[FoundTable]:
        """Each table once, however many laptops and addresses it has."""
        listings: dict[bytes, Listing] = {}
        addresses: dict[bytes, list[Address]] = {}
        for address, seen in self._fresh().items():
            if isinstance(seen, Listing) and seen.name:
                listings.setdefault(seen.table, seen)
                addresses.setdefault(seen.table, []).append(address)
        found = [FoundTable(listings[table], tuple(addresses[table])) for table in listings]
        return sorted(found, key=lambda table: (table.listing.name, table.listing.table))

    @property
    def other_versions(self) -> list[VersionError]:
        return [seen for seen in self._fresh().values() if isinstance(seen, VersionError)]

    def show(
        self, listing: Callable[[], Listing], suggest: Callable[[Address, bytes], None]
    ) -> None:
        """Advertise a table, and pass on where its other laptops are."""
        self._listing = listing
        self._suggest = suggest
        self._wake.set()

    def hide(self) -> None:
        self._listing = None
        self._wake.set()

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            await nursery.start(self.beacon.run)
            nursery.start_soon(self._keep_mdns)
            nursery.start_soon(self._follow_interfaces)
            while True:
                self._wake = trio.Event()
                self._answers = 0
                self.beacon.broadcast(greeting(self._listing() if self._listing else None))
                self._follow_adverts(nursery)
                self._seen = {address: self._seen[address] for address in self._fresh()}
                self.on_change()
                with trio.move_on_after(1):
                    await self._wake.wait()

    async def _follow_interfaces(self) -> None:
        while True:
            await trio.sleep(2)
            await trio.to_thread.run_sync(self.interfaces.refresh, abandon_on_cancel=True)

    def _fresh(self) -> dict[Address, Listing | VersionError]:
        since = trio.current_time() - _FADE
        return {address: seen for address, (seen, at) in self._seen.items() if at > since}

    def _hear(self, data: bytes, sender: Address) -> None:
        if not is_address(*sender) or self.interfaces.source_for(sender[0]) is None:
            return
        try:
            listing = read_greeting(data)
        except VersionError as error:
            self._note(sender, error)
        except WireError:
            pass
        else:
            if listing and is_address(sender[0], listing.port):
                self._note((sender[0], listing.port), listing)
            elif listing is None and self._listing and self._answers < 20:
                self._answers += 1
                self.beacon.send(greeting(self._listing()), *sender)

    def _note(self, address: Address, seen: Listing | VersionError) -> None:
        before = self._seen.get(address)
        if before or len(self._seen) < _MAX_HEARD:
            self._seen[address] = (seen, trio.current_time())
        if self._listing and isinstance(seen, Listing) and seen.table == self._listing().table:
            self._suggest(address, seen.key)
        if before is None or before[0] != seen:
            self.on_change()

    def _follow_adverts(self, nursery: trio.Nursery) -> None:
        """Ask at each address that mDNS names. Its records outlive a table by many minutes."""
        mine = self._listing() if self._listing else None
        lately = trio.current_time() - 1
        for advert in self.adverts.values():
            nearby = list(filter(self.interfaces.is_nearby, advert.addresses))
            if mine is None:
                # The address that answers is the one shown, so it should not be Docker's.
                for address in list(filter(self.interfaces.is_on_link, nearby)) or nearby:
                    if self._seen.get(address, (None, lately))[1] <= lately:
                        nursery.start_soon(self._peek, address)
            elif advert.table == mine.table:
                for address in nearby:
                    self._suggest(address, advert.key)

    async def _peek(self, address: Address) -> None:
        try:
            if listing := await peek(address, self.interfaces):
                self._note(address, listing)
        except VersionError as error:
            self._note(address, error)

    def _found(self, name: str, advert: Advert | None) -> None:
        if advert is None:
            self.adverts.pop(name, None)
        elif advert != self.adverts.pop(name, None):
            self._wake.set()
        if advert:
            self.adverts[name] = advert
            if len(self.adverts) > 64:
                del self.adverts[next(iter(self.adverts))]

    async def _keep_mdns(self) -> None:
        """zeroconf misses changes of network, so it is started afresh for each."""
        while True:
            ips = self._outward()
            try:
                if ips:
                    await self._run_mdns(ips)
            except Exception as error:
                self.mdns_failure = error
                self.on_change()
            while self._outward() == ips:
                await trio.sleep(1)

    def _outward(self) -> list[str]:
        return [str(interface.ip) for interface in self.interfaces.outward]

    async def _run_mdns(self, ips: list[str]) -> None:
        token = trio.lowlevel.current_trio_token()

        def found(name: str, advert: Advert | None) -> None:
            token.run_sync_soon(self._found, name, advert)

        def start() -> Mdns:
            from .mdns import Mdns  # slow to import: the beacon need not wait for that

            return Mdns(ips, found, restricted=self.interfaces.restricted)

        mdns = await trio.to_thread.run_sync(start)
        shown = None
        self.mdns_failure = None
        try:
            while self._outward() == ips:
                if (advert := self._advert(ips)) != shown:
                    shown = advert
                    await trio.to_thread.run_sync(mdns.advertise, advert)
                await trio.sleep(0.5)
        finally:
            with trio.CancelScope(shield=True), suppress(Exception):
                await trio.to_thread.run_sync(mdns.close)

    def _advert(self, ips: list[str]) -> Advert | None:
        from .mdns import Advert

        if self._listing is None:
            return None
        listing = self._listing()
        return Advert(listing.table, listing.key, tuple((ip, listing.port) for ip in ips))

"""One stay at one table."""

from collections.abc import Callable, Iterable
from pathlib import Path
from random import SystemRandom

import trio
from msgspec.structs import replace

from p2pcards.net.interfaces import Address
from p2pcards.net.listing import Listing
from p2pcards.net.mesh import Mesh
from p2pcards.net.radar import Radar
from p2pcards.packs.shelf import Shelf
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store, Ticket
from p2pcards.table.bodies import Leave
from p2pcards.table.charter import Charter
from p2pcards.table.chores import Chore
from p2pcards.table.disk import Disk, MemoryDisk
from p2pcards.table.member import Habits, Member
from p2pcards.table.saved import SUFFIX, SavedGame
from p2pcards.table.sitting import Sitting, TableMessage
from p2pcards.trouble import Trouble
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import decode_any, encode

_LINGER = 5.0


class Session:
    def __init__(
        self,
        home: Home,
        shelf: Shelf,
        table: bytes,
        identity: Identity,
        habits: Habits,
        radar: Radar | None,
        code: str = "",
    ) -> None:
        """Without a radar, it is a game on this laptop alone."""
        self.home, self.code, self.radar = home, code, radar
        self.sitting = Sitting(
            table, identity, shelf, habits, self._disk_for, SystemRandom(), solo=radar is None
        )
        self.mesh: Mesh | None = None
        if radar:
            self.mesh = Mesh(
                identity, code, radar.interfaces, self._listing, self._deliver, self._on_link
            )
        self.store: Store | None = None
        self.file: Path | None = None  #: The current game, once it is over and saved.
        self.on_step: Callable[[], None] = lambda: None
        self._game: Member | None = None
        self._ended = float("inf")
        self._wake = trio.Event()
        self._stepped = trio.Event()

    @property
    def member(self) -> Member | None:
        return self.sitting.member

    @property
    def address(self) -> str:
        """Where another laptop can join."""
        if not (self.mesh and self.radar and self.radar.interfaces.current):
            return ""
        return f"{self.radar.interfaces.current[0].ip}:{self.mesh.port}"

    @property
    def join_command(self) -> str:
        command = f"p2pcards join {self.address}"
        return f"{command} --code {self.code}" if self.code else command

    async def connect(
        self, port: int, others: Iterable[Address] = (), insist: bool = False
    ) -> None:
        """Listen, on another port unless we `insist`, and learn where the others may be."""
        if self.mesh:
            await self.mesh.listen(port, insist=insist)
            for address in others:
                self.mesh.suggest(address)

    def poke(self) -> None:
        """Something has changed: step soon."""
        self._wake.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._stepped.wait()

    async def run(self) -> None:
        """Until cancelled. Raises `Trouble` if this laptop cannot stay."""
        try:
            async with trio.open_nursery() as nursery:
                if self.mesh and self.radar:
                    self.radar.show(self._listing, self.mesh.suggest)
                    nursery.start_soon(self.mesh.run)
                while True:
                    self._step(nursery)
                    with trio.move_on_at(self.sitting.due):
                        await self._wake.wait()
        finally:
            self.close()

    def close(self) -> None:
        if self.mesh and self.radar:
            self.radar.hide()
            self.mesh.close()
        if self.store:
            member, store, self.store = self.member, self.store, None
            outsider = member and member.caught_up and len(member.ledger) and not member.has_part
            (store.erase if outsider else store.close)()

    def check_pack(self) -> None:
        """Raises `Trouble` if the game's pack failed."""
        if self.member and (crash := self.member.local_crash or self.member.ledger.match.crash):
            raise Trouble(
                "The game's pack failed: {error}. The log is in {file}.",
                error=str(crash),
                file=str(self.file),
            )

    async def linger(self) -> None:
        """After a game, stay until the others know that it is over."""
        if member := self.member:
            with trio.move_on_after(_LINGER):
                await self.until(lambda: member.all_know_the_end(trio.current_time()))
            await trio.sleep(0.05 if self.mesh else 0)  # for our own last word to be sent

    async def leave(self) -> None:
        """Give up the seat for good, handing over what the others need."""
        member = self.member
        if member and self.sitting.playing and member.has_part and len(member.raft.log.voters) > 1:
            member.write(Leave(), trio.current_time())
            self.poke()
            with trio.move_on_after(2 * _LINGER):
                await self.until(lambda: self.file or not member.has_part)
            if self.file:
                await self.linger()
        if self.store:
            self.store.erase()
            self.store = None

    def _step(self, nursery: trio.Nursery) -> None:
        now, self._wake = trio.current_time(), trio.Event()
        posts = self.sitting.step(now)
        if self.mesh and posts:
            self.mesh.routes.send([(to, encode(message)) for to, message in posts])
        if self.sitting.banned:
            raise Trouble("You were removed from this table.")
        if self.mesh and self.mesh.wrong_code and not self.sitting.room:
            raise Trouble("That is not this table's code. Its players see it on their screens.")
        if member := self.member:
            for chore in member.chores.hand_over():
                nursery.start_soon(self._do, chore)
            self._follow(member, now)
        self.on_step()
        self._stepped.set()
        self._stepped = trio.Event()

    def _follow(self, member: Member, now: float) -> None:
        ledger = member.ledger
        if member is not self._game:
            self._game, self.file, self._ended = member, None, float("inf")
        if ledger.match.crash:  # it may have failed here alone, and then nobody signs with us
            self._ended = min(self._ended, now)
        if not self.file and (ledger.closed or member.fork or now - self._ended > _LINGER):
            data = SavedGame.of(ledger, member.raft.log).to_bytes()
            self.file = self.home.archive(ledger.match.rules.id, self._tag, SUFFIX, data)
            if self.store:
                self.store.erase()
                self.store = None
            if member.fork:
                raise Trouble(
                    "This laptop and {name}'s hold different records of the game, so it cannot"
                    " go on. Start a new one. The log is in {file}.",
                    name=ledger.roster.names[member.fork],
                    file=str(self.file),
                )
            if not ledger.closed:
                self.check_pack()

    async def _do(self, chore: Chore) -> None:
        await trio.to_thread.run_sync(chore.run)
        self.poke()

    @property
    def _tag(self) -> str:
        return self.sitting.identity.key.hex()[:6]

    def _disk_for(self, charter: Charter) -> Disk:
        sitting = self.sitting
        if not sitting.habits.name:
            return MemoryDisk()
        if self.store is None:
            port = self.mesh.port if self.mesh else 0
            name = sitting.habits.name
            ticket = Ticket(
                charter, sitting.identity.seed, name, self.code, port, self._addresses()
            )
            self.store = Store.create(self.home, ticket, self._tag)
        return self.store

    def _addresses(self) -> tuple[Address, ...]:
        routes = self.mesh.routes if self.mesh else None
        return tuple(map(routes.address, routes.links)) if routes else ()

    def _on_link(self) -> None:
        self.sitting.greet()
        self.poke()
        if self.store:
            ticket = self.store.ticket
            addresses = tuple(dict.fromkeys((*self._addresses(), *ticket.addresses)))[:64]
            if set(addresses) != set(ticket.addresses):
                self.store.ticket = replace(ticket, addresses=addresses)

    def _deliver(self, sender: bytes, payload: bytes) -> None:
        message = decode_any(payload, TableMessage)
        routine = self.sitting.is_routine(sender, message)
        self.sitting.receive(sender, message, trio.current_time())
        if not routine:
            self.poke()

    def _listing(self) -> Listing:
        sitting, room = self.sitting, self.sitting.room
        port = self.mesh.port if self.mesh else 0
        listing = Listing(sitting.table, sitting.identity.key, port, bool(self.code))
        if room is None:
            return listing
        players = () if self.code else tuple(guest.name for guest in room.players)
        return replace(
            listing,
            name=room.name,
            title=room.rules.title,
            players=players,
            playing=sitting.playing,
        )

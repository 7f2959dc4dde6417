"""One stay at one table: the loop that steps it."""

from collections.abc import Callable, Iterable, Sequence
from random import SystemRandom
from typing import TYPE_CHECKING

import trio

from p2pcards.errors import UserError
from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.interfaces import Address
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.jobs import BackgroundJob
from p2pcards.replica.people import LocalPeople, LocalPerson
from p2pcards.room.admissions import Policy
from p2pcards.storage.home import Home
from p2pcards.storage.store import Store, TableAccess
from p2pcards.table.table_state import TableState
from p2pcards_protocol.entry import Identity

from .clock import SteadyClock
from .commands import Commands
from .files import TableFiles
from .guests import Guests
from .page_port import PagePort
from .person import Person

if TYPE_CHECKING:
    from .network import TableNetwork

_LINGER = 5.0
_HANDOVER = 10.0
_LOOK_AT_PACKS = 1.0
#: The seconds that our last message is given to get out: to laptops, and to pages.
_LAST_WORD = 0.05
_LAST_PAGE = 0.3


class Session:
    """Gives a `TableState` its clock, threads, files and sockets.

    The terminal's front ends use `person`. The page uses `page_port` and `guests`.
    """

    def __init__(
        self,
        home: Home,
        registry: PackRegistry,
        table: bytes,
        access: TableAccess,
        discovery: Discovery | None,
        *,
        auto: bool,
        pace: float,
    ) -> None:
        """Without `discovery`, it is a game on this laptop alone."""
        identity = Identity(access.seed)
        people = LocalPeople(identity.key, access.name, auto=auto, pace=pace, plays=access.plays)
        self._home = home
        self._clock = SteadyClock()
        self._files = TableFiles(home, access, identity.key)
        self.table = TableState(
            table, identity, registry, people, self._files, SystemRandom(), solo=discovery is None
        )
        self._network: TableNetwork | None = None
        if discovery:
            from . import network  # its ciphers are slow to import, and the lobby needs none

            self._network = network.TableNetwork(
                self.table, discovery, access.code, self._clock, self.wake, self._on_link
            )
        self.page_port: PagePort | None = None
        if discovery and access.serves_page:
            self.page_port = PagePort(discovery.interfaces)
        self.person = self._make_person(people.own)
        self.guests = Guests(self.table, self._clock, self._make_person, self.wake)
        self._next_look_at_packs = float("-inf")
        self._woken = trio.Event()
        self._stepped = trio.Event()

    async def connect(
        self, port: int, others: Iterable[Address] = (), *, insist: bool = False
    ) -> None:
        if self._network:
            await self._network.listen(port, others, insist=insist)
            self._files.update(port=self._network.port)
        if self.page_port:
            wants_any_port = insist and port == 0
            earlier_port = self._files.access.page_port or None
            await self.page_port.listen(0 if wants_any_port else earlier_port)
            self._files.update(page_port=self.page_port.port)
            self.table.waiting_room.link = self.page_port.address

    def make_practice(self) -> None:
        """It keeps no file, so that `resume` still leads to a real game that was put aside."""
        self._files.is_resumable = False
        self.person.commands.hints.is_practice = True

    def resume(self, stores: Sequence[Store]) -> None:
        """A file from before tables had secrets brings none, so the table gets one now."""
        self._files.stores = list(stores)
        if self._network:
            policy: Policy = "private" if self._files.access.code else "knock"
            self.table.door.open(policy, self.table.identity.key)
        self.table.resume(stores, self._clock.now())

    async def run(self) -> None:
        """Until cancelled. Raises `UserError` if this laptop cannot stay."""
        try:
            async with trio.open_nursery() as nursery:
                if self._network:
                    nursery.start_soon(self._network.run)
                while True:
                    self._step(nursery)
                    dues = (person.due for person in self._people)
                    due = min(self.table.due, self.guests.due, *dues)
                    with trio.move_on_at(self._clock.deadline(due)):
                        await self._woken.wait()
        finally:
            self.close()

    def wake(self) -> None:
        """Something has changed: step soon."""
        self._woken.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._stepped.wait()

    def close(self) -> None:
        if self._network:
            self._network.close()
        if self.page_port:
            self.page_port.close()
        self.table.games.close()

    def check_pack(self) -> None:
        """Raises `UserError` if the game's pack failed."""
        self.table.games.check_pack()

    async def linger(self) -> None:
        """After a game, stay until the others know that it is over."""
        replica = self.table.replica
        if replica and replica.ledger.closed:
            with trio.move_on_after(_LINGER):
                await self.until(lambda: replica.all_know_the_end(self._clock.now()))
            if self._network:
                await trio.sleep(_LAST_PAGE if self.guests.people else _LAST_WORD)

    async def leave(self) -> None:
        """Give up the seat for good. Raises `UserError` if the others could not be told."""
        games = self.table.games
        if not self.table.solo:
            self.table.leave(self.table.people.own, self._clock.now())
            self.wake()
            with trio.move_on_after(_HANDOVER):
                await self.until(lambda: games.has_left() or games.is_helping(self._clock.now()))
            if games.is_helping(self._clock.now()):
                await self.until(lambda: not games.is_helping(self._clock.now()))
                with trio.move_on_after(_HANDOVER):
                    await self.until(games.has_left)
            if not games.has_left():
                raise UserError(
                    "The others could not be told that you left, so your game is kept. They can go"
                    " on without you. The lobby lets you go back to it, or give it up."
                )
            await self.linger()
        games.walk_away()

    @property
    def _people(self) -> list[Person]:
        return [self.person, *self.guests.people]

    def _make_person(self, local: LocalPerson) -> Person:
        commands = Commands(self.table, local, self._home, self._clock, self.wake)
        person = Person(self.table, local, self._network, self._clock, commands)
        if local.is_guest:  # who comes to a table that is running
            person.refresh(self._clock.now())
        return person

    def _step(self, nursery: trio.Nursery) -> None:
        now = self._clock.now()
        self.guests.mind(now)
        self._woken = trio.Event()
        if self.page_port:
            self.table.waiting_room.link = self.page_port.address
        if self._files.access.plays and not self.table.people.plays and self.table.people.guests:
            self._files.update(plays=False)
        self._look_for_new_packs(now)
        for person in self._people:
            person.commands.draft.hand_in_if_due(now)
        posts = self.table.step(now)
        if self._network:
            self._network.send(posts)
        if replica := self.table.replica:
            for job in replica.jobs.hand_over():
                nursery.start_soon(self._do, job)
        for person in self._people:
            person.refresh(now)
        self._stepped.set()
        self._stepped = trio.Event()

    def _look_for_new_packs(self, now: float) -> None:
        if not self.table.playing and now >= self._next_look_at_packs:
            self._next_look_at_packs = now + _LOOK_AT_PACKS
            if self.table.registry.refresh():
                self.table.waiting_room.note_new_packs()

    async def _do(self, job: BackgroundJob) -> None:
        await trio.to_thread.run_sync(job.run)
        self.wake()

    def _on_link(self) -> None:
        self.table.speak_up()
        self.wake()
        if self._network:
            self._files.note_addresses(self._network.neighbours)

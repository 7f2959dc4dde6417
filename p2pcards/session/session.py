"""One stay at one table: the loop that steps it."""

import time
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

from .feed import Feed
from .files import TableFiles
from .guests import Guests
from .page_port import PagePort
from .participant import Participant

if TYPE_CHECKING:
    from .network import TableNetwork

#: The most seconds for which a laptop stays after a game, and waits for its leaving to be heard.
_LINGER = 5.0
_HANDOVER = 10.0
#: The seconds between two looks into the packs folder, in the waiting room.
_LOOK_AT_PACKS = 1.0
#: The seconds that our last message is given to get out: to laptops, and to pages.
_LAST_WORD = 0.05
_LAST_PAGE = 0.3
#: The wall clock has to gain this many seconds at once for that to be taken for sleep.
_LEAST_SLEEP = 0.5


class SteadyClock:
    """trio's clock, plus the time for which the laptop has slept.

    On Linux and macOS, only the wall clock runs while a lid is shut. A wall clock that is set
    forward looks the same as sleep, and costs its owner one race at most.
    """

    def __init__(self) -> None:
        self._slept = 0.0
        self._wall_lead = time.time() - time.monotonic()

    def now(self) -> float:
        lead = time.time() - time.monotonic()
        if lead - self._wall_lead >= _LEAST_SLEEP:
            self._slept += lead - self._wall_lead
        self._wall_lead = lead
        return trio.current_time() + self._slept

    def deadline(self, moment: float) -> float:
        """What trio's own clock will show at a moment on this one."""
        return moment - self._slept


class Session:
    """Gives a `TableState` its clock, threads, files and sockets."""

    def __init__(
        self,
        home: Home,
        registry: PackRegistry,
        table: bytes,
        access: TableAccess,
        owners_feed: Feed,
        *,
        discovery: Discovery | None,
        page_port: PagePort | None,
        auto: bool,
        pace: float,
    ) -> None:
        """Without `discovery`, it is a game on this laptop alone."""
        identity = Identity(access.seed)
        people = LocalPeople(identity.key, access.name, auto=auto, pace=pace, plays=access.plays)
        people.bots_search = pace > 0
        self._clock = SteadyClock()
        self._files = TableFiles(home, access, identity.key)
        self.table = TableState(
            table, identity, registry, people, self._files, SystemRandom(), solo=discovery is None
        )
        self._network: TableNetwork | None = None
        if discovery:
            from . import network  # its ciphers are slow to import, and the lobby needs none

            self._network = network.TableNetwork(
                self.table,
                discovery,
                access.code,
                self._clock.now,
                self.wake,
                self._step_by,
                self._on_link,
            )
        self._page_port = page_port
        self.owner = self._participant(people.own)
        self.owner.feed = owners_feed
        owners_feed.first_at_table = len(owners_feed.events)
        self.guests = Guests(self.table, self._clock.now, self.wake, self._participant)
        self._next_look_at_packs = float("-inf")
        self._woken = trio.Event()
        self._rest = trio.CancelScope()  # between two steps
        self._stepped = trio.Event()

    async def connect(
        self, port: int, others: Iterable[Address] = (), *, insist: bool = False
    ) -> None:
        """Open the ports. `insist` makes it an error if `port` is taken."""
        if self._network:
            await self._network.listen(port, others, insist=insist)
            self._files.update(port=self._network.port)
        if self._network and self._page_port:
            wants_any_port = insist and port == 0
            first_choice = 0 if wants_any_port else self._files.access.page_port or None
            await self._page_port.listen(self._network.discovery.interfaces, first_choice)
            self._files.update(page_port=self._page_port.port)

    def make_practice(self) -> None:
        """A practice game keeps no file, so `resume` still leads to a real one."""
        self._files.is_resumable = False
        self.owner.hints.is_practice = True

    def resume(self, stores: Sequence[Store]) -> None:
        """The table is given a new secret first, for a file so old that it brings none."""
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
                    dues = (participant.due for participant in self._participants)
                    due = min(self.table.due, self.guests.due, *dues)
                    with trio.move_on_at(self._clock.deadline(due)) as self._rest:
                        await self._woken.wait()
        finally:
            self.close()

    @property
    def has_company(self) -> bool:
        """Whether another laptop is at the table, or a browser has a place there."""
        table = self.table
        laptops = table.waiting_room.present(self._clock.now())
        return bool(laptops or table.people.guests or table.people.onlookers)

    def note_owner(self, *, is_there: bool) -> None:
        self.table.people.own.connected = is_there
        self.wake()

    def wake(self) -> None:
        """Something has changed: step soon."""
        self._woken.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._stepped.wait()

    def close(self) -> None:
        if self._network:
            self._network.close()
        if self._page_port:
            self._page_port.close()
        self.table.games.close()

    async def linger(self) -> None:
        """After a game, stay until the others know that it is over."""
        replica = self.table.replica
        if replica and replica.ledger.closed:
            with trio.move_on_after(_LINGER):
                await self.until(lambda: replica.all_know_the_end(self._clock.now()))
            if self._network:
                await trio.sleep(_LAST_PAGE if self.guests.participants else _LAST_WORD)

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
    def _participants(self) -> list[Participant]:
        return [self.owner, *self.guests.participants]

    def _participant(self, person: LocalPerson) -> Participant:
        return Participant(self.table, person, self._clock.now, self.wake, self._network)

    def _step(self, nursery: trio.Nursery) -> None:
        table = self.table
        now = self._clock.now()
        self.guests.note_absences(now)
        if table.people.auto and table.changes.offer:  # there is nobody to ask
            table.changes.change_over(now)
            table.speak_up()
        self._woken = trio.Event()
        if self._page_port:
            table.waiting_room.link = self._page_port.address
        if self._files.access.plays and not table.people.plays and table.people.guests:
            self._files.update(plays=False)
        self._look_for_new_packs(now)
        for participant in self._participants:
            participant.draft.hand_in_if_due(now)
        posts = table.step(now)
        if self._network:
            self._network.send(posts)
        if replica := table.replica:
            for job in replica.jobs.hand_over():
                nursery.start_soon(self._do, job)
        for participant in self._participants:
            participant.follow_step()
        self._stepped.set()
        self._stepped = trio.Event()

    def _look_for_new_packs(self, now: float) -> None:
        if not self.table.playing and now >= self._next_look_at_packs:
            self._next_look_at_packs = now + _LOOK_AT_PACKS
            if self.table.registry.refresh():
                self.table.waiting_room.note_new_packs()

    async def _do(self, job: BackgroundJob) -> None:
        """A search may hang in a pack's code, so no job waits for another's thread to be free."""
        own_thread = trio.CapacityLimiter(1)
        await trio.to_thread.run_sync(job.run, abandon_on_cancel=True, limiter=own_thread)
        self.wake()

    def _step_by(self, moment: float) -> None:
        if moment <= self._clock.now():
            self.wake()
        elif (deadline := self._clock.deadline(moment)) < self._rest.deadline:
            self._rest.deadline = deadline

    def _on_link(self) -> None:
        self.table.speak_up()
        self.wake()
        if self._network:
            self._files.note_addresses(self._network.neighbours)

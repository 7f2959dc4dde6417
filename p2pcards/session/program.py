"""From starting the program to quitting it: the name, the lobby, a table, and the lobby again.

This is written once for all front ends. A command only says where the owner wants to go. `run` then
does the slow work of getting there, and the snapshot says meanwhile what it is busy with.
"""

import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import trio

from p2pcards import limits
from p2pcards.api import PackError
from p2pcards.errors import UserError, explanation, first_error
from p2pcards.installation import name_in_firewall
from p2pcards.language import Phrase
from p2pcards.net.discovery.discovery import FoundTable
from p2pcards.text import clean

from .doctor import Doctor
from .files import UnfinishedGame
from .finding import find_table
from .laptop import Laptop, TablePlan
from .lobby import Lobby
from .session import Session
from .snapshot import Finding, LaptopSnapshot

FIREWALL_NOTE = Phrase(
    "Your computer may now ask whether {program} may use the network. Allow it, on private"
    " networks: that is how the laptops and phones in this room find each other. Nothing goes"
    " to the internet.",
    program=name_in_firewall(),
)

_LONGEST_PATH = 1000
#: The seconds that a front end is given to draw the lobby.
_FIRST_FRAME = 0.2

#: A way of getting to a table.
Arrival = Callable[[], Awaitable[Session]]
#: Something slow that is done from the lobby. It returns what to report.
Work = Callable[[], Awaitable[tuple[Phrase, ...]]]
_Result = TypeVar("_Result")


class Exit(Enum):
    """How the owner gets up from a table."""

    STAND_UP = auto()  #: Any game stays as it is, to be resumed.
    QUIT = auto()  #: The same, and the program ends.
    LEAVE = auto()  #: They give up their seat for good.


@dataclass(eq=False)
class Program:
    """Where the laptop's owner is, and where they want to go next."""

    laptop: Laptop
    #: The table to go to next. If one is given from the start, only a page has a lobby after it.
    arrival: Arrival | None = None
    needs_name: bool = False
    is_online: bool = True  #: False if nothing that it will do opens a socket.
    returns_to_lobby: bool = True  #: Otherwise the program ends with its first table.
    lobby: Lobby | None = None
    session: Session | None = None
    last_session: Session | None = None
    report: tuple[Phrase, ...] = ()
    _is_owner_there: bool = True
    _findings: tuple[Finding, ...] = ()
    _is_diagnosing: bool = False
    _exit: Exit | None = None
    _busy_with: Phrase | None = None
    _percent: int | None = None
    _busy_scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    _needs_code: bool = False
    _code: str = ""

    def __post_init__(self) -> None:
        self.snapshot = self._describe()

    async def run(self) -> None:
        """Raises `PackError` for a failure that there is no lobby to show."""
        async with self.laptop.running():
            await self._until(lambda: not self.needs_name)
            if self.arrival and not self.laptop.is_on_page:
                await self._visit(self.arrival)
            else:
                await self._browse()
        if self.last_session:
            self.last_session.table.games.check_pack()

    def refresh(self) -> None:
        """Make the laptop's snapshot anew, and wake the front ends if it differs from the last."""
        before = self.snapshot
        self.snapshot = self._describe()
        if self.snapshot != before:
            self.laptop.feed.publish()

    @property
    def has_company(self) -> bool:
        return self.session is not None and self.session.has_company

    def note_owner(self, *, is_there: bool) -> None:
        """An owner whose page is closed is away, as a guest would be."""
        if self.session and is_there != self._is_owner_there:
            self.session.note_owner(is_there=is_there)
        self._is_owner_there = is_there

    # What commands ask for

    def open(self, plan: TablePlan) -> None:
        self._go_to(partial(self.laptop.open, plan))

    def join(self, table: FoundTable | str) -> None:
        """A text is the table's address."""
        self._go_to(partial(self._join, table))

    def resume(self, game: UnfinishedGame) -> None:
        self._go_to(partial(self.laptop.resume, game))

    def work(self, what: Phrase, work: Work) -> None:
        """The laptop is busy from now on, so that nothing else is begun in the lobby meanwhile."""
        self._busy_with = what
        self.laptop.start_soon(partial(self._work, what, work))

    def note_progress(self, percent: int) -> None:
        """Say how far the work in hand has got."""
        self._percent = percent
        self.refresh()

    def diagnose(self) -> None:
        if not self._is_diagnosing:
            self._is_diagnosing = True
            self._findings = ()
            self.laptop.start_soon(self._diagnose)

    def give_code(self, code: str) -> None:
        if not self._needs_code:
            raise UserError("Nothing is asking for a code.")
        self._code = code
        self._needs_code = False

    def cancel(self) -> None:
        self.report = ()
        if self._busy_with:
            self._busy_scope.cancel()

    def get_up(self, how: Exit) -> None:
        if self.session is None and how is not Exit.QUIT:
            raise UserError("You are not at a table.")
        if self.session is None:
            self.cancel()
        self._exit = how
        self.laptop.feed.publish()

    # The way from table to table

    def _go_to(self, arrival: Arrival) -> None:
        self.arrival = arrival
        self.report = ()
        self.lobby = None

    async def _browse(self) -> None:
        while self._exit is not Exit.QUIT:
            self._exit = None
            if self.arrival is None:
                await self._stay_in_lobby()
            try:
                if self.arrival:
                    await self._visit(self.arrival)
            except Exception as raised:
                error = first_error(raised)
                if not (self.returns_to_lobby and isinstance(error, PackError)):
                    raise
                self.report = (explanation(error),)
            self.arrival = None
            if not self.returns_to_lobby:
                return

    async def _stay_in_lobby(self) -> None:
        last_key = self.last_session.table.identity.key if self.last_session else b""
        with closing(Lobby(self.laptop, last_key)) as self.lobby:
            self.laptop.discovery.on_change = self.refresh
            self.refresh()
            with trio.move_on_after(_FIRST_FRAME):
                await self._until(lambda: self.arrival)
            self.laptop.registry.load_all()  # long word lists must not keep the lobby from opening
            self.refresh()
            await self._until(lambda: self.arrival)

    async def _visit(self, arrival: Arrival) -> None:
        """Get to a table, and stay until the owner gets up."""
        if self._exit is Exit.QUIT:
            return
        session = await self._while_busy(Phrase("Looking for the table…"), arrival)
        if session is None:
            return
        self.session = self.last_session = session
        session.note_owner(is_there=self._is_owner_there)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(session.run)
                await self._until(lambda: self._exit)
                if self._exit is Exit.LEAVE:
                    why = Phrase(
                        "Handing over… The others may need this laptop until the deal ends."
                    )
                    await self._while_busy(why, session.leave)
                else:
                    await session.linger()
                nursery.cancel_scope.cancel()
        finally:
            self.session = None

    async def _join(self, table: FoundTable | str) -> Session:
        if isinstance(table, str):
            table = await find_table(self.laptop.discovery, table)
        is_returning = any(game.table == table.listing.table for game in self.laptop.unfinished())
        self._code = ""
        self._needs_code = table.listing.private and not is_returning
        self.refresh()
        await self._until(lambda: not self._needs_code)
        return await self.laptop.join(table, self._code)

    async def _work(self, what: Phrase, work: Work) -> None:
        try:
            self.report = await self._while_busy(what, work) or ()
        except PackError as error:
            self.report = (explanation(error),)
        self.refresh()

    async def _diagnose(self) -> None:
        def note(finding: Finding) -> None:
            self._findings += (finding,)
            self.refresh()

        laptop = self.laptop
        doctor = Doctor(note)
        await doctor.examine(laptop.home, laptop.registry, page_port=laptop.page_port.port)
        doctor.advise_on_firewall(sys.platform)
        self._is_diagnosing = False
        self.refresh()

    async def _while_busy(
        self, what: Phrase, work: Callable[[], Awaitable[_Result]]
    ) -> _Result | None:
        """Do some slow work, with a sentence on it in the snapshot. None if it is cancelled."""
        with self._busy_scope:
            self._busy_with = what
            self.refresh()
            try:
                return await work()
            finally:
                self._busy_with = self._percent = None
                self._needs_code = False
                self._busy_scope = trio.CancelScope()
                self.refresh()
        return None

    async def _until(self, condition: Callable[[], object]) -> None:
        """Quitting ends every wait."""
        await self.laptop.feed.until(lambda: condition() or self._exit is Exit.QUIT)

    def _describe(self) -> LaptopSnapshot:
        laptop = self.laptop
        busy_with = self._busy_with
        if busy_with and self._percent:
            busy_with = Phrase("{what} {n}%", what=busy_with, n=self._percent)
        return LaptopSnapshot(
            name=laptop.name,
            language=laptop.language,
            bell=laptop.settings.bell,
            sort=laptop.settings.sort,
            is_auto=laptop.auto,
            needs_name=self.needs_name,
            firewall_note=FIREWALL_NOTE if self.is_online else None,
            busy_with=busy_with,
            needs_code=self._needs_code,
            report=self.report,
            findings=self._findings,
            is_diagnosing=self._is_diagnosing,
            plays=laptop.plays,
            policy=laptop.policy,
            largest_pack=limits.PACK_FILE << 20,
            folder=clean(str(laptop.home.path), _LONGEST_PATH),
            log_file=clean(str(laptop.home.log), _LONGEST_PATH),
            lobby=self.lobby.describe() if self.lobby else None,
        )

"""What `--json` and `--plain` share: a table as a stream of things to print, and lines to obey."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

import trio

from p2pcards.api import Event, PackError
from p2pcards.session import UserError
from p2pcards.session.events import ChatLine, GameStarted, Notice, Refusal, TableEvent
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.snapshot import (
    Advice,
    GameSnapshot,
    HoldUp,
    OpenKnock,
    OpenMotion,
    Outcome,
    RoomSnapshot,
    Snapshot,
    ViewSnapshot,
)
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.connections import serve_page

from .stdin import Lines

_ADMISSION = 30.0
#: So much longer for a knock. The table ends one after a minute, unless it has gone itself.
_KNOCK = 40.0


class LineClient(ABC):
    """Follows a person, and calls one `on_` method for each thing that is new."""

    #: Whether to go back to the waiting room after a game.
    rematches: ClassVar[bool]

    def __init__(self, laptop: Laptop, session: Session) -> None:
        self.laptop = laptop
        self.person = session.person
        self.commands = session.person.commands
        self.translator = Translator(laptop.settings.language)
        self._session = session
        self._admitted = trio.Event()
        self._done = trio.Event()
        self._is_leaving = False
        self._input_has_ended = False
        self._room: RoomSnapshot | None = None
        self._ways_in = ("", "", "")
        self._watchers: tuple[str, ...] = ()
        self._has_knocked = False
        self._concerns = -1
        self._offered: object = None
        self._advised: object = None
        self._hold_up: HoldUp | None = None

    async def run(self, lines: Lines) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._session.run)
            nursery.start_soon(serve_page, self.laptop, self._session)
            nursery.start_soon(self.person.follow, self._on_change)
            nursery.start_soon(self._read, lines)
            with trio.move_on_after(_ADMISSION):
                await self._admitted.wait()
            with trio.move_on_after(_KNOCK if self._has_knocked else 0):
                await self._admitted.wait()
            if not self._admitted.is_set():
                raise UserError("The table does not answer. Try again, or run: p2pcards doctor")
            await self._done.wait()
            await (self._session.leave() if self._is_leaving else self._session.linger())
            nursery.cancel_scope.cancel()
        self._session.check_pack()

    @abstractmethod
    def on_room(
        self, table: Snapshot, room: RoomSnapshot, before: RoomSnapshot | None, *, moved: bool
    ) -> None:
        """The room has changed, or the way in has `moved`: the address, the code or the link."""

    @abstractmethod
    def on_knock(self, knock: OpenKnock) -> None: ...

    @abstractmethod
    def on_watchers(self, room: RoomSnapshot) -> None: ...

    @abstractmethod
    def on_start(self, started: GameStarted) -> None: ...

    @abstractmethod
    def on_event(self, event: Event) -> None: ...

    @abstractmethod
    def on_ask(self, view: ViewSnapshot) -> None: ...

    @abstractmethod
    def on_advice(self, advice: Advice) -> None: ...

    @abstractmethod
    def on_hold_up(self, hold_up: HoldUp | None, before: HoldUp | None) -> None:
        """Other laptops or absent people hold the game up, or do so no longer."""

    @abstractmethod
    def on_motion(self, motion: OpenMotion) -> None: ...

    @abstractmethod
    def on_chat(self, line: ChatLine) -> None: ...

    @abstractmethod
    def on_error(self, text: str) -> None: ...

    @abstractmethod
    def on_notice(self, text: str) -> None: ...

    @abstractmethod
    def on_over(self, outcome: Outcome) -> None: ...

    @abstractmethod
    def on_line(self, line: str) -> None:
        """Raises `PackError`, to be reported."""

    def command(self, name: str, argument: str) -> None:
        """Something other than a move."""
        game = self.person.snapshot().game
        if name == "leave" and game and game.guests and not game.outcome:
            self.commands.give_up_seat()
            _ = self.translator
            self.on_notice(_("This laptop stays at the table for {names}.", names=game.guests))
        elif name in ("leave", "quit"):
            self._is_leaving = name == "leave"
            self._done.set()
        else:
            self.commands.do(name, argument)

    async def _read(self, lines: Lines) -> None:
        async for line in lines:
            try:
                self.on_line(line)
            except PackError as error:
                self.on_error(self.translator.error(error))
        self._input_has_ended = True
        self._mind_ended_input(self.person.snapshot())

    def _on_change(self, events: Sequence[TableEvent]) -> None:
        if self._room is None:  # the table is announced before anything that happens at it
            self._follow_room(self.person.snapshot())
        for event in events:
            self._report(event)
        if self._concerns != self.person.concerns:
            self._concerns = self.person.concerns
            self._follow_table(self.person.snapshot())

    def _follow_table(self, table: Snapshot) -> None:
        self._follow_room(table)
        if table.game and table.playing:
            self._follow_game(table.game)
        elif table.room and table.room.problem and not self._done.is_set():
            raise self._with_link(table.room.problem, table.invitation)
        self._mind_ended_input(table)

    def _with_link(self, problem: UserError, link: str) -> UserError:
        if not link:
            return problem
        why = self.translator.error(problem)
        return UserError("You can play at {link} in a browser. {why}", why=why, link=link)

    def _follow_room(self, table: Snapshot) -> None:
        room = table.room
        if table.is_knocking and not self._has_knocked:
            self._has_knocked = True
            self.on_notice(self.translator("Waiting for someone at the table to let you in…"))
        if room is None:
            return
        self._admitted.set()
        is_in = (room.has_me or table.game) and not room.problem
        ways_in = (table.address, table.code, table.link)
        if is_in and (room != self._room or ways_in != self._ways_in):
            self.on_room(table, room, self._room, moved=ways_in != self._ways_in)
            self._ways_in = ways_in
            self._room = room
        if is_in and room.watchers != self._watchers:
            self._watchers = room.watchers
            self.on_watchers(room)

    def _report(self, event: TableEvent) -> None:
        match event:
            case Event():
                self.on_event(event)
            case GameStarted():
                self._offered = self._hold_up = None
                self.translator = self.translator.for_game(event.info.texts)
                self.on_start(event)
            case ChatLine():
                self.on_chat(event)
            case Refusal(why) if not self.laptop.auto:
                self._offered = None
                self.on_error(self.translator.say(why))
            case Notice(what):
                self.on_notice(self.translator.say(what))
            case OpenMotion("rejoin") if self.laptop.auto:
                with suppress(UserError):  # the offer may have lapsed since
                    self.commands.do("rejoin")
            case OpenKnock():
                self.on_knock(event)
            case OpenMotion():
                self.on_motion(event)
            case Outcome():
                self.commands.look_up()
                self.on_over(event)
                if self.laptop.auto or not self.rematches or event.failed:
                    self._done.set()

    def _follow_game(self, game: GameSnapshot) -> None:
        is_others = game.hold_up and game.hold_up.kind in ("stalled", "slow", "absent")
        hold_up = game.hold_up if is_others else None
        if hold_up != self._hold_up:
            self.on_hold_up(hold_up, self._hold_up)
            self._hold_up = hold_up
        view = game.view
        offered = (view.ask, [move.id for move in view.moves])
        if view.moves and offered != self._offered:
            self.on_ask(view)
        if game.advice and (view.ask, game.advice) != self._advised:
            self._advised = (view.ask, game.advice)
            self.on_advice(game.advice)
        # A pause takes the moves away for a while. That alone is no reason to list them again.
        if view.moves or game.sending:
            self._offered = offered

    def _mind_ended_input(self, table: Snapshot) -> None:
        game = table.game
        if not (self._input_has_ended and game):
            return
        if game.outcome:
            self._done.set()
        elif table.solo and game.view.me in game.view.awaited and game.view.moves:
            raise UserError("The input has ended. To go on with this game, run: p2pcards resume")

"""What `--json` and `--plain` share: following a table as a stream of things to say."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import trio

from p2pcards.api import Event, PackError
from p2pcards.engine.view import View
from p2pcards.packs.options import listing
from p2pcards.session.controls import Controls
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.table.bodies import Motion
from p2pcards.table.member import Member
from p2pcards.table.room import Room
from p2pcards.table.roster import Roster
from p2pcards.trouble import Trouble
from p2pcards_protocol.lamport import Stamp

from .stdin import Lines
from .voice import Voice

_ADMISSION = 30.0


class LineClient(ABC):
    #: Whether to go back to the waiting room after a game.
    rematches: ClassVar[bool]

    def __init__(self, laptop: Laptop, session: Session) -> None:
        self.laptop, self.session, self.sitting = laptop, session, session.sitting
        self.controls = Controls(session)
        self.voice = Voice(laptop.settings.language)
        self._done = trio.Event()
        self._leaving = False
        self._input_ended = False
        self._room: Room | None = None
        self._member: Member | None = None
        self._heard = 0
        self._chat: object = None
        self._offered: object = None
        self._waiting: list[str] = []
        self._motions: set[Motion] = set()
        self._finished = False
        self._opening = trio.CancelScope()

    async def run(self, lines: Lines) -> None:
        self.session.on_step = self._follow
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.session.run)
            nursery.start_soon(self._read, lines)
            nursery.start_soon(self._watch_openings)
            with trio.move_on_after(_ADMISSION):
                await self.session.until(lambda: self.sitting.room)
            if self.sitting.room is None:
                raise Trouble("The table does not answer. Try again, or run: p2pcards doctor")
            await self._done.wait()
            if self._leaving:
                await self.session.leave()
            elif self._finished:
                await self.session.linger()
            nursery.cancel_scope.cancel()
        self.session.check_pack()

    @abstractmethod
    def on_room(self, room: Room, before: Room | None) -> None: ...

    @abstractmethod
    def on_start(self, member: Member) -> None: ...

    @abstractmethod
    def on_event(self, event: Event) -> None: ...

    @abstractmethod
    def on_ask(self, view: View) -> None: ...

    @abstractmethod
    def on_waiting(self, names: Sequence[str]) -> None: ...

    @abstractmethod
    def on_motion(self, motion: Motion, roster: Roster) -> None: ...

    @abstractmethod
    def on_chat(self, name: str, text: str) -> None: ...

    @abstractmethod
    def on_error(self, text: str) -> None: ...

    @abstractmethod
    def on_over(self, member: Member) -> None: ...

    @abstractmethod
    def on_line(self, line: str) -> None:
        """Raises `PackError`, to be reported."""

    def command(self, name: str, argument: str) -> None:
        """Something other than a move."""
        controls = self.controls
        commands: dict[str, Callable[[], None]] = {
            "start": controls.start,
            "bot": controls.add_bot,
            "remove": lambda: controls.remove(argument),
            "say": lambda: controls.chat(argument),
            "pause": lambda: controls.pause(True),
            "unpause": lambda: controls.pause(False),
            "lend": lambda: controls.propose("lend", argument),
            "drop": lambda: controls.propose("drop", argument),
            "stop": lambda: controls.propose("stop"),
            "back": controls.take_seat_back,
            "leave": lambda: self._end(leaving=True),
            "quit": self._end,
        }
        if name not in commands:
            raise Trouble("There is no such command. There are: {all}.", all=listing(commands))
        commands[name]()

    def _end(self, *, leaving: bool = False) -> None:
        self._leaving = leaving
        self._done.set()

    async def _read(self, lines: Lines) -> None:
        async for line in lines:
            try:
                self.on_line(line)
            except PackError as error:
                self.on_error(self.voice.trouble(error))
        self._input_ended = True
        self.session.poke()

    async def _watch_openings(self) -> None:
        """A delayed offer opens with no message to announce it."""
        while True:
            with trio.CancelScope() as self._opening:
                await trio.sleep_forever()
            self.session.poke()

    def _follow(self) -> None:
        sitting, member = self.sitting, self.sitting.member
        if sitting.misfit and not sitting.playing:
            raise sitting.misfit
        if sitting.room and (sitting.seated or member) and sitting.room != self._room:
            self.on_room(sitting.room, self._room)
            self._room = sitting.room
        if sitting.chat and sitting.chat[-1] is not self._chat:
            chat = list(sitting.chat)
            start = next((i + 1 for i, said in enumerate(chat) if said is self._chat), 0)
            for name, text, _ in chat[start:]:
                self.on_chat(name, text)
            self._chat = chat[-1]
        if member and not (self._finished and self._done.is_set()):
            self._follow_game(member, trio.current_time())

    def _follow_game(self, member: Member, now: float) -> None:
        match = member.ledger.match
        if member is not self._member:
            self._member, self._heard, self._offered, self._finished = member, 0, None, False
            texts = self.laptop.shelf.rulebook(match.rules.id).texts
            self.voice = Voice(self.laptop.settings.language, texts)
            self.on_start(member)
        for event in match.table.chronicle.heard_by(member.seat, self._heard):
            self.on_event(event)
        self._heard = len(match.table.chronicle.entries)
        while member.refusals:
            self._offered, refusal = None, member.refusals.pop(0)
            if not self.laptop.auto:
                self.on_error(self.voice(refusal.id, **refusal.args))
        for motion in member.ledger.roster.motions.keys() - self._motions:
            self.on_motion(motion, member.ledger.roster)
        self._motions = set(member.ledger.roster.motions)
        if (waiting := member.waiting_for(now)) != self._waiting:
            self._waiting = waiting
            self.on_waiting(waiting)
        if self.session.file and not self._finished:
            self._finished, self.sitting.at_scores = True, False
            self.on_over(member)
            if self.laptop.auto or not self.rematches or match.crash:
                self._done.set()
        elif member.may_move and not self.laptop.auto:
            self._offer(member, now)
        if self._input_ended and self._finished:
            self._done.set()

    def _offer(self, member: Member, now: float) -> None:
        try:
            view = member.view(now)
            offered = (view.ask, [move.id for move in view.moves])
        except Exception as error:
            member.fail(error)
            return
        if view.next_opening is not None:
            self._opening.deadline = member.clock.when(Stamp(view.ask, view.next_opening))
        if view.moves and offered != self._offered:
            self.on_ask(view)
        if view.moves or member.underway(member.seat):
            self._offered = offered
        if self._input_ended and self.sitting.solo and view.me in view.awaited and view.moves:
            raise Trouble("The input has ended. To go on with this game, run: p2pcards resume")

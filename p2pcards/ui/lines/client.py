"""What `--json` and `--plain` share: a table as a stream of reports, and lines to obey.

A screen draws each snapshot whole. A stream of lines has to say only what is new, so this compares
each snapshot with what has been reported so far.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import trio

from p2pcards.api import PackError
from p2pcards.errors import UserError, explanation
from p2pcards.language import Phrase
from p2pcards.session.client import Client
from p2pcards.session.commands import CloseScores, Quit
from p2pcards.session.snapshot import (
    Advice,
    GameSnapshot,
    GameStarted,
    Happening,
    HoldUp,
    Notice,
    Outcome,
    Refusal,
    RoomSnapshot,
    Snapshot,
    TableSnapshot,
    ViewSnapshot,
    WayIn,
)
from p2pcards.ui.translator import Translator

#: The seconds for which a table that does not answer is waited for.
_ADMISSION = 30.0
#: A knock gets this many seconds more. A table that is still there ends a knock after a minute.
_KNOCK = 40.0


@dataclass(frozen=True)
class RoomNews:
    """The waiting room has changed, or the way in has."""

    table: TableSnapshot
    room: RoomSnapshot
    before: RoomSnapshot | None
    has_new_way_in: bool


@dataclass(frozen=True)
class HoldUpNews:
    """Other laptops or absent people hold the game up, or do so no longer."""

    hold_up: HoldUp | None
    has_new_cause: bool


#: A `ViewSnapshot` is reported when there are new moves on offer.
Report = Happening | RoomNews | HoldUpNews | ViewSnapshot | Advice


@dataclass
class LineClient(ABC):
    """Follows the laptop's owner at one table, and reports each thing that is new."""

    #: Whether to go back to the waiting room after a game, and not to quit.
    offers_rematch: ClassVar[bool]

    client: Client
    lines: AsyncIterator[str]
    _is_done: bool = False
    _input_has_ended: bool = False
    _has_knocked: bool = False
    _room: RoomSnapshot | None = None
    _way_in: WayIn | None = None
    _offered: object = None
    _advised: object = None
    _hold_up: HoldUp | None = None

    def __post_init__(self) -> None:
        self.translator = Translator(self.client.laptop.language)

    @abstractmethod
    def report(self, news: Report) -> None:
        """Print one thing."""

    @abstractmethod
    def obey(self, line: str) -> None:
        """Raises `PackError` if the line is refused."""

    async def run(self) -> None:
        """Until cancelled. No line is read before there is a table to obey it at."""
        await self.client.feed.until(lambda: self.client.snapshot.table)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.client.follow, self._on_change)
            nursery.start_soon(self._read)
            with trio.move_on_after(_ADMISSION) as patience:
                await self.client.feed.until(
                    lambda: self.client.table.room or self.client.table.is_knocking
                )
                patience.deadline += _KNOCK
                await self.client.feed.until(lambda: self.client.table.room)
            if patience.cancelled_caught:
                raise UserError("The table does not answer. Try again, or run: p2pcards doctor")

    async def _read(self) -> None:
        async for line in self.lines:
            try:
                self.obey(line)
            except PackError as error:
                self.report(Refusal(explanation(error)))
        self._input_has_ended = True
        self._check_input_is_not_needed(self.client.table)

    def _on_change(self, snapshot: Snapshot, events: Sequence[Happening]) -> None:
        table = self.client.table
        for news in self._news(table, events):
            self.report(news)
        outcome = next((event for event in events if isinstance(event, Outcome)), None)
        if outcome and snapshot.table:
            self._is_done = outcome.failed or self.client.laptop.is_auto or not self.offers_rematch
            self.client.do(Quit() if self._is_done else CloseScores())
        if table.room and table.room.problem and not (table.playing or self._is_done):
            raise _cannot_play(table, table.room.problem)
        self._check_input_is_not_needed(table)

    def _news(self, table: TableSnapshot, events: Sequence[Happening]) -> Iterator[Report]:
        if self._room is None:  # the table is announced before anything that happens at it
            yield from self._room_news(table)
        for event in events:
            if isinstance(event, GameStarted):
                self._offered = self._hold_up = None
                self.translator = self.translator.for_game(event.info.texts)
            if isinstance(event, Refusal):
                self._offered = None  # so that the moves are offered again
            if not (isinstance(event, Refusal) and self.client.laptop.is_auto):
                yield event
        yield from self._room_news(table)
        if table.game and table.playing:
            yield from self._game_news(table.game)

    def _room_news(self, table: TableSnapshot) -> Iterator[Report]:
        room = table.room
        if table.is_knocking and not self._has_knocked:
            self._has_knocked = True
            yield Notice(Phrase("Waiting for someone at the table to let you in…"))
        is_in = room is not None and (room.has_me or table.game) and not room.problem
        if room and is_in and (room, table.way_in) != (self._room, self._way_in):
            yield RoomNews(table, room, self._room, has_new_way_in=table.way_in != self._way_in)
            self._room = room
            self._way_in = table.way_in

    def _game_news(self, game: GameSnapshot) -> Iterator[Report]:
        is_others_doing = game.hold_up and game.hold_up.kind in ("stalled", "slow", "absent")
        hold_up = game.hold_up if is_others_doing else None
        if hold_up != self._hold_up:
            causes = [each.sentence if each else None for each in (self._hold_up, hold_up)]
            self._hold_up = hold_up
            yield HoldUpNews(hold_up, has_new_cause=causes[0] != causes[1])
        view = game.view
        offered = (view.ask, [move.id for move in view.moves])
        if view.moves and offered != self._offered:
            yield view
        if game.advice and not game.advice.is_pending and (view.ask, game.advice) != self._advised:
            self._advised = (view.ask, game.advice)
            yield game.advice
        # A pause takes the moves away for a while. That alone is no reason to list them again.
        if view.moves or game.sending:
            self._offered = offered

    def _check_input_is_not_needed(self, table: TableSnapshot) -> None:
        """With no more input, quit after the game. A solo game would wait for a move for ever."""
        game = table.game
        if not (self._input_has_ended and game):
            return
        if game.outcome and not self._is_done:
            self._is_done = True
            self.client.do(Quit())
        elif table.solo and game.view.me in game.view.awaited and game.view.moves:
            raise UserError("The input has ended. To go on with this game, run: p2pcards resume")


def _cannot_play(table: TableSnapshot, problem: Phrase) -> UserError:
    if table.invitation is None:
        return UserError(problem.id, **problem.args)
    link = table.invitation.link
    return UserError("You can play at {link} in a browser. {why}", why=problem, link=link)

"""The one object that a front end is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import trio

from p2pcards.replica.people import LocalPerson
from p2pcards.table.table_state import TableState
from p2pcards_protocol.lamport import Stamp

from .clock import SteadyClock
from .commands import Commands
from .door_commands import open_knocks, removable
from .events import TableEvent
from .feed import EventFeed
from .game_snapshot import game_snapshot
from .page_port import link_to
from .room_snapshot import room_snapshot
from .snapshot import RoomSnapshot, Snapshot

if TYPE_CHECKING:
    from .network import TableNetwork


class Person:
    """A table from one person's place: a snapshot, the events so far, and commands.

    Reading takes nothing away, so several front ends can follow one person at once.
    """

    def __init__(
        self,
        table: TableState,
        person: LocalPerson,
        network: TableNetwork | None,
        clock: SteadyClock,
        commands: Commands,
    ) -> None:
        self._person = person
        self._clock = clock
        self.commands = commands
        #: Counts the changes, except mere play while this person has no move and nothing holds
        #: it up. A front end that does not draw the table needs no snapshot until it rises.
        self.concerns = 0
        self._next_opening = float("inf")
        self._table = table
        self._network = network
        self._feed = EventFeed(table, person)
        self._state: object = None
        self._progress: object = None
        self._room: RoomSnapshot | None = None
        self._room_source: object = None
        self._changed = trio.Event()

    @property
    def due(self) -> float:
        """When a delayed offer opens or a draft is handed in, which no message announces."""
        return min(self._next_opening, self.commands.draft.due)

    def snapshot(self) -> Snapshot:
        table = self._table
        network = self._network
        game = None
        if table.replica:
            now = self._clock.now()
            game = game_snapshot(table, table.replica, self._person, self.commands, now)
        return Snapshot(
            room=self._room_snapshot(),
            game=game,
            playing=table.playing,
            showing_game=table.waiting_room.is_busy,
            solo=table.solo,
            address=network.address if network else "",
            code=network.code if network else "",
            join_command=network.join_command if network else "",
            link=link_to(table.waiting_room.link, table.door.admissions),
            is_knocking=self._is_knocking,
            knocks=open_knocks(table, self._person),
            removable=tuple(removable(table, self._person).values()),
        )

    def events(self, cursor: int) -> Sequence[TableEvent]:
        """The events after the first `cursor`."""
        return self._feed.events[cursor:]

    @property
    def next_change(self) -> trio.Event:
        """It is set when there is a new snapshot to draw, or a new event."""
        return self._changed

    async def follow(self, on_change: Callable[[Sequence[TableEvent]], object]) -> None:
        """Call a function now and after every change, with the events that it has not had."""
        cursor = 0
        while True:
            changed = self._changed
            events = self.events(cursor)
            cursor += len(events)
            on_change(events)
            await changed.wait()

    def refresh(self, now: float) -> None:
        """After a step of the table: wake the followers, unless it was a mere heartbeat."""
        table = self._table
        self._feed.gather()
        address = self._network.address if self._network and not table.playing else ""
        room = (table.room, table.waiting_room.is_busy, table.waiting_room.incompatibility, address)
        door = (table.door.digest, [*table.door.knocks], self._is_knocking)
        laptop = (table.waiting_room.link, table.registry.state, door)
        game, is_involved = self._game_state(now)
        state = (room, laptop, game)
        progress = (len(self._feed.events), len(table.replica.ledger) if table.replica else 0)
        if (state, progress) == (self._state, self._progress):
            return
        if state != self._state or is_involved:
            self.concerns += 1
        self._state = state
        self._progress = progress
        self._changed.set()
        self._changed = trio.Event()

    @property
    def _is_knocking(self) -> bool:
        is_outside = self._table.door.admissions is None
        return is_outside and self._network is not None and self._network.entrance.has_knocked

    def _room_snapshot(self) -> RoomSnapshot | None:
        """During a game the room seldom changes, so its snapshot is made only when it has."""
        table = self._table
        problem = table.waiting_room.incompatibility
        replica = table.games.current
        seated = replica and [s.person for s in replica.ledger.roster.seats if not s.gone]
        people = (table.people.players, seated)
        source = (table.room, problem, people, table.registry.state, table.door.digest)
        if table.room and source != self._room_source:
            self._room_source = source
            self._room = room_snapshot(table, table.room, self._person)
        return self._room

    def _game_state(self, now: float) -> tuple[object, bool]:
        """A value that changes with the game's snapshot, other than by the clock or the log.

        With it comes whether this person is involved: they may move, or the game is held up.
        """
        table = self._table
        replica = table.games.current
        self._next_opening = float("inf")
        if replica is None:
            return None, True
        view = replica.view(self._person, now)
        opening = view.next_opening
        if opening is not None:
            self._next_opening = replica.time.when(Stamp(view.ask, opening))
        own_moves = len(replica.moves.underway(replica.seat_of(self._person)))
        owed = replica.attendance.awaited_stamps.get(self._person.id)
        hint = self.commands.hints.asked_in
        answers = (self._person.claims, len(self._person.put_off))
        mine = (replica.may_move(self._person), own_moves, opening, owed, hint, answers)
        stall = replica.stalls.stall(now)
        wishes = [here.game for here in table.laptops(now).values()] if stall else None
        slow = replica.stalls.slow(now)
        is_involved = bool(view.has_offers or stall or slow)
        absent = [seat.away for seat in replica.ledger.match.seats]
        is_involved = is_involved or any(absent)
        waits = (slow, replica.time.is_sure, stall, wishes, absent)
        state = (replica.spec.id, mine, waits, table.changes.offer)
        return state, is_involved

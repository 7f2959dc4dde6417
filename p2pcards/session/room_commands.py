"""What a room's keeper can do between games."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from p2pcards.api import Level, PackError
from p2pcards.errors import UserError
from p2pcards.formats.fields import MAX_SEATS
from p2pcards.packs.options import Value
from p2pcards.replica.people import LocalPerson
from p2pcards.room.compatibility import rules_of
from p2pcards.room.room import Room
from p2pcards.table.table_state import TableState

from .clock import SteadyClock

#: A second Start within so many seconds is the same wish again, and needs no refusal.
_DOUBLE_TAP = 3.0


def may_run_room(table: TableState, person: LocalPerson) -> bool:
    """Whoever sits at the keeper's laptop; if nobody plays there, its first guest who is there."""
    there = [player for player in table.people.players if player.connected]
    return not person.is_guest or there[:1] == [person]


class RoomCommands:
    """Each method raises a `PackError`, and changes nothing, if it cannot be done."""

    def __init__(
        self, table: TableState, person: LocalPerson, clock: SteadyClock, wake: Callable[[], None]
    ) -> None:
        self._person = person
        self._clock = clock
        self._table = table
        self._registry = table.registry
        self._wake = wake
        self._started = float("-inf")

    def start(self) -> None:
        now = self._clock.now()
        is_under_way = self._table.playing or self._table.changes.is_starting
        if is_under_way and now - self._started < _DOUBLE_TAP:
            return
        self._room()
        self._table.changes.start(now)
        self._started = now
        self._wake()

    def choose(self, game: str, usual: Mapping[str, Value]) -> dict[str, Value]:
        """Set the room for a game, with the options that it last had here, or else the `usual`."""
        room = self._room()
        book = self._registry.rulebook(game)
        earlier = self._table.waiting_room.earlier_options
        earlier[room.rules.game] = room.rules.options
        values = dict(usual)
        with suppress(KeyError, PackError):  # it is new here, or its pack has changed since
            values = book.complete(dict(earlier[game]))
        self._set(replace(room, rules=rules_of(book, values)))
        return values

    def set_option(self, name: str, typed: str) -> dict[str, Value]:
        """Set one option as `--set` would. Returns the values of all."""
        rules = self._room().rules
        book = self._registry.rulebook(rules.game)
        texts = {name: str(value) for name, value in rules.options} | {name: typed}
        values = book.choose(texts, self._registry.languages)
        self._set(replace(self._room(), rules=rules_of(book, values)))
        return values

    def add_bot(self) -> None:
        room = self._room()
        game = self._registry.rulebook(room.rules.game).game
        if len(room.players) + len(room.bots) >= min(game.players[-1], MAX_SEATS):
            raise UserError("The table is full.")
        self._set(room.with_bot(Level.NORMAL))

    def set_level(self, name: str, level: Level) -> None:
        room = self._room()
        bots = (replace(bot, level=level) if bot.name == name else bot for bot in room.bots)
        self._set(replace(room, bots=tuple(bots)))

    def remove_bot(self, name: str) -> None:
        room = self._room()
        bots = tuple(bot for bot in room.bots if bot.name != name)
        if bots == room.bots:
            raise UserError("Nobody here is called {name}.", name=name)
        self._set(replace(room, bots=bots))

    def _room(self) -> Room:
        table = self._table
        is_keeper = table.waiting_room.is_keeper and may_run_room(table, self._person)
        if not (table.room and is_keeper) or table.playing or table.changes.is_starting:
            raise UserError("Only whoever opened the table can do that, between games.")
        return table.room

    def _set(self, room: Room) -> None:
        self._table.waiting_room.room = room
        self._wake()

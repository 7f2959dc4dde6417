"""All that a player can do at a table. The screen, `--plain` and `--json` share it."""

from collections.abc import Mapping

import trio
from msgspec.structs import replace

from p2pcards.api import Level, Role
from p2pcards.engine.moves import RefusedError
from p2pcards.packs.options import Value
from p2pcards.table.bodies import Back, Body, Motion, MotionKind, Pause
from p2pcards.table.charter import MAX_SEATS, Robot
from p2pcards.table.member import Member
from p2pcards.table.room import Room
from p2pcards.table.sitting import rules_of
from p2pcards.trouble import Trouble

from .session import Session

_CATCH_LOCK = 3.0


class Controls:
    """Each method raises `Trouble` if it cannot be done."""

    def __init__(self, session: Session) -> None:
        self._catch_unlocks = float("-inf")
        self._session = session
        self._sitting = session.sitting

    # In a game

    def move(self, move_id: str, text: str = "") -> None:
        try:
            self._member().move(move_id, text, trio.current_time())
        except RefusedError as refusal:
            raise Trouble(str(refusal)) from None
        self._session.poke()

    def shout(self) -> None:
        if not self._try(Role.SHOUT):
            raise Trouble("There is nothing to call now.")

    @property
    def catch_is_locked(self) -> bool:
        return trio.current_time() < self._catch_unlocks

    def catch(self) -> None:
        """A false catch locks the key, so that hammering it loses to paying attention."""
        if self.catch_is_locked or not self._try(Role.CATCH):
            self._catch_unlocks = trio.current_time() + _CATCH_LOCK
            raise Trouble("Nobody to catch. That key is locked for 3 seconds.")

    def pause(self, on: bool) -> None:
        self._write(Pause(on))

    def take_seat_back(self) -> None:
        self._write(Back())

    def propose(self, kind: MotionKind, name: str = "") -> None:
        roster = self._member().ledger.roster
        seated = {roster.names[k].lower(): k for k in roster.locks if k not in roster.gone}
        if kind != "stop" and name.lower() not in seated:
            raise Trouble("Nobody here is called {name}.", name=name)
        self._write(Motion(kind, b"" if kind == "stop" else seated[name.lower()]))

    def chat(self, text: str) -> None:
        self._sitting.say(text, trio.current_time())
        self._session.poke()

    # In the waiting room

    def start(self) -> None:
        self._room()
        self._sitting.start(trio.current_time())
        self._session.poke()

    def choose(self, game: str, values: Mapping[str, Value]) -> None:
        self._set(replace(self._room(), rules=rules_of(self._sitting.shelf.rulebook(game), values)))

    def add_bot(self, level: Level = Level.NORMAL) -> None:
        room = self._room()
        seats = min(self._sitting.shelf.rulebook(room.rules.game).game.players[-1], MAX_SEATS)
        if len(room.players) + len(room.bots) >= seats:
            raise Trouble("The table is full.")
        self._set(room.with_bot(level))

    def change_bot(self, old: Robot, new: Robot | None) -> None:
        bots = (new if bot == old else bot for bot in self._room().bots)
        self._set(replace(self._room(), bots=tuple(bot for bot in bots if bot)))

    def remove(self, name: str) -> None:
        room = self._room()
        keys = [g.key for g in room.guests if g.name == name and g.key != room.keeper]
        bots = tuple(bot for bot in room.bots if bot.name != name)
        if not keys and bots == room.bots:
            raise Trouble("Nobody here is called {name}.", name=name)
        self._set(replace(room, banned=(*room.banned, *keys)[-256:], bots=bots))

    def _try(self, role: Role) -> bool:
        moves = self._member().view(trio.current_time()).moves
        if move := next((m for m in moves if m.role is role and not m.text), None):
            self.move(move.id)
        return move is not None

    def _member(self) -> Member:
        if not (self._sitting.member and self._sitting.playing):
            raise Trouble("No game is being played.")
        return self._sitting.member

    def _write(self, body: Body) -> None:
        if (member := self._member()).seat is None:
            raise Trouble("Only players can do that.")
        member.write(body, trio.current_time())
        self._session.poke()

    def _room(self) -> Room:
        if not (self._sitting.room and self._sitting.keeping) or self._sitting.playing:
            raise Trouble("Only whoever opened the table can do that, between games.")
        return self._sitting.room

    def _set(self, room: Room) -> None:
        self._sitting.room = room
        self._session.poke()

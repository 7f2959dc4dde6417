"""A whole evening from one seed: a waiting room, games and rematches, with faults and then without.

When the faults stop, whoever remains must finish their game, by themselves or by going on. Then all
must meet in the waiting room, and play one more game together.
"""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from p2pcards.errors import UserError
from p2pcards.formats.bodies import Back, Motion, Pause, Vote
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.packs.options import Value
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.room.compatibility import rules_of
from p2pcards.room.room import BotSpec, Room
from p2pcards.table.table_state import TableState

from .faults import Faults
from .gathering import Gathering
from .inspector import Inspector
from .machine import DiskFullError, Machine
from .players import Players
from .programme import Programme
from .raft_checks import ViolationError
from .stress_game import stress_registry

_STORM_SECONDS = 20
_PACE = 0.1
#: Far longer than any of the games takes.
_CALM_SECONDS = 600
#: How long people look at a stalled game before they go on.
_PATIENCE = 4
#: How long they miss someone before they let a bot play. On some evenings that outlasts the minute
#: for which a deal waits.
_LONGINGS = (6, 6, 6, 20, 75)


class Evening:
    """The laptops, their faults, and what the people do besides making moves."""

    def __init__(self, seed: int) -> None:
        programme = Programme.of(seed)
        self.gathering = Gathering(
            stress_registry(), seed, sealed=programme.sealed, slow_disks=seed % 3 == 0
        )
        self.faults = Faults(self.gathering)
        players = Players(self.gathering, haste=1 if programme.game == "stress" else 4)
        self._inspector = Inspector(self.gathering, self.faults, players)
        self._random = self.gathering.random
        self._stalled_since: dict[Replica, float] = {}
        self._longing = self._random.choice(_LONGINGS)
        self._starts_games = True
        self._is_calm = False
        self._set_game(programme.game, programme.options)
        for number in range(programme.laptops):
            machine = self.gathering.add()
            if self._random.random() < 0.3:
                self.faults.bring_guest(machine)
                machine.plays = number == 0 or self._random.random() < 0.6
            self.gathering.boot(machine)

    def play(self) -> None:
        """Raises `ViolationError`."""
        gathering = self.gathering
        self._mind_tables()
        while gathering.time < _STORM_SECONDS:
            gathering.run(self._random.expovariate(1 / 1.2))
            self.faults.strike()
        self.faults.calm()
        self._is_calm = True
        self._starts_games = False
        self._wait_until(self._all_are_in_one_room, "the games did not end once the faults stopped")
        before = {machine: len(machine.disk.archives) for machine in self._remaining}
        self._set_game("stress", {})
        self._starts_games = True
        self._wait_until(self._anyone_plays, "no game began once the faults stopped")
        self._starts_games = False
        self._wait_until(self._all_are_in_one_room, "the last game did not end")
        last = [machine.disk.archives[count:] for machine, count in before.items()]
        if not all(last) or len({games[-1][0].spec.id for games in last}) > 1:
            raise ViolationError("someone was left out of the last game")
        self._inspector.conclude()

    def _set_game(self, game: str, options: dict[str, Value]) -> None:
        book = stress_registry().rulebook(game)
        self._rules = rules_of(book, book.complete(options))
        count = max(self._random.randrange(2), book.game.players[0] - 1)
        self._bots = tuple(BotSpec(f"Robo {n + 1}") for n in range(count))

    @property
    def _remaining(self) -> list[Machine]:
        return [machine for machine in self.gathering.machines if not machine.is_gone]

    def _wait_until(self, condition: Callable[[], bool], complaint: str) -> None:
        for _ in range(2 * _CALM_SECONDS):
            if condition():
                return
            self.gathering.run(0.5)
        raise ViolationError(complaint)

    def _anyone_plays(self) -> bool:
        return any(machine.table and machine.table.playing for machine in self._remaining)

    def _all_are_in_one_room(self) -> bool:
        remaining = self._remaining
        if self._anyone_plays() or self.gathering.running != remaining:
            return False
        rooms = {machine.table.room for machine in remaining if machine.table}
        room = rooms.pop()
        is_starting = any(each.table and each.table.changes.is_starting for each in remaining)
        if rooms or room is None or is_starting:
            return False
        ready = {attendee.key for attendee in room.attendees if attendee.readiness == "ready"}
        return ready == {machine.identity.key for machine in remaining}

    # What the people do, once a second

    def _mind_tables(self) -> None:
        gathering = self.gathering
        gathering.after(1, self._mind_tables)
        for machine in self._remaining:
            if machine.table is None and self._is_calm:
                gathering.boot(machine)
            if machine.table and machine.is_running:
                with gathering.guard(machine):
                    self._mind_table(machine, machine.table)
                gathering.wake(machine)

    def _mind_table(self, machine: Machine, table: TableState) -> None:
        now = machine.now(self.gathering.time)
        machine.guests = {id: n for id, n in machine.guests.items() if id in table.people.guests}
        if replica := table.games.current:
            self._mind_game(table, replica, now)
            return
        table.waiting_room.is_busy = False
        if not any(other.table and other.table.room for other in self._remaining):
            key = machine.identity.key
            table.waiting_room.room = Room("Kitchen", key, self._rules, _PACE)
        may_start = table.waiting_room.is_keeper and not table.changes.is_starting
        if self._starts_games and may_start and self.gathering.time and table.room:
            table.waiting_room.room = replace(table.room, rules=self._rules, bots=self._bots)
            try:
                table.changes.start(now)
            except DiskFullError:
                raise
            except UserError:  # not everyone is ready
                return
            table.speak_up()

    def _mind_game(self, table: TableState, replica: Replica, now: float) -> None:
        ledger = replica.ledger
        if table.changes.offer and self._random.random() < 0.3:
            table.changes.change_over(now)
            return
        if replica.stalls.stall(now):
            self._go_on(table, replica, now)
            return
        self._stalled_since.pop(replica, None)
        if replica.outbox.pending or not replica.caught_up:
            return
        for person in (each for each in table.people.players if each.connected):
            if replica.seat_of(person) is not None:
                self._mind_seat(replica, person, now)
        if ledger.referee.is_deserted:
            self._decide_as_owner(replica, now)

    def _mind_seat(self, replica: Replica, person: LocalPerson, now: float) -> None:
        ledger = replica.ledger
        seat = ledger.roster.find(person.id)
        if ledger.paused_by:
            replica.write(Pause(False, person.id_in_entries), now)
        elif seat and seat.lent:
            replica.write(Back(person.id_in_entries), now)
        missed = [Motion("lend", each.person) for each in self._long_missed(replica, now)]
        for motion in (*_claims(replica), *missed):
            if person.id not in ledger.membership.motions.votes.get(motion, ()):
                replica.write(Vote(motion, person.id_in_entries), now)

    def _decide_as_owner(self, replica: Replica, now: float) -> None:
        """No player is there. Whoever has come back gets their seat, or the game is stopped."""
        waited = [now - since for since in replica.attendance.vacant_since.values()]
        ends = [Motion("stop")] if min(waited, default=0) >= 3 * self._longing else []
        for motion in (*_claims(replica), *ends):
            replica.write(Vote(motion), now)

    def _long_missed(self, replica: Replica, now: float) -> list[SeatRecord]:
        vacant = replica.attendance.vacant_since.items()
        return [seat for seat, since in vacant if now - since >= self._longing and not seat.lent]

    def _go_on(self, table: TableState, replica: Replica, now: float) -> None:
        if now - self._stalled_since.setdefault(replica, now) < _PATIENCE:
            return
        for person in dict.fromkeys((*table.people.players, table.people.own)):
            with suppress(UserError):  # they are only watching
                table.changes.go_on(person, now)
        table.speak_up()


def _claims(replica: Replica) -> list[Motion]:
    return [motion for motion in replica.ledger.membership.motions.votes if motion.kind == "move"]


def report(seed: int) -> str | None:
    """What went wrong in one evening, if anything."""
    try:
        Evening(seed).play()
    except Exception as error:
        again = f"python -m tests.simulator --seed {seed} --evenings 1"
        return f"{type(error).__name__}: {error}. Replay it with: {again}"
    return None

"""Simulated people, who see what their screens show and take their time."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from p2pcards.api import Bot, Level, Plan, SearchBot
from p2pcards.engine.legal_moves import Details
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking
from p2pcards.engine.view import View
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards_protocol.lamport import Stamp

from .gathering import Gathering
from .machine import Machine

#: How long a guest's page shows everything after its laptop does.
_PAGE_LAG = 0.08
#: Nobody presses a key sooner than this after opening a lid.
_WAKING_UP = 1.2


@dataclass(frozen=True)
class Shout:
    """When a person first saw a race, and when they shouted, in true time."""

    machine: Machine
    seat: int
    shown: float
    made: float

    @property
    def reaction(self) -> float:
        return self.made - self.shown


class Players:
    """Makes every person's moves, and keeps their true reaction times."""

    def __init__(self, gathering: Gathering, haste: float = 1) -> None:
        """With `haste`, people think so many times faster."""
        self._haste = haste
        self.shouts: dict[tuple[bytes, int], list[Shout]] = {}  #: By game and ask.
        self._gathering = gathering
        self._random = gathering.random
        self._shown: dict[tuple[bytes, bytes, int], float] = {}
        self._thinking: dict[LocalPerson, tuple[Replica, int]] = {}
        gathering.watchers.append(self._look)

    def _look(self, machine: Machine) -> None:
        table = machine.table
        replica = table.games.current if table else None
        if table is None or replica is None:
            return
        self._report_pages(machine, replica, table.people.guests)
        match = replica.ledger.match
        ask = match.timeline.ask
        for person in table.people.players:
            lag = _PAGE_LAG if person.keeps_own_time else 0
            self._shown.setdefault((replica.spec.id, person.id, ask), self._gathering.time + lag)
            is_thinking = self._thinking.get(person) == (replica, ask)
            if not is_thinking and person.connected and self._has_moves(machine, replica, person):
                self._thinking[person] = (replica, ask)
                is_slow = self._random.random() < 0.1
                seconds = lag + self._random.uniform(0.2, 4 if is_slow else 0.9) / self._haste
                self._gathering.after(seconds, partial(self._act, machine, replica, person, ask))

    def _has_moves(self, machine: Machine, replica: Replica, person: LocalPerson) -> bool:
        now = machine.now(self._gathering.time)
        request = replica.ledger.match.request
        seat = replica.seat_of(person)
        if not (isinstance(request, Asking) and any(each.seat == seat for each in request.offers)):
            return False
        return replica.may_move(person) and bool(replica.view(person, now).moves)

    def _plan(self, machine: Machine, replica: Replica, view: View) -> Plan | None:
        """Mostly what the game's bot would do, so that the game gets somewhere."""
        is_careless = self._random.random() < 0.1
        kind = Bot if is_careless else replica.ledger.match.rules.bot
        bot = kind(Level.NORMAL, self._random, machine.registry.word_lists)
        return bot.rule_of_thumb(view) if isinstance(bot, SearchBot) else bot.choose(view)

    def _report_pages(
        self, machine: Machine, replica: Replica, guests: dict[bytes, LocalPerson]
    ) -> None:
        for id in replica.attendance.awaited_stamps:
            if id in guests and guests[id].connected:
                self._read_page(machine, replica, guests[id])
                self._gathering.wake(machine, _PAGE_LAG)

    def _read_page(self, machine: Machine, replica: Replica, guest: LocalPerson) -> None:
        ask, ms = replica.time.stamp_at(machine.now(self._gathering.time))
        guest.stamp = max(guest.stamp, Stamp(ask, max(0, ms - round(1000 * _PAGE_LAG))))

    def _act(self, machine: Machine, replica: Replica, person: LocalPerson, ask: int) -> None:
        gathering = self._gathering
        if machine.table is None or machine.table.games.current is not replica:
            return
        if machine.is_asleep or gathering.time - machine.disturbed < _WAKING_UP:
            gathering.after(_WAKING_UP, partial(self._act, machine, replica, person, ask))
            return
        if self._thinking.get(person) != (replica, ask):
            return
        del self._thinking[person]
        now = machine.now(gathering.time)
        view = replica.view(person, now)
        gathering.wake(machine)
        if view.ask != ask or not (person.connected and view.moves):
            return
        if (plan := self._plan(machine, replica, view)) is None:
            return
        move = plan.move
        details = Details(plan.text, [card.id for card in plan.cards], plan.amount, plan.fields)
        if person.keeps_own_time:
            self._read_page(machine, replica, person)
        with suppress(RefusedError):
            replica.move(person, move.id, details, now)
            seat = replica.seat_of(person)
            if move.name == "slap" and seat is not None:
                shown = self._shown[replica.spec.id, person.id, ask]
                shout = Shout(machine, seat, shown, gathering.time)
                self.shouts.setdefault((replica.spec.id, ask), []).append(shout)

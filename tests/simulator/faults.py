"""Everything that goes wrong in an evening."""

from collections.abc import Callable
from functools import cache, partial

from p2pcards.formats.bodies import Motion, MotionKind, Pause, Vote
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.replica.people import LocalPerson

from .gathering import CALM_DELAY, Gathering
from .machine import Machine
from .stress_game import stress_registry

_MAX_MACHINES = 6
_HANDOVER = 10.0
_GUESTS = ("Pia", "Mia", "Tom", "Uwe", "Zoe")


class Faults:
    """Picks a fault at a time. It remembers when the network was last bad, and for whom."""

    def __init__(self, gathering: Gathering) -> None:
        self.told: list[str] = []
        self.changed_rules = False
        self._guest_names = list(_GUESTS)
        self._gathering = gathering
        self._random = gathering.random
        self._bad_weather = float("-inf")
        self._healed: dict[tuple[Machine, Machine], float] = {}
        self._menu: list[Callable[[Machine], None]] = [
            *[self._sleep, self._reboot, self._heal] * 4,
            *[self._crash, self._split, self._behead, self._weather, self._vote] * 2,
            *[self._leave, self._die, self._block, self._black_out, self._arrive, self._pause],
            *[self._fill_disk, self._damage_file, self._change_rules],
            *[self._lock_phone, self.bring_guest] * 2,
            *[self._change_laptop, self._take_phone_home],
        ]
        if gathering.slow_disks:
            self._menu += [self._cut_power_in_a_sync] * 6
        self._doomed: set[Machine] = set()
        gathering.watchers.append(self._strike_the_doomed)

    def strike(self) -> None:
        machine = self._random.choice([m for m in self._gathering.machines if not m.is_gone])
        fault = self._random.choice(self._menu)
        self.told.append(f"{self._gathering.time:.1f} {fault.__name__.strip('_')} {machine.name}")
        fault(machine)

    def calm(self) -> None:
        """Mend the network, the disks and the packs. Sleepers wake in their own time."""
        gathering = self._gathering
        self._set_cuts(set())
        self._set_weather(0, CALM_DELAY)
        self._doomed.clear()
        for machine in gathering.machines:
            machine.disk.is_full = False
            if machine.registry is not stress_registry():
                machine.registry = stress_registry()
                gathering.switch_off(machine)

    def was_unreachable(self, one: Machine, other: Machine, since: float) -> bool:
        gathering = self._gathering
        is_stormy = gathering.loss > 0 or gathering.delay != CALM_DELAY
        if is_stormy or self._bad_weather >= since:
            return True
        ways = ((one, other), (other, one))
        return any(w in gathering.cuts or self._healed.get(w, float("-inf")) >= since for w in ways)

    # Laptops

    def _crash(self, machine: Machine) -> None:
        self._gathering.switch_off(machine)

    def _reboot(self, machine: Machine) -> None:
        off = [m for m in self._gathering.machines if m.table is None and not m.is_gone]
        machine = self._random.choice(off or [machine])
        machine.disk.is_full = False
        self._gathering.boot(machine)

    def _black_out(self, _machine: Machine) -> None:
        for machine in self._gathering.machines:
            if not machine.is_gone:
                self._gathering.boot(machine)

    def _sleep(self, machine: Machine) -> None:
        seconds = self._random.choice([0.7, 3, 3, 10, 10, 25, 70])
        clock_stops = self._random.random() < 0.5
        for sleeper in dict.fromkeys([machine, self._random.choice(self._gathering.machines)]):
            self._gathering.sleep(sleeper, seconds, clock_stops=clock_stops)

    def _die(self, machine: Machine) -> None:
        if self._others_remain(machine):
            machine.is_gone = True
            self._gathering.switch_off(machine)

    def _leave(self, machine: Machine) -> None:
        table = machine.table
        if table is None or machine.is_asleep or not self._others_remain(machine):
            return
        gathering = self._gathering
        for person in table.people.players:
            table.leave(person, machine.now(gathering.time))
        machine.is_gone = machine.is_leaving = True
        gathering.wake(machine)
        deadline = gathering.time + _HANDOVER

        def go_when_done() -> None:
            if machine.table and table.games.has_left():
                table.games.walk_away()
            elif machine.table and gathering.time < deadline:
                gathering.after(0.1, go_when_done)
                return
            gathering.switch_off(machine)

        gathering.after(0.1, go_when_done)

    def _arrive(self, _machine: Machine) -> None:
        if len(self._gathering.machines) < _MAX_MACHINES:
            self._gathering.boot(self._gathering.add())

    def _others_remain(self, machine: Machine) -> bool:
        """Someone with a seat has to be left, or there is nothing to check."""
        others = (m for m in self._gathering.machines if m is not machine and not m.is_gone)
        return any(other.plays for other in others)

    # Disks and packs

    def _fill_disk(self, machine: Machine) -> None:
        machine.disk.is_full = True

    def _cut_power_in_a_sync(self, machine: Machine) -> None:
        self._doomed.add(machine)

    def _strike_the_doomed(self, machine: Machine) -> None:
        if machine in self._doomed and machine.disk.is_syncing and self._random.random() < 0.3:
            self._doomed.remove(machine)
            self._gathering.after(0, partial(self._restart, machine))

    def _restart(self, machine: Machine) -> None:
        if machine.is_running and not machine.is_gone:
            self._gathering.boot(machine)

    def _damage_file(self, machine: Machine) -> None:
        """A damaged file fails its checksums, so the laptop comes back as someone new."""
        self._gathering.switch_off(machine)
        machine.disk.files = []

    def _change_rules(self, machine: Machine) -> None:
        self.changed_rules = True
        machine.registry = edited_registry()
        self._gathering.boot(machine)

    # People

    def _vote(self, machine: Machine) -> None:
        replica = machine.table.games.current if machine.table else None
        if replica is None:
            return
        kinds: list[MotionKind] = ["lend", "drop"]
        target = self._random.choice(replica.ledger.roster.seats).person
        motion = Motion(self._random.choice(kinds), target)
        for voter in self._gathering.running:
            if voter is machine or self._random.random() < 0.8:
                self._write(voter, partial(Vote, motion))

    def _pause(self, machine: Machine) -> None:
        self._write(machine, partial(Pause, True))

    def _write(self, machine: Machine, body: Callable[[bytes], Vote | Pause]) -> None:
        table = machine.table
        replica = table.games.current if table and machine.is_running else None
        for person in table.people.players if table else ():
            if replica and replica.seat_of(person) is not None:
                replica.write(body(person.id_in_entries), machine.now(self._gathering.time))
                self._gathering.wake(machine)

    def bring_guest(self, machine: Machine) -> None:
        if len(machine.guests) < 2 and self._guest_names:
            self._gathering.bring_guest(machine, self._guest_names.pop(0))

    def _lock_phone(self, _machine: Machine) -> None:
        if guests := self._guests():
            _, guest = self._random.choice(guests)
            guest.connected = False
            seconds = self._random.choice([1, 4, 10, 10, 25, 70])
            self._gathering.after(seconds, partial(setattr, guest, "connected", True))

    def _take_phone_home(self, _machine: Machine) -> None:
        for machine, guest in self._guests()[:1]:
            if machine.table and machine.is_running:
                machine.guests.pop(guest.id, None)
                machine.table.leave(guest, machine.now(self._gathering.time))
                self._gathering.wake(machine)

    def _change_laptop(self, to: Machine) -> None:
        """Someone whose laptop is off opens the page of another. The first may come back."""
        for machine in self._gathering.machines:
            if machine.table is None and machine.guests and to.is_running:
                _, name = machine.guests.popitem()
                self._gathering.bring_guest(to, name)
                return

    def _guests(self) -> list[tuple[Machine, LocalPerson]]:
        tables = [(machine, machine.table) for machine in self._gathering.running if machine.table]
        return [(machine, guest) for machine, t in tables for guest in t.people.guests.values()]

    # The network

    def _split(self, _machine: Machine) -> None:
        machines = self._gathering.machines
        self._isolate(self._random.sample(machines, self._random.randint(1, len(machines))))

    def _behead(self, _machine: Machine) -> None:
        tables = [(machine, machine.table) for machine in self._gathering.running]
        self._isolate([m for m, t in tables if t and t.replica and t.replica.raft.leading])

    def _isolate(self, side: list[Machine]) -> None:
        machines = self._gathering.machines
        self._set_cuts({(a, b) for a in machines for b in machines if (a in side) != (b in side)})

    def _block(self, machine: Machine) -> None:
        other = self._random.choice(self._gathering.machines)
        self._set_cuts({*self._gathering.cuts, (machine, other)})

    def _heal(self, _machine: Machine) -> None:
        self._set_cuts(set())
        self._set_weather(0, CALM_DELAY)

    def _weather(self, _machine: Machine) -> None:
        loss = self._random.choice([0, 0.05, 0.2, 0.4])
        self._set_weather(loss, self._random.choice([0.02, 0.1, 0.4]))

    def _set_cuts(self, cuts: set[tuple[Machine, Machine]]) -> None:
        self._healed |= dict.fromkeys(self._gathering.cuts, self._gathering.time)
        self._gathering.cuts = cuts

    def _set_weather(self, loss: float, delay: float) -> None:
        gathering = self._gathering
        if gathering.loss or gathering.delay != CALM_DELAY:
            self._bad_weather = gathering.time + 8 * gathering.delay  # what is in the air is late
        gathering.loss = loss
        gathering.delay = delay


class _EditedRulebook(Rulebook):
    """The same game, from a file with another comment in it."""

    def fingerprint(self, values: object) -> bytes:
        return bytes(32)


@cache
def edited_registry() -> PackRegistry:
    registry = PackRegistry()
    books = stress_registry().rulebooks.items()
    registry.rulebooks = {
        id: _EditedRulebook(book.game, book.origins, book.house_rules) for id, book in books
    }
    return registry

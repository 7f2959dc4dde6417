"""Simulated laptops at one table, and the network between them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random

from p2pcards.checker.world import NAMES, Schedule
from p2pcards.errors import UserError
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.jobs import BackgroundJob
from p2pcards.replica.people import LocalPerson
from p2pcards.table.messages import TableMessage, TablePost

from .machine import Machine

CALM_DELAY = 0.005


class Gathering(Schedule):
    """Steps each running machine when it is due, and carries its messages."""

    def __init__(
        self, registry: PackRegistry, seed: object, *, sealed: bool, slow_disks: bool = False
    ) -> None:
        super().__init__()
        self.random = Random(f"evening {seed}")
        self.machines: list[Machine] = []
        self.cuts: set[tuple[Machine, Machine]] = set()
        self.loss = 0.0
        self.delay = CALM_DELAY
        self.watchers: list[Callable[[Machine], None]] = []  #: Called after each step.
        self.stops: list[tuple[Machine, UserError]] = []  #: Programs that ended with an error.
        self.people: dict[bytes, LocalPerson] = {}  #: All who have been at any laptop, by id.
        self.slow_disks = slow_disks
        #: Called with each message as it leaves its machine.
        self.taps: list[Callable[[Machine, TableMessage], None]] = []
        self._registry = registry
        self._sealed = sealed

    @property
    def running(self) -> list[Machine]:
        return [machine for machine in self.machines if machine.is_running]

    def add(self) -> Machine:
        machine = Machine(NAMES[len(self.machines)], self._registry, self.random)
        machine.disk.is_quick = not self.slow_disks
        self.machines.append(machine)
        return machine

    def boot(self, machine: Machine) -> None:
        self.switch_off(machine)
        with self.guard(machine):
            table = machine.boot(self.time, sealed=self._sealed)
            self.people |= {person.id: person for person in table.people.players}
        self.wake(machine)

    def bring_guest(self, machine: Machine, name: str) -> None:
        id = self.random.randbytes(16)
        machine.guests[id] = name
        if machine.table:
            self.people[id] = machine.table.people.guests[id] = LocalPerson.guest(id, name)

    def switch_off(self, machine: Machine) -> None:
        machine.table = None
        machine.disk.lose_power()
        machine.disturbed = self.time

    def sleep(self, machine: Machine, seconds: float, *, clock_stops: bool) -> None:
        table = machine.table

        def wake_up() -> None:
            if machine.table is table and machine.is_asleep:
                machine.lose_time(seconds if clock_stops else 0)
                machine.is_asleep = False
                machine.disturbed = self.time
                machine.wakes = float("inf")
                self.wake(machine)

        if machine.is_running:
            machine.is_asleep = True
            self.after(seconds, wake_up)

    def wake(self, machine: Machine, seconds: float = 0) -> None:
        if self.time + seconds < machine.wakes:
            machine.wakes = self.time + seconds
            self.after(seconds, partial(self._step, machine))

    @contextmanager
    def guard(self, machine: Machine) -> Iterator[None]:
        """An error that a player would be shown ends that laptop's program."""
        try:
            yield
        except UserError as error:
            self.stops.append((machine, error))
            self.switch_off(machine)

    def _step(self, machine: Machine) -> None:
        table = machine.table
        if table is None or machine.is_asleep or self.time < machine.wakes:
            return
        machine.wakes = float("inf")
        with self.guard(machine):
            self._post(machine, table.step(machine.now(self.time)))
            for job in table.replica.jobs.hand_over() if table.replica else ():
                self.after(self.random.uniform(0, 0.02), partial(self._finish, machine, job))
            self.wake(machine, max(1e-4, machine.seconds_until(table.due, self.time)))
            for watch in self.watchers:
                watch(machine)

    def _post(self, sender: Machine, posts: list[TablePost]) -> None:
        for to, message in posts:
            for tap in self.taps:
                tap(sender, message)
            for other in self.machines:
                if other is not sender and to in (None, other.identity.key):
                    self._send(sender, other, message)

    def _send(self, sender: Machine, receiver: Machine, message: TableMessage) -> None:
        is_lost = self.loss and self.random.random() < self.loss
        if sender.table and sender.table.door.has_removed(receiver.identity.key):
            if receiver.table and (sender, receiver) not in self.cuts:  # as a handshake would say
                receiver.table.door.is_shut_out = True
            return
        if receiver.is_running and not is_lost and (sender, receiver) not in self.cuts:
            # Bad weather also reorders.
            is_calm = self.delay == CALM_DELAY
            delay = CALM_DELAY if is_calm else self.random.expovariate(1 / self.delay)
            self.after(delay, partial(self._deliver, sender.identity.key, receiver, message))

    def _deliver(self, sender: bytes, receiver: Machine, message: TableMessage) -> None:
        table = receiver.table
        if table is None or receiver.is_asleep:
            return
        with self.guard(receiver):
            self._post(receiver, table.receive(sender, message, receiver.now(self.time)))
            self.wake(receiver, max(0, receiver.seconds_until(table.due, self.time)))

    def _finish(self, machine: Machine, job: BackgroundJob) -> None:
        job.run()
        self.wake(machine)

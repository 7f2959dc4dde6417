"""Simulated laptops with a waiting room. Every message goes through the wire format."""

from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.people import LocalPerson
from p2pcards.room.compatibility import rules_of
from p2pcards.room.room import BotSpec, Room
from p2pcards.session.commands import MakeMove, read_command
from p2pcards.session.handler import carry_out
from p2pcards.session.participant import Participant
from p2pcards.table.messages import TableMessage
from p2pcards_protocol.wire import decode_any, encode
from tests.simulator.gathering import Gathering
from tests.simulator.players import Players
from tests.simulator.stress_game import stress_registry


class Lounge(Gathering):
    """The first to be named opens the table. Unless `idle`, everyone plays when asked."""

    def __init__(
        self, *names, game="stress", options=(), bots=(), sealed=True, idle=False, seed=0, pack=None
    ):
        registry = PackRegistry(extra=pack) if pack else stress_registry()
        super().__init__(registry, seed, sealed=sealed)
        self.sent = []
        for name in names:
            self.arrive(name)
        if not idle:
            self.begin_to_play()
        book = registry.rulebook(game)
        rules = rules_of(book, book.complete(dict(options)))
        opener = self.machines[0]
        room = Room("Kitchen", opener.identity.key, rules, 0.3, bots=tuple(map(BotSpec, bots)))
        opener.table.waiting_room.room = room
        self.run(1)

    def begin_to_play(self):
        Players(self)

    def arrive(self, name):
        machine = self.add()
        machine.name = name
        self.boot(machine)
        return machine

    def bring_guests(self, machine, *names):
        guests = [LocalPerson.guest(self.random.randbytes(16), name) for name in names]
        machine.guests |= {guest.id: guest.name for guest in guests}
        machine.table.people.guests |= {guest.id: guest for guest in guests}
        self.run(1)
        return guests

    def participant(self, machine, guest=None):
        """What the session would keep for a guest, or for the laptop's owner."""
        person = guest or machine.table.people.own
        participant = Participant(
            machine.table, person, lambda: self.now(machine), lambda: self.wake(machine)
        )
        participant.refresh()
        return participant

    def do(self, machine, command, text="", guest=None):
        """Give a command, or the one that a tag and a text stand for, and let a second pass."""
        if isinstance(command, str):
            command = read_command({"do": command, "text": text})
        carry_out(command, None, self.participant(machine, guest))
        self.run(1)

    def move(self, machine, move, text=""):
        ask = self.screen(machine).game.view.ask
        carry_out(MakeMove(move, ask, text), None, self.participant(machine))

    def screen(self, machine, guest=None):
        return self.participant(machine, guest).snapshot

    def now(self, machine):
        return machine.now(self.time)

    def start(self):
        """Start a game, and return the machines once all that are there have entered it."""
        (keeper,) = (each for each in self.running if each.table.waiting_room.is_keeper)
        keeper.table.changes.start(self.now(keeper))
        keeper.table.speak_up()
        self.wake(keeper)
        self.until(lambda: all(each.table.playing for each in self.running))
        return self.machines

    def until(self, condition, seconds=10):
        assert self.run(seconds, condition)

    def go_on(self, *machines):
        for machine in machines:
            machine.table.changes.go_on(machine.table.people.own, self.now(machine))
            machine.table.speak_up()
            self.wake(machine)

    def write(self, machine, body):
        machine.table.replica.write(body, self.now(machine))
        self.wake(machine)

    def leave(self, machine):
        machine.table.leave(machine.table.people.own, self.now(machine))
        self.wake(machine)

    def stall(self, machine):
        return machine.table.replica.stalls.stall(self.now(machine))

    def cut_off(self, machine):
        self.cuts |= {(a, b) for a in self.machines for b in self.machines if machine in (a, b)}

    def finish(self, seconds=600):
        """Play to the end, and return the game as everyone saved it."""
        self.until(lambda: not any(each.table.playing for each in self.running), seconds)
        saved = [each.disk.archives[-1][0] for each in self.running]
        assert len({(each.spec.id, each.scores) for each in saved}) == 1
        assert self.stops == []
        return saved[0]

    def _send(self, sender, receiver, message):
        self.sent.append((sender, receiver, message))
        super()._send(sender, receiver, decode_any(encode(message), TableMessage))


def can_shout(table):
    return any(move.takes_text for move in table.game.view.moves)


def ledger(machine):
    return machine.table.replica.ledger


def said(machine, *kinds):
    events = ledger(machine).match.event_log.heard_by(None)
    return [(event.kind, event.seat) for event in events if event.kind in kinds]

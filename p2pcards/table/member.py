"""One laptop in one game: its log, its ledger, its clock and its own entries."""

from dataclasses import dataclass
from functools import partial
from random import Random

from p2pcards.api import PackError, Text
from p2pcards.engine.inputs import Action
from p2pcards.engine.match import Crash
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.view import View
from p2pcards.packs.shelf import Shelf
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.lamport import Clock, Stamp
from p2pcards_protocol.raft import Ack, Log, Raft, quorum

from .bodies import Body, Join, Play
from .charter import Charter
from .chores import LIGHT, Chore, Chores
from .clerk import Clerk
from .disk import Disk, Notes
from .duties import Duties
from .ledger import Ledger, Reading
from .messages import Beat, GameMessage, Propose, Settled
from .outbox import MAX_PENDING, Outbox
from .peers import AWAY, Peers

BEAT = 0.5
_FOLD_AT_ONCE = 100

#: A message, and whom it is for. None is everyone.
Post = tuple[bytes | None, GameMessage]


@dataclass(frozen=True)
class Habits:
    name: str = ""  #: To sit down under as a latecomer. Without one, this laptop only watches.
    auto: bool = False  #: A bot plays this laptop's own seat.
    pace: float = 1


class Member:
    #: A laptop need not check the proofs that it made. Only the tests' cheats know better.
    _trusts_itself = True

    def __init__(
        self,
        charter: Charter,
        shelf: Shelf,
        identity: Identity,
        disk: Disk,
        habits: Habits,
        random: Random,
        now: float,
    ) -> None:
        records, notes = disk.load()
        self.shelf, self.identity, self.habits, self.random = shelf, identity, habits, random
        self.now = now
        self.ledger = Ledger(charter, shelf, identity.unlock)
        log = Log([player.key for player in charter.players], records, notes.checked)
        self.raft = Raft(identity.key, log, random, now, notes.term, notes.vote)
        self.clock = Clock(now, notes.stamp)
        self.outbox = Outbox(identity, self.ledger, notes)
        self.peers = Peers(now)
        self.chores = Chores()
        self.refusals: list[Text] = []
        self.local_crash: Crash | None = None
        self.fork: bytes | None = None
        self._duties = Duties(self)
        self._clerk: Clerk | None = None
        self._disk, self._saved = disk, notes
        self._checked, self._flawed = notes.checked, set(notes.flawed)
        self._checking = False
        self._returning = bool(records)  # and so behind the others' clocks
        self.next_beat = now
        self._beaten: object = None
        self._posts: list[Post] = []

    # What the player sees

    @property
    def seat(self) -> int | None:
        return self.ledger.roster.seat_of(self.identity.key)

    @property
    def has_part(self) -> bool:
        """Whether the game counts on this laptop, or soon may."""
        me, roster = self.identity.key, self.ledger.roster
        applying = any(isinstance(each.body, Join) for each in self.outbox.pending)
        return (
            applying or me in roster.locks or me in roster.hopefuls or self.raft.log.may_stand(me)
        )

    @property
    def caught_up(self) -> bool:
        return len(self.ledger) >= max(self.raft.log.settled, self.raft.leader_settled)

    @property
    def may_move(self) -> bool:
        ledger = self.ledger
        mine = self.seat is not None and self.identity.key not in ledger.roster.lent
        return mine and self._ready and not ledger.referee.paused_by

    @property
    def _ready(self) -> bool:
        return self.caught_up and (not self._returning or self._knows_the_time)

    @property
    def suspects(self) -> list[bytes]:
        """Members who were caught cheating."""
        named = {fault.author for fault in self.ledger.match.faults}
        audited = [key for key, name in self.ledger.roster.names.items() if name in named]
        return [*self.ledger.cheats, *audited]

    def waiting_for(self, now: float) -> list[str]:
        """Who is missing, if there is no quorum without them."""
        voters, names = self.raft.log.voters, self.ledger.roster.names
        others = [key for key in voters if key != self.identity.key]
        missing = [key for key in others if now - self.peers.last(key) >= AWAY]
        if self.ledger.closed:
            return []
        if len(voters) - len(missing) >= quorum(len(voters)):
            stalled = self.caught_up and self.ledger.end is None
            missing = self.ledger.dealer.stalled_by() if stalled else []
        return [names[key] for key in missing if key in names and key != self.identity.key]

    def all_know_the_end(self, now: float) -> bool:
        alive = (self.peers.beats.get(key) for key in self.peers.alive(now))
        return self.ledger.closed and all(heard and heard.beat.closed for heard in alive)

    def underway(self, seat: int | None) -> list[Action]:
        """A seat's moves from this laptop that have not applied yet."""
        queue = self.ledger.referee.order.queue
        queued = [each.move for each in queue if each.author == self.identity.key]
        bodies = (each.body for each in self.outbox.pending)
        sent = [body.action for body in bodies if isinstance(body, Play)]
        return [action for action in (*queued, *sent) if action.seat == seat]

    def view(self, now: float, seat: int | None = None) -> View:
        seat = self.seat if seat is None else seat
        taken = {action.offer for action in self.underway(seat)}
        return View(self.ledger.match, seat, self.clock.read(now).ms, taken)

    # What the player does

    def move(self, move_id: str, text: str, now: float) -> None:
        """Raises `RefusedError`."""
        if self.ledger.referee.paused_by:
            raise RefusedError("The game is paused.")
        if self._returning and not self._knows_the_time:
            raise RefusedError("Still finding the others.")
        if self.identity.key in self.ledger.roster.lent:
            raise RefusedError("A bot has your seat. Take it back first.")
        self.play(self.view(now).action(move_id, text), now)

    def play(self, action: Action, now: float) -> None:
        self.write(Play.of(action), now)

    def write(self, body: Body, now: float, duty: object = None) -> None:
        room = len(self.outbox.pending) < MAX_PENDING and not self.ledger.closed
        if room and not self.outbox.write(body, self.clock.read(now), duty):
            self.fail(PackError("a pile is too large to be dealt sealed"))

    def fail(self, error: Exception) -> None:
        self._duties.fail(error)

    # The shell's side

    def receive(self, sender: bytes, message: GameMessage, now: float) -> None:
        """Raises `WireError` if the sender is at fault."""
        self.peers.hear(sender, message, now)
        log = self.raft.log
        match message:
            case Beat():
                self._on_beat(sender, message)
            case _ if self.ledger.closed or self.fork:
                pass
            case Propose(entries):
                if clerk := self._leading():
                    clerk.admit(sender, entries, self.clock.read(now))
            case _ if not (isinstance(message, Ack) or self._trusts(sender)):
                pass
            case Settled(start, records):
                if start <= log.settled:
                    self.raft.adopt(start, records, now)
                    self.next_beat = now
            case _:
                self.raft.receive(sender, message, now)

    def step(self, now: float) -> list[Post]:
        """Do all that is due, save what must be saved, and only then return what to send."""
        self.now = now
        self.chores.conclude()
        self._fold()
        if not (self.ledger.closed or self.fork):
            self._set_clock(now)
            if self._ready:
                self._duties.perform(now)
            self._replicate(now)
            self._save()
        self._beat(now)
        posts, self._posts = self._posts, []
        return posts

    @property
    def due(self) -> float:
        """When to `step` again, if nothing arrives and no chore ends."""
        if self.ledger.closed or self.fork:
            return self.next_beat
        if len(self.ledger) < self.raft.log.settled and not self._checking:
            return self.now
        clerk = self._leading()
        dues = [self.next_beat, self.raft.due, clerk.due if clerk else self.next_beat]
        dues += [self._duties.due] if self.caught_up else []
        return min(*dues, self.outbox.due if self.raft.leader else self.next_beat)

    def _on_beat(self, sender: bytes, beat: Beat) -> None:
        ledger = self.ledger
        if ledger.differs(beat.length, beat.hash):
            if sender in ledger.roster.locks and not ledger.closed:
                self.fork, self._beaten = sender, None
        elif ledger.closed and beat.length < len(ledger) and not beat.busy:
            records = self.raft.log.batch(beat.length, len(ledger))
            self._posts.append((sender, Settled(beat.length, records)))

    def _trusts(self, key: bytes) -> bool:
        """Whether a key is a voter, or one that our log is too old to know of."""
        voted = self.raft.log.ever_voted
        beats = self.peers.beats.items()
        return voted(key) or any(key in heard.beat.voters for by, heard in beats if voted(by))

    def _leading(self) -> Clerk | None:
        if not self.raft.leading:
            self._clerk = None
        elif self._clerk is None or self._clerk.term != self.raft.term:
            self._clerk = Clerk(self.raft, self.ledger, self.peers)
        return self._clerk

    def _fold(self) -> None:
        ledger, log, clerk = self.ledger, self.raft.log, self._leading()
        for _ in range(_FOLD_AT_ONCE):
            place = len(ledger)
            if place >= log.settled or self._checking or ledger.closed or self.fork:
                break
            known = place < self._checked and place not in self._flawed
            verified = clerk is not None and place in clerk.verified
            reading = ledger.read(log.records[place], trusted=known or verified)
            mine = reading.entry is not None and reading.entry.author == self.identity.key
            if known or (mine and self._trusts_itself):
                self._take(reading, reading.flaw)
            else:
                self._checking = True
                slow = reading.claim is not None and reading.claim.faces > LIGHT
                self.chores.start(
                    Chore(place, reading.check, partial(self._take, reading)), slow=slow
                )
        self.outbox.prune()

    def _take(self, reading: Reading, flaw: str) -> None:
        ledger, self._checking = self.ledger, False
        ledger.take(reading, flaw)
        self.fork = self.fork or ledger.fork
        if len(ledger) > self._checked:
            self.refusals += [why for to, why in ledger.referee.refusals if to == self.identity.key]
        ledger.referee.refusals.clear()

    def _set_clock(self, now: float) -> None:
        ledger, me = self.ledger, self.identity.key
        ask, running = ledger.match.table.timeline.ask, ledger.referee.paused_by is None
        self.clock.reach(Stamp(ask, 0), now)
        self.clock.run(running, now)
        away = me in ledger.roster.locks and me not in ledger.roster.present
        if not (self._returning or away):
            return
        # Time away counts, or a restart in mid-race would win it.
        for key, heard in self.peers.beats.items():
            if key in ledger.roster.locks and heard.beat.stamp.ask == ask:
                since = round(1000 * (now - heard.at)) if running else 0
                self.clock.reach(Stamp(ask, heard.beat.stamp.ms + since), now)
        if self.caught_up and self.raft.leader and self._knows_the_time:
            self._returning = False

    @property
    def _knows_the_time(self) -> bool:
        others = [key for key in self.raft.log.voters if key != self.identity.key]
        return not others or any(key in self.peers.beats for key in others)

    def _replicate(self, now: float) -> None:
        raft, stamp = self.raft, self.clock.read(now)
        if raft.leader and (entries := self.outbox.to_send((raft.leader, raft.term), now)):
            if clerk := self._leading():
                clerk.admit(raft.me, entries, stamp)
            else:
                self._posts.append((raft.leader, Propose(entries)))
        if clerk := self._leading():
            clerk.keep_order(stamp, now)
        self._posts += raft.outgoing(now, self.peers.alive(now))

    def _save(self) -> None:
        raft, log, outbox, saved = self.raft, self.raft.log, self.outbox, self._saved
        promised = (raft.term, raft.vote, outbox.number)
        if log.saved == len(log) and promised == (saved.term, saved.vote, saved.number):
            return
        checked = max(self._checked, len(self.ledger))
        flawed = tuple(sorted({*self._flawed, *self.ledger.flaws}))
        pending = tuple(each.signed for each in outbox.pending)
        notes = Notes(raft.term, raft.vote, checked, flawed, outbox.number, outbox.stamp, pending)
        self._disk.write(log.saved, log.records[log.saved :], notes)
        log.saved, self._saved = len(log), notes

    def _beat(self, now: float) -> None:
        ledger = self.ledger
        if now >= self.next_beat or self._beaten != ledger.closed:
            busy = bool(self.chores.running) or len(ledger) < self.raft.log.settled
            stamp, voters = self.clock.read(now), self.raft.log.voters
            beat = Beat(len(ledger), ledger.hashes[-1], stamp, busy, ledger.closed, voters)
            self._posts.append((None, beat))
            self.next_beat, self._beaten = now + BEAT, ledger.closed

"""One laptop in one game.

The shell calls `receive` for each message, and `step` when something has happened or `due` has
come. A step goes through the parts in a fixed order:

1. Take the records that have settled into the ledger.
2. Set the race clock.
3. Let the bots, the attendance and the automatic replies write entries.
4. Send our entries to the leader, or as leader append them, and let Raft replicate.
5. Begin to save the term, the vote, the log and our own entries.

A message that promises something is returned only once that is on the disk, which may be in a later
step. `saver.py` says why.

Most messages only carry the log along, and settle nothing yet. They need no whole step: after one
of those, the table calls `replicate` alone.
"""

from random import Random

from p2pcards.engine.legal_moves import Details
from p2pcards.engine.moves import OPENED_ALREADY, TOO_LATE, RefusedError
from p2pcards.engine.view import View
from p2pcards.errors import Crash, UserError
from p2pcards.formats.bodies import Body, Join, Play
from p2pcards.formats.spec import GameSpec
from p2pcards.gamelog.ledger import Ledger
from p2pcards.gamelog.referee import RefusedEntry
from p2pcards.language import Phrase
from p2pcards.packs.registry import PackRegistry
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.raft import HEARTBEAT, Ack, Append, Log, Raft
from p2pcards_protocol.raft.log import batch
from p2pcards_protocol.sealed.memo import Memo

from .attendance import Applications, Attendance
from .auto_replies import AutoReplies, DealWork
from .bot_runner import BotRunner
from .disk import Disk
from .jobs import BackgroundJobs
from .leader import Leader
from .log_reader import LogReader, settle_signed_end
from .messages import Beat, GameMessage, Post, Propose, Settled
from .moves import OwnMoves
from .outbox import Outbox
from .peers import AWAY, Peers, difference, reason_to_stop
from .people import LocalPeople, LocalPerson
from .saver import Saver
from .stalls import StallWatch
from .timekeeper import Timekeeper

BEAT = HEARTBEAT


class Replica:
    """Holds the parts of a laptop's share in a game together, and steps them in order."""

    def __init__(
        self,
        spec: GameSpec,
        registry: PackRegistry,
        identity: Identity,
        disk: Disk,
        people: LocalPeople,
        random: Random,
        now: float,
    ) -> None:
        records, stored = disk.load()
        me = identity.key
        ledger = Ledger(spec, registry, identity.card_secret, Memo(disk.memo_pages()))
        log = Log([member.key for member in spec.members], records, stored.checked)
        settle_signed_end(log, ledger)
        self.key = me
        self.spec = spec
        self.rulebook = registry.rulebook(spec.game)
        self.ledger = ledger
        self.raft = Raft(me, log, random, now, stored.term, stored.vote)
        self.peers = Peers(now)
        self.jobs = BackgroundJobs()
        self.reader = LogReader(me, ledger, log, self.jobs, stored)
        self.time = Timekeeper(me, ledger, self.raft, self.peers, stored.stamp, now)
        self.outbox = Outbox(identity, ledger, self.time, stored)
        self.moves = OwnMoves(identity, ledger, self.outbox, self.time, random)
        self.applications = Applications(identity, ledger, self.outbox, self.peers, self.time)
        self.attendance = Attendance(
            me, ledger, self.outbox, self.moves, self.time, people, self.applications
        )
        self.bots = BotRunner(
            me, ledger, self.moves, self.time, registry, people, self.jobs, random
        )
        self.stalls = StallWatch(me, ledger, self.raft, self.peers, self.outbox, self.time)
        self.next_beat = now
        self.has_been_in_step = False  #: With a leader, at any time since this program started.
        self._deal_work = DealWork(
            me, ledger, self.reader, self.outbox, self.jobs, self.time, random
        )
        self._replies = AutoReplies(
            identity,
            ledger,
            self.reader,
            self._deal_work,
            self.outbox,
            self.jobs,
            self.time,
            registry,
            random,
        )
        self._rules = self.rulebook.fingerprint(ledger.match.setup.options)
        self._leader: Leader | None = None
        self._people = people
        self._saver = Saver(
            disk,
            self.raft,
            self.reader,
            self.outbox,
            self.time,
            ledger.dealer.memo,
            self.jobs,
            stored,
        )
        self._told_closed = False
        self._current_ask: int | None = None
        self._posts: list[Post] = []

    # Where this laptop stands

    def seat_of(self, person: LocalPerson) -> int | None:
        return self.ledger.roster.seat_of(person.id, self.key)

    @property
    def has_part(self) -> bool:
        """Whether the game counts on this laptop, keeps a seat for it, or soon may."""
        roster = self.ledger.roster
        me = self.key
        is_applying = any(isinstance(each.body, Join) for each in self.outbox.pending)
        has_applied = any(each.laptop == me for each in roster.applicants.values())
        is_listed = me in roster.card_keys or bool(roster.served_by(me))
        return is_applying or has_applied or is_listed or self.raft.log.may_stand(me)

    @property
    def known_settled(self) -> int:
        """How many records are known to have settled, whether or not this laptop has them yet."""
        return max(self.raft.log.settled, self.raft.leader_settled)

    @property
    def caught_up(self) -> bool:
        return len(self.ledger) >= self.known_settled

    @property
    def refusals(self) -> list[RefusedEntry]:
        """Why some of this laptop's entries did not count, from the oldest on."""
        return self.reader.refusals

    def may_move(self, person: LocalPerson) -> bool:
        """Once we have caught up with an ask, it stays open even if the ledger lags a little."""
        is_current = self.caught_up or self._current_ask == self.ledger.match.timeline.ask
        return is_current and self._why_not_move(person) is None

    @property
    def crash(self) -> Crash | None:
        """How the pack failed, here or on every laptop."""
        return self.outbox.failure or self.ledger.match.crash

    def has_lost_seat(self, person: LocalPerson) -> bool:
        """Whether a person's seat has gone to another device, in this game or in an ancestor."""
        roster = self.ledger.roster
        if any(seat.person == person.id for seat in roster.seats):
            return False
        name = person.last_name
        is_anothers = person.has_sat_in(self.spec) and name in self.spec.names
        has_successor = is_anothers and any(s.name == name and s.person for s in roster.seats)
        return has_successor or person.id in roster.moved

    def all_know_the_end(self, now: float) -> bool:
        beats = (self.peers.beats[key].beat for key in self.peers.alive(now))
        return self.ledger.closed and all(beat.closed for beat in beats)

    # What a player does

    def view(self, person: LocalPerson, now: float) -> View:
        return self.moves.view(self.seat_of(person), now)

    def move(self, person: LocalPerson, move_id: str, details: Details, now: float) -> None:
        """Raises `RefusedError`."""
        self.time.advance(now)
        if why := self._why_not_move(person):
            raise why
        action = self.view(person, now).action(move_id, details)
        self.moves.play(action, person if person.keeps_own_time else None)

    def write(self, body: Body, now: float) -> None:
        self.time.advance(now)
        self.outbox.write(body)

    # What the shell does

    def receive(self, sender: bytes, message: GameMessage, now: float) -> None:
        """Raises `WireError` if the sender is at fault."""
        self.time.advance(now)
        self.peers.hear(sender, now)
        match message:
            case Beat():
                self._on_beat(sender, message, now)
            case _ if self.ledger.closed or sender not in self.peers.beats:
                pass
            case Propose(entries):
                if leader := self._leading():
                    leader.admit(sender, entries, self.time.stamp)
            case _ if not (isinstance(message, Ack) or self._trusts(sender, now)):
                pass
            case Settled(start, records):
                if start <= self.raft.log.settled:
                    self.raft.adopt(start, records, now)
                    self.next_beat = now
            case _:
                self.raft.receive(sender, message, now)

    def is_routine(self, sender: bytes, message: GameMessage) -> bool:
        """Whether a message needs no step of its own, because `replicate` can deal with it."""
        raft = self.raft
        if self.ledger.closed or not self.time.is_sure or sender not in self.peers.beats:
            return False
        match message:
            case Beat():
                return not message.closed
            case Append(term, records=records):
                calls_for_a_stamp = bool(records) and self._replies.stamps_early
                return (sender, term) == (raft.leader, raft.term) and not calls_for_a_stamp
            case Ack(term):
                return raft.leading and term == raft.term
        return isinstance(message, Propose)

    def replicate(self, now: float) -> list[Post]:
        """Let Raft speak, begin to save, and return the messages that need not wait for the disk.

        This is the last part of a step. After a routine message it is also called alone.
        """
        leader = self._leading()
        is_gathering = leader is not None and leader.is_gathering(now)
        appends: list[Post] = []
        for post in self.raft.outgoing(now, self.peers.alive(now), sends_records=not is_gathering):
            if isinstance(post[1], Append):
                appends.append(post)
            else:
                self._saver.hold([post])
        if not appends:  # otherwise `due` calls for a step, once they are on their way
            self._saver.save()
        return appends + self._saver.release()

    def step(self, now: float) -> list[Post]:
        """Do all that is due, and return what to send.

        Raises `UserError` if this laptop cannot go on with the game.
        """
        self.time.advance(now)
        self.jobs.conclude()
        self._saver.note_sync()
        leader = self._leading()
        self.reader.take_settled(leader.verified if leader else ())
        self.outbox.prune()
        for late in self.outbox.take_back_late_cards():
            self.refusals.append(RefusedEntry(self.key, late.seat, Phrase(TOO_LATE)))
        if not self.reader.is_behind:
            self._mind_people()
        if not self.ledger.closed:
            self._check_own_state(now)
            self.time.keep_time(caught_up=self.caught_up)
            if self._is_ready:
                self._current_ask = self.ledger.match.timeline.ask
                self._write_unasked()
            self._deal_work.work_ahead()
            self.stalls.observe(now)
            self._propose(now)
            if now >= self.next_beat:
                self.raft.beat_now()
            self._posts += self.replicate(now)
        if self.ledger.closed and not self._told_closed:
            self._refuse_unsent_answers()
        if now >= self.next_beat or self._told_closed != self.ledger.closed:
            # It goes first, because nobody listens to a laptop whose beat they have not had.
            self._posts.insert(0, (None, self.beat()))
            self.next_beat = now + BEAT
            self._told_closed = self.ledger.closed
        posts = self._posts
        self._posts = []
        return posts

    @property
    def due(self) -> float:
        """When to `step` again, if nothing arrives and no job ends."""
        if self.ledger.closed:
            return self.next_beat
        can_read_on = self.reader.is_behind and not self.reader.checking
        if can_read_on or self.jobs.has_new or self._saver.is_due:
            return self.time.now
        dues = [self.next_beat, self.raft.due]
        if leader := self._leading():
            dues += [leader.due, leader.gathers_until]
        if self._is_ready and self.ledger.end is None:
            dues += [self._replies.due, self.bots.due, self.attendance.due]
        if self.raft.leader:
            dues.append(self.outbox.due)
        return min(dues)

    def beat(self) -> Beat:
        ledger = self.ledger
        differing = self.peers.differing.items()
        ignored = [k for k, (_, h) in differing if ledger.differs(h.beat.length, h.beat.hash)]
        return Beat(
            length=len(ledger),
            hash=ledger.hashes[-1],
            rules=self._rules,
            stamp=self.time.stamp,
            sure=self.time.is_sure,
            busy=bool(self.jobs.running) or self.reader.is_behind,
            closed=ledger.closed,
            voters=self.raft.log.voters,
            ignores=tuple(ignored[:32]),
        )

    @property
    def _is_ready(self) -> bool:
        return self.caught_up and self.time.is_sure

    def _why_not_move(self, person: LocalPerson) -> RefusedError | None:
        seat = self.seat_of(person)
        if seat is None:
            return RefusedError("Only players can do that.")
        if self.ledger.paused_by:
            return RefusedError("The game is paused.")
        if not self.time.is_sure:
            return RefusedError("Still finding the others.")
        if self.ledger.roster.seats[seat].lent:
            return RefusedError("A bot has your seat. Take it back first.")
        return None

    def _on_beat(self, sender: bytes, beat: Beat, now: float) -> None:
        ledger = self.ledger
        is_new = sender not in self.peers.beats and sender not in self.peers.differing
        differs = difference(beat, self.key, ledger, self._rules)
        self.peers.hear_beat(sender, beat, differs, now)
        if is_new:
            self._posts.append((sender, self.beat()))
        if sender == self.raft.leader:
            # We beat when the leader does. Beats that cross acknowledge each other, and a laptop
            # that wakes once for all of them has less to do than one that wakes for each.
            is_nearly_due = self.next_beat - now < BEAT / 2
            self.next_beat = now if is_nearly_due else now + BEAT
        if ledger.closed and not (differs or beat.busy) and beat.length < len(ledger):
            records = batch(self.raft.log.records, beat.length, len(ledger))
            self._posts.append((sender, Settled(beat.length, records)))

    def _trusts(self, key: bytes, now: float) -> bool:
        """Whether a key is a voter's: by our own log, or by the beat of a voter who is further."""
        is_voter = self.raft.log.may_stand
        if is_voter(key):
            return True
        beats = self.peers.beats.items()
        recent = (heard.beat for by, heard in beats if is_voter(by) and now - heard.at < AWAY)
        return any(key in beat.voters and beat.length > len(self.ledger) for beat in recent)

    def _leading(self) -> Leader | None:
        if not self.raft.leading:
            self._leader = None
        elif self._leader is None or self._leader.term != self.raft.term:
            self._leader = Leader(self.raft, self.ledger, self.peers)
        return self._leader

    def _check_own_state(self, now: float) -> None:
        ledger = self.ledger
        if self._is_ready and self.raft.leader:
            self.has_been_in_step = True
        if self.peers.differing:
            is_new = not self.has_been_in_step
            why = reason_to_stop(self.peers, ledger, self.raft.log, now, has_just_come=is_new)
            if why:
                raise why
        is_replayed = len(ledger) >= self.reader.checked and not ledger.match.crash
        if is_replayed and self.time.floor.ask > ledger.match.timeline.ask:
            raise UserError(
                "The game's rules have changed on this laptop since the game began, so it cannot go"
                " on. Put the earlier version of the pack back, and run: p2pcards resume"
            )

    def _mind_people(self) -> None:
        roster = self.ledger.roster
        for person in self._people.players:
            if seat := roster.find(person.id):
                person.last_game = self.spec.id
                person.last_name = seat.name
                person.claims = b""
            elif self.caught_up and self.ledger.end is None:
                self.applications.mind_claim(person)

    def _refuse_unsent_answers(self) -> None:
        """Refuse the secret answers that never got into the log, which is now closed."""
        for play in (each.body for each in self.outbox.pending if isinstance(each.body, Play)):
            if play.action.envelope:
                self.refusals.append(RefusedEntry(self.key, play.seat, Phrase(OPENED_ALREADY)))

    def _write_unasked(self) -> None:
        if self.ledger.end is None:
            try:
                if self.outbox.failure is None:
                    self.bots.run()
            except Exception as error:  # from an offer's condition, which no bot can get round
                self.outbox.fail(error)
            self.attendance.write()
        self._replies.write()

    def _propose(self, now: float) -> None:
        """Give our entries to the leader, which may be this laptop."""
        raft = self.raft
        entries = self.outbox.to_send((raft.leader, raft.term), now) if raft.leader else ()
        if leader := self._leading():
            leader.admit(self.key, entries, self.time.stamp)
            # Whoever comes back with a quorum gets a moment to be heard before being called away.
            listening_since = max(self.peers.listening_since, self.stalls.last_without_quorum)
            leader.keep_order(self.time.stamp, now, listening_since)
            if entries:
                self._saver.save()  # on a quick disk, they can then go out in this step
        elif entries:
            self._saver.hold([(raft.leader, Propose(entries))])

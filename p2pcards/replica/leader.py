"""The leader's whole job: append entries in their authors' order, and note who is away."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from p2pcards.formats.bodies import AWAY_NOTE, ENTRY, RETIRE_NOTE, Note
from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Raft, Record
from p2pcards_protocol.sealed.steps import Help
from p2pcards_protocol.wire import WireError, encode

from .jobs import small_opening
from .outbox import MAX_PENDING
from .peers import AWAY, Peers

#: How far an entry's stamp may be ahead of the leader's own clock, in milliseconds.
MAX_AHEAD = 60_000
LONGEST_JOB = 60.0
#: The seconds for which a member that serves nobody keeps its vote while it is away.
_RETIRE_AFTER = 30.0
#: How many entries a laptop may write from outside the game, to ask for seats.
_MAX_IGNORED = 256
#: The most seconds for which the first parts of an opening wait for the rest.
_GATHER = 0.05


@dataclass
class _Debt:
    """A reply that a member owes. `what` changes whenever the member or the game makes progress."""

    what: object
    since: float
    idle_since: float


class Leader:
    """What a laptop does while it leads, beyond Raft. One lives for one term.

    It appends each author's entries in the order of their numbers, with none left out or repeated.
    It calls a member away that has been silent, or has owed an automatic reply, for too long.
    """

    def __init__(self, raft: Raft, ledger: Ledger, peers: Peers) -> None:
        self.term = raft.term
        self.due = float("inf")
        self.gathers_until = float("inf")
        self.verified: set[int] = set()  #: Places whose signatures were checked on the way in.
        self._raft = raft
        self._ledger = ledger
        self._peers = peers
        self._numbers = dict(ledger.numbers)
        self._debts: dict[bytes, _Debt] = {}
        self._noted: dict[bytes, int] = {}
        self._gathered_step = 0  # the latest step of the dealer's whose parts have been sent
        for record in raft.log.records[len(ledger) :]:
            with suppress(WireError):
                entry = Entry.read(record.payload[1:])
                if (entry.game, entry.number) == (ledger.id, self._numbers.get(entry.author, 0)):
                    self._numbers[entry.author] = entry.number + 1

    def admit(self, sender: bytes, entries: Sequence[bytes], clock: Stamp) -> None:
        """Append a laptop's entries to the log. Raises `WireError` for a forged one.

        An entry that is only out of turn is skipped, since its author will send it again.
        """
        ledger = self._ledger
        if sender not in ledger.roster.card_keys and ledger.ignored[sender] >= _MAX_IGNORED:
            return
        for signed in entries[:MAX_PENDING]:
            entry = Entry.read(signed, trusted=True)
            expected = self._numbers.get(sender, 0)
            if (entry.game, entry.author) != (ledger.id, sender):
                raise WireError("an entry of another game or author")
            ahead = entry.stamp.ms - (clock.ms if entry.stamp.ask == clock.ask else 0)
            too_early = entry.stamp.ask >= clock.ask and ahead > MAX_AHEAD
            backlog = expected - ledger.numbers.get(sender, 0)
            if entry.number != expected or too_early or backlog >= MAX_PENDING:
                continue
            if entry.stamp.ask < clock.ask and self._shows_cards_in_vain(entry):
                continue  # its author sends another entry under that number
            is_own = sender == self._raft.me
            Entry.read(signed, trusted=is_own)
            self._numbers[sender] = expected + 1
            self.verified.add(len(self._raft.log))
            self._raft.append(ENTRY + signed, sync_first=is_own)

    def keep_order(self, clock: Stamp, now: float, listening_since: float) -> None:
        """Keep Raft's voters equal to the roster's members, and note who has gone silent."""
        ledger = self._ledger
        raft = self._raft
        roster = ledger.roster
        self.due = float("inf")
        if not raft.established or len(ledger) < raft.log.settled:
            return
        raft.move_towards(roster.members)
        if ledger.end is not None:
            return
        self._note_debts(clock, now)
        applying = [applicant.laptop for applicant in roster.applicants.values()]
        for key in dict.fromkeys((*roster.present, *applying)):
            since = self._peers.last(key)
            if key in self._debts and len(ledger) == len(raft.log):
                since = min(since, self._debts[key].idle_since)
            self._note_after(max(since, listening_since) + AWAY, AWAY_NOTE, Note(key, clock), now)
        for key in roster.members if ledger.revision.parts_people_from_laptops else ():
            if key not in roster.present and not roster.served_by(key):
                deadline = self._peers.last(key) + _RETIRE_AFTER
                self._note_after(deadline, RETIRE_NOTE, Note(key, clock), now)

    def is_gathering(self, now: float) -> bool:
        """Whether the newest records are the first parts of an opening, and wait for the rest.

        A few cards are opened by a quorum's parts. Sending those together costs no time, since the
        game needs the last of them, and it spares every laptop some messages and syncs.
        """
        task = small_opening(self._ledger.dealer)
        coming = self._raft.log.records[len(self._ledger) :]
        if task and coming and task.step != self._gathered_step:
            self.gathers_until = min(self.gathers_until, now + _GATHER)
            lacks_parts = len(coming) < task.missing and all(map(self._is_part, coming))
            if lacks_parts and now < self.gathers_until:
                return True
            self._gathered_step = task.step
        self.gathers_until = float("inf")
        return False

    def _is_part(self, record: Record) -> bool:
        with suppress(WireError):
            entry = Entry.read(record.payload[1:], trusted=True)
            return isinstance(self._ledger.format.read_body(entry.body), Help)
        return False

    def _shows_cards_in_vain(self, entry: Entry) -> bool:
        with suppress(WireError):
            return self._ledger.shows_cards_in_vain(self._ledger.format.read_body(entry.body))
        return False

    def _note_after(self, deadline: float, kind: bytes, note: Note, now: float) -> None:
        is_noted = self._noted.get(note.key, 0) > len(self._ledger)
        if note.key == self._raft.me or is_noted:
            return
        if now < deadline:
            self.due = min(self.due, deadline)
        else:
            self._raft.append(kind + encode(note))
            self._noted[note.key] = len(self._raft.log)

    def _note_debts(self, clock: Stamp, now: float) -> None:
        """Note who owes an automatic reply, and for how long they have not been working on it."""
        ledger = self._ledger
        owing = ledger.owing(clock)
        debts = {}
        for key in (key for key in owing if key in ledger.roster.present):
            what = (ledger.match.requests, ledger.dealer.step, ledger.numbers.get(key))
            debt = self._debts.get(key)
            if debt is None or debt.what != what:
                debt = _Debt(what, now, now)
            debts[key] = debt
            heard = self._peers.beats.get(key)
            if heard and heard.beat.busy and now - debt.since < LONGEST_JOB:
                debt.idle_since = max(debt.idle_since, heard.at)
        self._debts = debts

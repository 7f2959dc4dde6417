"""The game that a settled log leads to. Live members, replays and `verify` all use it.

Each record goes through three steps. `read` decodes it. Its proof, if it has one, is then checked,
which is slow and can be done in a thread. Last, `take` applies it. A record that fails any check
has a *flaw*, and every laptop passes over it in the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from p2pcards.api import PackError
from p2pcards.engine.dealer import OpenDealer
from p2pcards.engine.inputs import Fault, Remark, Stopping
from p2pcards.engine.match import Match
from p2pcards.engine.revisions import REVISIONS
from p2pcards.formats import bodies
from p2pcards.formats.bodies import Body
from p2pcards.formats.spec import GameSpec
from p2pcards.formats.versions import format_of
from p2pcards.packs.registry import PackRegistry
from p2pcards.text import clean
from p2pcards_protocol.entry import Entry, signed_by
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.dealer import SealedDealer
from p2pcards_protocol.sealed.memo import Memo
from p2pcards_protocol.sealed.steps import Step, StepEffect
from p2pcards_protocol.wire import WireError, decode, digest

from .envelopes import Envelopes
from .membership import Membership
from .proofs import CardProofs
from .referee import Referee
from .revision1 import Revision1Membership, Revision1Roster
from .roster import Roster
from .setup import set_up


def next_hash(previous: bytes, record: Record) -> bytes:
    """The hash of a log that is one record longer."""
    return digest("log", previous, (record.term, record.payload, record.voters))


@dataclass(frozen=True, slots=True)
class Reading:
    """A record that has been decoded, but whose proof, if it has one, is not yet checked."""

    record: Record
    entry: Entry | None = None
    body: Body | bodies.Note | None = None
    effect: StepEffect | None = None
    flaw: str = ""

    @property
    def checks(self) -> list[Callable[[], str]]:
        """Each says what is wrong with the record, if anything. Threads can run them at once."""
        return [partial(_flaw_by, check) for check in self.effect.checks] if self.effect else []

    def check(self) -> str:
        return self.verdict(check() for check in self.checks)

    def verdict(self, found: Iterable[str]) -> str:
        """The record's flaw, given what its checks found."""
        return next(filter(None, found), self.flaw)


def _flaw_by(check: Callable[[], object]) -> str:
    try:
        check()
    except WireError as error:
        return str(error)
    return ""


class Ledger:
    """A game as the first `len(ledger)` settled records leave it.

    `hashes[n]` is the hash of the first `n` records, so two laptops can tell whether they agree.
    The game has *ended* when its coroutine returns, and is *closed* once a quorum has signed that.
    """

    def __init__(
        self, spec: GameSpec, registry: PackRegistry, card_secret: int = 0, memo: Memo | None = None
    ) -> None:
        rules, setup = set_up(spec, registry)
        self.spec = spec
        self.format = format_of(spec.format)
        self.id = spec.id
        self.hashes = [self.id]
        self.numbers: dict[bytes, int] = {}  #: The number of each author's next entry.
        self.flaws: dict[int, str] = {}  #: By place in the log.
        self.cheats: list[bytes] = []  #: Authors of false steps.
        self.steps_taken = 0  #: How many steps of a deal have been applied.
        self.is_halted = False  #: Time stands still: for a pause, or because all are away.
        self.halts = 0  #: How often that has begun or ended.
        self.ignored = Counter[bytes]()  #: How many entries each outsider has written.
        self.end: int | None = None  #: The log's length when the game ended.
        self.signatures: dict[bytes, bytes] = {}
        self.revision = REVISIONS[spec.revision]
        is_first_revision = not self.revision.parts_people_from_laptops
        self.roster = Revision1Roster(spec) if is_first_revision else Roster(spec)
        self.dealer = SealedDealer(self.id, self.roster, card_secret, memo)
        membership = Revision1Membership if is_first_revision else Membership
        self.membership = membership(self.roster, self.dealer, latecomers=rules.latecomers)
        self.match = Match(rules, setup, self.dealer if spec.sealed else OpenDealer(self.id))
        self.proofs = CardProofs(self.match, self.roster, self.dealer)
        self.envelopes = Envelopes(self.id, self.match, self.dealer)
        self.referee = Referee(
            self.id, self.match, self.roster, self.membership, self.proofs, self.envelopes
        )
        self.referee.note_seats(Stamp(0, 0))
        self._run()

    def __len__(self) -> int:
        return len(self.hashes) - 1

    @property
    def digest(self) -> bytes:
        return self.hashes[-1 if self.end is None else self.end]

    @property
    def closed(self) -> bool:
        """Whether a quorum has signed the end."""
        return self.end is not None and len(self.signatures) >= self.roster.quorum

    @property
    def suspects(self) -> list[bytes]:
        """The members who were caught cheating."""
        named = {fault.author for fault in self.match.faults}
        audited = [key for key, name in self.roster.names.items() if name in named]
        return [*self.cheats, *audited]

    @property
    def paused_by(self) -> str | None:
        return self.referee.paused_by

    def owing(self, clock: Stamp) -> list[bytes]:
        """The laptops whose automatic reply the game waits for, at a moment on the race clock."""
        wait = self.referee.wait
        is_due = wait.stamp is None or wait.stamp <= clock
        late = [self.roster.laptop_of(each) for each in wait.clocks] if is_due else []
        return [*self.dealer.owing(), *late]

    def shows_cards_in_vain(self, body: Body) -> bool:
        """Whether a move shows cards for an ask that is over. In the log, all could read them."""
        if not (isinstance(body, bodies.Play) and 0 <= body.offer < self.match.timeline.ask):
            return False
        return any(pick.face is not None for pick in body.action.picks)

    def differs(self, length: int, hash: bytes) -> bool:
        return length <= len(self) and self.hashes[length] != hash

    def read(self, record: Record, *, trusted: bool = False) -> Reading:
        kind = record.payload[:1]
        data = record.payload[1:]
        try:
            if kind != bodies.ENTRY:
                return Reading(record, body=decode(data, bodies.Note) if kind else None)
            entry = Entry.read(data, trusted=trusted)
            if entry.game != self.id or entry.number != self.numbers.get(entry.author, 0):
                raise WireError("an entry that was replayed")
        except WireError as error:
            return Reading(record, flaw=str(error))
        try:
            if entry.author in self.roster.card_keys and self.differs(*entry.seen):
                raise WireError("an entry whose author saw other records before it")
            body = self.format.read_body(entry.body)
        except WireError as error:
            return Reading(record, entry, flaw=str(error))
        return Reading(record, entry, body, self._effect_of(entry.author, body))

    def take(self, reading: Reading, flaw: str) -> None:
        entry = reading.entry
        body = reading.body
        if flaw:
            self.flaws[len(self)] = flaw
        if entry:
            self.numbers[entry.author] = entry.number + 1
        self.hashes.append(next_hash(self.hashes[-1], reading.record))
        if self.end is not None:
            if entry and isinstance(body, bodies.Done):
                self.sign_off(entry.author, body.signature)
            return
        if isinstance(body, bodies.Note):
            self._take_note(reading.record.payload[:1], body)
        elif entry and entry.author not in self.roster.card_keys:
            self.ignored[entry.author] += 1
            if isinstance(body, bodies.Join | bodies.Leave | bodies.Decline):
                self._change_membership(entry, body, had_effect=False)
        elif entry and reading.effect and flaw:
            self._accuse(entry.author)
        elif entry and body is not None:
            self._apply(entry, body, reading.effect)
        self._run()

    def sign_off(self, member: bytes, signature: bytes) -> None:
        needed = member in self.roster.members and not self.closed
        if needed and signed_by(member, b"done", self.digest, signature):
            self.signatures[member] = signature

    def _effect_of(self, author: bytes, body: Body) -> StepEffect | None:
        if isinstance(body, Step):
            return self.dealer.effect_of(author, body)
        if isinstance(body, bodies.Farewell):
            return self.membership.farewell_effect(author, body.share)
        return None

    def _take_note(self, kind: bytes, note: bodies.Note) -> None:
        if kind == bodies.RETIRE_NOTE:
            self.membership.retire(note.key)
        else:
            self.membership.note_away(note.key)
        self._tell_game(note.stamp)

    def _apply(self, entry: Entry, body: Body, effect: StepEffect | None) -> None:
        author = entry.author
        referee = self.referee
        is_ahead = entry.stamp.ask > self.match.timeline.ask
        if is_ahead or not referee.order.hear(author, entry.stamp):
            referee.refuse(author, None, "That move has an impossible timestamp.")
            return
        if effect:
            effect.apply()
            self.steps_taken += 1
        match body:
            case bodies.Play():
                referee.play(author, entry.stamp, body)
            case bodies.GuestTick(person, stamp):
                referee.hear_guest(author, person, stamp)
            case _ if isinstance(body, bodies.Reply):
                referee.replies.take(author, body)
            case bodies.Pause():
                self._pause(author, body)
            case bodies.Fail(error):
                name = self.roster.names[author]
                self.match.abort(PackError(f"{clean(error)}, on the laptop of {name}"))
            case _ if isinstance(body, bodies.MembershipEntry):
                self._change_membership(entry, body, had_effect=effect is not None)

    def _pause(self, author: bytes, pause: bodies.Pause) -> None:
        if pause.on != (self.paused_by is None):
            return
        seat = self.roster.seat_of(pause.person or author, author)
        name = self.roster.names[author] if seat is None else self.roster.seats[seat].name
        self.referee.paused_by = name if pause.on else None
        self.match.feed(Remark("paused" if pause.on else "unpaused", name))

    def _change_membership(
        self, entry: Entry, body: bodies.MembershipEntry, *, had_effect: bool
    ) -> None:
        self.membership.take(entry.author, body, had_effect=had_effect)
        self._tell_game(entry.stamp)

    def _tell_game(self, stamp: Stamp) -> None:
        if self.membership.stopping != self.match.table.stopping:
            self.match.feed(Stopping(self.membership.stopping))
        self.referee.note_seats(stamp)

    def _accuse(self, author: bytes) -> None:
        for deal in self.dealer.deals:
            deal.accuse(author)

    def _run(self) -> None:
        self.membership.release_helpers()
        for cheat in self.dealer.culprits:
            if cheat not in self.cheats:
                self.cheats.append(cheat)
                self.match.feed(Fault(self.roster.names[cheat], "cheat-false-step"))
        self.dealer.proceed()
        self.referee.run()
        if self.referee.is_halted != self.is_halted:
            self.is_halted = not self.is_halted
            self.halts += 1
        if self.match.over:
            self.end = len(self)

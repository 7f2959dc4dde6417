"""A laptop's own entries, from signing until they are settled."""

from dataclasses import dataclass

from msgspec.structs import replace

from p2pcards.api import PackError
from p2pcards.errors import Crash
from p2pcards.formats.bodies import Body, Play, Tick
from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.entry import MAX_ENTRY, Entry, Identity

from .disk import DurableState
from .timekeeper import Timekeeper

MAX_PENDING = 64
_RESEND = 0.5
_BATCH_BYTES = 1 << 18


@dataclass(frozen=True, slots=True)
class Pending:
    """An entry that has not settled. `purpose` tells an automatic reply from all others."""

    number: int
    body: Body
    signed: bytes
    purpose: object = None


class Outbox:
    """Numbers, stamps and signs entries, and sends them to the leader until they settle.

    An entry that has been signed is never dropped, since it may be in a log already. But a move
    that is already too late would show its cards for nothing. So it is replaced by a `Tick` with
    the same number, and whichever of the two the leader appends is the one that counts.
    """

    def __init__(
        self, identity: Identity, ledger: Ledger, time: Timekeeper, stored: DurableState
    ) -> None:
        self.number = stored.number  #: Of the next entry.
        self.pending: list[Pending] = []
        self.due = float("inf")
        self.failure: Crash | None = None  #: How the pack failed on this laptop alone.
        self._identity = identity
        self._ledger = ledger
        self._time = time
        self._sent_to: object = None
        self._sent_up_to = 0
        for signed in stored.pending:
            entry = Entry.read(signed, trusted=True)
            self.pending.append(Pending(entry.number, ledger.format.read_body(entry.body), signed))

    def write(self, body: Body, purpose: object = None) -> None:
        ledger = self._ledger
        if len(self.pending) >= MAX_PENDING or ledger.closed:
            return
        stamp = self._time.stamp
        seen = (len(ledger), ledger.hashes[-1])
        data = ledger.format.write_body(body)
        entry = Entry(ledger.id, self._identity.key, self.number, stamp, seen, data)
        signed = entry.sign(self._identity)
        if len(signed) > MAX_ENTRY:
            self.fail(PackError("a pile is too large to be dealt sealed"))
            return
        self.pending.append(Pending(self.number, body, signed, purpose))
        self.number += 1
        self._time.floor = stamp

    def is_sending(self, kind: type[Body], person: bytes) -> bool:
        """Whether an entry of one kind about a person has yet to settle."""
        bodies = (each.body for each in self.pending if isinstance(each.body, kind))
        return any(getattr(body, "person", None) == person for body in bodies)

    def write_once(self, body: Body) -> None:
        """Write an entry, unless the same one has yet to settle."""
        if not any(each.body == body for each in self.pending):
            self.write(body)

    def fail(self, error: BaseException) -> None:
        """The pack raised outside the game's coroutine. The others will be told."""
        self.failure = self.failure or Crash.of(error)

    def prune(self) -> None:
        settled = self._ledger.numbers.get(self._identity.key, 0)
        self.pending = [each for each in self.pending if each.number >= settled]

    def take_back_late_cards(self) -> list[Play]:
        """Returns the moves that were taken back."""
        late = []
        for place, each in enumerate(self.pending):
            if isinstance(each.body, Play) and self._ledger.shows_cards_in_vain(each.body):
                late.append(each.body)
                tick = self._ledger.format.write_body(Tick())
                entry = replace(Entry.read(each.signed, trusted=True), body=tick)
                self.pending[place] = Pending(each.number, Tick(), entry.sign(self._identity))
                self._sent_to = None
        return late

    def to_send(self, leader: object, now: float) -> tuple[bytes, ...]:
        """What the leader has not been sent; and everything again, if it is slow to settle."""
        if not self.pending:
            self.due = float("inf")
            return ()
        if leader != self._sent_to or now >= self.due or self.due == float("inf"):
            self._sent_to = leader
            self._sent_up_to = 0
            self.due = now + _RESEND
        batch: list[bytes] = []
        for each in self.pending:
            if each.number >= self._sent_up_to and sum(map(len, batch)) < _BATCH_BYTES:
                batch.append(each.signed)
                self._sent_up_to = each.number + 1
        return tuple(batch)

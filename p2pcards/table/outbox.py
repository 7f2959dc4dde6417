"""A member's own entries, from signing until they are settled."""

from dataclasses import dataclass

from p2pcards_protocol.entry import MAX_ENTRY, Entry, Identity
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.wire import decode_any, encode

from .bodies import Body
from .disk import Notes
from .ledger import Ledger

MAX_PENDING = 64
_RESEND = 0.5
_BATCH_BYTES = 1 << 18


@dataclass(frozen=True, slots=True)
class Pending:
    number: int
    body: Body
    signed: bytes
    duty: object = None


class Outbox:
    def __init__(self, identity: Identity, ledger: Ledger, notes: Notes) -> None:
        self.number = notes.number
        self.stamp = notes.stamp
        self.pending: list[Pending] = []
        self.due = float("inf")
        self._identity = identity
        self._ledger = ledger
        self._sent: tuple[object, int] = (None, 0)  # to which leader, and up to which number
        for signed in notes.pending:
            entry = Entry.read(signed, trusted=True)
            self.pending.append(Pending(entry.number, decode_any(entry.body, Body), signed))

    def write(self, body: Body, stamp: Stamp, duty: object = None) -> bool:
        """Returns whether the entry is small enough to be sent."""
        ledger, me = self._ledger, self._identity
        seen = (len(ledger), ledger.hashes[-1])
        entry = Entry(ledger.id, me.key, self.number, stamp, seen, encode(body))
        if len(signed := entry.sign(me)) > MAX_ENTRY:
            return False
        self.pending.append(Pending(self.number, body, signed, duty))
        self.number, self.stamp = self.number + 1, stamp
        return True

    def prune(self) -> None:
        settled = self._ledger.numbers.get(self._identity.key, 0)
        self.pending = [each for each in self.pending if each.number >= settled]

    def to_send(self, leader: object, now: float) -> tuple[bytes, ...]:
        """What the leader has not been sent; and everything again, if it is slow to settle."""
        start = self._sent[1] if leader == self._sent[0] and now < self.due else 0
        batch: list[bytes] = []
        for each in self.pending:
            if each.number >= start and sum(map(len, batch)) < _BATCH_BYTES:
                batch.append(each.signed)
                self._sent = (leader, each.number + 1)
        if not self.pending:
            self.due = float("inf")
        elif start == 0 or self.due == float("inf"):
            self.due = now + _RESEND
        return tuple(batch)

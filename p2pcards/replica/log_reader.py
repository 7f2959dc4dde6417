"""Taking settled records into the ledger, without checking any of them twice."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, reduce

from p2pcards.formats.bodies import ENTRY, Body, Done, Play
from p2pcards.gamelog.ledger import Ledger, Reading, next_hash
from p2pcards.gamelog.referee import RefusedEntry
from p2pcards_protocol.entry import Entry
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import Log
from p2pcards_protocol.wire import WireError

from .disk import DurableState
from .jobs import FEW_FACES, BackgroundJobs

#: After this many records in one step, the rest of the program gets a turn.
_AT_ONCE = 100


def settle_signed_end(log: Log, ledger: Ledger) -> None:
    """After a restart, find out from the stored log whether the game's end has settled.

    A member writes `Done` only once the end has settled, and that entry names the log that it saw.
    So a laptop that stopped just then can finish the game with no leader to tell it.
    """
    for record in log.records[log.settled :]:
        with suppress(WireError):
            entry = Entry.read(record.payload[1:]) if record.payload[:1] == ENTRY else None
            if entry and entry.author in log.voters:
                length, seen = entry.seen
                is_done = isinstance(ledger.format.read_body(entry.body), Done)
                if is_done and reduce(next_hash, log.records[:length], ledger.id) == seen:
                    log.settled = max(log.settled, length)


@dataclass(eq=False)
class LogReader:
    """Keeps a ledger up with the settled part of a log, one record at a time and in order.

    A record's proof is checked in a background job if it is slow. It is not checked at all if this
    laptop made it, or checked it before it last stopped.
    """

    _me: bytes
    _ledger: Ledger
    _log: Log
    _jobs: BackgroundJobs
    _stored: DurableState

    #: Why this laptop's entries did not count.
    refusals: list[RefusedEntry] = field(default_factory=list)
    checking: Reading | None = None  #: The next record, while its proof is checked.
    _vouched_for: set[Body] = field(default_factory=set)

    @property
    def is_behind(self) -> bool:
        return len(self._ledger) < self._log.settled

    @property
    def checked(self) -> int:
        """How many records have had their proofs checked, now or before a restart."""
        return max(self._stored.checked, len(self._ledger))

    @property
    def flawed(self) -> tuple[int, ...]:
        """The places of those among them that failed."""
        return tuple(sorted({*self._stored.flawed, *self._ledger.flaws}))

    def coming_moves(self) -> Iterator[Stamp]:
        """The stamps of other laptops' moves that are in the log, but have yet to settle."""
        for record in self._log.records[self._log.settled :]:
            if record.payload[:1] != ENTRY:
                continue
            with suppress(WireError):
                entry = Entry.read(record.payload[1:], trusted=True)
                body = self._ledger.format.read_body(entry.body)
                if entry.author != self._me and isinstance(body, Play):
                    yield body.stamp or entry.stamp

    def vouch_for(self, body: Body) -> None:
        """Note a step that this laptop's own dealer made."""
        self._vouched_for.add(body)

    def take_settled(self, signed_well: Collection[int]) -> None:
        """`signed_well` are the places whose signatures this laptop checked as leader."""
        ledger = self._ledger
        for _ in range(_AT_ONCE):
            if not self.is_behind or self.checking or ledger.closed:
                return
            place = len(ledger)
            known = place < self._stored.checked and place not in self._stored.flawed
            reading = ledger.read(self._log.records[place], trusted=known or place in signed_well)
            if known or self._is_own_step(reading):
                self._take(reading, reading.flaw)
            else:
                self.checking = reading
                slow = reading.effect is not None and reading.effect.faces > FEW_FACES
                then = partial(self._take_checked, reading)
                self._jobs.start_parts(place, reading.checks, then, slow=slow)

    def _is_own_step(self, reading: Reading) -> bool:
        is_mine = reading.entry is not None and reading.entry.author == self._me
        if not (is_mine and reading.body in self._vouched_for):
            return False
        self._vouched_for.remove(reading.body)
        return True

    def _take_checked(self, reading: Reading, found: list[str]) -> None:
        self.checking = None
        self._take(reading, reading.verdict(found))

    def _take(self, reading: Reading, flaw: str) -> None:
        self._ledger.take(reading, flaw)
        refusals = self._ledger.referee.take_refusals()
        # A refusal from before a restart was shown then.
        if len(self._ledger) > self._stored.checked:
            self.refusals += [each for each in refusals if each.author == self._me]

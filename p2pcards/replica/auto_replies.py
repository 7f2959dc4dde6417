"""The entries that a laptop writes without being asked by a player.

Nothing here remembers what it has done. At each step it looks at the ledger for what this laptop
owes, and writes that unless an entry for the same purpose is on its way. So a restart, or a reply
that came too late to count, needs no special care.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from p2pcards.engine.legal_moves import stand_in_action
from p2pcards.engine.requests import Asking, Choosing, Consulting, Opening, Telling
from p2pcards.errors import PACK_ERRORS
from p2pcards.formats.bodies import (
    Advise,
    Body,
    Done,
    Fail,
    Farewell,
    Play,
    StandIn,
    Tell,
    Tick,
    Unlock,
)
from p2pcards.gamelog.ledger import Ledger
from p2pcards.packs.registry import PackRegistry
from p2pcards_protocol import envelope
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.sealed.steps import OwedStep, Step
from p2pcards_protocol.wire import WireError

from .jobs import FEW_FACES, BackgroundJob, BackgroundJobs, small_opening
from .log_reader import LogReader
from .outbox import Outbox
from .timekeeper import Timekeeper

#: The seconds for which a laptop leaves a small opening to those who were quickest last time.
_STAND_BY = 0.04


class DealWork:
    """Makes each step of a deal that is owed, once, and writes it if it is then still owed.

    Shufflers take turns, and each must check the one before. Checking and shuffling are both slow,
    so a laptop does them side by side: it starts to shuffle the previous output while it is still
    checking that output. A step's name includes its input, so the result is sent only if that very
    input has passed the check.
    """

    def __init__(
        self,
        me: bytes,
        ledger: Ledger,
        reader: LogReader,
        outbox: Outbox,
        jobs: BackgroundJobs,
        time: Timekeeper,
        random: Random,
    ) -> None:
        self.due = float("inf")
        self._me = me
        self._roster = ledger.roster
        self._time = time
        self._match = ledger.match
        self._dealer = ledger.dealer
        self._reader = reader
        self._outbox = outbox
        self._jobs = jobs
        self._random = random
        self._ready: dict[Hashable, Step] = {}
        self._looked_ahead_of: object = None
        self._standing_by_for = 0  # the dealer's step
        self._stands_by_until = 0.0

    def write(self) -> None:
        self.due = float("inf")
        owed = self._dealer.owed_step(self._me)
        if owed is None or any(each.purpose == _purpose(owed) for each in self._outbox.pending):
            return
        if self._stands_by(owed):
            return
        self._make(owed, trusting=True)
        if step := self._ready.get(owed.name):
            self._ready.clear()
            self._reader.vouch_for(step)
            self._outbox.write(step, _purpose(owed))

    def work_ahead(self) -> None:
        reading = self._reader.checking
        if reading is None or reading is self._looked_ahead_of:
            return
        self._looked_ahead_of = reading
        if reading.entry and reading.effect and isinstance(reading.body, Step):
            owed = self._dealer.owed_after(reading.entry.author, reading.body, self._me)
            if owed:
                self._make(owed, trusting=False)

    def _stands_by(self, owed: OwedStep) -> bool:
        """Whether to wait a moment before helping with an opening that others can do alone.

        A part that comes after a quorum's is of no use, and yet all have to store and read it.
        """
        task = small_opening(self._dealer)
        if task is None or owed.name != task.step:  # a complaint does not wait
            return False
        quickest = [each for each in self._dealer.last_helpers if each in self._roster.present]
        if self._me in quickest or len(quickest) < task.deal.needed:
            return False
        if self._standing_by_for != task.step:
            self._standing_by_for = task.step
            self._stands_by_until = self._time.now + _STAND_BY
        if self._time.now >= self._stands_by_until:
            return False
        self.due = self._stands_by_until
        return True

    def _make(self, owed: OwedStep, *, trusting: bool) -> None:
        name = _purpose(owed)
        if owed.name in self._ready or any(job.name == name for job in self._jobs.running):
            return
        parts = [partial(part, self._random) for part in owed.parts]
        work = parts if trusting else [partial(_unless_false, part) for part in parts]
        # If the game does not wait for this step, then the screens should not either.
        is_slow = owed.faces > FEW_FACES or isinstance(self._match.request, Asking)
        self._jobs.start_parts(name, work, partial(self._keep, owed), slow=is_slow)

    def _keep(self, owed: OwedStep, parts: list[Any]) -> None:
        if None not in parts:
            self._ready[owed.name] = owed.join(parts)


def _purpose(owed: OwedStep) -> object:
    return "deal", owed.name


def _unless_false(make: Callable[[], object]) -> object:
    """A shuffle that has not passed its check may hold anything."""
    try:
        return make()
    except WireError:
        return None


@dataclass(eq=False)
class AutoReplies:
    """Writes this laptop's steps of a deal, its answers, its stamps and its signature."""

    _identity: Identity
    _ledger: Ledger
    _reader: LogReader
    _deal_work: DealWork
    _outbox: Outbox
    _jobs: BackgroundJobs
    _time: Timekeeper
    _registry: PackRegistry
    _random: Random

    due: float = float("inf")

    def __post_init__(self) -> None:
        self._me = self._identity.key

    @property
    def stamps_early(self) -> bool:
        """In a free-for-all every move waits for our clock, so we do not wait until it settles."""
        request = self._ledger.match.request
        return isinstance(request, Asking) and request.manner.until is not None

    def write(self) -> None:
        self.due = float("inf")
        if self._me not in self._ledger.roster.card_keys:
            return
        if self._ledger.end is not None:
            self._sign_the_end()
        else:
            self._say_farewell()
            if self._outbox.failure:
                self._outbox.write_once(Fail(type(self._outbox.failure.error).__name__))
            else:
                self._deal_work.write()
                self.due = self._deal_work.due
                self._answer()
            self._stamp()
            self._stamp_early()

    def _sign_the_end(self) -> None:
        ledger = self._ledger
        if self._me in ledger.roster.members and self._me not in ledger.signatures:
            self._outbox.write_once(Done(self._identity.sign(b"done", ledger.digest)))

    def _say_farewell(self) -> None:
        membership = self._ledger.membership

        def farewell() -> Body | None:
            handover = membership.handover(self._me)
            share = handover.make(self._identity.card_secret, self._random) if handover else b""
            return None if share is None else Farewell(share)

        if membership.owes_farewell(self._me):
            self._owe_work("farewell", farewell, slow=False)

    def _answer(self) -> None:
        match = self._ledger.match
        request = match.request
        number = match.requests
        if self._me not in self._ledger.referee.wait.clocks:
            return

        def tell(telling: Telling) -> Body | None:
            answer = match.answer(telling)
            return None if answer is None else Tell(number, answer)

        def advise(consulting: Consulting) -> Body:
            return Advise(number, match.advice(consulting, self._registry.word_lists))

        def stand_in(choosing: Choosing) -> Body:
            action = stand_in_action(choosing, match.box)
            proven = action and self._ledger.proofs.add_to(action, self._random)
            return StandIn(number, Play.of(proven) if proven else None)

        if isinstance(request, Telling):
            self._owe_work(number, partial(self._ask_pack, partial(tell, request)), slow=False)
        elif isinstance(request, Consulting):
            self._owe_work(number, partial(self._ask_pack, partial(advise, request)), slow=True)
        elif isinstance(request, Choosing):
            self._owe_work(number, partial(self._ask_pack, partial(stand_in, request)), slow=False)
        elif isinstance(request, Opening):
            self._unlock(request)

    def _unlock(self, opening: Opening) -> None:
        ledger = self._ledger
        for seat in ledger.envelopes.locked_seats(self._me):
            outside = opening.envelopes[seat].moved.action.envelope
            assert outside
            key = envelope.key_for(self._identity.card_secret, ledger.id, outside.nonce)
            self._outbox.write_once(Unlock(ledger.match.requests, seat, key))

    def _ask_pack(self, question: Callable[[], Body | None]) -> Body | None:
        try:
            return question()
        except PACK_ERRORS as error:
            self._outbox.fail(error)
            return None

    def _stamp(self) -> None:
        """Tell the table when our clock has passed the move or the limit that it waits on."""
        wait = self._ledger.referee.wait
        if wait.stamp is None or self._me not in wait.clocks:
            return
        # Only a pending entry is sure to bring the stamp. One that has settled may have been our
        # `Join`, whose stamp did not count.
        if self._outbox.pending and self._time.floor >= wait.stamp:
            return
        if self._time.stamp >= wait.stamp:
            self._outbox.write(Tick())
        else:
            self.due = min(self.due, self._time.when(wait.stamp))

    def _stamp_early(self) -> None:
        if self.stamps_early:
            latest = max(self._reader.coming_moves(), default=None)
            if latest and self._time.floor <= latest < self._time.stamp:
                self._outbox.write(Tick())

    def _owe_work(self, purpose: object, make: Callable[[], Body | None], *, slow: bool) -> None:
        """Write an entry, unless one for the same purpose is being made or has yet to settle."""
        being_sent = [each.purpose for each in self._outbox.pending]
        being_made = [job.name for job in self._jobs.running]
        if purpose not in being_sent and purpose not in being_made:
            job = BackgroundJob(purpose, make, partial(self._send, purpose))
            self._jobs.start(job, slow=slow)

    def _send(self, purpose: object, body: Body | None) -> None:
        if body is not None:
            self._outbox.write(body, purpose)

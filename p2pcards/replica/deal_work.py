"""Making this laptop's steps of a deal.

Shufflers take turns, and each must check the one before. Checking and shuffling are both slow, so a
laptop does them side by side: it starts to shuffle the previous output while it is still checking
that output. A step's name includes its input, so the result is sent only if that very input has
passed the check.
"""

from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from typing import Any

from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.sealed.steps import OwedStep, Step
from p2pcards_protocol.wire import WireError

from .jobs import FEW_FACES, BackgroundJobs
from .log_reader import LogReader
from .outbox import Outbox


class DealWork:
    """Makes each step that is owed, once, and writes it when it is ready and still owed."""

    def __init__(
        self,
        me: bytes,
        ledger: Ledger,
        reader: LogReader,
        outbox: Outbox,
        jobs: BackgroundJobs,
        random: Random,
    ) -> None:
        self._me = me
        self._dealer = ledger.dealer
        self._reader = reader
        self._outbox = outbox
        self._jobs = jobs
        self._random = random
        self._ready: dict[Hashable, Step] = {}
        self._looked_ahead_of: object = None

    def write(self) -> None:
        owed = self._dealer.owed_step(self._me)
        if owed is None or any(each.purpose == _purpose(owed) for each in self._outbox.pending):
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

    def _make(self, owed: OwedStep, *, trusting: bool) -> None:
        name = _purpose(owed)
        if owed.name in self._ready or any(job.name == name for job in self._jobs.running):
            return
        parts = [partial(part, self._random) for part in owed.parts]
        work = parts if trusting else [partial(_unless_false, part) for part in parts]
        self._jobs.start_parts(name, work, partial(self._keep, owed), slow=owed.faces > FEW_FACES)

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

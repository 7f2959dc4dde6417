"""The bots that this laptop plays."""

from dataclasses import dataclass, field
from functools import partial
from random import Random

from p2pcards.api import Bot
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.requests import Asking
from p2pcards.engine.thought import Thought
from p2pcards.errors import PACK_ERRORS, Crash
from p2pcards.gamelog.ledger import Ledger
from p2pcards.packs.registry import PackRegistry
from p2pcards_protocol.lamport import Stamp

from .jobs import BackgroundJobs
from .moves import OwnMoves
from .people import LocalPeople
from .timekeeper import Timekeeper


@dataclass(eq=False)
class BotRunner:
    """One bot for each seat that this laptop drives and no person plays."""

    _me: bytes
    _ledger: Ledger
    _moves: OwnMoves
    _time: Timekeeper
    _registry: PackRegistry
    _people: LocalPeople
    _jobs: BackgroundJobs
    _random: Random

    due: float = float("inf")
    #: Each bot's first error at each line.
    failures: list[tuple[str, Crash]] = field(default_factory=list)
    _pilots: dict[int, Autopilot] = field(default_factory=dict)

    def run(self) -> None:
        """Let each bot look, and move if its time has come."""
        self.due = float("inf")
        match = self._ledger.match
        if not isinstance(match.request, Asking) or self._ledger.is_halted:
            return
        asked = sorted({offer.seat for offer in match.request.offers})
        seats = [seat for seat in asked if self._is_ours(seat)]
        for seat in self._pilots.keys() - seats:
            self._pilots[seat].drop_thought()
        self._random.shuffle(seats)  # so that no seat is favoured when two bots are due at once
        for seat in seats:
            self._run_seat(seat)

    def _is_ours(self, seat: int) -> bool:
        roster = self._ledger.roster
        is_auto = self._people.auto and roster.seats[seat].person == self._me
        return (is_auto or self._ledger.match.seats[seat].bot) and roster.driver(seat) == self._me

    def _run_seat(self, seat: int) -> None:
        ask, ms = self._time.stamp
        pilot = self._pilot(seat)
        pilot.look(self._ledger.match, self._moves.view(seat, self._time.now), ms)
        if action := pilot.take(ms):
            self._moves.play(action)
        elif pilot.due is not None:
            self.due = min(self.due, self._time.when(Stamp(ask, pilot.due)))

    def _pilot(self, seat: int) -> Autopilot:
        if seat not in self._pilots:
            record = self._ledger.roster.seats[seat]
            report = partial(self._report, record.name)
            random = Random(self._random.getrandbits(64))
            arguments = (record.level, random, self._registry.word_lists)
            try:
                bot = self._ledger.match.rules.bot(*arguments)
            except PACK_ERRORS as error:
                report(error)
                bot = Bot(*arguments)
            thinker = self._think if self._people.bots_search else None
            self._pilots[seat] = Autopilot(bot, seat, self._people.pace, report, thinker)
        return self._pilots[seat]

    def _think(self, thought: Thought) -> None:
        self._jobs.start_aside(thought.run)

    def _report(self, name: str, error: BaseException) -> None:
        crash = Crash.of(error)
        if not any((name, crash.where) == (seat, known.where) for seat, known in self.failures):
            self.failures.append((name, crash))

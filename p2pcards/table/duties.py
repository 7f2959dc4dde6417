"""The entries that a laptop writes without being asked by its player."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from p2pcards.api import Level
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.match import Crash
from p2pcards.engine.requests import Asking, Consulting, Telling
from p2pcards_protocol.lamport import Stamp

from .bodies import Advise, Back, Body, Done, Fail, Farewell, Join, Motion, Tell, Tick
from .chores import LIGHT, Chore

if TYPE_CHECKING:
    from .member import Member

#: After this long on one ask, a laptop agrees that its own player is idle.
IDLE_MS = 20_000


class Duties:
    def __init__(self, member: Member) -> None:
        self.due = float("inf")
        self._member = member
        self._ledger = member.ledger
        self._me = member.identity.key
        self._pilots: dict[int, Autopilot] = {}
        self._failure: Exception | None = None

    def perform(self, now: float) -> None:
        ledger, roster, me = self._ledger, self._ledger.roster, self._me
        self.due = float("inf")
        if me not in roster.locks:
            if self._member.habits.name and ledger.welcomes(me) and me not in roster.hopefuls:
                self._owe(Join(self._member.habits.name, self._member.identity.lock))
        elif ledger.end is not None:
            if me not in ledger.signatures:
                self._owe_made(
                    "done", lambda: Done(self._member.identity.sign(b"done", ledger.digest))
                )
        else:
            self._keep_company(now)
            self._deal()
            self._run_pack(now)
            self._tick(now)

    def fail(self, error: Exception) -> None:
        """The pack raised outside the game itself: in a bot, a condition or a question."""
        self._member.local_crash = self._member.local_crash or Crash.of(error)
        self._failure = error

    def _keep_company(self, now: float) -> None:
        roster, dealer, me = self._ledger.roster, self._ledger.dealer, self._me
        if me not in roster.present:
            self._owe(Back())
        if me == roster.next_to_leave:
            deal = dealer.deal if dealer.must_publish(me) else None
            unseal = deal.unseal(me, self._member.identity.unlock, 0) if deal else None
            if unseal or not deal:
                self._owe_made("farewell", lambda: Farewell(unseal.share if unseal else b""))
        for motion, votes in roster.motions.items():
            if me not in votes and self._agrees(motion, now):
                self._owe(motion)

    def _agrees(self, motion: Motion, now: float) -> bool:
        member, request = self._member, self._ledger.match.request
        if motion.target != self._me:
            absent = motion.target not in self._ledger.roster.present
            return member.habits.auto and (absent or motion.target in member.suspects)
        awaited = isinstance(request, Asking) and member.seat in request.awaited
        return motion.kind == "lend" and awaited and member.clock.read(now).ms >= IDLE_MS

    def _deal(self) -> None:
        if self._failure is None and (duty := self._ledger.dealer.duty(self._me)):
            make = partial(duty.make, self._member.random)
            self._owe_made(("deal", duty.name), make, slow=duty.faces > LIGHT)

    def _run_pack(self, now: float) -> None:
        if self._failure is None:
            try:
                self._answer()
                self._fly(now)
            except Exception as error:
                self.fail(error)
        if self._failure:
            self._owe(Fail(type(self._failure).__name__))

    def _answer(self) -> None:
        match, wait = self._ledger.match, self._ledger.referee.wait
        request, number = match.request, match.requests
        if self._me not in wait.members:
            return
        if isinstance(request, Telling) and (answer := match.answer(request)) is not None:
            self._owe(Tell(number, answer))
        elif isinstance(request, Consulting):
            shelf = self._member.shelf

            def advise() -> Body:
                try:
                    return Advise(number, match.advice(request, shelf.word_lists))
                except Exception as error:
                    self.fail(error)
                    return Tick()

            self._owe_made(("advice", number), advise, slow=True)

    def _fly(self, now: float) -> None:
        """Let this laptop's bots look, and move."""
        member, match, roster = self._member, self._ledger.match, self._ledger.roster
        if not isinstance(match.request, Asking) or self._ledger.referee.paused_by:
            return
        stamp = member.clock.read(now)
        seats = sorted({offer.seat for offer in match.request.offers})
        for seat in member.random.sample(seats, len(seats)):
            automatic = member.habits.auto or match.table.ring.all[seat].bot
            if roster.driver(seat) != self._me or not automatic:
                continue
            pilot = self._pilot(seat)
            pilot.look(match, member.view(now, seat), stamp.ms)
            if action := pilot.take(stamp.ms):
                member.play(action, now)
            elif pilot.due is not None:
                self.due = min(self.due, member.clock.when(Stamp(stamp.ask, pilot.due)))

    def _pilot(self, seat: int) -> Autopilot:
        if seat not in self._pilots:
            member, match = self._member, self._ledger.match
            levels = {bot.name: bot.level for bot in self._ledger.charter.bots}
            level = levels.get(match.table.ring.all[seat].name, Level.NORMAL)
            random = Random(member.random.getrandbits(64))
            bot = match.rules.bot(level, random, member.shelf.word_lists)
            self._pilots[seat] = Autopilot(bot, seat, member.habits.pace)
        return self._pilots[seat]

    def _tick(self, now: float) -> None:
        member, wait = self._member, self._ledger.referee.wait
        if wait.stamp and self._me in wait.members and member.outbox.stamp < wait.stamp:
            if member.clock.read(now) >= wait.stamp:
                member.write(Tick(), now)
            else:
                self.due = min(self.due, member.clock.when(wait.stamp))

    def _owe(self, body: Body) -> None:
        self._owe_made(body, lambda: body)

    def _owe_made(self, name: object, make: Callable[[], Body], *, slow: bool = False) -> None:
        """Write an entry, unless one for the same duty is being made or has yet to settle."""
        member = self._member
        underway = [
            *(p.duty for p in member.outbox.pending),
            *(c.name for c in member.chores.running),
        ]
        if name not in underway:
            chore = Chore(name, make, lambda body: member.write(body, member.now, name))
            member.chores.start(chore, slow=slow)

"""One run of one game. Solo games, LAN games, replays and the audit all drive this class."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from p2pcards.api import Game, WordList

from . import moves
from .audit import Audit
from .dealer import Dealer, Hindsight
from .inputs import (
    Answer,
    Audited,
    Dealt,
    Fault,
    Input,
    Moved,
    Presence,
    Remark,
    SeatChanged,
    Setup,
    Stopping,
)
from .plain import clean
from .requests import Asking, Auditing, Consulting, Dealing, Request, Telling
from .table import Table

_OURS = Path(__file__).parent.parent
_PYTHON = Path(traceback.__file__).parent
MAX_CONSULTED = 64


def is_ours(filename: str) -> bool:
    """Whether code is that of p2pcards or of Python itself, and not a pack's."""
    path = Path(filename)
    in_python = path.is_relative_to(_PYTHON) and "site-packages" not in path.parts
    return in_python or path.is_relative_to(_OURS) or filename.startswith("<")


@dataclass(frozen=True, slots=True)
class Crash:
    """A pack's exception, and the line of the pack that it came from."""

    error: Exception
    where: str

    @classmethod
    def of(cls, error: Exception) -> Crash:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if not is_ours(f.filename)] or frames
        return cls(error, f"{theirs[-1].filename}:{theirs[-1].lineno}" if theirs else "")

    def __str__(self) -> str:
        return f"{type(self.error).__name__}: {self.error} ({self.where})"


class Match:
    def __init__(
        self, rules: type[Game], setup: Setup, dealer: Dealer, *, audited: bool = True
    ) -> None:
        self.rules = rules
        self.setup = setup
        self.table = Table(setup, dealer)
        self.journal: list[Input] = []
        self.request: Request | None = None
        self.requests = 0  #: How many the game has made, which names the current one.
        self.winners: list[str] = []
        self.faults: list[Fault] = []
        self.crash: Crash | None = None
        self.coroutine = self.table.host(rules)
        self._audit = Audit(self.again) if audited else None
        self._resume(None)

    @property
    def over(self) -> bool:
        return self.request is None

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.score for seat in self.table.ring.all}

    def again(self) -> Match:
        """The same game from its start, to be fed this one's journal."""
        return Match(self.rules, self.setup, Hindsight(self.table.box.dealer), audited=False)

    def feed(self, happened: Input) -> None:
        """Apply an input. A move that does not count raises `RefusedError`."""
        if (isinstance(happened, Moved) and not self._admit(happened)) or self.request is None:
            return
        self.journal.append(happened)
        match happened:
            case Moved() | Dealt():
                self._resume(happened)
            case SeatChanged():
                self._change_seat(happened)
            case Stopping():
                self.table.stopping = True
                self.table.chronicle.say("stopping", None, {})
            case Remark(kind, name):
                self.table.chronicle.say(kind, name, {})
            case _:
                self._resume(happened)

    def proceed(self) -> bool:
        """Take a step that needs no player, if there is one."""
        if isinstance(self.request, Dealing) and not self.table.box.dealer.busy:
            self.feed(Dealt())
        elif isinstance(self.request, Auditing):
            try:
                fault = self._audit.review(self.journal) if self._audit else None
            except Exception as error:
                self.abort(error)
                return True
            if fault:
                self.faults.append(fault)
            self.feed(Audited(fault))
        else:
            return False
        return True

    def answer(self, telling: Telling) -> tuple[bool, ...] | None:
        """The honest answer, if this laptop knows the cards."""
        faces = [self.table.box.known(card.front) for card in telling.cards]
        return telling.question([face for face in faces if face]) if all(faces) else None

    def advice(self, consulting: Consulting, lists: Sequence[WordList]) -> tuple[str, ...]:
        """What this laptop's word lists say."""
        return tuple(clean(word) for word in consulting.question(lists))[:MAX_CONSULTED]

    def abort(self, error: Exception) -> None:
        """End the game because its pack raised."""
        self.crash, self.request = Crash.of(error), None
        self.table.chronicle.say("pack-failed", None, {"error": type(error).__name__})

    def _admit(self, moved: Moved) -> bool:
        if not isinstance(self.request, Asking):
            raise moves.RefusedError(moves.STALE)
        ms = self.table.timeline.offset(moved.stamp)
        try:
            moves.check(self.request, moved.action, ms, self.table.box)
        except moves.RefusedError:
            raise
        except Exception as error:
            self.abort(error)
            return False
        return True

    def _change_seat(self, change: SeatChanged) -> None:
        seat = self.table.ring.all[change.seat]
        seat.become(change.presence, change.stamp)
        self.table.chronicle.say(change.presence.value, seat.name, {})
        if change.presence is Presence.GONE:
            self.table.leavers.append(seat)
        telling = isinstance(self.request, Telling) and self.request.seat == change.seat
        if telling or isinstance(self.request, Asking):
            self._resume(None)

    def _resume(self, answer: Answer | None) -> None:
        self.requests += 1
        try:
            request = self.coroutine.send(answer)
            if not isinstance(request, Request):
                request = self.coroutine.throw(TypeError("a game may await only its table"))
            self.request = request
        except StopIteration as end:
            self.winners, self.request = end.value, None
        except Exception as error:
            self.abort(error)

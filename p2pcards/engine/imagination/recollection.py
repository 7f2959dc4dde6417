"""A copy of what one seat knows of a game, from which that game can be played again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random

from msgspec.structs import replace

from p2pcards.api import Game

from ..chance import Chance
from ..dealer import OpenDealer
from ..inputs import Action, Dealt, Expired, Input, Moved, Opened
from ..match import Match
from ..requests import Asking, AwaitingDealer, Seating
from ..run import DealStart, GameRun
from .sandbox import private_copy

#: A game that starts afresh must reach its first deal in so many steps.
_STEPS_TO_A_DEAL = 20

#: All that a seat's screen shows of a game, in a form that can be compared.
Appearance = Callable[[GameRun], object]


@dataclass(frozen=True)
class Script:
    """The table's picks and the game's inputs: all that a rerun needs besides the faces."""

    picks: list[int]
    journal: list[Input]

    def copy(self) -> "Script":
        return Script(self.picks.copy(), self.journal.copy())

    def change(self, place: int, to: Action | int) -> None:
        """Put a number in place of a pick, or an action in place of its seat's in an input."""
        if isinstance(to, int):
            self.picks[place] = to
            return
        match self.journal[place]:
            case Moved() as moved:
                self.journal[place] = replace(moved, action=to)
            case Opened(answers):
                by_seat = {moved.action.seat: moved for moved in answers}
                by_seat[to.seat] = replace(by_seat[to.seat], action=to)
                self.journal[place] = Opened(tuple(by_seat.values()))


class ScriptedDealer(OpenDealer):
    """Deals faces that were fixed beforehand, until it is given a `random` to go on with."""

    def __init__(self, faces: Mapping[int, int], *, slow: bool) -> None:
        self.faces = dict(faces)
        self.slow = slow
        self.is_scripted = True
        self.printed: dict[int, int] = {}
        self.shuffles: list[tuple[Sequence[int], Sequence[int]]] = []

    def improvise(self, random: Random) -> None:
        self._random = random
        self.is_scripted = self.slow = False

    def create(self, faces: Mapping[int, int]) -> None:
        super().create(faces)
        self.printed.update(faces)

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        if self.is_scripted:
            self.shuffles += sides
        else:
            super().shuffle(sides)


class ScriptedChance(Chance):
    """Makes picks that were fixed beforehand, until it is given a `random` to go on with."""

    def __init__(self, script: Sequence[int]) -> None:
        super().__init__(b"")
        self.place = 0  #: In the script.
        self.counts: dict[int, int] = {}  #: Among how many things each place has picked.
        self._script = script

    def improvise(self, random: Random) -> None:
        self._random = random

    def pick(self, count: int) -> int:
        if self._random:
            return super().pick(count)
        self.counts[self.place] = count
        self.place += 1
        return self._script[self.place - 1] % count


class Rerun(Match):
    """A run that follows a script of faces and picks, with no audit."""

    dealer: ScriptedDealer

    def __init__(
        self, past: "Recollection", faces: Mapping[int, int], picks: Sequence[int]
    ) -> None:
        setup = past.setup if past.start is None else past.start.setup
        self.chance = ScriptedChance(picks)
        self.first_event = 0  #: The place in the log from which its events are the real game's.
        dealer = ScriptedDealer(faces, slow=past.was_dealer_slow)
        super().__init__(past.private_rules, setup, dealer, audited=False, chance=self.chance)

    def skip_to(self, start: DealStart) -> None:
        """Go to the first deal, and number everything from there on as that later deal did."""
        for _ in range(_STEPS_TO_A_DEAL):
            match self.request:
                case Seating(only_asking=False):
                    self.table.count_on_from(start.counts)
                    self.chance.place = start.picks
                    self.first_event = len(self.event_log)
                    return
                case AwaitingDealer():
                    self.apply(Dealt())
                case Asking(offers=[]):
                    self.apply(Expired())
        raise ValueError("this game does not start with a deal")


class Recollection:
    """It is made on the game's own thread. After that it no longer reads the live game.

    `faces` has all that the seat's laptop may know for it, which can be more than the seat sees.
    """

    def __init__(self, match: GameRun, seat: int, appearance: Appearance) -> None:
        box = match.box
        self.seat = seat
        self._rules = match.rules
        self.setup = match.setup
        self.was_dealer_slow = match.dealer.slow
        self.script = Script(match.table.chance.picks, match.journal).copy()
        self.start: DealStart | None = None  #: Where reruns begin, if not where the game did.
        self.faces = {slot: box.numbers[face] for slot, face in box.public.items()}
        for slot, viewer in box.shown:
            if viewer == seat and (number := match.dealer.face(slot)) is not None:
                self.faces[slot] = number
        self._starts = list(match.deal_starts)
        first_event = self._starts[-1].events if self._starts else 0
        self._events = match.event_log.heard_by(seat, first_event)  # of the current deal
        self._appearance = appearance
        self._present = appearance(match)
        asking = match.request
        self._poll = asking.number if isinstance(asking, Asking) and asking.manner.is_poll else None

    @cached_property
    def private_rules(self) -> type[Game]:
        return private_copy(self._rules)

    @property
    def places(self) -> range:
        """Those of the journal's inputs that a rerun is fed."""
        return range(self.start.inputs if self.start else 0, len(self.script.journal))

    def possible_starts(self) -> list[DealStart | None]:
        """From the latest back. None is the start of the game, which always gives the same game."""
        return [*(start for start in reversed(self._starts) if start.counts.deals), None]

    def is_the_same_game(self) -> bool:
        """Whether a rerun from `start` ends in the present, having told the same story."""
        with self.rerun() as run:
            events = run.event_log.heard_by(self.seat)
            latest = events[len(events) - len(self._events) :]
            return latest == self._events and self._appearance(run) == self._present

    def forget_answers_to_poll(self) -> None:
        """If a poll is open, go back to its start. Those who have answered will do so afresh."""
        for place in self.places:
            happened = self.script.journal[place]
            if isinstance(happened, Moved) and happened.action.offer == self._poll:
                del self.script.journal[place:]
                return

    def impression(self, run: Rerun) -> tuple[object, object]:
        """All that the seat has heard in a rerun, and what it now sees."""
        return run.event_log.heard_by(self.seat, run.first_event), self._appearance(run)

    @contextmanager
    def rerun(
        self,
        faces: Mapping[int, int] | None = None,
        script: Script | None = None,
        watch: Callable[[Rerun, int], object] | None = None,
    ) -> Iterator[Rerun]:
        """The game up to the present, as it was or with changes. Raises if it goes another way.

        `watch` is called before each input, with its place in the journal.
        """
        script = script or self.script
        run = Rerun(self, faces or self.faces, script.picks)
        try:
            if self.start:
                run.skip_to(self.start)
            for place in self.places:
                if watch:
                    watch(run, place)
                run.feed(script.journal[place])
            if not isinstance(run.request, Asking):
                raise ValueError("the game has gone another way")
            yield run
        finally:
            with suppress(RuntimeError):  # or the pack's `finally` would run outside the sandbox
                run.coroutine.close()

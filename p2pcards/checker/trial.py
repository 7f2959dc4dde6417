"""Plays a pack over and over, while seats come and go, to find what would spoil a table."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from inspect import getfile, getsourcelines
from random import Random
from typing import Any

from p2pcards.api import Among, HiddenFaceError, Level
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.inputs import Expired, Presence
from p2pcards.engine.lineup import BotMatch, Lineup
from p2pcards.engine.local import DeadEndError
from p2pcards.engine.match import Match
from p2pcards.engine.requests import Asking
from p2pcards.engine.view import View
from p2pcards.errors import PACK_ERRORS, Crash, WrongResultError, is_ours
from p2pcards.language import jsonable
from p2pcards.packs.options import Value
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.session.describe_view import describe_view

from .leaks import LeakWatch
from .mistakes import MistakeError, check_message, strictly
from .world import Laptop, World

MAX_STEPS = 50_000
#: Working out a screen is slow. It is done at each of a game's first steps, and then now and again.
_FIRST_LOOKS = 60
_LOOK_EVERY = 23
_SEALED_SECONDS = 15
_STEPS_FOR_LEAKS = 1500


@dataclass(frozen=True)
class Finding:
    """A fault in a pack, and the line at which it showed."""

    kind: str
    where: str
    detail: str

    @classmethod
    def of(cls, crash: Crash) -> "Finding":
        if isinstance(crash.error, MistakeError | WrongResultError):
            return cls("mistake", crash.where, str(crash.error))
        kind = "hidden face" if isinstance(crash.error, HiddenFaceError) else "crash"
        return cls(kind, crash.where, f"{type(crash.error).__name__}: {crash.error}")


class Trial:
    """One game, whose seats, options, bots and mishaps all follow from its seed."""

    def __init__(
        self, registry: PackRegistry, book: Rulebook, seed: int, rules: Sequence[str] = ()
    ) -> None:
        """`rules` are the options of house rules that are to be on."""
        self._registry = registry
        self._book = book
        self._seed = seed
        self._random = Random(seed)
        lap, place = divmod(seed, len(book.game.players))
        self.seats = book.game.players[place]
        self.values = self._choose(rules, vary=lap > 0)
        self.match: Match | None = None
        self._rough = (lap + place) % 2 == 1
        self._departures = 0

    def run(self) -> Finding | None:
        checks = strictly(self._book.compose(self.values), self._book.texts)
        with warnings.catch_warnings(record=True) as warned, checks:
            warnings.simplefilter("always", RuntimeWarning)
            finding = self._play()
        for each in warned:
            if "never awaited" in str(each.message) and not is_ours(each.filename):
                where = f"{each.filename}:{each.lineno}"
                return Finding("missing await", where, f"{each.message}; put `await` before it")
        return finding

    def _play(self) -> Finding | None:
        levels = [self._random.choice([None, *Level]) for _ in range(self.seats)]
        rules = self._book.compose(self.values)
        lineup = Lineup(rules, self.values, levels, self._registry.word_lists)
        local, pilots = lineup.begin(str(self._seed), audited=True)
        self.match = match = local.match
        try:
            for step in range(MAX_STEPS):
                if step < _FIRST_LOOKS or step % _LOOK_EVERY == 0:
                    self._look(local)
                if not self._step(local, pilots, lineup):
                    return self._conclude(match)
        except DeadEndError as error:
            return Finding("dead end", self.where(), str(error))
        except _BrokenInvariantError as error:
            crash = Crash.of(error.__cause__ or error)
            return Finding("broken invariant", crash.where, str(crash.error) or "it does not hold")
        except _LostCardError:
            return Finding("lost card", self.where(), "a card was taken and put in no pile")
        except PACK_ERRORS as error:
            crash = Crash.of(error)
            is_placed = not is_ours(crash.where.rpartition(":")[0])
            return Finding.of(crash if is_placed else Crash(error, self.where()))
        return Finding("endless game", self.where(), f"no end after {local.moves} moves")

    def leaks(self) -> list[tuple[str, str]]:
        """Each line at which a laptop learns more than its screens show, and what it learns."""
        rules = self._book.compose(self.values)
        lineup = Lineup(rules, self.values, [Level.EASY] * self.seats, self._registry.word_lists)
        watch = LeakWatch()
        with watch.watching(), suppress(*PACK_ERRORS):  # faults are for `run` to find
            local, pilots = lineup.begin(str(self._seed))
            for _ in range(_STEPS_FOR_LEAKS):
                if not local.step(pilots):
                    break
        return list(watch.leaks)

    def run_sealed(self) -> Finding | None:
        """The game's first moves on separate laptops, which know only their own cards."""
        laptops = min(self.seats, 3)
        world = World(
            self._registry,
            self._book.game.id,
            laptops,
            self._seed,
            options=self.values,
            bots=self.seats - laptops,
            pace=0.5,
        ).start()

        def look(laptop: Laptop) -> None:
            describe_view(laptop.live.view(laptop.people.own, world.now(laptop)))

        world.watch = look
        try:
            world.run(_SEALED_SECONDS, world.all_closed)
        except PACK_ERRORS as error:
            return Finding.of(Crash.of(error))
        for replica in world.replicas:
            if crash := replica.crash:
                return Finding.of(crash)
        self.match = world.replicas[0].ledger.match
        told = [replica.ledger.match.event_log.heard_by(None) for replica in world.replicas]
        if any(each != events[0] for events in zip(*told, strict=False) for each in events):
            return Finding("not deterministic", self.where(), "two laptops told different stories")
        return None

    def where(self) -> str:
        """The pack's line at which the game is waiting."""
        game = self._book.game
        awaiting: Any = self.match.coroutine if self.match else None
        place = ""
        while frame := getattr(awaiting, "cr_frame", None):
            if not is_ours(frame.f_code.co_filename):
                place = f"{frame.f_code.co_filename}:{frame.f_lineno}"
            awaiting = awaiting.cr_await
        return place or f"{getfile(game.play)}:{getsourcelines(game.play)[1]}"

    def _look(self, local: BotMatch) -> None:
        """Work out all that a screen or a script would be shown."""
        asking = local.run()
        for seat in asking.awaited[:1] if asking else ():
            view = View(local.match, seat, local.ms)
            seen = describe_view(view)
            jsonable(view.about)
            banner = (seen.banner.above, seen.banner.below) if seen.banner else ()
            tags = (each.tag for each in seen.seats)
            hints = (move.hint for move in seen.moves)
            for message in (seen.prompt, seen.summary, *seen.facts, *banner, *tags, *hints):
                check_message(self._book.texts, message, {})

    def _step(self, local: BotMatch, pilots: list[Autopilot], lineup: Lineup) -> bool:
        asking = local.run()
        table = local.match.table
        if asking and self._rough:
            self._mishap(local, asking)
            asking = local.run()
        if asking and asking.waits_for_absent_people and asking.limit is None:
            local.change(asking.awaited[0], self._random.choice([Presence.HERE, Presence.LENT]))
            return True
        _check_invariants(local.match)
        if table.box.lost() and not local.match.crash:
            raise _LostCardError
        pilots += [lineup.pilot("late", n) for n in range(len(pilots), len(table.ring.all))]
        return local.step(pilots)

    def _conclude(self, match: Match) -> Finding | None:
        if match.crash:
            return Finding.of(match.crash)
        if match.faults:
            detail = (
                f"the audit blamed an honest bot ({match.faults[0].kind}): is a condition pure?"
            )
            return Finding("not deterministic", self.where(), detail)
        return None

    def _mishap(self, local: BotMatch, asking: Asking) -> None:
        seats = local.match.table.seats
        luck = self._random.random()
        seat = self._random.choice(seats)
        here = [each for each in seats if each.is_person and not each.away]
        if luck < 0.05 and asking.limit is not None:
            local.ms = max(local.ms, asking.limit)
            local.match.feed(Expired())
        elif 0.05 <= luck < 0.2 and seat.presence in (Presence.AWAY, Presence.LENT):
            local.change(seat.index, Presence.HERE)
        elif seat.presence is Presence.GONE:  # a bot has taken it over
            pass
        elif 0.2 <= luck < 0.22 and len(here) > 1:
            local.change(seat.index, Presence.AWAY)
        elif 0.22 <= luck < 0.225:
            local.change(seat.index, Presence.LENT)
        elif 0.225 <= luck < 0.235 and len(here) > 1 and self._departures < 2:
            self._departures += 1
            local.change(seat.index, Presence.GONE)
        elif (
            0.235 <= luck < 0.25 and len(local.match.seats) + len(local.latecomers) < 2 * self.seats
        ):
            local.latecomers.append(f"Late {len(local.match.journal)}")

    def _choose(self, rules: Sequence[str], *, vary: bool) -> dict[str, Value]:
        values = self._book.choose({}, self._registry.languages)
        for name, option in self._book.options.items():
            listed = [] if isinstance(option.values, Among) else list(option.values)
            others = [v for v in listed or [False, True] if type(v) is type(option.default)]
            if name in rules:
                others = [value for value in others if value != option.default]
            if others and (vary or name in rules):
                values[name] = self._random.choice(others)
        return values


def _check_invariants(match: Match) -> None:
    try:
        if not match.crash:
            match.check_invariants()
    except AssertionError as error:
        raise _BrokenInvariantError from error


class _BrokenInvariantError(Exception):
    """A check that the game states has failed."""


class _LostCardError(Exception):
    """A card lies in no pile."""

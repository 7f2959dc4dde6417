"""The table that games play on: see `p2pcards.api.Table` for what each method means."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from p2pcards import api
from p2pcards.api import Banner, Face, Game, HiddenFaceError, Mood, Offer, Sees, Text, WordList
from p2pcards_protocol.lamport import Stamp

from .asker import Asker, Standing, wait_for_people
from .cards import Card, CardBox, Pile, cards_of
from .chance import Chance
from .dealer import Dealer, Exposure
from .events import EventLog, freeze
from .inputs import Fault, Presence, Setup
from .moves import Move
from .polls import Poll
from .requests import Auditing, AwaitingDealer, Consulting, Manner, Seating, Telling, wait
from .revisions import REVISIONS
from .roles import BallotBox, What, confide, roles_by_seat
from .seats import Seat, SeatRing, Team, honest_winners, seat_of
from .timing import Timeline, Timer

_T = TypeVar("_T")


class _CutShort(BaseException):
    """Unwinds a game that cannot go on. No `except Exception` in a pack stops it."""


class Counts(Struct, frozen=True):
    """How far a table has got in numbering things. A game's inputs name them by those numbers."""

    deals: int
    cards: int
    faces: Sequence[Face]
    events: int
    standing_offers: int
    moves: int
    timeline: Timeline


class GameTable:
    """The seats, cards, clock and events of one run of a game. It is the same on every laptop."""

    game: Game
    version: int

    def __init__(self, setup: Setup, dealer: Dealer, chance: Chance) -> None:
        self.revision = REVISIONS[setup.revision]
        self.cheats = list(setup.cheats)  #: Their names.
        self.invariants: list[Callable[[api.Peek], object]] = []
        self.carried: Mapping[str, Any] = MappingProxyType(dict(setup.carried))
        self.dark = False
        self.typing = False
        self.facts: Sequence[Text | str] = ()
        self.banner: Banner | None = None
        self.about: Mapping[str, object] = {}
        self.options: Mapping[str, Any] = MappingProxyType(dict(setup.options))
        self.stopping = False
        self.was_cut_short = False  #: The game was unwound in the middle of a step.

        self.box = CardBox(dealer)
        self.ring = SeatRing(self.box)
        self.ring.seat(setup.names, setup.bots)
        for seat, score in zip(self.ring.all, setup.scores, strict=False):
            seat.score = score
            if seat.name in setup.away:
                seat.become(Presence.AWAY, Stamp(0, 0))
        self.chance = chance
        self.timeline = Timeline()
        self.event_log = EventLog()
        self.leavers: list[Seat] = []
        self.suggestions: list[tuple[str, str, str]] = []
        self.conclusion: tuple[list[Seat], Text | str] | None = None  #: Who has won, and why.
        self.has_roles = False  #: Something has been confided, or is about to be.
        self._asker = Asker(self)
        self._setup = setup

    async def host(self, rules: type[Game]) -> list[str]:
        """Run a game to its end, and return the winners' names."""
        self.version = self._setup.version or rules.version
        if self._setup.winners is not None:
            return list(self._setup.winners)
        self.game = rules(self)
        try:
            await self._wait_for_people()
            await self.game.play()
        except _CutShort:
            self.was_cut_short = True
            self.banner = None
        await self.end_deal()
        if self._is_undecided():
            self.event_log.say("undecided", None, {})
            return []
        return self.decide_winners()

    def decide_winners(self) -> list[str]:
        cheats = self.cheats if self.revision.disqualifies_cheats else []
        winners = self._concluded_winners if self.conclusion else self.game.winners
        return [seat.name for seat in honest_winners(winners, self.ring, cheats)]

    def _concluded_winners(self) -> list[Seat]:
        assert self.conclusion
        return [seat for seat in self.seats if seat in self.conclusion[0]]

    def counts(self) -> Counts:
        box = self.box
        return Counts(
            deals=box.deals,
            cards=box.made,
            faces=box.faces.copy(),
            events=self.event_log.count,
            standing_offers=self._asker.stood,
            moves=self._asker.moves_made,
            timeline=self.timeline.copy(),
        )

    def count_on_from(self, counts: Counts) -> None:
        """Number things from here on as another table did, so that its inputs fit this one."""
        self.box.made = counts.cards
        self.box.numbers_of(counts.faces)
        self.event_log.count = counts.events
        self._asker.stood = counts.standing_offers
        self._asker.moves_made = counts.moves
        self.timeline.set_to(counts.timeline)

    def accuse(self, fault: Fault) -> None:
        """Tell everyone that a laptop has cheated, and keep its player from winning."""
        self.event_log.say(fault.kind, fault.author, {})
        if fault.author not in self.cheats:
            self.cheats.append(fault.author)

    def _is_undecided(self) -> bool:
        """Whether all the people have left, or they stopped with nobody ahead of anybody."""
        is_level = len({seat.score for seat in self.seats}) == 1 < len(self.seats)
        is_level = is_level and self.conclusion is None
        return self._have_all_people_left() or (
            self.revision.replaces_leavers and self.stopping and is_level
        )

    def _have_all_people_left(self) -> bool:
        has_had_people = any(seat.is_person for seat in self.ring.all)
        return self.revision.replaces_leavers and has_had_people and not self.ring.has_people

    @property
    def seats(self) -> Sequence[Seat]:
        return self.ring.playing

    @property
    def patience(self) -> float:
        patience = self.game.patience
        return patience if self.revision.waits_for_people else self.paced(patience)

    @property
    def is_behind(self) -> bool:
        return bool(self.leavers or self.box.touched)

    @property
    def direction(self) -> int:
        return self.ring.direction

    @direction.setter
    def direction(self, direction: int) -> None:
        if direction not in (1, -1):
            raise ValueError("the direction is 1 or -1")
        self.ring.direction = direction

    def pile(
        self,
        label: str | None = None,
        *,
        front: Sees = Sees.NOBODY,
        back: Sees = Sees.NOBODY,
        large: bool = False,
        spread: bool | None = None,
        columns: int = 0,
        owner: api.Seat | None = None,
        gaps: bool = False,
        aside: bool = False,
    ) -> Pile:
        if type(columns) is not int or columns < 0:
            raise ValueError("`columns` is a number from 1 up, or 0 for one row")
        if gaps and not columns:
            raise ValueError("only a grid has gaps, so this pile needs `columns`")
        pile = self.box.pile(label, seat_of(owner).index if owner else None, large)
        pile.spread = spread
        pile.columns = columns
        pile.grid = [] if gaps else None
        pile.is_aside = aside
        pile.front = front
        pile.back = back
        return pile

    def say(self, kind: str, seat: api.Seat | None = None, /, **args: object) -> None:
        self.event_log.say(kind, seat.name if seat else None, args)

    def announce(
        self, mood: Mood, kind: str, seat: api.Seat | None = None, /, **args: object
    ) -> None:
        self.event_log.say(kind, seat.name if seat else None, args, Mood(mood))

    def feat(self, size: float, kind: str, seat: api.Seat | None = None, /, **args: object) -> None:
        self.event_log.feat(size, kind, seat.name if seat else None, args)

    def team(self, *seats: api.Seat) -> None:
        members = [seat_of(seat) for seat in seats]
        team = Team(members, members[0].score)
        for seat in members:
            seat.join_team(team)

    def invariant(self, check: Callable[[api.Peek], object]) -> None:
        self.invariants.append(check)

    def whisper(self, seat: api.Seat, kind: str, /, **args: object) -> None:
        listener = seat_of(seat)

        def read(card: Card) -> Face | None:
            if card.front in self.box.public or (card.front, listener.index) in self.box.shown:
                return self.box.known(card.front)
            raise HiddenFaceError(f"{seat.name} has not been shown this card")

        self.event_log.whisper(listener, kind, freeze(args, read))

    def note(
        self, on: api.Card | api.Seat, note: Text | str | None, *, to: api.Seat | None = None
    ) -> None:
        subject = on if isinstance(on, Seat) else cards_of([cast("api.Card", on)])[0]
        self.box.notes.write(subject, freeze(note), seat_of(to).index if to else None)

    def mark(self, *cards: api.Card, to: api.Seat | None = None) -> None:
        self.box.notes.marked[seat_of(to).index if to else None] = set(cards_of(cards))

    def conclude(self, winners: Iterable[api.Seat], why: Text | str = "") -> None:
        self.conclusion = ([seat_of(seat) for seat in winners], freeze(why))

    def pick(self, among: Sequence[_T]) -> _T:
        return among[self.chance.pick(len(among))]

    def paced(self, seconds: float) -> float:
        return seconds * self._setup.pace

    def timer(self, seconds: float | None = None) -> Timer:
        return Timer(self.timeline, seconds)

    def stand(self, *offers: Offer) -> Standing:
        return self._asker.stand(offers)

    @property
    def is_handless(self) -> bool:
        """Whether the game has so far been played with no card in any hand, as one of dice is."""
        return self._asker.has_seen_hands is False

    def ask(
        self, *offers: Offer, prompt: Text | str = "", within: api.Timer | float | None = None
    ) -> Coroutine[Any, Any, Move | None]:
        return self._asker.ask(offers, prompt, self._timer_for(within))

    async def free_for_all(
        self,
        *offers: Offer,
        until: Callable[[], object],
        prompt: Text | str = "",
        within: api.Timer | float | None = None,
    ) -> None:
        timer = self._timer_for(within)
        manner = Manner(until=until)
        while taken := await self._asker.wait_for_move(offers, prompt, timer, manner):
            await self._asker.make(taken)

    def _timer_for(self, within: api.Timer | float | None) -> Timer:
        if within is None or isinstance(within, (int, float)):
            return Timer(self.timeline, within)
        if not isinstance(within, Timer):
            raise TypeError("`within` takes seconds, or a timer from the table")
        return within

    async def poll(
        self,
        *offers: Offer,
        prompt: Text | str = "",
        within: float | None = None,
        secret: bool = False,
        hurry: float | None = None,
    ) -> dict[api.Seat, api.Move]:
        poll = Poll(self._asker, offers, prompt, self.timer(within), hurry)
        return await (poll.secretly() if secret else poll.openly())

    async def anonymous_poll(
        self,
        *offers: Offer,
        prompt: Text | str = "",
        within: float | None = None,
        roles: Iterable[api.Card] = (),
        counts: Callable[[Face], bool] | None = None,
        confides: What | None = None,
    ) -> list[Any]:
        self.has_roles = True
        ballot_box = BallotBox(self.box, offers, roles_by_seat(roles), counts, confides)
        poll = Poll(self._asker, offers, prompt, self.timer(within), None)
        return await poll.anonymously(ballot_box)

    async def confide(self, roles: Iterable[api.Card], what: What) -> None:
        self.has_roles = True
        self.box.begin_deal()
        await confide(self.box, roles_by_seat(roles), what)

    async def pause(self, seconds: float, *, count_in: bool = False) -> None:
        await self._asker.ask((), "", self.timer(self.paced(seconds)), Manner(count_in))

    async def reveal(self, *cards: api.Card, to: api.Seat | None = None) -> None:
        viewer = seat_of(to).index if to else None
        turned = cards_of(cards)
        await self.open_slots([(card.front, viewer) for card in turned])
        for card in turned:
            card.turned_up_for += (viewer,)

    def conceal(self, *cards: api.Card) -> None:
        for card in cards_of(cards):
            card.turned_up_for = ()

    async def tell(
        self,
        seat: api.Seat,
        cards: Iterable[api.Card],
        question: Callable[[Sequence[Face]], bool],
        *,
        if_away: bool | None = False,
    ) -> bool:
        held = cards_of(cards)
        telling = Telling(
            seat=seat_of(seat).index,
            cards=held,
            question=lambda faces: (bool(question(faces)),),
            length=1,
            even_if_absent=if_away is None and self.revision.stands_in_privately,
        )
        if answer := await self._hear(telling):
            return answer[0]
        if if_away is not None:
            return if_away
        await self.open_slots([(card.front, None) for card in held])
        return bool(question([card.face for card in held]))

    async def find(
        self, seat: api.Seat, cards: Iterable[api.Card], when: Callable[[Face], bool]
    ) -> list[api.Card]:
        held = cards_of(cards)
        telling = Telling(
            seat_of(seat).index, held, lambda faces: tuple(bool(when(f)) for f in faces), len(held)
        )
        answer = await self._hear(telling) or ()
        return [card for card, matches in zip(held, answer, strict=False) if matches]

    async def consult(
        self,
        question: Callable[[Sequence[WordList]], Iterable[str]],
        *,
        besides: api.Seat | None = None,
    ) -> list[tuple[str, ...]]:
        consulted = await wait(Consulting(question))
        answers = zip(consulted.authors, consulted.answers, strict=True)
        return [answer for author, answer in answers if not (besides and besides.name == author)]

    def suggest_word(self, language: str, category: str, word: str) -> None:
        if (language, category, word) not in self.suggestions:
            self.suggestions.append((language, category, word))

    async def has_latecomers(self) -> bool:
        waiting = await wait(Seating(self._free_seats, only_asking=True))
        return bool(waiting.latecomers)

    @property
    def _free_seats(self) -> int:
        return self.game.players[-1] - len(self.seats) if self.game.latecomers else 0

    def sealed(self, *, reveal: bool = True) -> _Deal:
        return _Deal(self, secret=not reveal)

    async def begin_deal(self, *, secret: bool) -> None:
        await self.end_deal()
        await self._wait_for_people()
        seated = await wait(Seating(self._free_seats))
        for name in seated.latecomers:
            self.ring.seat([name])
            self.event_log.say("joined", name, {})
        self.box.begin_deal(secret=secret)

    async def _wait_for_people(self) -> None:
        if self.revision.waits_for_people:
            await wait_for_people(self.ring, self.timeline, lambda: self.stopping)
        if self.stopping or self._have_all_people_left():
            raise _CutShort

    async def end_deal(self) -> None:
        if not self.box.in_deal:
            return
        was_secret = self.box.keeps_secrets
        self.box.dealer.end()
        await wait(AwaitingDealer())
        self.box.end_deal()
        audited = await wait(Auditing())
        if audited.fault:
            self.accuse(audited.fault)
        elif not was_secret:
            self.event_log.say("deal-checked", None, {})

    async def catch_up(self, *, waits: bool = True) -> None:
        """Before an ask, let the game clear up after leavers, and open what the piles show."""
        while self.is_behind:
            while self.leavers:
                if len(self.seats) < self.game.players[0] or self._have_all_people_left():
                    raise _CutShort
                await self.game.on_leave(self.leavers.pop(0))
            await self.open_slots([], waits=waits)

    async def open_slots(self, extra: Sequence[Exposure], *, waits: bool = True) -> None:
        """Open these, and whatever the piles show.

        Unless it `waits`, the game goes on while cards are still being opened to single seats.
        """
        if exposures := self.box.due(extra):
            self.box.dealer.open(exposures)
            if self.box.dealer.slow and (waits or any(to is None for _slot, to in exposures)):
                await wait(AwaitingDealer())
            self.box.opened(exposures)

    async def _hear(self, telling: Telling) -> tuple[bool, ...] | None:
        """The answer, or None if all who could give it are absent."""
        self.box.check_auditable("a question about hidden cards", telling.cards)
        for seat in self._tellers(telling):
            asked = telling if seat.index == telling.seat else replace(telling, seat=seat.index)
            if (answer := await self._hear_from(asked)) is not None:
                return answer
        return None

    def _tellers(self, telling: Telling) -> list[Seat]:
        """The seat that is asked. For cards that are kept from their owner: all who see them."""
        asked = self.ring.all[telling.seat]
        owners = set()
        for card in telling.cards:
            if card.pile is None or card.pile.front is not Sees.ALL_BUT_OWNER:
                return [asked]
            owners.add(card.pile.owner)
        if not owners:
            return [asked]
        seeing = [s for s in (asked, *asked.others) if s.index not in owners and not s.gone]
        return sorted(seeing, key=lambda seat: seat.away)

    async def _hear_from(self, telling: Telling) -> tuple[bool, ...] | None:
        seat = self.ring.all[telling.seat]
        await self.open_slots([(card.front, seat.index) for card in telling.cards])
        if all(card.front in self.box.public for card in telling.cards):
            return telling.question([card.face for card in telling.cards])
        while telling.even_if_absent or not (seat.away or seat.gone):
            if told := await wait(telling):
                return cast("tuple[bool, ...]", told.answer)
        return None


class _Deal:
    """The context manager that `Table.sealed` returns."""

    def __init__(self, table: GameTable, *, secret: bool) -> None:
        self._table = table
        self._secret = secret

    async def __aenter__(self) -> None:
        await self._table.begin_deal(secret=self._secret)

    async def __aexit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is None:
            await self._table.end_deal()

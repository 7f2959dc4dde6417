"""Driving a match on one machine, with no log and in simulated time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from p2pcards.api import WordList
from p2pcards.errors import PACK_ERRORS
from p2pcards_protocol.lamport import Stamp

from .dealer import open_ballot
from .inputs import (
    Action,
    Chosen,
    Consulted,
    Envelope,
    Expired,
    Moved,
    Opened,
    Presence,
    SeatChanged,
    Seated,
    Told,
)
from .legal_moves import stand_in_action
from .match import Match
from .moves import RefusedError
from .random_moves import from_random_place, random_action
from .requests import Asking, Choosing, Consulting, Opening, Seating, Telling, begins_deal

_MS_FOR_A_MOVE = 1000


class DeadEndError(Exception):
    """The game waits for a move, none can be made, and no time limit will end the wait."""


class LocalMatch:
    """Answers a match's requests from one laptop's knowledge, and keeps its simulated time."""

    def __init__(
        self, match: Match, lists: Sequence[WordList] = (), *, stops_at_next_deal: bool = False
    ) -> None:
        self._stops_at_next_deal = stops_at_next_deal
        self.match = match
        self.moves = 0
        self.ms = 0
        self.latecomers: list[str] = []
        self._ask = 0
        self._lists = lists
        self._secret_answers: dict[int, Moved] = {}

    @property
    def stamp(self) -> Stamp:
        return Stamp(self._ask, self.ms)

    def run(self) -> Asking | None:
        """Go on to the next ask, or to the end."""
        match = self.match
        while not (isinstance(match.request, Asking) or match.request is None):
            if self._stops_at_next_deal and begins_deal(match.request):
                return None
            try:
                self._serve()
            except PACK_ERRORS as error:
                match.abort(error)
        if match.timeline.ask != self._ask:
            self._ask = match.timeline.ask
            self.ms = 0
        return match.request

    def move(self, action: Action, *, is_legal: bool = False) -> None:
        """Raises `RefusedError`. A move that `is_legal` for sure is not checked again."""
        match = self.match
        moved = Moved(action, Stamp(self._ask, self.ms), match.seats[action.seat].name)
        if match.is_secret(action):
            moved = self._enclose(moved)
        if is_legal:
            match.apply(moved)
        else:
            match.feed(moved)
        self.moves += 1

    def change(self, seat: int, presence: Presence) -> None:
        self.match.feed(SeatChanged(seat, presence, self.stamp))

    def step_at_random(self, random: Random, resting: int | None = None) -> bool:
        """Make any move of a seat that is not `resting`, or let time pass. False at the end."""
        if (asking := self.run()) is None:
            return False
        ms = self.ms + _MS_FOR_A_MOVE
        if asking.limit is not None and ms >= asking.limit:
            self.expire(asking.limit)
            return True
        self.ms = ms
        for found in from_random_place(asking.offers, random):
            is_open = found.opens <= ms and found.seat != resting
            if is_open and (action := random_action(found, self.match.box, random)):
                self.move(action, is_legal=True)
                return True
        openings = [found.opens for found in asking.offers if found.opens > ms]
        if not openings and asking.limit is None:
            raise self.dead_end(asking)
        self.ms = min(openings or [asking.limit or 0])
        return True

    def expire(self, limit: int) -> None:
        self.ms = max(self.ms, limit)
        self.match.feed(Expired())

    def dead_end(self, asking: Asking) -> DeadEndError:
        match = self.match
        for found in asking.offers:
            is_unseen = len(match.box.fronts_seen_by(found.seat, found.cards)) < len(found.cards)
            if is_unseen and not found.offer.face_down:
                return DeadEndError(
                    f"{match.seats[found.seat].name} cannot see the cards of {found.offer.name!r};"
                    " put them in a pile that the seat sees, or offer them with face_down=True"
                )
        waiting = ", ".join(match.seats[seat].name for seat in asking.awaited)
        return DeadEndError(f"the table waits for {waiting}, who makes no move")

    def _enclose(self, moved: Moved) -> Moved:
        action = moved.action
        if self.match.ballot_rows(action):
            envelope = Envelope(is_full=True, box=open_ballot(action.choice or 0))
        else:
            self._secret_answers[action.seat] = moved
            envelope = Envelope(is_full=all(action.fields))
        return Moved(action.enclosed_in(envelope), moved.stamp, moved.author)

    def _valid_answers(self, opening: Opening) -> Iterator[Moved]:
        for seat, envelope in opening.envelopes.items():
            moved = self._secret_answers.pop(seat)
            with suppress(RefusedError):
                self.match.check(envelope.asking, moved)
                yield moved

    def _serve(self) -> None:
        match = self.match
        match match.request:
            case Telling() as telling:
                name = match.seats[telling.seat].name
                match.apply(Told(match.answer(telling) or (), name))
            case Opening() as opening:
                match.feed(Opened(tuple(self._valid_answers(opening))))
            case Choosing() as choosing:
                name = match.seats[choosing.seat].name
                match.feed(Chosen(stand_in_action(choosing, match.box), name))
            case Consulting() as consulting:
                match.feed(Consulted((match.advice(consulting, self._lists),), authors=("",)))
            case Seating(room, only_asking=True):
                match.feed(Seated(tuple(self.latecomers[:room])))
            case Seating(room):
                seated = self.latecomers[:room]
                self.latecomers = self.latecomers[room:]
                match.feed(Seated(tuple(seated)))
            case _:
                match.proceed()

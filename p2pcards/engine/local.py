"""Driving a match on one machine, with no log and in simulated time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from p2pcards.api import WordList
from p2pcards.engine.autopilot import Autopilot
from p2pcards.engine.inputs import (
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
from p2pcards.engine.legal_moves import stand_in_action
from p2pcards.engine.match import Match
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking, Choosing, Consulting, Opening, Seating, Telling
from p2pcards.engine.view import View
from p2pcards.errors import PACK_ERRORS
from p2pcards_protocol.lamport import Stamp


class DeadEndError(Exception):
    """The game waits for a move, none can be made, and no time limit will end the wait."""


class LocalMatch:
    """Answers a match's requests from one laptop's knowledge, and keeps its simulated time."""

    def __init__(self, match: Match, lists: Sequence[WordList] = ()) -> None:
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
        while match.request is not None and type(match.request) is not Asking:
            try:
                self._serve()
            except PACK_ERRORS as error:
                match.abort(error)
        if match.timeline.ask != self._ask:
            self._ask = match.timeline.ask
            self.ms = 0
        return match.request if isinstance(match.request, Asking) else None

    def move(self, action: Action) -> None:
        name = self.match.seats[action.seat].name
        if self.match.is_secret(action):
            self._secret_answers[action.seat] = Moved(action, self.stamp, name)
            action = action.enclosed_in(Envelope(is_full=all(action.fields)))
        self.match.feed(Moved(action, self.stamp, name))
        self.moves += 1

    def change(self, seat: int, presence: Presence) -> None:
        self.match.feed(SeatChanged(seat, presence, self.stamp))

    def step(self, pilots: Sequence[Autopilot]) -> bool:
        """Make the bots' next move, or let time pass. False once the game is over."""
        if (asking := self.run()) is None:
            return False
        match = self.match
        ring = self.match.seats
        first: Autopilot | None = None
        for seat in {offer.seat: None for offer in asking.offers}:
            if not ring[seat].away:
                pilot = pilots[seat]
                pilot.look(match, View(match, seat, self.ms), self.ms)
                if pilot.due is not None and (first is None or pilot.due < (first.due or 0)):
                    first = pilot
        if asking.limit is not None and (first is None or (first.due or 0) >= asking.limit):
            self.ms = max(self.ms, asking.limit)
            match.feed(Expired())
        elif first is None:
            raise DeadEndError(self._why_stuck(asking))
        else:
            self.ms = max(self.ms, first.due or 0)
            if action := first.take(self.ms):
                self.move(action)
        return True

    def _why_stuck(self, asking: Asking) -> str:
        match = self.match
        for found in asking.offers:
            is_unseen = len(match.box.fronts_seen_by(found.seat, found.cards)) < len(found.cards)
            if is_unseen and not found.offer.face_down:
                return (
                    f"{match.seats[found.seat].name} cannot see the cards of {found.offer.name!r};"
                    " put them in a pile that the seat sees, or offer them with face_down=True"
                )
        waiting = ", ".join(match.seats[seat].name for seat in asking.awaited)
        return f"the table waits for {waiting}, who makes no move"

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
                match.feed(Told(match.answer(telling) or (), name))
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

"""Seats, their order round the table, and which of them can win."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from p2pcards import api
from p2pcards.api import Sees, Text
from p2pcards_protocol.lamport import Stamp

from .cards import CardBox
from .inputs import Presence


@dataclass(eq=False)
class Team:
    """The seats that share a score. Every seat starts in a team of its own."""

    seats: Sequence[Seat]  #: As they were named for it. Some may have joined another team since.
    score: int = 0


class Seat:
    """See `p2pcards.api.Seat`. `since` is when its presence last changed."""

    def __init__(self, ring: SeatRing, name: str, box: CardBox, bot: bool) -> None:
        self.ring = ring
        self.index = len(ring.all)
        self.name = name
        self._team = Team([self])
        self.tag: Text | str | None = None
        self.hand = box.pile(None, owner=self.index)
        self.hand.front = Sees.OWNER
        self.presence = Presence.HERE
        self.away = self.gone = False
        self.since = Stamp(0, 0)
        self.waited_for = False  #: Whether an ask has waited for it during this absence.
        self.is_person = not bot  #: Whether a person has it, or will have it back.

    def __repr__(self) -> str:
        return self.name

    @property
    def score(self) -> int:
        return self._team.score

    @score.setter
    def score(self, score: int) -> None:
        self._team.score = score

    @property
    def partners(self) -> list[Seat]:
        return [seat for seat in self._team.seats if seat is not self and seat._team is self._team]

    def join_team(self, team: Team) -> None:
        self._team = team

    @property
    def bot(self) -> bool:
        return not self.is_person or self.presence is Presence.LENT

    def away_since(self, ask: int) -> int:
        """When the seat went away, in milliseconds into this ask. It is 0 if that was earlier."""
        return self.since.ms if self.since.ask == ask else 0

    def become(self, presence: Presence, since: Stamp) -> None:
        self.presence = presence
        self.since = since
        self.waited_for = False
        self.away = presence is Presence.AWAY
        self.gone = presence is Presence.GONE
        self.ring.recount()

    def give_to_bot(self) -> None:
        """Its person has left, but the seat stays in the game."""
        self.is_person = self.gone = False
        self.ring.recount()

    @property
    def others(self) -> list[Seat]:
        seats = self.ring.all[self.index + 1 :] + self.ring.all[: self.index]
        return [seat for seat in seats[:: self.ring.direction] if not seat.gone]

    @property
    def next(self) -> Seat:
        seats = self.ring.all
        neighbour = seats[(self.index + self.ring.direction) % len(seats)]
        return next(iter(self.others), self) if neighbour.gone else neighbour


def seat_of(seat: api.Seat) -> Seat:
    """The engine's own seat, from what a game passed in. Raises if that is not a seat."""
    if type(seat) is not Seat:
        raise TypeError(f"{seat!r} is not one of the table's seats")
    return seat


class SeatRing:
    """Every seat that the game has had."""

    def __init__(self, box: CardBox) -> None:
        self.all: list[Seat] = []
        self.playing: tuple[Seat, ...] = ()
        self.direction = 1
        self._box = box
        box.seats = self.all

    def seat(self, names: Iterable[str], bots: frozenset[int] = frozenset()) -> None:
        for name in names:
            self.all.append(Seat(self, name, self._box, len(self.all) in bots))
        self.recount()

    @property
    def has_people(self) -> bool:
        return any(seat.is_person for seat in self.playing)

    def recount(self) -> None:
        self.playing = tuple(seat for seat in self.all if not seat.gone)


def honest_winners(
    winners: Callable[[], Sequence[api.Seat]], ring: SeatRing, cheats: Collection[str]
) -> Sequence[api.Seat]:
    """Ask the game who has won, with the cheats' seats taken out of the ring meanwhile.

    A team shares its score, so a cheat's partners cannot win with it either.
    """
    caught = [seat for seat in ring.all if seat.name in cheats]
    barred = {*caught, *(partner for seat in caught for partner in seat.partners)}
    if not barred:
        return winners()
    ring.playing = tuple(seat for seat in ring.playing if seat not in barred)
    try:
        return [seat for seat in winners() if seat not in barred] if ring.playing else []
    finally:
        ring.recount()

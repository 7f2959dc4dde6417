"""What a game can be waiting for."""

from __future__ import annotations

import types
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from p2pcards.api import Face, Offer, Text, WordList

from .cards import Card, cards_of


@dataclass(frozen=True, slots=True)
class OpenOffer:
    """An offer as one ask presents it."""

    offer: Offer
    seat: int
    number: int  #: As in `Action.offer`.
    opens: int  #: Milliseconds into the ask. Negative if a standing offer opened before it.

    @property
    def standing(self) -> bool:
        return self.number < 0

    @property
    def takes_card(self) -> bool:
        offer = self.offer
        return offer.cards is not None and (
            offer.only_if is None or offer.when is not None or offer.face_down
        )

    @property
    def cards(self) -> list[Card]:
        return cards_of(self.offer.cards or ())

    @property
    def covers(self) -> tuple[int, ...]:
        return tuple(card.front for card in self.cards) if self.offer.only_if else ()


@dataclass(frozen=True, slots=True)
class Asking:
    number: int
    offers: Sequence[OpenOffer]
    awaited: Sequence[int]
    limit: int | None  #: Milliseconds into the ask.
    prompt: Text | str
    count_in: bool


@dataclass(frozen=True, slots=True)
class Telling:
    seat: int
    cards: Sequence[Card]
    question: Callable[[Sequence[Face]], tuple[bool, ...]]
    length: int


@dataclass(frozen=True, slots=True)
class Consulting:
    question: Callable[[Sequence[WordList]], Iterable[str]]


@dataclass(frozen=True, slots=True)
class Dealing:
    """Waiting for the dealer."""


@dataclass(frozen=True, slots=True)
class Seating:
    room: int  #: For how many latecomers.


@dataclass(frozen=True, slots=True)
class Auditing:
    """Waiting for the verdict on a deal."""


Request = Asking | Telling | Consulting | Dealing | Seating | Auditing


@types.coroutine
def wait(request: Request) -> Generator[Request, Any, Any]:
    """Suspend the game until the request is answered. None means that a seat changed."""
    return (yield request)

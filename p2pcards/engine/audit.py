"""The audit: a second run of the game, one deal behind, with every face known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from p2pcards.api import Face

from .cards import Card
from .inputs import Fault, Input, Moved, Told
from .moves import offer_for
from .requests import Asking, Telling

if TYPE_CHECKING:
    from .match import Match


class Audit:
    def __init__(self, again: Callable[[], Match]) -> None:
        self._again = again

    @cached_property
    def _shadow(self) -> Match:
        """It starts late, because it must never run ahead of the dealer."""
        return self._again()

    def review(self, journal: Sequence[Input]) -> Fault | None:
        """Catch up, and name the first fault. Later ones may only follow from it."""
        fault = None
        for happened in journal[len(self._shadow.journal) :]:
            fault = fault or self._examine(happened)
            self._shadow.feed(happened)
        if self._shadow.over:
            raise RuntimeError("the game went another way when it was replayed for the audit")
        return fault

    def _examine(self, happened: Input) -> Fault | None:
        match self._shadow.request, happened:
            case Asking() as asking, Moved() as moved:
                return self._examine_move(asking, moved)
            case Telling() as telling, Told(answer, author):
                if telling.question(self._faces(telling.cards)) != answer:
                    return Fault(author, "cheat-lied")
        return None

    def _examine_move(self, asking: Asking, moved: Moved) -> Fault | None:
        action, box = moved.action, self._shadow.table.box
        if (found := offer_for(asking, action)) is None:
            return None
        shown = action.card is not None and action.face is not None
        if shown and self._faces([box.cards[action.card or 0]]) != [box.faces[action.face or 0]]:
            return Fault(moved.author, "cheat-false-card")
        choice = None if action.choice is None else found.offer.choices[action.choice]
        if found.offer.only_if and not found.offer.only_if(self._faces(found.cards), choice):
            return Fault(moved.author, "cheat-broke-rule")
        return None

    def _faces(self, cards: Iterable[Card]) -> list[Face]:
        box = self._shadow.table.box
        return [face for card in cards if (face := box.true_face(card.front))]

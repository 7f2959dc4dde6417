"""Dealing the faces that a seat has not seen, so that they fit all that it has.

Every hidden slot came out of a shuffle. A face that was seen after a reshuffle must have gone into
it, so a first pass goes backwards through the shuffles, and puts such faces in. A second goes
forwards, and deals the rest.

A claim narrows the deal further, as when a player fails to follow suit. The claim is the pack's own
code, and can be run only at its moment in the game. So it is tried then with one face after
another, and the results are kept. That captures "has no such card" and "has such a card". Late in a
deal few shuffles would pass by luck, so a deal that breaks a claim is mended by swaps.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from p2pcards.api import Face, Sees
from p2pcards.errors import PACK_ERRORS

from ..cards import Card, CardBox
from ..inputs import Input, Moved, Told
from ..moves import is_allowed, offer_for
from ..requests import Asking, Telling
from .recollection import Recollection, Rerun

_ROUNDS_OF_MENDING = 8


def faces_seen(past: Recollection) -> dict[int, int]:
    """The faces that the seat has seen. It has not seen an open card that faces away from it."""
    averted: set[int] = set()
    in_sight: set[int] = set()

    def look(run: Rerun, _place: int = 0) -> None:
        box = run.box
        if any(Sees.OTHERS in (pile.front, pile.back) for pile in box.piles):
            _sort_by_sight(box, past.seat, averted, in_sight)

    with past.rerun(watch=look) as run:
        look(run)
        box = run.box
        slots = {*box.public, *(slot for slot, viewer in box.shown if viewer == past.seat)}
        played = (each.action.picks for each in run.journal if isinstance(each, Moved))
        shown = {pick.card for picks in played for pick in picks if pick.face is not None}
        slots -= {slot for slot in averted - in_sight if slot // 2 not in shown}
        return {slot: past.faces[slot] for slot in slots if slot in past.faces} | run.dealer.printed


def _sort_by_sight(box: CardBox, seat: int, averted: set[int], in_sight: set[int]) -> None:
    for pile in box.piles:
        for card in pile.cards:
            sides = (
                (card.front, pile.front, box.shows_front(card, seat)),
                (card.front ^ 1, pile.back, pile.shows(pile.back, card, seat)),
            )
            for slot, sees, is_shown in sides:
                if is_shown:
                    in_sight.add(slot)
                elif sees is Sees.OTHERS:
                    averted.add(slot)


class HiddenCards:
    """What a seat knows of where the faces lie."""

    def __init__(self, past: Recollection) -> None:
        self._seen = faces_seen(past)
        self._barred: dict[int, set[int]] = defaultdict(set)  # the faces that a slot cannot hold
        self._needs: list[tuple[list[int], set[int]]] = []  # slots, one of which has such a face
        journal = past.script.journal
        with past.rerun(watch=lambda run, place: self._hear(run, journal[place])) as run:
            self._shuffles = run.dealer.shuffles

    def deal(self, random: Random) -> dict[int, int]:
        """A face for every slot. Raises `ValueError` if it has dealt itself into a corner."""
        faces = self._seen.copy()
        for old, new in reversed(self._shuffles):
            unknown = [slot for slot in old if slot not in faces]
            if unknown:
                random.shuffle(unknown)
                for face in (_count(new, faces) - _count(old, faces)).elements():
                    slot = min(unknown, key=lambda slot: face in self._barred[slot])
                    unknown.remove(slot)
                    faces[slot] = face
        for old, new in self._shuffles:
            if unknown := [slot for slot in new if slot not in faces]:
                rest = sorted((_count(old, faces) - _count(new, faces)).elements())
                random.shuffle(rest)
                faces.update(zip(unknown, rest, strict=True))
                self._mend(unknown, faces, random)
        return faces

    def _mend(self, slots: list[int], faces: dict[int, int], random: Random) -> None:
        """Swap faces among these slots. A claim that stays broken makes only a poorer guess."""
        for _ in range(_ROUNDS_OF_MENDING):
            faults = self._faults(slots, faces, random)
            if not faults:
                return
            for slot, wanted in faults:
                fitting = wanted - self._barred[slot]
                donors = [s for s in slots if faces[s] in fitting]
                willing = [s for s in donors if faces[slot] not in self._barred[s]]
                if donors:
                    donor = random.choice(willing or donors)
                    faces[slot], faces[donor] = faces[donor], faces[slot]

    def _faults(
        self, slots: list[int], faces: Mapping[int, int], random: Random
    ) -> list[tuple[int, set[int]]]:
        """The slots that should have another face, each with those that would do."""
        any_face = {faces[slot] for slot in slots}
        faults = [(slot, any_face) for slot in slots if faces[slot] in self._barred[slot]]
        for held, wanted in self._needs:
            is_broken = all(slot in faces and faces[slot] not in wanted for slot in held)
            if is_broken and (free := [slot for slot in held if slot in slots]):
                faults.append((random.choice(free), wanted))
        return faults

    def _hear(self, run: Rerun, happened: Input) -> None:
        box = run.box
        match run.request, happened:
            case Asking() as asking, Moved(action) if not action.envelope:
                found = offer_for(asking, action)
                fronts = [box.cards[pick.card].front for pick in action.picks if pick.card]
                if found and found.is_audited and all(slot in self._seen for slot in fronts):
                    picked = [box.faces[self._seen[slot]] for slot in fronts]
                    self._learn(box, found.cards, partial(is_allowed, found, action, picked))
            case Telling(cards=cards, question=question), Told(answer):
                if len(answer) < len(cards):
                    self._learn(box, cards, partial(_is_answer, question, answer))
                    return
                for card, said in zip(cards, answer, strict=False):
                    self._learn(box, [card], partial(_is_answer, question, (said,)))

    def _learn(
        self, box: CardBox, cards: Sequence[Card], holds: Callable[[Sequence[Face]], bool]
    ) -> None:
        """Take in that something holds of these cards' faces."""
        hidden = [card.front for card in cards if card.front not in self._seen]
        known = [box.faces[self._seen[card.front]] for card in cards if card.front not in hidden]
        if not hidden:
            return
        with suppress(*PACK_ERRORS):  # the claim may not expect so few cards
            fitting = {n for n, face in enumerate(box.faces) if holds([*known, face])}
            if len(hidden) == 1 or holds(known):
                for slot in hidden:
                    self._barred[slot] |= set(range(len(box.faces))) - fitting
            elif fitting:
                self._needs.append((hidden, fitting))


def _is_answer(
    question: Callable[[Sequence[Face]], object], answer: object, faces: Sequence[Face]
) -> bool:
    return question(faces) == answer


def _count(slots: Sequence[int], faces: Mapping[int, int]) -> Counter[int]:
    return Counter(faces[slot] for slot in slots if slot in faces)

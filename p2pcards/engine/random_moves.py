"""Picking one legal move at random, much sooner than all of them could be listed.

A search spends most of its time here. The pick goes step by step: an offer, then cards that it
allows, then a choice that suits them. So not all moves are equally likely.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, compress, islice
from random import Random
from typing import TypeVar

from p2pcards.api import Face, Offer

from .cards import CardBox
from .inputs import Action, Pick
from .requests import OpenOffer

_T = TypeVar("_T")
#: So many selections of each size get a try, before all are gone through from the smallest up.
_TRIES = 20
_MOST_SELECTIONS = 50_000
_NO_CHOICE = (None,)
_NO_CARDS = ((),)


def from_random_place(items: Sequence[_T], random: Random) -> Sequence[_T]:
    """All the items, starting at any one. It is far quicker than a shuffle."""
    place = int(random.random() * len(items))
    return [*items[place:], *items[:place]] if place else items


def random_action(found: OpenOffer, box: CardBox, random: Random) -> Action | None:
    """None if the offer allows no move. Words are a question mark, and a form is left blank."""
    offer = found.offer
    cards = found.cards
    faces = box.fronts_seen_by(found.seat, cards)
    if len(faces) < len(cards) and (found.is_audited or not offer.face_down):
        return None  # the seat cannot see what it would have to show or check
    numbers = from_random_place(found.choice_numbers(), random) if offer.choices else _NO_CHOICE
    selections = _selections(found, len(cards), faces, random) if found.takes_card else _NO_CARDS
    for places in selections:
        for number in numbers:
            if not _allows_choice(offer, found.choice(number), faces, places):
                continue
            picks = []
            for place in places:
                face = None if offer.face_down else box.numbers[faces[place]]
                picks.append(Pick(cards[place].id, face))
            return _action(found, tuple(picks), number, random)
    return None


def _selections(
    found: OpenOffer, cards: int, faces: Sequence[Face], random: Random
) -> Iterator[Sequence[int]]:
    """Ways of picking cards, each as their places among those on offer."""
    offer = found.offer
    places: Iterable[int] = range(cards)
    if fits := offer.when:
        places = compress(places, map(fits, faces))
    if is_legal := offer.legal:
        places = [place for place in places if is_legal(faces[place], faces)]
    allowed = list(places)
    if offer.count is None:
        return zip(from_random_place(allowed, random))
    random.shuffle(allowed)
    sizes = [size for size in range(1, len(allowed) + 1) if size in (found.count or ())]
    some = (islice(combinations(allowed, n), _TRIES) for n in from_random_place(sizes, random))
    every = chain.from_iterable(combinations(allowed, n) for n in sizes)
    tried = chain(chain.from_iterable(some), islice(every, _MOST_SELECTIONS))
    if (together := offer.together) is None:
        return tried
    return (each for each in tried if together([faces[place] for place in each]))


def _allows_choice(
    offer: Offer,
    choice: object,
    faces: Sequence[Face],
    places: Sequence[int],
) -> bool:
    if matches := offer.matches:
        for place in places:
            if not matches(faces[place], choice):
                return False
    return not offer.only_if or offer.only_if(faces, choice)


def _action(
    found: OpenOffer, picks: tuple[Pick, ...], choice: int | None, random: Random
) -> Action:
    offer = found.offer
    amounts = None if offer.amount is None else found.amounts(choice)
    amount = random.choice(amounts) if amounts else None
    text = "?" if offer.text else ""
    fields = ("",) * len(offer.fields)
    return Action(
        found.seat, found.number, offer.name, picks, choice, text, found.covers, amount, fields
    )

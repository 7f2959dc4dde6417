"""Sorting a hand into melds, so that as little as possible is left over.

A meld is three or four cards of one rank, or a run of three or more in one suit, with the ace low.
Here a group of cards is a number with one bit for each: 16 bits a suit, so that no run crosses into
the next.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from p2pcards.api import Face

from ..french import ACE, DECK, rank

_SUIT_BITS = 16


def low_rank(face: Face) -> int:
    return 1 if rank(face) == ACE else rank(face)


def value(face: Face) -> int:
    return min(10, low_rank(face))


_BITS = {face: 1 << (n // 13 * _SUIT_BITS + low_rank(face)) for n, face in enumerate(DECK)}
_FACES = {bit: face for face, bit in _BITS.items()}


@dataclass(frozen=True)
class Arrangement:
    """A hand on the table."""

    melds: tuple[tuple[Face, ...], ...]
    laid_off: tuple[Face, ...]
    deadwood: tuple[Face, ...]

    @property
    def points(self) -> int:
        return sum(map(value, self.deadwood))


def arrange(hand: Iterable[Face], onto: Sequence[Sequence[Face]] = ()) -> Arrangement:
    """The best arrangement. Cards may also be laid off `onto` another player's melds."""
    cards = _group(hand)
    melds = list(_melds_in(cards))
    layoffs = [each for meld in onto for each in _layoffs(meld, cards) if each not in melds]
    _, chosen = _best(cards, (*melds, *layoffs))
    return Arrangement(
        melds=tuple(_faces(group) for group in chosen if group in melds),
        laid_off=_faces(sum(group for group in chosen if group not in melds)),
        deadwood=tuple(sorted(_faces(cards - sum(chosen)), key=low_rank)),
    )


def deadwood(hand: Iterable[Face], without: Face | None = None) -> int:
    return _least_deadwood(_group(face for face in hand if face != without))


@lru_cache(maxsize=4096)
def _least_deadwood(cards: int) -> int:
    return _best(cards, tuple(_melds_in(cards)))[0]


def _best(cards: int, groups: Sequence[int]) -> tuple[int, tuple[int, ...]]:
    """The least deadwood that these cards can leave, and the groups that leave it.

    Each group is tried together with those after it that do not overlap it.
    """
    best: tuple[int, tuple[int, ...]] = (sum(map(value, _faces(cards))), ())
    for place, group in enumerate(groups):
        rest = cards - group
        points, others = _best(rest, [each for each in groups[place + 1 :] if each & rest == each])
        best = min(best, (points, (group, *others)), key=lambda way: (way[0], len(way[1])))
    return best


def _melds_in(cards: int) -> Iterator[int]:
    for low in range(1, 14):
        alike = [bit for n in range(4) if cards & (bit := 1 << (n * _SUIT_BITS + low))]
        for size in (3, 4):
            yield from map(sum, combinations(alike, size))
    for face in _faces(cards):
        yield from list(_runs_from(_BITS[face], cards, upwards=True))[2:]


def _layoffs(meld: Sequence[Face], cards: int) -> Iterator[int]:
    """The groups of these cards that make a meld longer."""
    if low_rank(meld[0]) == low_rank(meld[1]):
        yield from (_BITS[face] for face in _faces(cards) if face.label == meld[0].label)
    else:
        bits = [_BITS[face] for face in meld]
        yield from _runs_from(max(bits) << 1, cards, upwards=True)
        yield from _runs_from(min(bits) >> 1, cards, upwards=False)


def _runs_from(bit: int, cards: int, *, upwards: bool) -> Iterator[int]:
    """One card, then two, and so on for as long as the next is there."""
    run = 0
    while cards & bit:
        run += bit
        yield run
        bit = bit << 1 if upwards else bit >> 1


def _group(faces: Iterable[Face]) -> int:
    return sum(_BITS[face] for face in faces)


def _faces(group: int) -> tuple[Face, ...]:
    faces = []
    while group:
        lowest = group & -group
        faces.append(_FACES[lowest])
        group -= lowest
    return tuple(faces)

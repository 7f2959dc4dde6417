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
ONE_SUIT = (1 << _SUIT_BITS) - 1
#: Multiplying some ranks by this gives all the cards of those ranks.
EACH_SUIT = sum(1 << n * _SUIT_BITS for n in range(4))


def low_rank(face: Face) -> int:
    return 1 if rank(face) == ACE else rank(face)


def value(face: Face) -> int:
    return min(10, low_rank(face))


BITS = {face: 1 << (n // 13 * _SUIT_BITS + low_rank(face)) for n, face in enumerate(DECK)}
_FACES = {bit: face for face, bit in BITS.items()}
#: What each group of cards of the first suit counts. Each rank doubles the list.
_POINTS = [0]
for _rank in range(14):
    _POINTS += [points + min(10, _rank) for points in _POINTS]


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
    cards = group_of(hand)
    melds = list(_melds_in(cards))
    layoffs = [each for meld in onto for each in _layoffs(meld, cards) if each not in melds]
    _, chosen = _best(cards, (*melds, *layoffs))
    return Arrangement(
        melds=tuple(_faces(group) for group in chosen if group in melds),
        laid_off=_faces(sum(group for group in chosen if group not in melds)),
        deadwood=tuple(sorted(_faces(cards - sum(chosen)), key=low_rank)),
    )


def deadwood(hand: Iterable[Face], without: Face | None = None) -> int:
    return points_of(unmelded(group_of(face for face in hand if face != without)))


def points_of(cards: int) -> int:
    low = _POINTS[cards & ONE_SUIT] + _POINTS[cards >> 16 & ONE_SUIT]
    return low + _POINTS[cards >> 32 & ONE_SUIT] + _POINTS[cards >> 48]


def in_runs(cards: int) -> int:
    """Those of these cards that could lie in a run."""
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


def unmelded(cards: int) -> int:
    """The deadwood of the best arrangement. It takes a search only if a run crosses a set."""
    runs = in_runs(cards)
    a, b, c, d = cards & ONE_SUIT, cards >> 16 & ONE_SUIT, cards >> 32 & ONE_SUIT, cards >> 48
    sets = cards & (a & b & (c | d) | c & d & (a | b)) * EACH_SUIT
    if runs & sets:
        return cards - _melded(runs | sets)
    return cards - runs - sets


@lru_cache(maxsize=4096)
def _melded(cards: int) -> int:
    return sum(_best(cards, tuple(_melds_in(cards)))[1])


def _best(cards: int, groups: Sequence[int]) -> tuple[int, tuple[int, ...]]:
    """The least deadwood that these cards can leave, and the groups that leave it.

    Each group is tried together with those after it that do not overlap it.
    """
    best: tuple[int, tuple[int, ...]] = (points_of(cards), ())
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
        yield from list(_runs_from(BITS[face], cards, upwards=True))[2:]


def _layoffs(meld: Sequence[Face], cards: int) -> Iterator[int]:
    """The groups of these cards that make a meld longer."""
    if low_rank(meld[0]) == low_rank(meld[1]):
        yield from (BITS[face] for face in _faces(cards) if face.label == meld[0].label)
    else:
        bits = [BITS[face] for face in meld]
        yield from _runs_from(max(bits) << 1, cards, upwards=True)
        yield from _runs_from(min(bits) >> 1, cards, upwards=False)


def _runs_from(bit: int, cards: int, *, upwards: bool) -> Iterator[int]:
    """One card, then two, and so on for as long as the next is there."""
    run = 0
    while cards & bit:
        run += bit
        yield run
        bit = bit << 1 if upwards else bit >> 1


def group_of(faces: Iterable[Face]) -> int:
    return sum(BITS[face] for face in faces)


def _faces(group: int) -> tuple[Face, ...]:
    faces = []
    while group:
        lowest = group & -group
        faces.append(_FACES[lowest])
        group -= lowest
    return tuple(faces)

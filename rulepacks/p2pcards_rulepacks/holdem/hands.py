"""Ranking poker hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from p2pcards.api import Card, Face, Text

from ..french import ACE, rank, suit


class Kind(IntEnum):
    """From the weakest up."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def message(self) -> str:
        return self.name.lower().replace("_", "-")


class Strength(NamedTuple):
    """The greater one wins. `ranks` decide between hands of one kind."""

    kind: Kind
    ranks: list[int]


def strength(faces: Sequence[Face]) -> Strength:
    """The strength of the best five among up to seven cards."""
    counts = Counter(map(rank, faces))
    ranks = sorted(counts, reverse=True)
    most, *others = sorted(ranks, key=counts.__getitem__, reverse=True)
    second = counts[others[0]] if others else 0
    flush = _flush(faces)
    if top := _top_of_straight(flush):
        return Strength(Kind.STRAIGHT_FLUSH, [top])
    if counts[most] == 4:
        return Strength(Kind.FOUR_OF_A_KIND, _with_kickers([most], ranks, 1))
    if counts[most] == 3 and second >= 2:
        return Strength(Kind.FULL_HOUSE, [most, others[0]])
    if flush:
        return Strength(Kind.FLUSH, flush[:5])
    if top := _top_of_straight(ranks):
        return Strength(Kind.STRAIGHT, [top])
    if counts[most] == 3:
        return Strength(Kind.THREE_OF_A_KIND, _with_kickers([most], ranks, 2))
    if second == 2:
        return Strength(Kind.TWO_PAIR, _with_kickers([most, others[0]], ranks, 1))
    if counts[most] == 2:
        return Strength(Kind.PAIR, _with_kickers([most], ranks, 3))
    return Strength(Kind.HIGH_CARD, ranks[:5])


def best_five(cards: Sequence[Card]) -> Sequence[Card]:
    return max(combinations(cards, 5), key=lambda five: strength([card.face for card in five]))


def in_words(hand: Strength) -> Text:
    """Such as "aces and sixes". The ranks that only break a tie are left out."""
    first, second = (*hand.ranks, 0)[:2]
    args = {"top": Text(f"rank.{first}") if first > 10 else first, "first": Text(f"ranks.{first}")}
    if hand.kind in (Kind.TWO_PAIR, Kind.FULL_HOUSE):
        args["second"] = Text(f"ranks.{second}")
    return Text(f"{hand.kind.message}.named", **args)


def _flush(faces: Sequence[Face]) -> list[int]:
    """The ranks in the suit of which there are five or more, from the highest down."""
    suits = [suit(face) for face in faces]
    longest = max(suits, key=suits.count)
    if suits.count(longest) < 5:
        return []
    return sorted((rank(face) for face in faces if suit(face) == longest), reverse=True)


def _top_of_straight(ranks: Sequence[int]) -> int:
    """0 if there is none. `ranks` are all different, from the highest down. An ace is also a 1."""
    row = [*ranks, 1] if ACE in ranks else ranks
    return next((top for top, low in zip(row, row[4:], strict=False) if top - low == 4), 0)


def _with_kickers(main: list[int], ranks: Iterable[int], count: int) -> list[int]:
    return main + [each for each in ranks if each not in main][:count]

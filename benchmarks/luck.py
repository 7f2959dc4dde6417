"""The most that any player could win in Crazy Eights for two, against one who plays at random.

It is worked out exactly for each deal, for a player who sees both hands and the whole stock, and
plays perfectly. No player who sees less can do better. The rules are those of the example.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

from .bots import with_error

_DEALS = 150
#: A deal with more positions than this counts as won, so the figure can only be too high.
_MOST_POSITIONS = 300_000
_EIGHT = 6

Hand = frozenset[int]  #: A card is 13 times its suit, plus its rank.


class _TooLargeError(Exception):
    """The deal has too many positions to go through."""


def crazy_eights(folder: Path) -> Iterator[str]:
    decks = [Random(f"luck {n}").sample(range(52), 52) for n in range(_DEALS)]
    chances = [_best_chance(deck, is_first=n % 2 == 0) for n, deck in enumerate(decks)]
    yield f"perfect play with all cards in sight wins {with_error(chances, 100)}%"


def _best_chance(deck: list[int], *, is_first: bool) -> float:
    @cache
    def chance(mover: Hand, other: Hand, suit: int, rank: int, drawn: int, is_mine: bool) -> float:
        if chance.cache_info().currsize > _MOST_POSITIONS:
            raise _TooLargeError
        if drawn == len(deck) or not other:
            lead = len(other) - len(mover) if is_mine else len(mover) - len(other)
            return 0.5 if lead == 0 else float(lead > 0)
        playable = [c for c in mover if c // 13 == suit or c % 13 in (rank, _EIGHT)]
        if not playable:
            return chance(other, mover | {deck[drawn]}, suit, rank, drawn + 1, not is_mine)
        results = []
        for card in playable:
            suits = range(4) if card % 13 == _EIGHT else [card // 13]
            after = [chance(other, mover - {card}, s, card % 13, drawn, not is_mine) for s in suits]
            results.append(max(after) if is_mine else fmean(after))
            if is_mine and results[-1] == 1:
                break
        return max(results) if is_mine else fmean(results)

    try:
        return chance(Hand(deck[:5]), Hand(deck[5:10]), *divmod(deck[10], 13), 11, is_first)
    except _TooLargeError:
        return 1

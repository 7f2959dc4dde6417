"""Who deals and who pays the blinds, as players bust, leave, sit out and come back."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pcards.api import Seat


@dataclass(frozen=True)
class Positions:
    """Who deals one hand, and who pays its blinds. Nobody pays an absent player's small blind."""

    dealer: Seat
    small: Seat | None
    big: Seat


def after(seat: Seat, seats: Sequence[Seat], playing: Sequence[Seat]) -> list[Seat]:
    """Those who play, from a seat's left round to that seat."""
    place = seats.index(seat) + 1
    return [each for each in (*seats[place:], *seats[:place]) if each in playing]


def by_dealer(last_dealer: Seat, seats: Sequence[Seat], playing: Sequence[Seat]) -> Positions:
    """The button moves on by one player, and the blinds follow it.

    With two players, the dealer pays the small blind.
    """
    dealer, first, *rest = after(last_dealer, seats, playing)
    return Positions(dealer, first, rest[0]) if rest else Positions(dealer, dealer, first)


def by_big_blind(last_big: Seat, seats: Sequence[Seat], playing: Sequence[Seat]) -> Positions:
    """The big blind moves on by one player, so that nobody skips it or pays it twice running."""
    big, *others = after(last_big, seats, playing)
    if len(others) == 1:
        return Positions(others[0], others[0], big)
    if last_big in playing:
        return Positions(others[-2], last_big, big)
    return Positions(others[-1], None, big)

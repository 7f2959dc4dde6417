"""Bids, and which dice count for one."""

from typing import NamedTuple

from p2pcards.api import Face, Look

SIDES = tuple(Face(str(pips), look=Look.DIE) for pips in range(1, 7))


class Bid(NamedTuple):
    """A claim that at least so many of all the dice show these pips. The greater bid is higher."""

    dice: int
    pips: int

    @property
    def side(self) -> Face:
        return SIDES[self.pips - 1]


def pips_of(face: Face) -> int:
    return int(face.label)


def counts_for(face: Face, pips: int, wild: int) -> bool:
    return pips_of(face) in (pips, wild)

"""Spoiling a sealed face unless other faces are certain ones, with nobody learning if they are.

"This card is a wolf" holds if the card less the wolf's point is an encryption of nothing. That
difference is the *gap*. Each of a quorum multiplies the gap by a secret number of its own, and the
products are added to the face that is to be veiled. If the gap holds nothing, the face is unharmed.
Otherwise it becomes a random point, which opens as a *blank*. This is the conditional disclosure of
Aiello, Ishai and Reingold, with a quorum in place of the one sender.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..wire import Fields, WireError
from . import proof
from .group import Cipher, Point, add, fresh, mul, pairs, split, sub, total

#: In place of a face's number: the slot was veiled, and its condition did not hold.
BLANK = -1


class Veil(NamedTuple):
    """A new slot, which gets the face of an old one if all of some slots hold certain faces."""

    slot: int
    content: int
    conditions: Sequence[
        tuple[int, int]
    ]  #: One or two slots, each with the face that it must hold.


def gap_of(conditions: Sequence[tuple[Cipher, Point]]) -> Cipher:
    """The second condition counts twice, or two cards could pass with each other's faces."""
    gaps = [
        (mul(weight, first), mul(weight, sub(second, face)))
        for weight, ((first, second), face) in enumerate(conditions, 1)
    ]
    return total(first for first, _ in gaps), total(second for _, second in gaps)


class Blinding(Fields, frozen=True):
    """One holder's multiples of a batch of gaps, with the proof that they are multiples."""

    points: bytes  #: Two for each gap.
    proof: bytes

    @classmethod
    def make(cls, context: bytes, gaps: Sequence[Cipher], random: Random) -> Blinding:
        factors = fresh(random, len(gaps))
        points = [mul(n, point) for n, gap in zip(factors, gaps, strict=True) for point in gap]
        proven = proof.prove(context, _equations(gaps, points), factors, random)
        return cls(b"".join(points), proven)

    def check(self, context: bytes, gaps: Sequence[Cipher]) -> None:
        """Raises `WireError`. The proof multiplies every point, which validates it."""
        if len(self.points) != 64 * len(gaps):
            raise WireError("a blinding of other faces")
        proof.check(context, _equations(gaps, split(self.points)), self.proof)

    def added_to(self, faces: Sequence[Cipher]) -> list[Cipher]:
        products = pairs(split(self.points))
        return [
            (add(face[0], product[0]), add(face[1], product[1]))
            for face, product in zip(faces, products, strict=True)
        ]


def _equations(gaps: Sequence[Cipher], points: Sequence[Point]) -> list[proof.Equation]:
    return [
        (product, [(number, point)])
        for number, (gap, products) in enumerate(zip(gaps, pairs(points), strict=True))
        for point, product in zip(gap, products, strict=True)
    ]

"""A deal's key, made as in FROST: nobody ever holds it, and any quorum of shares does its work.

Holders are numbered from 1. A share is boxed with a pad from a one-off Diffie-Hellman secret, so
that a holder can prove a false share to everyone by giving away that pad alone.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod
from random import Random

from ..wire import Fields, WireError
from . import proof
from .group import (
    ORDER,
    G,
    Point,
    add,
    base,
    challenge,
    fresh,
    mul,
    pack,
    read_points,
    read_scalars,
    split,
    total,
)
from .proof import Equation


class Contribution(Fields, frozen=True):
    """One member's contribution to a key."""

    commitments: bytes
    ephemeral: bytes
    boxes: bytes
    proof: bytes

    @classmethod
    def make(
        cls, context: bytes, needed: int, card_keys: Sequence[Point], random: Random
    ) -> Contribution:
        ephemeral, *polynomial = fresh(random, 1 + needed)
        boxes = [
            sum(c * holder**power for power, c in enumerate(polynomial))
            + _pad(context, holder, mul(ephemeral, card_key))
            for holder, card_key in enumerate(card_keys, 1)
        ]
        commitments = [base(c) for c in polynomial]
        public = base(ephemeral)
        known = _known(commitments[0], public)
        proven = proof.prove(context, known, [polynomial[0], ephemeral], random)
        return cls(b"".join(commitments), public, pack(boxes), proven)

    def check(self, context: bytes, needed: int, holders: int) -> None:
        """Raises `WireError`."""
        first, *_ = read_points(self.commitments, needed)
        read_scalars(self.boxes, holders)
        proof.check(context, _known(first, *read_points(self.ephemeral, 1)), self.proof)

    def share(self, context: bytes, holder: int, card_secret: int) -> int | None:
        """A holder's share, or None if it is false."""
        return self._unbox(context, holder, mul(card_secret, self.ephemeral))

    def complain(self, context: bytes, card_secret: int, random: Random) -> bytes:
        shared = mul(card_secret, self.ephemeral)
        return shared + proof.prove(
            context, self._shared(base(card_secret), shared), [card_secret], random
        )

    def check_complaint(
        self, context: bytes, holder: int, card_key: Point, complaint: bytes
    ) -> None:
        """Raises `WireError` unless the holder's share really is false."""
        (shared,) = read_points(complaint[:32], 1)
        proof.check(context, self._shared(card_key, shared), complaint[32:])
        if self._unbox(context, holder, shared) is not None:
            raise WireError("a complaint about a true share")

    def _shared(self, card_key: Point, shared: Point) -> list[Equation]:
        return [(card_key, [(0, G)]), (shared, [(0, self.ephemeral)])]

    def _unbox(self, context: bytes, holder: int, shared: Point) -> int | None:
        boxed = int.from_bytes(split(self.boxes)[holder - 1], "little")
        share = (boxed - _pad(context, holder, shared)) % ORDER
        return share if base(share) == _evaluate(split(self.commitments), holder) else None


class DealKey:
    """The sum of a quorum of contributions."""

    def __init__(self, contributions: Sequence[Contribution]) -> None:
        columns = zip(
            *(split(contribution.commitments) for contribution in contributions), strict=True
        )
        self._commitments = [total(column) for column in columns]
        self._shares: dict[int, Point] = {}
        self.point = self._commitments[0]

    def of(self, holder: int) -> Point:
        """`share·G`, against which a holder's work is checked."""
        if holder not in self._shares:
            self._shares[holder] = _evaluate(self._commitments, holder)
        return self._shares[holder]


def box_share(context: bytes, share: int, card_key: Point, random: Random) -> bytes:
    """A share that only the owner of a card key can read."""
    (ephemeral,) = fresh(random, 1)
    return base(ephemeral) + pack([share + _pad(context, 0, mul(ephemeral, card_key))])


def check_box(box: bytes) -> None:
    """Raises `WireError`. Whether the share inside is true, only its reader can tell."""
    read_points(box[:32], 1)
    read_scalars(box[32:], 1)


def unbox_share(context: bytes, box: bytes, card_secret: int) -> int:
    pad = _pad(context, 0, mul(card_secret, box[:32]))
    return (int.from_bytes(box[32:], "little") - pad) % ORDER


def weights(holders: Sequence[int]) -> list[int]:
    """Lagrange's coefficients: how much each of these holders' shares counts."""
    return [
        prod(j for j in holders if j != i)
        * pow(prod(j - i for j in holders if j != i), -1, ORDER)
        % ORDER
        for i in holders
    ]


def recover(shares: Mapping[int, int]) -> int:
    return sum(w * s for w, s in zip(weights(list(shares)), shares.values(), strict=True)) % ORDER


def _known(first: Point, ephemeral: Point) -> list[Equation]:
    # A contributor must prove that it knows its ephemeral secret. Otherwise it could copy another's
    # ephemeral point, and a complaint about its share would give away that other's pad.
    return [(first, [(0, G)]), (ephemeral, [(1, G)])]


def _pad(context: bytes, holder: int, shared: Point) -> int:
    return challenge("pad", context, holder, shared)


def _evaluate(commitments: Sequence[Point], holder: int) -> Point:
    value = commitments[-1]
    for commitment in reversed(commitments[:-1]):
        value = add(mul(holder, value), commitment)
    return value

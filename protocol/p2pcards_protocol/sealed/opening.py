"""Opening sealed faces, to everyone or to one card key.

A holder's part of a face `(A, B)` is `share·A`. For one card key `K` it is boxed, as `share·A +
r·K` with the mask `r·G`. One proof covers a batch, and anyone can check it, boxed or not. So every
laptop knows at which entry an opening ends. The owner of `K` can later prove which face it got.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..wire import Fields, digest
from . import proof
from .group import (
    Cipher,
    G,
    Point,
    add,
    base,
    challenge,
    fresh,
    mix,
    mul,
    read_factors,
    sub,
)
from .keys import weights

#: A sealed face, and the card key to open it to. None means everyone.
Wanted = tuple[Cipher, Point | None]

_SHOWING = b"showing"


class PartialOpening(Fields, frozen=True):
    """One holder's part of a batch of faces, with the proof that it used its true share."""

    points: bytes  #: One for each face.
    masks: bytes  #: One for each boxed face.
    proof: bytes

    @classmethod
    def make(
        cls, context: bytes, share: int, wanted: Sequence[Wanted], random: Random
    ) -> PartialOpening:
        blinds = fresh(random, len(wanted))
        points = []
        masks = []
        for ((first, _), card_key), blind in zip(wanted, blinds, strict=True):
            point = mul(share, first)
            if card_key:
                point = add(point, mul(blind, card_key))
                masks.append(base(blind))
            points.append(point)
        holder = base(share)
        factors = _factors(context, holder, wanted, points, masks)
        boxes = _by_card_key(wanted)
        blind_sums = [sum(factors[i] * blinds[i] for i in at) for at in boxes.values()]
        # Whoever knows the secrets gets each side of an equation without adding up its points.
        firsts = _combined_firsts(factors, wanted)
        combined = mix([share, *blind_sums], [firsts, *boxes])
        box_masks = dict(zip(boxes, map(base, blind_sums), strict=True))
        equations = _equations(holder, firsts, combined, box_masks)
        proven = proof.prove(context, equations, [share, *blind_sums], random)
        return cls(b"".join(points), b"".join(masks), proven)

    def check(self, context: bytes, holder: Point, wanted: Sequence[Wanted]) -> None:
        """Raises `WireError`."""
        points = read_factors(self.points, len(wanted))
        masks = read_factors(self.masks, sum(card_key is not None for _, card_key in wanted))
        # The first factor is 1, which validates nothing. But the proof multiplies the sum, and if
        # that is in the group with all its other terms, then so is the first.
        factors = _factors(context, holder, wanted, points, masks)
        boxed = (place for place, (_, card_key) in enumerate(wanted) if card_key)
        mask_at = dict(zip(boxed, masks, strict=True))
        box_masks = {
            card_key: mix((factors[i] for i in at), (mask_at[i] for i in at))
            for card_key, at in _by_card_key(wanted).items()
        }
        firsts = _combined_firsts(factors, wanted)
        equations = _equations(holder, firsts, mix(factors, points), box_masks)
        proof.check(context, equations, self.proof)


class OpenedBatch:
    """A batch with enough parts, counting the shares that leavers have published."""

    def __init__(
        self, wanted: Sequence[Wanted], parts: dict[int, PartialOpening], published: dict[int, int]
    ) -> None:
        self._wanted = wanted
        self._parts = list(parts.values())
        counts = weights([*parts, *published])
        self._weights = counts[: len(parts)]
        self._published = sum(
            w * share for w, share in zip(counts[len(parts) :], published.values(), strict=True)
        )

    def face(self, index: int, card_secret: int) -> Point:
        """One of the faces. A boxed one is noise without the right `card_secret`."""
        is_boxed = self._wanted[index][1] is not None
        masked = self._masked(index)
        return add(masked, mul(card_secret, self._mask(index))) if is_boxed else masked

    def prove(self, index: int, face: Point, card_secret: int, random: Random) -> bytes:
        """Show everyone which face a boxed one is, and nothing else."""
        return proof.prove(_SHOWING, self._showing(index, face), [card_secret], random)

    def check(self, index: int, face: Point, proven: bytes) -> None:
        """Raises `WireError`."""
        proof.check(_SHOWING, self._showing(index, face), proven)

    def _showing(self, index: int, face: Point) -> list[proof.Equation]:
        """The secret of the card key is what turns the masked face into this one."""
        card_key = self._wanted[index][1]
        assert card_key
        return [(card_key, [(0, G)]), (sub(face, self._masked(index)), [(0, self._mask(index))])]

    def _masked(self, index: int) -> Point:
        """The face, less `card_secret` times its mask."""
        (first, second), _ = self._wanted[index]
        pad = mix(self._weights, (_nth(part.points, index) for part in self._parts))
        if self._published:
            pad = add(pad, mul(self._published, first))
        return sub(second, pad)

    def _mask(self, index: int) -> Point:
        boxed = sum(card_key is not None for _, card_key in self._wanted[:index])
        return mix(self._weights, (_nth(part.masks, boxed) for part in self._parts))


def _nth(blob: bytes, index: int) -> Point:
    return blob[32 * index : 32 * index + 32]


def _by_card_key(wanted: Sequence[Wanted]) -> dict[Point, list[int]]:
    places: dict[Point, list[int]] = {}
    for index, (_, card_key) in enumerate(wanted):
        if card_key:
            places.setdefault(card_key, []).append(index)
    return places


def _factors(
    context: bytes, holder: Point, wanted: Sequence[Wanted], points: list[Point], masks: list[Point]
) -> list[int]:
    """A factor for each face, which its holder cannot foresee. One proof covers their sum."""
    batch = digest("batch", context, holder, wanted, points, masks)
    return [challenge("weight", batch, i) if i else 1 for i in range(len(wanted))]


def _combined_firsts(factors: Sequence[int], wanted: Sequence[Wanted]) -> Point:
    return mix(factors, (first for (first, _), _ in wanted))


def _equations(
    holder: Point, firsts: Point, combined: Point, box_masks: dict[Point, Point]
) -> list[proof.Equation]:
    """What a holder proves of a batch, whose points and masks are summed with their factors.

    Secret 0 is the holder's share. Each card key in the batch adds one more secret, which is the
    same sum of the blinds in its boxes.
    """
    return [
        (holder, [(0, G)]),
        (combined, [(0, firsts), *enumerate(box_masks, 1)]),
        *((mask, [(secret, G)]) for secret, mask in enumerate(box_masks.values(), 1)),
    ]

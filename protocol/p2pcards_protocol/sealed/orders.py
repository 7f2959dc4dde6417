"""What a game can order, and whose steps it takes to carry that out."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Protocol

from ..wire import WireError
from .deal import Deal
from .group import Cipher, Point
from .opening import Opened, Part, Wanted
from .shuffle import Shuffle
from .steps import Claim, Duty, Help, Mix, Step, Unseal


class Order(Protocol):
    def done(self, present: Collection[bytes]) -> bool: ...

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        """Whose step is wanted now."""

    def duty(self, me: bytes, unlock: int) -> Duty | None: ...

    def claim(self, author: bytes, step: Step) -> Claim | None:
        """What a holder's step would do; None if it is of no use any more."""


@dataclass
class MakeKey:
    deal: Deal

    def done(self, present: Collection[bytes]) -> bool:
        self.deal.conclude(present)
        return self.deal.key is not None

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return self.deal.owing()

    def duty(self, me: bytes, unlock: int) -> Duty:
        return self.deal.duty(me, unlock)

    def claim(self, author: bytes, step: Step) -> Claim | None:
        return self.deal.claim(author, step)


@dataclass
class MixPile:
    """A quorum shuffles in turn, so that no minority knows the order."""

    deal: Deal
    step: int
    key: Point
    sides: list[list[Cipher]]
    shufflers: list[bytes] = field(default_factory=list)

    def done(self, present: Collection[bytes]) -> bool:
        return sum(m not in self.deal.left for m in self.shufflers) >= self.deal.missing

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if m in present and m not in self.shufflers][:1]

    def duty(self, me: bytes, unlock: int) -> Duty:
        context, sides, turn = self.deal.context(me, self.step), self.sides, len(self.shufflers)

        def make(random: Random) -> Mix:
            shuffles = (Shuffle.make(context, self.key, side, random) for side in sides)
            return Mix(self.step, turn, tuple(shuffles))

        return Duty((self.step, turn), make, 4 * sum(map(len, sides)))

    def claim(self, author: bytes, step: Step) -> Claim | None:
        if not isinstance(step, Mix) or step.turn != len(self.shufflers):
            return None
        if author in self.shufflers:
            return None
        context, before = self.deal.context(author, self.step), self.sides

        def check() -> None:
            if len(step.sides) != len(before):
                raise WireError("a shuffle of another pile")
            for shuffle, side in zip(step.sides, before, strict=True):
                shuffle.check(context, self.key, side)

        def apply() -> None:
            self.sides = [shuffle.after for shuffle in step.sides]
            self.shufflers.append(author)

        return Claim(check, apply, 4 * sum(map(len, before)))


@dataclass
class OpenFaces:
    deal: Deal
    step: int
    wanted: Sequence[Wanted]
    parts: dict[int, Part] = field(default_factory=dict)

    @property
    def opened(self) -> Opened:
        published = {n: s for n, s in self.deal.published.items() if n not in self.parts}
        return Opened(self.wanted, self.parts, published)

    def done(self, present: Collection[bytes]) -> bool:
        helpers = self.parts.keys() | self.deal.published.keys()
        return not self.wanted or len(helpers) >= self.deal.needed

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if self.deal.numbers[m] not in self.parts]

    def duty(self, me: bytes, unlock: int) -> Duty | None:
        if (share := self.deal.share(me, unlock)) is None:
            return None
        make = partial(Part.make, self.deal.context(me, self.step), share, self.wanted)
        return Duty(self.step, lambda random: Help(self.step, make(random)), len(self.wanted))

    def claim(self, author: bytes, step: Step) -> Claim | None:
        deal, holder = self.deal, self.deal.numbers[author]
        if not isinstance(step, Help) or holder in self.parts:
            return None

        def check() -> None:
            assert deal.key
            step.part.check(deal.context(author, self.step), deal.key.of(holder), self.wanted)

        return Claim(check, partial(self.parts.update, {holder: step.part}), len(self.wanted))


@dataclass
class OpenKey:
    deal: Deal
    step: int

    def done(self, present: Collection[bytes]) -> bool:
        return self.deal.missing <= 0

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if self.deal.numbers[m] not in self.deal.published]

    def duty(self, me: bytes, unlock: int) -> Duty | None:
        unseal = self.deal.unseal(me, unlock, self.step)
        return None if unseal is None else Duty(self.step, lambda _: unseal)

    def claim(self, author: bytes, step: Step) -> Claim | None:
        return self.deal.publishing(author, step.share) if isinstance(step, Unseal) else None

"""The five things that a deal can be waiting for, and whose steps it takes to finish each.

Each is a `Task`: work that several holders do together, with one log entry each. It says whether it
is `done`, who is `owing` a step, and which step a laptop owes (`owed_step`). `effect_of` says what
a holder's step would do, or gives None if that step is of no use any more.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..wire import WireError
from .deal import Deal
from .group import Cipher, Point, pack
from .opening import OpenedBatch, PartialOpening, Wanted
from .shuffle import Shuffle
from .steps import Blind, Help, Mix, OwedStep, Step, StepEffect, Unseal
from .veil import Blinding


@dataclass
class MakeKey:
    """The holders make a deal's key."""

    deal: Deal

    def done(self, present: Collection[bytes]) -> bool:
        self.deal.conclude(present)
        return self.deal.key is not None

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return self.deal.owing()

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep:
        return self.deal.owed_step(me, card_secret)

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        return self.deal.effect_of(author, step)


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

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep:
        turn = len(self.shufflers)
        make = partial(Shuffle.make, self.deal.context(me, self.step), self.key)
        return OwedStep(
            name=(self.step, turn, *map(tuple, self.sides)),
            parts=[partial(make, side) for side in self.sides],
            faces=4 * sum(map(len, self.sides)),
            join=lambda shuffles: Mix(self.step, turn, tuple(shuffles)),
        )

    def owed_after(
        self, author: bytes, mix: Mix, me: bytes, present: Collection[bytes]
    ) -> OwedStep | None:
        """The shuffle that we will owe if `mix` is true, so that we can work while we check it."""
        if [len(each.output) for each in mix.sides] != [64 * len(side) for side in self.sides]:
            return None
        sides = [shuffle.after for shuffle in mix.sides]
        then = replace(self, sides=sides, shufflers=[*self.shufflers, author])
        return (
            then.owed_step(me, 0) if not then.done(present) and me in then.owing(present) else None
        )

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        if not isinstance(step, Mix) or step.turn != len(self.shufflers):
            return None
        if author in self.shufflers:
            return None
        context = self.deal.context(author, self.step)
        before = self.sides

        def check(side: int) -> None:
            if len(step.sides) != len(before):
                raise WireError("a shuffle of another pile")
            step.sides[side].check(context, self.key, before[side])

        def apply() -> None:
            self.sides = [shuffle.after for shuffle in step.sides]
            self.shufflers.append(author)

        checks = [partial(check, side) for side in range(len(before))]
        return StepEffect(checks, apply, 4 * sum(map(len, before)))


@dataclass
class VeilFaces:
    """A quorum blinds the gap of each face, so that no minority can take the veil off again."""

    deal: Deal
    step: int
    faces: Sequence[Cipher]
    gaps: Sequence[Cipher]
    blinders: list[bytes] = field(default_factory=list)

    def done(self, present: Collection[bytes]) -> bool:
        return sum(m not in self.deal.left for m in self.blinders) >= self.deal.missing

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if m not in self.blinders]

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep:
        make = partial(Blinding.make, self.deal.context(me, self.step), self.gaps)
        return OwedStep(self.step, [lambda random: Blind(self.step, make(random))], len(self.gaps))

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        if not isinstance(step, Blind) or author in self.blinders:
            return None

        def apply() -> None:
            self.faces = step.blinding.added_to(self.faces)
            self.blinders.append(author)

        check = partial(step.blinding.check, self.deal.context(author, self.step), self.gaps)
        return StepEffect([check], apply, len(self.gaps))


@dataclass
class OpenFaces:
    """A quorum decrypts some faces. `parts` holds what each holder has sent, by its number."""

    deal: Deal
    step: int
    wanted: Sequence[Wanted]
    parts: dict[int, PartialOpening] = field(default_factory=dict)

    @property
    def opened(self) -> OpenedBatch:
        published = {n: s for n, s in self.deal.published.items() if n not in self.parts}
        return OpenedBatch(self.wanted, self.parts, published)

    @property
    def missing(self) -> int:
        """How many more parts it takes."""
        return self.deal.needed - len(self.parts.keys() | self.deal.published.keys())

    @property
    def helpers(self) -> list[bytes]:
        return [m for m in self.deal.holders if self.deal.numbers[m] in self.parts]

    def done(self, present: Collection[bytes]) -> bool:
        return not self.wanted or self.missing <= 0

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if self.deal.numbers[m] not in self.parts]

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep | None:
        if (share := self.deal.share(me, card_secret)) is None:
            return None
        make = partial(PartialOpening.make, self.deal.context(me, self.step), share, self.wanted)
        return OwedStep(self.step, [lambda random: Help(self.step, make(random))], len(self.wanted))

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        deal = self.deal
        holder = self.deal.numbers[author]
        if not isinstance(step, Help) or holder in self.parts:
            return None

        def check() -> None:
            step.part.check(deal.context(author, self.step), deal.public_share(author), self.wanted)

        return StepEffect(
            [check], partial(self.parts.update, {holder: step.part}), len(self.wanted)
        )


@dataclass
class OpenKey:
    """A quorum publishes its shares, which opens every face of the deal."""

    deal: Deal
    step: int

    def done(self, present: Collection[bytes]) -> bool:
        return self.deal.missing <= 0

    def owing(self, present: Collection[bytes]) -> list[bytes]:
        return [m for m in self.deal.holders if self.deal.numbers[m] not in self.deal.published]

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep | None:
        if (share := self.deal.share(me, card_secret)) is None:
            return None
        return OwedStep(self.step, [lambda _random: Unseal(self.step, pack([share]))])

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        return self.deal.publishing(author, step.share) if isinstance(step, Unseal) else None


Task = MakeKey | MixPile | VeilFaces | OpenFaces | OpenKey

"""The entry bodies of a sealed deal. Each names the step of the deal that it is for."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from random import Random
from typing import Any

from ..wire import Count, Key, Message
from .keys import Contribution
from .opening import PartialOpening
from .shuffle import Shuffle
from .veil import Blinding


class Contribute(Message, frozen=True, tag="Contribute"):
    """The author's part of a new key."""

    step: Count
    contribution: Contribution


class Accept(Message, frozen=True, tag="Accept"):
    """The shares that these contributors sent the author are true."""

    step: Count
    contributors: tuple[Key, ...]


class Complain(Message, frozen=True, tag="Complain"):
    """The proof that a contributor sent the author a false share."""

    step: Count
    contributor: Key
    complaint: bytes


class Mix(Message, frozen=True, tag="Mix"):
    """The author's shuffle of each side of a pile. `turn` counts the shuffles before it."""

    step: Count
    turn: Count
    sides: tuple[Shuffle, ...]


class Blind(Message, frozen=True, tag="Blind"):
    """The author's part in veiling some faces."""

    step: Count
    blinding: Blinding


class Help(Message, frozen=True, tag="Help"):
    """The author's part in opening some faces."""

    step: Count
    part: PartialOpening


class Unseal(Message, frozen=True, tag="Unseal"):
    """The author's share, published for the audit."""

    step: Count
    share: bytes


Step = Contribute | Accept | Complain | Mix | Blind | Help | Unseal


@dataclass(frozen=True, slots=True)
class StepEffect:
    """What a step would do. Its checks touch no shared state, so threads can run them at once."""

    checks: Sequence[Callable[[], object]]  #: Each may raise `WireError`.
    apply: Callable[[], object]
    faces: int = 0  #: How many faces the checks cover, as a measure of how slow they are.


@dataclass(frozen=True, slots=True)
class OwedStep:
    """A step that this laptop owes. Threads can make its parts at once."""

    name: Hashable  #: Equal for as long as the same step is owed.
    parts: Sequence[Callable[[Random], Any]]
    faces: int = 0
    join: Callable[[Sequence[Any]], Step] = itemgetter(0)  #: By default, one part is the step.

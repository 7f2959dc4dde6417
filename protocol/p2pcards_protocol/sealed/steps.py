"""The entry bodies of sealed dealing. Each names the step of the deal that it is for."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ..wire import Count, Key, Message
from .keys import Dealing
from .opening import Part
from .shuffle import Shuffle


class Contribute(Message, frozen=True):
    step: Count
    dealing: Dealing


class Accept(Message, frozen=True):
    step: Count
    dealers: tuple[Key, ...]


class Complain(Message, frozen=True):
    step: Count
    dealer: Key
    complaint: bytes


class Mix(Message, frozen=True):
    step: Count
    turn: Count
    sides: tuple[Shuffle, ...]


class Help(Message, frozen=True):
    step: Count
    part: Part


class Unseal(Message, frozen=True):
    step: Count
    share: bytes


Step = Contribute | Accept | Complain | Mix | Help | Unseal


@dataclass(frozen=True, slots=True)
class Claim:
    """What a step would do. `check` touches no shared state, so a thread can run it."""

    check: Callable[[], object]  #: Raises `WireError`.
    apply: Callable[[], object]
    faces: int = 0  #: How much work the check is.


@dataclass(frozen=True, slots=True)
class Duty:
    """A step that this laptop owes. A thread can run `make`."""

    name: object  #: Equal for as long as it is the same duty.
    make: Callable[[Random], Step]
    faces: int = 0

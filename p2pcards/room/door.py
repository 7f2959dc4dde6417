"""One laptop's door to its table: its copy of the admissions, and those who are knocking.

Someone who knocks stays connected to one laptop, which asks `knock` again and again until there is
an answer. That laptop repeats the knock in its `Here`, so that anyone at the table can answer. A
yes travels in the admissions, and a no in the `Here` of the laptop that said it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal

from p2pcards.errors import UserError
from p2pcards.formats.fields import PersonId, typed_name
from p2pcards_protocol.wire import Fields, Line, digest

from .admissions import Admissions, Policy

Answer = Literal["welcome", "waiting", "refused", "unanswered", "busy", "removed", "wrong-code"]

KNOCK_LASTS = 60.0
MAX_KNOCKS = 8
#: How often one address may knock within a minute.
_KNOCKS_AN_ADDRESS = 5
#: Whoever has not asked for their answer for so many seconds has gone.
_HUNG_UP = 2.0
#: The seconds for which a no is repeated.
_REFUSAL_LASTS = 3.0


def why_not_let_in(answer: Answer) -> UserError:
    match answer:
        case "refused":
            return UserError("The table said no.")
        case "busy":
            return UserError("Too many are asking to join that table. Try again in a minute.")
        case "removed":
            return UserError("You were removed from this table.")
        case "wrong-code":
            return UserError(
                "That is not this table's code for laptops. The waiting room shows that."
            )
    return UserError("Nobody answered. Ask someone at the table to let you in, and try again.")


class Knock(Fields, frozen=True):
    """Someone who asks to be let in."""

    id: PersonId
    name: Line
    watches: bool = False


@dataclass
class _Caller:
    """A knock at this laptop."""

    knock: Knock
    address: str
    since: float
    asked: float


class Door:
    """Until this laptop has been let in itself, it has no `admissions`."""

    def __init__(self, random: Random) -> None:
        self.admissions: Admissions | None = None
        self.digest = b""  #: A hash of the admissions, so that laptops notice if theirs differ.
        self.is_shut_out = False  #: This laptop has been removed.
        #: Everyone who is knocking at any laptop, the oldest first. No two have the same name.
        self.knocks: list[Knock] = []
        self._random = random
        self._callers: dict[bytes, _Caller] = {}
        self._refused: dict[bytes, float] = {}

    def open(self, policy: Policy, me: bytes) -> None:
        """Make the admissions of a new table."""
        self.enter(Admissions(policy, self._random.randbytes(32)).admitting([me]))

    def enter(self, admissions: Admissions) -> None:
        if admissions is not self.admissions:
            self.admissions = admissions
            self.digest = digest(admissions)[:8]

    def merge(self, theirs: Admissions) -> None:
        if self.admissions:
            self.enter(self.admissions.merged(theirs, self._random))

    def knows(self, id: bytes) -> bool:
        return self.admissions is not None and self.admissions.knows(id)

    def has_removed(self, id: bytes) -> bool:
        return self.admissions is not None and id in self.admissions.removed

    def admit(self, *ids: bytes) -> None:
        if self.admissions:
            self.enter(self.admissions.admitting(ids))

    def remove(self, id: bytes) -> None:
        if self.admissions:
            self.enter(self.admissions.removing(id, self._random))

    def refuse(self, id: bytes, now: float) -> None:
        self._refused[id] = now

    def knock(self, knock: Knock, address: str, now: float) -> Answer:
        if self.has_removed(knock.id):
            return "removed"
        if self.knows(knock.id):
            return "welcome"
        if knock.id in self.refusals(now):
            return "refused"
        caller = self._callers.get(knock.id)
        if caller is None or now - caller.asked >= _HUNG_UP:
            return self._add_caller(knock, address, now)
        if now - caller.since >= KNOCK_LASTS:
            return "unanswered"
        caller.asked = now
        return "waiting"

    def own_knocks(self, now: float) -> tuple[Knock, ...]:
        """Those who wait at this laptop."""
        waiting = (each for each in self._callers.values() if now - each.asked < _HUNG_UP)
        return tuple(each.knock for each in waiting if self._is_open(each.knock, now))[:MAX_KNOCKS]

    def refusals(self, now: float) -> tuple[bytes, ...]:
        recent = (id for id, at in self._refused.items() if now - at < _REFUSAL_LASTS)
        return tuple(recent)[-MAX_KNOCKS:]

    def hear(self, knocks: Iterable[Knock], refusals: Iterable[bytes], now: float) -> None:
        """Take what the other laptops say now. A knock keeps the name under which it was shown."""
        for id in refusals:
            if id in self._callers and id not in self.refusals(now):
                self.refuse(id, now)
        current = {k.id: k for k in (*self.own_knocks(now), *knocks) if self._is_open(k, now)}
        self.knocks = [knock for knock in self.knocks if current.pop(knock.id, None)]
        for knock in current.values():
            name = typed_name(knock.name, [each.name for each in self.knocks])
            self.knocks.append(Knock(knock.id, name, knock.watches))

    def _is_open(self, knock: Knock, now: float) -> bool:
        is_answered = self.knows(knock.id) or knock.id in self.refusals(now)
        return not (is_answered or self.has_removed(knock.id))

    def _add_caller(self, knock: Knock, address: str, now: float) -> Answer:
        self._refused = {id: self._refused[id] for id in self.refusals(now)}
        earlier = self._callers.pop(knock.id, None)
        if earlier:  # it still counts against its address
            self._callers[self._random.randbytes(32)] = earlier
        recent = self._callers.items()
        self._callers = {id: each for id, each in recent if now - each.asked < KNOCK_LASTS}
        neighbours = [each for each in self._callers.values() if each.address == address]
        unknown = [each for each in neighbours if not self.knows(each.knock.id)]
        if len(unknown) >= _KNOCKS_AN_ADDRESS or len(self.own_knocks(now)) >= MAX_KNOCKS:
            return "busy"
        # The name is a stranger's text, and the other laptops refuse a `Here` with too long a one.
        named = Knock(knock.id, typed_name(knock.name), knock.watches)
        self._callers[knock.id] = _Caller(named, address, now, now)
        return "waiting"

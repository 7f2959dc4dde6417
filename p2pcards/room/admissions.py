"""Who has been let in at a table, and who has been put out.

Every laptop at the table holds a copy, and copies give the same result in whatever order they
merge. Whoever was let in is known by their key from then on. The table's secret is for those who
are not known yet. With it, a newcomer shows a laptop that was asleep that they have been let in.
The codes and the QR code's secret are derived from it. Each removal makes a new secret, so that no
old code lets the removed person back in.
"""

import hmac
from collections.abc import Iterable
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from p2pcards.formats.fields import PersonId
from p2pcards_protocol.wire import Key, Message

#: How someone gets in without the QR code: by knocking, by typing the table's code, or freely.
Policy = Literal["knock", "private", "open"]

CODE_LENGTH = 5
MAX_IDS = 512
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels: no words, and no O or I to misread
_LINK_SECRET_BYTES = 12
_Ids = Annotated[tuple[PersonId, ...], Meta(max_length=MAX_IDS)]


class Admissions(Message, frozen=True, tag="Admissions"):
    """Who may be at a table. An id is a laptop's key, or a browser's."""

    policy: Policy
    secret: Key
    admitted: _Ids = ()
    removed: _Ids = ()

    @property
    def laptop_code(self) -> str:
        """What a laptop types to get in at a private table."""
        return self._code(b"laptop code")

    @property
    def page_code(self) -> str:
        """What lets a browser knock at a private table. It travels openly, in the address."""
        return self._code(b"page code")

    @property
    def link_secret(self) -> bytes:
        """What the QR code holds. A browser never sends it."""
        return self.derive(b"link secret")[:_LINK_SECRET_BYTES]

    def derive(self, purpose: bytes) -> bytes:
        return hmac.digest(self.secret, b"p2pcards " + purpose, "sha256")

    def knows(self, id: bytes) -> bool:
        return id not in self.removed and (self.policy == "open" or id in self.admitted)

    def admitting(self, ids: Iterable[bytes]) -> "Admissions":
        new = [id for id in ids if not (self.knows(id) or id in self.removed)]
        return replace(self, admitted=_union(self.admitted, new)) if new else self

    def removing(self, id: bytes, random: Random) -> "Admissions":
        removed = _union(self.removed, [id])
        if removed == self.removed:
            return self
        return replace(self, removed=removed, secret=random.randbytes(32))

    def merged(self, other: "Admissions", random: Random) -> "Admissions":
        """A secret is kept only if it was made after every removal that either copy knows of."""
        removed = _union(self.removed, other.removed)
        fresh = [each.secret for each in (self, other) if each.removed == removed]
        policy = min(self.policy, other.policy, key=("private", "knock", "open").index)
        secret = max(fresh) if fresh else random.randbytes(32)
        return Admissions(policy, secret, _union(self.admitted, other.admitted), removed)

    def _code(self, purpose: bytes) -> str:
        if self.policy != "private":
            return ""
        number = int.from_bytes(self.derive(purpose))
        letters = ""
        for _ in range(CODE_LENGTH):
            number, place = divmod(number, len(_CODE_LETTERS))
            letters += _CODE_LETTERS[place]
        return letters


def _union(some: Iterable[bytes], others: Iterable[bytes]) -> tuple[bytes, ...]:
    return tuple(sorted({*some, *others})[:MAX_IDS])

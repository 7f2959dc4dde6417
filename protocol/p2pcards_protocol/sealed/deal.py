"""One deal's key, from the first dealing until it is opened for the audit."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial
from random import Random

from ..raft import quorum
from ..wire import WireError, digest
from .group import ORDER, Cipher, Point, base, mul, pack, read_scalars, sub
from .keys import Dealing, TableKey, recover
from .steps import Accept, Claim, Complain, Contribute, Duty, Step, Unseal


class Deal:
    def __init__(self, game: bytes, step: int, locks: Mapping[bytes, Point]) -> None:
        self.step = step
        self.locks = dict(locks)
        self.numbers = {member: number for number, member in enumerate(locks, 1)}
        self.needed = quorum(len(locks))
        self.key: TableKey | None = None
        self.published: dict[int, int] = {}
        self.left: set[bytes] = set()
        self.cheats: list[bytes] = []  #: Those whose step was false. They are not asked again.
        #: Those who were dealt a false share while they were away, and by whom.
        self.shareless: dict[bytes, bytes] = {}
        self._game = game
        self._dealings: dict[bytes, Dealing] = {}
        self._counted: dict[bytes, Dealing] = {}
        self._accepted: set[bytes] = set()
        self._shares: dict[bytes, int | None] = {}
        self._secret = 0

    @property
    def holders(self) -> list[bytes]:
        out = {*self.left, *self.cheats, *self.shareless}
        return [member for member in self.locks if member not in out]

    @property
    def culprits(self) -> list[bytes]:
        return [*self.cheats, *self.shareless.values()]

    @property
    def missing(self) -> int:
        """How many holders it takes to open a face."""
        return self.needed - len(self.published)

    def context(self, author: bytes, step: int) -> bytes:
        """Binds a proof to its game, deal, step and author."""
        return digest("context", self._game, self.step, step, author)

    def accuse(self, member: bytes) -> None:
        if member not in self.cheats:
            self.cheats.append(member)
        if self.key is None and member in self._dealings:
            del self._dealings[member]
            self._recount()

    # Making the key

    def owing(self) -> list[bytes]:
        done = self._accepted if self._counted else self._dealings
        return [member for member in self.holders if member not in done]

    def conclude(self, present: Collection[bytes]) -> None:
        """The key stands once a quorum, and all who are present, have checked their shares."""
        if len(self._accepted) >= self.needed and not any(m in present for m in self.owing()):
            self.key = TableKey(list(self._counted.values()))

    def duty(self, me: bytes, unlock: int) -> Duty:
        if not self._counted:
            make = partial(Dealing.make, self.context(me, self.step), self.needed)
            locks = list(self.locks.values())
            return Duty(self.step, lambda random: Contribute(self.step, make(locks, random)))
        counted = dict(self._counted)

        def answer(random: Random) -> Step:
            for dealer, dealing in counted.items():
                context = self.context(dealer, self.step)
                if dealing.share(context, self.numbers[me], unlock) is None:
                    return Complain(self.step, dealer, dealing.complain(context, unlock, random))
            return Accept(self.step, tuple(counted))

        return Duty((self.step, *counted), answer)

    def claim(self, author: bytes, step: Step) -> Claim | None:
        match step:
            case Contribute(_, dealing) if author not in self._dealings:
                context = self.context(author, self.step)
                check = partial(dealing.check, context, self.needed, len(self.locks))
                return Claim(check, partial(self._contribute, author, dealing))
            case Accept(_, dealers) if self._counted and dealers == tuple(self._counted):
                return Claim(lambda: None, partial(self._accepted.add, author))
            case Complain(_, dealer, complaint) if dealer in self._counted:
                dealing, context = self._counted[dealer], self.context(dealer, self.step)
                holder, lock = self.numbers[author], self.locks[author]
                check = partial(dealing.check_complaint, context, holder, lock, complaint)
                return Claim(check, partial(self._uphold, author, dealer))
        return None

    def _uphold(self, holder: bytes, dealer: bytes) -> None:
        if self.key is None:
            self.accuse(dealer)
        else:  # too late to drop the dealing, and the table may now need its dealer's help
            self.shareless[holder] = dealer

    def _contribute(self, author: bytes, dealing: Dealing) -> None:
        self._dealings[author] = dealing
        self._recount()

    def _recount(self) -> None:
        first = dict(list(self._dealings.items())[: self.needed])
        counted = first if len(first) == self.needed else {}
        if list(counted) != list(self._counted):
            self._counted, self._accepted = counted, set()

    # Using it

    def share(self, me: bytes, unlock: int) -> int | None:
        """This laptop's share. None if it was dealt a false one while it was away."""
        if me not in self._shares:
            shares = [
                dealing.share(self.context(dealer, self.step), self.numbers[me], unlock)
                for dealer, dealing in self._counted.items()
            ]
            self._shares[me] = None if None in shares else sum(s or 0 for s in shares) % ORDER
        return self._shares[me]

    def unseal(self, me: bytes, unlock: int, step: int) -> Unseal | None:
        share = self.share(me, unlock)
        return None if share is None else Unseal(step, pack([share]))

    def publishing(self, author: bytes, blob: bytes) -> Claim:
        def check() -> None:
            assert self.key
            if base(*read_scalars(blob, 1)) != self.key.of(self.numbers[author]):
                raise WireError("a false share")

        share = {self.numbers[author]: int.from_bytes(blob, "little")}
        return Claim(check, partial(self.published.update, share))

    def read(self, cipher: Cipher) -> Point:
        """Open a face, once nothing is `missing`."""
        self._secret = self._secret or recover(self.published)
        return sub(cipher[1], mul(self._secret, cipher[0]))

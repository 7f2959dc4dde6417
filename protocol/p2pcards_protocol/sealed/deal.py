"""One deal's key, from the first contribution until it is opened for the audit.

Every holder posts a contribution, which hands each of the others a share. The first quorum of
contributions count. Each holder then accepts the shares that it got, or proves one false, which
drops that contribution and names its author.
"""

from collections.abc import Collection, Mapping
from functools import partial
from random import Random

from ..raft import quorum
from ..wire import WireError, digest
from .group import ORDER, Cipher, Point, base, mul, read_scalars, sub
from .keys import Contribution, DealKey, recover, unbox_share
from .steps import Accept, Complain, Contribute, OwedStep, Step, StepEffect


class Deal:
    """Who holds a share of one key, and which shares have been published.

    The holders and their numbers are fixed when the deal begins. `needed` shares open a face, and a
    published share counts for everyone.
    """

    def __init__(
        self, game: bytes, step: int, card_keys: Mapping[bytes, Point], *, secret: bool = False
    ) -> None:
        self.step = step
        self.is_secret = secret  #: No share is ever published or handed over.
        self.card_keys = dict(card_keys)
        self.numbers = {member: number for number, member in enumerate(card_keys, 1)}
        self.needed = quorum(len(card_keys))
        self.key: DealKey | None = None
        self.published: dict[int, int] = {}
        self.left: set[bytes] = set()
        self.promised: set[bytes] = set()  #: Leavers who have to hand their share over.
        self.heir: bytes | None = None  #: The one holder left, once it has the whole key.
        self.cheats: list[bytes] = []  #: Those whose step was false. They are not asked again.
        #: Those who were dealt a false share while they were away, and by whom.
        self.shareless: dict[bytes, bytes] = {}
        self._game = game
        self._contributions: dict[bytes, Contribution] = {}
        self._counted: dict[bytes, Contribution] = {}
        self._accepted: set[bytes] = set()
        self._shares: dict[bytes, int | None] = {}
        self._secret = 0
        self._boxed: tuple[bytes, bytes, bytes] | None = None  # by whom, for whom, and the box
        self._inherited: dict[int, int] = {}  # the published shares that went into the heir's key

    @property
    def holders(self) -> list[bytes]:
        out = {*self.left, *self.cheats, *self.shareless}
        return [member for member in self.card_keys if member not in out]

    @property
    def culprits(self) -> list[bytes]:
        return [*self.cheats, *self.shareless.values()]

    @property
    def missing(self) -> int:
        """How many holders it takes to open a face."""
        return self.needed - len(self.published)

    def depends_on(self, holder: bytes) -> bool:
        """Whether this is a secret deal that could open no more faces if this holder left."""
        is_in_use = self.is_secret and self.key is not None
        return is_in_use and holder in self.holders and len(self.holders) <= self.needed

    def context(self, author: bytes, step: int) -> bytes:
        """Binds a proof to its game, deal, step and author."""
        return digest("context", self._game, self.step, step, author)

    def accuse(self, member: bytes) -> None:
        if member not in self.cheats:
            self.cheats.append(member)
        if self.key is None and member in self._contributions:
            del self._contributions[member]
            self._recount()

    # Making the key

    def owing(self) -> list[bytes]:
        done = self._accepted if self._counted else self._contributions
        return [member for member in self.holders if member not in done]

    def conclude(self, present: Collection[bytes]) -> None:
        """The key stands once a quorum, and all who are present, have checked their shares."""
        if len(self._accepted) >= self.needed and not any(m in present for m in self.owing()):
            self.key = DealKey(list(self._counted.values()))

    def owed_step(self, me: bytes, card_secret: int) -> OwedStep:
        if not self._counted:
            make = partial(Contribution.make, self.context(me, self.step), self.needed)
            card_keys = list(self.card_keys.values())
            return OwedStep(
                self.step, [lambda random: Contribute(self.step, make(card_keys, random))]
            )
        counted = dict(self._counted)

        def answer(random: Random) -> Step:
            for contributor, contribution in counted.items():
                context = self.context(contributor, self.step)
                if contribution.share(context, self.numbers[me], card_secret) is None:
                    return Complain(
                        self.step, contributor, contribution.complain(context, card_secret, random)
                    )
            return Accept(self.step, tuple(counted))

        return OwedStep((self.step, *counted), [answer])

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        match step:
            case Contribute(_, contribution) if author not in self._contributions:
                context = self.context(author, self.step)
                check = partial(contribution.check, context, self.needed, len(self.card_keys))
                return StepEffect([check], partial(self._contribute, author, contribution))
            case Accept(_, contributors) if self._counted and contributors == tuple(self._counted):
                return StepEffect([], partial(self._accepted.add, author))
            case Complain(_, contributor, complaint) if contributor in self._counted:
                contribution = self._counted[contributor]
                context = self.context(contributor, self.step)
                holder = self.numbers[author]
                card_key = self.card_keys[author]
                check = partial(contribution.check_complaint, context, holder, card_key, complaint)
                return StepEffect([check], partial(self._uphold, author, contributor))
        return None

    def _uphold(self, holder: bytes, contributor: bytes) -> None:
        if self.key is None:
            self.accuse(contributor)
        else:
            # The key is in use, so the contribution has to stay. Its author is named, but is
            # still asked for help, because the table is now one share short.
            self.shareless[holder] = contributor

    def _contribute(self, author: bytes, contribution: Contribution) -> None:
        self._contributions[author] = contribution
        self._recount()

    def _recount(self) -> None:
        first = dict(list(self._contributions.items())[: self.needed])
        counted = first if len(first) == self.needed else {}
        if list(counted) != list(self._counted):
            self._counted = counted
            self._accepted = set()

    # Using it

    def share(self, me: bytes, card_secret: int) -> int | None:
        """This laptop's share. None if it was dealt a false one while it was away."""
        if me not in self._shares:
            share = self._dealt_share(me, card_secret)
            if share is not None and me == self.heir:
                share = self._whole_key(me, share, card_secret)
            self._shares[me] = share
        return self._shares[me]

    def public_share(self, holder: bytes) -> Point:
        """`share·G`, against which a holder's work is checked."""
        assert self.key
        return self.key.point if holder == self.heir else self.key.of(self.numbers[holder])

    def keep_box(self, leaver: bytes, heir: bytes, box: bytes) -> None:
        self._boxed = (leaver, heir, box)

    def pass_to_heir(self) -> bool:
        """Make the heir the only holder, once it has enough shares. Returns whether it just did."""
        if self._boxed is None or self.heir:
            return False
        leaver, heir, _box = self._boxed
        if len({*self.published, self.numbers[leaver], self.numbers[heir]}) < self.needed:
            return False
        self.heir = heir
        self.needed = 1
        self.left = set(self.card_keys) - {heir}
        self._inherited = self.published
        self.published = {}
        self._shares.clear()
        return True

    def _dealt_share(self, me: bytes, card_secret: int) -> int | None:
        total = 0
        for contributor, contribution in self._counted.items():
            context = self.context(contributor, self.step)
            share = contribution.share(context, self.numbers[me], card_secret)
            if share is None:
                return None
            total += share
        return total % ORDER

    def _whole_key(self, me: bytes, share: int, card_secret: int) -> int | None:
        assert self._boxed and self.key
        leaver, _heir, box = self._boxed
        given = unbox_share(self.context(leaver, 0), box, card_secret)
        key = recover({self.numbers[leaver]: given, self.numbers[me]: share, **self._inherited})
        return key if base(key) == self.key.point else None

    def publishing(self, author: bytes, blob: bytes) -> StepEffect:
        def check() -> None:
            if base(*read_scalars(blob, 1)) != self.public_share(author):
                raise WireError("a false share")

        share = {self.numbers[author]: int.from_bytes(blob, "little")}
        return StepEffect([check], partial(self.published.update, share))

    def read(self, cipher: Cipher) -> Point:
        """Open a face, once nothing is `missing`."""
        self._secret = self._secret or recover(self.published)
        return sub(cipher[1], mul(self._secret, cipher[0]))

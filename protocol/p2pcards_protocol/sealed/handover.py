"""What a holder that leaves in mid-deal does with its share.

It should take exactly a quorum of those who stay to open a card. A published share lowers the
number of holders that it takes by one. So a leaver publishes its share only if that number would
otherwise be more than a quorum of those who stay.

When just one holder stays, publishing would be too much: anyone who left or was dropped earlier
could then open every card with their own old share. So that last share is encrypted for the one who
stays, its *heir*, which from then on holds the whole key.

In a secret deal no share is handed over. A leaver who is needed helps until the deal ends.
"""

from dataclasses import dataclass
from functools import partial
from random import Random

from ..raft import quorum
from .deal import Deal
from .group import pack
from .keys import box_share, check_box
from .steps import StepEffect


@dataclass(frozen=True)
class Handover:
    """A share that a leaver owes: to everyone, or to an heir."""

    deal: Deal
    leaver: bytes
    heir: bytes | None = None

    @classmethod
    def promise(cls, deal: Deal | None, leaver: bytes) -> "Handover | None":
        """Decide whether a holder that leaves now must hand over, and count on it if so.

        A promised share counts as given, even if it never comes. Otherwise a second leaver could
        publish too, and the first then turn up with one share too many.
        """
        if deal is None or deal.is_secret or deal.key is None or leaver not in deal.holders:
            return None
        staying = [m for m in deal.card_keys if m not in {*deal.left, *deal.promised, leaver}]
        if not staying or deal.needed - len(deal.promised) <= quorum(len(staying)):
            return None
        deal.promised.add(leaver)
        return cls(deal, leaver, staying[0] if len(staying) == 1 else None)

    def make(self, card_secret: int, random: Random) -> bytes | None:
        """None if the leaver has no true share to give."""
        deal = self.deal
        share = deal.share(self.leaver, card_secret)
        if share is None:
            return None
        if self.heir is None:
            return pack([share])
        return box_share(deal.context(self.leaver, 0), share, deal.card_keys[self.heir], random)

    def effect_of(self, blob: bytes) -> StepEffect:
        if self.heir is None:
            return self.deal.publishing(self.leaver, blob)
        keep = partial(self.deal.keep_box, self.leaver, self.heir, blob)
        return StepEffect([partial(check_box, blob)], keep)

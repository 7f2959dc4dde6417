"""A bot that counts cards, reads the others' bids, and searches for its own bid too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from p2pcards.api import Level, Plan, View, World

from ..bits import group
from ..french import faces_of
from ..trick_bot import CardCount, TrickBot
from .position import TRICKS, SpadesPosition, likely_tricks, usual_bid

#: A world is the one of so many deals that fits the bids best.
_DEALS_FOR_A_WORLD = 3
#: A bag scores a point now, but costs a tenth of the penalty if the game lasts long enough.
_BAG_IN_A_LONG_GAME = -5


@dataclass
class _BidWorld:
    """A deal in which the bot is to bid. Those after it bid as usual."""

    count: CardCount[SpadesPosition]
    hands: list[int]

    def try_out(self, plan: Plan | None) -> float:
        assert plan
        me = self.count.me
        position = self.count.position.with_hands(self.hands)
        bids = position.bids = position.bids.copy()
        position.turn = (me + bids.count(None)) % 4  # whoever bid first
        bids[me] = plan.amount
        for seat in (later % 4 for later in range(me + 1, me + 4)):
            if bids[seat] is None:
                bids[seat] = usual_bid(self.hands[seat], bids[seat ^ 2])
        position.play_out()
        return position.result(me)


class SpadesBot(TrickBot[SpadesPosition]):
    """An easy one counts on a trick too many or too few, now and then."""

    playouts = {Level.EASY: 0, Level.NORMAL: 30, Level.HARD: 1500}

    def rule_of_thumb(self, view: View) -> Plan | None:
        move = view.moves[0]
        if move.name != "bid":
            return super().rule_of_thumb(view)
        bid = _usual_bid(view)
        if self.level is Level.EASY:
            bid = min(TRICKS, max(1, bid + self.random.choice((-1, 0, 0, 1))))
        return Plan(move, self.random.uniform(1, 2), amount=bid)

    def plans(self, view: View) -> Sequence[Plan]:
        """To bid: about the usual, or nil with a weak hand. Only a hard bot weighs those up."""
        move = view.moves[0]
        if move.name != "bid":
            return super().plans(view)
        if self.level is not Level.HARD:
            return []
        usual = _usual_bid(view)
        bids = range(0 if usual <= 2 else usual - 2, min(TRICKS, usual + 1) + 1)
        return [Plan(move, amount=bid) for bid in bids]

    def worlds(self, view: View) -> Iterator[World]:
        if view.moves[0].name != "bid":
            return super().worlds(view)
        count = self.count_cards(view)
        return (_BidWorld(count, hands) for hands in self.deals(count))

    def new_position(self, view: View) -> SpadesPosition:
        bids = [view.about["bids"].get(seat.name) for seat in view.seats]
        return SpadesPosition(bids, 1 if view.options["target"] == 1 else _BAG_IN_A_LONG_GAME)

    def count_cards(self, view: View) -> CardCount[SpadesPosition]:
        """The tricks are on show, even to a bot that has forgotten their cards."""
        count = super().count_cards(view)
        count.position.taken = [view.about["tricks"][seat.name] for seat in view.seats]
        return count

    def deals(self, count: CardCount[SpadesPosition]) -> Iterator[list[int]]:
        while True:
            deals = [count.deal(self.random) for _ in range(_DEALS_FOR_A_WORLD)]
            yield min(deals, key=lambda hands: _surprise(count, hands))


def _usual_bid(view: View) -> int:
    partner = next(seat.partners[0] for seat in view.seats if seat.name == view.me)
    return usual_bid(group(faces_of(view.hand)), view.about["bids"].get(partner))


def _surprise(count: CardCount[SpadesPosition], hands: list[int]) -> float:
    """How far the others' bids are from what they would have bid with these hands."""
    return sum(
        (likely_tricks(hands[seat] | count.played[seat]) - bid) ** 2
        for seat, bid in enumerate(count.position.bids)
        if bid is not None and seat != count.me
    )

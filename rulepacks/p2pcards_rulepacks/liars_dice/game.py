"""The rules."""

from collections.abc import Iterator
from pathlib import Path

from p2pcards.api import (
    Banner,
    Face,
    Game,
    Mood,
    Offer,
    Option,
    Peek,
    Role,
    Seat,
    Sees,
    Table,
    Text,
    read_texts,
)

from .bids import SIDES, Bid, counts_for, pips_of
from .bot import DiceBot


class LiarsDice(Game):
    """Bid on everyone's hidden dice, or call the last bid a lie. A seat's score is its dice."""

    id = "liars-dice"
    title = "Liar's Dice"
    players = range(2, 7)
    options = (Option("dice", 5, (1, 2, 3, 4, 5)), Option("wild", 1, (1, 6, 0)))
    practice_options = {"dice": 2}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = DiceBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.bid: Bid | None = None
        self._rounds: int = table.carried.get("rounds", 0)
        self._circle: list[Seat] = []  # who has rolled in this round
        self._middle = table.pile("no-bid", front=Sees.ALL)
        self._lifted = {seat: table.pile("", front=Sees.ALL, owner=seat) for seat in table.seats}
        for seat in table.seats:
            seat.score = seat.score if table.carried else table.options["dice"]
        table.invariant(self._check_dice)

    async def play(self) -> None:
        starter = self.table.seats[0]
        while len(self._with_dice()) > 1:
            async with self.table.sealed():
                self._roll()
                starter = await self._play_round(starter)

    def carry_over(self) -> dict[str, int]:
        return {"rounds": self._rounds}

    def _with_dice(self) -> list[Seat]:
        return [seat for seat in self.table.seats if seat.score]

    def _next_with_dice(self, seat: Seat) -> Seat:
        return next((other for other in seat.others if other.score), seat)

    @property
    def _total(self) -> int:
        return sum(len(seat.hand) for seat in self._circle)

    def _roll(self) -> None:
        table = self.table
        for seat, lifted in self._lifted.items():
            lifted.clear()
            seat.hand.clear()
            seat.tag = None if seat.score else "out"
        self._circle = self._with_dice()
        for seat in self._circle:
            seat.hand.roll(seat.score)
        self._rounds += 1
        self.bid = None
        self._middle.clear()
        self._middle.label = "no-bid"
        table.banner = None
        table.facts = [Text("in-all", n=self._total), Text(f"wild.{table.options['wild']}")]
        table.say("rolled", n=self._total)

    async def _play_round(self, starter: Seat) -> Seat:
        """Returns who starts the next round: the loser."""
        seat = starter if starter in self._circle else self._next_with_dice(starter)
        bidder = None
        while seat is not bidder:  # or else all the others have left
            self.table.about = {"bid": self.bid, "dice": self._total}
            prompt = Text("raise-or-call", bid=_in_words(self.bid)) if self.bid else "first-bid"
            move = await self.table.ask(*self._offers(seat), prompt=prompt)
            assert move
            if bidder and move.name == "call":
                return await self._lift_cups(seat, bidder)
            bidder = seat
            self._place(Bid(move.amount, pips_of(move.choice)), bidder)
            seat = self._next_with_dice(seat)
        return seat

    def _offers(self, seat: Seat) -> Iterator[Offer]:
        if any(map(self._counts_above_bid, SIDES)):
            yield Offer(
                seat, "bid", choices=SIDES, amount=self._counts_above_bid, fallback=not self.bid
            )
        if self.bid:
            yield Offer(seat, "call", role=Role.PASS, fallback=True)

    def _counts_above_bid(self, side: Face) -> range:
        """A higher bid has more dice, or as many with more pips."""
        dice, pips = self.bid or Bid(1, 0)
        return range(dice if pips_of(side) > pips else dice + 1, self._total + 1)

    def _place(self, bid: Bid, bidder: Seat) -> None:
        self.bid = bid
        self._middle.clear()
        self._middle.fill([bid.side])
        self._middle.label = Text("standing", seat=bidder, bid=_in_words(bid))
        bidder.tag = _in_words(bid)
        self.table.say("bids", bidder, bid=bidder.tag)

    async def _lift_cups(self, caller: Seat, bidder: Seat) -> Seat:
        """Returns the loser."""
        table = self.table
        bid = self.bid
        assert bid
        dice = [die for seat in self._circle for die in seat.hand]
        await table.reveal(*dice)
        for seat in self._circle:
            self._lifted[seat].add(*sorted(seat.hand, key=lambda die: pips_of(die.face)))
        counted = [die for die in dice if counts_for(die.face, bid.pips, table.options["wild"])]
        table.mark(*counted)
        loser = bidder if len(counted) < bid.dice else caller
        loser.score -= 1
        self._circle = []
        self._middle.clear()
        claim = Text("claimed", caller=caller, bid=_in_words(bid))
        table.banner = Banner(claim, below=Text("counted", n=len(counted), loser=loser))
        table.say("called", caller, bid=_in_words(bid), n=len(counted))
        table.announce(Mood.BAD, "loses" if loser.score else "is-out", loser)
        table.feat(bid.dice, "highest-bid", bidder, bid=_in_words(bid), n=len(counted))
        people = [seat for seat in table.seats if (seat.score or seat is loser) and not seat.bot]
        offers = (Offer(seat, "go-on", role=Role.GO) for seat in people)
        await table.poll(*offers, prompt="round-over", within=table.paced(15))
        if not people:
            await table.pause(4)
        return loser

    def _check_dice(self, peek: Peek) -> None:
        for seat in self._circle:
            assert len(seat.hand) == seat.score, f"{seat} has the wrong number of dice"
            assert all(peek(die) in (None, *SIDES) for die in seat.hand), "a die has a new side"
        if self._circle and self.bid:
            assert 0 < self.bid.dice <= self._total, "more dice were bid than there are"


def _in_words(bid: Bid) -> Text:
    return Text(f"bid.{bid.pips}", n=bid.dice)

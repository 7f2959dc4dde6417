"""The rules."""

from collections.abc import Sequence
from pathlib import Path

from p2pcards.api import Banner, Face, Mood, Offer, Option, Seat, Text, read_texts

from ..french import suit
from ..tricks import TrickGame
from .bot import HeartsBot
from .cards import ALL_POINTS, deck_for, points

#: How many seats to the left the cards go, deal by deal, for each number of players.
_PASSES = {3: (1, -1, 0), 4: (1, -1, 2, 0), 5: (1, -1, 2, -2, 0)}


class Hearts(TrickGame):
    """Avoid the hearts and the queen of spades. A seat's score is its penalty points."""

    id = "hearts"
    title = "Hearts"
    players = range(3, 6)
    usual_players = 4
    options = (Option("target", 100, (1, 50, 100), limits=(1, 1000)),)
    practice_options = {"target": 1}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = HeartsBot

    async def play(self) -> None:
        table = self.table
        while max((seat.score for seat in table.seats), default=0) < table.options["target"]:
            async with table.sealed():
                deck = deck_for(len(table.seats))
                self.lowest_club = deck[0]
                self.deal(deck)
                table.say("dealt", n=self.deals + 1)
                await self._pass_cards()
                self._score(await self._play_tricks())
            await table.pause(5)

    def winners(self) -> Sequence[Seat]:
        lowest = min((seat.score for seat in self.table.seats), default=0)
        return [seat for seat in self.table.seats if seat.score == lowest]

    def may_lead(self, face: Face, hand: Sequence[Face]) -> bool:
        if not self.played and self.lowest_club in hand:  # which it is, unless someone lied
            return face == self.lowest_club
        has_only_hearts = all(suit(each) == "hearts" for each in hand)
        return suit(face) != "hearts" or self._are_hearts_broken() or has_only_hearts

    def may_discard(self, face: Face, hand: Sequence[Face]) -> bool:
        """No points go into the first trick, unless a hand has nothing else."""
        return bool(self.played) or not points(face) or all(map(points, hand))

    def prompt(self) -> Text | str:
        if self.trick:
            return super().prompt()
        if not self.played:
            return Text("lead-first", card=self.lowest_club)
        return "lead" if self._are_hearts_broken() else "lead-unbroken"

    def _are_hearts_broken(self) -> bool:
        return any(map(points, self.played))

    async def _pass_cards(self) -> None:
        table = self.table
        steps = _PASSES[len(self.circle)]
        step = steps[self.deals % len(steps)]
        for seat in self.circle:
            seat.tag = None
        if step == 0:
            table.say("no-passing")
            return
        receivers = {seat: self.starting_with(seat)[step] for seat in self.circle}
        offers = [
            Offer(
                seat,
                "pass",
                seat.hand,
                count=3,
                face_down=True,
                fallback=True,
                label=Text("pass-to", name=receiver),
            )
            for seat, receiver in receivers.items()
        ]
        moves = await table.poll(*offers, prompt="choose-three")
        for seat, move in moves.items():
            receivers[seat].hand.add(*move.cards)
        await table.reveal()
        for seat, move in moves.items():
            table.whisper(receivers[seat], "received", giver=seat, cards=move.cards)
            table.mark(*move.cards, to=receivers[seat])

    async def _play_tricks(self) -> dict[Seat, int]:
        """Returns the points that each seat took."""
        taken = dict.fromkeys(self.circle, 0)
        leader = await self._holder_of_lowest_club()
        while leader.hand:
            leader, faces = await self.play_trick(leader)
            cost = sum(map(points, faces))
            taken[leader] += cost
            if cost:
                leader.tag = Text("taken", points=taken[leader])
            if cost >= 13:
                self.table.announce(Mood.BAD, "takes-queen", leader)
        return taken

    async def _holder_of_lowest_club(self) -> Seat:
        """Another laptop has to look at an absent seat's hand, so those seats are asked last."""
        *asked, last = sorted(self.circle, key=lambda seat: seat.away or seat.gone)
        for seat in asked:
            if await self.table.tell(seat, seat.hand, self._has_lowest_club, if_away=None):
                return seat
        return last

    def _has_lowest_club(self, hand: Sequence[Face]) -> bool:
        return self.lowest_club in hand

    def _score(self, taken: dict[Seat, int]) -> None:
        for shooter in [seat for seat in taken if taken[seat] == ALL_POINTS]:
            self.table.announce(Mood.GOOD, "moon", shooter)
            self.table.feat(1, "shot-the-moon", shooter)
            taken = {seat: 0 if seat is shooter else ALL_POINTS for seat in taken}
        for seat, cost in taken.items():
            seat.score += cost
            self.table.feat(cost, "worst-deal", seat, points=cost)
            seat.tag = None
        self.deals += 1
        rows = [(seat, f"+{cost}", seat.score) for seat, cost in taken.items()]
        self.table.banner = Banner(Text("deal-over", n=self.deals), rows=rows)
        for seat, cost in taken.items():
            self.table.say("scored", seat, points=cost, total=seat.score)

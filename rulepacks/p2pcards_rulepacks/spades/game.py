"""The rules."""

from collections.abc import Sequence
from pathlib import Path

from p2pcards.api import Banner, Face, Mood, Offer, Option, Seat, Table, Text, read_texts

from ..french import DECK, of_suit, rank, suit
from ..tricks import TrickGame
from .bot import SpadesBot
from .position import NIL

_BAGS = 10
_BAG_PENALTY = 100
#: A team that sinks to this score has lost.
_FLOOR = -200
#: What is bid for a player who is not there. Nil would be too great a risk for their partner.
_ABSENT_BID = 3


class Spades(TrickGame):
    """Two teams bid for tricks, with spades as trumps. Partners sit opposite each other."""

    id = "spades"
    title = "Spades"
    players = range(4, 5)
    options = (Option("target", 500, (1, 200, 300, 500), limits=(1, 2000)),)
    practice_options = {"target": 1}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = SpadesBot
    trumps = "spades"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._teams = (self.circle[0::2], self.circle[1::2])
        self._bags: list[int] = [table.carried.get(f"bags {n}", 0) for n in range(2)]
        self._bids: dict[Seat, int] = {}
        self._tricks: dict[Seat, int] = {}
        for team in self._teams:
            table.team(*team)

    async def play(self) -> None:
        table = self.table
        while not self._is_over():
            async with table.sealed():
                self.deal(DECK)
                table.say("dealt", n=self.deals + 1)
                leader = self.circle[self.deals % 4]
                await self._bid(leader)
                while leader.hand:
                    leader, _ = await self.play_trick(leader)
                    self._count_trick(leader)
                self._score()
            await table.pause(6)

    def carry_over(self) -> dict[str, int]:
        return super().carry_over() | {f"bags {n}": bags for n, bags in enumerate(self._bags)}

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face]:
        suits = ("diamonds", "clubs", "hearts", "spades")
        return sorted(faces, key=lambda face: (suits.index(suit(face)), rank(face)))

    def may_lead(self, face: Face, hand: Sequence[Face]) -> bool:
        has_only_spades = len(of_suit(hand, "spades")) == len(hand)
        return suit(face) != "spades" or self._are_spades_broken() or has_only_spades

    def prompt(self) -> Text | str:
        return super().prompt() if self.trick or self._are_spades_broken() else "lead-unbroken"

    def _are_spades_broken(self) -> bool:
        return bool(of_suit(self.played, "spades"))

    def _is_over(self) -> bool:
        target = self.table.options["target"]
        low, high = sorted(team[0].score for team in self._teams)
        if target == 1:
            return self.deals > 0
        return low < high and (high >= target or low <= _FLOOR)

    async def _bid(self, first: Seat) -> None:
        self._bids = {}
        self._tricks = dict.fromkeys(self.circle, 0)
        self._show_contracts()
        for seat in self.starting_with(first):
            offer = Offer(seat, "bid", amount=range(14), hint="bid.hint")
            move = await self.table.ask(offer, prompt=Text("your-bid", partner=seat.partners))
            self._bids[seat] = move.amount if move else _ABSENT_BID
            self.table.say("bids" if self._bids[seat] else "bids-nil", seat, n=self._bids[seat])
            self._show_contracts()

    def _count_trick(self, winner: Seat) -> None:
        self._tricks[winner] += 1
        if self._bids[winner] == 0 and self._tricks[winner] == 1:
            self.table.announce(Mood.BAD, "nil-lost", winner)
        self._show_contracts()

    def _show_contracts(self) -> None:
        for team, bags in zip(self._teams, self._bags, strict=True):
            for seat in team:
                seat.tag = None
                self.table.note(seat, Text("bags", n=bags))
        for seat, bid in self._bids.items():
            seat.tag = Text("of-bid" if bid else "of-nil", tricks=self._tricks[seat], bid=bid)
        self.table.about = {
            "bids": {seat.name: bid for seat, bid in self._bids.items()},
            "tricks": {seat.name: tricks for seat, tricks in self._tricks.items()},
        }

    def _score(self) -> None:
        rows = []
        for number, team in enumerate(self._teams):
            points = self._score_contract(number) + sum(map(self._score_nil, team))
            team[0].score += points
            names = Text("team", one=team[0], other=team[1])
            self.table.feat(points, "best-deal", team=names, points=points)
            bags = Text("bags", n=self._bags[number])
            rows.append((names, f"{points:+}", team[0].score, bags))
            self.table.say("scored", team=names, points=points, total=team[0].score)
        self.deals += 1
        self.table.banner = Banner(Text("deal-over", n=self.deals), rows=rows)

    def _score_contract(self, number: int) -> int:
        """A team wins ten points for each trick that it bid, or loses them if it falls short.

        Each trick beyond the bid is worth one point, and counts as a bag.
        """
        team = self._teams[number]
        contract = sum(self._bids[seat] for seat in team)
        extra = sum(self._tricks[seat] for seat in team) - contract
        if extra < 0:
            return -10 * contract
        penalties, self._bags[number] = divmod(self._bags[number] + extra, _BAGS)
        return 10 * contract + extra - penalties * _BAG_PENALTY

    def _score_nil(self, seat: Seat) -> int:
        if self._bids[seat]:
            return 0
        if self._tricks[seat]:
            return -NIL
        self.table.announce(Mood.GOOD, "nil-made", seat)
        return NIL

"""The rules."""

from collections.abc import Sequence
from pathlib import Path

from p2pcards.api import (
    Card,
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

from ..french import DECK
from .bot import GinBot
from .melds import Arrangement, arrange, deadwood
from .model import GIN_BONUS, HAND, KNOCK, UNDERCUT_BONUS, WALL

_GAME_BONUS = 100
_BOX_BONUS = 25
#: Of the cards with which a player could knock, so many are named.
_MOST_NAMED = 2


class GinRummy(Game):
    """Two players draw and discard, until one has little enough outside their melds to knock."""

    id = "gin-rummy"
    title = "Gin Rummy"
    version = 2  # in which the bonuses cannot change who has won
    older_versions = (1,)
    players = range(2, 3)
    options = (Option("target", 100, (1, 50, 100, 150), limits=(1, 1000)),)
    practice_options = {"target": 1}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = GinBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._pair = list(table.seats)
        self._deals: int = table.carried.get("deals", 0)
        self._boxes: list[int] = [table.carried.get(f"boxes {n}", 0) for n in range(2)]
        self._has_bonuses: bool = table.carried.get("bonuses", False)
        self._stock = table.pile("stock")
        self._discards = table.pile("discards", front=Sees.TOP)
        self._face_down = table.pile()
        labels = ("", "", "", "laid-off", "deadwood")  # ten cards make three melds at most
        self._shown = {
            seat: [table.pile(label, front=Sees.ALL, owner=seat) for label in labels]
            for seat in self._pair
        }
        self._winner: Seat | None = None  # who reached the target
        self._kept: Face | None = None  # taken from the discards in this turn
        table.invariant(self._check_cards)

    async def play(self) -> None:
        table = self.table
        target = table.options["target"]
        while max(seat.score for seat in self._pair) < target and not (target == 1 and self._deals):
            async with table.sealed():
                await self._play_deal(self._pair[self._deals % 2])
                self._deals += 1
                await self._admire()
        if target > 1 and not self._has_bonuses:
            self._add_bonuses()

    def carry_over(self) -> dict[str, int]:
        boxes = {f"boxes {n}": boxes for n, boxes in enumerate(self._boxes)}
        return {"deals": self._deals, "bonuses": self._has_bonuses, **boxes}

    def winners(self) -> Sequence[Seat]:
        if self._winner and self._winner in self.table.seats and self.table.version >= 2:
            return [self._winner]
        return super().winners()

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face | Sequence[Face]]:
        best = arrange(faces)
        return [*best.melds, *best.deadwood]

    def shown_summary(self, faces: Sequence[Face]) -> Text:
        if len(faces) <= HAND:
            return Text("your-deadwood", points=deadwood(faces))
        left = {face: deadwood(faces, without=face) for face in faces if face != self._kept}
        knocking = [face for face, points in left.items() if points <= KNOCK]
        if knocking:
            return Text("may-knock", cards=sorted(knocking, key=left.__getitem__)[:_MOST_NAMED])
        return Text("least-deadwood", points=min(left.values()))

    async def _play_deal(self, seat: Seat) -> None:
        self._deal()
        seat, taken = await self._offer_first_card(seat)
        while not await self._discard(seat, taken):
            if len(self._stock) <= WALL:
                self.table.say("wall")
                return
            seat = seat.next
            taken = await self._draw(seat)
        await self._show_hands(seat)

    def _deal(self) -> None:
        table = self.table
        shown = (pile for piles in self._shown.values() for pile in piles)
        for pile in (self._stock, self._discards, self._face_down, *shown):
            pile.clear()
        self._stock.fill(DECK)
        self._stock.shuffle()
        for seat in self._pair:
            seat.hand.clear()
            seat.tag = None
            self._stock.deal(seat.hand, HAND)
        self._stock.deal(self._discards)
        table.say("dealt", n=self._deals + 1)
        table.facts = [Text("deal", n=self._deals + 1)]
        if table.options["target"] > 1:
            table.facts.append(Text("target", points=table.options["target"]))

    async def _offer_first_card(self, first: Seat) -> tuple[Seat, Card | None]:
        """Each may take the card that was turned up. If neither does, the first draws."""
        for seat in (first, first.next):
            leave = Offer(seat, "pass", role=Role.PASS, fallback=True)
            move = await self.table.ask(self._taking(seat), leave, prompt="first-card")
            if move and move.name == "take":
                return seat, self._take(seat)
            self.table.say("passed", seat)
        self._draw_from_stock(first)
        return first, None

    async def _draw(self, seat: Seat) -> Card | None:
        """Returns the card, if it came from the discards."""
        draw = Offer(seat, "draw", role=Role.DRAW, fallback=True)
        move = await self.table.ask(draw, self._taking(seat), prompt="draw-or-take")
        if move and move.name == "take":
            return self._take(seat)
        self._draw_from_stock(seat)
        return None

    def _taking(self, seat: Seat) -> Offer:
        return Offer(seat, "take", [self._discards.top])

    def _take(self, seat: Seat) -> Card:
        (card,) = self._discards.deal(seat.hand)
        self.table.say("took", seat, card=card)
        return card

    def _draw_from_stock(self, seat: Seat) -> None:
        self._stock.deal(seat.hand)
        self.table.say("drew", seat)

    async def _discard(self, seat: Seat, taken: Card | None) -> bool:
        """Returns whether the seat knocked. The card that it has just taken has to stay."""
        table = self.table
        kept = self._kept = taken.face if taken else None

        def may_knock(face: Face, hand: Sequence[Face]) -> bool:
            return face != kept and deadwood(hand, without=face) <= KNOCK

        if taken is None:
            await table.reveal()
            table.whisper(seat, "you-drew", card=seat.hand.top)
        others = [card for card in seat.hand if card is not taken]
        move = await table.ask(
            Offer(seat, "knock", seat.hand, legal=may_knock, face_down=True),
            Offer(seat, "discard", others, fallback=True),
            prompt="discard-one",
        )
        assert move
        if move.name == "knock":
            self._face_down.add(move.card)
            return True
        self._discards.add(move.card)
        table.say("discarded", seat, card=move.card)
        return False

    async def _show_hands(self, knocker: Seat) -> None:
        table = self.table
        (defender,) = (seat for seat in self._pair if seat is not knocker)
        await table.reveal(*knocker.hand, *defender.hand)
        knocked = arrange(card.face for card in knocker.hand)
        is_gin = knocked.points == 0
        defended = arrange((card.face for card in defender.hand), () if is_gin else knocked.melds)
        self._lay_out(knocker, knocked)
        self._lay_out(defender, defended)
        lead = defended.points - knocked.points
        if is_gin:
            self._award(knocker, "gin", lead + GIN_BONUS)
        elif lead > 0:
            self._award(knocker, "knocked", lead)
        else:
            self._award(defender, "undercut", UNDERCUT_BONUS - lead)

    def _lay_out(self, seat: Seat, arrangement: Arrangement) -> None:
        cards = {card.face: card for card in seat.hand}
        *melds, laid_off, left_over = self._shown[seat]
        for pile, meld in zip(melds, arrangement.melds, strict=False):
            pile.add(*(cards[face] for face in meld))
        laid_off.add(*(cards[face] for face in arrangement.laid_off))
        left_over.add(*(cards[face] for face in arrangement.deadwood))
        seat.tag = Text("deadwood-is", points=arrangement.points)

    def _award(self, seat: Seat, kind: str, points: int) -> None:
        seat.score += points
        self._boxes[self._pair.index(seat)] += 1
        self.table.announce(Mood.GOOD, kind, seat, points=points)
        self.table.feat(points, "best-deal", seat, points=points)

    async def _admire(self) -> None:
        people = [seat for seat in self.table.seats if not seat.bot]
        offers = (Offer(seat, "go-on", role=Role.GO) for seat in people)
        await self.table.poll(*offers, prompt="deal-over", within=self.table.paced(20))

    def _check_cards(self, _peek: Peek) -> None:
        hands = [seat.hand for seat in self._pair]
        shown = (pile for piles in self._shown.values() for pile in piles)
        piles = (self._stock, self._discards, self._face_down, *hands, *shown)
        assert sum(map(len, piles)) in (0, len(DECK)), "a card is missing or doubled"
        assert all(len(hand) in (0, HAND, HAND + 1) for hand in hands), "a hand has the wrong size"

    def _add_bonuses(self) -> None:
        """The winner gets the game bonus, which is doubled if the loser has no points.

        Both players get a box bonus for each deal that they won.
        """
        self._has_bonuses = True
        loser, winner = sorted(self._pair, key=lambda seat: seat.score)
        self._winner = winner
        bonuses = {seat: _BOX_BONUS * n for seat, n in zip(self._pair, self._boxes, strict=True)}
        game_bonus = _GAME_BONUS * (1 if loser.score else 2)
        self.table.feat(1, "winners-bonuses", winner, game=game_bonus, deals=bonuses[winner])
        if bonuses[loser]:
            self.table.feat(1, "losers-bonus", loser, deals=bonuses[loser])
        bonuses[winner] += game_bonus
        for seat, points in bonuses.items():
            seat.score += points
            self.table.say("bonus", seat, points=points)

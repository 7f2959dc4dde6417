"""Small games that use all that a table can do, so that the simulator is quick and thorough."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from p2pcards.api import Face, Game, Move, Offer, Role, Seat, Sees, Table, hookimpl
from p2pcards.packs.registry import PackRegistry


class StressGame(Game):
    """Play an odd card, or own up to having none and draw. Then all race to slap the pile."""

    id = "stress"
    title = "StressGame"
    players = range(1, 10)
    latecomers = True
    patience = 1

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.deals: int = table.carried.get("deals", 0)
        self.stock = table.pile("stock")
        self.discards = table.pile("discards", front=Sees.TOP)

    async def play(self) -> None:
        while self.deals < 2:
            async with self.table.sealed():
                for pile in (self.stock, self.discards, *(s.hand for s in self.table.seats)):
                    pile.clear()
                self.stock.fill(Face(str(n)) for n in range(len(self.table.seats) + 2))
                self.stock.shuffle()
                for seat in self.table.seats:
                    self.stock.deal(seat.hand)
                for seat in list(self.table.seats)[:3]:
                    await self.table.ask(*self.offers(seat), within=4)
                    await self.race()
            self.deals += 1

    def carry_over(self) -> dict[str, int]:
        return {"deals": self.deals}

    def offers(self, seat: Seat) -> Iterator[Offer]:
        yield Offer(seat, "play", seat.hand, when=is_odd, then=self.discard)
        yield Offer(
            seat,
            "draw",
            seat.hand,
            only_if=lambda faces, _: not any(map(is_odd, faces)),
            then=self.draw,
        )

    async def discard(self, move: Move) -> None:
        self.discards.add(move.card)
        self.table.say("played", move.seat, card=move.card)

    async def draw(self, move: Move) -> None:
        drawn = self.stock.deal(move.seat.hand)
        odd = await self.table.tell(move.seat, drawn, lambda faces: any(map(is_odd, faces)))
        self.table.say("drew", move.seat, odd=odd)

    async def race(self) -> None:
        slaps = (Offer(seat, "slap", role=Role.SHOUT) for seat in self.table.seats)
        if move := await self.table.ask(*slaps, within=20):
            move.seat.score += 1
            self.table.say("slapped", move.seat, seconds=move.seconds)

    async def on_leave(self, seat: Seat) -> None:
        self.stock.add_under(*seat.hand)


class SecretsGame(Game):
    """All pick a card in secret. Then one plays another, or has it played for them."""

    id = "secrets"
    title = "SecretsGame"
    players = range(1, 10)
    latecomers = True
    patience = 1

    async def play(self) -> None:
        table = self.table
        self.deals: int = table.carried.get("deals", 0)
        stock = table.pile()
        while self.deals < 2:
            async with table.sealed(reveal=False):
                seats = list(table.seats)
                stock.fill(Face(str(n)) for n in range(2 * len(seats) + 1))
                stock.shuffle()
                for seat in seats:
                    stock.deal(seat.hand, 2)
                picks = (Offer(seat, "pick", seat.hand, fallback=True) for seat in seats)
                for seat, move in (await table.poll(*picks, within=5, secret=True)).items():
                    table.say("picked", seat, card=move.card)
                for seat in seats[:2]:
                    odd = Offer(seat, "play", seat.hand, when=is_odd, fallback=True)
                    seat.score += bool(await table.ask(odd, within=0.7))
                await table.reveal(stock.top)
            self.deals += 1

    def carry_over(self) -> dict[str, int]:
        return {"deals": self.deals}


def is_odd(face: Face) -> bool:
    return int(face.label) % 2 == 1


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [StressGame, SecretsGame]


@cache
def stress_registry() -> PackRegistry:
    """The installed games, and these."""
    return PackRegistry(extra=Path(__file__))

"""Six-card Golf: a grid at each seat, and cards that are turned up one at a time."""

from p2pcards.api import Game, Offer, Pile, Role, Seat, Sees, hookimpl, standard_deck

POINTS = {"A": 1, "2": -2, "J": 10, "Q": 10, "K": 0}


def score(grid: Pile) -> int:
    columns = [(grid[n].face.label, grid[n + 3].face.label) for n in range(3)]
    unpaired = [label for top, below in columns if top != below for label in (top, below)]
    return sum(POINTS[label] if label in POINTS else int(label) for label in unpaired)


class Golf(Game):
    """Make your six cards add up to the least.

    Draw a card or take the discard, and swap it for one of yours. A card that you drew may also be
    thrown away. The game ends when someone's cards are all face up, or the stock runs out.

    A king is 0, an ace 1, a two -2, a jack or a queen 10. A pair in a column is 0.
    """

    id = "golf"
    title = "Golf"
    players = range(2, 5)

    async def play(self) -> None:
        table = self.table
        self.stock = table.pile("Stock")
        self.discards = table.pile("Discards", front=Sees.TOP)
        self.stock.fill(standard_deck())
        self.stock.shuffle()
        grids = {seat: table.pile("", columns=3, owner=seat) for seat in table.seats}
        self.face_down = {seat: self.stock.deal(grid, 6) for seat, grid in grids.items()}
        self.stock.deal(self.discards)
        offers = [Offer(s, "Turn up", grid, count=2, face_down=True) for s, grid in grids.items()]
        for seat, move in (await table.poll(*offers, prompt="Turn two cards up")).items():
            await table.reveal(*move.cards)
            self.face_down[seat] = [card for card in grids[seat] if card not in move.cards]
        seat = table.seats[0]
        while self.stock and all(self.face_down.values()):
            await self.turn(seat, grids[seat])
            seat = seat.next
        for seat, grid in grids.items():
            await table.reveal(*grid)
            seat.score = score(grid)
        await table.pause(6)

    async def turn(self, seat: Seat, grid: Pile) -> None:
        table = self.table
        draw = Offer(seat, "Draw", role=Role.DRAW, fallback=True)
        source = await table.ask(draw, Offer(seat, "Take", [self.discards.top]), prompt="Take one")
        (card,) = (self.stock if source.name == "Draw" else self.discards).deal(seat.hand)
        offers = [Offer(seat, "Swap for", grid, face_down=True, fallback=True)]
        if source.name == "Draw":
            offers.insert(0, Offer(seat, "Throw it away", role=Role.PASS, fallback=True))
        move = await table.ask(*offers, prompt="Where does it go?")
        if move.name == "Swap for":
            grid.insert(grid.index(move.card), card)
            await table.reveal(card)
            card = move.card
            self.face_down[seat] = [each for each in self.face_down[seat] if each is not card]
        self.discards.add(card)
        await table.reveal(card)
        table.say("{seat} discards {card}.", seat, card=card)

    def winners(self) -> list[Seat]:
        lowest = min(seat.score for seat in self.table.seats)
        return [seat for seat in self.table.seats if seat.score == lowest]


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Golf]

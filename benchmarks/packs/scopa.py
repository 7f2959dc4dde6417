"""One deal of Scopa with no bot, as a game of captures. The prime is left out of the score."""

from itertools import combinations

from p2pcards.api import Face, Game, Offer, Pile, Seat, Sees, hookimpl, standard_deck

VALUES = {label: n for n, label in enumerate(["A", *"234567", "J", "Q", "K"], 1)}
DECK = [face for face in standard_deck() if face.label in VALUES]


def total(faces: list[Face]) -> int:
    return sum(VALUES[face.label] for face in faces)


def coins(faces: list[Face]) -> list[Face]:
    return [face for face in faces if face.colour and face.colour.name == "diamonds"]


class Scopa(Game):
    """Play a card, and capture cards from the middle that add up to it.

    A point each goes to a sweep, the most cards, the most diamonds and the seven of diamonds.
    """

    id = "scopa"
    title = "Scopa"
    players = range(2, 3)

    async def play(self) -> None:
        table = self.table
        stock = table.pile("Stock")
        self.middle = table.pile("Middle", front=Sees.ALL)
        won = {seat: table.pile("Won", owner=seat) for seat in table.seats}
        stock.fill(DECK)
        stock.shuffle()
        await table.reveal(*stock.deal(self.middle, 4))
        seat = last_to_capture = table.seats[0]
        while stock or seat.hand:
            for each in () if seat.hand else table.seats:
                stock.deal(each.hand, 3)
            if await self.turn(seat, won[seat]):
                last_to_capture = seat
            seat = seat.next
        won[last_to_capture].add(*self.middle)
        for seat, pile in won.items():
            faces = [card.face for card in pile]
            has_seven = any(face.label == "7" for face in coins(faces))
            seat.score += (len(faces) > 20) + (len(coins(faces)) > 5) + has_seven

    async def turn(self, seat: Seat, won: Pile) -> bool:
        """Returns whether the seat captured."""
        table = self.table
        move = await table.ask(Offer(seat, "Play", seat.hand, fallback=True))
        assert move
        value = total([move.card.face])
        faces = [card.face for card in self.middle]
        sizes = [n for n in range(1, 5) if value in map(total, map(list, combinations(faces, n)))]
        table.say("{seat} plays {card}.", seat, card=move.card)
        if not sizes:
            self.middle.add(move.card)
            return False
        take = Offer(seat, "Take", self.middle, fallback=True)
        take.count = 1 if 1 in sizes else range(2, 5)
        take.together = lambda picked: total(list(picked)) == value
        taken = await table.ask(take)
        assert taken
        won.add(move.card, *taken.cards)
        seat.score += not self.middle
        return True


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Scopa]

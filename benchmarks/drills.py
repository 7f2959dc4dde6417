"""Games that do one thing over and over."""

from itertools import count

from p2pcards.api import Banner, Face, Game, Offer, Role, Sees, hookimpl


class Turns(Game):
    """The seats move in turn, for ever."""

    id = "turns"
    title = "Turns"

    async def play(self) -> None:
        seat = self.table.seats[0]
        for n in count():
            self.table.banner = Banner("", str(n), "")
            await self.table.ask(Offer(seat, "move"))
            self.table.say("moved", seat, n=n)
            seat = seat.next


class Draws(Game):
    """As in UNO Flip, a draw opens a front to one seat and the next back to all."""

    id = "draws"
    title = "Draws"
    cards = 1

    async def play(self) -> None:
        stock = self.table.pile("stock", back=Sees.TOP)
        seat = self.table.seats[0]
        for each in self.table.seats:
            each.hand.back = Sees.OTHERS
        faces = [Face(str(n)) for n in range(112)]
        stock.fill(faces, faces)
        stock.shuffle()
        for n in range(len(faces)):
            await self.table.ask(Offer(seat, "move"))
            await self.table.reveal(*stock.deal(seat.hand, self.cards), to=seat)
            self.table.say("moved", seat, n=n)
            seat = seat.next


class Fives(Draws):
    """As for a +5, five fronts are opened to one seat and five backs to all."""

    id = "fives"
    title = "Fives"
    cards = 5


class Discards(Game):
    """The seats discard a card in turn, and draw another."""

    id = "discards"
    title = "Discards"

    async def play(self) -> None:
        stock = self.table.pile("stock")
        discards = self.table.pile("discards", front=Sees.TOP)
        stock.fill([Face(str(n)) for n in range(112)])
        stock.shuffle()
        for seat in self.table.seats:
            stock.deal(seat.hand, 7)
        while stock:
            seat = seat.next
            if move := await self.table.ask(Offer(seat, "play", seat.hand)):
                discards.add(move.card)
                stock.deal(seat.hand)


class Races(Game):
    """All seats race to shout, for ever."""

    id = "races"
    title = "Races"

    async def play(self) -> None:
        for n in count():
            await self.table.pause(1)
            self.table.banner = Banner("", str(n), "")
            shouts = (Offer(seat, "shout", role=Role.SHOUT) for seat in self.table.seats)
            if move := await self.table.ask(*shouts):
                move.seat.score += 1
                self.table.say("won", move.seat)


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [Turns, Draws, Fives, Discards, Races]

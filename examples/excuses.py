"""A party game with sentences on its cards, and a judge who picks the best one."""

from p2pcards.api import Colour, Face, Game, Look, Mood, Offer, Sees, hookimpl

BLAME = Colour("The charge", "#37474f")
CHARGES = [
    "You are two hours late for your own birthday party.",
    "The cake is gone, and there are crumbs on your chin.",
    "Your homework has not been seen since Tuesday.",
    "There is a goat in the bathroom.",
    "You have been singing in the lift again.",
    "All the left socks in the house are under your bed.",
]
WHO = [
    "A very polite burglar",
    "My grandmother's parrot",
    "The mayor",
    "A time traveller in a hurry",
    "My imaginary friend's lawyer",
    "An entire brass band",
]
WHAT = [
    "told me that it was perfectly normal.",
    "dared me, and I never say no.",
    "needed my help with a small volcano.",
    "swapped all the clocks for pancakes.",
    "said that nobody would ever notice.",
    "promised me a pony in return.",
    "did it, wearing my face as a mask.",
    "had hidden the instructions.",
    "was filming a documentary about it.",
]
HAND = 4


class Excuses(Game):
    """Make the best excuse.

    The judge reads out what you have all done. Everyone else plays an excuse face down, and the
    judge picks the best one, without knowing whose it is. Each player is the judge once.
    """

    id = "excuses"
    title = "Excuses"
    players = range(3, 7)

    async def play(self):
        table = self.table
        self.charge = table.pile("", front=Sees.TOP)
        self.excuses = table.pile("", front=Sees.ALL)
        self.stock = table.pile()
        self.stock.fill(Face(f"{who} {what}", look=Look.SENTENCE) for who in WHO for what in WHAT)
        self.stock.shuffle()
        charges = table.pile()
        charges.fill(Face(charge, BLAME, look=Look.SENTENCE) for charge in CHARGES)
        charges.shuffle()
        for judge in list(table.seats):
            charges.deal(self.charge)
            judge.tag = "judge"
            await self.judge(judge, await self.collect(judge))
            judge.tag = None

    async def collect(self, judge):
        """Returns whose each excuse is."""
        table = self.table
        for seat in judge.others:
            self.stock.deal(seat.hand, HAND - len(seat.hand))
        offers = [
            Offer(seat, "Play", seat.hand, face_down=True, fallback=True) for seat in judge.others
        ]
        moves = await table.poll(*offers, prompt="Pick your best excuse")
        authors = {move.card: seat for seat, move in moves.items()}
        heap = table.pile()  # cards that come by way of it do not say who played them
        heap.add(*authors)
        while heap:
            self.excuses.add(table.pick(list(heap)))
        return authors

    async def judge(self, judge, authors):
        table = self.table
        pick = Offer(judge, "Pick", self.excuses, fallback=True)
        if move := await table.ask(pick, prompt="Read them out, and pick the best"):
            winner = authors[move.card]
            winner.score += 1
            table.mark(move.card)
            table.announce(Mood.GOOD, "{seat} had the best excuse!", winner)
            await table.pause(4)
        self.excuses.clear()


@hookimpl
def p2pcards_games():
    return [Excuses]

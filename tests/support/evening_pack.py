"""A game with no chance in it, so that every front end is offered the same moves."""

from p2pcards.api import Face, Game, Offer, Role, hookimpl


class Evening(Game):
    id = title = "evening"
    players = range(2, 3)
    keys = {"shout": "Hey", "catch": "Gotcha"}

    async def play(self):
        ask = self.table.ask
        ann = self.table.seats[0]
        ann.hand.fill(map(Face, ["Ace", "Two", "Six"]))
        lay = Offer(ann, "Lay", ann.hand, when=is_low, hint=lambda face: f"lays {face.label}")
        card = (await ask(lay, Offer(ann, "Wave"), prompt="Pick a card")).card
        sky = (await ask(Offer(ann, "Sky", choices=["Sun", "Moon"]), prompt="Pick a sky")).choice
        votes = Offer(ann, "Sun", role=Role.YES), Offer(ann, "Frost", role=Role.NO)
        vote = (await ask(*votes, prompt="Cast a vote")).name
        self.table.say("{seat} had {card}, {sky} and {vote}.", ann, card=card, sky=sky, vote=vote)
        await ask(Offer(ann, "Done"))


def is_low(face):
    return face.label != "Six"


@hookimpl
def p2pcards_games():
    return [Evening]

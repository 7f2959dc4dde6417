"""What Hearts and Spades share: dealing out the deck, and playing a trick."""

from collections.abc import Sequence

from p2pcards.api import Face, Game, Offer, Peek, Seat, Sees, Table, Text

from .french import by_suit, of_suit, rank, suit


def best_card(trick: Sequence[Face], trumps: str) -> Face:
    """The highest trump, or else the highest card of the suit that was led."""
    return max(of_suit(trick, trumps) or of_suit(trick, suit(trick[0])), key=rank)


class TrickGame(Game):
    """A game of tricks in which players must follow suit. `circle` is who plays this deal."""

    trumps = ""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.deals: int = table.carried.get("deals", 0)
        self.circle = list(table.seats)
        self.trick = table.pile("trick", front=Sees.ALL, spread=True)
        self._last_trick = table.pile("last-trick", front=Sees.ALL, aside=True)
        self.played: list[Face] = []  #: In this deal's earlier tricks.
        self._stock = table.pile()
        self._deck: Sequence[Face] = ()
        self._playing: list[Seat] = []  # to this trick, from its leader on
        table.invariant(self._check_cards)

    def carry_over(self) -> dict[str, int]:
        return {"deals": self.deals}

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face]:
        return by_suit(faces)

    def deal(self, deck: Sequence[Face]) -> None:
        table = self.table
        hands = [seat.hand for seat in self.circle]
        for pile in (self._stock, self.trick, self._last_trick, *hands):
            pile.clear()
        self.circle = list(table.seats)
        self.played = []
        self._deck = deck
        self._stock.fill(deck)
        self._stock.shuffle()
        for seat in self.circle:
            self._stock.deal(seat.hand, len(deck) // len(self.circle))
        table.banner = None
        table.facts = [Text("deal", n=self.deals + 1)]
        if table.options["target"] > 1:
            table.facts.append(Text("target", points=table.options["target"]))

    def starting_with(self, first: Seat) -> list[Seat]:
        place = self.circle.index(first)
        return self.circle[place:] + self.circle[:place]

    async def play_trick(self, leader: Seat) -> tuple[Seat, list[Face]]:
        """Returns who took it, and its cards."""
        table = self.table
        seats = self._playing = self.starting_with(leader)
        for seat in seats:
            play = Offer(seat, "play", seat.hand, legal=self._is_legal, fallback=True)
            move = await table.ask(play, prompt=self.prompt())
            # Only a cheat's laptop names no move at all. The audit tells of that.
            card = move.card if move else seat.hand.top
            self.trick.add(card)
            await table.reveal(card)
            table.say("played", seat, card=card)
        faces = [card.face for card in self.trick]
        winner = seats[faces.index(best_card(faces, self.trumps))]
        table.say("takes-trick", winner)
        await table.pause(1.8)
        self.played += faces
        self._last_trick.clear()
        self._last_trick.add(*self.trick)
        table.mark(self._last_trick[seats.index(winner)])
        return winner, faces

    def prompt(self) -> Text | str:
        return Text("follow", suit=self.trick[0].face.colour) if self.trick else "lead"

    def may_lead(self, face: Face, hand: Sequence[Face]) -> bool:
        return True

    def may_discard(self, face: Face, hand: Sequence[Face]) -> bool:
        """Whether a player who cannot follow suit may play this card."""
        return True

    def _check_cards(self, peek: Peek) -> None:
        hands = [seat.hand for seat in self.circle]
        in_play = sum(map(len, hands)) + len(self.trick)
        assert in_play + len(self.played) == len(self._deck), "a card is missing or doubled"
        if self.trick and (led := suit(self.trick[0].face)):
            assert len(self.trick) <= len(self.circle), "someone played twice to a trick"
            for seat, card in zip(self._playing, self.trick, strict=False):
                held = [face for face in map(peek, seat.hand) if face]
                assert suit(card.face) == led or not of_suit(held, led), (
                    f"{seat} did not follow suit"
                )

    def _is_legal(self, face: Face, hand: Sequence[Face]) -> bool:
        if not self.trick:
            return self.may_lead(face, hand)
        following = of_suit(hand, suit(self.trick[0].face))
        return face in following if following else self.may_discard(face, hand)

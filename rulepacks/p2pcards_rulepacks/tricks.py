"""What Hearts and Spades share: dealing out the deck, and playing a trick."""

from collections.abc import Sequence
from random import Random

from p2pcards.api import (
    Bot,
    Event,
    Face,
    Game,
    Level,
    Offer,
    Peek,
    Plan,
    Seat,
    Sees,
    Table,
    Text,
    View,
    WordList,
)

from .french import DECK, by_suit, faces_of, of_suit, rank, suit

#: How often a bot of each level plays just any card.
_CARELESSNESS = {Level.EASY: 0.35, Level.NORMAL: 0.05, Level.HARD: 0}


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


class TrickBot(Bot):
    """Remembers the cards that have been played, and leaves the choice of one to `pick`."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._seen: set[Face] = set()

    def notice(self, event: Event) -> None:
        if event.kind == "dealt":
            self._seen = set()
        elif event.kind == "played":
            self._seen.add(event.args["card"])

    def choose(self, view: View) -> Plan | None:
        moves = {move.card.face: move for move in view.moves if move.card and move.card.face}
        if self.random.random() < _CARELESSNESS[self.level]:
            face = self.random.choice(list(moves))
        else:
            face = self.pick(list(moves), faces_of(view.piles[0].cards), view)
        return Plan(moves[face], self.random.uniform(0.6, 1.3))

    def pick(self, legal: list[Face], trick: list[Face], view: View) -> Face:
        raise NotImplementedError

    def unseen(self, view: View) -> list[Face]:
        """The cards that others may still hold. An easy bot keeps no count."""
        known = {*faces_of(view.hand), *(() if self.level is Level.EASY else self._seen)}
        return [face for face in DECK if face not in known]

"""The rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from p2pcards.api import (
    Card,
    Face,
    Game,
    Mood,
    Move,
    Offer,
    Peek,
    Seat,
    Sees,
    Table,
    Text,
    read_texts,
)

from .bot import FireworksBot
from .cards import CLUES, COLOURS, DECK, MOST_CLUES, TOP, Clue, number, touches

_FUSES = 3
_PERFECT = TOP * len(COLOURS)


class Fireworks(Game):
    """All build five rockets together. Each sees every hand but their own, and gives clues."""

    id = "fireworks"
    title = "Fireworks"
    players = range(2, 6)
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = FireworksBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.clues = MOST_CLUES
        self.fuses = _FUSES
        self._rockets = {colour: table.pile(colour.name, front=Sees.TOP) for colour in COLOURS}
        self._discards = table.pile("discards", front=Sees.ALL, aside=True)
        self._stock = table.pile()
        self._told: dict[Card, dict[str, Clue | None]] = {}  # each clued card's colour and number
        table.team(*table.seats)
        table.invariant(self._check_cards)
        table.invariant(self._check_notes)

    async def play(self) -> None:
        table = self.table
        async with table.sealed():
            self._deal()
            seat = table.seats[0]
            last_turns = len(table.seats)  # once the stock is empty, everyone has one more
            while self.fuses and self._height < _PERFECT and last_turns:
                last_turns -= not self._stock
                self._describe()
                await table.ask(*self._offers(seat), prompt=self._prompt())
                seat = seat.next
            self._describe()
            self._conclude()
            await table.pause(3)

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face]:
        """Hands stay as they were drawn, since clues go by a card's place."""
        return faces

    @property
    def _height(self) -> int:
        return sum(map(len, self._rockets.values()))

    def _deal(self) -> None:
        seats = self.table.seats
        size = 5 if len(seats) < 4 else 4
        self._stock.fill(DECK)
        self._stock.shuffle()
        for seat in seats:
            seat.hand.front = Sees.ALL_BUT_OWNER
            self._stock.deal(seat.hand, size)
        self.table.say("dealt", n=size)

    def _offers(self, seat: Seat) -> Iterator[Offer]:
        yield Offer(seat, "launch", seat.hand, face_down=True, then=self._launch)
        if self.clues < MOST_CLUES:
            yield Offer(seat, "discard", seat.hand, face_down=True, then=self._discard)
        if self.clues:
            seen = [card for other in seat.others for card in other.hand]
            yield Offer(
                seat, "clue", seen, choices=CLUES, matches=touches, face_down=True, then=self._clue
            )

    def _prompt(self) -> str:
        return "your-turn" if self.clues else "no-clues"

    async def _launch(self, move: Move) -> None:
        table = self.table
        face, place = await self._turn_up(move)
        assert face.colour
        rocket = self._rockets[face.colour]
        if number(face) == len(rocket) + 1:
            rocket.add(move.card)
            table.say("launched", move.seat, card=face, place=place)
            if len(rocket) == TOP:
                self.clues = min(MOST_CLUES, self.clues + 1)
                table.announce(Mood.GOOD, "completed", colour=face.colour)
        else:
            self._discards.add(move.card)
            self.fuses -= 1
            table.announce(Mood.BAD, "misfired", move.seat, card=face, place=place)
        self._stock.deal(move.seat.hand)

    async def _discard(self, move: Move) -> None:
        face, place = await self._turn_up(move)
        self._discards.add(move.card)
        self.clues += 1
        self.table.say("discarded", move.seat, card=face, place=place)
        self._stock.deal(move.seat.hand)

    async def _turn_up(self, move: Move) -> tuple[Face, int]:
        """Returns the card's face, and its place in the hand from 1."""
        await self.table.reveal(move.card)
        self.table.mark()
        return move.card.face, move.seat.hand.index(move.card) + 1

    async def _clue(self, move: Move) -> None:
        """A clue is given on one card, and points out all of that hand's for which it is true."""
        table = self.table
        clue = move.choice
        holder = next(seat for seat in table.seats if move.card in list(seat.hand))
        cards = await table.find(move.seat, holder.hand, lambda face: touches(face, clue))
        if not cards:  # everyone who sees that hand has just gone
            return
        self.clues -= 1
        for card in cards:
            told = self._told.setdefault(card, {"colour": None, "number": None})
            told["number" if isinstance(clue, int) else "colour"] = clue
            table.note(card, Text("{colour} {number}", **told))
        table.mark(*cards)
        places = [holder.hand.index(card) + 1 for card in cards]
        table.say("clued", move.seat, to=holder, clue=clue, places=places, n=len(places))

    def _describe(self) -> None:
        table = self.table
        table.seats[0].score = self._height if self.fuses else 0
        left = len(self._stock)
        table.facts = [
            Text("clues", n=self.clues),
            Text("fuses", n=self.fuses),
            Text("to-draw", n=left),
        ]
        table.about = {"clues": self.clues, "fuses": self.fuses, "stock": left}

    def _conclude(self) -> None:
        if not self.fuses:
            self.table.conclude([], "blown-up")
        elif self._height == _PERFECT:
            self.table.conclude(self.table.seats, "perfect")
        else:
            winners = self.table.seats if self._height else []
            self.table.conclude(winners, Text("show", n=self._height, of=_PERFECT))

    def _check_cards(self, peek: Peek) -> None:
        hands = [seat.hand for seat in self.table.seats]
        piles = (self._stock, self._discards, *self._rockets.values(), *hands)
        faces = [peek(card) for pile in piles for card in pile]
        assert len(faces) in (0, len(DECK)), "a card is missing or doubled"
        assert Counter(filter(None, faces)) <= Counter(DECK), "a card is not of the deck"
        assert 0 <= self.clues <= MOST_CLUES, "clues were made or lost"
        for colour, rocket in self._rockets.items():
            built = [(card.face.colour, number(card.face)) for card in rocket]
            assert built == [(colour, n + 1) for n in range(len(rocket))], (
                "a rocket is out of order"
            )

    def _check_notes(self, peek: Peek) -> None:
        for card, told in self._told.items():
            if face := peek(card):
                assert all(touches(face, clue) for clue in told.values() if clue), (
                    "a clue was false"
                )

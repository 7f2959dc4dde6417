"""The rules."""

from collections import Counter
from pathlib import Path

from p2pcards.api import Card, Face, Game, Mood, Offer, Option, Peek, Seat, Table, read_texts

from .bot import MemoryBot

#: A small game takes the first few, which are the least alike.
_NAMES = "sun cat apple car tree fish house heart moon duck boat flower ball star cone"
FACES = tuple(Face(name, picture=f"pictures/{name}.svg") for name in _NAMES.split())
#: For each number of pairs, how many cards lie in a row.
_COLUMNS = {6: 4, 8: 4, 12: 6, 15: 6}


class Memory(Game):
    """Turn up two cards, and keep them if they are a pair. A seat's score is its pairs."""

    id = "memory"
    title = "Memory"
    players = range(2, 7)
    usual_players = 2
    options = (Option("pairs", 12, tuple(_COLUMNS)),)
    practice_options = {"pairs": 6}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = MemoryBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        # A game that goes on from a lost deal has only the pairs that were left.
        self._pairs: int = table.options["pairs"] - table.carried.get("found", 0)
        self.board = table.pile("", columns=_COLUMNS[table.options["pairs"]], gaps=True)
        self._found = table.pile()
        self._places: dict[Card, int] = {}
        table.invariant(self._check_pairs)

    async def play(self) -> None:
        table = self.table
        async with table.sealed():
            self.board.fill(FACES[: self._pairs] * 2)
            self.board.shuffle()
            self._places = {card: place for place, card in enumerate(self.board, 1)}
            seat = table.seats[0]
            streak = 0
            while self.board:
                if await self._turn(seat):
                    streak += 1
                    table.feat(streak, "longest-streak", seat, n=streak)
                else:
                    streak = 0
                    seat = seat.next

    def carry_over(self) -> dict[str, int]:
        return {"found": self.table.carried.get("found", 0) + len(self._found) // 2}

    async def _turn(self, seat: Seat) -> bool:
        """Returns whether the seat found a pair."""
        table = self.table
        cards: list[Card] = []
        for prompt in ("first", "second"):
            hidden = [card for card in self.board if card not in cards]
            move = await table.ask(Offer(seat, "turn", hidden, face_down=True), prompt=prompt)
            if move is None:
                table.conceal(*cards)
                return False
            cards.append(move.card)
            await table.reveal(move.card)
            table.say("turned", seat, card=move.card, place=self._places[move.card])
        if cards[0].face != cards[1].face:
            await table.pause(2.5)
            table.conceal(*cards)
            return False
        table.mark(*cards)
        table.announce(Mood.GOOD, "found", seat, card=cards[0])
        await table.pause(1.5)
        seat.score += 1
        self._found.add(*cards)
        return True

    def _check_pairs(self, peek: Peek) -> None:
        if self._places:
            assert len(self.board) + len(self._found) == 2 * self._pairs, "a card is lost"
        for pile in (self.board, self._found):
            faces = Counter(map(peek, pile))
            assert None in faces or set(faces.values()) <= {2}, "a card has no partner"

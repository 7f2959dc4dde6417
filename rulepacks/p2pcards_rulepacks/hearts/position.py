"""The bot's model of Hearts, and its rule of thumb: duck if you can, and shed what is dangerous."""

from ..bits import BIT, HEARTS, RANK_OF, SPADES, SUITS, cards_in, highest, lowest
from ..trick_bot import Position
from .cards import ALL_POINTS, QUEEN_OF_SPADES

QUEEN = BIT[QUEEN_OF_SPADES]
#: The king and the ace of spades, which can take the queen.
_CATCHERS = SPADES & -(QUEEN << 1)
_POINTS = HEARTS | QUEEN
#: While the others hold so many cards of a suit, they can probably all follow it.
_PLENTY = 8


def danger(card: int) -> int:
    """How much a player would like to be rid of a card. Low spades guard against the queen."""
    if card & SPADES:
        return 100 - RANK_OF[card] if card >= QUEEN else RANK_OF[card] - 6
    return RANK_OF[card] + (2 if card & HEARTS else 0)


def most_dangerous(hand: int, count: int) -> list[int]:
    return sorted(cards_in(hand), key=danger, reverse=True)[:count]


class HeartsPosition(Position):
    """`taken` is each seat's points."""

    def __init__(self, seats: int, deck: int) -> None:
        super().__init__(seats, deck)
        self._deck = deck

    def lead_first_card(self) -> None:
        card = lowest(self._deck)
        self.turn = next(seat for seat, hand in enumerate(self.hands) if hand & card)
        self.play(card)

    def worth(self, trick: int) -> int:
        return (trick & HEARTS).bit_count() + (13 if trick & QUEEN else 0)

    def free_choice(self, hand: int) -> int:
        if self.led:
            return hand & ~_POINTS or hand if self._is_first_trick else hand
        are_hearts_broken = _POINTS & ~self.unplayed
        return hand if are_hearts_broken else hand & ~HEARTS or hand

    def pick(self, legal: int, hand: int) -> int:
        if not self.led:
            return self._lead(legal, hand)
        return self._follow(legal, hand) if legal & self.led else self._discard(legal, hand)

    def impulse(self, legal: int) -> int:
        """It is fun to take a trick."""
        return max(cards_in(legal), key=RANK_OF.__getitem__)

    def unlikely_after(self, card: int) -> int:
        """Whoever has the queen gives her away at the first chance."""
        if not self.led or self._is_first_trick:
            return 0
        had_a_chance = not card & self.led or self.best & _CATCHERS
        return QUEEN if had_a_chance else 0

    def result(self, seat: int) -> float:
        """By how many points the others are worse off, on average."""
        taken = self.taken
        if ALL_POINTS in taken:
            taken = [ALL_POINTS - points for points in taken]
        return (sum(taken) - taken[seat]) / (len(taken) - 1) - taken[seat]

    @property
    def _is_first_trick(self) -> bool:
        return self.unplayed | self.trick == self._deck

    def _lead(self, legal: int, hand: int) -> int:
        """The card that is least likely to take the trick. A low spade may draw the queen."""
        others = self.unplayed & ~hand
        best = 0
        least = 9.0
        for suit in SUITS:
            if card := lowest(legal & suit):
                rivals = others & suit
                risk = (rivals & (card - 1)).bit_count() / rivals.bit_count() if rivals else 2
                risk += 0.02 * (hand & suit).bit_count()
                if suit == SPADES and self.unplayed & QUEEN:
                    risk += (2 if card >= QUEEN else 0.5) if hand & (QUEEN | _CATCHERS) else -0.5
                if risk < least:
                    best = card
                    least = risk
        return best

    def _follow(self, legal: int, hand: int) -> int:
        ducks = legal & (self.best - 1)
        if ducks & QUEEN:
            return QUEEN
        harmless = legal & ~QUEEN or legal
        is_last = self.to_come == 1
        if not self.trick & _POINTS:
            if is_last:
                return highest(harmless)
            if self.led == SPADES and self.unplayed & QUEEN & ~hand:
                return highest(ducks or legal & ~_CATCHERS or legal)
            if (self.unplayed & self.led & ~hand).bit_count() >= _PLENTY:
                return highest(harmless)
        if ducks:
            return highest(ducks)
        return highest(harmless) if is_last else lowest(harmless)

    def _discard(self, legal: int, hand: int) -> int:
        """The card with the most cards below it, in a suit that has no low card to escape with."""
        if legal & QUEEN:
            return QUEEN
        if legal & _CATCHERS and self.unplayed & QUEEN:
            return highest(legal & _CATCHERS)
        others = self.unplayed & ~hand
        worst = 0
        most = -9
        for suit in SUITS:
            if held := legal & suit:
                rivals = others & suit
                card = highest(held)
                risk = (rivals & (card - 1)).bit_count() + (rivals & (lowest(held) - 1)).bit_count()
                if suit == HEARTS:
                    risk += 2
                if risk > most:
                    worst = card
                    most = risk
        return worst

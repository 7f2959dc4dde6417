"""The bot's model of Spades, and its rule of thumb: make the bid, and then keep out of the way."""

from functools import lru_cache

from ..bits import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    RANK_OF,
    SPADES,
    SUIT_OF,
    SUITS,
    cards_in,
    highest,
    lowest,
    of_ranks,
    ranks_in,
)
from ..french import ACE, JACK, KING, QUEEN
from ..trick_bot import Position

TRICKS = 13
NIL = 100


@lru_cache(maxsize=4096)
def _ranks(suit: int) -> tuple[int, ...]:
    return tuple(RANK_OF[card] for card in cards_in(suit))


def likely_tricks(hand: int) -> float:
    spades = _ranks(hand & SPADES)
    honours = sum(rank >= QUEEN and ACE - rank < len(spades) for rank in spades)
    tricks: float = honours + max(0, len(spades) - 3)
    spare_spades = min(3, len(spades)) - honours
    for suit in (CLUBS, DIAMONDS, HEARTS):
        ranks = _ranks(hand & suit)
        tricks += (ACE in ranks) + 0.7 * (KING in ranks and 2 <= len(ranks) <= 4)
        tricks += 0.3 * (QUEEN in ranks and len(ranks) == 3)
        ruffs = max(0, min(spare_spades, 2 - len(ranks)))
        tricks += 0.8 * ruffs
        spare_spades -= ruffs
    return tricks


def usual_bid(hand: int, partners_bid: int | None) -> int:
    """Nil takes a hand that is low all through, and a partner who has not bid it."""
    ranks = [rank for suit in SUITS for rank in _ranks(hand & suit)]
    spades = _ranks(hand & SPADES)
    is_low = max(ranks) <= QUEEN and sum(rank >= JACK for rank in ranks) <= 2
    if is_low and len(spades) <= 3 and all(rank < 10 for rank in spades) and partners_bid != 0:
        return 0
    return max(1, min(round(likely_tricks(hand)), TRICKS - (partners_bid or 0)))


def _weakest(cards: int) -> int:
    """The lowest in rank, and a spade only if there is nothing else."""
    plain = cards & ~SPADES or cards
    return lowest(plain & of_ranks(lowest(ranks_in(plain))))


def _strongest(cards: int) -> int:
    return highest(cards & SPADES) or lowest(cards & of_ranks(highest(ranks_in(cards))))


class SpadesPosition(Position):
    """`taken` is each seat's tricks. A seat's partner is `seat ^ 2`."""

    trumps = SPADES

    def __init__(self, bids: list[int | None], bag: int) -> None:
        super().__init__(4, sum(SUITS))
        self.bids = bids  #: None until a seat has bid.
        self._bag = bag  # what a trick beyond the bid is worth

    def worth(self, trick: int) -> int:
        return 1

    def free_choice(self, hand: int) -> int:
        are_spades_broken = SPADES & ~self.unplayed
        return hand if self.led or are_spades_broken else hand & ~SPADES or hand

    def pick(self, legal: int, hand: int) -> int:
        me = self.turn
        partner = me ^ 2
        if self._is_on_nil(me):
            return self._duck(legal)
        if self._is_on_nil(partner):
            return self._cover(legal)
        if self.led and self._is_on_nil(self.taker) and (losers := legal & ~self._takers(legal)):
            return _strongest(losers)
        left = hand.bit_count()
        can_set_rivals = left - 1 <= self._needed(me ^ 1) <= left
        if self._needed(me) <= 0 and not can_set_rivals:
            return self._duck(legal)
        others = self.unplayed & ~hand
        return self._fight(legal, others) if self.led else self._lead(legal, others)

    def impulse(self, legal: int) -> int:
        """It is fun to take a trick, even from one's partner."""
        return _strongest(legal)

    def result(self, seat: int) -> float:
        return self._score(seat) - self._score(seat ^ 1)

    def _score(self, seat: int) -> int:
        team = (seat, seat ^ 2)
        contract = sum(self.bids[each] or 0 for each in team)
        extra = -self._needed(seat)
        nils = sum(-NIL if self.taken[each] else NIL for each in team if self.bids[each] == 0)
        return nils + (10 * contract + self._bag * extra if extra >= 0 else -10 * contract)

    def _is_on_nil(self, seat: int) -> bool:
        return self.bids[seat] == 0 and not self.taken[seat]

    def _needed(self, seat: int) -> int:
        """How many more tricks a seat's team has to take."""
        bids = self.bids
        return (bids[seat] or 0) + (bids[seat ^ 2] or 0) - self.taken[seat] - self.taken[seat ^ 2]

    def _takers(self, cards: int) -> int:
        """Those of these cards that beat all in the trick so far."""
        return cards & (self.led | SPADES) & -self.best

    def _duck(self, legal: int) -> int:
        if not self.led:
            return _weakest(legal)
        if losers := legal & ~self._takers(legal):
            return _strongest(losers)
        return highest(legal) if self.to_come == 1 else lowest(legal)

    def _cover(self, legal: int) -> int:
        """Play high before a partner who has bid nil, and overtake them afterwards."""
        if not self.led:
            return _strongest(legal & ~SPADES or legal)
        takers = self._takers(legal)
        if self.to_come > 2 and takers:
            return highest(takers) if takers & self.led else lowest(takers)
        is_wanted = self.taker == self.turn ^ 2 or self._needed(self.turn) > 0
        return lowest(takers) if takers and is_wanted else _weakest(legal)

    def _lead(self, legal: int, others: int) -> int:
        """A card that nothing in its suit can beat, or else a low one."""
        for suit in SUITS:
            card = highest(legal & suit)
            rivals = others & suit
            if card > rivals and (suit == SPADES or rivals.bit_count() > 3 or not others & SPADES):
                return card
        return _weakest(legal)

    def _fight(self, legal: int, others: int) -> int:
        takers = self._takers(legal)
        is_last = self.to_come == 1
        is_partners = self.taker == self.turn ^ 2
        is_best_safe = is_last or self.best > others & SUIT_OF[self.best] or self.best & ~self.led
        if not takers or (is_partners and is_best_safe):
            return _weakest(legal)
        if is_last or not takers & self.led:
            return lowest(takers)
        if sure := takers & -(highest(others & self.led) or 1):
            return lowest(sure)
        if is_partners:
            return lowest(legal)
        return highest(takers) if self.to_come == 2 else lowest(takers)

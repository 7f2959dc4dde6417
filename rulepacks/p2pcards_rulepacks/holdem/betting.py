"""The chips of one hand: who has put in what, who may raise, and who can win which pot."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pcards.api import Seat


@dataclass
class Pot:
    """Chips, and the players who can win them."""

    chips: int
    rivals: list[Seat]


class Betting:
    """No-limit betting. A seat's score is the chips in front of it, less what it has put in."""

    def __init__(self, seats: Sequence[Seat], big_blind: int) -> None:
        """`seats` go from the dealer's left round to the dealer."""
        self.seats = list(seats)
        self.live = list(seats)  #: Those who have not folded.
        self.staked = dict.fromkeys(seats, 0)  #: In the whole hand.
        self._big_blind = big_blind
        self.begin_round()

    def begin_round(self) -> None:
        self.bets = dict.fromkeys(self.seats, 0)  #: In this round.
        self._least_bet = 0
        self._least_raise = self._big_blind
        self._acted_at: dict[Seat, int] = {}  # the highest bet when each seat last acted

    @property
    def highest(self) -> int:
        """The bet that a player has to match.

        It is at least the big blind before the flop, unless only one player still has chips.
        """
        can_bet = sum(seat.score > 0 for seat in self.live)
        return max(*self.bets.values(), self._least_bet if can_bet > 1 else 0)

    @property
    def total(self) -> int:
        return sum(self.staked.values())

    def to_call(self, seat: Seat) -> int:
        return min(seat.score, self.highest - self.bets[seat])

    def must_act(self, seat: Seat) -> bool:
        if seat not in self.live or seat.score == 0 or len(self.live) == 1:
            return False
        has_rival = any(other.score for other in self.live if other is not seat)
        return self.to_call(seat) > 0 or (seat not in self._acted_at and has_rival)

    def raises(self, seat: Seat) -> range:
        """What the seat may raise to.

        A player who has acted may raise again only after a full raise, which a short all-in is not.
        """
        most = self.bets[seat] + seat.score
        can_be_called = any(self._reach(s) > self.highest for s in self.live if s is not seat)
        faces = self.highest - self._acted_at.get(seat, -self._least_raise)
        if most <= self.highest or not can_be_called or faces < self._least_raise:
            return range(0)
        return range(min(most, self.highest + self._least_raise), most + 1)

    def post(self, seat: Seat, chips: int) -> None:
        chips = min(chips, seat.score)
        seat.score -= chips
        self.bets[seat] += chips
        self.staked[seat] += chips

    def insist_on_big_blind(self) -> None:
        """A big blind that is short of chips does not make the hand cheaper for the others."""
        self._least_bet = self._big_blind

    def call(self, seat: Seat) -> None:
        self.post(seat, self.to_call(seat))
        self._acted_at[seat] = self.highest

    def raise_to(self, seat: Seat, chips: int) -> None:
        self._least_raise = max(self._least_raise, chips - self.highest)
        self.post(seat, chips - self.bets[seat])
        self._acted_at[seat] = chips

    def fold(self, seat: Seat) -> None:
        self.live.remove(seat)

    def return_uncalled(self) -> None:
        second, most = sorted(self.staked.values())[-2:]
        for seat in self.seats:
            if self.staked[seat] > second:
                self.post(seat, second - most)

    def take_pots(self) -> list[Pot]:
        """The main pot, and then the side pots. Nobody wins more from a rival than they staked."""
        pots = []
        while rivals := [seat for seat in self.live if self.staked[seat]]:
            level = min(self.staked[seat] for seat in rivals)
            shares = {seat: min(level, chips) for seat, chips in self.staked.items()}
            pots.append(Pot(sum(shares.values()), rivals))
            self.staked = {seat: self.staked[seat] - shares[seat] for seat in self.seats}
        self.refund()
        return pots

    def refund(self) -> None:
        for seat in self.seats:
            seat.score += self.staked[seat]
            self.staked[seat] = 0

    def _reach(self, seat: Seat) -> int:
        return self.bets[seat] + seat.score

"""The rules."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from p2pcards.api import (
    Banner,
    Face,
    Game,
    Mood,
    Offer,
    Option,
    Peek,
    Seat,
    Sees,
    Table,
    Text,
    read_texts,
)

from ..french import DECK, rank
from .betting import Betting, Pot
from .blinds import Positions, after, by_big_blind, by_dealer
from .bot import PokerBot
from .hands import Strength, best_five, in_words, strength

_STREETS = (("flop", 3), ("turn", 1), ("river", 1))
#: While only one player with chips is there, the game looks again after so many seconds.
_LOOK_AGAIN = 1.9


class Holdem(Game):
    """No-limit Texas Hold'em. A seat's score is its chips, and no folded hand is ever opened."""

    id = "holdem"
    title = "Texas Hold'em"
    #: In version 1 the blinds followed the button, a short big blind lowered the bet, and nobody
    #: sat out.
    version = 2
    older_versions = (1,)
    players = range(2, 9)
    options = (
        Option("chips", 1000, (500, 1000, 2000), limits=(20, 1_000_000)),
        Option("blind", 20, (10, 20, 50), limits=(2, 10_000)),
        Option("double_every", 10, (0, 5, 10, 20), limits=(0, 100)),
        Option("hands", 30, (10, 20, 30, 50, 200), limits=(1, 1000)),
    )
    practice_options = {"hands": 3}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = PokerBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._hands: int = table.carried.get("hands", 0)
        self._seats = list(table.seats)
        names = [seat.name for seat in self._seats]
        last_dealer = table.carried.get("dealer")
        self._dealer = self._seats[names.index(last_dealer) if last_dealer in names else -2]
        last_big = table.carried.get("big blind")
        self._last_big = next((seat for seat in self._seats if seat.name == last_big), None)
        self._big: Seat | None = None  # in the hand that is being played
        self._stock = table.pile()
        self._board = table.pile("", front=Sees.ALL, columns=5)
        self._betting = Betting(self._seats, 0)
        for seat in self._seats:
            seat.score += table.carried.get(f"staked {seat.name}", 0)
            seat.score = seat.score if table.carried else table.options["chips"]
        self._chips = sum(seat.score for seat in self._seats)
        table.invariant(self._check_chips)
        table.invariant(self._check_blinds)

    async def play(self) -> None:
        while self._hands < self.table.options["hands"] and len(self._with_chips()) > 1:
            async with self.table.sealed(reveal=False):
                try:
                    await self._play_hand()
                finally:  # too many may have left in the middle of it
                    self._betting.refund()

    def carry_over(self) -> dict[str, int | str]:
        """A hand that is lost does not count, and all get their stakes back."""
        stakes = {f"staked {seat.name}": chips for seat, chips in self._betting.staked.items()}
        # If the last big blind has left, the turn goes on from the player before them.
        staying = after(self._last_big, self._seats, self.table.seats) if self._last_big else []
        last_big = staying[-1].name if staying else ""
        return {"hands": self._hands, "dealer": self._dealer.name, "big blind": last_big, **stakes}

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face]:
        return sorted(faces, key=rank, reverse=True)

    def shown_summary(self, faces: Sequence[Face]) -> Text:
        best = strength([*faces, *(card.face for card in self._board)])
        return Text("you-have", hand=Text(best.kind.message))

    def _with_chips(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.score and not seat.gone]

    def _ready(self) -> list[Seat]:
        """Whoever is away sits out, and keeps their chips."""
        return [seat for seat in self._with_chips() if not seat.away or self.table.version < 2]

    async def _wait_for_a_rival(self) -> None:
        table = self.table
        while len(self._ready()) < 2 <= len(self._with_chips()) and not table.stopping:
            away = [seat for seat in self._with_chips() if seat.away]
            table.banner = Banner(Text("waiting-for", names=away))
            await table.ask(within=_LOOK_AGAIN)
        table.banner = None

    def _positions(self, playing: list[Seat]) -> Positions:
        if self._last_big and self.table.version >= 2:
            return by_big_blind(self._last_big, self._seats, playing)
        return by_dealer(self._dealer, self._seats, playing)

    async def _play_hand(self) -> None:
        await self._wait_for_a_rival()
        playing = self._ready()
        if len(playing) < 2:  # someone left just as the hand began
            return
        positions = self._positions(playing)
        self._dealer = positions.dealer
        self._big = positions.big
        seats = after(positions.dealer, self._seats, playing)
        betting = self._deal(seats)
        if positions.small:
            betting.post(positions.small, self._big_blind // 2)
        betting.post(positions.big, self._big_blind)
        if self.table.version >= 2:
            betting.insist_on_big_blind()
        await self._bet(after(positions.big, self._seats, playing))
        for street, count in _STREETS:
            if len(betting.live) > 1:
                betting.begin_round()
                await self._turn_up(street, count)
                await self._bet(seats)
        await self._settle()
        self._hands += 1
        self._last_big = self._big
        self._big = None
        await self.table.pause(5 if len(betting.live) > 1 else 2)

    @property
    def _big_blind(self) -> int:
        options = self.table.options
        doublings = self._hands // options["double_every"] if options["double_every"] else 0
        blind: int = options["blind"] * 2 ** min(doublings, 16)
        return blind

    def _deal(self, seats: list[Seat]) -> Betting:
        table = self.table
        self._stock.fill(DECK)
        self._stock.shuffle()
        for seat in seats:
            self._stock.deal(seat.hand, 2)
        table.say("deals", self._dealer, n=self._hands + 1)
        table.facts = [
            Text("hand", n=self._hands + 1, of=table.options["hands"]),
            Text("blinds", small=self._big_blind // 2, big=self._big_blind),
        ]
        self._betting = Betting(seats, self._big_blind)
        return self._betting

    async def _turn_up(self, street: str, count: int) -> None:
        live = self._betting.live
        if sum(seat.score > 0 for seat in live) <= 1:  # no more betting, so the hands are shown
            await self.table.reveal(*(card for seat in live for card in seat.hand))
            self._show_bets()
            await self.table.pause(2)
        cards = self._stock.deal(self._board, count)
        await self.table.reveal(*cards)
        self.table.say(street, cards=cards)

    async def _bet(self, order: list[Seat]) -> None:
        betting = self._betting
        seats = cycle(order)
        while any(map(betting.must_act, order)):
            if betting.must_act(seat := next(seats)):
                await self._act(seat)
        betting.return_uncalled()

    async def _act(self, seat: Seat) -> None:
        table = self.table
        betting = self._betting
        owed = betting.to_call(seat)
        offers = [Offer(seat, "check", fallback=True)]
        if owed:
            call = Offer(seat, "call", label=Text("call", chips=owed))
            offers = [call, Offer(seat, "fold", fallback=True)]
        if amounts := betting.raises(seat):
            offers.append(Offer(seat, "raise" if betting.highest else "bet", amount=amounts))
        self._show_bets()
        table.about = {"to_call": owed, "pot": betting.total, "rivals": len(betting.live) - 1}
        move = await table.ask(*offers, prompt=Text("to-call" if owed else "to-bet", chips=owed))
        assert move
        if move.name == "fold" or seat.gone:
            betting.fold(seat)
            self._stock.add_under(*seat.hand)
            table.say("folds", seat)
            return
        if move.name in ("check", "call"):
            betting.call(seat)
        else:
            betting.raise_to(seat, move.amount)
        table.say(f"{move.name}s", seat, chips=owed if move.name == "call" else betting.bets[seat])
        if seat.score == 0:
            table.announce(Mood.GOOD, "goes-all-in", seat)

    def _show_bets(self) -> None:
        betting = self._betting
        self._board.label = Text("pot", chips=betting.total)
        for seat in self._seats:
            if seat not in betting.seats:
                seat.tag = "sits-out" if seat.score and not seat.gone else "out"
            elif seat not in betting.live:
                seat.tag = "folded"
            elif seat.score == 0:
                seat.tag = Text("all-in", chips=betting.staked[seat])
            elif betting.bets[seat]:
                seat.tag = Text("has-bet", chips=betting.bets[seat])
            else:
                seat.tag = None
        tag = self._dealer.tag
        self._dealer.tag = "dealer"
        if tag:
            self._dealer.tag = Text("dealer-who", tag=Text(tag) if isinstance(tag, str) else tag)

    async def _settle(self) -> None:
        live = self._betting.live
        self._show_bets()
        strengths: dict[Seat, Strength] = {}
        if len(live) > 1:
            await self.table.reveal(*(card for seat in live for card in seat.hand))
            for seat in live:
                strengths[seat] = strength([card.face for card in (*seat.hand, *self._board)])
                seat.tag = strengths[seat].kind.message
                self.table.say("shows", seat, cards=seat.hand, hand=Text(seat.tag))
            self.table.banner = _showdown(strengths)
            best = [seat for seat in live if strengths[seat] == max(strengths.values())]
            self.table.mark(*(c for seat in best for c in best_five([*self._board, *seat.hand])))
        won: dict[Seat, int] = {}
        for pot in self._pots_by_winners(strengths):
            share, odd_chips = divmod(pot.chips, len(pot.rivals))
            for seat in pot.rivals:
                won[seat] = won.get(seat, 0) + share + (odd_chips if seat is pot.rivals[0] else 0)
        for seat, chips in won.items():
            seat.score += chips
            self.table.announce(Mood.GOOD, "wins", seat, chips=chips)
            self.table.feat(chips, "biggest-pot", seat, chips=chips)

    def _check_chips(self, _peek: Peek) -> None:
        in_front = [seat.score for seat in self._seats]
        assert sum(in_front) + self._betting.total == self._chips, "chips were made or lost"
        assert min(in_front) >= 0, "someone has bet more than they had"

    def _check_blinds(self, _peek: Peek) -> None:
        if self._big and self._last_big and self.table.version >= 2:
            due = after(self._last_big, self._seats, self._betting.seats)[0]
            assert self._big is due, f"{self._big} has the big blind, and not {due}"

    def _pots_by_winners(self, strengths: dict[Seat, Strength]) -> list[Pot]:
        """Pots with the same winners are shared out as one, so that fewer chips are odd."""
        pots: list[Pot] = []
        for pot in self._betting.take_pots():
            best = max((strengths[seat] for seat in pot.rivals if strengths), default=None)
            winners = [seat for seat in pot.rivals if strengths.get(seat) == best]
            if pots and pots[-1].rivals == winners:
                pots[-1].chips += pot.chips
            else:
                pots.append(Pot(pot.chips, winners))
        return pots


def _showdown(strengths: dict[Seat, Strength]) -> Banner:
    """Says which hand is the best, and what it beats."""
    best = max(strengths.values())
    holders = [seat for seat in strengths if strengths[seat] == best]
    above = Text("best-hand", names=holders, hand=in_words(best))
    beaten = max((each for each in strengths.values() if each != best), default=None)
    if beaten is None:
        return Banner(above)
    is_close = in_words(beaten) == in_words(best)
    return Banner(above, below="by-kicker" if is_close else Text("beats", hand=in_words(beaten)))

"""House rules. Each states only its difference."""

from collections.abc import Iterator

from p2pcards.api import Card, Face, HouseRule, Mood, Move, Offer, Option, Seat, Text

from .cards import Debt
from .game import UnoFlip


class Stacking(HouseRule, UnoFlip):
    """The victim of a draw card may play one of the same kind, and pass the total on."""

    option = Option("stacking", False)

    def answers(self, debt: Debt) -> Iterator[Offer]:
        def stacks(face: Face) -> bool:
            return face.label == debt.label

        yield self._playing(self.seat, "stack", self.seat.hand, stacks)
        yield from super().answers(debt)


class JumpIn(HouseRule, UnoFlip):
    """Anyone may play the top card's twin out of turn."""

    option = Option("jump_in", False)

    def offers(self) -> Iterator[Offer]:
        yield from super().offers()
        if self.discards.top.face.colour:
            for seat in self.seat.others:
                yield Offer(seat, "jump", seat.hand, when=self._twin, then=self._jump, aside=True)

    def _twin(self, face: Face) -> bool:
        return face == self.discards.top.face

    async def _jump(self, move: Move) -> None:
        self.table.announce(Mood.GOOD, "jumped", move.seat)
        await self.play_card(move)


class SevenSwap(HouseRule, UnoFlip):
    """Whoever plays a 7 swaps hands with a player of their choice."""

    option = Option("seven_swap", False)

    async def act(self, face: Face) -> None:
        await super().act(face)
        if face.label == "7" and self.seat.hand and len(self.discards) > 1:
            seat = self.seat
            swap = Offer(seat, "swap", choices=seat.others, then=self._swap, fallback=True)
            await self.ask(swap, prompt="pick-swap")

    async def _swap(self, move: Move) -> None:
        one = move.seat
        other = move.choice
        if one.gone or other.gone:
            return
        mine = list(one.hand)
        theirs = list(other.hand)
        one.hand.add(*theirs)
        other.hand.add(*mine)
        self.hand_changed(one)
        self.hand_changed(other)
        self.table.say("swapped", one, other=other)


class DrawToMatch(HouseRule, UnoFlip):
    """Whoever draws for a turn goes on until a card fits."""

    option = Option("draw_to_match", False)

    async def draw_card(self, seat: Seat) -> Card | None:
        while card := await super().draw_card(seat):
            if await self.table.tell(seat, [card], lambda faces: self.fits(faces[0]), if_away=True):
                break
        return card


class TurnClock(HouseRule, UnoFlip):
    """Every ask has a time limit."""

    option = Option("turn_seconds", 0, (0, 10, 15, 20, 30, 60), limits=(0, 3600))

    async def ask(self, *offers: Offer, prompt: Text | str, within: float | None = None) -> None:
        await super().ask(
            *offers, prompt=prompt, within=within or self.table.options["turn_seconds"]
        )

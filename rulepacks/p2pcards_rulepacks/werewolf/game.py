"""The rules."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from p2pcards.api import (
    Card,
    Face,
    Game,
    Mood,
    Move,
    Offer,
    Peek,
    Role,
    Seat,
    Table,
    Text,
    read_texts,
)

from .bot import WerewolfBot
from .roles import WOLF, known_at_first, roles_for, seen_at_night

_NIGHT_SECONDS = 60
_NOBODY = "nobody"


class Werewolf(Game):
    """Wolves eat a villager each night, and by day the village talks and casts someone out.

    The game learns a role only when its player is out. So all that it does is the same for every
    role, and the deal is never opened.
    """

    id = "werewolf"
    title = "Werewolf"
    players = range(5, 11)
    usual_players = 7
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = WerewolfBot

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.living: list[Seat] = []
        self._roles: dict[Seat, Card] = {}
        self._wolves = 0  # that are still in the game
        self._day = 0
        self._graveyard = table.pile()
        table.invariant(self._check_roles)

    async def play(self) -> None:
        table = self.table
        async with table.sealed(reveal=False):
            await self._deal()
            while not self._is_decided:
                await self._night()
                if not self._is_decided:
                    await self._vote()
            await self._conclude()
            self.living = []

    async def on_leave(self, seat: Seat) -> None:
        if seat in self.living:
            await self._put_out(seat, "fled")

    def shown_summary(self, faces: Sequence[Face]) -> Text:
        """Only this differs between the roles, and it never leaves its player's laptop."""
        return Text(f"{faces[0].label}.{'night' if self.table.dark else 'day'}")

    @property
    def _is_decided(self) -> bool:
        return not 0 < self._wolves < len(self.living) - self._wolves

    async def _deal(self) -> None:
        table = self.table
        self.living = list(table.seats)
        faces = roles_for(len(self.living))
        self._wolves = faces.count(WOLF)
        stock = table.pile()
        stock.fill(faces)
        stock.shuffle()
        self._roles = {seat: stock.deal(seat.hand)[0] for seat in self.living}
        await table.confide(self._roles.values(), known_at_first)
        table.say("dealt", n=self._wolves)
        self._describe()
        await self._let_all_read("look")

    async def _night(self) -> None:
        table = self.table
        self._day += 1
        table.dark = True
        self._describe()
        table.say("night-falls")
        offers = [
            Offer(seat, "point", choices=self._others(seat), fallback=True) for seat in self.living
        ]
        picks = await table.anonymous_poll(
            *offers,
            prompt="night",
            within=_NIGHT_SECONDS,
            roles=[self._roles[seat] for seat in self.living],
            counts=lambda role: role == WOLF,
            confides=seen_at_night,
        )
        table.dark = False
        self._describe()
        # The picks come in a random order, so a tie goes to either.
        attacked = [seat for seat, _ in Counter(picks).most_common() if seat in self.living]
        if not attacked:
            table.say("quiet-night")
            return
        for spared in attacked[1:]:
            table.say("scratched", spared)
        await self._put_out(attacked[0], "eaten")

    async def _vote(self) -> None:
        table = self.table
        offers = [
            Offer(seat, "accuse", choices=[*self._others(seat), _NOBODY], then=self._show_vote)
            for seat in self.living
        ]
        moves = await table.poll(*offers, prompt="day")
        votes = Counter(move.choice for move in moves.values())
        most = [choice for choice, count in votes.items() if count == max(votes.values())]
        if len(most) == 1 and most[0] in self.living:
            await self._put_out(most[0], "cast-out")
        else:
            table.say("no-verdict")
        if not self._is_decided:
            await self._let_all_read("dusk")
        for seat in self.living:
            seat.tag = None

    def _show_vote(self, move: Move) -> None:
        if move.choice == _NOBODY:
            move.seat.tag = "abstains"
            self.table.say("abstained", move.seat)
        else:
            move.seat.tag = Text("accuses", name=move.choice)
            self.table.say("accused", move.seat, name=move.choice)

    async def _let_all_read(self, prompt: str) -> None:
        people = [seat for seat in self.living if not seat.bot]
        offers = (Offer(seat, "ready", role=Role.GO) for seat in people)
        await self.table.poll(*offers, prompt=prompt, within=self.table.paced(45))

    async def _put_out(self, seat: Seat, how: str) -> None:
        card = self._roles[seat]
        await self.table.reveal(card)
        self._graveyard.add(card)
        self.living.remove(seat)
        self._wolves -= card.face == WOLF
        seat.tag = Text("out", role=card.face)
        self.table.announce(Mood.GOOD if card.face == WOLF else Mood.BAD, how, seat, role=card.face)
        self._describe()

    async def _conclude(self) -> None:
        table = self.table
        await table.reveal(*self._roles.values())
        wolves = [seat for seat, card in self._roles.items() if card.face == WOLF]
        winners = wolves if self._wolves else [s for s in self._roles if s not in wolves]
        for seat in winners:
            seat.score = 1
        side = "wolves-win" if self._wolves else "village-wins"
        table.conclude(winners, Text(side, names=wolves, n=len(wolves)))
        await table.pause(4)

    def _others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.living if other is not seat]

    def _describe(self) -> None:
        time = Text("night-n" if self.table.dark else "day-n", n=max(1, self._day))
        self.table.facts = [time, Text("wolves-left", n=self._wolves)]

    def _check_roles(self, peek: Peek) -> None:
        assert all(list(seat.hand) == [self._roles[seat]] for seat in self.living), "a role is lost"
        faces = [peek(self._roles[seat]) for seat in self.living]
        if self.living and all(faces):
            assert faces.count(WOLF) == self._wolves, "the wolves are miscounted"

"""The rules. Methods without an underscore are the steps that a house rule can override."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from p2pcards.api import (
    HELP_FOR,
    Card,
    Colour,
    Face,
    Game,
    Mood,
    Move,
    Offer,
    Option,
    Peek,
    Pile,
    Role,
    Seat,
    Sees,
    Table,
    Text,
    read_texts,
)

from .bot import UnoBot
from .calls import Calls
from .cards import DARK, DRAWS, EDITIONS, LIGHT, Debt
from .scoring import score_round, show_scores

#: With nearly all cards in hands, the last few can be forced to go round for ever.
_MAX_RESHUFFLES = 50
_HAND = 7
_HEAVY_DRAW = 3  #: So many cards at once are worth a banner.
_SIDES = (Text("light"), Text("dark"))


class UnoFlip(Game):
    """Rounds of UNO Flip until someone reaches the target. Each round is one sealed deal."""

    id = "uno-flip"
    title = "UNO Flip"
    #: Version 2 also seats those who arrive while the scores are up. Version 3 deals a latecomer
    #: the light side, whichever side the last round ended on. In version 4 a wild and its colour
    #: are one move.
    version = 4
    older_versions = (1, 2, 3)
    options = (
        Option("rules", "basic", ("basic", "boxed")),
        Option("target", 500, (1, 100, 200, 300, 500, 1000), limits=(1, 100_000)),
        HELP_FOR,
    )
    practice_options = {"target": 1}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = UnoBot
    latecomers = True
    keys = {"shout": "uno", "catch": "catch"}

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stock = table.pile("draw-pile", back=Sees.TOP)
        self.discards = table.pile("discard-pile", front=Sees.TOP)
        self.seat = table.seats[0]  #: Whose turn it is.
        self.steps = 1  #: By how many seats the turn will move on.
        self.colour: Colour | None = None  #: The colour that has to be matched.
        self.debt: Debt | None = None
        self._boxed = table.options["rules"] == "boxed"
        self._edition = EDITIONS[table.options["rules"]]
        self._deck_size = len(self._edition.side(dark=False))
        self._calls = Calls(table, self.give)
        self._next_deck = table.pile()
        self._passed: set[Seat] = set()
        self._label = ""  # of the top card
        self._named: Colour | None = None  # with the wild that is being played
        self._reshuffles = 0
        self._round: int = table.carried.get("rounds", 0)  # the latest that was dealt
        self._rounds_scored = self._round
        self._round_piles: list[Pile] = []  # with the hands of those who were dealt in
        table.invariant(self._check_cards)

    # A game

    async def play(self) -> None:
        table = self.table
        light = self._edition.side(dark=False)
        dark = self._edition.side(dark=True)
        dealer = table.pick(table.seats)
        scores_are_due = False
        while True:
            async with table.sealed():
                self._next_deck.fill(light, dark)
                self._next_deck.shuffle()
                # The scores are shown only now, so that nobody has to wait for the shuffle.
                if scores_are_due:
                    scores_are_due = False
                    await show_scores(table)
                    if table.version >= 2 and await table.has_latecomers():
                        self._next_deck.clear()
                        continue
                self._clear_table()
                if self._round > 1:
                    dealer = dealer.next
                await self.play_round(dealer)
            score_round(table, self.points)
            self._rounds_scored = self._round
            scores_are_due = True
            if any(seat.score >= table.options["target"] for seat in table.seats):
                return

    def carry_over(self) -> dict[str, int]:
        return {"rounds": self._rounds_scored}

    def points(self, face: Face) -> int:
        return self._edition.points(face)

    async def on_leave(self, seat: Seat) -> None:
        self._calls.reset(seat)
        self.stock.add_under(*seat.hand)

    # A round

    async def play_round(self, dealer: Seat) -> None:
        self.seat = dealer
        self.table.say("dealt", dealer, round=self._round)
        self.deal()
        await self._open_discards()
        self._move_on()
        while not self._round_is_over():
            await self.turn()
            self._move_on()
        if self.debt:
            await self._draw_debt(self.seat)
        for seat in self.table.seats:
            self._calls.reset(seat)

    def deal(self) -> None:
        for seat in (*self.seat.others, self.seat):
            self.stock.deal(seat.hand, _HAND)

    async def turn(self) -> None:
        if debt := self.debt:
            prompt = Text(f"owe.{debt.label}", count=debt.count, colour=self.colour)
            if answers := list(self.answers(debt)):
                accept = Offer(
                    self.seat, "accept", then=self._accept, role=Role.DRAW, fallback=True
                )
                await self.ask(*answers, accept, prompt=prompt)
            else:
                await self._pay()
        else:
            top = self.discards.top.face
            kind = "turn" if top.colour else "turn-on-wild"
            prompt = Text(kind, colour=self.colour, label=Text(top.label))
            await self.ask(*self.offers(), prompt=prompt)

    def offers(self) -> Iterator[Offer]:
        """The moves of an ordinary turn."""
        seat = self.seat
        can_draw = bool(self.stock) or len(self.discards) > 1
        yield self._playing(seat, "play", seat.hand, self.fits)
        at_will = self._boxed and can_draw
        yield Offer(
            seat,
            "draw" if can_draw else "pass",
            None if at_will else seat.hand,
            only_if=None if at_will else lambda faces, _: not any(map(self.fits, faces)),
            then=self.draw,
            role=Role.DRAW,
            fallback=True,
        )

    def answers(self, debt: Debt) -> Iterator[Offer]:
        """What a victim may do other than draw."""
        if debt.label.startswith("wild") and not debt.player.gone:
            yield Offer(self.seat, "challenge", then=self._challenge, hint="challenge.hint")

    def fits(self, face: Face) -> bool:
        return face.colour in (None, self.colour) or face.label == self._label

    async def ask(self, *offers: Offer, prompt: Text | str, within: float | None = None) -> None:
        """Every ask of a round passes through here."""
        self._calls.invite(self.seat)
        self.table.about = {"side": self._side.id, "round": self._round, "colour": self.colour}
        await self.table.ask(*offers, prompt=prompt, within=within)

    # Playing a card

    def _playing(
        self, seat: Seat, name: str, cards: Iterable[Card], when: Callable[[Face], bool]
    ) -> Offer:
        """A wild is played together with its colour, so it can be put back until that is named."""

        def matches(face: Face, colour: Colour | None) -> bool:
            return _takes_colour(face, is_last=len(seat.hand) == 1) == (colour is not None)

        offer = Offer(seat, name, cards, when=when, then=self.play_card, hint=self._hint)
        if self.table.version >= 4:
            offer.choices = (None, *self._colours)
            offer.matches = matches
        return offer

    async def play_card(self, move: Move) -> None:
        """Discard a card and carry it out. Play goes on from its player."""
        self._moved()
        self.seat = move.seat
        self._named = move.choice if isinstance(move.choice, Colour) else None
        face = move.card.face
        self.discards.add(move.card)
        self._passed.clear()
        self._calls.played(move.seat)
        self.table.say("played", move.seat, card=face)
        await self.act(face)
        self._calls.expose(move.seat)

    async def act(self, face: Face) -> None:
        """Carry out the card that `self.seat` has played."""
        table = self.table
        seat = self.seat
        if face.label in DRAWS:
            count = DRAWS[face.label] + (self.debt.count if self.debt else 0)
            self.debt = Debt(face.label, count, seat, list(seat.hand), self.colour)
        elif face.label == "skip":
            self.steps = 2
            table.announce(Mood.BAD, "skipped", seat.next)
        elif face.label == "skip-all":
            self.steps = 0
        elif face.label == "reverse":
            table.direction *= -1
            self.steps = 2 if self._boxed and len(table.seats) == 2 else 1
        elif face.label == "flip":
            await self._flip()
        await self._take_colour(seat, name=bool(seat.hand) or _takes_colour(face, is_last=True))

    async def _flip(self) -> None:
        self._turn_over()
        await self.table.reveal(self.discards.top)
        self.table.announce(Mood.GOOD, "flipped", side=self._side, card=self.discards.top)

    async def _take_colour(self, namer: Seat, *, name: bool = True) -> None:
        top = self.discards.top.face
        self.colour = top.colour
        self._label = top.label
        self.discards.highlight = None
        named = self._named
        self._named = None
        if self.colour is None and named in self._colours:
            self._name(namer, named)
        elif self.colour is None and name:  # it was turned up, or came by a move with no colour
            offer = Offer(namer, "colour", choices=self._colours, fallback=True)
            offer.then = lambda move: self._name(move.seat, move.choice)
            await self.ask(offer, prompt="name-colour")

    def _name(self, namer: Seat, colour: Colour | None) -> None:
        self.colour = self.discards.highlight = colour
        self.table.say("named", namer, colour=colour)

    @property
    def _colours(self) -> Sequence[Colour]:
        return DARK if self.table.dark else LIGHT

    # Drawing

    async def draw(self, move: Move) -> None:
        """Draw instead of playing; also what happens when a seat does nothing."""
        seat = move.seat
        if not self.stock and len(self.discards) == 1:
            self._passed.add(seat)
        if move.automatic and (seat.away or seat.gone):
            self.table.say("skipped", seat)
            return
        self._moved()
        if seat in self._passed:
            self.table.say("passed", seat)
        elif move.automatic:
            self.table.say("out-of-time", seat)
            self.give(seat, 1)
        elif card := await self.draw_card(seat):
            play = self._playing(seat, "play", [card], self.fits)
            if self._boxed:
                await self.ask(play, Offer(seat, "keep", role=Role.PASS), prompt="play-or-keep")
            elif await self.table.tell(seat, [card], lambda faces: self.fits(faces[0])):
                await self.ask(play, prompt="play-drawn")

    async def draw_card(self, seat: Seat) -> Card | None:
        """Draw for a turn, and return the card that may then be played."""
        return next(iter(self.give(seat, 1)), None)

    def give(self, seat: Seat, count: int) -> list[Card]:
        """Have a seat draw cards, as far as there are any."""
        cards = self.stock.deal(seat.hand, count)
        if len(cards) < count and len(self.discards) > 1:
            self.stock.add(*list(self.discards)[:-1])
            self.stock.shuffle()
            self._reshuffles += 1
            self.table.say("reshuffled")
            cards += self.stock.deal(seat.hand, count - len(cards))
        if cards:
            self.hand_changed(seat)
            self._passed.clear()
            self._tell_of_draw(seat, len(cards))
        return cards

    def _tell_of_draw(self, seat: Seat, count: int) -> None:
        if count >= _HEAVY_DRAW:
            self.table.announce(Mood.BAD, "drew", seat, count=count)
        else:
            self.table.say("drew", seat, count=count)
        if (held := len(seat.hand)) > _HAND:
            self.table.feat(held, "biggest-hand", seat, count=held)

    def hand_changed(self, seat: Seat) -> None:
        """End the seat's call, and any chance to catch it."""
        self._calls.reset(seat)

    async def _accept(self, move: Move) -> None:
        self._moved()
        await self._pay()

    async def _pay(self) -> None:
        await self._draw_debt(self.seat)
        self.steps = 1 if self._boxed else 0

    async def _draw_debt(self, seat: Seat) -> None:
        debt = self.debt
        self.debt = None
        if debt is None or seat.gone:
            return
        if debt.label != "wild-draw-color":
            self.give(seat, debt.count)
            return
        missing = debt.count
        while missing and not seat.gone and (drawn := self.give(seat, 1)):
            missing -= await self.table.tell(seat, drawn, _has(self.colour), if_away=None)

    async def _challenge(self, move: Move) -> None:
        self._moved()
        table = self.table
        victim = move.seat
        debt = self.debt
        if debt is None or debt.player.gone:
            await self._pay()
            return
        bluffed = await table.tell(victim, debt.hand, _has(debt.colour))
        table.whisper(victim, "hand-shown", player=debt.player, cards=debt.hand)
        mood, kind = (Mood.GOOD, "bluffed") if bluffed else (Mood.BAD, "honest")
        table.announce(mood, kind, victim, player=debt.player)
        if bluffed:
            await self._draw_debt(debt.player)
            self.steps = 0
        else:
            await self._pay()
            self.give(victim, 2)

    # Keeping the table in order

    def _clear_table(self) -> None:
        table = self.table
        for pile in self._piles():
            pile.clear()
        if table.dark:
            newcomers = [pile for pile in self._piles() if pile not in self._round_piles]
            self._turn_over(but=newcomers if table.version >= 3 else ())
        self._round_piles = self._piles()
        for seat in table.seats:
            seat.hand.front = Sees.OWNER
            seat.hand.back = Sees.OTHERS
            seat.tag = None
        self.stock.add(*self._next_deck)
        table.direction = 1
        table.banner = None
        self.colour = None
        self._passed.clear()
        self._round = self._round + 1
        self._reshuffles = 0
        self._describe()

    async def _open_discards(self) -> None:
        while True:
            self.stock.deal(self.discards)
            await self.table.reveal(self.discards.top)
            face = self.discards.top.face
            if face.label != "wild-draw-two":
                break
            self.stock.add_under(self.discards.top)
        self.table.say("turned-up", card=face)
        if self._boxed and face.label == "flip":
            await self._flip()
        elif self._boxed and face.colour:
            await self.act(face)
            self.steps = 0 if face.label == "reverse" else self.steps
        await self._take_colour(self.seat.next)

    def _round_is_over(self) -> bool:
        seats = self.table.seats
        stuck = self._passed.issuperset(seats) or self._reshuffles >= _MAX_RESHUFFLES
        return stuck or not all(seat.hand for seat in seats)

    def _moved(self) -> None:
        if self._boxed:
            self._calls.forgive()

    def _move_on(self) -> None:
        for _ in range(self.steps):
            self.seat = self.seat.next
        self.steps = 1

    def _piles(self) -> list[Pile]:
        return [self.stock, self.discards, *(seat.hand for seat in self.table.seats)]

    def _turn_over(self, but: Sequence[Pile] = ()) -> None:
        self.table.dark = not self.table.dark
        for pile in self._piles():
            if pile not in but:
                pile.turn_over()
        self._describe()

    def _check_cards(self, peek: Peek) -> None:
        cards = [card for pile in self._round_piles for card in pile]
        faces = [peek(card) for pile in self._piles() for card in pile]
        colours = {face.colour for face in faces if face and face.colour}
        assert colours <= set(self._colours), "a card lies the wrong way up"
        is_dealt = bool(cards) and not self._next_deck
        assert not is_dealt or len(cards) == self._deck_size, "a card is missing or doubled"

    @property
    def _side(self) -> Text:
        return _SIDES[self.table.dark]

    def _describe(self) -> None:
        table = self.table
        side = self._side
        target = self.table.options["target"]
        length = [Text("round", n=self._round), Text("first-to", target=target)]
        table.facts = [side, *length] if target > 1 else [side, Text("target.1")]

    def _hint(self, face: Face) -> Text | None:
        return None if face.label.isdigit() else Text(f"{face.label}.hint", name=self.seat.next)


def _takes_colour(face: Face, *, is_last: bool) -> bool:
    """A last wild names no colour, unless its victim is to draw until that colour."""
    return face.colour is None and (not is_last or face.label == "wild-draw-color")


def _has(colour: Colour | None) -> Callable[[Sequence[Face]], bool]:
    return lambda faces: any(face.colour == colour for face in faces)

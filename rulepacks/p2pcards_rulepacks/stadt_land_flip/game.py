"""The rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from p2pcards.api import (
    HELP_FOR,
    Among,
    Banner,
    Face,
    Game,
    Mood,
    Move,
    Offer,
    Option,
    Peek,
    Role,
    Seat,
    Sees,
    Table,
    Text,
    WordList,
    read_texts,
)

from .answer import Answer
from .bot import WordBot
from .cards import CATEGORIES, LETTERS, letters_from, make_deck
from .judge import Judge, Verdict
from .lexicon import Lexicon
from .race import Race, Result, seats_named

#: Wrong answers put cards back. If the deck has not shrunk for this many cards, the game ends.
_CIRCLE = 40


@dataclass(frozen=True)
class _Win:
    """A card that was just won, and may still be challenged."""

    seat: Seat
    answer: Answer
    verdict: Verdict


class StadtLandFlip(Game):
    """A race for a word on every flipped card. A seat's score is how many cards it has won."""

    id = "stadt-land-flip"
    title = "Stadt Land Flip"
    version = 4
    older_versions = (1, 2, 3)
    options = (
        Option("answer", "type", ("type", "aloud")),
        Option("lang", "en", Among.LANGUAGES),
        Option("both_languages", False),
        Option("cards", 60, (10, 20, 30, 40, 60), limits=(2, 60)),
        Option("seconds", 30, (15, 20, 30, 45, 60), limits=(1, 600)),
        Option("without", "", CATEGORIES, several=True),
        HELP_FOR,
        Option("youngest", "", Among.SEAT),
        Option("head_start", "", Among.SEATS),
        Option("head_start_seconds", 5, (2, 3, 5, 7, 10), limits=(1, 10)),
        Option("finish_seconds", 1, (1, 3, 5, 10), limits=(1, 30)),
        Option("judge", "list", ("list", "table", "trust")),
        Option("repeats", "round", ("round", "game")),
        Option("after_wrong", "next", ("next", "continue")),
    )
    practice_options = {"cards": 6, "seconds": 60}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = WordBot
    patience = 0

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.typing = table.options["answer"] == "type"
        self._language: str = table.options["lang"]
        self._deck = table.pile("deck", front=Sees.TOP, large=True)
        self._flipped = table.pile("flipped-card", back=Sees.TOP, large=True)
        self._won = {seat: table.pile() for seat in table.seats}
        self._flipper = (seats_named(table, table.options["youngest"]) or table.seats)[0]
        self._judge = Judge(table, is_lenient=table.version < 4)
        self._winless = 0
        self._deck_sizes: list[int] = []  # before each card that was played
        self._is_set_up = False
        #: The deck starts with fewer cards when the table goes on from a lost deal.
        self._deck_size: int = table.carried.get("cards", table.options["cards"])
        self._cards = self._deck_size + sum(seat.score for seat in table.seats)
        table.invariant(self._check_cards)

    async def play(self) -> None:
        await self._set_up()
        await self._wait_for_flip(0, 8)
        while not self._is_over():
            self._deck_sizes.append(len(self._deck))
            win = await self._play_card()
            winless = self._winless + 1
            self._winless = 0 if win else self._winless + 1
            if (doubter := await self._wait_for_flip(3, 5, win)) and win:
                if not await self._hear_challenge(win, doubter):
                    self._winless = winless
                await self._wait_for_flip(0, 5)
        self.table.banner = None

    def carry_over(self) -> dict[str, int]:
        left = len(self._deck) + len(self._flipped)
        return {"cards": left if self._is_set_up else self._deck_size}

    def _is_over(self) -> bool:
        stuck = self._winless >= max(6, 2 * len(self._deck))
        return len(self._deck) == 1 or stuck or self._goes_in_circles() or self.table.stopping

    def _goes_in_circles(self) -> bool:
        """Whether cards have long been given back as fast as they are won. Version 1 played on."""
        sizes = self._deck_sizes
        since_smallest = len(sizes) - sizes.index(min(sizes)) if sizes else 0
        return self.table.version > 1 and since_smallest > max(_CIRCLE, 2 * len(self._deck))

    async def _set_up(self) -> None:
        def survey(lists: Sequence[WordList]) -> list[str]:
            lexicon = Lexicon.of(lists, self._language)
            letters = LETTERS.get(self._language) or letters_from(lexicon.initials)
            return [letters, *lexicon.categories] if lexicon.categories else []

        surveys = await self.table.consult(survey)
        letters, *categories = next((s for s in surveys if len(s) > 1), ("", *CATEGORIES))
        switched_off = [each.strip() for each in self.table.options.get("without", "").split(",")]
        categories = [each for each in categories if each not in switched_off] or categories
        if len(set(letters)) < 3:
            letters = LETTERS["en"]
        self._deck.fill(*self._make_deck(categories, letters))
        self._deck.shuffle()
        for seat, won in self._won.items():
            self._deck.deal(won, seat.score)
        self._is_set_up = True
        self._count()
        self.table.banner = Banner("overview", below=Text("list", of=list(map(Text, categories))))

    def _make_deck(self, categories: Sequence[str], letters: str) -> tuple[list[Face], ...]:
        return make_deck(self.table, self._cards, categories, letters)

    def _check_cards(self, _peek: Peek) -> None:
        if not self._is_set_up:
            return
        piles = (self._deck, self._flipped, *self._won.values())
        assert sum(map(len, piles)) == self._cards, "a card is missing or doubled"
        assert all(seat.score == len(won) for seat, won in self._won.items()), "a score is wrong"

    async def _wait_for_flip(self, opens: int, lasts: int, win: _Win | None = None) -> Seat | None:
        """Pause between cards. Returns whoever challenges the win."""
        table = self.table
        if self._flipper.away or self._flipper.gone:
            self._flipper = next((s for s in self._flipper.others if not s.away), self._flipper)
        offers = []
        if win:
            doubters = self._judge.may_challenge(win.seat, win.verdict)
            offers = [Offer(seat, "challenge", role=Role.NO, aside=True) for seat in doubters]
        if self._is_over():
            move = await table.ask(*offers, prompt="last-card", within=table.paced(opens))
        else:
            flip = Offer(self._flipper, "flip", role=Role.GO, delay=table.paced(opens))
            move = await table.ask(
                flip, *offers, prompt="to-flip", within=table.paced(opens + lasts)
            )
        return move.seat if move and move.name == "challenge" else None

    async def _play_card(self) -> _Win | None:
        table = self.table
        table.banner = None
        await table.pause(1.5, count_in=True)
        race = await self._flip()
        while shout := await race.next_shout():
            self._flipper = shout.seat
            if win := await self._hear(shout, race):
                return win
            if table.options["after_wrong"] == "next":
                break
            table.banner = None
        self._put_under()
        if shout is None:
            await self._give_up(race)
        return None

    async def _flip(self) -> Race:
        self._judge.next_card()
        self._deck.deal(self._flipped)
        card = self._flipped.top
        top = self._deck.top
        await self.table.reveal(top)
        letter = next(part.label for part in card.back.parts if part.colour == top.face.colour)
        self._flipped.highlight = top.face.colour
        self.table.say("flipped", category=Text(top.face.label), letter=letter)
        return Race(self.table, top.face.label, letter)

    async def _hear(self, shout: Move, race: Race) -> _Win | None:
        table = self.table
        seat = shout.seat
        behind = race.behind(shout)
        answer = Answer(self._language, race.category, race.letter, shout.text)
        if not shout.text:
            prompt = Text("say-it", category=Text(race.category), letter=race.letter)
            await table.ask(Offer(seat, "said", role=Role.GO), prompt=prompt, within=3)
        verdict = await self._judge.rule(seat, answer, behind)
        if not verdict.wins:
            self._punish(seat, answer, verdict, race.results())
            return None
        self._flipped.deal(self._won[seat])
        self._count()
        card = {"category": race.category, "letter": race.letter}
        table.announce(Mood.GOOD, "card-won", seat, word=answer.text, **card)
        race.note_feats(shout)
        won = Text("won-with" if answer.text else "card-won", seat=seat)
        below = _with_card(race.category, race.letter, "")
        table.banner = Banner(won, answer.text, below, race.results(), Mood.GOOD)
        return _Win(seat, answer, verdict)

    async def _hear_challenge(self, win: _Win, doubter: Seat) -> bool:
        verdict = await self._judge.hear_challenge(win.seat, win.answer, win.verdict, doubter)
        if verdict.wins:
            self.table.say("upheld", win.seat)
            self.table.banner = Banner(
                Text("upheld", seat=win.seat), win.answer.text, mood=Mood.GOOD
            )
        else:
            self._won[win.seat].deal(self._flipped)
            self._punish(win.seat, win.answer, verdict)
            self._put_under()
        return verdict.wins

    def _punish(
        self, seat: Seat, answer: Answer, verdict: Verdict, rows: Sequence[Result] = ()
    ) -> None:
        reason = Text(verdict.name.lower().replace("_", "-"), letter=answer.letter)
        self.table.announce(Mood.BAD, "wrong", seat, word=answer.text, reason=reason)
        if self._won[seat]:
            self._deck.add_under(self._won[seat].top)
            self.table.say("card-returned", seat)
        self._count()
        below = _with_card(answer.category, answer.letter, reason)
        self.table.banner = Banner(Text("was-wrong", seat=seat), answer.text, below, rows, Mood.BAD)

    async def _give_up(self, race: Race) -> None:
        def suggest(lists: Sequence[WordList]) -> list[str]:
            for word in Lexicon.of(lists, self._language).common(race.category, race.letter):
                answer = Answer(self._language, race.category, race.letter, word)
                if not self._judge.is_repeat(answer):
                    return [word]
            return []

        word = next((words[0] for words in await self.table.consult(suggest) if words), "")
        kind = "no-answer-but" if word else "no-answer"
        self.table.say(kind, word=word)
        above = "would-have-won" if word else "no-answer"
        self.table.banner = Banner(above, word, _with_card(race.category, race.letter, ""))

    def _put_under(self) -> None:
        self._deck.add_under(*self._flipped)
        self._count()

    def _count(self) -> None:
        for seat, won in self._won.items():
            seat.score = len(won)
        self.table.facts = [Text("cards-left", count=len(self._deck))]


def _with_card(category: str, letter: str, remark: Text | str) -> Text:
    return Text("card-was", category=Text(category), letter=letter, remark=remark)

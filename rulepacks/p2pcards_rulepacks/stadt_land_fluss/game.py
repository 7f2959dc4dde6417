"""The rules."""

from collections.abc import Mapping
from itertools import permutations
from pathlib import Path

from p2pcards.api import (
    HELP_FOR,
    Among,
    Banner,
    Game,
    Mood,
    Offer,
    Option,
    Peek,
    Seat,
    Table,
    Text,
    read_texts,
)

from ..stadt_land_flip.answer import Answer
from ..stadt_land_flip.judge import Judge, language_names, languages_of
from .bot import SheetBot
from .rivers import RIVERS, without_river
from .sameness import forms_of, repeat_each_other

_CATEGORIES = ("city", "country", "river", "name", "animal", "profession", "plant", "food")
#: The letters for which every category has an answer, in both languages.
_LETTERS = "ABCDEFGHIKLMNOPRSTV"
#: The seconds that the others have left, once someone has filled their whole sheet.
_LAST_CALL = 10
_ALONE = 20
_UNIQUE = 10
_SHARED = 5


class StadtLandFluss(Game):
    """All fill in a sheet with words of one letter. The rarer an answer, the more it scores."""

    id = "stadt-land-fluss"
    title = "Stadt Land Fluss"
    #: Version 1 waited for nobody between rounds, judged leniently, and compared answers as typed.
    version = 2
    older_versions = (1,)
    players = range(2, 9)
    options = (
        Option("lang", "en", Among.LANGUAGES),
        Option("both_languages", False),
        Option("rounds", 5, (1, 3, 5, 8, 12), limits=(1, len(_LETTERS))),
        Option("categories", 6, (3, 4, 5, 6, 7, 8)),
        Option("only", "", _CATEGORIES, several=True),
        Option("seconds", 120, (60, 90, 120, 180), limits=(1, 600)),
        Option("judge", "list", ("list", "table", "trust")),
        HELP_FOR,
    )
    practice_options = {"rounds": 1, "categories": 4, "seconds": 180}
    texts = read_texts(Path(__file__).with_name("texts"))
    bot = SheetBot
    latecomers = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        ticked = [each.strip() for each in table.options["only"].split(",")]
        chosen = tuple(category for category in _CATEGORIES if category in ticked)
        self._categories = chosen or _CATEGORIES[: table.options["categories"]]
        self._used: str = table.carried.get("letters", "")
        self._is_version_1 = table.version == 1
        table.invariant(self._check_scores)

    async def play(self) -> None:
        table = self.table
        while len(self._used) < table.options["rounds"] and not table.stopping:
            if not self._is_version_1 or await table.has_latecomers():
                async with table.sealed(reveal=False):  # to wait for people, and to seat them
                    pass
            await self._play_round()

    def carry_over(self) -> dict[str, str]:
        return {"letters": self._used}

    async def _play_round(self) -> None:
        letter = self.table.pick([each for each in _LETTERS if each not in self._used])
        sheets = await self._fill_sheets(letter)
        points = dict.fromkeys(sheets, 0)
        for category in self._categories:
            column = {seat: sheet.get(category, "") for seat, sheet in sheets.items()}
            for seat, won in (await self._score_column(category, letter, column)).items():
                points[seat] += won
        self._used += letter
        await self._add_up(points)

    async def _fill_sheets(self, letter: str) -> dict[Seat, Mapping[str, str]]:
        table = self.table
        table.facts = [Text("round", n=len(self._used) + 1, of=table.options["rounds"])]
        table.banner = None
        table.typing = True  # a phone's keyboard takes a tap, which should come before the letter
        await table.pause(3, count_in=True)
        table.typing = False
        table.say("letter-is", letter=letter)
        table.banner = Banner("the-letter", letter)
        table.about = {"letter": letter}
        seats = list(table.seats)
        moves = await table.poll(
            *(Offer(seat, "done", fields=self._categories) for seat in seats),
            prompt=Text("fill-in", letter=letter, language=language_names(table)),
            within=table.options["seconds"],
            secret=True,
            hurry=_LAST_CALL,
        )
        return {seat: moves[seat].fields if seat in moves else {} for seat in seats}

    async def _score_column(
        self, category: str, letter: str, column: Mapping[Seat, str]
    ) -> dict[Seat, int]:
        table = self.table
        answers = {seat: self._answer(category, letter, text) for seat, text in column.items()}
        right = await self._judge({seat: each for seat, each in answers.items() if each.text})
        shared = await self._shared({seat: answers[seat] for seat in right})
        points = dict.fromkeys(column, 0)
        for seat in right:
            points[seat] = _SHARED if seat in shared else _UNIQUE if len(right) > 1 else _ALONE
        for seat, text in column.items():
            kind = "answered" if text else "left-blank"
            table.say(kind, seat, category=Text(category), word=text, points=points[seat])
        rows = [(seat, text or "-", points[seat]) for seat, text in column.items()]
        table.banner = Banner(Text("column", category=Text(category), letter=letter), rows=rows)
        await table.pause(2 + 0.6 * len(rows))
        return points

    def _answer(self, category: str, letter: str, text: str) -> Answer:
        if category == "river" and not self._is_version_1:
            text = without_river(text)
        return Answer(self.table.options["lang"], category, letter, text)

    def _new_judge(self) -> Judge:
        return Judge(self.table, RIVERS, is_lenient=self._is_version_1)

    async def _shared(self, answers: Mapping[Seat, Answer]) -> list[Seat]:
        """Those whose answer someone else has too."""
        forms = {seat: set[str]() for seat in answers}
        if len(answers) > 1 and not self._is_version_1:
            entries = await self._new_judge().entries(list(answers.values()))
            for seat, matched in zip(answers, entries, strict=True):
                forms[seat] = forms_of(answers[seat], matched, languages_of(self.table))
        return [
            seat
            for seat, other in permutations(answers, 2)
            if forms[seat] & forms[other] or repeat_each_other(answers[seat], answers[other])
        ]

    async def _judge(self, answers: Mapping[Seat, Answer]) -> list[Seat]:
        """Whose answers are right. A word that several have is judged once."""
        verdicts: dict[Seat, bool] = {}
        for seat, answer in answers.items():
            same = [other for other in verdicts if answers[other].words == answer.words]
            if same:
                verdicts[seat] = verdicts[same[0]]
            else:
                verdicts[seat] = (await self._new_judge().rule(seat, answer, "")).wins
        return [seat for seat, is_right in verdicts.items() if is_right]

    async def _add_up(self, points: Mapping[Seat, int]) -> None:
        table = self.table
        for seat, won in points.items():
            seat.score += won
        best = max(points.values())
        for seat in (seat for seat in points if points[seat] == best > 0):
            table.announce(Mood.GOOD, "best-sheet", seat, points=best)
            table.feat(best, "best-round", seat, points=best)
        rows = [(seat, f"+{won}", seat.score) for seat, won in points.items()]
        table.banner = Banner(Text("round-over", n=len(self._used)), rows=rows)
        await table.pause(5)

    def _check_scores(self, _peek: Peek) -> None:
        most = _ALONE * len(self._categories) * len(self._used)
        for seat in self.table.seats:
            assert seat.score in range(0, most + 1, _SHARED), f"{seat} cannot have {seat.score}"

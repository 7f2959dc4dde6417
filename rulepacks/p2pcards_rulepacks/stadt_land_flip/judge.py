"""Deciding whether an answer wins. A list can accept a word, but only people can reject one."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from p2pcards.api import Banner, Offer, Role, Seat, Table, Text, WordList

from .answer import Answer
from .cards import LETTERS
from .lexicon import Lexicon
from .shipped import SHIPPED

_VOTE_SECONDS = 10


class Verdict(Enum):
    """Why an answer wins or loses."""

    LISTED = auto()
    TRUSTED = auto()
    VOTED_IN = auto()
    VOTED_OUT = auto()
    UNSUPPORTED = auto()  #: Other people were asked, and none said yes.
    GIVEN_UP = auto()
    WRONG_LETTER = auto()
    REPEATED = auto()

    @property
    def wins(self) -> bool:
        return self in (Verdict.LISTED, Verdict.TRUSTED, Verdict.VOTED_IN)


class Judge:
    """Rules on answers and challenges, and remembers the words that may not be repeated."""

    def __init__(
        self, table: Table, own_lists: Sequence[WordList] = (), *, is_lenient: bool
    ) -> None:
        """`own_lists` are for categories that only this game has.

        The games' earlier versions are lenient. There a word wins on its author's own lists, or if
        nobody votes, and one rival's challenge is enough against a word that was taken on trust.
        """
        self._is_lenient = is_lenient
        self._table = table
        self._own_lists = own_lists
        self._earlier: list[Answer] = []
        self._this_card: list[Answer] = []

    def next_card(self) -> None:
        kept = self._earlier if self._table.options["repeats"] == "game" else []
        self._earlier = kept + self._this_card
        self._this_card = []

    def is_repeat(self, answer: Answer) -> bool:
        return any(answer.repeats(earlier) for earlier in self._earlier)

    async def rule(self, seat: Seat, answer: Answer, behind: Text | str) -> Verdict:
        table = self._table
        judge = self._table.options["judge"]
        if not answer.text:  # said aloud
            return Verdict.TRUSTED
        self._this_card.append(answer)
        readings = self._readings(answer)
        if not any(reading.may_start_right for reading in readings):
            return Verdict.WRONG_LETTER
        if self.is_repeat(answer):
            return Verdict.REPEATED
        if judge == "trust":
            return Verdict.TRUSTED

        if judge == "list" and await self._is_listed(seat, answer):
            return Verdict.LISTED
        why = Text("unlisted" if judge == "list" else "table-decides", behind=behind)
        table.banner = Banner(Text("was-first", seat=seat), answer.text, why)
        voters = _people(seat) or ([] if seat.bot else [seat])
        yes, no, _ = await self._vote(seat, answer, voters)
        if no > yes:
            return Verdict.VOTED_OUT
        if not (yes or self._is_lenient) and _people_present(seat):
            return Verdict.UNSUPPORTED
        if yes and judge == "list" and not self._is_own(answer):
            table.suggest_word(answer.language, answer.category, answer.text)
        return Verdict.VOTED_IN

    async def entries(self, answers: Sequence[Answer]) -> list[set[str]]:
        """For each answer, the entries of the lists that it is a way of writing."""

        def look_up(lists: Sequence[WordList]) -> list[str]:
            return [" ".join(self._entries_in(lists, answer)) for answer in answers]

        found: list[set[str]] = [set() for _ in answers]
        for lines in await self._table.consult(look_up):
            for entries, line in zip(found, lines, strict=False):
                entries.update(line.split())
        return found

    def may_challenge(self, seat: Seat, verdict: Verdict) -> list[Seat]:
        """The people who may challenge a win.

        From version 3 on, nobody is asked if they are too few to overturn a bot's word.
        """
        people = _people(seat)
        is_hopeless = seat.bot and len(people) < self._votes_to_overturn(seat, verdict)
        if verdict is Verdict.VOTED_IN or (is_hopeless and self._table.version >= 3):
            return []
        return people

    async def hear_challenge(
        self, seat: Seat, answer: Answer, verdict: Verdict, doubter: Seat
    ) -> Verdict:
        """Put a challenged word to the vote. The doubter counts as a no without being asked."""
        table = self._table
        table.say("challenged", doubter, shouter=seat)
        table.banner = Banner(Text("challenged", seat=doubter, shouter=seat), answer.text)
        plea = [
            Offer(seat, "insist", role=Role.YES),
            Offer(seat, "concede", role=Role.NO, hint=_hint("no", seat, seat.score - 1)),
        ]
        voters = [other for other in _people(seat) if other is not doubter]
        yes, no, conceded = await self._vote(seat, answer, voters, [] if seat.bot else plea, no=1)
        if conceded:
            return Verdict.GIVEN_UP
        is_overturned = no >= self._votes_to_overturn(seat, verdict) and no > yes
        return Verdict.VOTED_OUT if is_overturned else verdict

    def _votes_to_overturn(self, seat: Seat, verdict: Verdict) -> int:
        """One rival alone cannot take a card from a person, nor overrule the list."""
        one_will_do = verdict is not Verdict.LISTED and (seat.bot or self._is_lenient)
        return 1 if one_will_do else 2

    async def _is_listed(self, seat: Seat, answer: Answer) -> bool:
        """Whether a list has the word.

        One that only the player's own laptop adds does not count.
        """

        def look_up(lists: Sequence[WordList]) -> list[str]:
            shipped = [each for each in lists if each in SHIPPED]
            if self._entries_in(shipped, answer):
                return ["shipped"]
            return ["added"] if self._entries_in(lists, answer) else []

        found = [word for words in await self._table.consult(look_up) for word in words]
        if "shipped" in found or not found or self._is_lenient or not _people_present(seat):
            return bool(found)
        return any(await self._table.consult(look_up, besides=seat))

    def _entries_in(self, lists: Sequence[WordList], answer: Answer) -> list[str]:
        lists = self._own_lists if self._is_own(answer) else lists
        found = (Lexicon.of(lists, each.language).entries(each) for each in self._readings(answer))
        return sorted(set[str]().union(*found))

    def _readings(self, answer: Answer) -> list[Answer]:
        return [replace(answer, language=language) for language in languages_of(self._table)]

    def _is_own(self, answer: Answer) -> bool:
        return any(each.category == answer.category for each in self._own_lists)

    async def _vote(
        self,
        seat: Seat,
        answer: Answer,
        voters: list[Seat],
        plea: Sequence[Offer] = (),
        no: int = 0,
    ) -> tuple[int, int, bool]:
        # A challenged word has won its card already. A game with lists of its own has no cards.
        to_lose = 0 if self._own_lists else seat.score - no
        ballots = [
            Offer(voter, name, role=Role(name), hint=_hint(name, seat, to_lose))
            for voter in voters
            for name in ("yes", "no")
        ]
        prompt = Text("vote", category=Text(answer.category), letter=answer.letter)
        self._table.about = {"word": answer.text, "shouter": seat}
        moves = await self._table.poll(*ballots, *plea, prompt=prompt, within=_VOTE_SECONDS)
        self._table.about = {}
        cast = [move.name for move in moves.values()]
        yes = cast.count("yes")
        no = no + cast.count("no")
        if "concede" in cast:
            self._table.say("conceded", seat)
        elif yes or no:
            self._table.say("voted", yes=yes, no=no)
        return yes, no, "concede" in cast


def languages_of(table: Table) -> list[str]:
    """The languages in which a table takes answers, its own first."""
    others = LETTERS if table.options.get("both_languages") else ()
    return list(dict.fromkeys([table.options["lang"], *others]))[:2]


def language_names(table: Table) -> Text | str:
    """The names of a table's languages, for a prompt."""
    names = [Text(f"in.{each}") if each in LETTERS else each for each in languages_of(table)]
    return Text("either", one=names[0], other=names[1]) if names[1:] else names[0]


def _hint(vote: str, seat: Seat, cards_to_lose: int) -> Text:
    is_harmless = vote == "no" and cards_to_lose < 1
    return Text("no.harmless" if is_harmless else f"{vote}.hint", name=seat)


def _people_present(seat: Seat) -> list[Seat]:
    return [other for other in _people(seat) if not other.away]


def _people(seat: Seat) -> list[Seat]:
    return [other for other in seat.others if not other.bot]

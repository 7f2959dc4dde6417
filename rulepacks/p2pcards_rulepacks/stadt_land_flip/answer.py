"""What can be said about an answer without any list."""

from dataclasses import dataclass
from functools import cached_property

from .spelling import TITLES, fold, inflections, spellings, surnames, without_article


@dataclass(frozen=True)
class Answer:
    """What a player typed, with the card that it was for."""

    language: str
    category: str
    letter: str
    text: str

    @cached_property
    def words(self) -> list[str]:
        return fold(self.text).split()

    @cached_property
    def bare(self) -> list[str]:
        return without_article(self.words, self.language)

    @cached_property
    def initial(self) -> str:
        return fold(self.letter).strip()

    @property
    def starts_right(self) -> bool:
        """Whether it starts with the letter, not counting an article. A surname will do."""
        starts = self.bare[:1]
        if starts and self.category == "person":
            starts += surnames(self.bare)
        return any(word.startswith(self.initial) for word in starts)

    @property
    def may_start_right(self) -> bool:
        """Whether it might start right: by a title's article, a middle name or a number."""
        if not self.words:
            return False
        starts = self.words if self.category == "person" else self.words[:1]
        by_name = self.category in TITLES and any(w.startswith(self.initial) for w in starts)
        return self.starts_right or by_name or self.bare[0][0] in "0123456789"

    def repeats(self, earlier: "Answer") -> bool:
        """Whether the two are one word. No slip is forgiven: Island is not Irland."""
        mine = "".join(self.bare)
        theirs = "".join(earlier.bare)
        if not (mine and theirs):
            return False
        if spellings(self.bare) & spellings(earlier.bare):
            return True
        if self.category != earlier.category:
            return False
        if self.category == "person":
            return mine in surnames(earlier.bare) or theirs in surnames(self.bare)
        return theirs in inflections(mine, self.language, self.category)

"""What can be said about an answer without any list."""

from dataclasses import dataclass
from functools import cached_property

from .spelling import TITLES, fold, inflections, surnames, without_article


@dataclass(frozen=True)
class Answer:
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
        """Whether it has the letter without the help of an article."""
        starts = self.bare if self.category == "person" else self.bare[:1]
        return any(word.startswith(self.initial) for word in starts)

    @property
    def may_start_right(self) -> bool:
        """Also if its article may be part of a name, or a number may be read with the letter."""
        if not self.words:
            return False
        by_article = self.category in TITLES and self.words[0].startswith(self.initial)
        return self.starts_right or by_article or self.bare[0][0] in "0123456789"

    def repeats(self, earlier: "Answer") -> bool:
        """Whether the two are one word. No slip is forgiven: Island is not Irland."""
        mine, theirs = "".join(self.bare), "".join(earlier.bare)
        if not (mine and theirs):
            return False
        if "person" == self.category == earlier.category:
            return mine in (theirs, *surnames(earlier.bare)) or theirs in surnames(self.bare)
        if self.category != earlier.category:
            return mine == theirs
        return theirs in inflections(mine, self.language, self.category)

"""One laptop's word lists in one language, ready to be asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from p2pcards.api import WordList

from .answer import Answer
from .spelling import fold, inflections, slips, surnames, without_article


class Lexicon:
    def __init__(self, lists: Iterable[WordList], language: str) -> None:
        self._keys: dict[str, set[str]] = {}
        self._surnames: set[str] = set()  # of the less famous
        self._everyday: set[str] = set()  # words that are not taken for such a surname
        self._common: dict[str, dict[str, list[str]]] = {}
        for each in lists:
            if each.language == language:
                self._add(each)

    @staticmethod
    def of(lists: Sequence[WordList], language: str) -> Lexicon:
        return _cached(tuple(lists), language)

    @property
    def categories(self) -> list[str]:
        return list(self._keys)

    @property
    def initials(self) -> Counter[str]:
        keys = (key for keys in self._keys.values() for key in sorted(keys))
        return Counter(key[0].upper() for key in keys if key[0].isalpha())

    def common(self, category: str, letter: str) -> list[str]:
        """Words that people would think of, the best known first."""
        return self._common.get(category, {}).get(fold(letter), [])

    def knows(self, answer: Answer) -> bool:
        keys = self._keys.get(answer.category, set())
        whole, bare = "".join(answer.words), "".join(answer.bare)
        if answer.starts_right:
            spellings = {whole, bare}
        elif whole.startswith(answer.initial):
            spellings = {whole}  # the letter is the article's, so the list must have that too
        else:
            return False
        forms = {f for key in spellings for f in inflections(key, answer.language, answer.category)}
        if not keys.isdisjoint(forms):
            return True
        if answer.category == "person" and bare in self._surnames and bare not in self._everyday:
            return True
        if any(bare in other for other in self._keys.values()):
            return False  # a word in its own right is no slip
        return any(not keys.isdisjoint(slips(form)) for form in forms if len(form) <= len(whole))

    def _add(self, each: WordList) -> None:
        listed = each.words() if callable(each.words) else each.words
        entries = [entry.replace("\n", " ") for entry in listed]
        keys = self._keys.setdefault(each.category, set())
        common = self._common.setdefault(each.category, {})
        for entry, folded in zip(entries, fold("\n".join(entries)).split("\n"), strict=False):
            if not (words := folded.split()):
                continue
            bare = without_article(words, each.language)
            keys.add("".join(words))
            if len(words) > 1:
                keys.add("".join(bare))
                if each.category == "person":
                    (keys if each.common else self._surnames).update(surnames(words))
            if each.common:
                self._everyday.add("".join(bare))
                common.setdefault(bare[0][0], []).append(entry)


@lru_cache(maxsize=4)
def _cached(lists: tuple[WordList, ...], language: str) -> Lexicon:
    return Lexicon(lists, language)

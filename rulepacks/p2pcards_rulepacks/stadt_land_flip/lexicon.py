"""One laptop's word lists in one language, ready to be asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from p2pcards.api import WordList

from .answer import Answer
from .compounds import FIRST_WORDS, is_compound
from .misspellings import meant_by
from .shipped import ordinary_words
from .spelling import (
    TITLES,
    fold,
    fold_all,
    given_forms,
    inflections,
    is_plain,
    listed_forms,
    spellings,
    surnames,
    without_article,
)

#: A category with fewer words would leave most of its cards without an answer.
_ENOUGH = 20
#: A longer answer has too many ways of being misspelt to try them all.
_LONGEST_MISSPELT = 40
#: These lists are so long that they hold many a misspelling of something else.
_MANY_NAMES = ("name", "city")


def spelt_categories(lists: Iterable[WordList]) -> dict[str, str]:
    """Maps each category in small letters to its proper spelling.

    A player's files name categories in small letters, while a pack may use capitals.
    """
    return {name.lower(): name for name in sorted({e.category for e in lists}, reverse=True)}


class Lexicon:
    """The words of each category, folded so that one lookup finds any spelling."""

    def __init__(self, lists: Iterable[WordList], language: str) -> None:
        self._language = language
        self._ordinary = ordinary_words(language)
        self._keys: dict[str, set[str]] = {}
        self._surnames: set[str] = set()  # of the less famous
        self._everyday: set[str] = set()  # words that are not taken for such a surname
        self._common: dict[str, dict[str, list[str]]] = {}
        mine = [each for each in lists if each.language == language]
        names = spelt_categories(mine)
        for each in mine:
            self._add(each, names[each.category.lower()])

    @staticmethod
    def of(lists: Sequence[WordList], language: str) -> Lexicon:
        return _cached(tuple(lists), language)

    @property
    def categories(self) -> list[str]:
        """The categories that have enough words to be worth playing."""
        enough = min(_ENOUGH, max(map(len, self._keys.values()), default=0))
        return [category for category, keys in self._keys.items() if len(keys) >= enough]

    @property
    def initials(self) -> Counter[str]:
        keys = (key for keys in self._keys.values() for key in sorted(keys))
        return Counter(key[0].upper() for key in keys if key[0].isalpha())

    def common(self, category: str, letter: str) -> list[str]:
        """Words that people would think of, the best known first."""
        return self._common.get(category, {}).get(fold(letter), [])

    def knows(self, answer: Answer) -> bool:
        return bool(self.entries(answer))

    def entries(self, answer: Answer) -> set[str]:
        """The keys of the entries that an answer spells. A compound stands for itself."""
        tried = _spellings_to_try(answer)
        if listed := self._listed(answer, tried):
            return listed
        is_title = answer.category == "screen" and self._is_title(answer)
        is_made_up = answer.starts_right and (self._is_surname(answer) or self._is_compound(answer))
        return {"".join(answer.bare)} if is_title or is_made_up else self._meant(answer, tried)

    def _listed(self, answer: Answer, tried: set[str]) -> set[str]:
        keys = self._keys.get(answer.category, set())
        forms = (form for key in tried for form in self._other_forms(key, answer.category))
        return tried & keys or keys.intersection(forms)

    def _other_forms(self, key: str, category: str) -> set[str]:
        """A word's plurals and singulars.

        An everyday word gets fewer, or Berlin would pass for Berliner, and Mai for Mais.
        """
        forms = inflections(key, self._language, category)
        longer = {form for form in forms if form.startswith(key)}
        shorter = {form for form in forms if key.startswith(form)}
        if key in self._ordinary.commonest:
            return forms - longer - (set() if key in self._ordinary.nouns else shorter)
        if key in self._ordinary.all:
            return forms - {form for form in longer if form[-1] not in "sn"}
        return forms

    def _is_title(self, answer: Answer) -> bool:
        keys = self._keys.get("screen", set())
        for words in filter(None, given_forms(answer.text)):
            tried = spellings(words) | spellings(without_article(words, self._language))
            is_found = not keys.isdisjoint(tried if answer.starts_right else spellings(words))
            if is_found and (answer.starts_right or answer.words[0].startswith(answer.initial)):
                return True
        return False

    def _is_surname(self, answer: Answer) -> bool:
        key = "".join(answer.bare)
        is_everyday = key in self._everyday or key in self._ordinary.commonest
        return answer.category == "person" and key in self._surnames and not is_everyday

    def _is_compound(self, answer: Answer) -> bool:
        if "".join(answer.bare) in self._ordinary.commonest:  # a Vorteil is no Teil
            return False
        if answer.category not in FIRST_WORDS:
            return is_compound(answer, self._is_noun)
        lists = [self._keys.get(category, set()) for category in FIRST_WORDS[answer.category]]
        return is_compound(answer, lambda first: any(first in keys for keys in lists))

    def _is_noun(self, key: str) -> bool:
        things = (self._keys.get(category, ()) for category in ("object", "animal", "food"))
        return key in self._ordinary.nouns or any(key in keys for keys in things)

    def _meant(self, answer: Answer, tried: set[str]) -> set[str]:
        """The entries that an answer may be a misspelling of.

        A word in its own right is no misspelling: "hungry" is not Hungary.
        """
        bare = "".join(answer.bare)
        others = (keys for category, keys in self._keys.items() if category not in _MANY_NAMES)
        if bare in self._ordinary.all or any(bare in keys for keys in others):
            return set()
        keys = self._keys.get(answer.category, set())
        short_enough = {key for key in tried if len(key) <= _LONGEST_MISSPELT}
        singulars = {key[:-1] for key in short_enough if key.endswith("s")}
        typed = short_enough if answer.category in TITLES else short_enough | singulars
        return keys.intersection(each for key in typed for each in meant_by(key, self._language))

    def _add(self, each: WordList, category: str) -> None:
        entries = list(each.words() if callable(each.words) else each.words)
        folded = fold_all(entries)
        keys = self._keys.setdefault(category, set())
        keys.update("\n".join(folded).replace(" ", "").split())
        phrases = [line.split() for line in folded if " " in line]
        if category == "screen":
            phrases += (words for entry in entries for words in listed_forms(entry))
            keys.update("".join(words) for words in phrases if words)
        for words in phrases:
            if not is_plain(words):
                keys.update(spellings(words), spellings(without_article(words, self._language)))
        if category == "person":
            found = (name for words in phrases if len(words) > 1 for name in surnames(words))
            (keys if each.common else self._surnames).update(found)
        if each.common:
            self._add_common(entries, category)

    def _add_common(self, entries: Sequence[str], category: str) -> None:
        common = self._common.setdefault(category, {})
        for entry in entries:
            if bare := without_article(fold(entry).split(), self._language):
                self._everyday.add("".join(bare))
                common.setdefault(bare[0][0], []).append(entry)


def _spellings_to_try(answer: Answer) -> set[str]:
    if answer.starts_right:
        return spellings(answer.words) | spellings(answer.bare)
    if "".join(answer.words).startswith(answer.initial):
        # The letter is the article's, so the list must have the article too.
        return spellings(answer.words)
    return set()


@lru_cache(maxsize=4)
def _cached(lists: tuple[WordList, ...], language: str) -> Lexicon:
    return Lexicon(lists, language)

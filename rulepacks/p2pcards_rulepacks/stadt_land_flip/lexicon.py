"""One laptop's word lists in one language, ready to be asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from p2pcards.api import WordList

from .answer import Answer
from .compounds import FIRST_WORDS, is_compound
from .misspellings import meant_by
from .ordinary import ordinary_words
from .people import People, without_honorific
from .spelling import (
    TITLES,
    fold,
    for_all,
    gist,
    given_forms,
    inflections,
    is_plain,
    listed_forms,
    spellings,
    spelt,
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
        self._ordinary_entries: dict[str, set[str]] = {}  # those that are ordinary words, as spelt
        self._gists: set[str] = set()
        self._people = People(language)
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
        if word := self._ordinary_word(answer):
            listed = self._listed_as_spelt(answer, word)
            return listed if listed or word in self._ordinary.frequent else self._by_rule(answer)
        tried = _spellings_to_try(answer)
        return self._listed(answer, tried) or self._by_rule(answer) or self._meant(answer, tried)

    def _ordinary_word(self, answer: Answer) -> str | None:
        """The answer as it is spelt, if it is one ordinary word, with or without an article.

        The rarer of those hold many names, which the lists may spell with other accents.
        """
        if len(answer.bare) != 1:
            return None
        article = "".join(answer.words[:-1])
        word = spelt(answer.text).removeprefix(article)
        may_be_name = answer.category in _MANY_NAMES and answer.bare[0] not in self._ordinary.nouns
        is_ordinary = word in (self._ordinary.frequent if may_be_name else self._ordinary)
        return word if is_ordinary else None

    def _listed_as_spelt(self, answer: Answer, word: str) -> set[str]:
        with_article = "".join(answer.words)
        is_tried = answer.words != answer.bare and with_article in _spellings_to_try(answer)
        if is_tried and with_article in self._keys.get(answer.category, ()):
            return {with_article}
        if not answer.starts_right:
            return set()
        listed = self._ordinary_entries.get(answer.category, set())
        is_proper = answer.category in TITLES or answer.category == "name"
        forms = [] if is_proper or word in listed else self._ordinary.forms[word].split()
        return {fold(each) for each in (word, *forms) if each in listed}

    def _listed(self, answer: Answer, tried: set[str]) -> set[str]:
        keys = self._keys.get(answer.category, set())
        forms = (
            form for key in tried for form in inflections(key, self._language, answer.category)
        )
        return tried & keys or keys.intersection(forms)

    def _by_rule(self, answer: Answer) -> set[str]:
        """What is right although no list has it: a shortened title or name, or a compound."""
        itself = {"".join(answer.bare)}
        if answer.category == "screen":
            return itself if self._is_title(answer) else set()
        if not answer.starts_right:
            return set()
        if answer.category == "person":
            return self._people_named(answer)
        return itself if self._is_compound(answer) else set()

    def _is_title(self, answer: Answer) -> bool:
        keys = self._keys.get("screen", set())
        if answer.starts_right and gist(answer.words) in self._gists:
            return gist(answer.words) not in self._ordinary.frequent
        for words in filter(None, given_forms(answer.text)):
            tried = spellings(words) | spellings(without_article(words, self._language))
            is_found = not keys.isdisjoint(tried if answer.starts_right else spellings(words))
            if is_found and (answer.starts_right or answer.words[0].startswith(answer.initial)):
                return True
        return False

    def _people_named(self, answer: Answer) -> set[str]:
        words = without_honorific(answer.bare)
        key = "".join(words)
        if words != answer.bare and key in self._keys.get("person", ()):
            return {key}
        if self._people.has_surname(key) and key not in self._ordinary.nouns:
            return {key}
        return self._people.named_by(words)

    def _is_compound(self, answer: Answer) -> bool:
        key = "".join(answer.bare)
        if key in self._ordinary and key not in self._ordinary.nouns:  # "genetisch" is no Tisch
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

        A word of another category is no misspelling: a "gazelle" is not Giselle.
        """
        bare = "".join(answer.bare)
        others = (keys for category, keys in self._keys.items() if category not in _MANY_NAMES)
        if bare in self._ordinary or any(bare in keys for keys in others):
            return set()
        keys = self._keys.get(answer.category, set())
        short_enough = {key for key in tried if len(key) <= _LONGEST_MISSPELT}
        singulars = {key[:-1] for key in short_enough if key.endswith("s")}
        typed = short_enough if answer.category in TITLES else short_enough | singulars
        return keys.intersection(each for key in typed for each in meant_by(key, self._language))

    def _add(self, each: WordList, category: str) -> None:
        entries = list(each.words() if callable(each.words) else each.words)
        folded = for_all(fold, entries)
        keys = self._keys.setdefault(category, set())
        keys.update(line.replace(" ", "") for line in folded)
        keys.discard("")
        as_spelt = self._ordinary_entries.setdefault(category, set())
        # Words may be run together, as in "icecream". But Florida is not Flo Rida.
        joinable = [entry for entry in entries if category != "person" or " " not in entry]
        as_spelt.update(self._ordinary.forms.keys() & for_all(spelt, joinable))
        phrases = [line.split() for line in folded if " " in line]
        if category == "screen":
            phrases += (words for entry in entries for words in listed_forms(entry))
            keys.update("".join(words) for words in phrases if words)
            self._gists.update(filter(None, map(gist, phrases)), folded)
        for words in phrases:
            if not is_plain(words):
                keys.update(spellings(words), spellings(without_article(words, self._language)))
        if category == "person":
            self._add_people([words for words in phrases if len(words) > 1], are_common=each.common)
        if each.common:
            self._add_common(entries, category)

    def _add_people(self, names: list[list[str]], *, are_common: bool) -> None:
        """The best known count under their surnames in full, so that those may be misspelt too."""
        for words in names:
            self._people.add(words)
            self._keys["person"].update(surnames(words) if are_common else ())

    def _add_common(self, entries: Sequence[str], category: str) -> None:
        common = self._common.setdefault(category, {})
        for entry in entries:
            if bare := without_article(fold(entry).split(), self._language):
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

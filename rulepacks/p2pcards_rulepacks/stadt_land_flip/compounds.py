"""Answers that are put together from two words, of which no list could hold all.

The last word is the *head*, and says what the thing is: a Heizungsmonteur is a Monteur. Only some
heads make new words freely, and each takes only some kinds of word before it. So there is a cherry
pie, but no chair pie. The heads are model-written.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from .answer import Answer
from .misspellings import meant_by
from .ordinary import ordinary_words
from .spelling import fold, inflections

#: The categories that the first word must be of. For jobs and objects, any noun will do.
FIRST_WORDS = {"food": ("food", "animal"), "plant": ("plant", "food")}
#: What German puts between two words, or drops from the first: Heizung-s-monteur, Kirsch(e)-baum.
_JOINTS = (("s", ""), ("es", ""), ("n", ""), ("en", ""), ("er", ""), ("", "e"), ("", "en"))
_SHORTEST = 3
_LONGEST_HEAD = 20


def is_compound(answer: Answer, may_come_first: Callable[[str], bool]) -> bool:
    def fits(first: str) -> bool:
        stems = _stems(first, answer.language)
        return any(len(stem) >= _SHORTEST and may_come_first(stem) for stem in stems)

    return any(
        _is_head(head, answer) and (fits("".join(firsts)) or all(map(fits, firsts)))
        for firsts, head in _splits(answer)
    )


def _is_head(word: str, answer: Answer) -> bool:
    """A head that stands apart may be misspelt, unless that makes it another word."""
    language = answer.language
    heads = _heads().get((language, answer.category), frozenset())
    forms = inflections(word, language, answer.category)
    if any(form in heads and len(form) <= len(word) for form in forms):  # Denk-mal has no Maler
        return True
    if word != answer.bare[-1] or len(word) > _LONGEST_HEAD:
        return False
    return word not in ordinary_words(language) and not heads.isdisjoint(meant_by(word, language))


def _splits(answer: Answer) -> Iterator[tuple[list[str], str]]:
    """German runs its words together. In English, each word before the head is one of its own."""
    if answer.language == "de":
        key = "".join(answer.bare)
        yield from (([key[:cut]], key[cut:]) for cut in range(_SHORTEST, len(key) - _SHORTEST + 1))
    else:
        words = answer.bare
        yield from ((words[:cut], "".join(words[cut:])) for cut in range(1, len(words)))


def _stems(first: str, language: str) -> list[str]:
    joints = _JOINTS if language == "de" else (("s", ""),)
    return [first, *(first.removesuffix(old) + new for old, new in joints if first.endswith(old))]


@cache
def _heads() -> dict[tuple[str, str], frozenset[str]]:
    file = Path(__file__).with_name("words") / "heads.toml"
    return {
        (language, category): frozenset(fold(heads).split())
        for language, by_category in tomllib.loads(file.read_text("utf-8")).items()
        for category, heads in by_category.items()
    }

"""The words that come with the game. `words/SOURCES.md` says where they are from.

There are lists for each category, and each language's ordinary words, whatever they mean.
"""

import gzip
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from p2pcards.api import WordList

from .cards import CATEGORIES, LETTERS

_WORDS = Path(__file__).with_name("words")
_FOLDER = Path(__file__).with_name("words") / "ordinary"
_COMMONEST = 5000


def read_shipped(tier: str, language: str, category: str) -> list[str]:
    words = []
    for file in (f for at in (language, "any") for f in (_WORDS / tier / at).glob(category + ".*")):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        words += data.decode().splitlines()
    return words


SHIPPED = tuple(
    WordList(
        language, category, partial(read_shipped, tier, language, category), common=tier == "common"
    )
    for language in LETTERS
    for category in CATEGORIES
    for tier in ("common", "more", "open")
)


@dataclass(frozen=True)
class OrdinaryWords:
    """Folded words. All three sets are empty for a language that a pack or a player brings."""

    all: frozenset[str]
    commonest: frozenset[str]
    nouns: frozenset[str]


@cache
def ordinary_words(language: str) -> OrdinaryWords:
    """The file has the commonest word first, and its nouns begin with a capital."""
    file = next((file for file in _FOLDER.iterdir() if file.name == f"{language}.txt.gz"), None)
    text = gzip.decompress(file.read_bytes()).decode() if file else ""
    words = text.lower().split()
    nouns = (word for word, spelt in zip(words, text.split(), strict=True) if word != spelt)
    return OrdinaryWords(frozenset(words), frozenset(words[:_COMMONEST]), frozenset(nouns))

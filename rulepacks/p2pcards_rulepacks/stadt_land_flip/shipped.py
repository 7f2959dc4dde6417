"""The words that come with the game. `words/SOURCES.md` says where they are from."""

import gzip
from functools import partial
from pathlib import Path

from p2pcards.api import WordList

from .cards import CATEGORIES, LETTERS

_WORDS = Path(__file__).with_name("words")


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

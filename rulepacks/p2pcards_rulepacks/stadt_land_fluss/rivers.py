"""The one category that Stadt Land Flip does not have. The lists are model-written."""

import re
from functools import cache, partial
from pathlib import Path

from p2pcards.api import WordList

_RIVER = re.compile(r"^((the|der) )?(river|fluss) (?=\S)|(?<=\S) (river|fluss)$", re.IGNORECASE)


def without_river(answer: str) -> str:
    """The River Thames is the Thames, and counts for T. But the East River keeps its name."""
    bare = _RIVER.sub("", answer)
    return answer if f"{bare} river".casefold() in _named_river() else bare


@cache
def _named_river() -> set[str]:
    return {river.casefold() for river in _read("en")}


def _read(language: str) -> list[str]:
    text = (Path(__file__).with_name("words") / f"rivers-{language}.txt").read_text("utf-8")
    return [word.strip() for word in text.replace("\n", ",").split(",") if word.strip()]


RIVERS = tuple(WordList(language, "river", partial(_read, language)) for language in ("en", "de"))

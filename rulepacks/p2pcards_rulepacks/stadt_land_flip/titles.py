"""The titles of films and series. People may leave out a subtitle, or write a number as a word."""

import re
from collections.abc import Iterator

from .spelling import fold

_NUMBERS = (
    "one eins i",
    "two zwei ii",
    "three drei iii",
    "four vier iv",
    "five funf v",
    "six sechs vi",
    "seven sieben vii",
    "eight acht viii",
    "nine neun ix",
    "ten zehn",
    "eleven elf",
    "twelve zwolf",
    "thirteen dreizehn",
)
_DIGITS = {word: str(n) for n, words in enumerate(_NUMBERS, 1) for word in words.split()}
_DIGITS |= {"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60"}
_BEFORE_NUMBER = frozenset({"part", "teil", "episode", "chapter", "kapitel", "vol", "volume"})
_SUBTITLE = re.compile(r":\s+|\s+[-–—]\s+")
_BRACKETS = re.compile(r"\s*\(.*?\)")


def with_digits(words: list[str]) -> list[str]:
    """`rocky part two` and `rocky ii` both become `rocky 2`."""
    numbered = [_DIGITS.get(word, word) for word in words]
    following = [*numbered[1:], ""]
    return [
        word
        for word, after in zip(numbered, following, strict=False)
        if not (word in _BEFORE_NUMBER and after.isdecimal())
    ]


def listed_forms(title: str) -> Iterator[list[str]]:
    """All that a listed title stands for: itself, its main title, and a subtitle of some length."""
    main, *rest = (with_digits(fold(part).split()) for part in _SUBTITLE.split(title, maxsplit=1))
    yield main
    for subtitle in rest:
        yield main + subtitle
        if len(subtitle) > 1:
            yield subtitle
        if main and main[-1].isdecimal():
            yield main[:-1] + subtitle


def given_forms(answer: str) -> Iterator[list[str]]:
    """What to look up for an answer. No subtitle is checked, since the main title would win alone.

    Without punctuation, a subtitle is known only by its length. It is never a bare number.
    """
    text = _BRACKETS.sub("", answer)
    words = with_digits(fold(text).split())
    yield words
    main = with_digits(fold(_SUBTITLE.split(text)[0]).split())
    yield main
    if main[-1:] == ["1"]:
        yield main[:-1]
    for length in range(2, len(words) - 1):
        if not words[length].isdecimal() and len("".join(words[:length])) >= 8:
            yield words[:length]

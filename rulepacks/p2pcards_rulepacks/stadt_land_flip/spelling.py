"""Forgiving comparison of answers, alike on every laptop and Python version.

That includes the titles of films and series, where people may leave out a subtitle, or write a
number as a word.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from unicodedata import ucd_3_2_0 as unicode  # the one table that no Python release changes

#: Categories of proper names, which have no plurals and may own their article.
TITLES = frozenset({"city", "country", "screen", "person"})

_ARTICLES = {"en": ("the", "a", "an"), "de": ("der", "die", "das", "ein", "eine", "the")}
_PARTICLES = frozenset({"van", "von", "de", "da", "di", "del", "la", "le", "der", "bin", "al"})
_SUFFIXES = frozenset({"jr", "junior", "sr", "i", "ii", "iii", "iv", "v", "viii", "xiv", "xvi"})
#: Words that people write in more than one way, each with what all those ways come to.
_SHORT = {"and": "", "und": "", "n": "", "saint": "st", "sankt": "st", "doctor": "dr"}
_SMALL_WORDS = frozenset(_SHORT).union(*_ARTICLES.values())
_FILLERS = _SMALL_WORDS - {"saint", "sankt", "doctor"} | {"of", "show", "movie", "film", "series"}
_SPECIAL = {"ß": "ss", "ẞ": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "ae", "Ö": "oe", "Ü": "ue"}
_DIGRAPHS = re.compile(r"(?<=[aou])e")

#: Endings that may stand for each other, by language.
_PLURALS = {
    "en": [
        *[("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")],
        *[("ice", "ouse"), ("eese", "oose"), ("eeth", "ooth"), ("i", "us"), ("oxen", "ox")],
    ],
    "de": [
        *[("e", ""), ("n", ""), ("en", ""), ("er", ""), ("s", ""), ("se", ""), ("en", "a")],
        *[("een", "us"), ("en", "um"), ("leute", "mann")],
    ],
}
_FEMININE = [
    *[(ending, male) for ending in ("in", "innen") for male in ("", "e", "er")],
    *[("frau", "mann"), ("frauen", "mann"), ("e", "er")],
]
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


class _Letters(dict[int, str | None]):
    """A `str.translate` table: small letters without accents; all else is a space or nothing."""

    def __missing__(self, code: int) -> str | None:
        self[code] = "".join(map(self._plain, unicode.normalize("NFKD", chr(code)))) or None
        return self[code]

    @staticmethod
    def _plain(char: str) -> str:
        kind = unicode.category(char)
        if char in _SPECIAL or char == "\n":
            return _SPECIAL.get(char, char)
        if kind[0] in "LN":
            return _SPECIAL.get(char.lower(), char.lower())
        return "" if kind[0] == "M" or char in "'’`" else " "


_LETTERS = _Letters()


def fold(text: str) -> str:
    """Drop case, accents and punctuation, and read `ae` as `ä`. Lines stay lines."""
    return _DIGRAPHS.sub("", text.translate(_LETTERS))


def spelt(text: str) -> str:
    """Run together and in small letters, like `key_of`. But `ä` is `ae`, and neither is `a`."""
    text = unicode.normalize("NFC", text)
    for umlaut, written in _UMLAUTS.items():
        text = text.replace(umlaut, written)
    return text.translate(_LETTERS).replace(" ", "")


def key_of(text: str) -> str:
    """Folded and run together."""
    return fold(text).replace(" ", "")


def for_all(change: Callable[[str], str], texts: Sequence[str]) -> list[str]:
    """Apply `fold` or `spelt` to many texts, and return them in no particular order.

    The ASCII ones are changed apart from the rest, because that is far quicker.
    """
    plain = "\n".join([text for text in texts if text.isascii()])
    accented = "\n".join([text for text in texts if not text.isascii()])
    return change(plain).split("\n") + change(accented).split("\n")


def is_plain(words: list[str]) -> bool:
    """Whether there is no article to drop, and only one of the `spellings`."""
    return _SMALL_WORDS.isdisjoint(words)


def without_article(words: list[str], language: str) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in _ARTICLES.get(language, ()) else words


def spellings(words: list[str]) -> set[str]:
    """The words run together: as they are, and as in `Tom & Jerry` or `St Louis`."""
    if len(words) == 1:
        return {"".join(words)}
    return {"".join(words), "".join(_SHORT.get(word, word) for word in words)}


def surnames(words: list[str]) -> Iterator[str]:
    """`vinci` and `davinci`, from `leonardo da vinci`."""
    if len(words) > 1 and words[-1] in _SUFFIXES:
        words = words[:-1]
    yield words[-1]
    if len(words) > 2 and words[-2] in _PARTICLES:
        yield words[-2] + words[-1]


def inflections(key: str, language: str, category: str) -> set[str]:
    """The key, with its singulars, plurals and, for German jobs, its other gender."""
    if category in TITLES or category == "name":
        return {key}
    endings = _PLURALS.get(language, [])
    if (language, category) == ("de", "profession"):
        endings = endings + _FEMININE
    forms = {key}
    for pair in endings:
        for old, new in (pair, pair[::-1]):
            form = key.removesuffix(old) + new
            if key.endswith(old) and min(len(form), len(key)) >= 3:
                forms.add(form)
    return forms


def with_digits(words: list[str]) -> list[str]:
    """`rocky part two` and `rocky ii` both become `rocky 2`."""
    numbered = [_DIGITS.get(word, word) for word in words]
    following = [*numbered[1:], ""]
    return [
        word
        for word, after in zip(numbered, following, strict=False)
        if not (word in _BEFORE_NUMBER and after.isdecimal())
    ]


def gist(words: list[str]) -> str:
    """A title without the words that people add or leave out, as in "Lord of Rings"."""
    return "".join(word for word in words if word not in _FILLERS)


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

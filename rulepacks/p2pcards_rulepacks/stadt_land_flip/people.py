"""Famous people, as players name them: by a surname alone, or not quite as they are listed.

All words here are folded.
"""

from collections.abc import Iterator

from .misspellings import meant_by
from .spelling import surnames

#: What may stand before a name without being part of it.
_HONORIFICS = frozenset(
    {
        *("president", "prasident", "kanzler", "kanzlerin", "senator", "general", "reverend"),
        *("sir", "dame", "lord", "lady", "dr", "doctor", "doktor", "professor", "coach"),
        *("mr", "mrs", "miss", "herr", "frau"),
    }
)
#: In "Catherine of Aragon" and "Ivan the Terrible", the last word is no surname.
_NO_SURNAME_AFTER = frozenset({"of", "the", "der", "die"})
_NICKNAMES = {
    **dict.fromkeys(("bill", "billy", "will", "willie"), "william"),
    **dict.fromkeys(("bob", "bobby"), "robert"),
    **dict.fromkeys(("jim", "jimmy"), "james"),
    **dict.fromkeys(("dick", "rick", "ricky"), "richard"),
    **dict.fromkeys(("ted", "teddy"), "theodore"),
    **dict.fromkeys(("tom", "tommy"), "thomas"),
    **dict.fromkeys(("charlie", "chuck"), "charles"),
    "mike": "michal",  # as Michael is folded
    "dave": "david",
    "steve": "stephen",
    "tony": "anthony",
    "liz": "elizabeth",
}
#: A first name may be cut down to this many letters, as Ben is from Benjamin.
_SHORTEST_PART = 3


class People:
    """The first names that go with each surname."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._first_names: dict[str, list[str]] = {}

    def add(self, words: list[str]) -> None:
        if _NO_SURNAME_AFTER.isdisjoint(words[-2:-1]):
            double = ["".join(words[-2:])] if len(words) > 2 else []  # as in Zeta-Jones
            for surname in {*surnames(words), *double}:
                self._first_names.setdefault(surname, []).append(words[0])

    def has_surname(self, key: str) -> bool:
        return len(key) >= _SHORTEST_PART and key in self._first_names

    def named_by(self, words: list[str]) -> set[str]:
        """Who is meant by a first name and a surname, in either order. A middle name may be any."""
        if len(words) < 2:
            return set()
        found = set(self._matches(words[0], words[1:]))
        return found or set(self._matches(words[-1], words[:-1]) if len(words) == 2 else ())

    def _matches(self, first: str, rest: list[str]) -> Iterator[str]:
        for typed in surnames(rest):
            is_known = typed in self._first_names
            for surname in {typed, *(() if is_known else meant_by(typed, self._language))}:
                listed = self._first_names.get(surname, ())
                yield from (each + surname for each in listed if self._is_same(first, each))

    def _is_same(self, typed: str, listed: str) -> bool:
        short, long = sorted((typed, listed), key=len)
        if len(short) >= _SHORTEST_PART and long.startswith(short):
            return True
        is_nickname = _NICKNAMES.get(typed, typed) == _NICKNAMES.get(listed, listed)
        return is_nickname or listed in meant_by(typed, self._language)


def without_honorific(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in _HONORIFICS else words

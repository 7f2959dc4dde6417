"""Whether two answers are one word, so that a slip or another spelling earns no more points."""

import re
from collections.abc import Collection
from dataclasses import replace

from ..stadt_land_flip.answer import Answer

#: Letters that are written in two ways, as in Delphin and Delfin, or Joghurt and Jogurt.
_VARIANTS = {"ph": "f", "th": "t", "gh": "g", "ck": "k", "dt": "t"}
_VARIANT = re.compile("|".join(_VARIANTS))
_DOUBLE_CONSONANT = re.compile(r"([^aeiou])\1")


def repeat_each_other(one: Answer, other: Answer) -> bool:
    return one.repeats(other) or other.repeats(one)


def forms_of(answer: Answer, entries: Collection[str], languages: Collection[str]) -> set[str]:
    """What an answer comes to, with the `entries` of the lists that it matched.

    Two answers that have a form in common are the same.
    """
    bare = ("".join(replace(answer, language=language).bare) for language in languages)
    return {_as_spoken(key) for key in (*bare, *entries) if key}


def _as_spoken(key: str) -> str:
    plain = _VARIANT.sub(lambda found: _VARIANTS[found[0]], key)
    return _DOUBLE_CONSONANT.sub(r"\1", plain)

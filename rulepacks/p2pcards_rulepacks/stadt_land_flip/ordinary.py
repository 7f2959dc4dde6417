"""Each language's ordinary words, whatever they mean. `words/SOURCES.md` says where they are from.

The judge forgives much in a word that it has never seen, because it may be a slip. An ordinary word
is no slip, and so must be listed just as it is spelt. Otherwise "poet" would pass for a pot, and
"rates" for rats.
"""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .spelling import fold

#: The first so many words of a language are frequent. No rule makes one of those a right answer.
FREQUENT = 10_000
_FOLDER = Path(__file__).with_name("words") / "ordinary"


@dataclass(frozen=True)
class OrdinaryWords:
    """All is empty for a language that a pack or a player brings."""

    #: Each word as `spelt` gives it, with its singular or its other gender, if it has one.
    forms: dict[str, str]
    frequent: frozenset[str]
    nouns: frozenset[str]  #: These are folded.

    def __contains__(self, word: str) -> bool:
        return word in self.forms


@cache
def ordinary_words(language: str) -> OrdinaryWords:
    """The file has the commonest word first, and its nouns begin with a capital.

    A word's other forms follow it on its line.
    """
    file = next((file for file in _FOLDER.iterdir() if file.name == f"{language}.txt.gz"), None)
    text = gzip.decompress(file.read_bytes()).decode() if file else ""
    rows = [line.partition(" ") for line in text.splitlines()]
    forms = {word.lower(): others for word, _, others in rows}
    nouns = "\n".join(word for word, _, _ in rows if word.istitle())
    return OrdinaryWords(forms, frozenset(list(forms)[:FREQUENT]), frozenset(fold(nouns).split()))

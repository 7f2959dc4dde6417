"""Reading WordNet 3.0."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

#: For each category: the senses whose kinds count, and those whose kinds do not.
ROOTS = {
    "animal": (["animal 1"], ["person 1"]),
    "plant": (["plant 2", "fungus 1"], []),
    "food": (["food 1", "food 2", "edible_fruit 1", "edible_nut 1"], ["vitamin 1", "feed 1"]),
    "object": (
        [
            "instrumentality 3",
            "clothing 1",
            "plaything 1",
            "commodity 1",
            "covering 2",
            "adornment 1",
            "sheet 6",
            "block 1",
            "decoration 1",
            "fixture 1",
            "padding 1",
            "publication 1",
        ],
        [],
    ),
    "profession": (
        [
            *("worker 1", "professional 1", "scientist 1", "creator 2", "entertainer 1"),
            *("communicator 1", "engineer 1", "expert 1", "athlete 1", "businessperson 1"),
            *("lawman 1", "administrator 1", "politician 2", "spiritual_leader 1", "operator 2"),
            *("farmer 1", "guard 1", "driver 1"),
        ],
        [],
    ),
}
_PLURALS = (("(?<!s)s$", ""), ("(s|x|z|ch|sh|o)es$", r"\1"), ("ies$", "y"), ("men$", "man"))


class WordNet:
    """WordNet's nouns: each word's senses, and the kinds and instances of each sense."""

    def __init__(self, folder: Path) -> None:
        self.senses = {}
        self.words = {}
        self.kinds = {}
        self.instances = {}
        self.irregular = {plural: rest for plural, *rest in self._rows(folder / "noun.exc")}
        for fields in self._rows(folder / "index.noun"):
            self.senses[fields[0]] = fields[-int(fields[2]) :]
        for fields in self._rows(folder / "data.noun"):
            end = 4 + 2 * int(fields[3], 16)
            self.words[fields[0]] = fields[4:end:2]
            pointers = list(zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=False))
            self.kinds[fields[0]] = [to for kind, to in pointers if kind == "~"]
            self.instances[fields[0]] = [to for kind, to in pointers if kind == "~i"]

    def under(self, roots: Iterable[str]) -> set[str]:
        todo = [self.senses[word][int(n) - 1] for word, n in map(str.split, roots)]
        found = set(todo)
        while todo:
            new = set(self.kinds[todo.pop()]) - found
            found |= new
            todo += new
        return found

    def nouns(self, category: str, depth: Callable[[str], int]) -> Iterator[str]:
        """`depth` says how many of a word's senses count."""
        wanted, unwanted = ROOTS[category]
        for sense in self.under(wanted) - self.under(unwanted):
            for word in self.words[sense]:
                latin_name = (
                    word[0].isupper()
                    and category in ("animal", "plant")
                    and word != self.words[sense][0]
                )
                if sense in self.senses[word.lower()][: depth(word)] and not latin_name:
                    yield word.replace("_", " ")

    def singulars(self, word: str) -> list[str]:
        """The nouns whose plural it is, as English spells its plurals."""
        guesses = [re.sub(plural, singular, word) for plural, singular in _PLURALS]
        nouns = (each for each in (*self.irregular.get(word, ()), *guesses) if each in self.senses)
        return sorted({noun for noun in nouns if noun != word and noun.isalpha() and noun[2:]})

    def is_common_noun(self, word: str) -> bool:
        """Whether its leading sense is spelt with no capital."""
        word = word.lower().replace(" ", "_")
        return any(word in self.words[sense] for sense in self.senses.get(word, [])[:1])

    def people(self) -> Iterator[str]:
        myths = self.under(["spiritual_being 1", "imaginary_being 1"])
        for kind in self.under(["person 1"]) - myths:
            for person in self.instances[kind]:
                yield from (word.replace("_", " ") for word in self.words[person] if "_" in word)

    @staticmethod
    def _rows(file: Path) -> Iterator[list[str]]:
        lines = file.read_text("utf-8").splitlines()
        return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))

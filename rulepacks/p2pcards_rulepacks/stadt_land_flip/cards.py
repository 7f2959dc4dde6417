"""The deck: a category on one side, three letters on the other."""

from collections import Counter
from collections.abc import Mapping, Sequence

from p2pcards.api import Colour, Face, Table

CATEGORIES = (
    "city",
    "country",
    "object",
    "plant",
    "profession",
    "screen",
    "name",
    "animal",
    "food",
    "person",
)
COLOURS = (Colour("blue", "#1d6fd8"), Colour("red", "#d62828"), Colour("yellow", "#f6c90e"))

#: Each letter stands here as often as it should turn up. Those with too few words are left out.
LETTERS: Mapping[str, str] = {
    "en": "AAAABBBBBCCCCCDDDDEEFFFGGGHHHIJJKKLLLLMMMMMNNOPPPPPRRRRSSSSSTTTTVWW",
    "de": "AAAABBBBBCDDDEEEFFFFGGGGHHHIJKKKKKLLLLMMMMMNNOPPPPRRRRSSSSSTTTTUVWWZ",
}


def letters_from(initials: Counter[str]) -> str:
    """Weigh the letters of a language that a pack brings, by how many of its words they start."""
    most = max(initials.values(), default=1)
    return "".join(letter * round(4 * n / most) for letter, n in initials.most_common(20))


def make_deck(
    table: Table, count: int, categories: Sequence[str], letters: str
) -> tuple[list[Face], ...]:
    """The category sides and the letter sides."""
    kinds = len(categories)
    first = table.pick(range(len(categories)))
    fronts = [
        Face(categories[(first + n) % kinds], COLOURS[(n % kinds + n // kinds) % 3])
        for n in range(count)
    ]
    return fronts, [_letter_side(table, letters) for _ in fronts]


def _letter_side(table: Table, letters: str) -> Face:
    parts = []
    for colour in COLOURS:
        parts.append(Face(table.pick(letters), colour))
        letters = letters.replace(parts[-1].label, "")
    return Face("letters", parts=tuple(parts))

"""Players' names."""

import unicodedata
from collections.abc import Collection

from p2pcards.text import clean

MAX_NAME = 16
#: What a laptop without a seat is called, so that its owner's name is free for their phone.
SEATLESS = "Laptop"


def is_name(name: str) -> bool:
    return bool(name) and name == clean(name, MAX_NAME)


def typed_name(typed: str, taken: Collection[str] = ()) -> str:
    """A `free_name` from what someone typed, so that `ë` is one name however it was put together.

    A log is read without this, since the Unicode tables of two Pythons can differ.
    """
    return free_name(unicodedata.normalize("NFC", typed), taken)


def free_name(wish: str, taken: Collection[str] = ()) -> str:
    """`Anna`, or `Anna 2` if there is an `Anna` or an `anna` already."""
    # Commas separate the names in an option, so a name cannot hold one.
    wish = clean(wish.replace(",", " "), MAX_NAME) or "Player"
    stem = clean(wish, MAX_NAME - 3)
    names = [wish, *(f"{stem} {number}" for number in range(2, len(taken) + 3))]
    folded = {name.casefold() for name in taken}
    return next(name for name in names if name.casefold() not in folded)

"""The fields that several formats and messages share, with their limits, and players' names."""

import unicodedata
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from p2pcards.text import clean
from p2pcards_protocol.wire import Line

MAX_SEATS = 24

Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Options = Annotated[tuple[tuple[Line, bool | Number | Line], ...], Meta(max_length=64)]
Pace = Annotated[float, Meta(ge=0, le=100)]
Scores = Annotated[tuple[tuple[Line, Number], ...], Meta(max_length=MAX_SEATS)]

#: A browser's guest goes by an id of this many bytes, which no laptop's key has.
GUEST_ID = 16

GuestId = Annotated[bytes, Meta(min_length=GUEST_ID, max_length=GUEST_ID)]
PersonId = Annotated[bytes, Meta(max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]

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

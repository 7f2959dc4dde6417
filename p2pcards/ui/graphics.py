"""What the terminal and the page both draw: a colour with legible ink on it, and a QR code."""

import re
from functools import lru_cache

from p2pcards.api import Colour

_COLOURLESS = "3a3a3a"


def tint_of(colour: Colour | None) -> bytes:
    """Red, green and blue. A tint that is not of the form `#d62828` is grey."""
    if colour and re.fullmatch(r"#[0-9a-fA-F]{6}", colour.tint):
        return bytes.fromhex(colour.tint[1:])
    return bytes.fromhex(_COLOURLESS)


def is_bright(tint: bytes) -> bool:
    """Whether black reads better on a tint than white does."""
    red, green, blue = tint
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


@lru_cache(maxsize=4)
def qr_rows(link: str) -> tuple[str, ...]:
    """A string for each row, with 1 for a dark square. The blank margin is not included."""
    import segno  # only a table with a page needs it

    code = segno.make_qr(link, error="L")
    return tuple("".join(map(str, row)) for row in code.matrix)

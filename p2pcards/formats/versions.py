"""The one place that picks a format by its version."""

from collections.abc import Mapping
from typing import Protocol

from p2pcards_protocol.wire import WireError

from . import format1, format2, format3
from .bodies import Body
from .spec import BadFileError, GamePart, GameSpec, SavedGame, SpecReader

MAGIC = b"p2pcards game "


class Format(Protocol):
    """What each format's module provides. Its readers raise `WireError`."""

    def read_spec(self, data: bytes) -> GameSpec: ...

    def read_body(self, data: bytes) -> Body: ...

    def write_body(self, body: Body) -> bytes: ...

    def read_saved(self, number: int, data: bytes, read_any_spec: SpecReader) -> SavedGame: ...

    def write_saved(self, saved: SavedGame) -> bytes: ...


_FORMATS: Mapping[int, Format] = {
    format1.NUMBER: format1,
    format2.NUMBER: format2,
    format3.NUMBER: format3,
}


def format_of(number: int) -> Format:
    """Raises `WireError`."""
    if number not in _FORMATS:
        raise WireError("it is from a newer p2pcards")
    return _FORMATS[number]


def read_spec(number: int, data: bytes) -> GameSpec:
    """Raises `WireError`."""
    return format_of(number).read_spec(data)


def read_parts(data: bytes) -> tuple[GamePart, ...]:
    """The ancestors that a game in progress keeps in its file. Raises `WireError`."""
    return format2.read_parts(data, read_spec)


write_parts = format2.write_parts


def write_spec(draft: GameSpec) -> GameSpec:
    """Put a new game's spec into the newest format. Raises `WireError` if it breaks a limit."""
    return format3.read_spec(format3.write_spec(draft))


def write_saved(saved: SavedGame) -> bytes:
    """A game is saved in the format in which it was played."""
    return _header(saved.spec.format) + format_of(saved.spec.format).write_saved(saved)


def read_saved(data: bytes) -> SavedGame:
    """Raises `BadFileError`.

    The game is written again and compared with the file, so that no changed byte goes unnoticed.
    """
    if not data.startswith(MAGIC):
        raise BadFileError("Byte 0: this is not a saved p2pcards game.")
    number = next((n for n in _FORMATS if data.startswith(_header(n))), None)
    if number is None:
        raise BadFileError(
            f"Byte {len(MAGIC)}: the format is unknown. The file is damaged, or it needs a newer"
            " p2pcards."
        )
    start = len(_header(number))
    try:
        saved = format_of(number).read_saved(number, data[start:], read_spec)
    except WireError as error:
        raise BadFileError(
            f"Bytes {start} to {len(data)}: the file is cut or changed; it has {error}."
        ) from None
    written = write_saved(saved)
    if written != data:
        pairs = enumerate(zip(written, data, strict=False))
        place = next((place for place, (ours, theirs) in pairs if ours != theirs), 0)
        raise BadFileError(f"Byte {place}: the file was changed.")
    return saved


def _header(number: int) -> bytes:
    return MAGIC + b"%d\n" % number

"""The pictures on a game's faces, read from its pack on this laptop.

A page gets them as `data:` addresses, inside its sealed connection and all at once. If it fetched
each one as it was needed, anyone on the network could see which cards it had been dealt. A browser
runs no script in a picture that it draws from such an address, and loads nothing for it.
"""

import inspect
from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from p2pcards import limits
from p2pcards.api import Face, Game, PackError
from p2pcards.errors import is_ours

_SVG = "{http://www.w3.org/2000/svg}svg"
#: For each suffix, the media type and what such a file begins with.
KINDS = {
    ".svg": ("image/svg+xml", b""),
    ".png": ("image/png", b"\x89PNG"),
    ".jpg": ("image/jpeg", b"\xff\xd8\xff"),
    ".jpeg": ("image/jpeg", b"\xff\xd8\xff"),
    ".webp": ("image/webp", b"RIFF"),
}


@dataclass(frozen=True)
class Pictures:
    """Each is named by its path, as a face gives that."""

    addresses: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)  #: Why one cannot be shown.


def pictures_on(faces: Iterable[Face], rules: type[Game]) -> Pictures:
    names = tuple({face.picture: None for face in faces if face.picture})
    return _read_all(names, rules.__mro__)


@lru_cache(maxsize=64)
def _read_all(names: tuple[str, ...], classes: tuple[type, ...]) -> Pictures:
    pictures = Pictures()
    room = limits.PICTURES << 20
    for name in names:
        try:
            media_type, data = _read(name, _folders_of(classes), room)
        except PackError as error:
            pictures.problems[name] = str(error)
        else:
            room -= len(data)
            pictures.addresses[name] = f"data:{media_type};base64,{b64encode(data).decode()}"
    return pictures


def _folders_of(classes: Iterable[type]) -> list[Path]:
    """Those of the game, of the games that it derives from, and of its house rules."""
    files = []
    for part in classes:
        with suppress(TypeError, OSError):  # it has no file
            files.append(inspect.getfile(part))
    return [Path(file).resolve().parent for file in files if not is_ours(file)]


def _read(name: str, folders: Iterable[Path], room: int) -> tuple[str, bytes]:
    """Raises `PackError`."""
    try:
        file = _find(name, folders)
        if file.stat().st_size > room:
            raise PackError(f"is too large: a game's pictures may take {limits.PICTURES} MB in all")
        data = file.read_bytes()
    except (OSError, ValueError) as error:  # a path with a null in it is a ValueError
        raise PackError(f"cannot be read: {error}") from None
    media_type, start = KINDS.get(file.suffix.lower(), ("", b""))
    if not (media_type and (data.startswith(start) if start else _is_svg(data))):
        raise PackError(
            "is not an SVG, PNG, JPEG or WebP picture, or not the one that its name says"
        )
    return media_type, data


def _find(name: str, folders: Iterable[Path]) -> Path:
    """Raises `PackError`."""
    files = {folder: (folder / name).resolve() for folder in folders}
    inside = [file for folder, file in files.items() if file.is_relative_to(folder)]
    if files and not inside:
        raise PackError("lies outside the pack's folder")
    for file in inside:
        if file.is_file():
            return file
    raise PackError("is missing from the pack's folder")


def _is_svg(data: bytes) -> bool:
    try:
        return ElementTree.fromstring(data).tag == _SVG
    except (ElementTree.ParseError, ValueError, LookupError):  # the others are for encodings
        return False

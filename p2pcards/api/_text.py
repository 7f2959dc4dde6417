"""Words that each laptop puts into its own language, and reading them from files."""

import io
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._hooks import PackError

_MAX_MEGABYTES = 4


@dataclass(init=False, slots=True)
class Text:
    """A message id and its arguments.

    An id without a translation stands for itself, so `Text("{name} wins", name=seat)` needs no
    catalogue. `{count:card|cards}` picks the singular or the plural.
    """

    id: str
    args: dict[str, Any]

    def __init__(self, id: str, /, **args: object) -> None:
        self.id = id
        self.args = args


def read_texts(folder: Path) -> dict[str, dict[str, str]]:
    """Read `en.toml`, `de.toml` and so on from a folder, for `Game.texts`."""
    files = (file for file in sorted(folder.glob("[!.]*")) if file.suffix.lower() == ".toml")
    return {file.stem.lower(): _read_catalogue(file) for file in files}


def _read_catalogue(file: Path) -> dict[str, str]:
    try:
        return read_toml(file, _MAX_MEGABYTES)
    except UnicodeDecodeError:
        raise PackError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise PackError(f"{file} cannot be read: {error}") from None


def read_toml(file: Path, megabytes: int) -> dict[str, Any]:
    """In any kind of Unicode, and with any line ends. Raises `OSError` or `ValueError`."""
    data = read_limited(file, megabytes)
    return tomllib.loads(io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read())


class FileTooLargeError(OSError):
    """A file is past the limit for its kind."""

    def __init__(self, megabytes: int) -> None:
        super().__init__(None, f"it is larger than {megabytes} MB, the limit for such a file")

    def __str__(self) -> str:
        return str(self.strerror)


def check_size(file: Path, megabytes: int) -> None:
    """Raises `OSError`."""
    if file.stat().st_size > megabytes << 20:
        raise FileTooLargeError(megabytes)


def read_limited(file: Path, megabytes: int) -> bytes:
    """Raises `OSError`. A device or a pipe has no size, so it is read only up to the limit."""
    check_size(file, megabytes)
    with file.open("rb") as stream:
        data = stream.read((megabytes << 20) + 1)
    if len(data) > megabytes << 20:
        raise FileTooLargeError(megabytes)
    return data

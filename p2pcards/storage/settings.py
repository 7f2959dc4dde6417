"""`settings.json`: the name, the language and the last choices."""

import json
from pathlib import Path
from typing import Any

import msgspec

from p2pcards import limits
from p2pcards.errors import UserError
from p2pcards.locality import SETTINGS_FILE, SETTINGS_MEGABYTES

from .home import Home, write_whole

FORMAT = 1


class Settings(msgspec.Struct):
    """What a player chose last time. A field that the file lacks has its default."""

    format: int = FORMAT
    name: str = ""
    language: str = ""  #: Empty follows the system's.
    bell: bool = True
    sort: bool = True
    game: str = "uno-flip"
    options: dict[str, dict[str, bool | int | str]] = msgspec.field(default_factory=dict)

    @classmethod
    def load(cls, home: Home) -> "Settings":
        file = _file(home)
        try:
            settings = msgspec.convert(_read(file), cls, strict=False)
        except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
            raise UserError(
                "Cannot read {file}: {why}. Correct or delete it.", file=str(file), why=str(error)
            ) from None
        if settings.format > FORMAT:
            raise UserError("{file} is from a newer p2pcards. Update p2pcards.", file=str(file))
        return settings

    def save(self, home: Home) -> None:
        text = json.dumps(msgspec.to_builtins(self), indent=2, ensure_ascii=False)
        write_whole(_file(home), f"{text}\n".encode(errors="replace"))


def _file(home: Home) -> Path:
    return home.path / SETTINGS_FILE


def _read(file: Path) -> Any:
    data = limits.read_limited(file, SETTINGS_MEGABYTES) if file.exists() else b""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252")
    read = json.loads(text.lstrip("\ufeff").strip() or "{}")
    return {key.lower(): value for key, value in read.items()} if isinstance(read, dict) else read

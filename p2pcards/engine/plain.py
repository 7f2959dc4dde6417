"""Turning what games and players say into plain values."""

import re
from collections.abc import Mapping
from typing import Any

from p2pcards.api import Colour, Face, Text

MAX_TEXT = 80

# Spelt out, not looked up by Unicode category, so that every Python version agrees.
_BLANKS = re.compile(r"[\t-\r \x85\xa0\u2028\u2029]+")
_CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\uffff\U000e0000-\U000e007f]"
)


def clean(text: str, limit: int = MAX_TEXT) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("", _BLANKS.sub(" ", text)).strip(" ")[:limit].rstrip(" ")


def jsonable(value: object) -> Any:
    """An event's argument as JSON values, in no particular language."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Colour():
            return value.name
        case Face():
            face = {"label": value.label, "colour": jsonable(value.colour)}
            return face | {"parts": jsonable(value.parts)} if value.parts else face
        case Text():
            return {"id": value.id, "args": jsonable(value.args)}
        case Mapping():
            return {str(key): jsonable(item) for key, item in value.items()}
        case list() | tuple():
            return [jsonable(item) for item in value]
    raise TypeError(f"a {type(value).__name__} cannot be shown to players")

"""Messages that are in no language yet.

A game's message is a `Text`, which is looked up by its id in the game's own catalogues. One of the
program's own sentences is a `Phrase`. Both are put into words by `ui/translator.py`, at the very
end, so that each screen at a table can have a language of its own.
"""

from collections.abc import Mapping
from typing import Any

from p2pcards.api import Colour, Face, Text


class Phrase(Text):
    """One of the program's own sentences, or a part of one. Its id is its English text."""

    def __str__(self) -> str:
        return self.id.format(**self.args)


class TextOr(Text):
    """A game's message, or the argument `otherwise` if the game has no message with that id."""


def jsonable(value: object) -> Any:
    """A message or one of its arguments as plain JSON values, in no particular language."""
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

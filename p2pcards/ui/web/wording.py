"""Putting a snapshot into a page's language.

The page gets the very snapshot that the terminal draws, as JSON with the same names. It has no
translator, so each message is replaced by its text on the way. A few types need more than that,
such as a face, which brings its name and its symbol. `WORDED_AS` lists what stands in for them.

A game's messages mean something only with that game's catalogues. So a struct that has an `info`
is worded with the texts of the game that this names, and so is everything within it.
"""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from p2pcards.api import Banner, Colour, Face, Look, Mood, Text
from p2pcards.session.snapshot import GameInfo, Invitation
from p2pcards.ui.graphics import is_bright, qr_rows, tint_of
from p2pcards.ui.translator import Translator

from .messages import Change, News, ToPage


class WordedColour(Struct):
    """A colour, with all that it takes to draw it."""

    name: str
    symbol: str
    tint: str
    is_bright: bool


class WordedFace(Struct):
    """One side of a card."""

    name: str  #: In full, for screen readers.
    label: str
    symbol: str
    colour: WordedColour | None
    parts: "list[WordedFace]"
    look: Look | None
    picture: str  #: Its key in the view's `pictures`.


class WordedBanner(Struct):
    """An announcement in the middle of the table."""

    above: str
    word: str
    below: str
    rows: list[list[str]]
    mood: Mood | None


class WordedGameInfo(Struct):
    """An installed game."""

    id: str
    title: str
    players: str
    most_players: int
    lesson: list[str]


class WordedInvitation(Struct):
    """Where a browser can sit down, with the squares of the QR code."""

    link: str
    address: str
    rows: tuple[str, ...]


class WordedRange(Struct):
    """The whole numbers from `min` to `max`."""

    min: int
    max: int
    step: int


WORDED_AS: Mapping[type, type] = {
    Text: str,
    Colour: WordedColour,
    Face: WordedFace,
    Banner: WordedBanner,
    GameInfo: WordedGameInfo,
    Invitation: WordedInvitation,
    range: WordedRange,
}
#: In a game of hidden roles, news is padded to a multiple of this. Nearly all of it is shorter.
_PADDED_BYTES = 1 << 14
_UNWORDED = (str, int, float, Enum, type(None))


class Wording:
    """Words values in one language, and with one game's texts."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self._faces: dict[Face, WordedFace] = {}
        self._games: dict[str, tuple[GameInfo, Wording]] = {}

    def json(self, message: ToPage) -> bytes:
        """News is in words already, since its changes were worded as they were found."""
        if not isinstance(message, News):
            return msgspec.json.encode(self.of(message))
        json = msgspec.json.encode(message)
        return json + b" " * (-len(json) % _PADDED_BYTES) if message.is_padded else json

    def of(self, value: object) -> object:
        """The value as the page gets it, ready to be written as JSON."""
        if isinstance(value, _UNWORDED):
            return value
        _ = self.translator
        match value:
            case Text():
                return _.say(value)
            case Face():
                return self._face(value)
            case tuple() | list() | frozenset():
                return [self.of(item) for item in value]
            case Colour():
                return self._colour(value)
            case Banner(above, word, below, rows, mood):
                cells = [_.cells(row) for row in rows]
                return WordedBanner(_.say(above), _.show(word), _.say(below), cells, mood)
            case GameInfo(id, title, players):
                lesson = self._of_game(value).translator.lesson()
                return WordedGameInfo(id, title, _.seats_wanted(players), players[-1], lesson)
            case Invitation(link, address):
                return WordedInvitation(link, address, qr_rows(link))
            case range():
                return WordedRange(value[0], value[-1], value.step)
            case Mapping():
                return {str(key): self.of(item) for key, item in value.items()}
            case Struct():
                return self._struct(value)
        raise TypeError(f"a {type(value).__name__} cannot be sent to a page")

    def changes(self, old: object, new: object, path: tuple[str | int, ...]) -> Iterator[Change]:
        """The smallest parts that differ between two values, so that a slow link carries little."""
        if old == new:
            return
        if isinstance(old, Struct) and isinstance(new, Struct) and _is_alike(old, new):
            within = self._within(new)
            for (name, before), (_name, now) in zip(_parts(old), _parts(new), strict=True):
                yield from within.changes(before, now, (*path, name))
        elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
            for place, (before, now) in enumerate(zip(old, new, strict=True)):
                yield from self.changes(before, now, (*path, place))
        else:
            yield Change(path, self.of(new))

    def _of_game(self, info: GameInfo) -> "Wording":
        if info.id not in self._games or self._games[info.id][0] != info:
            self._games[info.id] = (info, Wording(self.translator.for_game(info.texts)))
        return self._games[info.id][1]

    def _within(self, struct: Struct) -> "Wording":
        info = getattr(struct, "info", None)
        return self._of_game(info) if info else self

    def _struct(self, struct: Struct) -> dict[str, object]:
        within = self._within(struct)
        worded = {name: within.of(part) for name, part in _parts(struct)}
        config = struct.__struct_config__
        return {config.tag_field: config.tag, **worded} if config.tag_field else worded

    def _face(self, face: Face) -> WordedFace:
        _ = self.translator
        if face not in self._faces:
            self._faces[face] = WordedFace(
                name=_.face(face),
                label=_.say(face.label),
                symbol=_.symbol(face.label),
                colour=self._colour(face.colour) if face.colour else None,
                parts=[self._face(part) for part in face.parts],
                look=face.look,
                picture=face.picture,
            )
        return self._faces[face]

    def _colour(self, colour: Colour) -> WordedColour:
        _ = self.translator
        tint = tint_of(colour)
        return WordedColour(
            _.say(colour.name), _.symbol(colour.name), f"#{tint.hex()}", is_bright(tint)
        )


def _is_alike(old: Struct, new: Struct) -> bool:
    """Whether two structs are worded field by field, and with the same game's texts."""
    is_same_game = getattr(old, "info", None) == getattr(new, "info", None)
    return type(old) is type(new) and type(new) not in WORDED_AS and is_same_game


def _parts(struct: Struct) -> Iterator[tuple[str, object]]:
    """A struct's fields, under their names in JSON."""
    for name, json_name, takes_ids in _fields_of(type(struct)):
        value = getattr(struct, name)
        yield json_name, Text(value) if takes_ids and isinstance(value, str) else value


@cache
def _fields_of(kind: type[Struct]) -> list[tuple[str, str, bool]]:
    """In a field that takes a `Text` or a string, the string is the id of a game's message."""
    messages = (Text | str, Text | str | None)
    return [(each.name, each.encode_name, each.type in messages) for each in fields(kind)]

"""The record of what happened, as games tell it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from p2pcards.api import Colour, Event, Face, Mood, Text
from p2pcards.language import jsonable

from .cards import Card, Pile
from .seats import Seat

#: The types whose values are shown as they are.
PLAIN = frozenset({str, int, bool, float, type(None), Face, Colour})


def freeze(value: object, read: Callable[[Card], Face | None] = lambda card: card.face) -> Any:
    """Copy a value so that later play cannot change it. Seats become names, and cards faces."""
    if type(value) in PLAIN:
        return value
    match value:
        case Seat():
            return value.name
        case Card():
            return read(value)
        case Text():
            return Text(value.id, **freeze(value.args, read))
        case Mapping():
            return {key: freeze(item, read) for key, item in value.items()}
        case list() | tuple() | Pile():
            return [freeze(item, read) for item in value]
        case str() | int() | Face() | Colour():
            return value
    raise TypeError(f"a {type(value).__name__} cannot be shown to players")


class EventLog:
    """All that a game has told its players, in order. Public events are numbered from 1."""

    def __init__(self) -> None:
        #: Each event, and the one seat that it is for, if it is not for all.
        self.entries: list[tuple[Event, int | None]] = []
        self.count = 0  #: Of the public ones.
        self._feats: dict[str, tuple[float, Text]] = {}

    @property
    def recap(self) -> list[Text]:
        """The largest feat of each kind."""
        return [told for _size, told in self._feats.values()]

    def __len__(self) -> int:
        return len(self.entries)

    def say(
        self, kind: str, name: str | None, args: Mapping[str, object], mood: Mood | None = None
    ) -> None:
        self.count += 1
        is_plain = PLAIN.issuperset(map(type, args.values()))
        frozen = dict(args) if is_plain else {key: freeze(each) for key, each in args.items()}
        self.entries.append((Event(self.count, kind, name, frozen, mood), None))

    def feat(self, size: float, kind: str, name: str | None, args: Mapping[str, object]) -> None:
        if kind not in self._feats or size > self._feats[kind][0]:
            self._feats[kind] = (size, Text(kind, **{"seat": name, **freeze(args)}))

    def whisper(self, seat: Seat, kind: str, args: Mapping[str, object]) -> None:
        self.entries.append((Event(None, kind, seat.name, args), seat.index))

    def heard_by(self, seat: int | None, start: int = 0) -> list[Event]:
        return [event for event, to in self.entries[start:] if to is None or to == seat]

    def digest(self) -> str:
        """A hash of the public events, the same in every language."""
        told = [(event.kind, event.seat, event.args) for event in self.heard_by(None)]
        return hashlib.sha256(json.dumps(told, default=jsonable).encode()).hexdigest()

"""Keeping one page up to date with its table.

Each event is a JSON object of *parts*, such as `room` and `game`. A part is sent whole, and only
when it has changed. Nothing is queued for a page that reads slowly: it skips to the latest.
"""

from p2pcards.api import Event
from p2pcards.session.events import ChatLine, GameStarted, Notice, Refusal
from p2pcards.session.laptop import Laptop
from p2pcards.session.person import Person
from p2pcards.session.snapshot import RoomSnapshot, Snapshot
from p2pcards.ui.qr import qr_rows
from p2pcards.ui.sentences import short_link
from p2pcards.ui.translator import Translator

from .game_json import GameJson, Json
from .room_json import door_json, lesson_json, room_json

_MAX_NEWS = 40


class Teller:
    """What one page has been told so far."""

    def __init__(self, laptop: Laptop, person: Person, translator: Translator) -> None:
        self._person = person
        self._laptop = laptop
        self._translator = translator
        self._game: GameJson | None = None
        self._room: RoomSnapshot | None = None
        self._cursor = 0
        self._told: Json = {}

    def news(self) -> Json:
        """The parts that have changed, and what has happened since the last time."""
        is_first = not self._told
        lines = self._lines(is_first=is_first)
        table = self._person.snapshot()
        parts = self._parts(table)
        changed = {k: v for k, v in parts.items() if k not in self._told or self._told[k] != v}
        self._told |= changed
        if is_first:
            changed["isFirst"] = True
        if lines:
            changed["lines"] = lines
        if table.game:
            changed["clock"] = table.game.clock
        return changed

    def _parts(self, table: Snapshot) -> Json:
        _ = self._translator
        parts: Json = {"game": self._game.game(table.game) if self._game and table.game else None}
        if table.room and table.room is not self._room:
            self._room = table.room
            parts["room"] = room_json(self._laptop, table.room, _)
            parts["lesson"] = lesson_json(table.room, _)
        parts["door"] = door_json(table, _)
        link = table.invitation
        parts["invitation"] = {
            "link": link,
            "address": short_link(link),
            "rows": qr_rows(link) if link else (),
        }
        return parts

    def _lines(self, *, is_first: bool) -> list[Json]:
        """A page that has just come is told the latest lines, but not of old refusals."""
        events = self._person.events(self._cursor)
        self._cursor += len(events)
        lines: list[Json] = []
        for place, event in enumerate(events):
            match event:
                case GameStarted():
                    self._game = GameJson(self._translator.for_game(event.info.texts))
                    lines = [line for line in lines if line["kind"] == "chat"]
                    lines.append({"kind": "start", "text": self._start_text(event)})
                case ChatLine(name, text):
                    lines.append({"kind": "chat", "name": name, "text": text})
                case Event() if self._game and place >= len(events) - _MAX_NEWS:
                    lines.append(self._game.line(event))
                case Refusal(why) | Notice(why) if not is_first:
                    lines.append({"kind": "notice", "text": self._translator.say(why)})
        return lines

    def _start_text(self, started: GameStarted) -> str:
        _ = self._translator
        if started.goes_on:
            return _("The game goes on from the same scores, with a new deal.")
        return _("The game begins.")

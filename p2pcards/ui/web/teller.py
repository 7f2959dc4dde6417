"""Keeping one page up to date with one person's snapshot.

The first news holds the whole snapshot, and each later one holds the parts that have changed.
Nothing is queued for a page that reads slowly: it skips to the latest snapshot.
"""

from dataclasses import dataclass

from p2pcards.api import Event
from p2pcards.session.client import Client
from p2pcards.session.snapshot import (
    ChatLine,
    Failure,
    GameStarted,
    Notice,
    Refusal,
    Snapshot,
    is_alarm,
    message_of,
)
from p2pcards.ui.translator import Translator

from .messages import Line, News
from .wording import Wording

#: A page that has fallen behind is told only so many of a game's latest events.
_MAX_EVENTS = 40


@dataclass
class Teller:
    """What one page has been told so far."""

    client: Client
    translator: Translator  #: It has the texts of the game whose events are being told.
    _told: Snapshot | None = None
    _events_told: int = 0

    def __post_init__(self) -> None:
        self._wording = Wording(self.translator)

    def news(self) -> News:
        before = self._told
        self._told = self.client.snapshot
        return News(
            is_first=before is None,
            changes=tuple(self._wording.changes(before, self._told, ())),
            lines=tuple(self._lines(is_first=before is None)),
            race_ms=self.client.race_ms(),
        )

    def _lines(self, *, is_first: bool) -> list[Line]:
        """A page that has just come is told the latest lines, but not of old refusals."""
        events = self.client.feed.events[self._events_told :]
        self._events_told += len(events)
        lines: list[Line] = []
        for place, event in enumerate(events):
            _ = self.translator
            match event:
                case GameStarted(info, going_on=going_on):
                    self.translator = _.for_game(info.texts)
                    lines = [line for line in lines if line.kind == "chat"]
                    lines.append(Line("start", _.say(going_on) or _("The game begins.")))
                case ChatLine(name, text):
                    lines.append(Line("chat", text, name))
                case Event() if place >= len(events) - _MAX_EVENTS:
                    text = _.say(message_of(event))
                    lines.append(
                        Line("alarm" if is_alarm(event) else "event", text, "", event.mood)
                    )
                case Refusal(why) | Notice(why) | Failure(why) if not is_first:
                    lines.append(Line("notice", _.say(why)))
        return lines

"""Keeping one page up to date with one person's snapshot.

The first news holds the whole snapshot, and each later one holds the parts that have changed.
Nothing is queued for a page that reads slowly: it skips to the latest snapshot.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import trio

from p2pcards.api import Event, Text
from p2pcards.session.client import Client
from p2pcards.session.snapshot import (
    ChatLine,
    Choice,
    GameStarted,
    Notice,
    Refusal,
    Snapshot,
    is_alarm,
    message_of,
)
from p2pcards.ui.coach import Coach
from p2pcards.ui.translator import LANGUAGES, Translator

from .messages import Follow, Greeting, Line, News, ToPage
from .sealing import SealedChannel
from .wording import Wording
from .words import OWNERS_WORDS, WORDS

#: A page that has fallen behind is told only so many of a game's latest events.
_MAX_EVENTS = 40
#: The most seconds between two messages. From them, a page knows that its laptop is there.
LONGEST_SILENCE = 0.5
#: Some Safaris hand a chunk to the page only when the next arrives, so an empty one follows news.
NUDGE_AFTER = 0.02

#: Sends one message. With None it sends a blank line, which the page skips.
Tell = Callable[[ToPage | None], Awaitable[None]]
#: Tells one connection its messages, until the page has gone or is turned away.
Stream = Callable[[Tell], Awaitable[None]]


@dataclass(eq=False)
class Call:
    """One sealed connection, and what its page has said of itself."""

    channel: SealedChannel
    follow: Follow
    address: str
    translator: Translator


def greeting(_: Translator, *, is_for_owner: bool = False) -> Greeting:
    """A phone is spared the words that only the owner's screens have."""
    languages = tuple(Choice(id, Text(name)) for id, name in LANGUAGES.items())
    phrases = WORDS | OWNERS_WORDS if is_for_owner else WORDS
    return Greeting(_.language, languages, {key: _.say(each) for key, each in phrases.items()})


@dataclass
class Teller:
    """What one page has been told so far."""

    client: Client
    translator: Translator  #: It has the texts of the game whose events are being told.
    _told: Snapshot | None = None
    _coach: Coach | None = None

    def __post_init__(self) -> None:
        self._wording = Wording(self.translator)
        self._events_told = self.client.feed.first_at_table

    async def tell_news(self, tell: Tell) -> None:
        """Tell what is new, and wait until there is more or it is time for a sign of life."""
        changed = self.client.feed.changed
        news = self.news()
        await tell(news)
        if news.changes or news.lines:
            await _wait_for(changed, NUDGE_AFTER)
            if not changed.is_set():
                await tell(None)
        await _wait_for(changed, LONGEST_SILENCE)

    def news(self) -> News:
        before = self._told
        self._told = self.client.snapshot
        changes = tuple(self._wording.changes(before, self._told, ()))
        lines = (*self._lines(is_first=before is None), *self._tips())
        game = self.client.table.game
        is_padded = bool((changes or lines) and game and game.view.has_roles)
        return News(before is None, changes, lines, self.client.race_ms(), is_padded)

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
                    self._coach = Coach(self.translator)
                    lines = [line for line in lines if line.kind == "chat"]
                    lines.append(Line("start", _.say(going_on) or _("The game begins.")))
                case ChatLine(name, text):
                    lines.append(Line("chat", text, name))
                case Event() if place >= len(events) - _MAX_EVENTS:
                    text = _.say(message_of(event))
                    lines.append(
                        Line("alarm" if is_alarm(event) else "event", text, "", event.mood)
                    )
                case Refusal(why) | Notice(why) if not is_first:
                    lines.append(Line("notice", _.say(why)))
        return lines

    def _tips(self) -> list[Line]:
        game = self.client.table.game
        if game and game.is_practice and self._coach and self._coach.look(game.view):
            return [Line("tip", self._coach.tip)]
        return []


async def _wait_for(event: trio.Event, seconds: float) -> None:
    with trio.move_on_after(seconds):
        await event.wait()

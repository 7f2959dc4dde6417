"""The owner's stay on their own page: who counts as the owner, and whether they are there.

A browser becomes the owner's by showing a ticket, which is then used up. From then on it is known
by its key, until the program ends. Of several tabs, the latest is live.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import trio

from p2pcards.language import Phrase
from p2pcards.session.client import Client, Program
from p2pcards.session.commands import Quit, read_command
from p2pcards.ui.translator import Translator

from .messages import Order, Replaced, Report, TurnedAway
from .orders import Progress
from .teller import Call, Stream, Tell, Teller, greeting

#: The seconds without a page after which its owner is away. A reload takes less.
_AWAY = 2.0
#: A browser that has to start first is given so many seconds more.
_FIRST_OPENING = 15.0
#: With no page and no company for so many seconds, the program ends.
_FORGOTTEN = 300.0
_LOOK_EVERY = 0.5
_LAST_WORD = 1.0


class Tickets(Protocol):
    """The secrets with which a browser can show that it is the owner's."""

    def tickets(self) -> Sequence[bytes]: ...

    def use_up(self, ticket: bytes) -> None: ...


@dataclass(eq=False)
class OwnerVisits:
    """The `Reception` of the owner's page."""

    program: Program
    tickets: Tickets
    _name: str = field(default_factory=secrets.token_hex)
    _owners: set[bytes] = field(default_factory=set)  #: The keys of their browsers.
    _live: Call | None = None
    _progress: Progress = field(default_factory=Progress)
    _goodbye: Phrase | None = None

    def __post_init__(self) -> None:
        self.client = Client(self.program)

    def name(self) -> str:
        return self._name

    def link_secrets(self) -> Sequence[bytes]:
        return self.tickets.tickets()

    def receive(self, call: Call) -> Stream:
        """The ticket is used up at once, before another request can show it."""
        if call.channel.has_secret:
            self.tickets.use_up(call.channel.secret)
            self._owners.add(call.channel.browser)
        return partial(self._host, call)

    def live(self, channel: bytes) -> Call | None:
        return self._live if self._live and self._live.channel.id == channel else None

    def obey(self, call: Call, report: Report) -> dict[int, str]:
        _ = Translator(self.client.laptop.language) if report.orders else call.translator
        return self._progress.obey(call.follow.page, report.orders, self._carry_out, _)

    async def mind_absence(self) -> None:
        """Tell the program whether its owner is there, and end it once it has been forgotten."""
        away_from = trio.current_time() + _FIRST_OPENING
        last_needed = trio.current_time()
        while trio.current_time() - last_needed < _FORGOTTEN:
            await trio.sleep(_LOOK_EVERY)
            now = trio.current_time()
            if self._live:
                away_from = now + _AWAY
            if self._live or self.program.has_company:
                last_needed = now
            self.program.note_owner(is_there=now < away_from)
        self.client.do(Quit())

    async def say_goodbye(self, why: Phrase) -> bool:
        """Returns whether there was a page to tell."""
        was_open = self._live is not None
        self._goodbye = why
        self.client.feed.publish()
        with trio.move_on_after(_LAST_WORD):
            await self.client.feed.until(lambda: self._live is None)
        return was_open

    def _carry_out(self, order: Order) -> None:
        self.client.do(read_command(order.command))

    async def _host(self, call: Call, tell: Tell) -> None:
        if call.channel.browser not in self._owners:
            why = Phrase("This address has been used already. Start p2pcards again, for a new one.")
            await tell(greeting(call.translator))
            await tell(TurnedAway(call.translator.say(why), "none"))
            return
        self._live = call
        self.program.laptop.browser_language = call.translator.language
        self.program.note_owner(is_there=True)
        self.program.refresh()
        try:
            await self._keep_telling(call, tell)
        finally:
            if self._live is call:
                self._live = None
                self.client.feed.publish()

    async def _keep_telling(self, call: Call, tell: Tell) -> None:
        """A change of language starts the telling afresh."""
        teller = None
        while self._live is call and self._goodbye is None:
            language = self.client.laptop.language
            if teller is None or teller.translator.language != language:
                teller = Teller(self.client, Translator(language))
                await tell(greeting(teller.translator, is_for_owner=True))
            await teller.tell_news(tell)
        why = Translator(self.client.laptop.language).say(self._goodbye)
        await tell(TurnedAway(why, "none") if self._goodbye else Replaced())

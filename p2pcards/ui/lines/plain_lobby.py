"""The lobby of `--plain`: a numbered list of all that the full screen's offers."""

from collections.abc import Awaitable, Callable
from functools import partial

import trio

from p2pcards.session.finding import FoundTable, find_table, parse_address
from p2pcards.session.games import installed_games, practice_plan, usual_plan
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.unfinished import UnfinishedGame
from p2pcards.ui.sentences import is_yes, unfinished_label
from p2pcards.ui.translator import Translator

from .plain_client import say
from .stdin import Lines

#: What to call it, and what it does, which is mostly to get to a table.
_Choice = tuple[str, Callable[[], Awaitable[Session | None]]]


class PlainLobby:
    """Lists the tables and the games, and does what a typed number or address asks for."""

    def __init__(self, laptop: Laptop, lines: Lines) -> None:
        self._laptop = laptop
        self._lines = lines
        self._discovery = laptop.discovery
        self._translator = Translator(laptop.settings.language)

    async def run(self) -> Session | None:
        """Until the player gets to a table, or quits."""
        _ = self._translator
        await trio.sleep(0.5)  # for the tables to answer
        while True:
            offered = {str(number): choice for number, choice in enumerate(self._choices(), 1)}
            say(*(f"{number}. {label}" for number, (label, _act) in offered.items()))
            say(_("Type a number or a table's address, just Enter to look again, or /quit."))
            if (line := await anext(self._lines, "/quit")) == "/quit":
                return None
            if parse_address(line):
                return await self._join(await find_table(self._discovery, line))
            if line in offered and (session := await offered[line][1]()):
                return session

    def _choices(self) -> list[_Choice]:
        _ = self._translator
        laptop = self._laptop
        found: list[_Choice] = []
        for table in self._discovery.tables:
            label = _(
                "Sit down at {table}: {game}", table=table.listing.name, game=table.listing.title
            )
            found.append((label, partial(self._join, table)))
        for unfinished in laptop.unfinished():
            label = unfinished_label(unfinished, _)
            found.append((_("Go back to {game}", game=label), partial(laptop.resume, unfinished)))
            found.append((_("Give up {game}", game=label), partial(self._give_up, unfinished)))
        for game, info in installed_games(laptop).items():
            title = info.title
            found += [
                (_("Open a table for {game}", game=title), partial(self._open, game, solo=False)),
                (_("Play {game} against bots", game=title), partial(self._open, game, solo=True)),
                (_("Learn {game}", game=title), partial(self._learn, game)),
            ]
        return found

    async def _join(self, table: FoundTable) -> Session:
        code = ""
        if table.listing.private:
            say(self._translator("The code for laptops"))
            code = await anext(self._lines, "")
        return await self._laptop.join(table, code)

    async def _give_up(self, game: UnfinishedGame) -> None:
        say(self._translator("You cannot come back to this game. Give it up? (y/n)"))
        if is_yes(await anext(self._lines, "")):
            self._laptop.give_up(game)

    async def _open(self, game: str, *, solo: bool) -> Session:
        plan = usual_plan(self._laptop, game, self._translator.language, solo=solo)
        return await self._laptop.open(plan)

    async def _learn(self, game: str) -> Session:
        return await self._laptop.open(practice_plan(self._laptop, game, self._translator.language))

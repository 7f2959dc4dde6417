"""The way to a table in `--plain`: the name, a numbered lobby, and a private table's code."""

from collections.abc import AsyncIterator, Iterator

import trio

from p2pcards.session import commands
from p2pcards.session.client import Client, parse_address
from p2pcards.session.snapshot import LobbySnapshot
from p2pcards.ui.translator import Translator, is_yes

from .describe import say

#: The seconds that the tables in the room are given to answer, before the first list.
_FIRST_LOOK = 0.5


async def find_a_table(client: Client, lines: AsyncIterator[str], _: Translator) -> None:
    """Answer whatever the laptop asks, until it is at a table."""
    if client.laptop.needs_name:
        say(_.say(client.laptop.firewall_note), _("What is your name?"))
        client.do(commands.Rename(await anext(lines, "")))
    while client.snapshot.table is None:
        changed = client.feed.changed
        if client.laptop.lobby:
            await trio.sleep(_FIRST_LOOK)
            await _browse(client, lines, _)
        elif client.laptop.needs_code:
            say(_("The code for laptops"))
            client.do(commands.GiveCode(await anext(lines, "")))
        await changed.wait()


async def _browse(client: Client, lines: AsyncIterator[str], _: Translator) -> None:
    while lobby := client.laptop.lobby:
        offered = {str(number): choice for number, choice in enumerate(_choices(lobby, _), 1)}
        say(*(f"{number}. {label}" for number, (label, _command) in offered.items()))
        say(_("Type a number or a table's address, just Enter to look again, or /quit."))
        line = await anext(lines, "/quit")
        if line == "/quit":
            client.do(commands.Quit())
            await trio.sleep_forever()
        elif parse_address(line):
            client.do(commands.JoinAddress(line))
        elif line in offered and await _is_meant(offered[line][1], lines, _):
            client.do(offered[line][1])


def _choices(lobby: LobbySnapshot, _: Translator) -> Iterator[tuple[str, commands.Command]]:
    for table in lobby.tables:
        label = _("Sit down at {table}: {game}", table=table.name, game=table.title)
        yield label, commands.JoinTable(table.id)
    for unfinished in lobby.unfinished:
        yield _("Go back to {game}", game=unfinished.label), commands.Resume(unfinished.id)
        yield _("Give up {game}", game=unfinished.label), commands.GiveUp(unfinished.id)
    for game in (tile.info for tile in lobby.games):
        yield _("Open a table for {game}", game=game.title), commands.OpenTable(game.id)
        yield _("Play {game} against bots", game=game.title), commands.PlayBots(game.id)
        yield _("Learn {game}", game=game.title), commands.Learn(game.id)


async def _is_meant(command: commands.Command, lines: AsyncIterator[str], _: Translator) -> bool:
    """Giving a game up cannot be undone, so it is asked about once more."""
    if not isinstance(command, commands.GiveUp):
        return True
    say(_("You cannot come back to this game. Give it up? (y/n)"))
    return is_yes(await anext(lines, ""))

"""The commands that play."""

import getpass
import os
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import trio

from p2pcards.api import Level
from p2pcards.packs.options import UsageError
from p2pcards.session.finding import find_table
from p2pcards.session.laptop import Laptop, Opening
from p2pcards.session.session import Session
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.table.charter import free_name
from p2pcards.ui import choices, plain
from p2pcards.ui.json_lines import JsonClient
from p2pcards.ui.plain_lobby import PlainLobby
from p2pcards.ui.stdin import Lines
from p2pcards.ui.voice import Voice

from .setup import check_seats, chosen_values, open_shelf

Arrival = Callable[[], Awaitable[Session]]


def lobby(args: Namespace) -> None:
    if args.json or args.auto:
        raise UsageError("--json and --auto need a command: host, join, solo or resume.")
    _play(args, _laptop(args), None)


def host(args: Namespace) -> None:
    laptop, bots = _laptop(args), args.bots or 0
    game = laptop.shelf.rulebook(args.game).game
    players = args.players or (max(2, game.players[0] - bots) if args.auto else 0)
    check_seats(game, players + bots if players else max(1 + bots, game.players[0]))
    opening = _opening(args, laptop, bots, players)
    opening = replace(opening, name=args.table, private=args.private, port=args.port)
    _play(args, laptop, lambda: laptop.open(opening))


def solo(args: Namespace) -> None:
    laptop = _laptop(args)
    game = laptop.shelf.rulebook(args.game).game
    bots = choices.default_bots(game) if args.bots is None else args.bots
    check_seats(game, 1 + bots)
    opening = replace(_opening(args, laptop, bots, 1), solo=True)
    _play(args, laptop, lambda: laptop.open(opening), online=False)


def join(args: Namespace) -> None:
    laptop = _laptop(args)

    async def arrive() -> Session:
        table = await find_table(laptop.radar, args.table)
        return await laptop.join(table, args.code, watch=args.watch)

    _play(args, laptop, arrive, named=args.watch)


def resume(args: Namespace) -> None:
    laptop = _laptop(args)
    _play(args, laptop, laptop.resume, named=True)


def _laptop(args: Namespace) -> Laptop:
    home = Home.find()
    laptop = Laptop(home, open_shelf(), Settings.load(home))
    laptop.name = free_name(args.name, []) if args.name else laptop.name
    laptop.auto, laptop.pace = args.auto, args.pace
    return laptop


def _opening(args: Namespace, laptop: Laptop, bots: int, players: int) -> Opening:
    values = chosen_values(laptop.shelf, args, Voice(laptop.settings.language).language)
    if _has_screen(args) and not (args.set or players):
        values = choices.remembered(laptop, args.game)  # in plain sight, in the waiting room
    return Opening(args.game, values, more_bots=bots, level=Level(args.level), players=players)


def _has_screen(args: Namespace) -> bool:
    capable = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return capable and not (args.json or args.plain)


def _play(
    args: Namespace,
    laptop: Laptop,
    arrive: Arrival | None,
    *,
    named: bool = False,
    online: bool = True,
) -> None:
    if not laptop.name and (args.json or args.auto):
        with suppress(OSError, KeyError):
            laptop.name = getpass.getuser().title()
        named = True
    ask_name = not (laptop.name or named)
    if _has_screen(args):
        from p2pcards.ui.screen.visit import visit

        visit(laptop, arrive, ask_name=ask_name, online=online)
    else:
        trio.run(_play_lines, laptop, arrive, args.json, ask_name, online)


async def _play_lines(
    laptop: Laptop, arrive: Arrival | None, json: bool, ask_name: bool, online: bool
) -> None:
    lines, _ = Lines(), Voice(laptop.settings.language)
    if ask_name:
        plain.say(choices.firewall_note(_) if online else "", _("What is your name?"))
        if name := await anext(lines, ""):
            laptop.name = laptop.settings.name = free_name(name, [])
            laptop.settings.save(laptop.home)
    async with laptop.running():
        if session := await (arrive() if arrive else PlainLobby(laptop, lines).run()):
            await (JsonClient if json else plain.PlainClient)(laptop, session).run(lines)

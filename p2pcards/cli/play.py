"""The commands that play."""

import getpass
import os
from argparse import Namespace
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from p2pcards.api import Level
from p2pcards.errors import UserError
from p2pcards.formats.names import typed_name
from p2pcards.packs.options import UsageError
from p2pcards.session.finding import find_table
from p2pcards.session.games import default_bots, remembered
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.session.session import Session
from p2pcards.session.unfinished import UnfinishedGame
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.ui.lines.json_client import JsonClient
from p2pcards.ui.lines.plain_client import PlainClient, say
from p2pcards.ui.lines.plain_lobby import PlainLobby
from p2pcards.ui.lines.stdin import Lines
from p2pcards.ui.sentences import firewall_note, unfinished_label
from p2pcards.ui.translator import Translator

from .setup import check_seats, chosen_values, is_terminal, open_game, open_registry

Arrival = Callable[[], Awaitable[Session]]


def lobby(args: Namespace) -> None:
    if args.json or args.auto:
        raise UsageError("--json and --auto need a command: host, join, solo or resume.")
    _play(args, _laptop(args), None)


def host(args: Namespace) -> None:
    laptop = _laptop(args)
    bots = args.bots or 0
    game = laptop.registry.rulebook(args.game).game
    players = args.players or (max(2, game.players[0] - bots) if args.auto else 0)
    check_seats(game, players + bots if players else max(1 + bots, game.players[0]))
    plan = _plan(args, laptop, bots, players)
    if args.private or args.json or args.auto:  # a script has nobody to ask
        plan = replace(plan, policy="private" if args.private else "open")
    plan = replace(plan, name=args.table, port=args.port)
    _play(args, laptop, lambda: laptop.open(plan))


def solo(args: Namespace) -> None:
    laptop = _laptop(args)
    game = laptop.registry.rulebook(args.game).game
    bots = default_bots(game) if args.bots is None else args.bots
    check_seats(game, 1 + bots)
    plan = replace(_plan(args, laptop, bots, 1), solo=True)
    _play(args, laptop, lambda: laptop.open(plan), online=False)


def join(args: Namespace) -> None:
    laptop = _laptop(args)

    async def arrive() -> Session:
        table = await find_table(laptop.discovery, args.table)
        return await laptop.join(table, args.code, watch=args.watch)

    _play(args, laptop, arrive, named=args.watch)


def resume(args: Namespace) -> None:
    laptop = _laptop(args)
    games = laptop.unfinished()
    _ = Translator(laptop.settings.language)
    number = args.number or (1 if len(games) == 1 else None)
    if number and number > len(games):
        raise UserError(
            "There is no unfinished game {n}. p2pcards resume --list shows them.", n=number
        )
    game = games[number - 1] if number else None
    is_unclear = game is None and bool(games) and not (args.json or args.auto)
    if args.list or is_unclear or (args.give_up and game is None):
        _list_unfinished(games, _)
    elif args.give_up and game:
        laptop.give_up(game)
        print(_("Given up: {game}", game=unfinished_label(game, _)))
    else:
        _play(args, laptop, partial(laptop.resume, game), named=True)


def _list_unfinished(games: Sequence[UnfinishedGame], _: Translator) -> None:
    for number, game in enumerate(games, 1):
        print(f"{number}. {unfinished_label(game, _)}")
    if games:
        print(_("To go back to one: p2pcards resume N. To give it up, add --give-up."))
    else:
        print(_("There is no unfinished game. Start a new one."))


def _laptop(args: Namespace) -> Laptop:
    home = Home.find()
    registry = open_game(args) if hasattr(args, "game") else open_registry()
    laptop = Laptop(home, registry, Settings.load(home))
    laptop.name = typed_name(args.name) if args.name else laptop.name
    laptop.policy = "open" if args.open else "knock"
    laptop.auto = args.auto
    laptop.pace = args.pace
    laptop.plays = not args.no_seat
    laptop.serves_page = not args.no_browsers
    return laptop


def _plan(args: Namespace, laptop: Laptop, bots: int, players: int) -> TablePlan:
    language = Translator(laptop.settings.language).language
    values = chosen_values(laptop.registry, args, language)
    # Remembered options are used only where the player sees them first, in the waiting room.
    if _has_screen(args) and not (args.set or players):
        values = remembered(laptop, args.game, language)
    return TablePlan(args.game, values, bots=bots, level=Level(args.level), players=players)


def _has_screen(args: Namespace) -> bool:
    capable = is_terminal() and os.environ.get("TERM") != "dumb"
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
    ask_name = laptop.plays and not (laptop.name or named)
    if _has_screen(args):
        from p2pcards.ui.screen.flow import run_screen

        run_screen(laptop, arrive, ask_name=ask_name, online=online)
    else:
        trio.run(_play_lines, laptop, arrive, args.json, ask_name, online)


async def _play_lines(
    laptop: Laptop, arrive: Arrival | None, json: bool, ask_name: bool, online: bool
) -> None:
    lines = Lines()
    _ = Translator(laptop.settings.language)
    if ask_name:
        say(firewall_note(_) if online else "", _("What is your name?"))
        if name := await anext(lines, ""):
            laptop.rename(name)
    async with laptop.running():
        if session := await (arrive() if arrive else PlainLobby(laptop, lines).run()):
            await (JsonClient if json else PlainClient)(laptop, session).run(lines)

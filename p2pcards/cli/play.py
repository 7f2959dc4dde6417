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
from p2pcards.formats.fields import typed_name
from p2pcards.packs.options import UsageError
from p2pcards.session.client import Client
from p2pcards.session.files import UnfinishedGame, give_up
from p2pcards.session.finding import find_table
from p2pcards.session.games import default_bots
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.session.program import Arrival, Program
from p2pcards.session.session import Session
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.ui.lines.json_client import JsonClient
from p2pcards.ui.lines.plain_client import PlainClient
from p2pcards.ui.lines.stdin import input_lines
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.connections import serve_page

from .setup import check_seats, chosen_values, is_terminal, open_game, open_registry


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
    if args.private or args.json or args.auto:  # a script has nobody to answer a knock
        plan = replace(plan, policy="private" if args.private else "open")
    plan = replace(plan, name=args.table, port=args.port)
    _play(args, laptop, partial(laptop.open, plan))


def solo(args: Namespace) -> None:
    laptop = _laptop(args)
    game = laptop.registry.rulebook(args.game).game
    bots = default_bots(game) if args.bots is None else args.bots
    check_seats(game, 1 + bots)
    plan = replace(_plan(args, laptop, bots, 1), solo=True)
    _play(args, laptop, partial(laptop.open, plan), is_online=False)


def join(args: Namespace) -> None:
    laptop = _laptop(args)

    async def arrive() -> Session:
        table = await find_table(laptop.discovery, args.table)
        return await laptop.join(table, args.code, watch=args.watch)

    _play(args, laptop, arrive, wants_name=not args.watch)


def resume(args: Namespace) -> None:
    laptop = _laptop(args)
    games = laptop.unfinished()
    _ = Translator(laptop.language)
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
        give_up(laptop.home, game)
        print(_("Given up: {game}", game=game.label))
    else:
        _play(args, laptop, partial(laptop.resume, game), wants_name=False)


def _list_unfinished(games: Sequence[UnfinishedGame], _: Translator) -> None:
    for number, game in enumerate(games, 1):
        print(f"{number}. {_.say(game.label)}")
    if games:
        print(_("To go back to one: p2pcards resume N. To give it up, add --give-up."))
    else:
        print(_("There is no unfinished game. Start a new one."))


def _laptop(args: Namespace) -> Laptop:
    if args.page and (args.json or args.plain or args.auto):
        raise UsageError("--page cannot be combined with --json, --plain or --auto.")
    home = Home.find()
    lobby_shows_problems = args.run == "play.lobby" and (args.page or _has_screen(args))
    return Laptop(
        home,
        open_game(args) if hasattr(args, "game") else open_registry(quiet=lobby_shows_problems),
        Settings.load(home),
        name=typed_name(args.name) if args.name else "",
        auto=args.auto,
        pace=args.pace,
        plays=not args.no_seat,
        serves_page=not args.no_browsers,
        policy="open" if args.open else "knock",
        is_on_page=args.page,
    )


def _plan(args: Namespace, laptop: Laptop, bots: int, players: int) -> TablePlan:
    values = chosen_values(laptop.registry, args, laptop.language)
    # Remembered options are used only where the player sees them first, in the waiting room.
    if _has_screen(args) and not (args.set or players):
        values = laptop.remembered(args.game)
    return TablePlan(args.game, values, bots=bots, level=Level(args.level), players=players)


def _has_screen(args: Namespace) -> bool:
    """Whether the owner has the page or the full screen, and not a stream of lines."""
    capable = is_terminal() and os.environ.get("TERM") != "dumb"
    return args.page or (capable and not (args.json or args.plain))


def _play(
    args: Namespace,
    laptop: Laptop,
    arrival: Arrival | None,
    *,
    wants_name: bool = True,
    is_online: bool = True,
) -> None:
    """Run the program with the front end that the flags ask for."""
    is_script = args.json or args.auto
    if is_script and not laptop.name:
        with suppress(OSError, KeyError):
            laptop.name = getpass.getuser().title()
    needs_name = wants_name and laptop.plays and not (laptop.name or is_script)
    program = Program(laptop, arrival, needs_name, is_online, returns_to_lobby=_has_screen(args))
    client = Client(program)
    if args.page:
        from .page import play_on_page

        play_on_page(program)
    elif _has_screen(args):
        from p2pcards.ui.screen.flow import Screen

        screen = Screen(client)
        screen.app.run(partial(run_with, program, screen.run))
        _say_goodbye(program)
    else:
        front_end = (JsonClient if args.json else PlainClient)(client, input_lines())
        trio.run(run_with, program, front_end.run)


async def run_with(program: Program, front_end: Callable[[], Awaitable[None]]) -> None:
    """The owner's front end and the guests' page are served for as long as the program runs."""
    async with trio.open_nursery() as nursery:
        nursery.start_soon(front_end)
        nursery.start_soon(serve_page, program)
        await program.run()
        nursery.cancel_scope.cancel()


def _say_goodbye(program: Program) -> None:
    """The full screen leaves nothing behind in the terminal, so this says where the game is."""
    _ = Translator(program.laptop.language)
    game = program.last_session.owner.snapshot.game if program.last_session else None
    if game and game.outcome:
        print(_.say(game.outcome.headline), _("Saved as {file}", file=game.outcome.file))
    elif program.last_session and program.laptop.unfinished():
        print(_("Your seat and cards are kept. To come back, run: p2pcards resume"))

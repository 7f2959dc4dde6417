"""The commands and their flags, `--help`, argparse's errors and shell completion.

Help and errors are in the player's language. Finding that language and its texts takes time, so a
command line is first parsed by a parser that prints nothing, and again only if it has to speak.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from p2pcards import __version__

COMMANDS = (
    "host",
    "join",
    "solo",
    "resume",
    "tables",
    "history",
    "replay",
    "verify",
    "simulate",
    "pack",
    "doctor",
    "completion",
)
_LEVELS = ("easy", "normal", "hard")
_EPILOG = """\
Run p2pcards with no command for the lobby. GAME is uno-flip, hearts, another id from
`p2pcards pack list` or a pack's file. Packs add commands, such as `p2pcards words judge FILE`."""
_TEXTS = Path(__file__).with_name("texts")


class _HasSomethingToSayError(Exception):
    """The command line asks for help, or is wrong."""


class _SilentParser(argparse.ArgumentParser):
    """Raises where a parser would print."""

    def error(self, message: str) -> NoReturn:
        raise _HasSomethingToSayError

    def print_help(self, file: Any = None) -> None:
        raise _HasSomethingToSayError


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    if "--help" not in argv:
        with suppress(_HasSomethingToSayError):
            return _english_parser(_SilentParser).parse_args(argv)
    from p2pcards.locality import chosen_language

    language = chosen_language()
    texts = usage_texts(language)
    with argparse_in(language):
        return build_parser(translate=lambda text: texts.get(text, text)).parse_args(argv)


def completion(args: argparse.Namespace) -> None:
    import shtab  # no other command needs it

    print(shtab.complete(build_parser(), args.shell))


def usage_texts(language: str) -> dict[str, str]:
    file = next((file for file in _TEXTS.iterdir() if file.name == f"{language}.toml"), None)
    if file is None:
        return {}
    import tomllib  # English needs no file, and so no parser

    return tomllib.loads(file.read_text("utf-8"))


@contextmanager
def argparse_in(language: str) -> Iterator[None]:
    """argparse passes its own words through `_`, for which Python ships no catalogue."""
    texts = usage_texts(language)
    english = vars(argparse)["_"]
    vars(argparse)["_"] = lambda text: texts.get(text) or english(text)
    try:
        yield
    finally:
        vars(argparse)["_"] = english


def build_parser(translate: Callable[[str], str] = str) -> argparse.ArgumentParser:
    parser = _english_parser(argparse.ArgumentParser)
    _translate(parser, translate)
    return parser


def _translate(parser: argparse.ArgumentParser, _: Callable[[str], str]) -> None:
    """argparse has no public way to walk a parser."""
    parser.description = parser.description and _(parser.description)
    parser.epilog = parser.epilog and _(parser.epilog)
    for group in parser._action_groups:
        group.title = group.title and _(group.title)
    for action in parser._actions:
        for each in (action, *getattr(action, "_choices_actions", ())):
            each.help = each.help and _(each.help)
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            _translate(command, _)


def _english_parser(kind: type[argparse.ArgumentParser]) -> argparse.ArgumentParser:
    parser = kind("p2pcards", description="Play cards with the people in the room.", epilog=_EPILOG)
    parser.add_argument("--version", action="version", version=f"p2pcards {__version__}")
    parser.set_defaults(run="play.lobby", name=None, plain=False, json=False, auto=False, pace=1.0)
    parser.set_defaults(no_seat=False, no_browsers=False, open=False, page=False)
    _add_open(parser)
    _add_playing(parser)
    _add_serving(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, help: str, within: Any = commands) -> argparse.ArgumentParser:
        sub: argparse.ArgumentParser = within.add_parser(name, help=help, description=help)
        sub.set_defaults(run=run)
        return sub

    host = command("host", "play.host", "open a table")
    _add_game(host)
    _add_bots(host)
    host.add_argument("--table", default="", metavar="NAME", help="the table's name")
    host.add_argument("--private", action="store_true", help="ask newcomers for a short code")
    _add_open(host)
    host.add_argument("--port", type=_number(0, 65535), metavar="N", help="listen on this port")
    host.add_argument(
        "--players", type=_number(1, 99), metavar="N", help="start when N people are seated"
    )

    join = command("join", "play.join", "sit down at a table")
    join.add_argument("table", nargs="?", default="", metavar="TABLE|ADDRESS[:PORT]")
    join.add_argument("--watch", action="store_true", help="only watch")
    join.add_argument("--code", default="", help="a private table's code")

    solo = command("solo", "play.solo", "play against bots")
    _add_game(solo)
    _add_bots(solo)

    resume = command("resume", "play.resume", "return to your game")
    resume.add_argument(
        "number", nargs="?", type=_number(1, 10**6), metavar="N", help="which of several games"
    )
    resume.add_argument("--list", action="store_true", help="list your unfinished games")
    resume.add_argument("--give-up", action="store_true", help="give the game up for good")
    for playing in (host, join, solo, resume):
        _add_playing(playing)
    for serving in (host, join):
        _add_serving(serving)

    _add_json(command("tables", "tables.run", "list the tables in the room"))
    _add_json(command("history", "past.history", "list your finished games"))
    replay = command("replay", "past.replay", "step through a finished game")
    replay.add_argument("file", nargs="?", metavar="FILE", help="by default, the last game")
    replay.add_argument("--plain", action="store_true", help="print it all as lines")
    verify = command("verify", "past.verify", "check a finished game's signatures, deal and rules")
    verify.add_argument("file", metavar="FILE")

    simulate = command("simulate", "simulate.run", "let bots play, with no network")
    _add_game(simulate)
    simulate.add_argument("--players", type=_number(1, 99), metavar="N", help="seats (4)")
    simulate.add_argument("--games", type=_number(1, 10**9), default=1, metavar="N")
    simulate.add_argument("--seed", metavar="S", help="the same seed gives the same games")
    simulate.add_argument(
        "--level",
        action="append",
        choices=(*_LEVELS, "random"),
        help="make the bots think at this level; repeat it to mix them, seat by seat",
    )
    _add_json(simulate)

    pack = command("pack", "packs.show", "list, add, remove, start, try or check rule packs")
    actions = pack.add_subparsers(title="commands", metavar="COMMAND")
    command("list", "packs.show", "list the installed packs", actions)
    add = command("add", "pack_folder.add", "copy a pack into your folder", actions)
    add.add_argument("path", metavar="PATH", help="a .py file, a folder or a wheel")
    add.add_argument("-y", "--yes", action="store_true", help="trust it with no question")
    remove = command("remove", "pack_folder.remove", "take a pack out of your folder", actions)
    remove.add_argument("name", metavar="NAME", help="its file's name, or its game's id")
    command("new", "packs.new", "write a starter project in ./NAME", actions).add_argument("name")
    preview = command("try", "preview.run", "play every seat in the browser, as you write", actions)
    _add_game(preview)
    _add_bots(preview)
    preview.add_argument("--players", type=_number(1, 12), metavar="N", help="how many phones")
    check = command("check", "check.run", "play a pack many times, to find faults", actions)
    check.add_argument("target", metavar="PATH_OR_GAME")
    check.add_argument("--seed", type=_number(0, 10**9), metavar="S", help="replay one finding")
    check.add_argument(
        "--seconds", type=_number(0, 10**6, float), default=20, help="how long to play (20)"
    )

    command("doctor", "doctor.run", "find out why laptops cannot see each other")
    completion = command("completion", "parser.completion", "print a shell completion script")
    completion.add_argument("shell", choices=("bash", "zsh", "tcsh"))
    return parser


def _add_playing(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("playing", argument_default=argparse.SUPPRESS)
    group.add_argument("--name", help="your name")
    group.add_argument("--page", action="store_true", help="play in your browser")
    group.add_argument("--terminal", action="store_false", dest="page", help="play in the terminal")
    group.add_argument("--plain", action="store_true", help="lines, for screen readers")
    group.add_argument("--json", action="store_true", help="JSON lines, for scripts")
    group.add_argument("--auto", action="store_true", help="let a bot play; exit at the end")
    group.add_argument(
        "--pace", type=_number(0, 100, float), metavar="FACTOR", help="scale pauses; 0 is none"
    )


def _add_open(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--open", action="store_true", default=argparse.SUPPRESS, help="let in whoever asks"
    )


def _add_serving(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("phones", argument_default=argparse.SUPPRESS)
    group.add_argument("--no-seat", action="store_true", help="serve the table without playing")
    group.add_argument("--no-browsers", action="store_true", help="serve no page for phones")


def _add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="set an option; repeatable"
    )


def _add_bots(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bots", type=_number(0, 99), metavar="N", help="how many bots play")
    parser.add_argument("--level", choices=_LEVELS, default="normal", help="the bots' level")


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="JSON lines, for scripts")


def _number(low: int, high: int, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(typed: str) -> float:
        if not low <= (value := kind(typed)) <= high:
            problem = vars(argparse)["_"]("{typed} is not from {low} to {high}")
            raise argparse.ArgumentTypeError(problem.format(typed=typed, low=low, high=high))
        return value

    return number

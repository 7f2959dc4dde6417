"""`--help`, argparse's errors and shell completion.

Help and errors are in the player's language. Finding that language and its texts takes time, so a
command line is first parsed by a parser that prints nothing, and again only if it has to speak.
"""

import argparse
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from .parser import build_parser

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
    with suppress(_HasSomethingToSayError):
        return build_parser(_SilentParser).parse_args(argv)
    from p2pcards.storage.settings import chosen_language

    language = chosen_language()
    texts = usage_texts(language)
    with argparse_in(language):
        return build_parser(translate=lambda text: texts.get(text, text)).parse_args(argv)


def completion(args: argparse.Namespace) -> None:
    import shtab  # no other command needs it

    print(shtab.complete(build_parser(), args.shell))


def usage_texts(language: str) -> dict[str, str]:
    file = next((file for file in _TEXTS.iterdir() if file.name == f"{language}.toml"), None)
    return tomllib.loads(file.read_text("utf-8")) if file else {}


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

"""What most commands start from."""

import sys
from argparse import Namespace

from p2pcards.api import Game, PackError
from p2pcards.packs.options import UsageError, Value
from p2pcards.packs.shelf import Shelf
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.ui.voice import Voice


def voice() -> Voice:
    try:
        return Voice(Settings.load(Home.find()).language)
    except PackError:
        return Voice()


def open_shelf(*, quiet: bool = False) -> Shelf:
    shelf = Shelf(Home.find().path)
    if not quiet:
        shelf.load_all()
        for name, why in shelf.problems:
            _ = voice()
            print(_("The pack {name} has a problem: {why}", name=name, why=why), file=sys.stderr)
    return shelf


def chosen_values(shelf: Shelf, args: Namespace, language: str) -> dict[str, Value]:
    typed = {}
    for setting in args.set:
        key, equals, typed_value = setting.partition("=")
        if not equals:
            raise UsageError(f"--set takes KEY=VALUE, such as {key or 'stacking'}=true.")
        typed[key] = typed_value
    return shelf.rulebook(args.game).choose(typed, shelf.languages, language)


def check_seats(game: type[Game], seats: int) -> None:
    if seats not in game.players:
        raise UsageError(
            f"{game.title} is for {game.players[0]} to {game.players[-1]} players, and that"
            f" makes {seats}. Change --players or --bots."
        )

"""`p2pcards pack add` and `pack remove`."""

import tempfile
from argparse import Namespace
from pathlib import Path

from p2pcards.errors import UserError
from p2pcards.installation import install_command, is_app, own_command, uninstall_command
from p2pcards.packs import adding
from p2pcards.packs.folder import origin_of, packs_in
from p2pcards.packs.options import listing
from p2pcards.storage.home import Home
from p2pcards.ui.translator import is_yes

from .setup import open_registry, translator


def add(args: Namespace) -> None:
    _ = translator()
    given = Path(args.path)
    with tempfile.TemporaryDirectory() as scratch, adding.explained(given):
        source = adding.set_aside(given, Path(scratch))
        print(_.say(adding.WARNING))
        if source:
            _add(source, asks=not args.yes)
        elif is_app():
            raise adding.needs_installing(given)
        else:
            command = install_command(given.absolute())
            print(
                _("This one is a package. If you trust its author, run: {command}", command=command)
            )


def _add(source: Path, *, asks: bool) -> None:
    _ = translator()
    home = Home.find().path
    if asks:
        _insist_on_yes(_("Do you trust {name}?", name=origin_of(source)))
    earlier = adding.earlier_copy(source, home)
    if earlier and earlier.name != source.name and asks:
        _insist_on_yes(_("That is another copy of {name}. Replace it?", name=origin_of(earlier)))
    pack, news = adding.copy_in(source, earlier, home)
    print(*map(_.say, news), _("A waiting room notices it by itself."), sep="\n")
    for game in pack.games:
        print(_("To play it: {command}", command=f"{own_command()} solo {game}"))


def remove(args: Namespace) -> None:
    _ = translator()
    home = Home.find().path
    registry = open_registry(quiet=True)
    name = Path(args.name).name
    owners = [pack for pack in registry.packs.values() if name in (pack.name, *pack.games)]
    paths = packs_in(home / "packs")
    named = [path for path in paths if name in (path.name, path.stem)]
    owning = [path for path in paths if any(pack.name == path.name for pack in owners)]
    if path := next(iter(named or owning), None):
        print(_.say(adding.take_out(path, home)))
        return
    if not owners:
        there = listing(path.name for path in paths) or "-"
        raise UserError("Your folder has no pack {name}. It has: {all}.", name=name, all=there)
    package = owners[0].origin.partition(" ")[0]
    if package == "p2pcards":
        raise UserError("{name} is part of p2pcards.", name=name)
    print(_("That is a package. To remove it, run: {command}", command=uninstall_command(package)))


def _insist_on_yes(question: str) -> None:
    try:
        answer = input(translator()("{question} (y/n)", question=question) + " ")
    except EOFError:
        answer = ""
        print()
    if not is_yes(answer):
        raise UserError("Nothing was added. To add it with no question, write --yes.")

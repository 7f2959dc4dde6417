"""`p2pcards pack list`, `pack new`, and the commands that packs add."""

import keyword
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from p2pcards.api import PackError
from p2pcards.installation import install_command, is_app, own_command, quoted
from p2pcards.language import Phrase
from p2pcards.packs.options import UsageError, listing, wanted
from p2pcards.storage.home import Home
from p2pcards.ui.translator import Translator

from .parser import COMMANDS, argparse_in
from .setup import open_registry, translator

_STARTER = Path(__file__).with_name("starter")


def show(args: Namespace) -> None:
    registry = open_registry()
    for id, book in registry.rulebooks.items():
        game = book.game
        seats = Translator("en").seats_wanted(game.players)
        print(f"{id:18} {game.title}, {seats}, from {book.origins[game]}")
        for name, option in book.options.items():
            default = (
                str(option.default).lower() if isinstance(option.default, bool) else option.default
            )
            print(f"  {f'{name}={default}':24} {wanted(option, registry.languages)}")
    for pack in (pack for pack in registry.packs.values() if not (pack.games or pack.is_stock)):
        brings = [f"{option} for {game}" for game, option in pack.house_rules]
        brings += [f"{each.language} {each.category} words" for each in pack.word_lists]
        print(f"{pack.name:18} {listing(dict.fromkeys(brings))}, from {pack.origin}")
    print(f"\n{own_command()} pack add PATH copies a pack into {Home.find().path / 'packs'}.")


def new(args: Namespace) -> None:
    folder = Path(args.name)
    id = re.sub(r"[ _]+", "-", folder.name.lower())
    module = id.replace("-", "_")
    title = id.replace("-", " ").title()
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", id):
        raise UsageError("A pack's name is letters, digits and dashes, such as my-game.")
    taken = open_registry(quiet=True).rulebooks.get(id)
    if taken and not taken.is_stock:
        raise UsageError("There is a game {id} already. Choose another name.", id=id)
    if keyword.iskeyword(module) or module in {*sys.stdlib_module_names, "p2pcards"}:
        module += "_game"
    names = {
        "my-game": id,
        "my_game": module,
        "MyGame": f"{title.replace(' ', '')}Game",
        "My Game": title,
    }

    def fill(text: str) -> str:
        return re.sub("|".join(names), lambda found: names[found[0]], text)

    try:
        folder.mkdir()
        for template in _STARTER.glob("[!.]*.template"):
            (folder / fill(template.stem)).write_text(fill(template.read_text("utf-8")), "utf-8")
    except OSError as error:
        raise PackError(f"Cannot make {folder}: {error.strerror}. Choose another name.") from None
    program = own_command()
    print(
        f"Wrote {folder / module}.py, its tests and its pyproject.toml.\n"
        f"  Check it:    {program} pack check {quoted(folder)}\n"
        f"  Add it:      {program} pack add {quoted(folder)}\n"
        f"  Play it:     {program} solo {id}"
    )
    if is_app():
        print("Its tests need pytest, and a p2pcards that was installed with Python.")
        return
    print(f"  Test it:     {quoted(sys.executable)} -m pytest {quoted(folder)}")
    if find_spec("pytest") is None:
        print(f"  For that:    {install_command('pytest')}")


def run_pack_command(name: str, argv: Sequence[str]) -> int:
    registry = open_registry()
    if name not in registry.commands:
        is_game = name in registry.rulebooks
        hint = Phrase("To play it: p2pcards solo {game}", game=name) if is_game else ""
        known = listing([*COMMANDS, *registry.commands])
        raise UsageError(
            "There is no command {name}. The commands are: {all}. {hint}",
            name=repr(name),
            all=known,
            hint=hint,
        )
    with argparse_in(translator().language):
        return registry.commands[name].run(argv, registry.word_lists)

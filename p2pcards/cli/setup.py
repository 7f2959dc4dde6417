"""What most commands start from."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from p2pcards.api import Game
from p2pcards.errors import UserError
from p2pcards.locality import chosen_language
from p2pcards.packs.folder import is_package, only_pack_in
from p2pcards.packs.options import UsageError, Value
from p2pcards.packs.projects import Project
from p2pcards.packs.registry import Pack, PackRegistry
from p2pcards.storage.home import Home
from p2pcards.ui.translator import Translator

if TYPE_CHECKING:
    from tqdm import tqdm

#: Work that is done sooner than this shows no progress bar.
_QUIET_SECONDS = 1


def translator() -> Translator:
    return Translator(chosen_language())


def is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def progress(
    label: str, total: int | None = None, *, wanted: bool = True, is_slow: bool = False
) -> "tqdm[NoReturn]":
    """A line that shows how far long work has got. It is wiped at the end of its `with`.

    It appears with a step of the work. If even one step `is_slow`, it appears at once.
    """
    from tqdm import tqdm  # it is slow to import, and a game needs none

    layout = "{desc} {bar:30} {n}/{total} ~{remaining}" if total else "{desc}: {n} [{elapsed}]"
    return tqdm(
        desc=label,
        total=total,
        bar_format=layout,
        delay=0 if is_slow else _QUIET_SECONDS,
        disable=None if wanted else True,  # None shows it only on a terminal
        leave=False,
    )


def open_game(args: Namespace) -> PackRegistry:
    """The installed packs, and also the one in `args.game`, if that names a file or a folder.

    In that case `args.game` is replaced by the id of the pack's game.
    """
    path = Path(args.game)
    is_an_id = path.name == args.game and not path.suffix
    if is_an_id and not path.exists():
        return open_registry()
    if is_an_id and args.game in (installed := open_registry()).rulebooks:
        return installed
    file = module_of(path)
    registry = open_registry(extra=file, quiet=True)
    pack = loaded_pack(registry, str(file))
    if not pack.games:
        raise UsageError("{name} has no game in it.", name=args.game)
    args.game = pack.games[0]
    return registry


def loaded_pack(registry: PackRegistry, name: str) -> Pack:
    registry.load_all()
    if problems := [why for pack, why in registry.problems if pack == name]:
        raise UserError("The pack {name} has a problem: {why}", name=name, why=" ".join(problems))
    return registry.packs[name]


def module_of(path: Path) -> Path:
    """The file or package to import: this path, the one in it, or a project's entry point."""
    if path.is_file() or is_package(path):
        return path.resolve()
    if not path.exists():
        raise UsageError(
            "There is no file {path}. Name a file, a project's folder or a game.", path=str(path)
        )
    if not (path / "pyproject.toml").exists() and (only := only_pack_in(path)):
        return only
    project = Project.read(path)
    sys.path.append(str(project.root))
    return project.module


def open_registry(*, extra: Path | None = None, quiet: bool = False) -> PackRegistry:
    registry = PackRegistry(Home.find().path, extra)
    if not quiet:
        registry.load_all()
        for name, why in registry.problems:
            _ = translator()
            print(_("The pack {name} has a problem: {why}", name=name, why=why), file=sys.stderr)
    return registry


def chosen_values(registry: PackRegistry, args: Namespace, language: str) -> dict[str, Value]:
    typed = {}
    for setting in args.set:
        key, equals, typed_value = setting.partition("=")
        if not equals:
            raise UsageError("--set takes KEY=VALUE, such as {key}=true.", key=key or "stacking")
        typed[key] = typed_value
    return registry.rulebook(args.game).choose(typed, registry.languages, language)


def check_seats(game: type[Game], seats: int) -> None:
    if seats not in game.players:
        raise UsageError(
            "{game} is {players}, and that makes {n}. Change --players or --bots.",
            game=game.title,
            players=translator().seats_wanted(game.players),
            n=seats,
        )

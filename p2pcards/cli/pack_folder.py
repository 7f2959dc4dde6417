"""`p2pcards pack add` and `pack remove`. Neither deletes anything."""

import re
import shutil
import tempfile
from argparse import Namespace
from datetime import datetime
from pathlib import Path

from p2pcards.errors import UserError
from p2pcards.packs.folder import is_package, origin_of, packs_in
from p2pcards.packs.options import listing
from p2pcards.packs.registry import Pack, PackRegistry
from p2pcards.storage.home import Home
from p2pcards.ui.translator import is_yes

from .projects import Project, install_command, uninstall_command
from .setup import open_registry, translator

_ARCHIVES = (".whl", ".tar.gz")
_CLUTTER = shutil.ignore_patterns("__pycache__", ".*")


def add(args: Namespace) -> None:
    _ = translator()
    given = Path(args.path)
    source = _pack_at(given)
    print(_("A pack is code. It can do all that you can do on this computer."))
    if source is None:
        command = install_command(given.absolute())
        print(_("This one is a package. If you trust its author, run: {command}", command=command))
        return
    if not (args.yes or _agrees(_("Do you trust {name}? (y/n)", name=origin_of(source)))):
        raise UserError("Nothing was added. To add it with no question, write --yes.")
    home = Home.find().path
    try:
        earlier = _earlier_copy(source, home)
        if earlier and earlier.name != source.name and not args.yes:
            question = _(
                "That is another copy of {name}. Replace it? (y/n)", name=origin_of(earlier)
            )
            if not _agrees(question):
                raise UserError("Nothing was added. To add it with no question, write --yes.")
        pack = _copy_in(source, earlier, home)
    except OSError as error:
        raise UserError("Cannot add {name}: {why}.", name=given, why=error.strerror) from None
    print(_("Added {name}. A waiting room notices it by itself.", name=pack.origin))
    for game in pack.games:
        print(_("To play it: {command}", command=f"p2pcards solo {game}"))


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
        try:
            kept = _put_away(path, home)
        except OSError as error:
            raise UserError("Cannot remove {name}: {why}.", name=path, why=error.strerror) from None
        print(_("Moved to {file}. Its saved games open only with the pack.", file=kept))
        return
    if not owners:
        there = listing(path.name for path in paths) or "-"
        raise UserError("Your folder has no pack {name}. It has: {all}.", name=name, all=there)
    package = owners[0].origin.partition(" ")[0]
    if package == "p2pcards":
        raise UserError("{name} is part of p2pcards.", name=name)
    print(_("That is a package. To remove it, run: {command}", command=uninstall_command(package)))


def _pack_at(path: Path) -> Path | None:
    """The file or folder to copy. None for a package, which has to be installed."""
    if not path.exists():
        raise UserError("There is no file or folder {name}.", name=path)
    if path.name.endswith(_ARCHIVES):
        return None
    if path.is_file() and path.suffix.lower() != ".py":
        raise UserError("{name} is no pack: that is a .py file, a folder or a wheel.", name=path)
    if path.is_file() or is_package(path):
        return path.resolve()
    files = [file for file in packs_in(path) if not file.name.startswith("test_")]
    if len(files) == 1 and not (path / "pyproject.toml").exists():
        return files[0].resolve()
    project = Project.read(path)
    is_simple = not project.needs and project.module.parent == project.root
    return project.module if is_simple else None


def _agrees(question: str) -> bool:
    try:
        return is_yes(input(f"{question} "))
    except EOFError:
        print()
        return False


def _name_for(source: Path) -> str:
    """The name to store a pack under, without the `(2)` that a browser adds to a download."""
    stem = re.sub(r" ?\(\d+\)$", "", source.stem if source.is_file() else source.name).lstrip("._")
    return f"{stem}.py" if source.is_file() else stem


def _earlier_copy(source: Path, home: Path) -> Path | None:
    """The pack in the player's folder that has this one's name, or a game of its id."""
    new = PackRegistry(extra=source).packs.get(str(source))
    installed = PackRegistry(home).packs
    for path in packs_in(home / "packs"):
        games = installed[path.name].games if path.name in installed else []
        if path.name == _name_for(source) or (new and set(games) & set(new.games)):
            return path
    return None


def _copy_in(source: Path, earlier: Path | None, home: Path) -> Pack:
    """Add a pack. It is first tried in a temporary folder, so a broken one changes nothing."""
    target = home / "packs" / _name_for(source)
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "packs")
        trial.mkdir()
        others = [path for path in packs_in(target.parent) if path not in (target, earlier)]
        for path in others:
            _copy(path, trial / path.name)
        before = _problems(PackRegistry(trial.parent))
        _copy(source, trial / target.name)
        registry = PackRegistry(trial.parent)
        if problems := [problem for problem in _problems(registry) if problem not in before]:
            name, why = problems[0]
            raise UserError(
                "Nothing was added. {name} would have a problem: {why}", name=name, why=why
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        for old in (path for path in dict.fromkeys((earlier, target)) if path and path.exists()):
            kept = _put_away(old, home)
            print(translator()("Your earlier copy is now {file}.", file=kept))
        _copy(trial / target.name, target)
        return registry.packs[target.name]


def _problems(registry: PackRegistry) -> list[tuple[str, str]]:
    registry.load_all()
    return registry.problems


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target, ignore=_CLUTTER)
    else:
        shutil.copyfile(source, target)


def _put_away(path: Path, home: Path) -> Path:
    folder = home / "removed" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    folder.mkdir(parents=True)
    return Path(shutil.move(path, folder))

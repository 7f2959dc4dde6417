"""Putting packs into a player's folder, and taking them out. Nothing is ever deleted."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from p2pcards import limits
from p2pcards.errors import UserError
from p2pcards.language import Phrase

from . import pictures
from .folder import files_in, is_package, only_pack_in, packs_in
from .projects import Project
from .registry import Pack, PackRegistry

WARNING = Phrase("A pack is code. It can do all that you can do on this computer.")
_PACKAGES = (".whl", ".tar.gz")
_CLUTTER = shutil.ignore_patterns("__pycache__", ".*")
_MOST_FILES_IN_A_ZIP = 2000


@contextmanager
def explained(given: Path) -> Iterator[None]:
    """Turn a failure to read or write into a sentence."""
    try:
        yield
    except OSError as error:
        why = error.strerror or str(error)
        raise UserError("Cannot add {name}: {why}.", name=given.name, why=why) from None


def set_aside(given: Path, scratch: Path) -> Path | None:
    """Copy the pack at a path into an empty folder, and return the copy. None of the pack runs.

    The result is None for a package, which has to be installed.
    """
    if not given.exists():
        raise UserError("There is no file or folder {name}.", name=given)
    if given.name.endswith(_PACKAGES):
        return None
    if given.is_file():
        limits.check_size(given, limits.PACK_FILE)
    is_zip = given.is_file() and given.suffix.lower() == ".zip"
    root = _unzip(given, scratch / "unzipped") if is_zip else given
    source = _pack_at(root, given.name)
    if source is None:
        return None
    copy = scratch / "pack" / source.name
    copy.parent.mkdir()
    if source.is_file() and root.is_dir() and (found := files_in(source.parent, *pictures.KINDS)):
        return _copy_with_pictures(source, found, copy.with_suffix(""))
    _copy(source, copy)
    return copy


def _copy_with_pictures(source: Path, files: list[Path], package: Path) -> Path:
    """A lone file has no folder of its own among the packs, so it is made into a package."""
    for file in files:
        target = package / file.relative_to(source.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy(file, target)
    _copy(source, package / "__init__.py")
    return package


def needs_installing(given: Path) -> UserError:
    return UserError(
        "{name} is a package, which only pip can install. Ask its author for a .py or .zip file.",
        name=given.name,
    )


def _unzip(file: Path, folder: Path) -> Path:
    """Returns the one thing that is in the archive, or else a folder that is named after it."""
    target = folder / file.stem
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            size = sum(entry.file_size for entry in entries)
            if size > limits.PACK_FILE << 20 or len(entries) > _MOST_FILES_IN_A_ZIP:
                raise UserError(
                    "{name} holds more than a pack may: {megabytes} MB, in {files} files.",
                    name=file.name,
                    megabytes=limits.PACK_FILE,
                    files=_MOST_FILES_IN_A_ZIP,
                )
            archive.extractall(target)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):  # a password is a RuntimeError
        raise _no_pack(file.name) from None
    inside = list(target.glob("[!._]*"))  # a Mac adds a __MACOSX
    return inside[0] if len(inside) == 1 and not is_package(target) else target


def _pack_at(path: Path, name: str) -> Path | None:
    if path.is_file() and path.suffix.lower() != ".py":
        raise _no_pack(name)
    if path.is_file() or is_package(path):
        return path.resolve()
    if not (path / "pyproject.toml").exists():
        if only := only_pack_in(path):
            return only
        raise _no_pack(name)
    project = Project.read(path)
    is_simple = not project.needs and project.module.parent == project.root
    return project.module if is_simple else None


def _no_pack(name: str) -> UserError:
    return UserError("{name} is no pack. That is a .py file, or its folder or .zip.", name=name)


def _name_for(source: Path) -> str:
    """The name to store a pack under, without the `(2)` that a browser adds to a download."""
    stem = re.sub(r" ?\(\d+\)$", "", source.stem if source.is_file() else source.name).lstrip("._")
    return f"{stem}.py" if source.is_file() else stem


def earlier_copy(source: Path, home: Path) -> Path | None:
    """The pack in the player's folder that has this one's name, or a game of its id.

    This runs the new pack.
    """
    new = PackRegistry(extra=source).packs.get(str(source))
    installed = PackRegistry(home).packs
    for path in packs_in(home / "packs"):
        games = installed[path.name].games if path.name in installed else []
        if path.name == _name_for(source) or (new and set(games) & set(new.games)):
            return path
    return None


def copy_in(source: Path, earlier: Path | None, home: Path) -> tuple[Pack, list[Phrase]]:
    """Add a pack, and return it with what to tell the player.

    It is first tried in a temporary folder, so a broken one changes nothing.
    """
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
        replaced = [path for path in dict.fromkeys((earlier, target)) if path and path.exists()]
        kept = [_put_away(old, home) for old in replaced]
        _copy(trial / target.name, target)
    pack = registry.packs[target.name]
    news = [Phrase("Your earlier copy is now {file}.", file=str(file)) for file in kept]
    return pack, [*news, Phrase("Added {name}.", name=pack.origin)]


def take_out(path: Path, home: Path) -> Phrase:
    """Remove a pack, and return what to tell the player."""
    try:
        kept = _put_away(path, home)
    except OSError as error:
        raise UserError("Cannot remove {name}: {why}.", name=path, why=error.strerror) from None
    return Phrase("Moved to {file}. Its saved games open only with the pack.", file=str(kept))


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

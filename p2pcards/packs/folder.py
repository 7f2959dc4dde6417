"""The packs in a player's `packs` folder: finding them, and importing one."""

import importlib.util
import re
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from p2pcards import limits
from p2pcards.api import PackError

from .pictures import KINDS

#: The names under which packs' folders have been imported.
_imported: set[str] = set()


def is_package(path: Path) -> bool:
    return (path / "__init__.py").is_file()


def packs_in(folder: Path) -> list[Path]:
    """Each `.py` file, and each folder that is a Python package."""
    paths = sorted(folder.glob("[!._]*"))
    return [path for path in paths if path.suffix.lower() == ".py" or is_package(path)]


def only_pack_in(folder: Path) -> Path | None:
    """The one pack in a plain folder, which may also hold its tests and its pictures."""
    packs = [path for path in packs_in(folder) if not path.name.startswith("test_")]
    return packs[0].resolve() if len(packs) == 1 else None


def origin_of(path: Path) -> str:
    """How a pack is named to players."""
    return f"{path.name}/" if path.is_dir() else path.name


def state_of(folder: Path) -> list[tuple[Path, int, int]]:
    """A value that changes whenever a pack in the folder does."""
    return [each for pack in packs_in(folder) for each in state_of_pack(pack)]


def state_of_pack(pack: Path) -> list[tuple[Path, int, int]]:
    """A value that changes with a pack's code, and with a package's texts and pictures."""
    state = []
    for file in files_in(pack, ".py", ".toml", *KINDS) if pack.is_dir() else [pack]:
        with suppress(OSError):  # it has just been removed
            status = file.stat()
            state.append((file, status.st_mtime_ns, status.st_size))
    return state


def import_path(path: Path) -> ModuleType:
    """Run a file or a package afresh."""
    file = path / "__init__.py" if path.is_dir() else path
    name = _module_name(path)
    limits.check_size(file, limits.PACK_FILE)
    _imported.add(name)
    for known in [known for known in sys.modules if known.startswith(f"{name}.")]:
        del sys.modules[known]
    loader = SourceFileLoader(name, str(file.resolve()))  # by itself, Python knows no .PY
    spec = importlib.util.spec_from_file_location(name, loader.path, loader=loader)
    if spec is None or file.suffix.lower() != ".py":
        raise PackError("it is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    source = file.read_bytes()
    if b"\0" in source:  # as in UTF-16, which Python cannot run
        raise PackError("it is not UTF-8 text. Save it as UTF-8.")
    # Python would trust its cached bytecode for a file that changed within the same second.
    exec(compile(source, loader.path, "exec"), vars(module))
    return module


def _module_name(path: Path) -> str:
    """A folder keeps its name, so that it can import itself, unless another module has that."""
    private = "p2pcards_pack_" + re.sub(r"\W", "_", path.name if path.is_dir() else path.stem)
    name = path.name
    if not (path.is_dir() and name.isidentifier()) or name in sys.stdlib_module_names:
        return private
    if name in _imported:
        return name
    found = None if name in sys.modules else importlib.util.find_spec(name)
    is_this_pack = found and found.origin and Path(found.origin).parent.samefile(path)
    is_free = name not in sys.modules and (found is None or found.origin is None or is_this_pack)
    return name if is_free else private


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Without the hidden ones, such as the `._game.py` that a Mac puts beside `game.py`."""
    found = (file for file in folder.rglob("*") if file.suffix.lower() in suffixes)
    shown = (f for f in found if not any(part[0] == "." for part in f.relative_to(folder).parts))
    return sorted(shown, key=Path.as_posix)

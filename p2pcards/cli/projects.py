"""Packs that come as Python projects: finding the pack in one, and the commands that install it."""

import re
import sys
import tomllib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from p2pcards import limits
from p2pcards.api import PackError
from p2pcards.packs.folder import is_package


@dataclass(frozen=True)
class Project:
    """A folder whose `pyproject.toml` names a pack."""

    module: Path  #: The pack's file or package.
    root: Path  #: The folder from which that is imported.
    needs: list[str]  #: The packages that it depends on, other than p2pcards.

    @classmethod
    def read(cls, folder: Path) -> "Project":
        try:
            data = limits.read_limited(folder / "pyproject.toml", limits.PROJECT_FILE)
            project = tomllib.loads(data.decode("utf-8-sig"))["project"]
            names = [
                name.partition(":")[0] for name in project["entry-points"]["p2pcards"].values()
            ]
            needs = [n for n in project.get("dependencies", []) if not _is_p2pcards(n)]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise PackError(
                f"{folder} needs an __init__.py, or a pyproject.toml with"
                f" [project.entry-points.p2pcards] ({error})."
            ) from None
        for root in (folder, folder / "src"):
            for path in (name.replace(".", "/") for name in names):
                for module in (root / f"{path}.py", root / path):
                    if module.is_file() or is_package(module):
                        return cls(module.resolve(), root.resolve(), needs)
        raise PackError(f"{folder} has no module by the name that its entry point gives.")


def _is_p2pcards(requirement: str) -> bool:
    return re.split(r"[^\w.-]", requirement.strip())[0].lower() == "p2pcards"


def install_command(package: Path | str) -> str:
    return _command("inject", "install", package)


def uninstall_command(name: str) -> str:
    return _command("uninject", "uninstall", name)


def quoted(path: Path | str) -> str:
    """A path with a space goes in double quotes, which every system's shell reads alike."""
    return f'"{path}"' if " " in str(path) else str(path)


def _command(pipx_verb: str, pip_verb: str, package: Path | str) -> str:
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx {pipx_verb} p2pcards {quoted(package)}"
    if (environment / "uv-receipt.toml").exists() or find_spec("pip") is None:
        return f"uv pip {pip_verb} --python {quoted(sys.executable)} {quoted(package)}"
    return f"{quoted(sys.executable)} -m pip {pip_verb} {quoted(package)}"

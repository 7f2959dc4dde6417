"""Packs that come as Python projects: finding the pack in one."""

import re
from dataclasses import dataclass
from pathlib import Path

from p2pcards import limits
from p2pcards.api import PackError

from .folder import is_package


@dataclass(frozen=True)
class Project:
    """A folder whose `pyproject.toml` names a pack."""

    module: Path  #: The pack's file or package.
    root: Path  #: The folder from which that is imported.
    needs: list[str]  #: The packages that it depends on, other than p2pcards.

    @classmethod
    def read(cls, folder: Path) -> "Project":
        try:
            project = limits.read_toml(folder / "pyproject.toml", limits.PROJECT_FILE)["project"]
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

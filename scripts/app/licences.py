"""Gathers the licences of all that the app holds into one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

OPENING = """\
This app is p2pcards together with Python and the libraries below. Each keeps its own licence.

zeroconf is under the LGPL. Its source is in the app's folder, as zeroconf/, where you may replace
it with another version. The word lists' sources and terms are in SOURCES.md, in
p2pcards_rulepacks/stadt_land_flip/words/.
"""
LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def licences(shared_libraries: Iterable[Path]) -> str:
    """`shared_libraries` are the files that PyInstaller has taken from this system."""
    packages = [*_needed_by("p2pcards", {}).values(), distribution("pyinstaller")]
    parts = [(f"{each.name} {each.version}", _licence_of(each)) for each in packages]
    parts.append((f"Python {sys.version.split()[0]}", _python_licence()))
    parts += _debian_notices(shared_libraries)
    rule = "=" * 79
    return OPENING + "".join(f"\n{rule}\n{name}\n{rule}\n\n{text}\n" for name, text in parts)


def _needed_by(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    package = distribution(name)
    if package.name not in found:
        found[package.name] = package
        for need in map(Requirement, package.requires or ()):
            if need.marker is None or need.marker.evaluate({"extra": ""}):
                _needed_by(need.name, found)
    return found


def _licence_of(package: Distribution) -> str:
    """A wheel with no such file has at least to name its licence."""
    in_metadata = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
    files = [file for file in in_metadata if any(map(LICENCE_FILE.match, file.parts[1:]))]
    texts = [Path(file.locate()).read_text("utf-8", "replace") for file in files]
    named = package.metadata.get("License-Expression") or package.metadata.get("License")
    if not (texts or named):
        sys.exit(f"{package.name} states no licence.")
    return "\n\n".join(texts) or f"Licence: {named}"


def _python_licence() -> str:
    """On Windows it also covers the libraries that come with Python, such as OpenSSL."""
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    files = [file for folder in folders for file in folder.glob("LICENSE*.txt")]
    if not files:
        sys.exit("This Python has no LICENSE.txt. Build with one from python.org.")
    return files[0].read_text("utf-8", "replace")


def _debian_notices(libraries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    if not shutil.which("dpkg"):
        return
    patterns = [f"*/{each.name}" for each in libraries if each.parts[1] in ("lib", "usr")]
    found = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True)
    for package in sorted({line.partition(":")[0] for line in found.stdout.splitlines()}):
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.exists():
            yield package, notice.read_text("utf-8", "replace")

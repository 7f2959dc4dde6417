"""Builds the app for this system: `dist/p2pcards/`, and a zip file of it to pass on.

`scripts/run.py app` runs this, with p2pcards and its extra `app` installed.
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist"
FOLDER = DIST / "p2pcards"
SYSTEMS = {"win32": "windows", "darwin": "mac"}


def build() -> None:
    """It runs in `build/`, so that the installed package is bundled and not the checkout's."""
    work = ROOT / "build"
    work.mkdir(exist_ok=True)
    places = ["--distpath", DIST, "--workpath", work, HERE / "p2pcards.spec"]
    quietly = ["--noconfirm", "--clean", "--log-level", "WARN"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *quietly, *places], cwd=work, check=True)
    shutil.copy(FOLDER / "_internal" / "LICENCES.txt", FOLDER)
    if sys.platform == "win32":
        # A program with no console cannot print. Typed as `p2pcards`, a .com goes before an .exe.
        (FOLDER / "console.exe").replace(FOLDER / "p2pcards.com")


def pack() -> Path:
    """A Mac's bundle holds links, which only its own archiver keeps."""
    system = SYSTEMS.get(sys.platform, sys.platform)
    name = DIST / f"p2pcards-{system}-{platform.machine().lower()}"
    if sys.platform != "darwin":
        return Path(shutil.make_archive(str(name), "zip", DIST, FOLDER.name))
    file = Path(f"{name}.zip")
    subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / "p2pcards.app", file], check=True)
    return file


if __name__ == "__main__":
    build()
    archive = pack()
    print(f"Built {FOLDER}, and {archive.name} of {archive.stat().st_size / 1e6:.1f} MB.")

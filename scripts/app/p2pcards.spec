"""What PyInstaller puts into the app. `build.py` runs this."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from p2pcards import __version__

HERE = Path(CONF["specpath"])
WORK = Path(CONF["workpath"])
sys.path.insert(0, os.fspath(HERE))

from icon import draw_icon  # noqa: E402
from licences import licences  # noqa: E402

OURS = ["p2pcards", "p2pcards_protocol", "p2pcards_rulepacks"]
#: A pack may import any standard module but these, which are for windows, tools and jokes.
#: readline is left out for its licence.
LEFT_OUT = [
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "readline"),
    *("_curses_panel", "ensurepip", "venv", "lib2to3", "pydoc_data", "test", "nis"),
    *("antigravity", "this", "_gdbm", "_dbm", "PIL", "setuptools", "pip", "pytest"),
]


def standard_modules():
    for name in sorted(sys.stdlib_module_names - set(LEFT_OUT)):
        if spec := find_spec(name):
            is_package = spec.submodule_search_locations is not None
            yield from collect_submodules(name, on_error="ignore") if is_package else [name]


analysis = Analysis(
    [HERE / "start.py"],
    hiddenimports=[
        *(each for ours in OURS for each in collect_submodules(ours)),
        *collect_submodules("attr"),  # trio needs it, and it imports its own parts by name
        *collect_submodules("attrs"),
        *standard_modules(),
    ],
    # The metadata has the entry points through which the games are found.
    datas=[*(each for ours in OURS for each in collect_data_files(ours)), *copy_metadata("p2pcards")],
    excludes=LEFT_OUT,
    # A game's fingerprint is a hash of its source. zeroconf's licence lets a user replace it.
    module_collection_mode={"p2pcards_rulepacks": "pyz+py", "zeroconf": "py"},
)
# It would say where the checkout was.
analysis.datas = [each for each in analysis.datas if not each[0].endswith("direct_url.json")]

icon = WORK / "icon.png"
draw_icon(icon)
notices = WORK / "LICENCES.txt"
notices.write_text(licences(Path(source) for _name, source, _kind in analysis.binaries), "utf-8")
analysis.datas += [(each.name, os.fspath(each), "DATA") for each in (icon, notices)]

modules = PYZ(analysis.pure)


def program(name, *, console):
    has_icon = sys.platform != "linux"
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=os.fspath(icon) if has_icon else None,
    )


programs = [program("p2pcards", console=sys.platform == "linux")]
if sys.platform == "win32":  # `build.py` renames it
    programs.append(program("console", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="p2pcards")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="p2pcards.app",
        icon=os.fspath(icon),
        bundle_identifier="p2pcards",
        version=__version__,
        info_plist={
            "LSUIElement": True,  # its window is the browser's, so it needs no place in the Dock
            "NSLocalNetworkUsageDescription": "To find the laptops and phones in this room.",
            "NSBonjourServices": ["_p2pcards._tcp"],
        },
    )

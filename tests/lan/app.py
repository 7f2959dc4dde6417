"""An evening with the app, which is the same on every system."""

import subprocess
import sys

from tests.support.owner import Owner
from tests.support.program import PATIENCE


def start_page(room, n, *args, **settings):
    env = {"P2PCARDS_INTERFACES": ""} | settings.pop("env", {})
    room.programs.append(Owner(room.home(n), *args, prefix=room.lan.on(n), env=env, **settings))
    return room.programs[-1]


def in_browser(room, n, *args):
    command = [*room.lan.on(n), sys.executable, "-m", "tests.lan.browsers", *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def new_pack(app, folder, drive=""):
    """A pack that the app writes, which also imports modules that p2pcards has no use for."""
    subprocess.run(
        [*app, "pack", "new", f"{drive}{folder / 'unseen'}"],
        check=True,
        input="",
        capture_output=True,
    )
    pack = folder / "unseen" / "unseen.py"
    pack.write_text(pack.read_text() + "\nimport fractions, statistics, xml.dom.minidom\n")
    return pack


def play_an_evening(room, link, pack):
    """The owner adds and checks the pack, plays with another laptop and two phones, and quits."""
    with in_browser(room, 1, "owner", link, pack) as ann:
        code = ann.stdout.readline().strip()
        assert code.startswith("http://10.77.0.1:")
        ben = room.run(2, "join")
        phones = [in_browser(room, n, "phone", code, name) for n, name in ((3, "Mia"), (4, "Cem"))]
        assert set(ben.wait_for("over")["scores"]) == {"Ann", "P2", "Mia", "Cem"}
        assert [each.wait(PATIENCE) for each in (ann, *phones)] == [0, 0, 0]

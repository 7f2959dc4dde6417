"""Windows under Wine, Linux and a browser at one table. `scripts/wine.sh` runs this."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.lan.app import new_pack, play_an_evening, start_page
from tests.lan.room import UNO, WORDS
from tests.support.browser import ROOT
from tests.support.engines import until
from tests.support.program import PATIENCE, Program, assert_one_game

WINDOWS_PYTHON = os.environ.get("P2PCARDS_WINE")
pytestmark = [pytest.mark.lan, pytest.mark.skipif(not WINDOWS_PYTHON, reason="see scripts/wine.sh")]


@pytest.mark.parametrize("game", [UNO, WORDS])
def test_windows_serves_a_phone_and_is_found_by_linux(room, game):
    host = ("host", *game, "--players", 3, "--auto", "--pace", 0.2, "--name", "Windows")
    windows = Program(
        f"Z:{room.home(1)}",
        *host,
        prefix=[*room.lan.on(1), "wine"],
        python=WINDOWS_PYTHON,
        env={"P2PCARDS_INTERFACES": ""},
    )
    room.programs.append(windows)
    try:
        link = windows.wait_for("table")["link"]
        linux = room.run(2, "join")
        phone = [
            *room.lan.on(3),
            sys.executable,
            "-m",
            "tests.lan.browsers",
            "phone",
            link,
            "Şahin",
        ]
        subprocess.run(phone, check=True, timeout=2 * PATIENCE)
        assert set(assert_one_game([windows, linux])["scores"]) == {"Windows", "P2", "Şahin"}
    finally:
        stop_wine()


def test_the_windows_app_opens_its_page_and_plays_with_linux_and_two_phones(room, tmp_path):
    folder = tmp_path / "Spiele für Jörg"
    shutil.unpack_archive(ROOT / "dist" / "p2pcards-windows-amd64.zip", folder)
    wine = ["env", "-u", "WINEPATH", "wine"]
    app = [*wine, folder / "p2pcards" / "p2pcards.exe"]
    told = tmp_path / "link"
    try:
        in_console = [*room.lan.on(1), *wine, folder / "p2pcards" / "p2pcards.com"]
        pack = new_pack(in_console, tmp_path, "Z:")
        # With no console, the app cannot print its link. So the browser writes it into a file.
        browser = f"cmd /c echo %s >Z:{told}"
        env = {"BROWSER": browser, "P2PCARDS_HOME": f"Z:{room.home(1)}"}
        program = start_page(room, 1, command=app, env=env)
        link = until(lambda: told.exists() and told.read_text().strip())
        play_an_evening(room, link, pack)
        assert program.finish()[0] == 0
    finally:
        stop_wine()


def stop_wine():
    subprocess.run(["wineserver", "-k"], check=False)
    subprocess.run(["wineserver", "-w"], check=False)

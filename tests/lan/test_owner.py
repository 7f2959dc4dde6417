"""The owner's page on a LAN, from the checkout and from the app that `P2PCARDS_APP` names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lan.app import new_pack, play_an_evening, start_page
from tests.lan.room import UNO
from tests.support.page_client import Client

pytestmark = pytest.mark.lan

APP = os.environ.get("P2PCARDS_APP")
CALLER = """
import socket, sys
try:
    socket.create_connection((sys.argv[1], int(sys.argv[2])), 5)
except ConnectionRefusedError:
    sys.exit(3)
"""


def test_no_other_device_can_reach_the_owner_s_page(room):
    _loopback, port = Client(start_page(room, 1, "host", *UNO, "--name", "Ann").link).address
    callers = ((1, "127.0.0.1"), (1, "10.77.0.1"), (2, "10.77.0.1"))
    statuses = [
        subprocess.call([*room.lan.on(n), sys.executable, "-c", CALLER, address, str(port)])
        for n, address in callers
    ]
    assert statuses == [0, 3, 3]


@pytest.mark.skipif(not APP, reason="set P2PCARDS_APP to the app's zip file")
def test_the_app_takes_a_pack_and_plays_with_another_laptop_and_two_phones(room, tmp_path):
    folder = tmp_path / "Spiele für Jörg"
    subprocess.run(["unzip", "-q", APP, "-d", folder], check=True)
    assert Path(APP).stat().st_size <= 45_000_000
    program = folder / "p2pcards" / "p2pcards"
    no_python = ["env", f"PATH={tmp_path / 'empty'}", program]
    pack = new_pack(no_python, tmp_path)
    app = start_page(room, 1, command=no_python)
    play_an_evening(room, app.link, pack)
    assert app.finish() == (0, "")

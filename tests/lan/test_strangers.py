"""What a laptop and a phone get that are on the Wi-Fi, but were not let in."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lan.room import LONG_UNO, UNO
from tests.support.program import PATIENCE
from tests.support.samples import LATEST_RELEASE

pytestmark = pytest.mark.lan

PHONE = """
import sys
from tests.support.page_client import Client

client = Client(sys.argv[1])
looking = client.open()
looking.wait_for("entrance")
knocking = client.open(name="Mallory")
knocking.wait_for("turned-away")
print(looking.told, knocking.told)
"""
CALLER = """
import socket, sys
print(len(socket.create_connection(("10.77.0.1", 4711), 5, (sys.argv[1], 0)).recv(100)))
"""


def python(room, n, *args, **settings):
    command = [*room.lan.on(n), sys.executable, *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **settings)


def test_strangers_learn_only_the_listing(room, tmp_path):
    overhear = Path(__file__).with_name("overhear.py")
    with python(room, 1, overhear, tmp_path / "capture") as listener:
        try:
            listener.stdout.readline()
            learnt = visit_a_table(room)
        finally:
            listener.kill()
    learnt += (tmp_path / "capture").read_bytes().decode("latin-1")
    assert learnt.count("Kitchen") > 3
    assert [word for word in ("Annika", "Benedikt", "good evening") if word in learnt] == []


def visit_a_table(room):
    """All that a laptop and a phone are told, which knock in mid-game and are refused."""
    host = room.start(1, "host", *LONG_UNO, "--table", "Kitchen", "--name", "Annika", plain=True)
    link = host.wait_for_text(r"(http://\S+)/#")[1]
    friend = room.start(2, "join", "--name", "Benedikt")
    host.wait_for_text("Benedikt would like to join")
    host.send("/admit Benedikt")
    friend.wait_for("table")
    friend.send({"do": "say", "text": "good evening"})
    host.wait_for_text("good evening")
    host.send("/start")
    friend.wait_for("start")

    lister = room.start(3, "tables")
    laptop = room.start(3, "join", "--name", "Eve")
    with python(room, 4, "-c", PHONE, link) as phone:
        for name in ("Eve", "Mallory"):
            host.wait_for_text(f"{name} would like to join")
            host.send(f"/refuse {name}")
        seen_by_phone = phone.stdout.read()
    assert "The table said no." in seen_by_phone
    assert laptop.finish() == (1, "The table said no.\n")
    assert {event["event"] for event in laptop.events} <= {"notice"}
    return seen_by_phone + str(laptop.events) + str(lister.wait_for("table"))


def test_a_caller_from_the_internet_is_not_even_greeted(room):
    room.run(1, "host", *UNO).wait_for("table")
    room.lan.add_address(2, "93.184.0.2/32")
    replies = [
        python(room, 2, "-c", CALLER, ip).communicate()[0] for ip in ("10.77.0.2", "93.184.0.2")
    ]
    assert [int(each) > 0 for each in replies] == [True, False]


def test_the_released_json_bot_hosts_and_joins_unchanged(room):
    def bot(n, *args):
        env = {"P2PCARDS_HOME": str(room.home(n)), "P2PCARDS_INTERFACES": "", "LANGUAGE": "en"}
        arguments = (*args, "--name", f"P{n}", "--pace", 0)
        return python(room, n, LATEST_RELEASE / "json_bot.py", *arguments, env=os.environ | env)

    bots = [bot(1, "host", *UNO, "--players", 2), bot(2, "join")]
    try:
        endings = {each.communicate(timeout=PATIENCE)[0].splitlines()[-1] for each in bots}
    finally:
        for each in bots:
            each.kill()
    assert [ending.split()[0] for ending in endings] == ["Winners:"]

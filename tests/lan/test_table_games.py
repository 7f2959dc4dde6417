"""The games with more than cards and turns, played to the end by two laptops and a phone."""

import pytest

from tests.lan.app import in_browser
from tests.support.program import PATIENCE

pytestmark = pytest.mark.lan

GAMES = {
    "fireworks": ("--players", 3),
    "werewolf": ("--players", 3, "--bots", 2),
    "speed": ("--players", 2, "--no-seat", "--set", "wins=1"),
    "memory": ("--players", 3, "--set", "pairs=6"),
    "liars-dice": ("--players", 3, "--set", "dice=1"),
}


@pytest.mark.parametrize("game", GAMES)
def test_two_laptops_and_a_phone_play_it_to_the_end(room, game):
    opener = room.run(1, "host", game, *GAMES[game])
    link = opener.wait_for("table")["link"]
    other = room.run(2, "join")
    with in_browser(room, 3, "phone", link, "Mia") as phone:
        overs = [laptop.wait_for("over") for laptop in (opener, other)]
        assert phone.wait(PATIENCE) == 0
    assert {"P2", "Mia"} <= set(overs[0]["scores"])
    assert overs[0]["digest"] == overs[1]["digest"]

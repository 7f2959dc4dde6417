"""The lobby and the way from table to table, spoken to as a page would: in JSON, both ways."""

import json
import shutil

import msgspec
import pytest
import trio

from p2pcards.errors import UserError
from p2pcards.session.client import Client
from p2pcards.session.commands import read_command
from p2pcards.session.laptop import TablePlan
from p2pcards.session.past import open_replay
from p2pcards.session.program import Program
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.teller import Teller
from p2pcards.ui.web.wording import Wording
from tests.support.page_client import with_change
from tests.support.samples import SAMPLES
from tests.support.seam import laptop_with, sit_down


class OwnersPage:
    """It has only what the page's protocol carries."""

    def __init__(self, program):
        self.lines = []
        self._client = Client(program)
        self._teller = Teller(self._client, Translator("en"))
        self._snapshot = None

    def do(self, tag, **fields):
        self._client.do(read_command({"do": tag, **fields}))

    def look(self):
        news = json.loads(Wording(Translator("en")).json(self._teller.news()))
        self.lines += [line["text"] for line in news["lines"]]
        for change in news["changes"]:
            self._snapshot = with_change(self._snapshot, **change)
        whole = msgspec.json.encode(Wording(Translator("en")).of(self._client.snapshot))
        assert self._snapshot == json.loads(whole)
        return self._snapshot

    async def wait_for(self, *path):
        def find():
            part = self.look()
            for step in path:
                part = part and part[step]
            return part

        with trio.fail_after(60):
            await self._client.feed.until(find)
        return find()


@pytest.fixture
async def page(home, nursery):
    program = Program(laptop_with(home))
    nursery.start_soon(program.run)
    page = OwnersPage(program)
    await page.wait_for("laptop", "lobby")
    return page


async def test_a_game_is_played_put_aside_resumed_and_given_up(page, home):
    games = await page.wait_for("laptop", "lobby", "games")
    seats = {game["info"]["id"]: game["info"]["players"] for game in games}
    assert seats["hearts"] == "for 3 to 5 players"
    page.do("solo", text="hearts")
    await page.wait_for("table", "room")
    page.do("level", name="Robo", level="hard")
    page.do("set", option="target", value="50")
    assert page.look()["table"]["room"]["members"][1]["note"] == "hard bot"
    assert json.loads((home / "settings.json").read_text())["options"]["hearts"]["target"] == 50
    page.do("start")
    moves = await page.wait_for("table", "game", "view", "moves")
    with pytest.raises(UserError, match="only be done in the lobby"):
        page.do("solo", text="spades")
    page.do("stand-up")
    (unfinished,) = await page.wait_for("laptop", "lobby", "unfinished")
    assert unfinished["label"] == "Hearts against bots"
    page.do("resume", text=unfinished["id"])
    assert await page.wait_for("table", "game", "view", "moves") == moves
    page.do("stand-up")
    await page.wait_for("laptop", "lobby")
    page.do("give-up", text=unfinished["id"])
    assert page.look()["laptop"]["lobby"]["unfinished"] == []
    with pytest.raises(UserError, match="no longer on the list"):
        page.do("resume", text=unfinished["id"])


async def test_a_past_game_is_listed_and_stepped_through_and_a_broken_one_says_why(page, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "uno-flip-1.p2pgame", home / "games" / "2026-01-02.p2pgame")
    (home / "games" / "2026-01-01.p2pgame").write_text("nonsense")
    page.do("past-games")
    whole, broken = await page.wait_for("laptop", "lobby", "history", "latest")
    with pytest.raises(UserError, match="no longer on the list"):
        page.do("replay", text="../settings.json")
    page.do("replay", text=broken["id"])
    (why,) = await page.wait_for("laptop", "report")
    assert "not a saved p2pcards game" in why
    page.do("replay", text=whole["id"])
    replay = await page.wait_for("laptop", "lobby", "replay")
    page.do("step", step=10**6)
    last = page.look()["laptop"]["lobby"]["replay"]
    assert (replay["step"], last["step"]) == (0, replay["steps"] - 1)
    assert any("played" in line for line in last["news"])


def test_opening_a_replay_tells_each_percent_once(registry):
    told = []
    open_replay(SAMPLES / "uno-flip-1.p2pgame", registry, told.append)
    assert (told == sorted(set(told)), len(told) > 20, told[-1]) == (True, True, 100)


async def test_settings_are_changed_and_kept(page, home):
    for tag, fields in (
        ("name", {"text": "Zoe"}),
        ("language", {"text": "de"}),
        ("bell", {"on": False}),
    ):
        page.do(tag, **fields)
    shown = page.look()["laptop"]
    kept = json.loads((home / "settings.json").read_text())
    for settings in (shown, kept):
        assert (settings["name"], settings["language"], settings["bell"]) == ("Zoe", "de", False)


async def test_a_private_table_asks_for_its_code_and_a_wrong_one_leads_back_to_the_lobby(
    page, tmp_path, nursery
):
    plan = TablePlan("hearts", {}, policy="private", port=0)
    host = await sit_down(nursery, laptop_with(tmp_path / "host"), plan)
    way_in = host.table.way_in
    with pytest.raises(UserError, match="not an address"):
        page.do("join-address", text="the kitchen")
    for answer in ({"tag": "cancel"}, {"tag": "code", "text": "AAAAA"}):
        page.do("join-address", text=way_in.address)
        await page.wait_for("laptop", "needs_code")
        page.do(**answer)
        await page.wait_for("laptop", "lobby")
    assert ["code for laptops" in line for line in page.look()["laptop"]["report"]] == [True]
    page.do("join-address", text=way_in.address)
    await page.wait_for("laptop", "needs_code")
    page.do("code", text=way_in.code)
    assert await page.wait_for("table", "room", "title") == "Hearts"

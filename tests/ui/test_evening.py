"""What an evening needs round its games: seats in order, help that stays, totals and kept words."""

import shutil

import pytest
import trio

from p2pcards.errors import UserError
from p2pcards.session import commands
from p2pcards.session.client import Client
from p2pcards.session.laptop import TablePlan
from p2pcards.session.past import history
from p2pcards.session.program import Program
from p2pcards.storage.home import Home
from p2pcards.ui.translator import Translator
from tests.support.lounge import Lounge
from tests.support.samples import SAMPLES
from tests.support.seam import laptop_with, sit_down

_ = Translator("en")


@pytest.fixture
async def owner(home, nursery):
    client = Client(Program(laptop_with(home)))
    nursery.start_soon(client.program.run)
    await client.feed.until(lambda: client.laptop.lobby)
    return client


def test_the_order_of_seats_chooses_the_partners_on_every_laptop():
    lounge = Lounge("Ann", "Ben", game="spades", bots=("Robo", "Chip"), idle=True)
    ann, ben = lounge.machines
    lounge.do(ann, "up", "robo")
    members = lounge.screen(ben).room.members
    assert [(each.name, _.say(each.partners)) for each in members] == [
        ("Ann", "with Ben"),
        ("Robo", "with Chip"),
        ("Ben", "with Ann"),
        ("Chip", "with Robo"),
    ]
    with pytest.raises(UserError, match="Only whoever opened"):
        lounge.do(ben, "up", "Ben")
    lounge.start()
    assert [seat.partners for seat in lounge.screen(ben).game.view.seats][::2] == [
        ("Ben",),
        ("Ann",),
    ]


def test_the_order_chooses_who_sits_out_but_a_bot_never_goes_before_a_person():
    lounge = Lounge("Ann", "Ben", "Cem", game="gin-rummy", bots=("Robo",), idle=True)
    ann = lounge.machines[0]
    for name in ("Cem", "Robo", "Robo"):
        lounge.do(ann, "up", name)
    assert _.say(lounge.screen(ann).room.too_many) == "Too many for this game: Ben would watch."
    lounge.do(ann, "start")
    assert [seat.name for seat in lounge.screen(ann).game.view.seats] == ["Ann", "Cem"]


async def test_help_goes_on_to_the_next_game_also_across_one_that_has_none(home, nursery):
    laptop = laptop_with(home)
    ann = await sit_down(
        nursery, laptop, TablePlan("uno-flip", laptop.remembered("uno-flip"), solo=True)
    )
    ann.do(commands.SetOption("help_for", "Ann"))
    ann.do(commands.ChooseGame("hearts"))
    ann.do(commands.ChooseGame("stadt-land-flip"))
    assert ann.table.room.values["help_for"] == "Ann"


def test_a_wait_for_someone_who_is_idle_mentions_the_bot_once_the_menu_has_it():
    lounge = Lounge("Ann", "Dad", game="gin-rummy", idle=True, sealed=True)
    machines = lounge.start()
    lounge.until(lambda: lounge.screen(machines[0]).game.view.awaited, 60)
    (waiting,) = (each for each in machines if not lounge.screen(each).game.view.my_turn)
    said = []
    for _wait in range(2):
        said += map(_.say, lounge.screen(waiting).game.status.sentences)
        lounge.run(21)
    assert ["The menu offers a bot." in sentence for sentence in said] == [False, True]


async def test_the_lobby_opens_a_private_table_without_a_seat(owner):
    owner.do(commands.OpenTable("hearts", plays=False, policy="private"))
    with trio.fail_after(60):
        await owner.feed.until(lambda: owner.table.room and owner.table.way_in.code)
    assert [(each.name, each.colour) for each in owner.table.room.members] == [("Laptop", None)]


def test_past_games_have_their_time_of_day_and_are_added_up_by_player_and_game(home, registry):
    (home / "games").mkdir(parents=True)
    for hour, sample in enumerate(("uno-flip-1", "uno-flip-1", "stadt-land-flip-1"), 18):
        shutil.copy(
            SAMPLES / f"{sample}.p2pgame", home / "games" / f"2026-01-02-{hour}0559-a.p2pgame"
        )
    (home / "games" / "0.p2pgame").write_text("nonsense")
    past = history(Home(home), registry)
    words, uno, _again, broken = past.latest
    assert [words.when, broken.when] == ["2026-01-02 20:05", "?"]
    assert [(_.say(each.title), each.games) for each in past.totals] == [
        ("All games", 3),
        ("UNO Flip", 2),
        ("Stadt Land Flip", 1),
    ]
    best = past.totals[1].players[0]
    assert (best.name, best.played, best.won) == (*uno.winners, 2, 2)
    assert sum(each.won for each in past.totals[0].players) == 2 + len(words.winners)


async def test_kept_words_are_listed_and_one_is_taken_back(owner, home):
    Home(home).keep_words([("de", "animal", "Grottenolm, blinder"), ("en", "city", "Hqzburg")])
    (home / "words" / "plant.txt").write_text("Zzyzxweed")
    owner.do(commands.ListWords())
    listed = {(each.word, _.say(each.list_name)): each for each in owner.laptop.lobby.words}
    owner.do(listed["Grottenolm, blinder", "Tier (de)"].forget)
    assert {each.word for each in owner.laptop.lobby.words} == {"Hqzburg", "Zzyzxweed"}
    with pytest.raises(UserError, match="Take it out there"):
        owner.do(listed["Zzyzxweed", "Plant or tree (en)"].forget)


async def test_a_second_copy_of_a_pack_is_asked_about_and_a_broken_one_changes_nothing(
    owner, home, tmp_path
):
    golf = (SAMPLES.parent.parent / "examples" / "golf.py").read_text()

    def offer(name, text):
        (tmp_path / name).write_text(text)
        owner.do(commands.OfferPack(str(tmp_path / name)))
        asked = []
        while question := owner.laptop.lobby.pack_question:
            asked.append(_.say(question.sentence))
            owner.do(question.agree.command)
        return [*asked, _.say(owner.laptop.report[-1])]

    assert offer("golf.py", golf) == ["Do you trust golf.py?", "Added golf.py."]
    assert offer("better.py", golf)[1:] == [
        "That is another copy of golf.py. Replace it?",
        "Added better.py.",
    ]
    assert offer("broken.py", "def")[-1].startswith("Nothing was added.")
    assert [file.name for file in (home / "packs").glob("*.py")] == ["better.py"]
    owner.do(commands.PlayBots("golf", at_once=True))
    with trio.fail_after(60):
        await owner.feed.until(lambda: owner.table.game)
    assert owner.table.game.info.id == "golf"

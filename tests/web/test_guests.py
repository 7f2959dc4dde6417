"""Guests at a real table of one laptop, on the mock clock."""

import secrets

import pytest
import trio
import trio.testing

from p2pcards.api import Game, Level, Offer, Role
from p2pcards.errors import UserError
from p2pcards.session import commands
from p2pcards.session.client import Client
from p2pcards.session.laptop import TablePlan
from tests.support.seam import Person, laptop_with, sit_down


class Race(Game):
    id = title = "race"

    async def play(self):
        seats = self.table.seats
        move = await self.table.ask(*(Offer(seat, "shout", role=Role.SHOUT) for seat in seats))
        move.seat.score = 1


class Page(Person):
    """It shows everything `lag` seconds after its laptop, and its reports take as long."""

    def __init__(self, ann, nursery, name, lag=0.0):
        self.id = ann.session.guests.id_of(secrets.token_bytes(32))
        self.guest = ann.session.guests.sit(self.id, name)
        super().__init__(Client(ann.client.program, self.guest.participant))
        self.lag = lag
        self.is_silent = False
        nursery.start_soon(self._beat)

    def report(self, ms=None):
        own = max(0, self.client.race_ms() - round(2000 * self.lag))
        self.guest.hear(self.game.view.ask if self.game else 0, own if ms is None else ms)

    def shout(self, ms=None):
        self.report(ms)
        self.do(commands.Shout())

    async def _beat(self):
        while True:
            await trio.sleep(0.5)
            if not self.is_silent:
                self.report()


@pytest.fixture
async def ann(home, nursery):
    remembered = {"stadt-land-fluss": {"rounds": 1, "seconds": 20, "judge": "trust", "lang": "en"}}
    laptop = laptop_with(home, Race, options=remembered)
    return await sit_down(nursery, laptop, TablePlan("race", {}, solo=True))


def names(room):
    return [member.name for member in room.members]


async def start(ann):
    await trio.testing.wait_all_tasks_blocked()  # by then the table has seated every new page
    ann.do(commands.Start())
    await ann.until(lambda game: game.view.moves)


async def winners(ann):
    return (await ann.until(lambda game: game.outcome, seconds=5)).outcome.winners


@pytest.mark.parametrize(("reaction", "winner"), [(0.47, "Mia"), (0.53, "Ann")])
async def test_a_slow_link_neither_loses_nor_wins_a_race(
    ann, nursery, autojump_clock, reaction, winner
):
    mia = Page(ann, nursery, "Mia", lag=0.15)
    await start(ann)
    await trio.sleep(0.5)
    ann.do(commands.Shout())
    await trio.sleep(2 * mia.lag + reaction - 0.5)
    mia.shout()
    assert await winners(ann) == (winner,)


async def test_a_race_stays_open_on_a_page_while_a_rival_s_shout_settles(
    ann, nursery, autojump_clock
):
    mia = Page(ann, nursery, "Mia", lag=0.4)
    await start(ann)
    await trio.sleep(0.6)
    ann.do(commands.Shout())
    with trio.move_on_after(0.2) as waiting:
        await mia.until(lambda game: not game.view.moves)
    assert waiting.cancelled_caught


async def test_a_form_is_handed_in_as_it_stands_when_its_time_is_up(ann, nursery, autojump_clock):
    mia = Page(ann, nursery, "Mia")
    ann.do(commands.ChooseGame("stadt-land-fluss"))
    await start(ann)
    view = ann.game.view
    for person in (ann, mia):
        person.do(commands.KeepDraft("done", view.ask, {"city": view.about["letter"] + "x"}))
    assert mia.game.draft == {"city": view.about["letter"] + "x"}
    mia.is_silent = True
    await ann.until(lambda game: game.outcome)
    assert ann.game.outcome.scores == {"Ann": 5, "Mia": 5}


async def test_a_second_tap_on_start_is_not_refused(ann, nursery, autojump_clock):
    Page(ann, nursery, "Mia")
    await start(ann)
    ann.do(commands.Start())
    assert ann.table.room.games_played == 0
    await trio.sleep(5)
    with pytest.raises(UserError, match="between games"):
        ann.do(commands.Start())


async def test_a_move_for_an_earlier_ask_is_refused_in_a_player_s_words(
    ann, nursery, autojump_clock
):
    Page(ann, nursery, "Mia")
    await start(ann)
    with pytest.raises(UserError, match="Too late: the game has moved on"):
        ann.do(commands.MakeMove("shout", ann.game.view.ask - 1))


async def test_a_game_keeps_its_options_while_another_is_picked(ann, autojump_clock):
    ann.do(commands.ChooseGame("hearts"))
    ann.do(commands.SetOption("target", "50"))
    ann.do(commands.ChooseGame("spades"))
    ann.do(commands.ChooseGame("hearts"))
    assert ann.table.room.values["target"] == 50


async def test_a_guest_who_runs_the_room_sets_a_bot_s_level_and_none_of_the_laptop_s_settings(
    ann, nursery, home, autojump_clock
):
    ann.session.table.people.plays = False
    mia = Page(ann, nursery, "Mia")
    for command in (
        commands.ChooseGame("hearts"),
        commands.AddBot(),
        commands.SetLevel("Robo", Level.HARD),
    ):
        mia.do(command)
    assert (mia.table.room.title, mia.table.room.members[-1].level) == ("Hearts", Level.HARD)
    assert not (home / "settings.json").exists()


async def test_a_reload_does_not_set_a_page_s_clock_back(ann, nursery, autojump_clock):
    mia = Page(ann, nursery, "Mia", lag=0.4)
    await start(ann)
    await trio.sleep(0.6)
    ann.do(commands.Shout())
    await trio.sleep(0.1)
    mia.guest.arrive()
    mia.shout(ms=0)
    assert await winners(ann) == ("Ann",)


async def test_a_silent_phone_holds_a_move_up_for_under_two_seconds(ann, nursery, autojump_clock):
    mia = Page(ann, nursery, "Mia")
    await start(ann)
    await trio.sleep(1)
    mia.is_silent = True
    ann.do(commands.Shout())
    began = trio.current_time()
    assert await winners(ann) == ("Ann",)
    assert trio.current_time() - began < 2


async def test_a_locked_phone_keeps_its_place_for_a_while_and_then_returns_by_itself(
    ann, nursery, autojump_clock
):
    mia = Page(ann, nursery, "Mia")
    mia.is_silent = True
    locked = trio.current_time()
    await ann.until_room(lambda room: names(room) == ["Ann", "Mia"])
    await ann.until_room(lambda room: names(room) == ["Ann"], seconds=1000)
    assert trio.current_time() - locked == pytest.approx(600, abs=2)
    ann.session.guests.sit(mia.id, "Mia")
    await ann.until_room(lambda room: names(room) == ["Ann", "Mia"])


async def test_a_guest_sees_themselves_in_the_room_as_soon_as_they_are_seated(
    ann, nursery, autojump_clock
):
    came = trio.current_time()
    mia = Page(ann, nursery, "Mia")
    await mia.until_room(lambda room: "Mia" in names(room))
    assert trio.current_time() == came


async def test_a_second_mia_takes_neither_name_nor_place_of_one_whose_phone_is_away(
    ann, nursery, autojump_clock
):
    ann.session.table.people.plays = False
    first = Page(ann, nursery, "Mia")
    first.is_silent = True
    await trio.sleep(5)
    Page(ann, nursery, "Mia")
    await trio.sleep(1)
    first.is_silent = False
    await trio.sleep(1)
    room = first.table.room
    assert [(each.name, each.is_me) for each in room.members if each.colour] == [
        ("Mia", True),
        ("Mia 2", False),
    ]
    assert room.is_mine


async def test_a_seat_moves_to_another_phone_with_its_name_and_the_old_one_is_told(
    ann, nursery, autojump_clock
):
    old = Page(ann, nursery, "Mia")
    await start(ann)
    old.is_silent = True
    await trio.sleep(2)
    new = Page(ann, nursery, "mia")
    await trio.sleep(1)
    assert new.game.view.me is None
    ann.do(commands.MoveSeat("Mia"))
    await trio.sleep(2)
    assert "another device" in str(ann.session.guests.farewell_of(old.id))
    new.shout()
    assert await winners(ann) == ("Mia",)
    await start(ann)
    game = await ann.until(lambda game: not game.outcome)
    assert ([seat.name for seat in game.view.seats], new.game.view.me) == (["Ann", "Mia"], "Mia")


async def test_a_laptop_whose_player_leaves_stays_for_its_guests(ann, nursery, autojump_clock):
    mia = Page(ann, nursery, "Mia")
    Page(ann, nursery, "Tom")
    await start(ann)
    ann.do(commands.Leave())
    await trio.sleep(1)
    assert (ann.game.seated, ann.game.guests) == (False, ("Mia", "Tom"))
    mia.shout()
    assert await winners(ann) == ("Mia",)
    assert mia.table.room.is_mine

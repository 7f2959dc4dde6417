"""Guests at a real table of one laptop, on the mock clock."""

import secrets

import pytest
import trio

from p2pcards.api import Game, Offer, Role
from p2pcards.errors import UserError
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings


class Race(Game):
    id = title = "race"

    async def play(self):
        seats = self.table.seats
        move = await self.table.ask(*(Offer(seat, "shout", role=Role.SHOUT) for seat in seats))
        move.seat.score = 1


class Page:
    """It shows everything `lag` seconds after its laptop, and its beats take as long."""

    def __init__(self, session, nursery, name, lag=0.0):
        self.id = session.guests.id_of(secrets.token_bytes(32))
        self.guest = session.guests.sit(self.id, name)
        self.lag = lag
        self.is_silent = False
        nursery.start_soon(self._beat)

    @property
    def game(self):
        return self.guest.person.snapshot().game

    def report(self, ms=None):
        clock = self.game.clock if self.game else None
        own = max(0, clock.ms - round(2000 * self.lag)) if clock else 0
        self.guest.hear(clock.ask if clock else 0, own if ms is None else ms)

    def shout(self, ms=None):
        self.report(ms)
        self.guest.person.commands.shout()

    async def _beat(self):
        while True:
            await trio.sleep(0.5)
            if not self.is_silent:
                self.report()


@pytest.fixture
async def session(home, nursery):
    registry = PackRegistry()
    registry.rulebooks["race"] = Rulebook(Race)
    session = await Laptop(Home(home), registry, Settings(name="Ann")).open(
        TablePlan("race", {}, solo=True)
    )
    nursery.start_soon(session.run)
    return session


def game(session):
    return session.person.snapshot().game


def names(session):
    return session.person.snapshot().room.players


async def start(session):
    await trio.sleep(0.1)
    session.person.commands.do("start")
    await session.until(lambda: game(session) and game(session).view.moves)


async def winners(session):
    with trio.fail_after(5):
        await session.until(lambda: game(session).outcome)
    return game(session).outcome.winners


@pytest.mark.parametrize(("reaction", "winner"), [(0.47, "Mia"), (0.53, "Ann")])
async def test_a_slow_link_neither_loses_nor_wins_a_race(
    session, nursery, autojump_clock, reaction, winner
):
    mia = Page(session, nursery, "Mia", lag=0.15)
    await start(session)
    await trio.sleep(0.5)
    session.person.commands.shout()
    await trio.sleep(2 * mia.lag + reaction - 0.5)
    mia.shout()
    assert await winners(session) == (winner,)


async def test_a_race_stays_open_on_a_page_while_a_rival_s_shout_settles(
    session, nursery, autojump_clock
):
    mia = Page(session, nursery, "Mia", lag=0.4)
    await start(session)
    await trio.sleep(0.6)
    session.person.commands.shout()
    with trio.move_on_after(0.2) as waiting:
        await session.until(lambda: not mia.game.view.moves)
    assert waiting.cancelled_caught


async def test_a_form_is_handed_in_as_it_stands_when_its_time_is_up(
    session, nursery, autojump_clock
):
    mia = Page(session, nursery, "Mia")
    rules = {"rounds": 1, "seconds": 20, "judge": "trust", "lang": "en"}
    session.person.commands.room.choose("stadt-land-fluss", rules)
    await start(session)
    view = game(session).view
    for person in (session.person, mia.guest.person):
        person.commands.keep_draft("done", {"city": view.about["letter"] + "x"}, view.ask)
    assert mia.game.draft == {"city": view.about["letter"] + "x"}
    mia.is_silent = True
    await session.until(lambda: game(session).outcome)
    assert game(session).outcome.scores == {"Ann": 5, "Mia": 5}


async def test_a_second_tap_on_start_is_not_refused(session, nursery, autojump_clock):
    Page(session, nursery, "Mia")
    await start(session)
    session.person.commands.do("start")
    assert session.person.snapshot().room.games_played == 0
    await trio.sleep(5)
    with pytest.raises(UserError, match="between games"):
        session.person.commands.do("start")


async def test_a_move_for_an_earlier_ask_is_refused_in_a_player_s_words(
    session, nursery, autojump_clock
):
    Page(session, nursery, "Mia")
    await start(session)
    with pytest.raises(UserError, match="Too late: the game has moved on"):
        session.person.commands.move("shout", ask=game(session).view.ask - 1)


async def test_a_game_keeps_its_options_while_another_is_picked(session, autojump_clock):
    room = session.person.commands.room
    room.choose("hearts", {"target": 100})
    room.set_option("target", "50")
    room.choose("spades", {"target": 500})
    room.choose("hearts", {"target": 100})
    assert dict(session.table.room.rules.options)["target"] == 50


async def test_a_reload_does_not_set_a_page_s_clock_back(session, nursery, autojump_clock):
    mia = Page(session, nursery, "Mia", lag=0.4)
    await start(session)
    await trio.sleep(0.6)
    session.person.commands.shout()
    await trio.sleep(0.1)
    mia.guest.arrive()
    mia.shout(ms=0)
    assert await winners(session) == ("Ann",)


async def test_a_silent_phone_holds_a_move_up_for_under_two_seconds(
    session, nursery, autojump_clock
):
    mia = Page(session, nursery, "Mia")
    await start(session)
    await trio.sleep(1)
    mia.is_silent = True
    session.person.commands.shout()
    began = trio.current_time()
    assert await winners(session) == ("Ann",)
    assert trio.current_time() - began < 2


async def test_a_locked_phone_keeps_its_place_for_a_while_and_then_returns_by_itself(
    session, nursery, autojump_clock
):
    mia = Page(session, nursery, "Mia")
    mia.is_silent = True
    await trio.sleep(300)
    assert names(session) == ["Ann", "Mia"]
    await trio.sleep(301)
    assert names(session) == ["Ann"]
    session.guests.sit(mia.id, "Mia")
    await trio.sleep(0.1)
    assert names(session) == ["Ann", "Mia"]


async def test_a_second_mia_takes_neither_name_nor_place_of_one_whose_phone_is_away(
    session, nursery, autojump_clock
):
    session.person.commands.give_up_seat()
    first = Page(session, nursery, "Mia")
    first.is_silent = True
    await trio.sleep(5)
    Page(session, nursery, "Mia")
    await trio.sleep(1)
    first.is_silent = False
    await trio.sleep(1)
    room = first.guest.person.snapshot().room
    assert [(each.name, each.is_me) for each in room.people if each.plays] == [
        ("Mia", True),
        ("Mia 2", False),
    ]
    assert room.is_mine


async def test_a_seat_moves_to_another_phone_with_its_name_and_the_old_one_is_told(
    session, nursery, autojump_clock
):
    old = Page(session, nursery, "Mia")
    await start(session)
    old.is_silent = True
    await trio.sleep(2)
    new = Page(session, nursery, "mia")
    await trio.sleep(1)
    assert new.game.view.me is None
    session.person.commands.do("move", "Mia")
    await trio.sleep(2)
    assert "another device" in str(session.guests.farewell_of(old.id))
    new.shout()
    assert await winners(session) == ("Mia",)
    await start(session)
    await session.until(lambda: not game(session).outcome)
    assert (game(session).names, new.game.view.me) == (("Ann", "Mia"), "Mia")


async def test_a_laptop_whose_player_leaves_stays_for_its_guests(session, nursery, autojump_clock):
    mia = Page(session, nursery, "Mia")
    Page(session, nursery, "Tom")
    await start(session)
    session.person.commands.give_up_seat()
    await trio.sleep(1)
    assert (game(session).seated, game(session).guests) == (False, ("Mia", "Tom"))
    mia.shout()
    assert await winners(session) == ("Mia",)
    assert mia.guest.person.snapshot().room.is_mine

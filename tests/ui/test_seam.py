"""The object that front ends are given, at a real table of one laptop, on the mock clock."""

import pytest
import trio

from p2pcards.api import Event, Game, Offer, Role
from p2pcards.errors import UserError
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.session.events import GameStarted
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.session.snapshot import Outcome
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings


class Catching(Game):
    id = title = "catching"
    players = range(1, 2)

    async def play(self):
        (seat,) = self.table.seats
        await self.table.ask(Offer(seat, "catch", role=Role.CATCH, delay=2))
        seat.score = 1
        self.table.say("caught", seat)


class Waiting(Game):
    """The bot makes twenty moves, and then the person is asked."""

    id = title = "waiting"
    players = range(2, 3)

    async def play(self):
        person, bot = sorted(self.table.seats, key=lambda seat: seat.name != "Ann")
        for seat in [bot] * 20 + [person]:
            await self.table.ask(Offer(seat, "knock"))
            self.table.say("knocked", seat)


async def sit_down(home, nursery, rules):
    registry = PackRegistry()
    registry.rulebooks[rules.id] = Rulebook(rules)
    laptop = Laptop(Home(home), registry, Settings(name="Ann"))
    bots = rules.players.start - 1
    session = await laptop.open(TablePlan(rules.id, {}, bots=bots, solo=True, players=1))
    nursery.start_soon(session.run)
    await session.until(lambda: game(session) and game(session).view.awaited)
    return session


@pytest.fixture
async def session(home, nursery):
    return await sit_down(home, nursery, Catching)


def game(session):
    return session.person.snapshot().game


async def catch_and_finish(session):
    await trio.sleep(2.1)
    session.person.commands.catch()
    await session.until(lambda: game(session).outcome)


async def test_several_front_ends_follow_one_table_and_each_hears_all(
    session, nursery, autojump_clock
):
    early, late = [], []
    nursery.start_soon(session.person.follow, early.extend)
    await catch_and_finish(session)
    nursery.start_soon(session.person.follow, late.extend)
    await trio.sleep(1)
    assert [type(event) for event in early] == [GameStarted, Event, Outcome]
    assert late == early


async def test_a_follower_is_woken_when_a_delayed_offer_opens(session, nursery, autojump_clock):
    seen = {}

    def note(events):
        seen.setdefault(len(game(session).view.moves), trio.current_time())

    nursery.start_soon(session.person.follow, note)
    await trio.sleep(5)
    assert seen[1] - seen[0] == pytest.approx(2, abs=0.01)


async def test_the_play_of_others_is_no_concern_until_one_is_asked(home, nursery, autojump_clock):
    session = await sit_down(home, nursery, Waiting)
    person = session.person
    moves_at = {}

    def note(events):
        moves_at.setdefault(person.concerns, game(session).view.moves)

    nursery.start_soon(person.follow, note)
    await trio.sleep(120)
    assert len(person.events(0)) > 20
    *waiting, asked = moves_at.values()
    assert len(waiting) <= 2  # as the game begins, and not once for each of the bot's moves
    assert [move.id for move in asked] == ["knock"]


async def test_a_snapshot_stays_as_it_was_taken(session, autojump_clock):
    before = game(session)
    await catch_and_finish(session)
    assert [each.view.seats[0].score for each in (before, game(session))] == [0, 1]
    with pytest.raises(AttributeError, match="immutable"):
        before.view.ask = 7


async def test_a_catch_during_the_grace_is_called_early(session, autojump_clock):
    with pytest.raises(UserError, match="Too early"):
        session.person.commands.catch()


async def test_hammering_the_catch_key_keeps_it_locked(session, autojump_clock):
    for _ in range(50):
        with pytest.raises(UserError, match="locked"):
            session.person.commands.catch()
        await trio.sleep(0.1)
    assert game(session).view.moves
    await trio.sleep(1)
    await catch_and_finish(session)
    assert game(session).outcome.scores == {"Ann": 1}

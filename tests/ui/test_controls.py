"""A player's keys at a real table of one laptop, on the mock clock."""

import pytest
import trio

from p2pcards.api import Game, Offer, Role
from p2pcards.packs.rulebook import Rulebook
from p2pcards.packs.shelf import Shelf
from p2pcards.session.controls import Controls
from p2pcards.session.laptop import Laptop, Opening
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.trouble import Trouble


class Catching(Game):
    id = title = "catching"
    players = range(1, 2)

    async def play(self):
        (seat,) = self.table.seats
        await self.table.ask(Offer(seat, "catch", role=Role.CATCH, delay=2))
        seat.score = 1


@pytest.fixture
async def session(home, nursery):
    shelf = Shelf()
    shelf.rulebooks["catching"] = Rulebook(Catching)
    laptop = Laptop(Home(home), shelf, Settings(name="Ann"))
    session = await laptop.open(Opening("catching", {}, solo=True, players=1))
    nursery.start_soon(session.run)
    await session.until(lambda: session.member and session.member.may_move)
    return session


async def test_whoever_pays_attention_catches_at_once(session, autojump_clock):
    await trio.sleep(2.1)
    Controls(session).catch()
    await session.until(lambda: session.file)
    assert session.member.ledger.match.scores == {"Ann": 1}


async def test_hammering_the_catch_key_keeps_it_locked(session, autojump_clock):
    controls = Controls(session)
    for _ in range(50):
        with pytest.raises(Trouble, match="locked"):
            controls.catch()
        await trio.sleep(0.1)
    assert session.member.view(trio.current_time()).moves
    await trio.sleep(3)
    controls.catch()
    await session.until(lambda: session.file)

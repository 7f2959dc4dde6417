"""The real program with no front end, for tests on the mock clock."""

from functools import partial

import trio

from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook
from p2pcards.session.client import Client
from p2pcards.session.commands import MakeMove
from p2pcards.session.laptop import Laptop
from p2pcards.session.program import Program
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings


def laptop_with(home, *games, **settings):
    registry = PackRegistry(home)
    registry.rulebooks |= {game.id: Rulebook(game) for game in games}
    return Laptop(Home(home), registry, Settings(name="Ann", **settings))


class Person:
    """A client, with short ways to what tests look at."""

    def __init__(self, client):
        self.client = client
        self.do = client.do

    @property
    def session(self):
        return self.client.program.session

    @property
    def table(self):
        return self.client.snapshot.table

    @property
    def game(self):
        return self.table and self.table.game

    def move(self, move, **details):
        self.do(MakeMove(move, self.game.view.ask, **details))

    async def until(self, condition, seconds=20_000):
        """The game, once it meets a condition. The mock clock runs on while a thread works."""
        with trio.fail_after(seconds):
            await self.client.feed.until(lambda: self.game and condition(self.game))
        return self.game

    async def until_room(self, condition, seconds=5):
        """The waiting room, once it meets a condition. A snapshot may lag behind the table."""
        with trio.fail_after(seconds):
            await self.client.feed.until(lambda: self.table.room and condition(self.table.room))
        return self.table.room


async def sit_down(nursery, laptop, plan):
    """The laptop's owner, once they are in the waiting room."""
    program = Program(laptop, partial(laptop.open, plan))
    owner = Person(Client(program))
    nursery.start_soon(program.run)
    await laptop.feed.until(lambda: owner.table and owner.table.room)
    return owner

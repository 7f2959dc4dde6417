"""A game that is one function."""

from p2pcards.api import Game


def tiny(script):
    class Tiny(Game):
        id = title = "tiny"

        async def play(self):
            await script(self.table)

    return Tiny

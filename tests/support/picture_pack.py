"""A pack of one file, in which everyone holds a card with one picture."""

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg>'
_PACK = """from p2pcards.api import *

class Zoo(Game):
    id = "zoo"
    title = "Zoo"
    usual_players = 2

    async def play(self):
        for seat in self.table.seats:
            seat.hand.fill([Face("Cat", picture={name!r})])
        await self.table.ask(Offer(self.table.seats[0], "Stroke it", fallback=True))
        self.table.say("It purrs.")

@hookimpl
def p2pcards_games():
    return [Zoo]
"""


def write_pack(folder, name, data):
    """Returns the game's file. With None for the data, no picture is written."""
    folder.mkdir(exist_ok=True)
    if data is not None:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    (folder / "zoo.py").write_text(_PACK.format(name=name), "utf-8")
    return folder / "zoo.py"

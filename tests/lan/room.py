"""Laptops on a private LAN, on which a bot plays each seat."""

from tests.lan.namespaces import Lan
from tests.support.program import Program

UNO = ("uno-flip", "--set", "target=1")
#: It goes on until a player sends `STOP`, to which the others agree by themselves.
LONG_UNO = ("uno-flip", "--set", "target=9999")
STOP = {"do": "stop"}
WORDS = ("stadt-land-flip", "--set", "cards=8")


class Room:
    def __init__(self, folder):
        self.lan = Lan(5)
        self.programs = []
        self.module = "p2pcards"
        self._folder = folder

    def home(self, n):
        return self._folder / str(n)

    def run(self, n, *args):
        if args != ("tables",):
            args = (*args, "--auto", "--pace", "0.02", "--name", f"P{n}")
        return self.start(n, *args)

    def start(self, n, *args, plain=False):
        """A program whose seat is not played for it."""
        settings = {"prefix": self.lan.on(n), "env": {"P2PCARDS_INTERFACES": ""}, "plain": plain}
        program = Program(self.home(n), *args, module=self.module, **settings)
        self.programs.append(program)
        return program

    def game(self, laptops, game=UNO, join=()):
        """A game that is under way."""
        programs = [self.run(1, "host", *game, "--players", laptops)]
        programs += [self.run(n, "join", *join) for n in range(2, laptops + 1)]
        for program in programs:
            program.wait_for("log", n=4)
        return programs

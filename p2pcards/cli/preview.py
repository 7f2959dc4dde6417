"""`p2pcards pack try`: playing every seat of a pack in the browser, afresh after each save."""

import linecache
import os
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

import trio

from p2pcards.api import Level, PackError
from p2pcards.checker.world import NAMES
from p2pcards.errors import PACK_ERRORS, Crash
from p2pcards.packs import pictures
from p2pcards.packs.folder import import_path, state_of_pack
from p2pcards.session.games import default_bots
from p2pcards.session.laptop import Laptop, TablePlan
from p2pcards.session.program import Program
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.text import clean
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.preview import LOOPBACK, PreviewServer, Progress, Trouble, open_phones

from .page import open_in_background
from .setup import check_seats, chosen_values, module_of, open_game, translator

_LOOK_EVERY = 0.1
_LINES_AROUND = 3


def run(args: Namespace) -> None:
    os.environ["P2PCARDS_INTERFACES"] = LOOPBACK  # nobody else is to see this table
    preview = _Preview(args, module_of(Path(args.game)), translator())
    trio.run(preview.run)


@dataclass(eq=False)
class _Preview:
    """Runs one table after another, each until the pack's files change."""

    _args: Namespace
    _pack: Path
    _translator: Translator

    def __post_init__(self) -> None:
        _ = self._translator
        self._heading = _("{name} starts again whenever you save it.", name=self._pack.name)
        self._server = PreviewServer(Progress(self._heading))

    async def run(self) -> None:
        _ = self._translator
        async with trio.open_nursery() as nursery:
            address = str(await nursery.start(self._server.run))
            print(
                self._heading, _("It is at {address}. Ctrl+C ends it.", address=address), flush=True
            )
            nursery.start_soon(open_in_background, address, _)
            for number in count():
                self._server.progress = Progress(self._heading, number)
                await self._play_until_saved()

    async def _play_until_saved(self) -> None:
        state = state_of_pack(self._pack)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._play, Home(Path(home)))
                while state_of_pack(self._pack) == state:
                    await trio.sleep(_LOOK_EVERY)
                nursery.cancel_scope.cancel()

    async def _play(self, home: Home) -> None:
        """The table has a folder of its own, so that no trial ends up among the author's games."""
        progress = self._server.progress
        try:
            import_path(self._pack)  # the registry would not say at which line this fails
            program, names = self._new_table(home)
        except PackError as error:
            progress.troubles = [Trouble(self._translator.error(error))]
            return
        except PACK_ERRORS as error:
            progress.troubles = [_trouble(Crash.of(error))]
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(program.run)
            seats = list(zip(names, await open_phones(program, names, nursery), strict=True))
            while True:
                await trio.sleep(_LOOK_EVERY)
                if session := program.session:  # one phone loads at a time, to keep their order
                    progress.seats = seats[: len(session.table.people.guests) + 1]
                    progress.troubles = list(_troubles_in(program))

    def _new_table(self, home: Home) -> tuple[Program, tuple[str, ...]]:
        """Returns the names of its people too. Raises `PackError`."""
        args = copy(self._args)
        registry = open_game(args)
        game = registry.rulebook(args.game).game
        bots = args.bots or 0
        people = args.players or max(1, 1 + default_bots(game) - bots)
        check_seats(game, people + bots)
        values = chosen_values(registry, args, self._translator.language)
        laptop = Laptop(home, registry, Settings(), plays=False, serves_page=False, policy="open")
        plan = TablePlan(
            args.game, values, bots=bots, level=Level(args.level), port=0, players=people
        )
        return Program(laptop, partial(laptop.open, plan)), NAMES[:people]


def _troubles_in(program: Program) -> Iterator[Trouble]:
    replica = program.session.table.replica if program.session else None
    if replica is None:
        return
    crashes = [replica.crash, *(crash for _seat, crash in replica.bots.failures)]
    yield from (_trouble(crash) for crash in crashes if crash)
    match = replica.ledger.match
    for name, problem in pictures.pictures_on(match.box.faces, match.rules).problems.items():
        yield Trouble(f"The picture {name!r} {problem}.")


def _trouble(crash: Crash) -> Trouble:
    file, _colon, number = crash.where.rpartition(":")
    line = int(number) if number.isdecimal() else 0
    linecache.checkcache(file)
    numbered = enumerate(linecache.getlines(file), 1)
    lines = [(n, text.rstrip()) for n, text in numbered if abs(n - line) <= _LINES_AROUND]
    sentence = clean(f"{type(crash.error).__name__}: {crash.error}", 2000)
    return Trouble(sentence, crash.where, lines, line)

"""From starting the program to quitting it."""

import trio

from p2pcards.api import PackError
from p2pcards.session import first_error
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.snapshot import Outcome
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.connections import serve_page

from .app import App
from .dialogs import Busy, Dialog
from .lobby import Arrival, Lobby
from .menu import Exit
from .welcome import Welcome


def run_screen(laptop: Laptop, arrive: Arrival | None, *, ask_name: bool, online: bool) -> None:
    """Go straight to a table if there is a way to `arrive`; else by way of the lobby."""
    flow = _Flow(laptop)
    flow.app.run(lambda: flow.run(arrive, ask_name, online))
    flow.say_goodbye()


class _Flow:
    """Shows one page after another: the welcome, the lobby, a table, and the lobby again."""

    def __init__(self, laptop: Laptop) -> None:
        self.app = App(Translator(laptop.settings.language))
        self._laptop = laptop
        self._last: Session | None = None
        self._outcome: Outcome | None = None

    async def run(self, arrive: Arrival | None, ask_name: bool, online: bool) -> None:
        app = self.app
        laptop = self._laptop
        if ask_name:
            if not (name := await app.show(Welcome(app, online=online))):
                return
            laptop.rename(name)
        async with laptop.running():
            if arrive:
                await self._sit(arrive)
            else:
                await self._browse()

    def say_goodbye(self) -> None:
        _ = self.app.translator
        if self._last is None:
            return
        self._last.check_pack()
        if self._outcome:
            print(_.say(self._outcome.headline), _("Saved as {file}", file=self._outcome.file))
        elif self._laptop.unfinished():
            print(_("Your seat and cards are kept. To come back, run: p2pcards resume"))

    async def _browse(self) -> None:
        app = self.app
        problems = list[Dialog]()
        while arrive := await app.show(Lobby(app, self._laptop), *problems):
            problems = []
            try:
                if await self._sit(arrive) is Exit.QUIT:
                    return
            except Exception as raised:
                if not isinstance(error := first_error(raised), PackError):
                    raise
                problems = [Dialog(app, "p2pcards", app.translator.error(error))]

    async def _sit(self, arrive: Arrival) -> Exit:
        session = await self._meanwhile(self.app.translator("Looking for the table…"), arrive)
        if session is None:
            return Exit.STAND_UP
        self._last = session
        return await self._stay(session)

    async def _stay(self, session: Session) -> Exit:
        from .table_page import TablePage  # most of the screen, for which the lobby need not wait

        page = TablePage(self.app, self._laptop, session.person)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(session.run)
            nursery.start_soon(serve_page, self._laptop, session)
            nursery.start_soon(session.person.follow, page.on_change)
            way: Exit = await self.app.show(page)
            if way is Exit.LEAVE:
                _ = self.app.translator
                said = _("Handing over… The others may need this laptop until the deal ends.")
                await self._meanwhile(said, session.leave)
            else:
                await session.linger()
            game = session.person.snapshot().game
            self._outcome = game.outcome if game else None
            nursery.cancel_scope.cancel()
        return way

    async def _meanwhile(self, text: str, work: Arrival) -> Session | None:
        """Show a sentence until the work is done, or the player gives it up."""
        page = Busy(self.app, text)

        async def do() -> None:
            page.close(await work())

        async with trio.open_nursery() as nursery:
            self.app.push(page)
            nursery.start_soon(do)
            try:
                await page.closed.wait()
            finally:
                page.closed.set()
            nursery.cancel_scope.cancel()
        return page.result if isinstance(page.result, Session) else None

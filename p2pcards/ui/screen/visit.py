"""From starting the program to quitting it."""

import trio

from p2pcards.api import PackError
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.trouble import first_of
from p2pcards.ui import choices
from p2pcards.ui.voice import Voice

from .app import App
from .dialogs import Busy, Dialog
from .lobby import Arrival, Lobby, Welcome
from .menu import Exit
from .stay import Stay


def visit(laptop: Laptop, arrive: Arrival | None, *, ask_name: bool, online: bool) -> None:
    """Go straight to a table if there is a way to `arrive`; else by way of the lobby."""
    flow = _Visit(laptop)
    flow.app.run(lambda: flow.run(arrive, ask_name, online))
    flow.say_goodbye()


class _Visit:
    def __init__(self, laptop: Laptop) -> None:
        self.app = App(Voice(laptop.settings.language))
        self._laptop = laptop
        self._last: Session | None = None

    async def run(self, arrive: Arrival | None, ask_name: bool, online: bool) -> None:
        app, laptop = self.app, self._laptop
        if ask_name:
            if not (name := await app.show(Welcome(app, online=online))):
                return
            laptop.name = laptop.settings.name = name
            laptop.settings.save(laptop.home)
        async with laptop.running():
            if arrive:
                await self._sit(arrive)
            else:
                await self._browse()

    def say_goodbye(self) -> None:
        _, session = self.app.voice, self._last
        if session is None or (member := session.member) is None:
            return
        session.check_pack()
        if session.file:
            saved = _("Saved as {file}", file=str(session.file))
            print(choices.outcome(member.ledger.match, _), saved)
        elif self._laptop.resumable():
            print(_("Your seat and cards are kept. To come back, run: p2pcards resume"))

    async def _browse(self) -> None:
        app, problems = self.app, list[Dialog]()
        while arrive := await app.show(Lobby(app, self._laptop), *problems):
            problems = []
            try:
                if await self._sit(arrive) is Exit.QUIT:
                    return
            except Exception as raised:
                if not isinstance(error := first_of(raised), PackError):
                    raise
                problems = [Dialog(app, "p2pcards", app.voice.trouble(error))]

    async def _sit(self, arrive: Arrival) -> Exit:
        session = await self._meanwhile(self.app.voice("Looking for the table…"), arrive)
        while session:
            self._last = session
            async with trio.open_nursery() as nursery:
                nursery.start_soon(session.run)
                way: Exit = await self.app.show(Stay(self.app, self._laptop, session))
                if way is Exit.LEAVE:
                    await self._meanwhile(self.app.voice("Handing over…"), session.leave)
                elif session.file:
                    await session.linger()
                nursery.cancel_scope.cancel()
            if way is not Exit.CARRY_ON or session.member is None:
                return way
            opening = self._laptop.carry_on(session.member, trio.current_time())
            session = await self._laptop.open(opening)
        return Exit.STAND_UP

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

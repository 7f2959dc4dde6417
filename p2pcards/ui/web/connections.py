"""Accepting browsers' connections."""

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import trio

from p2pcards.session.client import Client, Program

from . import limits

Handler = Callable[[trio.SocketStream], Awaitable[None]]

#: Nobody scans a QR code within this many seconds of its appearing.
_TIME_TO_SCAN = 2.0


async def serve_page(program: Program) -> None:
    """Answer browsers at one table after another, until cancelled."""
    connections = _Connections(program)
    owner = Client(program)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(program.laptop.page_port.serve, connections.accept)
        await owner.feed.until(lambda: owner.table.way_in.link)
        await trio.sleep(_TIME_TO_SCAN)
        table = owner.snapshot.table
        if table and not table.playing:  # load the server now, so that the first scan is quick
            await connections.handler()


@dataclass
class _Connections:
    """Counts the open connections by address. One that is past a limit is closed unread."""

    program: Program
    _open: Counter[str] = field(default_factory=Counter)
    _handler: Handler | None = None
    _loading: trio.Lock = field(default_factory=trio.Lock)

    async def accept(self, stream: trio.SocketStream) -> None:
        try:
            ip = stream.socket.getpeername()[0]
        except OSError:
            return
        has_room = self._open.total() < limits.CONNECTIONS
        has_share = self._open[ip] < limits.CONNECTIONS_AN_ADDRESS
        if not (has_room and has_share and self.program.laptop.page_port.is_nearby(ip)):
            return
        self._open[ip] += 1
        try:
            handle = await self.handler()
            await handle(stream)
        finally:
            self._open -= Counter([ip])

    async def handler(self) -> Handler:
        async with self._loading:
            if self._handler is None:
                self._handler = await trio.to_thread.run_sync(self._load)
        return self._handler

    def _load(self) -> Handler:
        """Importing the server is slow. Done here in a thread, it holds up no start and no game."""
        from .guard import Guard
        from .http import HttpServer
        from .routes import Routes
        from .visits import Visits

        app = Routes(self.program, Visits(self.program)).app()
        return HttpServer(Guard(app, self.program.laptop.page_port.is_called)).handle

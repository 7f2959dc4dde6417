"""Accepting browsers' connections."""

from collections import Counter
from collections.abc import Awaitable, Callable

import trio

from p2pcards.session.laptop import Laptop
from p2pcards.session.page_port import PagePort
from p2pcards.session.session import Session

from . import limits

Handler = Callable[[trio.SocketStream], Awaitable[None]]

#: Nobody scans a code sooner than this after it shows.
_TIME_TO_SCAN = 2.0


async def serve_page(laptop: Laptop, session: Session) -> None:
    """Until cancelled. Returns at once if the session has no page."""
    if session.page_port is None:
        return
    connections = _Connections(laptop, session, session.page_port)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(session.page_port.serve, connections.accept)
        await trio.sleep(_TIME_TO_SCAN)
        if not session.person.snapshot().playing:
            await connections.handler()


class _Connections:
    """Counts the open connections by address. One past a limit is closed unread."""

    def __init__(self, laptop: Laptop, session: Session, port: PagePort) -> None:
        self._laptop = laptop
        self._session = session
        self._port = port
        self._open = Counter[str]()
        self._handler: Handler | None = None
        self._loading = trio.Lock()

    async def accept(self, stream: trio.SocketStream) -> None:
        try:
            ip = stream.socket.getpeername()[0]
        except OSError:
            return
        has_room = self._open.total() < limits.CONNECTIONS
        has_share = self._open[ip] < limits.CONNECTIONS_AN_ADDRESS
        if not (has_room and has_share and self._port.is_nearby(ip)):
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
        """Importing the server is slow, so it holds up neither the start nor a game."""
        from .http import HttpServer
        from .routes import Routes

        return HttpServer(Routes(self._laptop, self._session.guests, self._port).app()).handle

"""Where browsers reach this laptop."""

from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address

import trio

from p2pcards.errors import UserError
from p2pcards.net.interfaces import Interfaces, Listeners

#: They are tried in order, so that a firewall rule can name them. After them, any port will do.
PAGE_PORTS = range(8711, 8721)


class PagePort:
    """The page's listening sockets. They are open while the laptop is at a table on the network.

    One server answers them for as long as the program runs, however often they open and close.
    """

    _listeners: Listeners

    def __init__(self) -> None:
        self._opened = trio.Event()
        self._serving = trio.CancelScope()

    @property
    def port(self) -> int:
        """0 while it is closed."""
        return self._listeners.port if self._opened.is_set() else 0

    @property
    def address(self) -> str:
        ip = self._listeners.interfaces.shown
        return f"http://{ip}:{self.port}" if ip else ""

    async def listen(self, interfaces: Interfaces, first_choice: int | None) -> None:
        """A first choice of 0 stands for any free port."""
        listeners = Listeners(interfaces)
        ports = [] if first_choice is None else [first_choice]
        try:
            await listeners.open(*ports, *PAGE_PORTS, 0)
        except OSError as error:
            raise UserError(
                "Cannot open a port for phones: {why}. To play without, add --no-browsers.",
                why=error.strerror,
            ) from None
        self._listeners = listeners
        self._opened.set()

    def close(self) -> None:
        """This also ends the connections that are open."""
        if self._opened.is_set():
            self._opened = trio.Event()
            self._serving.cancel()
            self._listeners.close()

    async def serve(self, handle: Callable[[trio.SocketStream], Awaitable[None]]) -> None:
        """Give every connection to `handle`, until cancelled."""
        while True:
            await self._opened.wait()
            if self._opened.is_set():  # or else it has been closed again already
                with trio.CancelScope() as self._serving:
                    await trio.serve_listeners(handle, self._listeners.sockets)

    def is_nearby(self, ip: str) -> bool:
        """Whether a caller may be in the room. One from the internet is not."""
        return self._listeners.interfaces.is_nearby((ip, self._listeners.port))

    def is_called(self, host: str) -> bool:
        """Whether the name by which a browser has reached us is our own.

        Another site could point a name of its own at this laptop, and so run its scripts here.
        """
        try:
            ip = IPv4Address(host)
        except ValueError:
            return host == "localhost"
        return ip.is_loopback or any(ip == each.ip for each in self._listeners.interfaces.current)

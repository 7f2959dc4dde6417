"""Where browsers reach this laptop."""

from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address

import trio

from p2pcards.errors import UserError
from p2pcards.net.interfaces import Interfaces
from p2pcards.net.listening import Listeners
from p2pcards.room.admissions import Admissions

#: They are tried in order, so that a firewall rule can name them. After them, any port will do.
PAGE_PORTS = range(8711, 8721)


def link_to(address: str, admissions: Admissions | None) -> str:
    """What the QR code holds. A browser does not send the part after the `#`."""
    if not (address and admissions):
        return ""
    return f"{address}/{admissions.page_code}#{urlsafe_b64encode(admissions.link_secret).decode()}"


class PagePort:
    """The page's listening sockets, and their address."""

    def __init__(self, interfaces: Interfaces) -> None:
        self._interfaces = interfaces
        self._listeners = Listeners(interfaces)

    @property
    def port(self) -> int:
        return self._listeners.port

    @property
    def address(self) -> str:
        ip = self._interfaces.shown
        return f"http://{ip}:{self.port}" if ip and self._listeners.sockets else ""

    async def listen(self, first_choice: int | None) -> None:
        """A choice of 0 is any port."""
        ports = [] if first_choice is None else [first_choice]
        try:
            await self._listeners.open(*ports, *PAGE_PORTS, 0)
        except OSError as error:
            raise UserError(
                "Cannot open a port for phones: {why}. To play without, add --no-browsers.",
                why=error.strerror,
            ) from None

    async def serve(self, handle: Callable[[trio.SocketStream], Awaitable[None]]) -> None:
        await trio.serve_listeners(handle, self._listeners.sockets)

    def close(self) -> None:
        self._listeners.close()

    def is_nearby(self, ip: str) -> bool:
        """Whether a caller may be in the room. One from the internet is not."""
        return self._interfaces.is_nearby((ip, self.port))

    def is_called(self, host: str) -> bool:
        """Whether a browser's name for us is our own. Another site's name could be pointed here."""
        try:
            ip = IPv4Address(host)
        except ValueError:
            return host == "localhost"
        return ip.is_loopback or any(ip == each.ip for each in self._interfaces.current)

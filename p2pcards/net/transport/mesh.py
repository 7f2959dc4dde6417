"""Keeping a link to every laptop at a table. Either side dials, at every known address."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import trio

from p2pcards.errors import UserError
from p2pcards.net.framed_stream import LOST, FramedStream, dial, enquire
from p2pcards.net.interfaces import Address, Interfaces, Listeners, is_address
from p2pcards.net.listing import Listing, VersionError, greeting, read_greeting
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.wire import WireError

from .datagrams import Datagrams
from .entrance import Entrance, WrongCodeError
from .handshake import Handshake, shake_hands
from .link import Link
from .routes import MAX_LINKS, Routes

MAX_CALLERS = 64
MAX_CALLERS_AN_ADDRESS = 24
_MAX_LEADS = 256
_HANDSHAKE = 6.0
_REDIAL = 1.0
_SILENCE = 10.0
_SHUN = 10.0
_GUESSES = 5


@dataclass
class _Lead:
    """What we know of an address to dial: the key of its laptop, perhaps, and when to try next."""

    key: bytes | None
    due: float = float("-inf")


class Mesh:
    """Listens and dials until there is a link to every laptop that it has heard of.

    A laptop that breaks the protocol, or guesses codes, is refused for a few seconds.
    """

    def __init__(
        self,
        me: Identity,
        entrance: Entrance,
        interfaces: Interfaces,
        listing: Callable[[], Listing],
        deliver: Callable[[bytes, bytes], None],
        on_link: Callable[[], None],
    ) -> None:
        self.routes = Routes(me, deliver)
        self._me = me
        self._entrance = entrance
        self._at_entrance: Counter[bytes | None] = Counter()  # connections, by the other's key
        self._interfaces = interfaces
        self._listing = listing
        self._on_link = on_link
        self._listeners = Listeners(interfaces)
        self._datagrams = Datagrams(interfaces)
        self._leads: dict[Address, _Lead] = {}
        self._callers: Counter[str] = Counter()
        self._strikes: Counter[str | bytes] = Counter()  # by address or key, lately
        self._wake = trio.Event()

    @property
    def port(self) -> int:
        return self._listeners.port

    async def listen(self, port: int, *, insist: bool) -> None:
        """Unless we `insist`, any port will do if this one is taken."""
        try:
            await self._listeners.open(*([port] if insist else [port, 0]))
        except OSError as error:
            raise UserError(
                "Cannot listen on port {port}: {why}. Choose another with --port.",
                port=port,
                why=error.strerror,
            ) from None
        self._datagrams.bind(self.port)

    def close(self) -> None:
        self._datagrams.close()
        self._listeners.close()

    def drop_removed(self) -> None:
        """End the links to those who were removed, before anything more is sent or passed on."""
        for link in [link for link in self.routes.links if self._entrance.has_removed(link.key)]:
            self.routes.remove(link)
            link.close()

    def suggest(self, address: Address, key: bytes | None = None) -> None:
        """Learn where a laptop may be."""
        if key == self._me.key or not is_address(*address):
            return
        lead = self._leads.pop(address, None)
        if lead is None or (key and lead.key != key):
            lead = _Lead(key)
            self._wake.set()
        self._leads[address] = lead
        if len(self._leads) > _MAX_LEADS:
            del self._leads[next(iter(self._leads))]

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(trio.serve_listeners, self._answer, self._listeners.sockets)
            nursery.start_soon(self._datagrams.run)
            pardon = trio.current_time() + _SHUN
            while True:
                now = trio.current_time()
                live = self.routes.live()
                self._wake = trio.Event()
                for address, lead in self._leads.items():
                    is_in_touch = lead.key in live or self._at_entrance[lead.key]
                    if now >= lead.due and not is_in_touch and lead.key != self._me.key:
                        lead.due = now + _REDIAL
                        nursery.start_soon(self._call, address, lead)
                for link in self.routes.links:
                    if now - link.heard > _SILENCE:
                        link.close()
                if now >= pardon:
                    self._strikes = Counter()
                    pardon = now + _SHUN
                self.routes.gossip()
                with trio.move_on_after(_REDIAL / 2):
                    await self._wake.wait()

    async def _call(self, address: Address, lead: _Lead) -> None:
        with suppress(*LOST, VersionError), trio.move_on_after(_HANDSHAKE) as limit:
            async with await dial(address, self._interfaces) as stream:
                framed = FramedStream(stream)
                listing = await enquire(framed)
                if listing.table != self._listing().table:
                    return
                lead.key = listing.key
                if listing.key != self._me.key and listing.key not in self.routes.live():
                    await framed.send(b"link")
                    if handshake := await self._enter(framed, address[0], limit, caller=True):
                        await self._keep(handshake, address[0])

    async def _answer(self, stream: trio.SocketStream) -> None:
        with suppress(*LOST, VersionError), trio.move_on_after(_HANDSHAKE) as limit:
            ip = stream.socket.getpeername()[0]
            framed = FramedStream(stream)
            if self._callers.total() >= MAX_CALLERS or self._callers[ip] >= MAX_CALLERS_AN_ADDRESS:
                return
            if not self._interfaces.is_nearby((ip, self.port)):
                return
            self._callers[ip] += 1
            try:
                await framed.send(greeting(self._listing()))
                read_greeting(await framed.receive())
                if await framed.receive() != b"link":
                    return
                handshake = await self._enter(framed, ip, limit, caller=False)
            finally:
                self._callers -= Counter([ip])
            if handshake:
                await self._keep(handshake, ip)

    async def _enter(
        self, framed: FramedStream, ip: str, limit: trio.CancelScope, *, caller: bool
    ) -> Handshake | None:
        """Shake hands.

        If each side lets the other in, lift the time `limit` and return the result.
        """
        if self._strikes[ip] >= _GUESSES:
            raise WireError("too many wrong codes")
        ports = (self.port, self._datagrams.port)
        handshake = await shake_hands(framed, self._me, ports, self._listing().table, caller=caller)
        self._at_entrance[handshake.theirs.key] += 1
        try:
            if not await self._entrance.lets_through(handshake, ip, limit):
                return None
        except WrongCodeError:
            self._strikes[ip] += 1
            raise
        finally:
            self._at_entrance -= Counter([handshake.theirs.key])
        limit.deadline = float("inf")
        return handshake

    async def _keep(self, handshake: Handshake, ip: str) -> None:
        key = handshake.theirs.key
        if len(self.routes.links) >= MAX_LINKS or self._strikes[key] or key == self._me.key:
            return
        link = Link(handshake, self._datagrams.sender_to((ip, handshake.theirs.datagram_port)))
        link.deliver = partial(self._take_frame, link)
        self._datagrams.receivers[ip, link.tag] = link.take_datagram
        self.routes.links[link] = ip
        try:
            self.suggest((ip, link.port), key)
            self.routes.gossip()
            self._on_link()
            await link.run()
        finally:
            self.routes.remove(link)
            self._datagrams.receivers.pop((ip, link.tag), None)
            self._strikes[key] += link.fault is not None

    def _take_frame(self, link: Link, frame: bytes) -> None:
        neighbours = self.routes.receive(link, frame) if link in self.routes.links else None
        for key, ip, port in neighbours.peers if neighbours else ():
            if self._interfaces.is_nearby((ip, port)):
                self.suggest((ip, port), key)

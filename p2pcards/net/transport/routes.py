"""Getting a message to a laptop: over a link of our own, or through a neighbour who has one."""

from collections.abc import Callable
from typing import Annotated

import trio
from msgspec import Meta

from p2pcards.net.interfaces import Address
from p2pcards_protocol.entry import Identity, signed_by
from p2pcards_protocol.wire import Count, Key, Line, Message, WireError, decode_any, encode

from .link import Link

MAX_LINKS = 96


class Direct(Message, frozen=True, tag="Direct"):
    """A table message for the laptop at the other end of the link."""

    payload: bytes


class Relayed(Message, frozen=True, tag="Relayed"):
    """A table message that a neighbour passes on. The origin signs it, so that none is forged."""

    origin: Key
    to: Key
    payload: bytes
    signature: bytes


class Neighbours(Message, frozen=True, tag="Neighbours"):
    """Whom the sender can hear, and where."""

    peers: Annotated[tuple[tuple[Key, Line, Count], ...], Meta(max_length=MAX_LINKS)]


Frame = Direct | Relayed | Neighbours


class Routes:
    """This laptop's links, and which other laptops each neighbour can reach."""

    def __init__(self, me: Identity, deliver: Callable[[bytes, bytes], None]) -> None:
        self.links: dict[Link, str] = {}  #: With the other side's IP address.
        self._me = me
        self._deliver = deliver
        self._gossiped: dict[bytes, Link] = {}
        self._beyond: dict[Link, set[bytes]] = {}

    def remove(self, link: Link) -> None:
        self.links.pop(link, None)
        self._beyond.pop(link, None)

    def live(self) -> dict[bytes, Link]:
        """One working link to each laptop. If there are two, both ends pick the same one."""
        now = trio.current_time()
        chosen = dict[bytes, Link]()
        for link in self.links:
            if link.is_live(now) and (link.key not in chosen or link.id < chosen[link.key].id):
                chosen[link.key] = link
        return chosen

    def address(self, link: Link) -> Address:
        return self.links[link], link.port

    def send(self, posts: list[tuple[bytes | None, bytes]]) -> None:
        live = self.live()
        best = {link.key: link for link in sorted(self.links, key=lambda link: link.heard)} | live
        via = {key: link for link in live.values() for key in self._beyond.get(link, ())}
        for to, payload in posts:
            frame = encode(Direct(payload))
            for key in [to] if to else (best.keys() | via.keys()) - {self._me.key}:
                if key in best:
                    best[key].send(frame)
                if key not in live and key in via:
                    signature = self._me.sign(b"relay", key + payload)
                    via[key].send(encode(Relayed(self._me.key, key, payload, signature)))
        for link in best.values():
            link.flush()

    def gossip(self) -> None:
        """Tell the neighbours about each other, if that has changed."""
        if (live := self.live()) == self._gossiped:
            return
        self._gossiped = live
        frame = encode(Neighbours(tuple((key, *self.address(link)) for key, link in live.items())))
        for link in self.links:
            link.send(frame)
            link.flush()

    def receive(self, link: Link, data: bytes) -> Neighbours | None:
        """Raises `WireError` if the link's other end is at fault."""
        frame: Frame = decode_any(data, Frame)
        match frame:
            case Direct(payload):
                self._deliver(link.key, payload)
            case Neighbours(peers):
                self._beyond[link] = {key for key, _, _ in peers}
                return frame
            case Relayed(origin, to, payload, signature) if to == self._me.key:
                if not signed_by(origin, b"relay", to + payload, signature):
                    raise WireError("a forged relay")
                try:
                    self._deliver(origin, payload)
                except WireError:
                    return None  # the origin's fault, not the neighbour's
            case Relayed(origin, to) if origin == link.key and (onward := self.live().get(to)):
                onward.send(data)
                onward.flush()
        return None

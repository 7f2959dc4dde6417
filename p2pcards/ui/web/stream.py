"""A reply that goes on: server-sent events, each of which is sealed JSON in base64."""

from base64 import b64encode
from collections.abc import Awaitable, Callable

import msgspec
import trio
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from .game_json import Json
from .sealing import SealedChannel

#: Sends one event. With None it sends a blank line, which the page skips.
Tell = Callable[[Json | None], Awaitable[None]]

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]


class EventStream(Response):
    """Runs a function that tells the events, until that returns or the page has gone."""

    def __init__(self, channel: SealedChannel, run: Callable[[Tell], Awaitable[None]]) -> None:
        super().__init__()
        self._channel = channel
        self._run = run

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._write, send)
            while (await receive())["type"] != "http.disconnect":
                pass
            nursery.cancel_scope.cancel()

    async def _write(self, send: Send) -> None:
        async def tell(parts: Json | None) -> None:
            body = b"\n" if parts is None else b"data: %b\n\n" % self._sealed(parts)
            await send({"type": "http.response.body", "body": body, "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await self._run(tell)
        await send({"type": "http.response.body", "body": b""})

    def _sealed(self, parts: Json) -> bytes:
        return b64encode(self._channel.event(msgspec.json.encode(parts)))

"""The page's addresses. Only `/` and `/CODE` are public; the rest are the page's own."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Protocol, TypeVar

import msgspec
import trio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from p2pcards.session.client import Program
from p2pcards.ui.translator import LANGUAGES, Translator

from . import limits
from .files import PageFiles
from .messages import Follow, Report, ToPage
from .sealing import KEY_BYTES, KeyOffers, SealedChannel, UnreadableError
from .teller import Call, Stream
from .wording import Wording
from .words import TOO_OLD

_Body = TypeVar("_Body")
_STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]


class Reception(Protocol):
    """Decides who gets in and what they are told. Guests have one, and the owner another."""

    def name(self) -> str:
        """What a browser makes its key for. When this changes, it makes a new one."""

    def link_secrets(self) -> Sequence[bytes]:
        """Those that a browser may have found in its address."""

    def receive(self, call: Call) -> Stream:
        """Take a new connection."""

    def live(self, channel: bytes) -> Call | None:
        """The connection with this id, if orders may come through it."""

    def obey(self, call: Call, report: Report) -> dict[int, str]:
        """Returns why any of the report's orders were refused, by their numbers."""


class Routes:
    """One method for each address. Nothing but the page's files and `hello` is in the clear."""

    def __init__(self, program: Program, reception: Reception) -> None:
        self._program = program
        self._reception = reception
        self._files = PageFiles()
        self._offers = KeyOffers()

    def app(self, *more: Route) -> ASGIApp:
        routes = [
            Route("/api/report", self._report, methods=["POST"]),
            Route("/api/follow", self._follow, methods=["POST"]),
            Route("/api/hello", self._hello, methods=["POST"]),
            *more,
            Route("/static/{version}/{name:path}", self._file),
            Route("/", self._index),
            Route("/{code}", self._index),
        ]
        return Starlette(routes=routes, exception_handlers={UnreadableError: _unreadable})

    async def _index(self, request: Request) -> Response:
        """The page is the same whatever the code is. It asks for another if this one is wrong."""
        return self._files.index(self._translator(request).say(TOO_OLD))

    async def _file(self, request: Request) -> Response:
        return self._files.file(**request.path_params)

    async def _hello(self, _request: Request) -> Response:
        return JSONResponse({"table": self._reception.name(), "key": self._offers.offer().hex()})

    async def _follow(self, request: Request) -> Response:
        body = await read_body(request)
        channel, content = self._offers.accept(body, self._reception.link_secrets())
        follow = _parse(content, Follow)
        address = request.client.host if request.client else ""
        translator = self._translator(request, follow.language)
        stream = self._reception.receive(Call(channel, follow, address, translator))
        return _EventStream(channel, Wording(translator), stream)

    async def _report(self, request: Request) -> Response:
        body = await read_body(request)
        call = self._reception.live(body[:KEY_BYTES])
        if call is None:
            raise UnreadableError
        report = _parse(call.channel.open(body[KEY_BYTES:]), Report)
        errors = self._reception.obey(call, report)
        if not report.orders:  # it was a mere sign of life
            return Response(status_code=204)
        return Response(call.channel.reply(msgspec.json.encode(errors)))

    def _translator(self, request: Request, chosen: str = "") -> Translator:
        """For the chosen language, or the browser's first that we have, or else the laptop's."""
        wishes = request.headers.get("accept-language", "").lower().split(",")
        languages = (wish.strip()[:2] for wish in (chosen, *wishes))
        language = next((each for each in languages if each in LANGUAGES), None)
        return Translator(language or self._program.laptop.language)


class _EventStream(Response):
    """A reply that goes on: server-sent events, each of which is a sealed message in base64.

    It runs a function that tells the messages, until that returns or the page has gone.
    """

    def __init__(self, channel: SealedChannel, wording: Wording, run: Stream) -> None:
        super().__init__()
        self._channel = channel
        self._wording = wording
        self._run = run

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._write, send)
            while (await receive())["type"] != "http.disconnect":
                pass
            nursery.cancel_scope.cancel()

    async def _write(self, send: Send) -> None:
        async def tell(message: ToPage | None) -> None:
            body = b"\n" if message is None else b"data: %b\n\n" % self._sealed(message)
            await send({"type": "http.response.body", "body": body, "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
        await self._run(tell)
        await send({"type": "http.response.body", "body": b""})

    def _sealed(self, message: ToPage) -> bytes:
        return b64encode(self._channel.event(self._wording.json(message)))


async def read_body(
    request: Request, most: int = limits.BODY_BYTES, seconds: float = limits.PATIENCE_SECONDS
) -> bytes:
    body = bytearray()
    try:
        with trio.fail_after(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise HTTPException(413)
    except (trio.TooSlowError, ClientDisconnect):
        raise HTTPException(408) from None
    return bytes(body)


def _parse(json: bytes, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(json, type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise HTTPException(400) from None


async def _unreadable(_request: Request, _error: Exception) -> Response:
    return Response(status_code=403)

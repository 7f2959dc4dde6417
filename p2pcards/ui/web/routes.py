"""The page's addresses. Only `/` and `/CODE` are public; the rest are the page's own."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

import msgspec
import trio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.session.client import Client, Guest, Guests, Program
from p2pcards.session.commands import read_command
from p2pcards.ui.translator import LANGUAGES, Translator

from . import limits
from .files import PageFiles
from .guard import Guard
from .messages import Follow, Order, Report, ToPage
from .sealing import KEY_BYTES, KeyOffers, SealedChannel, UnreadableError
from .visits import Tell, Visit, Visits
from .wording import Wording
from .words import TOO_OLD

_Body = TypeVar("_Body")
_STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]


class Routes:
    """One method for each address. Nothing but the page's files and `hello` is in the clear."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._files = PageFiles()
        self._offers = KeyOffers()
        self._orders = Orders(program)
        self._visits = Visits(program)

    def app(self) -> ASGIApp:
        routes = [
            Route("/api/report", self._report, methods=["POST"]),
            Route("/api/follow", self._follow, methods=["POST"]),
            Route("/api/hello", self._hello, methods=["POST"]),
            Route("/static/{version}/{name:path}", self._file),
            Route("/", self._index),
            Route("/{code}", self._index),
        ]
        app = Starlette(routes=routes, exception_handlers={UnreadableError: _unreadable})
        return Guard(app, self._program.laptop.page_port)

    async def _index(self, request: Request) -> Response:
        """The page is the same whatever the code is. It asks for another if this one is wrong."""
        return self._files.index(self._translator(request).say(TOO_OLD))

    async def _file(self, request: Request) -> Response:
        return self._files.file(**request.path_params)

    async def _hello(self, _request: Request) -> Response:
        guests, _secret = self._table()
        return JSONResponse({"table": guests.table.id.hex(), "key": self._offers.offer().hex()})

    async def _follow(self, request: Request) -> Response:
        body = await _read_body(request)
        guests, secret = self._table()
        channel, content = self._offers.accept(body, secret)
        follow = _parse(content, Follow)
        address = request.client.host if request.client else ""
        translator = self._translator(request, follow.language)
        visit = Visit(guests, channel, follow, address, translator)
        return _EventStream(channel, Wording(translator), partial(self._visits.host, visit))

    async def _report(self, request: Request) -> Response:
        body = await _read_body(request)
        visit = self._visits.live(body[:KEY_BYTES])
        if visit is None or visit.guest is None:
            raise UnreadableError
        report = _parse(visit.channel.open(body[KEY_BYTES:]), Report)
        errors = self._orders.take(visit.guest, visit.follow.page, report, visit.translator)
        if not report.orders:  # it was a mere sign of life
            return Response(status_code=204)
        return Response(visit.channel.reply(msgspec.json.encode(errors)))

    def _table(self) -> tuple[Guests, bytes]:
        """The guests of the table that this laptop has been let in at, and its QR code's secret."""
        session = self._program.session
        if session is None or session.guests.admissions is None:
            raise HTTPException(503)
        return session.guests, session.guests.admissions.link_secret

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

    def __init__(
        self, channel: SealedChannel, wording: Wording, run: Callable[[Tell], Awaitable[None]]
    ) -> None:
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


async def _read_body(request: Request) -> bytes:
    body = b""
    try:
        with trio.fail_after(limits.PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise HTTPException(413)
    except (trio.TooSlowError, ClientDisconnect):
        raise HTTPException(408) from None
    return body


def _parse(json: bytes, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(json, type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise HTTPException(400) from None


async def _unreadable(_request: Request, _error: Exception) -> Response:
    return Response(status_code=403)


@dataclass
class _Progress:
    """How far one loading of a page has been obeyed, and which recent orders were refused."""

    page: str
    number: int = 0
    errors: dict[int, str] = field(default_factory=dict)


class Orders:
    """Carries each `Order` out as its own guest's command, and only once however often it comes."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._orders = limits.Allowance[Guest](limits.ORDERS)
        self._chat = limits.Allowance[Guest](limits.CHAT)
        self._progress = WeakKeyDictionary[Guest, _Progress]()

    def take(self, guest: Guest, page: str, report: Report, _: Translator) -> dict[int, str]:
        """Returns why any of the report's orders were refused, by their numbers."""
        progress = self._progress.get(guest)
        if progress is None or progress.page != page:
            progress = self._progress[guest] = _Progress(page)
        for order in report.orders:
            if order.number > progress.number and not guest.is_gone:
                progress.number = order.number
                try:
                    self._carry_out(guest, order)
                except PackError as error:
                    progress.errors[order.number] = _.error(error)
        guest.hear(report.ask, report.ms)
        asked = [order.number for order in report.orders]
        progress.errors = {n: error for n, error in progress.errors.items() if n in asked}
        return progress.errors

    def _carry_out(self, guest: Guest, order: Order) -> None:
        """Raises `PackError`. A draft comes with every letter that is typed, so drafts are free."""
        kind = order.command.get("do")
        is_too_fast = kind != "draft" and not self._orders.take(guest)
        if is_too_fast or (kind == "say" and not self._chat.take(guest)):
            raise UserError("Not so fast.")
        guest.hear(order.ask, order.ms)
        Client(self._program, guest.participant).do(read_command(order.command))

"""The page's addresses. Only `/` and `/CODE` are public; the rest are the page's own."""

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from p2pcards.session.guests import Guests
from p2pcards.session.laptop import Laptop
from p2pcards.session.page_port import PagePort
from p2pcards.ui.translator import LANGUAGES, Translator

from .files import PageFiles
from .guard import Guard
from .orders import Orders
from .requests import Follow, Report, parse, read_body
from .sealing import KEY_BYTES, KeyOffers, UnreadableError
from .stream import EventStream
from .visits import Visit, Visits
from .wording import too_old


class Routes:
    """One method for each address. Nothing but the page's files and `hello` is in the clear."""

    def __init__(self, laptop: Laptop, guests: Guests, port: PagePort) -> None:
        self._laptop = laptop
        self._guests = guests
        self._port = port
        self._files = PageFiles()
        self._offers = KeyOffers()
        self._orders = Orders(laptop, guests)
        self._visits = Visits(laptop, guests)

    def app(self) -> ASGIApp:
        routes = [
            Route("/api/report", self._report, methods=["POST"]),
            Route("/api/follow", self._follow, methods=["POST"]),
            Route("/api/hello", self._hello, methods=["POST"]),
            Route("/static/{version}/{name}", self._file),
            Route("/", self._index),
            Route("/{code}", self._index),
        ]
        app = Starlette(routes=routes, exception_handlers={UnreadableError: _unreadable})
        return Guard(app, self._port)

    async def _index(self, request: Request) -> Response:
        """Whatever the code is. The page asks for another if it is wrong."""
        return self._files.index(too_old(self._translator(request)))

    async def _file(self, request: Request) -> Response:
        return self._files.file(**request.path_params)

    async def _hello(self, _request: Request) -> Response:
        if self._guests.admissions is None:
            return Response(status_code=503)
        return JSONResponse(
            {"table": self._guests.table_id.hex(), "key": self._offers.offer().hex()}
        )

    async def _follow(self, request: Request) -> Response:
        admissions = self._guests.admissions
        secrets = [admissions.link_secret] if admissions else []
        channel, content = self._offers.accept(await read_body(request), secrets)
        follow = parse(content, Follow)
        address = request.client.host if request.client else ""
        visit = Visit(channel, follow, address, self._translator(request, follow.language))
        return EventStream(channel, lambda tell: self._visits.host(visit, tell))

    async def _report(self, request: Request) -> Response:
        body = await read_body(request)
        visit = self._visits.live(body[:KEY_BYTES])
        if visit is None or visit.guest is None:
            raise UnreadableError
        report = parse(visit.channel.open(body[KEY_BYTES:]), Report)
        errors = self._orders.take(visit.guest, visit.follow.page, report, visit.translator)
        if not report.orders:  # a mere sign of life
            return Response(status_code=204)
        return Response(visit.channel.reply(msgspec.json.encode(errors)))

    def _translator(self, request: Request, chosen: str = "") -> Translator:
        """In the chosen language, or the browser's first that we have; else in this laptop's."""
        wishes = request.headers.get("accept-language", "").lower().split(",")
        languages = (wish.strip()[:2] for wish in (chosen, *wishes))
        language = next((each for each in languages if each in LANGUAGES), None)
        return Translator(language or self._laptop.settings.language)


async def _unreadable(_request: Request, _error: Exception) -> Response:
    return Response(status_code=403)

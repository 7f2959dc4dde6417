"""The servers of `pack try`: one page that frames a phone for each seat.

Each phone is the real page, as a guest at a real table. It has a port of its own, so the browser
takes it for a site of its own: it keeps a key for each, and allows each its six connections.
"""

from collections.abc import Sequence
from functools import partial

import msgspec
import trio
from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from p2pcards.errors import UserError
from p2pcards.session.client import Program

from .files import PageFiles
from .guard import Guard
from .http import HttpServer
from .routes import Routes
from .teller import Call, Stream
from .visits import Visits

LOOPBACK = "127.0.0.1"


class Trouble(Struct):
    """An error in the pack, with the lines round the one that it came from."""

    sentence: str
    where: str = ""
    lines: list[tuple[int, str]] = []
    line: int = 0


class Progress(Struct):
    """All that the framing page shows. It asks for this again and again."""

    heading: str
    run: int = 0  #: It goes up each time that the game starts afresh.
    seats: list[tuple[str, str]] = []  #: The name and the address of each phone that may load now.
    troubles: list[Trouble] = []


class PreviewServer:
    """Serves the framing page, which outlasts any one run of the game."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._files = PageFiles()

    async def run(self, task_status: trio.TaskStatus[str] = trio.TASK_STATUS_IGNORED) -> None:
        """It reports its address."""
        routes = [
            Route("/", self._index),
            Route("/progress", self._tell),
            Route("/static/{version}/{name:path}", self._file),
        ]
        await _serve(Starlette(routes=routes), task_status)

    async def _index(self, _request: Request) -> Response:
        return HTMLResponse(self._files.html("preview/index.html"))

    async def _file(self, request: Request) -> Response:
        return self._files.file(**request.path_params)

    async def _tell(self, _request: Request) -> Response:
        return Response(msgspec.json.encode(self.progress), media_type="application/json")


async def open_phones(program: Program, names: Sequence[str], nursery: trio.Nursery) -> list[str]:
    """Serve a page for each name, which sits down at once. Returns their addresses."""
    apps = (Routes(program, _SeatedVisits(program, name)).app() for name in names)
    return [str(await nursery.start(partial(_serve, app))) for app in apps]


class _SeatedVisits(Visits):
    """Gives whoever comes one name, so that no phone asks for it."""

    def __init__(self, program: Program, name: str) -> None:
        super().__init__(program)
        self._name = name

    def receive(self, call: Call) -> Stream:
        call.follow.name = self._name
        return super().receive(call)


async def _serve(app: ASGIApp, task_status: trio.TaskStatus[str]) -> None:
    try:
        listeners = await trio.open_tcp_listeners(0, host=LOOPBACK)
    except OSError as error:
        raise UserError("Cannot open a port for the page: {why}.", why=error.strerror) from None
    server = HttpServer(Guard(app, LOOPBACK.__eq__, frames=f"http://{LOOPBACK}:*"))
    task_status.started(f"http://{LOOPBACK}:{listeners[0].socket.getsockname()[1]}/")
    await trio.serve_listeners(server.handle, listeners)

"""The server for the owner's own page, which can add packs and so run code.

It shares the page's files and its sealing with the guests' server, and nothing else. It has a port
of its own, on loopback alone, and answers to no other name than that address.
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import trio
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.session.client import MAX_PACK_BYTES, Program
from p2pcards.session.commands import OfferPack
from p2pcards.text import clean
from p2pcards.ui.translator import Translator

from .guard import Guard
from .http import HttpServer
from .owner_visits import OwnerVisits, Tickets
from .routes import Routes, read_body

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_UPLOAD = 60.0
_ESTABLISHED = "01"


class OwnerServer:
    """Serves the owner's page for as long as the program runs."""

    def __init__(self, program: Program, tickets: Tickets) -> None:
        self._visits = OwnerVisits(program, tickets)
        self.say_goodbye = self._visits.say_goodbye
        upload = Route("/api/pack/{channel}", self._take_pack, methods=["POST"])
        app = Routes(program, self._visits).app(upload)
        self._http = HttpServer(Guard(app, _LOOPBACK.__eq__, MAX_PACK_BYTES))

    async def run(self, task_status: trio.TaskStatus[int] = trio.TASK_STATUS_IGNORED) -> None:
        """It takes any free port, and reports which."""
        try:
            listeners = await trio.open_tcp_listeners(0, host=_LOOPBACK)
        except OSError as error:
            raise UserError("Cannot open a port for the page: {why}.", why=error.strerror) from None
        task_status.started(listeners[0].socket.getsockname()[1])
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._visits.mind_absence)
            await trio.serve_listeners(self._accept, listeners)

    async def _accept(self, stream: trio.SocketStream) -> None:
        try:
            ports = (stream.socket.getpeername()[1], stream.socket.getsockname()[1])
        except OSError:
            return
        if not _is_another_user(*ports):
            await self._http.handle(stream)

    async def _take_pack(self, request: Request) -> Response:
        """A pack is too large for a sealed order. The reply says why it is refused, if it is.

        The request names the live connection's id, which only that page has been told.
        """
        call = None
        with suppress(ValueError):
            call = self._visits.live(bytes.fromhex(request.path_params["channel"]))
        if call is None:
            raise HTTPException(403)
        data = await read_body(request, MAX_PACK_BYTES, _SECONDS_TO_UPLOAD)
        name = PureWindowsPath(clean(request.query_params.get("name", ""))).name
        try:
            self._offer(name, data)
        except PackError as error:
            return PlainTextResponse(Translator(self._visits.client.laptop.language).error(error))
        return PlainTextResponse("")

    def _offer(self, name: str, data: bytes) -> None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, name).write_bytes(data)
                self._visits.client.do(OfferPack(str(Path(folder, name))))
        except OSError as error:
            raise UserError("Cannot add {name}: {why}.", name=name, why=error.strerror) from None


def _is_another_user(their_port: int, our_port: int) -> bool:
    """Whether a connection on loopback comes from someone else's program.

    On Linux anyone can read the browser's command line, and might show the ticket in it before the
    browser has started. So there, the kernel is asked whose socket this is. Root is let in, since
    it relays for Windows under WSL, and could do anything anyway.
    """
    if sys.platform != "linux":
        return False
    ends = [f"{their_port:04X}", f"{our_port:04X}"]
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        with suppress(OSError):
            rows = [line.split() for line in Path(table).read_text().splitlines()[1:]]
            for _number, local, remote, state, _queues, _timer, _retries, user, *_rest in rows:
                is_this_one = [local[-4:], remote[-4:]] == ends
                if is_this_one and (state != _ESTABLISHED or int(user) not in (os.getuid(), 0)):
                    return True
    return False

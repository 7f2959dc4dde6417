"""Speaking HTTP on one connection, by way of Hypercorn.

Hypercorn's own `serve` accepts every connection, and waits for ever for a phone that has stopped
reading. So we accept them ourselves, and use the class that it has for one connection.
"""

import logging
from typing import Any, cast

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from starlette.types import ASGIApp

from . import limits

#: It goes nowhere, since the terminal is the game's, unless `--page` gives it a file.
_log = logging.getLogger("p2pcards")
_log.addHandler(logging.NullHandler())


class HttpServer:
    """Runs an ASGI application on each connection that it is handed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = ASGIWrapper(cast("Any", app))
        self._context = WorkerContext(None)
        config = self._config = Config()
        config.errorlog = _log
        config.include_server_header = False
        config.keep_alive_timeout = limits.PATIENCE_SECONDS
        config.h11_max_incomplete_size = limits.HEADER_BYTES
        config.h2_max_concurrent_streams = 1  # browsers use HTTP/2 only with TLS

    async def handle(self, stream: trio.SocketStream) -> None:
        impatient: Any = _ImpatientStream(stream)
        server = _Connection(self._app, self._config, self._context, {}, impatient)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_close_when_cancelled, stream)
                await server.run()
                nursery.cancel_scope.cancel()
        except Exception:
            # Whatever one client's bytes make the parser raise must not end everyone's game.
            return


class _Connection(TCPServer):
    """A connection that ends when the client hangs up. Hypercorn's would wait out its idle time."""

    async def _read_data(self) -> None:
        await super()._read_data()
        await self.idle_task.stop()


class _ImpatientStream:
    """A socket stream that breaks if the other end does not take what is sent."""

    def __init__(self, stream: trio.SocketStream) -> None:
        self.socket = stream.socket
        self.receive_some = stream.receive_some
        self.send_eof = stream.send_eof
        self.aclose = stream.aclose
        self._stream = stream

    async def send_all(self, data: bytes) -> None:
        with trio.move_on_after(limits.PATIENCE_SECONDS):
            await self._stream.send_all(data)
            return
        self.socket.close()
        raise trio.BrokenResourceError


async def _close_when_cancelled(stream: trio.SocketStream) -> None:
    """Hypercorn shields its sending from cancellation, but a closed socket ends it."""
    try:
        await trio.sleep_forever()
    finally:
        stream.socket.close()

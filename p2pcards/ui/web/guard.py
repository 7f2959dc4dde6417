"""What every request must pass, and the headers that every reply gets."""

from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from . import limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-src {frames}; frame-ancestors {frames}"
)


class Guard:
    """Refuses requests that another site made, and those past the limits."""

    def __init__(
        self,
        app: ASGIApp,
        is_our_name: Callable[[str], bool],
        most_bytes: int = limits.BODY_BYTES,
        frames: str = "'none'",
    ) -> None:
        """`frames` are the sites that may frame these pages, and that they may frame."""
        self._headers = (
            (b"content-security-policy", _POLICY.format(frames=frames).encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
        )
        self._app = app
        self._is_our_name = is_our_name
        self._most_bytes = most_bytes
        self._requests = limits.Allowance[str](limits.REQUESTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        if scope["type"] != "http":
            await send({"type": "websocket.close"})
        elif refusal := self._refusal(scope):
            status, why = refusal
            response = PlainTextResponse(why, status, {"connection": "close"})
            await response(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._requests.take(scope["client"][0]):
            return 429, "Too many requests."
        header_bytes = sum(len(name) + len(value) for name, value in scope["headers"])
        if header_bytes + len(scope["raw_path"]) + len(scope["query_string"]) > limits.HEADER_BYTES:
            return 431, "The request's headers are too large."
        if not self._is_our_name(host.partition(":")[0]):
            return 403, "Open this page by the address on the laptop's screen."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Another site made this request."
        if int(headers.get("content-length", 0)) > self._most_bytes:
            return 413, "The request is too large."
        return None

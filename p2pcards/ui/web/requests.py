"""What a page sends once it is unsealed, and how it is refused."""

from typing import Annotated, Literal, TypeVar

import msgspec
import trio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from p2pcards.session import UserError

from . import limits

_Short = Annotated[str, msgspec.Meta(max_length=400)]
_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Body = TypeVar("_Body")
#: Tells the page what to do next: ask for the code, ask for the name again, do so under a new key,
#: try later, or stay out.
Remedy = Literal["code", "name", "anew", "wait", "none"]


class TurnedAwayError(Exception):
    """Ends a page's stream, with a sentence for the person."""

    def __init__(self, remedy: Remedy, why: UserError) -> None:
        self.remedy = remedy
        self.why = why


class Follow(msgspec.Struct, forbid_unknown_fields=True):
    """Opens a stream: a guest's, a watcher's, or with neither wish, that of the name screen."""

    page: _Short  #: Tells one loading of the page from the next, whose orders count from 1 again.
    name: _Short | None = None
    watches: bool = False
    code: _Short = ""
    language: _Short = ""


class Order(msgspec.Struct, forbid_unknown_fields=True):
    """A move or a command, with the time of the tap. It names no seat: the connection does."""

    number: _Count
    ask: _Count
    ms: _Count
    do: _Short
    name: _Short = ""  #: A move's id, or an option's name.
    text: _Short = ""
    cards: tuple[_Count, ...] = ()
    amount: int | None = None
    fields: dict[_Short, _Short] = {}


class Report(msgspec.Struct, forbid_unknown_fields=True):
    """A guest's page is there, and has shown an ask for so many milliseconds.

    It repeats every order that has had no reply, so none is lost or overtaken.
    """

    ask: _Count
    ms: _Count
    orders: Annotated[tuple[Order, ...], msgspec.Meta(max_length=limits.ORDERS_A_REPORT)] = ()


async def read_body(request: Request) -> bytes:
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


def parse(json: bytes, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(json, type=kind)
    except (ValueError, msgspec.DecodeError):
        raise HTTPException(400) from None

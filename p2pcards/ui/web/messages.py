"""What a page and its laptop say to each other, inside the sealed connection.

`scripts/page_types.py` writes the page's types from these classes, as from the snapshot's.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from p2pcards.api import Mood
from p2pcards.session.snapshot import Choice, Entrance

from . import limits

_Short = Annotated[str, Meta(max_length=400)]
_Count = Annotated[int, Meta(ge=0, lt=2**31)]

#: A `Command` as JSON. It is read only as it is carried out, so that one which is unknown or
#: malformed gets the same refusal as in every other front end.
UnreadCommand = dict[str, object]
#: Each of the keys of `words.WORDS`, with its text.
Words = dict[str, str]
#: Tells the page what to do next: ask for the code, ask for the name again, do so under a new key,
#: try later, or stay out.
Remedy = Literal["code", "name", "anew", "wait", "none"]


# From the page


class Follow(Struct, forbid_unknown_fields=True):
    """Opens a stream. With neither a name nor the wish to watch, it is that of the name screen."""

    page: _Short  #: Tells one loading of the page from the next, whose orders count from 1 again.
    name: _Short | None = None
    watches: bool = False
    code: _Short = ""
    language: _Short = ""


class Order(Struct, forbid_unknown_fields=True):
    """A command, and the page's race clock at the tap. The connection says whose it is."""

    number: _Count
    ask: _Count
    ms: _Count
    command: UnreadCommand


class Report(Struct, forbid_unknown_fields=True):
    """A guest's page is there, and has shown an ask for so many milliseconds.

    It repeats every order that has had no reply, so that none is lost or overtaken.
    """

    ask: _Count
    ms: _Count
    orders: Annotated[tuple[Order, ...], Meta(max_length=limits.ORDERS_A_REPORT)] = ()


# To the page


class _Message(Struct, frozen=True, tag_field="kind"):
    """What all messages to the page share: the field `kind` tells them apart."""


class Greeting(_Message, frozen=True, tag="greeting"):
    """Every stream starts with the page's own words."""

    language: str
    languages: tuple[Choice, ...]
    words: Words


class AtEntrance(_Message, frozen=True, tag="entrance"):
    """The page is to ask for a name."""

    entrance: Entrance


class Knocking(_Message, frozen=True, tag="knocking"):
    """Nobody has answered the page's knock yet."""


class TurnedAway(_Message, frozen=True, tag="turned-away"):
    """The stream ends, with a sentence for the person."""

    why: str
    remedy: Remedy


class Replaced(_Message, frozen=True, tag="replaced"):
    """The stream ends, because another tab has opened one for the same seat."""


class Line(Struct, frozen=True):
    """Something that has happened, in words."""

    kind: Literal["start", "event", "alarm", "chat", "notice", "tip"]
    text: str
    name: str = ""  #: Who said it, in the chat.
    mood: Mood | None = None


class Change(Struct, frozen=True):
    """One part of the snapshot has a new value."""

    path: tuple[str | int, ...]  #: The fields and places that lead to it. Empty for the whole.
    value: Any


class News(_Message, frozen=True, tag="news"):
    """What is new since the last news. With nothing in it, it says that the laptop is there."""

    is_first: bool
    changes: tuple[Change, ...]
    lines: tuple[Line, ...]
    race_ms: int  #: For how long the current ask has been open, by the laptop's clock.
    is_padded: bool = False  #: Its length must not show what is in it.


ToPage = Greeting | AtEntrance | Knocking | TurnedAway | Replaced | News

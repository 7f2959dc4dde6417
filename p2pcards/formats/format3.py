"""Format 3: format 2, with more kinds of entry, and a spec that names absentees and cheats."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from p2pcards_protocol import wire
from p2pcards_protocol.wire import Line

from . import format2
from .fields import MAX_SEATS
from .format2 import read_body, read_saved, write_body, write_saved
from .spec import GameSpec

__all__ = ["read_body", "read_saved", "read_spec", "write_body", "write_saved", "write_spec"]

NUMBER = 3
_Names = Annotated[tuple[Line, ...], Meta(max_length=MAX_SEATS)]


class StoredSpec(format2.StoredSpec, frozen=True):
    """A `GameSpec`."""

    away: _Names
    cheats: _Names


def read_spec(data: bytes) -> GameSpec:
    stored = wire.decode(data, StoredSpec)
    spec = format2.spec_from(stored, data)
    return replace(spec, format=NUMBER, away=stored.away, cheats=stored.cheats)


def write_spec(draft: GameSpec) -> bytes:
    return wire.encode((*astuple(format2.stored_spec(draft)), draft.away, draft.cheats))

"""What a laptop tells anyone about its table, in a beacon or as it answers a connection."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from p2pcards.errors import UserError
from p2pcards.text import clean
from p2pcards_protocol import wire
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line, WireError

MAGIC = b"p2pcards"
DEFAULT_PORT = 4711  #: Where a table listens, if that is free.


class Listing(Fields, frozen=True):
    """A table as the lobby shows it, and the laptop that says so."""

    table: Hash
    key: Key
    port: Count
    private: bool
    name: Line = ""  #: Empty until this laptop has been let into the room.
    title: Line = ""
    players: Annotated[tuple[Line, ...], Meta(max_length=32)] = ()  #: Only at an open table.
    playing: bool = False
    people: Count = 0  #: How many players there are.
    is_open: bool = False


class VersionError(UserError):
    """The other laptop speaks another version of the protocol. It says which side to update."""

    def __init__(self, theirs: int) -> None:
        if theirs > wire.VERSION:
            super().__init__("That table has a newer p2pcards. Update p2pcards on this laptop.")
        else:
            super().__init__("That table has an older p2pcards. Update p2pcards on its laptops.")


def greeting(listing: Listing | None = None) -> bytes:
    """Every version's greeting starts the same way, so two laptops can tell which is older."""
    return MAGIC + bytes([wire.VERSION]) + (wire.encode(listing) if listing else b"")


def read_greeting(data: bytes) -> Listing | None:
    """Raises `WireError` or `VersionError`."""
    if not data.startswith(MAGIC) or data == MAGIC:
        raise WireError("not p2pcards")
    if data[len(MAGIC)] != wire.VERSION:
        raise VersionError(data[len(MAGIC)])
    if not (body := data[len(MAGIC) + 1 :]):
        return None
    listing = wire.decode(body, Listing)
    players = tuple(clean(player, 16) for player in listing.players)
    return replace(
        listing, name=clean(listing.name, 24), title=clean(listing.title, 40), players=players
    )

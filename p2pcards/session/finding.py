"""From what a player typed to a table."""

import re

import trio

from p2pcards.errors import UserError
from p2pcards.net.discovery.discovery import Discovery, FoundTable
from p2pcards.net.framed_stream import peek
from p2pcards.net.interfaces import Address, is_address
from p2pcards.net.listing import DEFAULT_PORT

#: The seconds for which a table is looked for in the room, and called at its address.
_LOOK = 30.0
_CALL = 10.0
#: How long to go on listening after the first table, in case there is a second.
_SECOND_LOOK = 0.4


async def find_table(discovery: Discovery, typed: str = "") -> FoundTable:
    """Find a table by its address or its name. With neither, it is the only one in the room."""
    if address := parse_address(typed):
        return await _call(discovery, address)

    def matches() -> list[FoundTable]:
        return [
            t for t in discovery.tables if typed.strip().lower() in ("", t.listing.name.lower())
        ]

    with trio.move_on_after(_LOOK):
        while not (matches() or (discovery.other_versions and not typed)):
            await trio.sleep(0.02)
    await trio.sleep(_SECOND_LOOK)
    if len(found := matches()) == 1:
        return found[0]
    if found:
        raise UserError(
            "There are several tables: {tables}. Name one, or its address.", tables=_list(found)
        )
    if discovery.other_versions:
        raise discovery.other_versions[0]
    if discovery.tables:
        raise UserError(
            "There is no table {name}. There are: {tables}.",
            name=typed,
            tables=_list(discovery.tables),
        )
    raise UserError(
        "No table was found. Join by the address on its screen, or run: p2pcards doctor"
    )


def parse_address(typed: str) -> Address | None:
    """None if the text is nothing like an address. Raises `UserError` if it is a mistyped one."""
    found = re.fullmatch(r"(\d+(?:\.\d+){3}|localhost)(?::(\d{1,9}))?", typed.strip())
    if found is None:
        return None
    address = found[1].replace("localhost", "127.0.0.1"), int(found[2] or DEFAULT_PORT)
    if not is_address(*address):
        raise not_an_address(typed)
    return address


def not_an_address(typed: str) -> UserError:
    return UserError("{typed} is not an address. One looks like 192.168.0.23:4711.", typed=typed)


async def _call(discovery: Discovery, address: Address) -> FoundTable:
    shown = "{}:{}".format(*address)
    if discovery.interfaces.source_for(address[0]) is None:
        raise UserError(
            "P2PCARDS_INTERFACES does not reach {address}. Change or unset it.", address=shown
        )
    with trio.move_on_after(_CALL):
        while (listing := await peek(address, discovery.interfaces, 4)) is None:
            await trio.sleep(0.2)
        return FoundTable(listing, (address,))
    raise UserError(
        "No table answers at {address}. Check the address, or run: p2pcards doctor", address=shown
    )


def _list(tables: list[FoundTable]) -> str:
    return ", ".join("{} ({}:{})".format(t.listing.name, *t.addresses[0]) for t in tables)

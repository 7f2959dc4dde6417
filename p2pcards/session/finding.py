"""From what a player typed to a table."""

import re

import trio

from p2pcards.net.interfaces import Address, is_address
from p2pcards.net.mesh import DEFAULT_PORT
from p2pcards.net.pieces import peek
from p2pcards.net.radar import Radar, Sighting
from p2pcards.trouble import Trouble

_LOOK = 30.0
_KNOCK = 10.0
#: How long to go on listening after the first table, in case there is a second.
_SECOND_LOOK = 0.4


async def find_table(radar: Radar, typed: str = "") -> Sighting:
    """By address, by name, or else the only one in the room."""
    if address := parse_address(typed):
        return await _knock(radar, address)

    def matches() -> list[Sighting]:
        return [t for t in radar.tables if typed.strip().lower() in ("", t.listing.name.lower())]

    with trio.move_on_after(_LOOK):
        while not (matches() or (radar.other_versions and not typed)):
            await trio.sleep(0.02)
    await trio.sleep(_SECOND_LOOK)
    if len(found := matches()) == 1:
        return found[0]
    if found:
        raise Trouble(
            "There are several tables: {tables}. Name one, or its address.", tables=_list(found)
        )
    if radar.other_versions:
        raise radar.other_versions[0]
    if radar.tables:
        raise Trouble(
            "There is no table {name}. There are: {tables}.", name=typed, tables=_list(radar.tables)
        )
    raise Trouble("No table was found. Join by the address on its screen, or run: p2pcards doctor")


def parse_address(typed: str) -> Address | None:
    found = re.fullmatch(r"(\d+(?:\.\d+){3}|localhost)(?::(\d{1,9}))?", typed.strip())
    if found is None:
        return None
    address = found[1].replace("localhost", "127.0.0.1"), int(found[2] or DEFAULT_PORT)
    if not is_address(*address):
        raise Trouble("{typed} is not an address. One looks like 192.168.0.23:4711.", typed=typed)
    return address


async def _knock(radar: Radar, address: Address) -> Sighting:
    shown = "{}:{}".format(*address)
    if radar.interfaces.source_for(address[0]) is None:
        raise Trouble(
            "P2PCARDS_INTERFACES does not reach {address}. Change or unset it.", address=shown
        )
    with trio.move_on_after(_KNOCK):
        while (listing := await peek(address, radar.interfaces, 4)) is None:
            await trio.sleep(0.2)
        return Sighting(listing, (address,))
    raise Trouble(
        "No table answers at {address}. Check the address, or run: p2pcards doctor", address=shown
    )


def _list(tables: list[Sighting]) -> str:
    return ", ".join("{} ({}:{})".format(t.listing.name, *t.addresses[0]) for t in tables)

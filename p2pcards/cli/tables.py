"""`p2pcards tables`."""

import sys
from argparse import Namespace

import trio

from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.interfaces import Interfaces
from p2pcards.session.lobby import listed_players
from p2pcards.ui.lines.json_lines import ListedTable, emit

from .setup import translator


def run(args: Namespace) -> None:
    trio.run(_list, args.json)


async def _list(as_json: bool) -> None:
    _ = translator()
    discovery = Discovery(Interfaces())
    shown = set[bytes]()

    def show_new() -> None:
        for table in (table for table in discovery.tables if table.listing.table not in shown):
            listing = table.listing
            address = "{}:{}".format(*table.addresses[0])
            shown.add(listing.table)
            if as_json:
                about = (listing.title, listing.players, listing.playing, listing.private)
                emit(ListedTable(listing.name, address, *about))
                continue
            state = _("playing") if listing.playing else _("waiting")
            players = _.say(listed_players(listing))
            line = f"{listing.name:16} {address:21} {listing.title:16} {state:8} {players}"
            print(line, flush=True)

    discovery.on_change = show_new
    async with trio.open_nursery() as nursery:
        nursery.start_soon(discovery.run)
        await trio.sleep(1.5)
        for error in discovery.other_versions[:1]:
            print(_.error(error), file=sys.stderr)
        nursery.cancel_scope.cancel()
    if not (shown or as_json):
        print(_("No table was found. Join by the address on its screen, or run: p2pcards doctor"))

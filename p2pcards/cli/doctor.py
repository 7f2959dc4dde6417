"""`p2pcards doctor`: why can't we see each other?"""

import secrets
import sys
import textwrap
from argparse import Namespace
from contextlib import suppress

import trio

from p2pcards.api import PackError
from p2pcards.net.discovery.beacon import PORT
from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.framed_stream import peek
from p2pcards.net.interfaces import Interfaces, Listeners
from p2pcards.net.listing import DEFAULT_PORT, Listing
from p2pcards.session.page_port import PAGE_PORTS
from p2pcards.storage.home import Home, write_whole
from p2pcards.storage.settings import Settings

from .setup import open_registry, translator


class Report:
    """Prints the findings as they come, and remembers whether any was a problem."""

    def __init__(self) -> None:
        self.translator = translator()
        self.failed = False

    def good(self, text: str) -> None:
        self._print(self.translator("ok"), text)

    def note(self, text: str) -> None:
        self._print(self.translator("note"), text)

    def bad(self, text: str) -> None:
        self.failed = True
        self._print(self.translator("PROBLEM"), text)

    def _print(self, mark: str, text: str) -> None:
        lines = textwrap.wrap(text, 70, break_long_words=False, break_on_hyphens=False)
        print(f"{mark:9}" + f"\n{'':9}".join(lines), flush=True)


def run(args: Namespace) -> int:
    report = Report()
    _check_home(report)
    _check_packs(report)
    try:
        interfaces = Interfaces()
    except PackError as error:
        report.bad(report.translator.error(error))
    else:
        trio.run(_check_network, report, interfaces)
    _advise_on_firewall(report)
    return int(report.failed)


def _check_home(report: Report) -> None:
    home = Home.find()
    _ = report.translator
    try:
        Settings.load(home)
        write_whole(probe := home.path / ".doctor", b"")
        with suppress(OSError):
            probe.unlink()
    except PackError as error:
        report.bad(_.error(error))
    else:
        report.good(_("Your folder can be written: {folder}", folder=str(home.path)))


def _check_packs(report: Report) -> None:
    registry = open_registry(quiet=True)
    _ = report.translator
    registry.load_all()
    report.good(_("Games from packs: {games}", games=list(registry.rulebooks)))
    for name, why in registry.problems:
        report.bad(_("The pack {name} has a problem: {why}", name=name, why=why))


def check_interfaces(report: Report, interfaces: Interfaces) -> None:
    _ = report.translator
    addresses = [str(interface) for interface in interfaces.current]
    if interfaces.restricted:
        report.note(_("P2PCARDS_INTERFACES allows only the interfaces {ips}.", ips=addresses))
    elif interfaces.has_only_ipv6:
        report.bad(
            _(
                "This network has only IPv6, and p2pcards needs IPv4. Join another Wi-Fi. On an"
                " iPhone's hotspot, turn on Maximise Compatibility."
            )
        )
    elif interfaces.outward and all(each.is_link_local for each in interfaces.outward):
        report.bad(
            _(
                "This laptop has only the stand-in address {ips}: no router has answered it. Join"
                " the Wi-Fi again.",
                ips=[str(each.ip) for each in interfaces.outward],
            )
        )
    elif interfaces.outward:
        report.good(
            _("Network interfaces: {ips}. All devices need the same network.", ips=addresses)
        )
        report.good(
            _(
                "Phones are sent to {ip}. If that is not this laptop's address in the Wi-Fi, set"
                " P2PCARDS_INTERFACES to the one that is.",
                ip=interfaces.shown,
            )
        )
    else:
        report.bad(_("There is no network interface. Join a Wi-Fi, or a phone's hotspot."))


async def _check_network(report: Report, interfaces: Interfaces) -> None:
    check_interfaces(report, interfaces)
    await _check_page_port(report, interfaces)
    seeker = Discovery(interfaces)
    decoy = Discovery(interfaces)
    listing = Listing(secrets.token_bytes(32), secrets.token_bytes(32), DEFAULT_PORT, False)
    decoy.show(lambda: listing, lambda address, key: None)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(seeker.run)
        nursery.start_soon(decoy.run)
        await trio.sleep(2.5)
        _judge_discovery(report, seeker, any(a.key == listing.key for a in seeker.adverts.values()))
        await try_tables(report, seeker)
        nursery.cancel_scope.cancel()


async def _check_page_port(report: Report, interfaces: Interfaces) -> None:
    _ = report.translator
    listeners = Listeners(interfaces)
    try:
        await listeners.open(*PAGE_PORTS)
    except OSError as error:
        why = error.strerror
        report.note(_("The phones' usual ports are not free ({why}). Another is used.", why=why))
    else:
        listeners.close()
        report.good(
            _(
                "Phones can be served on TCP port {port}. If the page does not load, the phone is"
                " on another network, or this laptop's firewall is in the way.",
                port=listeners.port,
            )
        )


def _judge_discovery(report: Report, discovery: Discovery, echoed: bool) -> None:
    _ = report.translator
    if not discovery.interfaces.outward or discovery.interfaces.restricted:
        report.note(_("Multicast (mDNS) was not tested on these interfaces."))
    elif echoed:
        report.good(_("Multicast (mDNS) works on this laptop. An access point may still drop it."))
    else:
        why = str(discovery.mdns_failure or _("no echo"))
        report.note(_("Multicast (mDNS) does not work ({why}). Broadcast may do.", why=why))
    if discovery.beacon.failure:
        report.bad(_("Broadcast does not work ({why}).", why=str(discovery.beacon.failure)))


async def try_tables(report: Report, discovery: Discovery) -> None:
    _ = report.translator
    if refusal := discovery.beacon.refusal:
        report.bad(
            _(
                "This laptop may not send on the network ({why}). Its own firewall or privacy"
                " setting is in the way: see below.",
                why=refusal.strerror,
            )
        )
        return
    for error in discovery.other_versions[:1]:
        report.bad(_.error(error))
    for table in discovery.tables:
        if await peek(table.addresses[0], discovery.interfaces):
            report.good(_("The table {name} answers.", name=table.listing.name))
        else:
            report.bad(
                _(
                    "The table {name} is seen but does not answer: check its laptop's firewall.",
                    name=table.listing.name,
                )
            )
    if not discovery.tables:
        report.note(
            _(
                "No table is in sight. If one is open, type the join command from its screen. If"
                " that fails too, the Wi-Fi keeps its guests apart: use a phone's hotspot. An"
                " iPhone offers one only while mobile data is on."
            )
        )


def _advise_on_firewall(report: Report) -> None:
    _ = report.translator
    advice = {
        "win32": _(
            "Firewall, Windows: set this network to Private, then allow Python under Windows"
            " Security, Firewall, Allow an app. If you once cancelled its question, also delete the"
            " rules that block Python, under Advanced settings, Inbound Rules."
        ),
        "darwin": _(
            "Firewall, macOS: in System Settings, allow Python under Network, Firewall. Any"
            " terminal but Apple's own also needs a tick under Privacy, Local Network."
        ),
        "linux": _(
            "Firewall, Linux: open TCP and UDP {tcp}, UDP 5353 and UDP {udp}, and for phones TCP"
            " {page} (ufw, firewall-cmd).",
            tcp=DEFAULT_PORT,
            page=PAGE_PORTS[0],
            udp=PORT,
        ),
    }
    for system in sorted(advice, key=lambda system: system != sys.platform):
        report.note(advice[system])

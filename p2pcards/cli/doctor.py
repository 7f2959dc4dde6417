"""`p2pcards doctor`: why can't we see each other?"""

import secrets
import sys
import textwrap
from argparse import Namespace

import trio

from p2pcards.api import PackError
from p2pcards.net.beacon import PORT
from p2pcards.net.interfaces import Interfaces
from p2pcards.net.listing import Listing
from p2pcards.net.mesh import DEFAULT_PORT
from p2pcards.net.pieces import peek
from p2pcards.net.radar import Radar
from p2pcards.storage.home import Home, write_whole
from p2pcards.storage.settings import Settings

from .setup import open_shelf, voice


class Report:
    def __init__(self) -> None:
        self.voice = voice()
        self.failed = False

    def good(self, text: str) -> None:
        self._print(self.voice("ok"), text)

    def note(self, text: str) -> None:
        self._print(self.voice("note"), text)

    def bad(self, text: str) -> None:
        self.failed = True
        self._print(self.voice("PROBLEM"), text)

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
        report.bad(report.voice.trouble(error))
    else:
        trio.run(_check_network, report, interfaces)
    _advise_on_firewall(report)
    return int(report.failed)


def _check_home(report: Report) -> None:
    home, _ = Home.find(), report.voice
    try:
        Settings.load(home)
        write_whole(probe := home.path / ".doctor", b"")
        probe.unlink(missing_ok=True)
    except PackError as error:
        report.bad(_.trouble(error))
    else:
        report.good(_("Your folder can be written: {folder}", folder=str(home.path)))


def _check_packs(report: Report) -> None:
    shelf, _ = open_shelf(quiet=True), report.voice
    shelf.load_all()
    report.good(_("Games from packs: {games}", games=list(shelf.rulebooks)))
    for name, why in shelf.problems:
        report.bad(_("The pack {name} has a problem: {why}", name=name, why=why))


async def _check_network(report: Report, interfaces: Interfaces) -> None:
    _, addresses = report.voice, [str(interface) for interface in interfaces.current]
    if interfaces.restricted:
        report.note(_("P2PCARDS_INTERFACES allows only the interfaces {ips}.", ips=addresses))
    elif interfaces.outward:
        report.good(
            _("Network interfaces: {ips}. All laptops need the same network.", ips=addresses)
        )
    else:
        report.bad(_("There is no network interface. Join a Wi-Fi, or a phone's hotspot."))
    seeker, decoy = Radar(interfaces), Radar(interfaces)
    listing = Listing(secrets.token_bytes(32), secrets.token_bytes(32), DEFAULT_PORT, False)
    decoy.show(lambda: listing, lambda address, key: None)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(seeker.run)
        nursery.start_soon(decoy.run)
        await trio.sleep(2.5)
        _judge_discovery(report, seeker, any(a.key == listing.key for a in seeker.adverts.values()))
        await _try_tables(report, seeker)
        nursery.cancel_scope.cancel()


def _judge_discovery(report: Report, radar: Radar, echoed: bool) -> None:
    _ = report.voice
    if not radar.interfaces.outward or radar.interfaces.restricted:
        report.note(_("Multicast (mDNS) was not tested on these interfaces."))
    elif echoed:
        report.good(_("Multicast (mDNS) works on this laptop. An access point may still drop it."))
    else:
        why = str(radar.mdns_failure or _("no echo"))
        report.note(_("Multicast (mDNS) does not work ({why}). Broadcast may do.", why=why))
    if radar.beacon.failure:
        report.bad(_("Broadcast does not work ({why}).", why=str(radar.beacon.failure)))


async def _try_tables(report: Report, radar: Radar) -> None:
    _ = report.voice
    for error in radar.other_versions[:1]:
        report.bad(_.trouble(error))
    for table in radar.tables:
        if await peek(table.addresses[0], radar.interfaces):
            report.good(_("The table {name} answers.", name=table.listing.name))
        else:
            report.bad(
                _(
                    "The table {name} is seen but does not answer: check its laptop's firewall.",
                    name=table.listing.name,
                )
            )
    if not radar.tables:
        report.note(
            _(
                "No table is in sight. If one is open, type the join command from its screen. If"
                " that fails too, the Wi-Fi keeps its guests apart: use a phone's hotspot."
            )
        )


def _advise_on_firewall(report: Report) -> None:
    _ = report.voice
    advice = {
        "win32": _(
            "Firewall, Windows: set this network to Private, then allow Python under Windows"
            " Security, Firewall, Allow an app."
        ),
        "darwin": _(
            "Firewall, macOS: in System Settings, allow your terminal under Privacy, Local"
            " Network, and Python under Network, Firewall."
        ),
        "linux": _(
            "Firewall, Linux: open TCP {tcp}, UDP 5353 and UDP {udp} (ufw allow, or firewall-cmd).",
            tcp=DEFAULT_PORT,
            udp=PORT,
        ),
    }
    for system in sorted(advice, key=lambda system: system != sys.platform):
        report.note(advice[system])

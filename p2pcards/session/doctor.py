"""Finding out why devices cannot see each other, for `p2pcards doctor` and for the lobby."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import trio

from p2pcards.api import PackError
from p2pcards.errors import explanation
from p2pcards.installation import name_in_firewall
from p2pcards.language import Phrase
from p2pcards.net.discovery.beacon import PORT
from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.framed_stream import peek
from p2pcards.net.interfaces import Interfaces, Listeners
from p2pcards.net.listing import DEFAULT_PORT, Listing
from p2pcards.packs.registry import PackRegistry
from p2pcards.storage.home import Home, write_whole
from p2pcards.storage.settings import Settings

from .games import pack_problems
from .page_port import PAGE_PORTS
from .snapshot import Finding

#: Those for whose firewalls there is advice, as `sys.platform` names them.
SYSTEMS = ("win32", "darwin", "linux")


@dataclass
class Doctor:
    """Runs the checks, and hands on each finding as it comes."""

    tell: Callable[[Finding], None]

    async def examine(self, home: Home, registry: PackRegistry, page_port: int = 0) -> None:
        """This takes a few seconds. `page_port` is the one on which phones are served now."""
        self._check_home(home)
        self._check_packs(registry)
        try:
            interfaces = Interfaces()
        except PackError as error:
            self._bad(explanation(error))
        else:
            await self._check_network(interfaces, page_port)

    def _check_home(self, home: Home) -> None:
        try:
            Settings.load(home)
            write_whole(probe := home.path / ".doctor", b"")
            with suppress(OSError):
                probe.unlink()
        except PackError as error:
            self._bad(explanation(error))
        else:
            self._good(Phrase("Your folder can be written: {folder}", folder=str(home.path)))

    def _check_packs(self, registry: PackRegistry) -> None:
        registry.load_all()
        self._good(Phrase("Games from packs: {games}", games=list(registry.rulebooks)))
        for problem in pack_problems(registry):
            self._bad(problem)

    def check_interfaces(self, interfaces: Interfaces) -> None:
        addresses = [str(interface) for interface in interfaces.current]
        if interfaces.restricted:
            self._note(
                Phrase("P2PCARDS_INTERFACES allows only the interfaces {ips}.", ips=addresses)
            )
        elif interfaces.has_only_ipv6:
            self._bad(
                Phrase(
                    "This network has only IPv6, and p2pcards needs IPv4. Join another Wi-Fi."
                    " On an iPhone's hotspot, turn on Maximise Compatibility."
                )
            )
        elif interfaces.outward and all(each.is_link_local for each in interfaces.outward):
            self._bad(
                Phrase(
                    "This laptop has only the stand-in address {ips}: no router has answered it."
                    " Join the Wi-Fi again.",
                    ips=[str(each.ip) for each in interfaces.outward],
                )
            )
        elif interfaces.outward:
            self._good(
                Phrase(
                    "Network interfaces: {ips}. All devices need the same network.", ips=addresses
                )
            )
            self._good(
                Phrase(
                    "Phones are sent to {ip}. If that is not this laptop's address in the Wi-Fi,"
                    " set P2PCARDS_INTERFACES to the one that is.",
                    ip=interfaces.shown,
                )
            )
        else:
            self._bad(Phrase("There is no network interface. Join a Wi-Fi, or a phone's hotspot."))

    async def _check_network(self, interfaces: Interfaces, page_port: int) -> None:
        self.check_interfaces(interfaces)
        await self._check_page_port(interfaces, page_port)
        seeker = Discovery(interfaces)
        decoy = Discovery(interfaces)
        listing = Listing(secrets.token_bytes(32), secrets.token_bytes(32), DEFAULT_PORT, False)
        decoy.show(lambda: listing, lambda address, key: None)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(seeker.run)
            nursery.start_soon(decoy.run)
            await trio.sleep(2.5)
            self._judge_discovery(
                seeker, any(a.key == listing.key for a in seeker.adverts.values())
            )
            await self.try_tables(seeker)
            nursery.cancel_scope.cancel()

    async def _check_page_port(self, interfaces: Interfaces, in_use: int) -> None:
        listeners = Listeners(interfaces)
        try:
            if not in_use:
                await listeners.open(*PAGE_PORTS)
        except OSError as error:
            why = error.strerror
            self._note(
                Phrase("The phones' usual ports are not free ({why}). Another is used.", why=why)
            )
        else:
            listeners.close()
            self._good(
                Phrase(
                    "Phones can be served on TCP port {port}. If the page does not load, the phone"
                    " is on another network, or this laptop's firewall is in the way.",
                    port=in_use or listeners.port,
                )
            )

    def _judge_discovery(self, discovery: Discovery, echoed: bool) -> None:
        if not discovery.interfaces.outward or discovery.interfaces.restricted:
            self._note(Phrase("Multicast (mDNS) was not tested on these interfaces."))
        elif echoed:
            self._good(
                Phrase("Multicast (mDNS) works on this laptop. An access point may still drop it.")
            )
        else:
            why = str(discovery.mdns_failure or "") or Phrase("no echo")
            self._note(Phrase("Multicast (mDNS) does not work ({why}). Broadcast may do.", why=why))
        if discovery.beacon.failure:
            self._bad(Phrase("Broadcast does not work ({why}).", why=str(discovery.beacon.failure)))

    async def try_tables(self, discovery: Discovery) -> None:
        if refusal := discovery.beacon.refusal:
            self._bad(
                Phrase(
                    "This laptop may not send on the network ({why}). Its own firewall or privacy"
                    " setting is in the way: see below.",
                    why=refusal.strerror,
                )
            )
            return
        for error in discovery.other_versions[:1]:
            self._bad(error.text)
        for table in discovery.tables:
            if await peek(table.addresses[0], discovery.interfaces):
                self._good(Phrase("The table {name} answers.", name=table.listing.name))
            else:
                self._bad(
                    Phrase(
                        "The table {name} is seen but does not answer: check its laptop's"
                        " firewall.",
                        name=table.listing.name,
                    )
                )
        if not discovery.tables:
            self._note(
                Phrase(
                    "No table is in sight. If one is open, join it by the address on its"
                    " screen. If that fails too, the Wi-Fi keeps its guests apart: use a phone's"
                    " hotspot. An iPhone offers one only while mobile data is on."
                )
            )

    def advise_on_firewall(self, system: str) -> None:
        advice = {
            "win32": Phrase(
                "Firewall, Windows: set this network to Private, then allow {program} under"
                " Windows Security, Firewall, Allow an app. If you once cancelled its question,"
                " also delete the rules that block {program}, under Advanced settings, Inbound"
                " Rules.",
                program=name_in_firewall(),
            ),
            "darwin": Phrase(
                "Firewall, macOS: in System Settings, allow {program} under Network, Firewall. The"
                " app, or any terminal but Apple's own, also needs a tick under Privacy, Local"
                " Network.",
                program=name_in_firewall(),
            ),
            "linux": Phrase(
                "Firewall, Linux: open TCP and UDP {tcp}, UDP 5353 and UDP {udp}, and for phones"
                " TCP {page} (ufw, firewall-cmd).",
                tcp=DEFAULT_PORT,
                page=PAGE_PORTS[0],
                udp=PORT,
            ),
        }
        self._note(advice.get(system, advice["linux"]))

    def _good(self, sentence: Phrase) -> None:
        self.tell(Finding("good", Phrase("ok"), sentence))

    def _note(self, sentence: Phrase) -> None:
        self.tell(Finding("note", Phrase("note"), sentence))

    def _bad(self, sentence: Phrase) -> None:
        self.tell(Finding("bad", Phrase("PROBLEM"), sentence))

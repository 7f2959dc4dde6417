"""This laptop's addresses, and which of them may be used."""

import errno
import os
import re
import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr
import trio

from p2pcards.errors import UserError

Address = tuple[str, int]

#: The default route usually says which adapter leads to the room. These names are for when a VPN
#: has taken that route, or there is none.
_VIRTUAL = re.compile(r"docker|br-|veth|vir|vbox|vmnet|vmware|tun|tap|wg|tailscale|vpn|zt", re.I)
#: What a laptop gives itself on a network with only IPv6 (RFC 7335). No other device can reach it.
_TRANSLATED = IPv4Network("192.0.0.0/29")
#: An address that is on no local network (RFC 5737), to ask which way its packets would go.
_FAR_AWAY = ("203.0.113.1", 9)


class Interfaces:
    """This laptop's IPv4 addresses. `P2PCARDS_INTERFACES` restricts it to those that it names."""

    def __init__(self) -> None:
        typed = os.environ.get("P2PCARDS_INTERFACES", "")
        self._allowed = [part.strip() for part in typed.split(",") if part.strip()]
        self.current: list[IPv4Interface] = []  #: The likeliest first.
        self.has_only_ipv6 = False
        self.refresh()
        for address in self._allowed:
            if address not in (str(interface.ip) for interface in self.current):
                raise UserError(
                    "P2PCARDS_INTERFACES names {address}, which is not an IPv4 address of this"
                    " laptop. Correct or unset it.",
                    address=address,
                )

    @property
    def restricted(self) -> bool:
        return bool(self._allowed)

    @property
    def outward(self) -> list[IPv4Interface]:
        return [interface for interface in self.current if not interface.is_loopback]

    @property
    def binds(self) -> list[str]:
        return [str(each.ip) for each in self.current] if self.restricted else ["0.0.0.0"]

    def refresh(self) -> None:
        """This can be slow on Windows, so any thread may call it. If it fails, nothing changes."""
        try:
            adapters = ifaddr.get_adapters()
        except OSError:
            return
        is_virtual = {
            _interface(ip.ip, ip.network_prefix): bool(_VIRTUAL.search(adapter.nice_name))
            for adapter in adapters
            for ip in adapter.ips
            if isinstance(ip.ip, str) and self._is_in_use(ip.ip)
        }
        if self.restricted:
            aliases = (a for a in self._allowed if re.fullmatch(r"127(\.(1?\d?\d)){3}", a))
            is_virtual |= {IPv4Interface((alias, 8)): False for alias in aliases}
        routed = None if self.restricted else _default_source()

        def rank(each: IPv4Interface) -> tuple[bool, ...]:
            is_private_to_vms = each.ip.packed[0] == 172  # as Docker's and Hyper-V's are
            is_unrouted = each.ip != routed
            return (
                each.is_loopback,
                each.is_link_local,
                is_virtual[each],
                is_unrouted,
                is_private_to_vms,
            )

        self.has_only_ipv6 = routed is not None and routed in _TRANSLATED
        self.current = sorted((each for each in is_virtual if each.ip not in _TRANSLATED), key=rank)

    @property
    def shown(self) -> str:
        """The address to give to other devices, if there is one."""
        is_useless = self.has_only_ipv6 and not self.restricted
        return str(self.current[0].ip) if self.current and not is_useless else ""

    def _is_in_use(self, ip: str) -> bool:
        """Windows lists the last address of an adapter that is unplugged, but will not bind it."""
        if self.restricted and ip not in self._allowed:
            return False
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.bind((ip, 0))
        except OSError as error:
            return error.errno != errno.EADDRNOTAVAIL
        return ip != "0.0.0.0"

    def is_nearby(self, address: Address) -> bool:
        """Whether an address that a stranger names may be dialled. One on the internet may not."""
        if not is_address(*address):
            return False
        return not IPv4Address(address[0]).is_global or self.is_on_link(address)

    def is_on_link(self, address: Address) -> bool:
        """Whether an address is in one of this laptop's own subnets."""
        ip = IPv4Address(address[0])
        return any(ip in interface.network for interface in self.current)

    def source_for(self, ip: str) -> str | None:
        """The address to dial from, or None if no allowed interface reaches there."""
        if not self.restricted:
            return "0.0.0.0"
        return next((str(i.ip) for i in self.current if IPv4Address(ip) in i.network), None)


def _default_source() -> IPv4Address | None:
    """The address that the default route uses. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return IPv4Address(probe.getsockname()[0])
    except OSError:
        return None


@lru_cache(maxsize=64)
def _interface(ip: str, prefix: int) -> IPv4Interface:
    """Windows gives a prefix that it does not know as 255. Most homes have 24."""
    return IPv4Interface((ip, prefix if 0 <= prefix <= 32 else 24))


@lru_cache(maxsize=256)
def is_address(ip: str, port: int) -> bool:
    try:
        address = IPv4Address(ip)
    except ValueError:
        return False
    return 0 < port < 65536 and not (address.is_multicast or address.is_unspecified)


class Listeners:
    """The listening sockets of one port. There are none until `open`, and none after `close`."""

    def __init__(self, interfaces: Interfaces) -> None:
        self.port = 0
        self.sockets: list[trio.SocketListener] = []
        self.interfaces = interfaces

    async def open(self, *ports: int) -> None:
        """Take the first free port, where 0 stands for any. If none is, this raises `OSError`."""
        for port in ports[:-1]:
            try:
                return await self._open(port)
            except OSError:
                continue
        return await self._open(ports[-1])

    def close(self) -> None:
        while self.sockets:
            self.sockets.pop().socket.close()

    async def _open(self, port: int) -> None:
        try:
            for ip in self.interfaces.binds:
                self.sockets += await trio.open_tcp_listeners(port, host=ip)
                port = self.sockets[-1].socket.getsockname()[1]
        except OSError:
            self.close()
            raise
        self.port = port

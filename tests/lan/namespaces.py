"""A private LAN of Linux network namespaces, with no route to any real network."""

import secrets
import subprocess


class Lan:
    def __init__(self, laptops):
        self._name = f"p2pcards.{secrets.token_hex(3)}"
        self._parts = ["switch", *range(1, laptops + 1)]
        for part in self._parts:
            subprocess.run(["ip", "netns", "add", self._space(part)], check=True)
        self._ip("switch", "link add br0 type bridge mcast_snooping 0", "link set br0 up")
        for n in self._parts[1:]:
            wire = f"link add port{n} type veth peer name wlan0 netns {self._space(n)}"
            self._ip("switch", wire, f"link set port{n} master br0 up")
            # An IPv6 address would come a moment later, and Chromium drops its requests at that.
            self._ip(n, "link set wlan0 addrgenmode none", "link set lo up", "link set wlan0 up")
            self.readdress(n, n)

    def on(self, part):
        return ["ip", "netns", "exec", self._space(part)]

    def readdress(self, n, last):
        self._ip(n, "addr flush dev wlan0 scope global")
        self._ip(
            n, f"addr add 10.77.0.{last}/24 brd + dev wlan0", "route replace default dev wlan0"
        )

    def add_address(self, n, address):
        self._ip(n, f"addr add {address} dev wlan0")

    def add_decoy(self, n):
        """A dead-end interface, like Docker's."""
        self._ip(
            n,
            "link add docker0 type veth peer name deadend",
            "addr add 10.76.0.1/24 dev docker0",
            "link set deadend up",
            "link set docker0 up",
        )

    def cut_off(self, n):
        self.drop(f'iifname "port{n}"', f'oifname "port{n}"')

    def block(self, a, b):
        self.drop(f'iifname "port{a}" oifname "port{b}"', f'iifname "port{b}" oifname "port{a}"')

    def drop(self, *matches):
        chain = "add chain bridge faults wire { type filter hook forward priority 0; }"
        rules = [f"add rule bridge faults wire {match} drop" for match in matches]
        self._nft("add table bridge faults", chain, *rules)

    def heal(self):
        self._nft("flush ruleset")

    def remove(self):
        for part in self._parts:
            subprocess.run(["ip", "netns", "del", self._space(part)], check=True)

    def _space(self, part):
        return f"{self._name}.{part}"

    def _ip(self, part, *lines):
        command = ["ip", "-n", self._space(part), "-batch", "-"]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)

    def _nft(self, *lines):
        command = [*self.on("switch"), "nft", "-f", "-"]
        subprocess.run(command, input="\n".join(lines) + "\n", text=True, check=True)

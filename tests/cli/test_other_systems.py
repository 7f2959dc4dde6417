"""What goes wrong on Windows and macOS, brought about on any system."""

import errno
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import trio

from p2pcards.cli import main
from p2pcards.cli.streams import OutputError
from p2pcards.net.discovery.beacon import Beacon
from p2pcards.net.discovery.discovery import Discovery
from p2pcards.net.interfaces import Interfaces
from p2pcards.packs.registry import PackRegistry
from p2pcards.session.doctor import Doctor
from p2pcards.storage.home import Home, write_whole
from p2pcards.storage.settings import Settings
from p2pcards.storage.store import Store

PACK = """
from pathlib import Path
from p2pcards.api import Game, hookimpl, read_texts

class Quick(Game):
    id = title = "quick"
    texts = read_texts(Path(__file__).parent)

    async def play(self):
        pass

@hookimpl
def p2pcards_games():
    return [Quick]
"""
ROUND = ["solo", "uno-flip", "--set", "target=1", "--auto", "--pace", "0", "--json"]


def test_a_mac_s_hidden_files_change_nothing_about_a_pack(tmp_path):
    def fingerprint(name, *extras):
        folder = tmp_path / name / "packs" / f"quick_{name}"
        folder.mkdir(parents=True)
        (folder / "__init__.py").write_text(PACK)
        for extra in extras:
            (folder / extra).write_bytes(b"\x00\x05\x16\x07\xff")
        return PackRegistry(tmp_path / name).rulebook("quick").fingerprint({})

    assert fingerprint("clean") == fingerprint("copied", "._de.toml", ".___init__.py")


def test_a_game_ends_well_while_another_program_holds_its_file(home, monkeypatch, capsys):
    def refuse(file, missing_ok=False):
        raise PermissionError(errno.EACCES, "The file is being used by another process")

    with monkeypatch.context() as held:
        held.setattr(Path, "unlink", refuse)
        held.setattr("p2pcards.ui.lines.stdin._read", bytes)
        assert main(ROUND) == 0
    assert '"over"' in capsys.readouterr().out
    (left,) = home.glob("unfinished/*.sqlite")
    problems = []
    assert (Store.unfinished(Home(home), problems), problems, left.exists()) == ([], [], False)


def test_a_file_that_is_briefly_held_is_still_replaced(home, monkeypatch):
    replace = Path.replace
    refusals = [PermissionError()] * 2

    def replace_at_last(draft, file):
        if refusals:
            raise refusals.pop()
        return replace(draft, file)

    monkeypatch.setattr(Path, "replace", replace_at_last)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    Settings(name="Ann").save(Home(home))
    assert Settings.load(Home(home)).name == "Ann"


def test_a_game_s_file_is_synced_past_a_mac_s_drive_cache(tmp_path):
    store = Store(tmp_path / "game.sqlite")
    assert store._db.execute("PRAGMA fullfsync").fetchone() == (1,)
    store.close()


@pytest.mark.parametrize(
    ("number", "is_quiet"), [("EPIPE", True), ("EINVAL", True), ("EIO", False)]
)
def test_a_closed_pipe_is_no_error_to_report(number, is_quiet):
    assert OutputError(OSError(getattr(errno, number), "")).reader_has_gone == is_quiet


def test_any_name_survives_a_pipe():
    command = [sys.executable, "-m", "p2pcards", "solo", "uno-flip", "--plain", "--pace", "0"]
    done = subprocess.run(
        command, input="Şahin\n/quit\n".encode(), capture_output=True, check=False
    )
    assert "Şahin" in done.stdout.decode()


@pytest.fixture
def adapters(monkeypatch):
    """Lists addresses as Windows does. No socket is opened."""

    def have(*listed, unplugged=(), routed=None):
        class Probe:
            __enter__ = lambda self: self  # noqa: E731
            __exit__ = lambda *_: None  # noqa: E731

            def bind(self, address):
                if address[0] in unplugged:
                    raise OSError(errno.EADDRNOTAVAIL, "")

            def connect(self, _address):
                if routed is None:
                    raise OSError(errno.ENETUNREACH, "")

            def getsockname(self):
                return routed, 0

        made = [ifaddr.Adapter("", "Wi-Fi", [ifaddr.IP(ip, prefix, "")]) for ip, prefix in listed]
        fake = SimpleNamespace(**{**vars(socket), "socket": lambda *_: Probe()})
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        monkeypatch.setattr("p2pcards.net.interfaces.socket", fake)
        monkeypatch.delenv("P2PCARDS_INTERFACES")
        return Interfaces()

    return have


def test_an_unplugged_adapter_s_old_address_is_not_offered(adapters):
    interfaces = adapters(("10.0.0.9", 24), ("192.168.1.5", 255), unplugged=["10.0.0.9"])
    assert list(map(str, interfaces.current)) == ["192.168.1.5/24"]


def test_phones_are_sent_to_the_wi_fi_and_not_to_a_virtual_machine(adapters):
    interfaces = adapters(("192.168.64.1", 24), ("172.20.10.2", 28), routed="172.20.10.2")
    assert interfaces.shown == "172.20.10.2"


def problems_in(findings):
    return " ".join(str(each.sentence) for each in findings if each.kind == "bad")


def test_a_hotspot_with_only_ipv6_gives_no_address_and_the_doctor_says_why(adapters):
    interfaces = adapters(("192.0.0.2", 32), ("192.168.64.1", 24), routed="192.0.0.2")
    found = []
    Doctor(found.append).check_interfaces(interfaces)
    assert interfaces.shown == ""
    assert "only IPv6" in problems_in(found)


async def test_adapters_are_listed_off_the_game_s_thread_and_may_fail(
    monkeypatch, nursery, autojump_clock
):
    interfaces = Interfaces()
    before = interfaces.current
    threads = []
    listed = trio.Event()

    def fail():
        threads.append(threading.current_thread())
        trio.from_thread.run_sync(listed.set)
        raise OSError("the buffer is too small")

    monkeypatch.setattr(ifaddr, "get_adapters", fail)
    nursery.start_soon(Discovery(interfaces)._follow_interfaces)
    await listed.wait()
    assert threads != [threading.current_thread()]
    assert interfaces.current == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows commits a name with its file")
def test_a_new_file_s_name_is_made_durable_with_it(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    write_whole(tmp_path / "game", b"")
    assert synced == [(tmp_path / "game").stat().st_ino, tmp_path.stat().st_ino]


def test_the_doctor_warns_of_the_rules_that_a_cancelled_windows_prompt_leaves():
    found = []
    Doctor(found.append).advise_on_firewall("win32")
    assert "delete the rules that block Python" in str(found[0].sentence)


def test_the_doctor_minds_a_stand_in_address(adapters):
    found = []
    Doctor(found.append).check_interfaces(adapters(("169.254.3.4", 16), ("127.0.0.1", 8)))
    assert "no router" in problems_in(found)


def test_the_doctor_blames_this_laptop_if_its_own_sends_are_refused(adapters):
    def refuse(data, address):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    beacon = Beacon(adapters(("192.168.1.5", 24)), print)
    beacon._senders["0.0.0.0"] = SimpleNamespace(sendto=refuse)
    beacon.broadcast(b"")
    found = []
    trio.run(Doctor(found.append).try_tables, SimpleNamespace(beacon=beacon))
    assert "This laptop may not send" in problems_in(found)

"""`--page`, spoken to with no browser: who gets in, packs, and how it starts and ends."""

import io
import os
import socket
import sys
import zipfile
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

import pytest
import trio

from p2pcards.cli import main
from p2pcards.session.laptop import TablePlan
from p2pcards.storage.home import Home
from p2pcards.storage.page_lock import PageLock
from p2pcards.ui.web.owner_visits import OwnerVisits
from tests.support.page_client import Client
from tests.support.seam import laptop_with, sit_down

GOLF = (Path(__file__).parent.parent.parent / "examples" / "golf.py").read_bytes()


def upload(page, name, data, connection=None):
    """The reply's status, and its sentence."""
    path = f"/api/pack/{connection or page.connection}?name={quote(name)}"
    response = page.client.request(path, data)
    return response.status, response.read().decode()


def lobby_of(page, wanted=bool):
    return page.until(lambda it: it["laptop"]["lobby"] and wanted(it["laptop"]["lobby"]))["laptop"][
        "lobby"
    ]


def games_in(lobby):
    return [tile["info"]["id"] for tile in lobby["games"]]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_game_is_played_to_its_end_and_quit_ends_the_program(owner):
    program = owner("solo", "hearts", "--set", "target=1", "--name", "Ann", "--pace", 0)
    page = program.open_page()
    assert "Ann" in page.play_to_the_end()["scores"]
    page.order("stand-up")
    assert "hearts" in games_in(lobby_of(page))
    page.order("quit")
    assert page.refusal["why"] == "p2pcards has ended. You can close this tab."
    assert program.finish() == (0, "")


# Who gets in


def test_the_address_works_once_and_then_only_that_browser_gets_in(owner):
    program = owner("--name", "Ann")
    page = program.open_page()
    assert Client(program.link).open().stream.status == 403
    without_ticket = Client(program.link.partition("#")[0])
    stranger = without_ticket.open(name="Eve")
    assert "has been used already" in stranger.refusal["why"]
    assert stranger.order("quit") == 403
    assert upload(stranger, "golf.py", GOLF)[0] == 403
    assert upload(stranger, "golf.py", GOLF, connection="zz")[0] == 403
    second_tab = without_ticket.open(page.key)
    assert second_tab.until(bool)["laptop"]["name"] == "Ann"
    assert page.wait_for("replaced")
    assert page.order("quit") == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:8711"},
        {"Origin": "null"},
    ],
)
def test_no_web_site_gets_an_answer_even_with_the_connection_s_id(owner, headers):
    page = owner("--name", "Ann").open_page()
    for path in ("/api/hello", f"/api/pack/{page.connection}?name=golf.py"):
        assert page.client.request(path, GOLF[:100], **headers).status == 403


def test_a_guest_s_link_leads_to_none_of_it(owner):
    program = owner("host", "hearts", "--name", "Ann", "--port", 0)
    page = program.open_page()
    link = page.table(lambda table: table and table["invitation"])["invitation"]["link"]
    guest = Client(link).sit("Eve")
    assert guest.snapshot["laptop"] is None
    for command in ("quit", "offer-pack", "doctor", "stand-up"):
        assert guest.order(command) == "Only whoever sits at the laptop can do that."
    assert upload(guest, "golf.py", GOLF)[0] in (404, 405)
    at_owners_port = Client(program.link.partition("#")[0] + "#" + link.partition("#")[2])
    assert at_owners_port.open(guest.key).stream.status == 403


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="it has to change user")
def test_another_user_of_the_laptop_gets_nothing_even_before_the_browser_comes(owner, home):
    program = owner("--name", "Ann")
    address = Client(program.link).address

    def first_bytes(user):
        os.seteuid(user)
        try:
            connection = socket.socket()
        finally:
            os.seteuid(0)
        with connection:
            connection.connect(address)
            connection.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            try:
                return connection.recv(12)
            except ConnectionResetError:
                return b""

    assert [first_bytes(65534), first_bytes(0)] == [b"", b"HTTP/1.1 200"]
    assert (home / "page").stat().st_mode & 0o077 == 0
    assert program.open_page()


# Packs


def test_nothing_of_a_pack_runs_before_the_yes(owner, home, tmp_path):
    page = owner("--name", "Ann").open_page()
    sign = tmp_path / "it has run"
    pack = GOLF + f"\nopen({str(sign)!r}, 'w').close()\n".encode()
    assert upload(page, "../golf (2).py", pack) == (200, "")
    asked = lobby_of(page, lambda lobby: lobby["pack_question"])["pack_question"]
    assert asked["warning"].startswith("A pack is code.")
    assert page.order("decline-pack") == ""
    assert page.order(**asked["agree"]["command"]) == "That is no longer on the list."
    assert not sign.exists()

    upload(page, "golf (2).py", pack)
    asked = lobby_of(page, lambda lobby: lobby["pack_question"] not in (None, asked))[
        "pack_question"
    ]
    page.order(**asked["agree"]["command"])
    assert lobby_of(page, lambda lobby: "golf" in games_in(lobby))["pack_question"] is None
    assert [sign.exists(), (home / "packs" / "golf.py").read_bytes()] == [True, pack]


def test_a_file_that_is_no_pack_or_too_large_gets_a_sentence(owner):
    page = owner("--name", "Ann").open_page()
    refusals = {
        "holiday.jpg": (b"\xff\xd8", "is no pack"),
        "broken.zip": (b"PK\x03\x04 and no more", "is no pack"),
        "letters.zip": (zipped({"a.txt": "", "b.txt": ""}), "is no pack"),
        "bomb.zip": (zipped({"bomb.py": bytes(33 << 20)}), "more than a pack may"),
        "game.whl": (b"", "only pip can install"),
        "": (b"", "Cannot add"),
    }
    for name, (data, sentence) in refusals.items():
        assert sentence in upload(page, name, data)[1]
    too_large = {"Content-Length": str((32 << 20) + 1)}
    assert page.client.request(f"/api/pack/{page.connection}", b"", **too_large).status == 413
    assert lobby_of(page)["pack_question"] is None


# Starting and ending


def test_a_second_start_opens_the_first_one_s_page_and_a_crash_leaves_no_lock(owner):
    first = owner("solo", "hearts", "--name", "Ann", "--pace", 0)
    game = first.open_page().view(lambda view: view["moves"])
    second = owner()
    assert second.finish() == (0, "")
    assert second.link != first.link
    assert second.open_page().view(bool)["moves"] == game["moves"]
    first.kill()
    assert len(lobby_of(owner("--name", "Ann").open_page())["unfinished"]) == 1


def test_a_closed_tab_is_away_until_the_page_opens_again(owner, laptop):
    program = owner("host", "hearts", "--bots", 1, "--players", 2, "--name", "Ann", "--port", 0)
    page = program.open_page()
    ben = laptop("Ben", "join", page.table(lambda it: it and it["room"])["way_in"]["address"])
    page.view(lambda view: view["moves"])
    page.close()
    ben.wait_for("log", kind="away", seat="Ann")
    again = Client(program.link.partition("#")[0]).open(page.key)
    ben.wait_for("log", kind="back", seat="Ann")
    assert again.view(lambda view: view["moves"])["me"] == "Ann"


def test_a_port_that_is_taken_is_told_on_the_page_which_stays_in_the_lobby(owner):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        page = owner(
            "host", "hearts", "--name", "Ann", "--port", taken.getsockname()[1]
        ).open_page()
        laptop = page.until(lambda it: it["laptop"]["report"] and it["laptop"]["lobby"])["laptop"]
    assert laptop["report"][0].startswith("Cannot listen on port")
    assert page.order("open", text="hearts") == ""
    assert page.table(lambda table: table and table["invitation"])


def test_an_error_that_ends_the_program_reaches_the_page_and_the_log_that_it_names(owner, home):
    broken = (
        "from p2pcards.session.laptop import Laptop; Laptop.open = lambda *_: 1 / 0;"
        " from p2pcards.cli import main; main(['--page', '--name', 'Ann'])"
    )
    page = owner(command=[sys.executable, "-c", broken]).open_page()
    lobby_of(page)
    page.order("solo", text="hearts")
    assert f"The cause is in {home / 'log.txt'}." in page.refusal["why"]
    assert "ZeroDivisionError" in (home / "log.txt").read_text()


def test_the_app_shows_an_error_from_before_its_page_in_the_browser(owner, home):
    home.mkdir()
    (home / "settings.json").write_text("{<b>")
    double_click = "from p2pcards.cli.app import start; raise SystemExit(start())"
    detached = ["--detached"] * (sys.platform == "darwin")
    program = owner(command=[sys.executable, "-c", double_click, *detached])
    assert program.finish()[0] == 1
    assert "settings.json: Expecting property name" in urlopen(program.link).read().decode()


def test_with_no_browser_it_prints_the_address_and_the_way_to_the_terminal(owner):
    no_browser = (
        "import webbrowser; webbrowser.open = lambda link: False;"
        " from p2pcards.cli import main; main(['--page', '--name', 'Ann'])"
    )
    program = owner(command=[sys.executable, "-c", no_browser])
    link = program.wait_for_text(r"(http://\S+)\n.*--terminal")[1]
    assert Client(link).open().until(bool)["laptop"]["name"] == "Ann"


def test_the_page_goes_with_no_other_front_end(capsys):
    assert main(["solo", "hearts", "--page", "--json"]) == 2
    assert "--page cannot be combined" in capsys.readouterr().err


@pytest.mark.parametrize("has_a_guest", [False, True])
async def test_it_ends_by_itself_once_it_is_forgotten(home, nursery, autojump_clock, has_a_guest):
    ann = await sit_down(nursery, laptop_with(home), TablePlan("hearts", {}, solo=True))
    if has_a_guest:
        ann.session.guests.sit(bytes(16), "Mia")
    nursery.start_soon(OwnerVisits(ann.client.program, PageLock(Home(home))).mind_absence)
    await trio.sleep(290)
    assert ann.session
    await trio.sleep(20)
    assert bool(ann.session) == has_a_guest

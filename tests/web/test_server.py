"""The real server, spoken to without a browser."""

import json
import re
import socket
from pathlib import Path

import pytest

from p2pcards.session.guests import MAX_GUESTS
from p2pcards.ui.web import limits
from tests.support.page_client import Client

STATIC = Path(limits.__file__).with_name("static")
UNO = ("uno-flip", "--set", "target=1", "--port", 0)


def test_a_page_sees_its_own_hand_alone_and_moves_for_no_other_seat(laptop):
    host = laptop("Ann", "host", *UNO, "--no-seat", "--players", 2)
    client = Client(host.wait_for("table")["link"])
    pages = {name: client.sit(name) for name in ("Mia", "Tom")}
    television = client.open(watches=True)
    hands = [
        page.view(lambda view: any(card["face"] for card in view["sorted_hand"]))
        for page in pages.values()
    ]
    seen = television.view(lambda view: view["awaited"])
    (mover,) = seen["awaited"]
    (other,) = pages.keys() - {mover}
    mine = pages[mover].view(lambda view: view["moves"])
    assert all(card["face"] for view in hands for card in view["sorted_hand"])
    assert (seen["sorted_hand"], seen["moves"]) == ([], [])
    for view in (seen, *hands):
        rivals = [c for seat in view["seats"] if seat["name"] != view["me"] for c in seat["cards"]]
        assert rivals and not any(card["face"] for card in rivals)
    move = {"ask": mine["ask"], "move": mine["moves"][0]["id"]}
    assert "not on offer" in pages[other].order("make-move", **move)
    assert "not on offer" in pages[other].order("make-move", seat=mover, **move)
    assert television.order("make-move", **move) == 403
    assert pages[mover].order("make-move", **move) == ""


def test_a_guest_is_told_nothing_of_the_laptop_s_files_settings_or_code(laptop, tmp_path):
    words = ("stadt-land-flip", "--set", "cards=2", "--set", "seconds=8", "--port", 0)
    host = laptop("Ann", "host", *words, "--private", "--auto", "--players", 2)
    table = host.wait_for("table")
    mia = Client(table["link"]).sit("Mia")
    mia.view(lambda view: view["awaited"])
    mia.order("lend", text="Mia")
    host.send({"do": "lend", "text": "Mia"})
    assert mia.table(lambda table: table["game"]["outcome"])
    told = json.dumps(mia.told)
    secrets = (table["code"], tmp_path.name, table["address"] + '"')
    assert ([each for each in secrets if each in told], mia.snapshot["laptop"]) == ([], None)


def test_foreign_and_oversized_requests_are_refused_and_the_table_goes_on(laptop):
    host = laptop("Ann", "host", *UNO)
    client = Client(host.wait_for("table")["link"])
    mia = client.sit("Mia")
    page = client.request("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    refusals = {
        client.request("/", Host="cards.example"): 403,
        client.request("/api/hello", b"", Origin="http://cards.example"): 403,
        client.request("/api/hello", b"", Origin="null"): 403,
        client.request("/api/follow", b""): 403,
        client.request("/api/report", b""): 403,
        client.request("/api/report", mia.seal(b"{" * 100)): 400,
        client.request("/api/report", mia.seal(b'{"ask": "\xff"}')): 400,
        client.request("/api/report", b" " * (limits.BODY_BYTES + 1)): 413,
        client.request("/", Cookie="x" * limits.HEADER_BYTES): 431,
        client.request("/static/x/..%2Froutes.py"): 404,
    }
    assert [response.status for response in refusals] == list(refusals.values())
    assert all([mia.order("start"), mia.order("game", text="hearts"), mia.order("keep")])
    assert client.open(name=" \x1b").refusal["why"] == "Type your name first."
    with socket.create_connection(client.address) as raw:
        raw.sendall(b"\x00\xff not http\r\n\r\n")
        assert b" 400 " in raw.recv(1000)
    chat = [mia.order("say", text=str(n)) for n in range(3 * limits.CHAT.burst)]
    assert (chat[0], chat[-1]) == ("", "Not so fast.")
    assert host.wait_for("chat") == {"event": "chat", "seat": "Mia", "text": "0"}
    host.send({"do": "quit"})
    assert host.finish() == (0, "")


def test_a_message_that_is_altered_repeated_or_late_changes_nothing(laptop):
    host = laptop("Ann", "host", *UNO)
    client = Client(host.wait_for("table")["link"])
    mia = client.sit("Mia")
    late = mia.sealed_order("say", text="late")
    once = mia.sealed_order("say", text="once")
    for place in (0, 39, 40, len(once) - 1):
        altered = bytearray(once)
        altered[place] ^= 1
        assert mia.send(bytes(altered)) == 403
    assert [mia.send(each) for each in (once[:45], once, once, late)] == [403, "", 403, 403]
    assert client.request("/api/follow", mia.opening).status == 403
    assert mia.order("say", text="sent again", number=2) == ""
    assert mia.order("say", text="next") == ""
    host.wait_for("chat", text="next")
    assert [each["text"] for each in host.events if each["event"] == "chat"] == ["once", "next"]


def test_only_a_guest_s_newest_page_can_move_and_the_old_one_is_told(laptop):
    client = Client(laptop("Ann", "host", *UNO).wait_for("table")["link"])
    old = client.sit("Mia")
    new = client.open(old.key, name="Mia")
    assert old.wait_for("replaced")
    assert (old.order("say", text="hi"), new.order("say", text="hi")) == (403, "")


def test_guesses_at_a_private_table_s_code_are_limited_but_lock_no_guest_out(laptop):
    link = laptop("Ann", "host", *UNO, "--private").wait_for("table")["link"]
    stranger = Client(link.partition("#")[0])
    assert stranger.open(code="").refusal["remedy"] == "code"
    guesses = [stranger.open(code="AAAAA").refusal["why"] for _ in range(6)]
    assert ["code for phones" in each for each in guesses] == [True] * 5 + [False]
    assert "Too many wrong tries" in stranger.open().refusal["why"]
    assert Client(link).sit("Mia").order("say", text="still here") == ""


def test_a_link_that_has_lost_a_letter_leads_to_the_page(laptop):
    client = Client(laptop("Ann", "host", *UNO, "--private").wait_for("table")["link"])
    assert b"<script" in client.request(f"/{client.code[1:]}").read()


def test_guests_and_connections_are_limited(laptop):
    client = Client(laptop("Ann", "host", *UNO).wait_for("table")["link"])
    guests = [client.sit(f"Guest {n}") for n in range(MAX_GUESTS)]
    assert "16 guests" in client.open(name="Eve").refusal["why"]
    idle = [socket.create_connection(client.address) for _ in range(limits.CONNECTIONS_AN_ADDRESS)]
    with pytest.raises(ConnectionError):
        client.request("/")
    assert guests[0].wait_for("news")
    for each in idle:
        each.close()


def test_watchers_are_limited(laptop):
    client = Client(laptop("Ann", "host", *UNO).wait_for("table")["link"])
    key = client.sit("Mia").key
    watchers = [client.open(key, watches=True) for _ in range(limits.WATCHERS)]
    assert all(each.wait_for("news") for each in watchers)
    assert client.open(key, watches=True).refusal["why"] == "Too many are watching."


def test_news_is_followed_by_an_empty_chunk_for_safaris_that_hold_one_back(laptop):
    host = laptop("Ann", "host", *UNO)
    mia = Client(host.wait_for("table")["link"]).sit("Mia")
    lines = b"".join(mia.stream.readline() for _ in range(12))
    assert b"\n\n\n" in b"\n" + lines


def test_the_page_needs_nothing_that_a_television_of_2023_lacks_and_tells_older_ones(laptop):
    styles = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.css"))
    assert styles and re.findall(r":has\(|@container|\dcq[whib]|\dcqm(?:in|ax)", styles) == []
    client = Client(laptop("Ann", "host", *UNO).wait_for("table")["link"])
    assert "von 2022" in client.request("/", **{"Accept-Language": "de"}).read().decode()


def test_a_closed_connection_does_not_count(laptop):
    client = Client(laptop("Ann", "host", *UNO).wait_for("table")["link"])
    tries = 2 * limits.CONNECTIONS_AN_ADDRESS
    assert all(client.request("/").read() for _ in range(tries))


def test_no_browsers_serves_no_page(laptop):
    assert "link" not in laptop("Ann", "host", *UNO, "--no-browsers").wait_for("table")


def test_a_laptop_that_lacks_the_pack_is_offered_the_link(laptop, tmp_path, pytestconfig):
    packs = tmp_path / "Ann" / "packs"
    packs.mkdir(parents=True)
    (packs / "snap.py").write_bytes((pytestconfig.rootpath / "examples" / "snap.py").read_bytes())
    table = laptop("Ann", "host", "snap", "--port", 0).wait_for("table")
    status, said = laptop("Ben", "join", table["address"]).finish()
    assert status == 1
    assert f"play at {table['link'].partition('#')[0]}" in said
    assert said.endswith("p2pcards pack add snap.py\n")

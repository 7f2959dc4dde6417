"""Who gets in, among real programs and pages."""

import pytest

from tests.support.page_client import Client
from tests.support.program import Program

UNO = ("uno-flip", "--set", "target=1", "--port", 0)
#: A script's table is open, unless it is private. Its page still takes a knock.
PRIVATE = ("host", *UNO, "--private")


def without_secret(link):
    return Client(link.partition("#")[0])


def test_a_browser_with_only_the_address_learns_no_name_and_gets_in_on_a_yes(laptop):
    host = laptop("Annika", *PRIVATE, "--table", "Kitchen")
    link = host.wait_for("table")["link"]
    Client(link).sit("Miriam").order("say", text="our secret")
    stranger = without_secret(link)
    looking = stranger.open()
    assert looking.wait_for("entrance")["entrance"]["title"] == "UNO Flip"
    ben = stranger.open(name="Ben")
    assert host.wait_for("knock")["text"] == "Ben would like to join."
    assert ben.order("say", text="hi") == 403
    ben.wait_for("knocking")
    told = str(looking.told + ben.told)
    assert [word for word in ("Annika", "Miriam", "our secret", link[-16:]) if word in told] == []
    host.send({"do": "admit", "text": "Ben"})
    assert ben.wait_for("news")
    assert stranger.open(ben.key, name="Ben").wait_for("news", "knocking")["kind"] == "news"


def test_a_television_knocks_too_and_a_phone_can_say_no(laptop):
    host = laptop("Ann", *PRIVATE)
    link = host.wait_for("table")["link"]
    mia = Client(link).sit("Mia")
    television = without_secret(link).open(watches=True)
    assert host.wait_for("knock")["text"] == "TV would like to watch."
    assert mia.order("refuse", text="TV") == ""
    assert television.refusal["why"] == "The table said no."


def test_a_removed_guest_stays_out_and_the_link_that_they_have_is_void(laptop):
    host = laptop("Ann", *PRIVATE)
    client = Client(host.wait_for("table")["link"])
    mia = client.sit("Mia")
    eve = client.sit("Eve")
    mia.table(lambda table: "Eve" in str(table["room"]))
    host.send({"do": "remove", "text": "Eve"})
    refusal = eve.refusal
    assert (refusal["why"], refusal["remedy"]) == ("You were removed from this table.", "none")
    assert client.open(name="Eva").stream.status == 403
    client.secret = bytes(12)
    assert client.open(eve.key, name="Eve").refusal["remedy"] == "none"
    assert client.open(mia.key, name="Mia").wait_for("news")


def test_everyone_sees_a_watching_laptop(laptop):
    host = laptop("Ann", "host", *UNO)
    laptop("Gran", "join", host.wait_for("table")["address"], "--watch")
    assert host.wait_for("watchers", names=["Gran"])


@pytest.mark.parametrize(("answer", "status"), [("admit", 0), ("refuse", 1)])
def test_a_laptop_knocks_at_a_table_with_no_option_set(laptop, tmp_path, answer, status):
    host = Program(tmp_path / "ann", "host", *UNO, "--name", "Ann", plain=True)
    try:
        address = host.wait_for_text(r"p2pcards join (\S+:\d+)")[1]
        ben = laptop("Ben", "join", address)
        host.wait_for_text("Ben would like to join")
        assert "let you in" in ben.wait_for("notice")["text"]
        assert len(ben.events) == 1
        host.send(f"/{answer} Ben")
        if answer == "admit":
            ben.wait_for("table")
            ben.send({"do": "quit"})
        assert ben.finish() == (status, "The table said no.\n" * status)
    finally:
        host.kill()


def test_a_wrong_code_says_which_code_is_wanted(laptop):
    table = laptop("Ann", *PRIVATE).wait_for("table")
    page_code = Client(table["link"]).code
    status, said = laptop("Ben", "join", table["address"], "--code", page_code).finish()
    assert (status, "code for laptops" in said) == (1, True)
    refusal = without_secret(table["link"]).open(code=table["code"]).refusal
    assert "The other code on that screen is for laptops." in refusal["why"]

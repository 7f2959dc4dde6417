"""The page's main tests, in each of the three engines. `scripts/engines.sh` runs them."""

import os
import re

import pytest

from tests.support import engines
from tests.support.browser import FAULTS
from tests.support.engines import ENTER, until

pytestmark = pytest.mark.skipif(not os.environ.get("P2PCARDS_ENGINES"), reason="scripts/engines.sh")


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def browser(request):
    with getattr(engines, request.param)() as engine:
        yield engine


@pytest.fixture
def page(browser):
    yield browser
    assert browser.js("return window.errors") == []


def cut_words(page):
    return page.js(f"{FAULTS.read_text('utf-8')}; return window.layoutFaults(null)")


def hand_of(page):
    page.wait_for("[data-move]")
    return page.js("return [...document.querySelectorAll('.slot .card')].map((c) => c.ariaLabel)")


def sit_down(page, host, size=(500, 760)):
    page.resize(*size)
    page.go(host.wait_for("table")["link"])
    page.click("input")
    page.type("Mia" + ENTER)


def test_an_owner_goes_from_the_name_to_the_end_of_a_game_through_a_reload(page, owner):
    program = owner("--pace", 0)
    page.resize(1366, 800)
    page.go(program.link)
    page.click("input")
    page.type("Ann" + ENTER)
    page.wait_for(".tile")
    assert cut_words(page) == []
    page.click(".tile", "Hearts")
    page.click("dialog button", "Learn it")
    hand = hand_of(page)
    assert page.has(".game.round")
    assert cut_words(page) == []
    page.reload()
    assert hand_of(page) == hand
    while not page.has("[data-over]"):
        until(lambda: page.try_to_click("[data-move]") or page.has("[data-over]"), "a move")
    assert "Ann" in page.text("[data-over]")


def test_a_guest_wins_a_word_race_by_typing(page, laptop):
    rules = ("--set", "cards=2", "--set", "judge=trust", "--set", "seconds=600")
    host = laptop("Ann", "host", "stadt-land-flip", *rules, "--players", 2, "--port", 0)
    sit_down(page, host)
    page.wait_for(".answer.open")
    page.click(".answer input")
    page.type(re.search(r"starting with (.)", page.text(".prompt"))[1] + "word" + ENTER)
    page.wait_for("[data-over]")
    assert host.wait_for("over")["scores"] == {"Ann": 0, "Mia": 1}


def test_a_guest_types_an_amount_and_chats(page, laptop):
    host = laptop("Ann", "host", "spades", "--no-seat", "--bots", 3, "--players", 1, "--port", 0)
    sit_down(page, host)
    page.wait_for(".amount [data-move]")
    assert cut_words(page) == []
    page.click(".amount input[type=text]")
    page.js("document.activeElement.select()")
    page.type("4" + ENTER)
    assert host.wait_for("log", kind="bids", seat="Mia")["args"] == {"n": 4}
    page.click(".opens-chat")
    page.click(".chat-box input")
    page.type("<b>Grüße" + ENTER)
    assert host.wait_for("chat")["text"] == "<b>Grüße"

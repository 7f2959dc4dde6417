"""Whole games in Chromium, on a phone's screen and by touch, beside real laptops."""

import base64
import json
import re

import pytest

from p2pcards.cli import main
from tests.support.page_client import Client
from tests.support.wifi import Wifi

UNO = ("uno-flip", "--set", "target=1", "--port", 0)
WORDS = ("stadt-land-flip", "--set", "cards=3", "--set", "seconds=600", "--port", 0)
MARKUP = "<img src=x>"
#: Taps each button for a move as soon as the page has drawn it, as a second tap would.
TAP_AT_ONCE = """() => {
  window.tapped = 0;
  const seen = new Set();
  new MutationObserver(() => queueMicrotask(() => {
    for (const button of document.querySelectorAll("button[data-offer]")) {
      if (seen.has(button.dataset.offer)) continue;
      seen.add(button.dataset.offer);
      window.tapped++;
      button.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
    }
  })).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
#: Taps "Let in" again as soon as the next knock has taken the first one's place.
LET_IN_TWICE = """() => new MutationObserver(() => queueMicrotask(() => {
  if (window.hasTapped || !document.querySelector(".knock").textContent.includes("Eve")) return;
  window.hasTapped = true;
  const tap = new MouseEvent("click", {bubbles: true, detail: 1});
  document.querySelector(".knock .primary").dispatchEvent(tap);
})).observe(document.body, {subtree: true, childList: true})"""
WATCH_FOR_GLOW = """() => new MutationObserver(() => {
  window.hasGlowed ||= document.querySelector(".glow") !== null;
}).observe(document.body, {subtree: true, childList: true})"""


def sit_through_wifi(phone, link, name, request):
    wifi = Wifi(link)
    request.addfinalizer(wifi.close)
    return phone(wifi.link).sit(name), wifi


def reload_and_drop(mia, wifi, witness, shows):
    """What the page `shows` is the same after each."""
    before = shows()
    mia.page.reload()
    assert shows() == before
    seen = len(witness.events)
    wifi.drop()
    witness.wait_for("log", seen, kind="away", seat="Mia")
    mia.see("Looking for the laptop")
    wifi.restore()
    witness.wait_for("log", seen, kind="back", seat="Mia")
    mia.page.locator(".lost:empty").wait_for(state="attached")
    assert shows() == before


def letter_of_race(mia, cards_left):
    """It is read off the page, which may show the last race after the laptop has begun the next."""
    mia.see(f"{cards_left} cards left")
    mia.page.locator(".answer.open input:focus").wait_for()
    return re.search(r"starting with (.)", mia.page.inner_text(".prompt"))[1]


def move_to(phone, old, link, witness):
    seen = len(witness.events)
    old.close()
    witness.wait_for("log", seen, kind="away", seat="Mia")
    new = phone(link)
    new.tap("I am Mia")
    return new


@pytest.mark.slow
def test_uno_flip_through_a_reload_a_dropped_link_and_a_move_to_another_laptop(
    laptop, phone, request
):
    ann = laptop("Ann", "host", *UNO, "--players", 3, "--auto")
    table = ann.wait_for("table")
    ben = laptop("Ben", "join", table["address"], "--auto")
    mia, wifi = sit_through_wifi(phone, ben.wait_for("table")["link"], "Mia", request)
    mia.see("YOUR TURN")
    ann.send({"do": "pause"})
    mia.see("Paused by Ann")
    hand = mia.hand()
    reload_and_drop(mia, wifi, ann, mia.hand)
    mia = move_to(phone, mia, table["link"], ann)
    mia.see("End the pause")
    mia.page.wait_for_function("() => !document.querySelector('.slot .reverse-side')")
    assert mia.hand() == hand
    ann.send({"do": "unpause"})
    mia.play_until(lambda: mia.is_over)
    over = ann.wait_for("over")
    assert ben.wait_for("over")["digest"] == over["digest"]
    assert set(over["scores"]) == {"Ann", "Ben", "Mia"}
    assert over["winners"][0] in mia.page.inner_text("[data-over] h2")
    assert main(["verify", over["file"]]) == 0


@pytest.mark.slow
def test_stadt_land_flip_through_the_same_and_the_box_has_the_focus(laptop, phone, request):
    ann = laptop("Ann", "host", *WORDS, "--set", "judge=trust", "--players", 2)
    table = ann.wait_for("table")
    spare = laptop("Spare", "join", table["address"], "--no-seat")
    mia, wifi = sit_through_wifi(phone, spare.wait_for("table")["link"], "Mia", request)

    def race():
        mia.page.locator(".answer.open").wait_for()
        return mia.page.inner_text(".prompt")

    reload_and_drop(mia, wifi, ann, race)
    mia = move_to(phone, mia, table["link"], ann)
    ann.wait_for("motion", do="move", text="Mia")
    ann.send({"do": "move", "text": "Mia"})
    for cards_left, word in ((3, "one"), (2, "two")):
        mia.page.keyboard.type(letter_of_race(mia, cards_left) + word)
        mia.page.locator(".answer [data-move]").tap()
    mia.see("Mia wins!")
    assert ann.wait_for("over")["scores"] == {"Ann": 0, "Mia": 2}


@pytest.mark.slow
def test_phones_alone_run_a_private_table_in_german_and_their_text_stays_text(laptop, phone):
    host = laptop("Ann", "host", *WORDS, "--private", "--no-seat")
    table = host.wait_for("table")
    address, code = table["link"].partition("#")[0].rsplit("/", 1)
    assert code != table["code"]
    oma = phone(address, locale="de-DE")
    oma.see("Dieser Tisch ist privat")
    oma.page.fill("input", code.lower())
    oma.page.keyboard.press("Enter")
    oma.see("Wie heißt du?")
    oma.give_name("Oma")
    oma.see("Warte, bis dich jemand")
    host.send({"do": "admit", "text": host.wait_for("knock")["name"]})
    oma.see("Spiel starten")
    kid = phone(table["link"]).sit(MARKUP)
    television = phone(table["link"].replace("#", "?tv#"), viewport={"width": 1280, "height": 720})
    television.page.locator(".qr svg").wait_for()
    kid.tap("Chat")
    kid.page.get_by_role("textbox").fill(f"{MARKUP}\x1b[2J")
    kid.page.keyboard.press("Enter")
    oma.see(f"{MARKUP}: {MARKUP}[2J")
    assert kid.page.get_by_role("button", name="Start the game").count() == 0
    oma.page.locator("summary").tap()
    oma.page.get_by_label("Antworten", exact=True).select_option("aloud")
    kid.see("aloud", state="attached")
    oma.tap("Spiel starten")
    assert host.wait_for("start")["seats"] == ["Oma", MARKUP]
    kid.page.locator(".move.shout[data-move]").tap()
    television.see(f"{MARKUP} buzzes in")
    pages = (oma.page, kid.page, television.page)
    assert [page.locator("img").count() for page in pages] == [0, 0, 0]
    assert television.page.locator("[data-move], .slot").count() == 0


def test_a_guest_outlasts_resume_and_all_of_ten_seats_is_in_reach(laptop, phone):
    ann = laptop("Ann", "host", *UNO, "--bots", 8, "--players", 2, "--auto")
    mia = phone(ann.wait_for("table")["link"]).sit("Mia")
    mia.see("YOUR TURN")
    hand = mia.hand()
    ann.kill()
    mia.see("Looking for the laptop")
    laptop("Ann", "resume", "--auto")
    mia.page.locator(".lost:empty").wait_for(state="attached")
    mia.page.locator("[data-move]").first.wait_for()
    assert mia.hand() == hand
    boxes = mia.page.locator("button:visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) >= 9 + len(hand)
    assert [box for box in boxes if min(box["width"], box["height"]) < 44] == []
    assert [box for box in boxes if box["right"] > 360 or box["bottom"] > 640] == []


@pytest.mark.slow
def test_a_phone_that_has_only_the_address_knocks_and_another_lets_it_in(laptop, phone):
    link = laptop("Ann", "host", *UNO, "--private", "--no-seat").wait_for("table")["link"]
    mia = phone(link).sit("Mia")
    ben = phone(link.partition("#")[0]).give_name("Ben")
    mia.see("Ben would like to join.")
    mia.tap("No")
    ben.see("The table said no.")
    ben.page.wait_for_timeout(3000)  # for which a no is repeated
    ben.give_name("Ben")
    mia.tap("Let in")
    ben.see("Mia")


def test_a_double_tap_on_one_knock_does_not_let_the_next_in(laptop, phone):
    host = laptop("Ann", "host", *UNO, "--private", "--no-seat")
    link = host.wait_for("table")["link"]
    mia = phone(link).sit("Mia")
    outside = Client(link.partition("#")[0])
    ben = outside.open(name="Ben")
    mia.see("Ben would like to join.")
    eve = outside.open(name="Eve")
    host.wait_for("knock", name="Eve")
    mia.page.evaluate(LET_IN_TWICE)
    mia.tap("Let in")
    assert ben.wait_for("news")
    mia.page.wait_for_function("() => window.hasTapped")
    mia.tap("No")
    assert eve.refusal["why"] == "The table said no."


def test_a_phone_s_traffic_holds_nothing_in_the_clear_and_outlasts_meddling(laptop, phone, request):
    ann = laptop("Annika", "host", *UNO, "--players", 2)
    link = ann.wait_for("table")["link"]
    mia, wifi = sit_through_wifi(phone, link, "Miriam", request)
    ann.send({"do": "say", "text": "good evening"})
    mia.see("good evening")
    mia.page.wait_for_function("() => !document.querySelector('.slot .reverse-side')")
    hand = [card for card in mia.hand() if " " in card]  # a short word may turn up by chance
    key = mia.page.evaluate("localStorage.getItem('key')")
    meddled = []

    def meddle(piece):
        if len(meddled) < 6 and (b"data: " in piece or b"/api/report" in piece):
            meddled.append(piece)
            return piece[:-20] + piece[-20:-10].swapcase() + piece[-10:]
        return piece

    wifi.meddle = meddle
    mia.tap("Chat")
    for text in ("my whisper", "the end"):
        mia.page.get_by_role("textbox").fill(text)
        mia.page.keyboard.press("Enter")
        ann.wait_for("chat", text=text)
    while len(meddled) < 6:
        mia.page.wait_for_timeout(100)
    ann.send({"do": "say", "text": "still there"})
    mia.see("still there")
    assert [each["text"] for each in ann.events if each["event"] == "chat"].count("my whisper") == 1
    traffic = b"".join(wifi.overheard)
    traffic += b"".join(map(base64.b64decode, re.findall(rb"data: ([\w+/=]+)\n", traffic)))
    private = ["Annika", "Miriam", "good evening", "my whisper", link[-16:], key, *hand]
    assert [word for word in private if word.encode() in traffic] == []


@pytest.mark.slow
def test_what_is_typed_while_the_network_is_cut_counts(laptop, phone, request):
    rules = ("--set", "rounds=1", "--set", "judge=trust", "--set", "seconds=10")
    host = laptop("Ann", "host", "stadt-land-fluss", *rules, "--players", 2, "--port", 0)
    mia, wifi = sit_through_wifi(phone, host.wait_for("table")["link"], "Mia", request)
    word = host.wait_for("log", kind="letter-is")["args"]["letter"] + "ville"
    mia.page.locator(".sheet-of-words input:focus").wait_for()
    wifi.drop()
    mia.page.keyboard.type(word, delay=150)
    wifi.restore()
    assert host.wait_for("log", kind="answered", seat="Mia")["args"]["word"] == word


def test_a_button_that_comes_up_under_the_finger_takes_no_tap(laptop, phone):
    company = ("--no-seat", "--bots", 1, "--players", 1, "--port", 0)
    host = laptop("Ann", "host", "gin-rummy", *company)
    mia = phone(host.wait_for("table")["link"])
    mia.page.evaluate(TAP_AT_ONCE)
    mia.sit("Mia")
    mia.page.locator("[data-move]").first.wait_for()
    assert mia.page.evaluate("window.tapped") > 0
    assert [kind for kind, seat, _ in host.log.values() if seat == "Mia"] == []
    mia.play_until(lambda: any(seat == "Mia" for _, seat, _ in host.log.values()))


@pytest.mark.slow
def test_one_box_keeps_the_focus_from_the_count_in_to_the_next_race(laptop, phone):
    ann = laptop("Ann", "host", *WORDS, "--set", "judge=trust", "--players", 2)
    mia = phone(ann.wait_for("table")["link"]).sit("Mia")
    box = mia.page.wait_for_selector(".answer input:focus")
    box.evaluate("box => box.addEventListener('blur', () => { window.blurred = true; })")
    for cards_left, word in ((3, "one"), (2, "two")):
        letter = letter_of_race(mia, cards_left)
        assert mia.page.evaluate("window.blurred") is None
        mia.page.keyboard.type(f"{letter}{word}\n")
    assert ann.wait_for("over")["scores"] == {"Ann": 0, "Mia": 2}


def test_a_browser_that_cannot_store_anything_still_gets_its_seat_and_its_turn_shows(laptop, phone):
    link = laptop("Ann", "host", *UNO, "--players", 2, "--auto").wait_for("table")["link"]
    mia = phone("about:blank")
    mia.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('quota'); };")
    mia.page.goto(link)
    mia.page.evaluate(WATCH_FOR_GLOW)
    mia.sit("Mia").see("YOUR TURN")
    mia.page.wait_for_function("() => window.hasGlowed")


def test_a_guest_who_picks_a_word_game_sets_its_language(laptop, phone, tmp_path):
    settings = {"format": 1, "options": {"stadt-land-fluss": {"lang": "en"}}}
    (tmp_path / "Ann").mkdir()
    (tmp_path / "Ann" / "settings.json").write_text(json.dumps(settings))
    host = laptop("Ann", "host", "hearts", "--no-seat", "--port", 0)
    oma = phone(host.wait_for("table")["link"], locale="de-DE").sit("Oma")
    oma.page.locator("select").first.select_option("stadt-land-fluss")
    oma.page.locator("summary").tap()
    oma.see("Kategorien")
    assert oma.page.get_by_label("Sprache", exact=True).first.input_value() == "de"


@pytest.mark.slow
def test_a_phone_marks_cards_sets_an_amount_and_fills_in_a_form(laptop, phone):
    def alone(game, bots):
        company = ("--no-seat", "--bots", bots, "--level", "easy", "--players", 1)
        host = laptop(game, "host", game, *company, "--port", 0)
        return host, phone(host.wait_for("table")["link"]).sit("Mia")

    host, mia = alone("hearts", 3)
    mia.see("Pick three cards")
    passed = mia.hand()[:3]
    assert mia.page.get_by_role("button", name="Pass to").is_disabled()
    mia.play_until(lambda: not set(passed) & set(mia.hand()))
    mia.play_until(lambda: any(kind == "takes-trick" for kind, *_ in host.log.values()))

    host, mia = alone("spades", 3)
    for label in ("More", "More", "Less"):  # it starts at 1, so that one tap does not bid nil
        mia.tap(label)
    mia.page.locator(".amount [data-move]").tap()
    assert host.wait_for("log", kind="bids", seat="Mia")["args"] == {"n": 2}

    host, mia = alone("stadt-land-fluss", 1)
    mia.page.locator(".sheet-of-words input:focus").wait_for()
    mia.page.keyboard.type(f"\n{MARKUP}")
    for _beat in range(3):
        with mia.page.expect_response("**/api/report"):
            pass
    mia.page.reload()
    assert mia.page.get_by_label("Country").input_value() == MARKUP
    mia.tap("Hand it in")
    assert host.wait_for("log", kind="answered", seat="Mia")["args"]["word"] == MARKUP

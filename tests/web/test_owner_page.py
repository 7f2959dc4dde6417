"""The laptop's own page in Chromium: every screen, the keyboard, Back, and a second tab."""

import shutil
from pathlib import Path

import pytest

from tests.support.browser import LAPTOP, layout_faults, serious_violations
from tests.support.program import PATIENCE
from tests.support.samples import SAMPLES

pytestmark = pytest.mark.slow

GOLF = Path(__file__).parent.parent.parent / "examples" / "golf.py"
DROP = """([name, content, times]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([content.repeat(times)], name));
  document.querySelector(".lobby").dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def faults_on(browser):
    return layout_faults(browser.page) + serious_violations(browser.page)


def test_four_clicks_lead_to_the_qr_code_and_no_screen_has_a_serious_fault(owner, phone, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "uno-flip-1.p2pgame", home / "games" / "2026-01-02-193000-a.p2pgame")
    program = owner("--pace", 0)
    ann = phone(program.link, **LAPTOP, color_scheme="dark")
    faults = {}

    def go(*labels, to):
        for label in labels:
            ann.click(label)
        ann.see(to)
        faults[to] = faults_on(ann)

    go(to="What is your name?")
    ann.page.keyboard.type("Ann")
    go("Let's play", to="What shall we play?")
    go("Spades", to="I play too")
    go("Open a table", to="Scan it with a phone")
    go(*["Add a bot"] * 3, "Move up: Robo", to="with Pixel")
    assert ann.page.locator(".people .name").all_inner_texts() == ["Robo", "Ann", "Chip", "Pixel"]
    mia = phone(f"http://{ann.page.inner_text('.qr strong')}")
    mia.see("What is your name?")
    faults["a guest's name"] = faults_on(mia)
    mia.give_name("Mia")
    go(to="Mia would like to join")
    go("No", "Start the game", to="You play with Pixel")
    go("Menu", to="Pause the game")
    go("Put the game aside", to="Your seat and cards are kept")
    go("Put the game aside", to="Go back to")
    go("Can't see a table?", to="Firewall")
    go("Type a table's address", to="at the bottom of the table's waiting room")
    go("Close", "Settings", to="Sort my hand")
    go("Your words", to="After a word game")
    go("Close", "Past games", to="2026-01-02 19:30")
    go("Replay", "Forward", to="Step 2/")
    for arrival in ("Past games and totals", "What shall we play?"):
        ann.page.go_back()
        ann.see(arrival)
    go("Deutsch", to="Was spielen wir?")
    go("Beenden", to="p2pcards ist beendet")
    assert {screen: found for screen, found in faults.items() if found} == {}
    assert program.finish() == (0, "")


def test_a_pack_is_dropped_trusted_checked_and_removed(owner, phone, home):
    ann = phone(owner("--name", "Ann").link, **LAPTOP)
    ann.see("What shall we play?")
    ann.page.evaluate(DROP, ["notes.txt", "x", 1])
    ann.see("notes.txt is no pack")
    ann.page.evaluate(DROP, ["film.py", "x", (32 << 20) + 1])
    ann.see("too large for a pack: the limit is 32 MB")
    ann.page.get_by_label("Add a game").set_input_files(GOLF)
    ann.see("A pack is code.")
    assert faults_on(ann) == []
    for label in ("I trust it", "OK", "Golf", "Check it for faults"):
        ann.click(label)
    ann.see("golf: no faults")
    for label in ("OK", "Golf", "Remove this game"):
        ann.click(label)
    ann.see("Moved to")
    assert [file.name for file in (home / "removed").rglob("*.py")] == ["golf.py"]


@pytest.mark.parametrize("game", ["hearts", "gin-rummy"])
def test_a_whole_game_is_played_by_keyboard_and_the_focus_survives_each_move(owner, phone, game):
    ann = phone(
        owner("solo", game, "--set", "target=1", "--name", "Ann", "--pace", 0).link, **LAPTOP
    )
    ann.page.locator("[data-move]").first.wait_for()
    ann.page.keyboard.press("ArrowRight")
    for _move in range(PATIENCE * 2):
        if (
            ann.page.wait_for_selector("[data-offer]:focus, [data-over]").get_attribute("data-over")
            == ""
        ):
            break
        ann.page.keyboard.press("Enter")
    assert "Ann" in ann.page.inner_text("[data-over]")


def test_the_terminal_s_keys_work_and_arrows_move_an_amount(owner, phone):
    ann = phone(owner("solo", "holdem", "--bots", 1, "--name", "Ann", "--pace", 0).link, **LAPTOP)
    box = ann.page.locator(".amount input[type=text]")
    least = int(box.input_value())
    ann.page.locator(".slider").press("ArrowRight")
    assert int(box.input_value()) > least
    ann.click("All in")
    assert box.input_value() == ann.page.locator(".slider").get_attribute("max")
    ann.page.keyboard.press("h")
    ann.see("Hint:")
    ann.page.keyboard.press("Escape")
    ann.see("Pause the game")
    ann.page.keyboard.press("Escape")
    ann.see("Pause the game", state="hidden")


def test_a_second_tab_and_leaving_the_page_lose_nothing(owner, phone):
    ann = phone(owner("solo", "hearts", "--name", "Ann", "--pace", 0).link, **LAPTOP)
    ann.page.locator("[data-move]").first.wait_for()
    hand = ann.hand()
    second = ann.context.new_page()
    second.goto(ann.page.url)
    ann.see("open in another tab")
    second.close()
    ann.click("Play here")
    assert ann.hand() == hand
    ann.page.go_back()
    ann.page.go_forward()
    assert ann.hand() == hand

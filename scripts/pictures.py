"""Remakes `docs/pictures/` from the real program. Run `python -m scripts.pictures`, on POSIX."""

import re
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import LAPTOP, Phone, launch, read_qr_code
from tests.support.owner import Owner
from tests.support.terminal import Terminal

from .recording import Recording

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
ENV = {"COLORTERM": "truecolor", "LANGUAGE": "en", "P2PCARDS_INTERFACES": "127.0.0.1"}
SECONDS = 24
LINES_BEFORE_A_PICTURE = 8
SECONDS_A_FRAME = 0.6


def take_race(home: str) -> None:
    terminal = Terminal(home, "solo", "stadt-land-flip", "--bots", 3, "--name", "Anna", env=ENV)
    terminal.wait_for("GO!")
    terminal.read()
    recording = Recording(SECONDS_A_FRAME)
    recording.take(terminal.screen)
    (PICTURES / "stadt-land-flip.svg").write_text(recording.svg(), "utf-8")
    terminal.close()


def record_table(home: str) -> None:
    """A laptop's screen in a game of UNO Flip with a phone and two bots."""
    game = ("uno-flip", "--bots", 2, "--pace", 0.7, "--port", 0)
    terminal = Terminal(home, "host", *game, "--name", "Anna", env=ENV)
    terminal.wait_for("scan this")
    address = re.findall(r"127\.[\d.]+:\d+", terminal.text)[0]
    recording = Recording(SECONDS_A_FRAME)
    with sync_playwright() as playwright:
        phone = Phone(launch(playwright), f"http://{address}").give_name("Mia")
        terminal.wait_for("Mia would like to join")
        terminal.wait_for("PLAYERS 4 of", pressing="y")
        phone.page.locator("header").wait_for()
        terminal.press("enter")
        phone.play_until(lambda: terminal.read(0) or "YOUR TURN" in terminal.text)
        for frame in range(round(SECONDS / SECONDS_A_FRAME)):
            terminal.read()
            recording.take(terminal.screen)
            time.sleep(SECONDS_A_FRAME)
            is_time_to_move = frame % 3 == 2
            if is_time_to_move and "YOUR TURN" in terminal.text:
                terminal.press("enter")
            elif is_time_to_move and phone.page.locator(".status.my-turn").count():
                phone.move()
    (PICTURES / "uno-flip.svg").write_text(recording.svg(), "utf-8")
    terminal.close()


def take_page(home: str) -> None:
    """The lobby, and a game of UNO Flip on a laptop's page and on a phone."""
    program = Owner(home, "--name", "Anna", "--pace", 0.3, env=ENV)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        anna = Phone(browser, program.link, **LAPTOP)
        anna.see("What shall we play?")
        anna.page.screenshot(path=PICTURES / "lobby.png")
        for label in ("UNO Flip", "Open a table"):
            anna.click(label)
        mia = Phone(browser, read_qr_code(anna.page)).sit("Mia")
        for label in (*["Add a bot"] * 3, "Start the game"):
            anna.click(label)
        for player, other, file in ((anna, mia, "laptop.png"), (mia, anna, "phone.png")):
            while not (player.page.locator(".slot[data-move]").count() and is_under_way(anna)):
                other.move()
                if not (is_under_way(anna) and player.page.locator(".slot.playable").count()):
                    player.move()
                time.sleep(0.1)
            player.page.wait_for_selector(".toast:empty", state="attached")
            player.page.screenshot(path=PICTURES / file, animations="disabled")
    program.kill()


def is_under_way(laptop: Phone) -> bool:
    return laptop.page.locator(".lines li").count() > LINES_BEFORE_A_PICTURE


if __name__ == "__main__":
    for take in (take_page, record_table, take_race):
        with tempfile.TemporaryDirectory() as folder:
            take(folder)

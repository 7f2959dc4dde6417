"""Remakes `docs/pictures/` from the real program. Run `python -m scripts.pictures`, on POSIX."""

import re
import tempfile
import time
from functools import partial

from playwright.sync_api import sync_playwright

from tests.support.browser import Phone, launch
from tests.support.terminal import Terminal

from .guide_pictures import LOCALES, PICTURES, take_guide
from .recording import Recording

ENV = {"COLORTERM": "truecolor", "LANGUAGE": "en", "P2PCARDS_INTERFACES": "127.0.0.1"}
SECONDS = 24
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


if __name__ == "__main__":
    for take in (*(partial(take_guide, language) for language in LOCALES), record_table, take_race):
        with tempfile.TemporaryDirectory() as folder:
            take(folder)

"""Browsers to run on a laptop of the LAN: `python -m tests.lan.browsers ROLE ARGUMENTS`."""

import sys

from playwright.sync_api import sync_playwright

from tests.support.browser import LAPTOP, Phone, launch, read_qr_code


def phone(browser, link, name):
    """It sits down, and plays to the end."""
    guest = Phone(browser, link).sit(name)
    guest.play_until(lambda: guest.is_over)
    return guest


def owner(browser, link, pack):
    """It adds and checks a pack, and opens a table.

    It prints that table's link, and plays there.
    """
    ann = Phone(browser, link, **LAPTOP).give_name("Ann")
    ann.page.get_by_label("Add a game").set_input_files(pack)
    for label in ("I trust it", "OK", "Unseen", "Check it for faults"):
        ann.click(label)
    ann.see("unseen: no faults")
    for label in ("OK", "Texas Hold'em", "Open a table"):
        ann.click(label)
    ann.page.get_by_label("Game", exact=True).select_option("hearts")
    ann.page.locator("summary").click()
    ann.page.get_by_label("Play to").select_option("1")
    print(read_qr_code(ann.page), flush=True)
    ann.click("Let in")
    ann.page.locator(".people li").nth(3).wait_for()
    ann.click("Start the game")
    ann.play_until(lambda: ann.is_over)
    for label in ("Menu", "Quit"):
        ann.click(label)
    return ann


if __name__ == "__main__":
    role, *arguments = sys.argv[1:]
    with sync_playwright() as playwright:
        player = {"phone": phone, "owner": owner}[role](launch(playwright), *arguments)
        assert not player.errors

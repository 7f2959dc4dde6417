"""The page in headless Chromium, as a phone."""

import shutil
import time
from importlib.util import find_spec

from tests.support.program import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


def why_no_browser():
    if find_chromium() is None:
        return "there is no chromium on the PATH"
    return None if find_spec("playwright") else "playwright is not installed"


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


class Phone:
    """A browser of its own. It keeps the errors that its page raises."""

    def __init__(self, browser, link, **device):
        self.context = browser.new_context(**{"locale": "en-GB", **PHONE, **device})
        self.context.set_default_timeout(1000 * PATIENCE)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", self._note_policy_breach)
        self.page.goto(link)

    def give_name(self, name):
        self.page.locator("input").first.fill(name)
        self.page.keyboard.press("Enter")
        return self

    def sit(self, name):
        self.give_name(name)
        self.page.locator("header").wait_for()
        return self

    def see(self, text, state="visible"):
        self.page.get_by_text(text).first.wait_for(state=state)

    def tap(self, label):
        """Once it has stood still for so long that a tap on it counts."""
        self.page.get_by_role("button", name=label).and_(self._steady).first.tap()

    def menu(self, label):
        self.page.locator("header button").last.and_(self._steady).tap()
        self.tap(label)

    def hand(self):
        self.page.locator(".slot").first.wait_for()
        return self.page.locator(".slot").evaluate_all("slots => slots.map(s => s.ariaLabel)")

    @property
    def is_over(self):
        return self.page.locator("[data-over]").count() > 0

    def move(self):
        """Touch whatever makes a move, if anything does. Returns whether something did."""
        spot = self.page.evaluate(_FIND_MOVE)
        if spot:
            self.page.touchscreen.tap(*spot)
        return bool(spot)

    def play_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.page.inner_text("body")
            if not self.move():
                self.page.wait_for_timeout(30)

    def close(self):
        self.context.close()

    @property
    def _steady(self):
        return self.page.locator("button:not([data-fresh])")

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


_FIND_MOVE = """() => {
  const target = document.querySelector("[data-move]");
  if (!target) return null;
  target.scrollIntoView({block: "nearest", inline: "nearest"});
  const box = target.getBoundingClientRect();
  return [box.x + Math.min(20, box.width / 2), box.y + Math.min(20, box.height / 2)];
}"""

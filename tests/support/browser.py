"""The page in headless Chromium, as a phone."""

import io
import re
import shutil
import time
from importlib.util import find_spec
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from tests.support.program import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "has_touch": False, "is_mobile": False}
ROOT = Path(__file__).parent.parent.parent
FAULTS = ROOT / "tests" / "page" / "faults.js"
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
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


def layout_faults(page, view=None):
    """Words that are cut. Given a game's view, also moves out of reach and a small top card."""
    page.evaluate(f"() => {{ {FAULTS.read_text('utf-8')} }}")
    return page.evaluate("(view) => window.layoutFaults(view)", view)


def serious_violations(page):
    """What axe-core finds on the page. The test is skipped if `npm ci` has not fetched it."""
    if not AXE.exists():
        pytest.skip("axe-core is missing: run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")
    page.evaluate("() => document.getAnimations().forEach((each) => each.cancel())")
    found = page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def read_qr_code(page):
    picture = Image.open(io.BytesIO(page.locator(".qr svg").screenshot()))
    return zxingcpp.read_barcode(picture).text


class Phone:
    """A browser of its own. It keeps the errors that its page raises."""

    def __init__(self, browser, link, **device):
        self.context = browser.new_context(**{"locale": "en-GB", **PHONE, **device})
        self._has_touch = device.get("has_touch", True)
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

    def click(self, label):
        """With a mouse. A sheet that is open lies over the rest."""
        within = self.page.locator("body:not(:has(dialog[open])), dialog[open]")
        name = re.compile(rf"\b{re.escape(label)}(?!\w)")
        within.get_by_role("button", name=name).and_(self._steady).first.click()

    def menu(self, label):
        self.page.locator("header button").last.and_(self._steady).tap()
        self.tap(label)

    def hand(self):
        self.page.locator(".slot").first.wait_for()
        return self.page.locator(".slot .card").evaluate_all("all => all.map(s => s.ariaLabel)")

    @property
    def is_over(self):
        return self.page.locator("[data-over]").count() > 0

    def move(self):
        """Touch whatever makes a move, if anything does. Returns whether something did."""
        spot = self.page.evaluate(_FIND_MOVE)
        if spot:
            (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(*spot)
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

"""The pictures of `docs/start.md` and its translations: a first evening, step by step."""

import io
import time
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, sync_playwright

from p2pcards.ui.translator import Translator
from tests.support.browser import LAPTOP, Phone, launch, read_qr_code
from tests.support.owner import Owner

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
LOCALES = {"en": "en-GB", "de": "de-DE"}
LINES_BEFORE_A_PICTURE = 8
HEIGHT = 640
GAP = 24
RING = "outline: 6px solid #ff2d95; outline-offset: 4px"


@dataclass
class Guide:
    """Clicks through the pages in one language, and rings what the reader is to press."""

    language: str
    browser: Browser

    def open(self, link: str, **device: object) -> Phone:
        return Phone(self.browser, link, locale=LOCALES[self.language], **device)

    def button(self, screen: Phone, english: str) -> Locator:
        return screen.page.get_by_role("button", name=Translator(self.language)(english)).last

    def press(self, screen: Phone, english: str) -> None:
        screen.click(Translator(self.language)(english))

    def take(self, name: str, *screens: Phone, ringed: tuple[Locator, ...] = ()) -> None:
        """One picture, with the screens side by side."""
        for each in ringed:
            each.evaluate("(element, ring) => { element.style.cssText += ring }", RING)
        time.sleep(0.6)
        shots = [_shot(screen) for screen in screens]
        for each in ringed:
            each.evaluate("(element) => { element.style.outline = '' }")
        picture = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT))
        left = 0
        for shot in shots:
            picture.paste(shot, (left, 0))
            left += shot.width + GAP
        (PICTURES / self.language).mkdir(exist_ok=True)
        picture.save(PICTURES / self.language / f"{name}.webp", quality=85)


def take_guide(language: str, folder: str) -> None:
    env = {"LANGUAGE": language, "P2PCARDS_INTERFACES": "127.0.0.1"}
    programs = [Owner(Path(folder, name), "--pace", 0.3, env=env) for name in ("anna", "ben")]
    try:
        with sync_playwright() as playwright:
            guide = Guide(language, launch(playwright))
            anna, ben = (guide.open(program.link, **LAPTOP) for program in programs)
            _open_a_table(guide, anna)
            mia = _let_the_others_in(guide, anna, ben)
            _play(guide, anna, ben, mia)
    finally:
        for program in programs:
            program.kill()


def _open_a_table(guide: Guide, anna: Phone) -> None:
    anna.page.locator("input").first.fill("Anna")
    guide.take("name", anna, ringed=(guide.button(anna, "Let's play"),))
    anna.give_name("Anna")
    guide.take("lobby", anna, ringed=(guide.button(anna, "UNO Flip"),))
    anna.click("UNO Flip")
    guide.take("open", anna, ringed=(guide.button(anna, "Open a table"),))
    guide.press(anna, "Open a table")


def _let_the_others_in(guide: Guide, anna: Phone, ben: Phone) -> Phone:
    """Returns the phone."""
    mia = guide.open(read_qr_code(anna.page))
    mia.page.locator("input").first.fill("Mia")
    guide.take(
        "scan", anna, mia, ringed=(anna.page.locator(".qr svg"), guide.button(mia, "Sit down"))
    )
    mia.sit("Mia")
    ben.give_name("Ben")
    guide.take("ask", ben, ringed=(guide.button(ben, "Ask to join"),))
    guide.press(ben, "Ask to join")
    guide.take("let-in", anna, ringed=(guide.button(anna, "Let in"),))
    guide.press(anna, "Let in")
    anna.page.locator(".people li").nth(2).wait_for()
    anna.page.get_by_role("button", name="Bot").first.click()
    guide.take("start", anna, ringed=(guide.button(anna, "Start the game"),))
    guide.press(anna, "Start the game")
    return mia


def _play(guide: Guide, anna: Phone, ben: Phone, mia: Phone) -> None:
    def is_under_way() -> bool:
        return anna.page.locator(".lines li").count() > LINES_BEFORE_A_PICTURE

    while not (is_under_way() and mia.page.locator(".slot[data-move]").count()):
        anna.move()
        ben.move()
        if not (is_under_way() and mia.page.locator(".slot.playable").count()):
            mia.move()
        time.sleep(0.1)
    for screen in (anna, mia):
        screen.page.wait_for_selector(".toast:empty", state="attached")
    guide.take("game", anna, mia)


def _shot(screen: Phone) -> Image.Image:
    screen.page.mouse.move(0, 0)
    shot = Image.open(io.BytesIO(screen.page.screenshot(animations="disabled")))
    return shot.resize((shot.width * HEIGHT // shot.height, HEIGHT), Image.Resampling.LANCZOS)

"""`pack try`, and pictures in a real browser."""

import os
import sys

import pytest

from tests.support.browser import LAPTOP
from tests.support.picture_pack import write_pack
from tests.support.program import Program

#: If its script ran or its picture loaded, there would be an error or a request.
NASTY = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.pwned = 1">
<script>top.pwned = 1; fetch("/pwned")</script><image href="/pwned"/></svg>"""


@pytest.fixture
def preview(tmp_path, home):
    file = write_pack(tmp_path / "pack", "cat.svg", NASTY.encode())
    no_browser = {"BROWSER": f"'{sys.executable}' -c '' %s"}
    program = Program(home, "pack", "try", file, env=no_browser, plain=True)
    yield file, program.wait_for_text(r"http://[\d.:]+/")[0]
    program.kill()


@pytest.mark.slow
def test_every_seat_has_a_phone_and_each_save_starts_again_or_shows_its_error(preview, phone, home):
    file, address = preview
    source = file.read_text("utf-8")
    author = phone("about:blank", **LAPTOP)
    page = author.page
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    ann, ben = (page.frame_locator(f"iframe[title={name}]") for name in ("Ann", "Ben"))
    ben.get_by_text("Waiting for Ann").wait_for()
    picture = ann.locator(".hand img")
    assert picture.evaluate("async (it) => (await it.decode(), [it.naturalWidth, innerWidth])") == [
        9,
        360,
    ]
    if folder := os.environ.get("P2PCARDS_PICTURES"):
        page.screenshot(path=f"{folder}/preview.png")
    assert [url for url in requests if "pwned" in url or "cat" in url] == []
    assert [frame.evaluate("window.pwned") for frame in page.frames] == [None] * 3

    file.write_text(source.replace("async def play(self):", "async def play(self)"), "utf-8")
    author.see("SyntaxError")
    assert page.locator(".culprit").inner_text().split()[:3] == ["8", "async", "def"]

    file.write_text(source.replace('"It purrs."', "purr").replace("cat.svg", "dog.svg"), "utf-8")
    author.see("The picture 'dog.svg' is missing")
    ann.locator(".hand").get_by_text("Cat").wait_for()
    ann.locator("[data-move]").click()
    author.see("NameError")
    assert page.locator(".culprit").inner_text().split() == ["12", "self.table.say(purr)"]
    if folder:
        page.screenshot(path=f"{folder}/preview-error.png")
    assert not (home / "finished").exists()

"""Phones at a table: real pages in headless Chromium, which share the machine with the laptop."""

import queue
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Any

from tests.support.browser import LAPTOP, Phone, launch
from tests.support.owner import Owner
from tests.support.page_client import Client, Page
from tests.support.wifi import Wifi

from .crowd import Crowd, spread

PAGES = 9
TAPS = 180
OWN_TAPS = 40
RACES = 450
SCANS = 20
STARTS = 10
SLOWDOWN = 4

#: Notes when the drill's number changes, and taps so many milliseconds later if it has a delay.
_PLAYER = """delays => {
  window.seen = {};
  window.tapped = {};
  const now = () => performance.timeOrigin + performance.now();
  let timer;
  const look = () => {
    const n = document.querySelector(".banner strong")?.textContent;
    if (!n || n in seen) return;
    seen[n] = now();
    clearTimeout(timer);
    if (n in delays) timer = setTimeout(() => tap(n), delays[n]);
  };
  const tap = n => {
    const button = document.querySelector("[data-move]");
    tapped[n] = now();
    if (button.matches(".shout")) button.dispatchEvent(new PointerEvent("pointerdown"));
    else button.click();
  };
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true});
}"""
#: The time of the first frame with the name's box, from the start of the navigation.
_NAME_SCREEN = """window.nameScreen = new Promise(resolve => {
  const look = () => document.querySelector(".entrance input")
    ? resolve(performance.now())
    : requestAnimationFrame(look);
  look();
})"""
#: Taps a card, and gives the milliseconds until a frame was drawn in which it has moved.
_TAP_A_CARD = """() => new Promise(resolve => {
  const card = document.querySelector(".slot[data-move] .card");
  const from = card.getBoundingClientRect();
  const tapped = performance.now();
  const look = () => {
    const now = document.querySelector(`[data-card="${card.dataset.card}"]`);
    if (now && Math.abs(now.getBoundingClientRect().y - from.y) < 1) requestAnimationFrame(look);
    else setTimeout(() => resolve(performance.now() - tapped));
  };
  card.parentElement.click();
  requestAnimationFrame(look);
})"""
_WEIGHT = """() => ["navigation", "resource"]
  .flatMap(type => performance.getEntriesByType(type))
  .filter(entry => !entry.name.includes("/api/"))
  .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""


def nine(folder: Path) -> Iterator[str]:
    with Crowd(folder) as crowd, _chromium() as browser:
        link = _host(crowd, "turns", "--no-seat")
        pages = [Phone(browser, link).sit(f"Guest {n}").page for n in range(PAGES)]
        weight = pages[0].evaluate(_WEIGHT)
        for first, page in enumerate(pages):
            page.evaluate(_PLAYER, dict.fromkeys(map(str, range(first, TAPS, PAGES)), 500))
        crowd.send(0, {"do": "start"})
        crowd.until(lambda event: event.get("kind") == "moved" and event["args"]["n"] == TAPS - 1)
        time.sleep(1)
        memory = crowd.processes[0].memory_info().rss
        seen = [page.evaluate("seen") for page in pages]
        tapped = {n: at for page in pages for n, at in page.evaluate("tapped").items()}
    times = [max(page[str(int(n) + 1)] for page in seen) - at for n, at in tapped.items()]
    yield f"a tap is drawn on {PAGES} pages: {spread(times)}"
    yield f"the page weighs {weight / 1e3:.0f} kB, and the laptop takes {memory / 1e6:.0f} MB"
    yield f"a tap reaches {PAGES} bare clients: {spread(list(_bare_taps(folder / 'bare')))}"


def _bare_taps(folder: Path) -> Iterator[float]:
    """The laptop's share of a tap: the same requests and events, with nothing to draw."""
    arrivals: queue.SimpleQueue[tuple[float, dict[str, Any]]] = queue.SimpleQueue()

    def follow(page: Page) -> None:
        with suppress(OSError, HTTPException):
            for message in page.messages():
                if message.get("changes") and (game := page.snapshot["table"]["game"]):
                    arrivals.put((time.perf_counter(), game["view"]))

    def await_turn(n: int) -> tuple[float, int]:
        """When the last client had it, and its ask."""
        reached = set()
        while len(reached) < PAGES:
            at, game = arrivals.get(timeout=30)
            if game["banner"] and game["banner"]["word"] == str(n):
                reached.add(game["me"])
        return at, game["ask"]

    with Crowd(folder) as crowd:
        client = Client(_host(crowd, "turns", "--no-seat"))
        pages = [client.sit(f"Guest {n}") for n in range(PAGES)]
        for page in pages:
            threading.Thread(target=follow, args=[page], daemon=True).start()
        crowd.send(0, {"do": "start"})
        _, ask = await_turn(0)
        for n in range(TAPS):
            for page in pages:
                page.send(page.seal({"ask": ask, "ms": 0}))
            time.sleep(0.1)
            start = time.perf_counter()
            pages[n % PAGES].order("make-move", ask=ask, move="move")
            end, ask = await_turn(n + 1)
            yield 1000 * (end - start)


def tap(folder: Path) -> Iterator[str]:
    times = []
    random = Random(0)
    with Crowd(folder) as crowd, _chromium() as browser:
        link = _host(crowd, "discards", "--no-seat", "--bots", "1")
        wifi = Wifi(link, delay=lambda: random.uniform(0.05, 0.15))
        page = Phone(browser, wifi.link).sit("Mia").page
        crowd.send(0, {"do": "start"})
        for _ in range(OWN_TAPS):
            page.locator(".slot[data-move]").first.wait_for()
            page.wait_for_timeout(random.uniform(500, 600))  # until the cards have come to rest
            times.append(page.evaluate(_TAP_A_CARD))
    yield f"your own card moves: {spread(times)}, at most {max(times):.0f} ms"


def scan(folder: Path) -> Iterator[str]:
    """From opening the link in a browser that has never seen it, on a slow processor."""
    times = []
    with Crowd(folder) as crowd, _chromium() as browser:
        link = _host(crowd, "turns")
        time.sleep(3)  # as it takes to hold a phone up
        for _ in range(SCANS):
            phone = Phone(browser, "about:blank")
            tools = phone.context.new_cdp_session(phone.page)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            phone.page.add_init_script(_NAME_SCREEN)
            time.sleep(1)  # until the browser has opened this tab, and closed the last
            phone.page.goto(link, wait_until="commit")
            times.append(phone.page.evaluate("window.nameScreen"))
            phone.close()
    yield f"a scan reaches the name screen: {spread(times)}, at most {max(times):.0f} ms"


def start(folder: Path) -> Iterator[str]:
    """From starting the program to its first screen, in a browser that is running already."""
    times = []
    with _chromium() as browser:
        for n in range(STARTS):
            tab = Phone(browser, "about:blank", **LAPTOP)
            tab.page.add_init_script(_NAME_SCREEN)
            time.sleep(1)  # until the browser has opened this tab, and closed the last
            began = time.perf_counter()
            program = Owner(folder / f"home-{n}")
            tab.page.goto(program.link, wait_until="commit")
            tab.page.evaluate("window.nameScreen")
            times.append(1000 * (time.perf_counter() - began))
            tab.close()
            program.kill()
    yield f"the laptop's page asks for a name: {spread(times)}, at most {max(times):.0f} ms"


def races(folder: Path) -> Iterator[str]:
    """In each race, two of a laptop and two phones react 30 to 100 ms apart."""
    random = Random(0)
    pairs = list(permutations(["P0", "Mia", "Tom"], 2))
    reactions = []
    for n in range(RACES):
        faster, slower = pairs[n % len(pairs)]
        first = random.uniform(250, 400)
        reactions.append({faster: first, slower: first + random.uniform(30, 100)})
    run = Counter[str]()
    won = Counter[str]()
    with Crowd(folder) as crowd, _chromium() as browser:
        link = _host(crowd, "races")
        for name in ("Mia", "Tom"):
            wifi = Wifi(link, delay=lambda: random.uniform(0.05, 0.15))
            delays = {str(n): race[name] for n, race in enumerate(reactions) if name in race}
            Phone(browser, wifi.link).sit(name).page.evaluate(_PLAYER, delays)
        crowd.send(0, {"do": "start"})
        for race in reactions:
            kind = " beats a ".join("laptop" if name == "P0" else "phone" for name in race)
            run[kind] += 1
            won[kind] += _run_race(crowd, race.get("P0")) == next(iter(race))
    for kind, count in run.items():
        yield f"a faster {kind} in {won[kind]} of {count} races"


def _run_race(crowd: Crowd, reaction_ms: float | None) -> str:
    """Shout for the laptop, if it has a reaction. Returns the winner."""
    _, shown, ask = crowd.until(lambda event: event["event"] == "ask")
    if reaction_ms is not None:
        time.sleep(max(0, shown + reaction_ms / 1000 - time.perf_counter()))
        crowd.send(0, {"ask": ask["id"], "move": "shout"})
    return crowd.until(lambda event: event.get("kind") == "won")[2]["seat"]


def _host(crowd: Crowd, *args: str) -> str:
    """Returns the table's link."""
    crowd.play(0, "host", *args, "--port", 0)
    return crowd.until(lambda event: event["event"] == "table")[2]["link"]


@contextmanager
def _chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()

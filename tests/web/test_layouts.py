"""Every shipped game at its fullest table, in German, on the smallest screens and on a laptop's.

A laptop has room to spare, so it gets every third moment. With `P2PCARDS_PICTURES=FOLDER` it gets
them all, and a picture of each moment is saved there.
"""

import os
from pathlib import Path

import pytest

from p2pcards.packs.registry import PackRegistry
from tests.support.browser import ROOT, layout_faults, read_qr_code, serious_violations
from tests.support.scenes import open_stage, scenes_of, settle, show

SIZES = ((360, 560), (640, 360), (1366, 768))
TABLES = {
    "uno-flip": {
        "game": "uno-flip",
        "options": {"target": 1000, "rules": "boxed", "draw_to_match": True},
        "hoard": 20,
        "until": "continue",
        "seed": 1,
    },
    "uno-flip-house": {
        "game": "uno-flip",
        "options": {"target": 200, "seven_swap": True, "stacking": True, "rules": "boxed"},
        "until": "swap",
        "seed": 6,
    },
    "stadt-land-flip": {"game": "stadt-land-flip", "options": {"cards": 8}},
    "stadt-land-flip-aloud": {
        "game": "stadt-land-flip",
        "options": {"cards": 5, "answer": "aloud"},
    },
    "hearts": {"game": "hearts", "options": {"target": 1}},
    "spades": {"game": "spades", "options": {"target": 1}},
    "gin-rummy": {"game": "gin-rummy", "options": {"target": 50}},
    "holdem": {"game": "holdem", "options": {"hands": 4}},
    "stadt-land-fluss": {"game": "stadt-land-fluss", "options": {"rounds": 1, "categories": 8}},
    "fireworks": {"game": "fireworks", "options": {}},
    "werewolf": {"game": "werewolf", "options": {}},
    "speed": {"game": "speed", "options": {"wins": 1}},
    "memory": {"game": "memory", "options": {"pairs": 15}},
    "liars-dice": {"game": "liars-dice", "options": {}, "until": "go-on"},
    "excuses": {"game": "excuses", "options": {}, "pack": ROOT / "examples" / "excuses.py"},
    "golf": {"game": "golf", "options": {}, "pack": ROOT / "examples" / "golf.py"},
}
#: What must be among a table's moments, because it takes the most room.
MOMENTS = {
    "uno-flip": ("play-hand20", "wild", "continue-banner10"),
    "uno-flip-house": ("swap",),
    "stadt-land-flip": ("shout", "banner10"),
    "hearts": ("pass", "laid", "banner5"),
    "gin-rummy": ("knock", "go-on-laid"),
    "holdem": ("raise", "banner0-hand0-laid-open"),
    "stadt-land-fluss": ("done", "banner8"),
    "fireworks": ("clue+discard+launch-hand0-notes",),
    "werewolf": ("point", "accuse"),
    "speed": ("play", "stuck"),
    "memory": ("turn", "gaps"),
    "liars-dice": ("bid+call", "go-on"),
    "excuses": ("Play", "Pick"),
    "golf": ("Take", "Throw it away"),
}


def take_picture(phone, name):
    if folder := os.environ.get("P2PCARDS_PICTURES"):
        phone.page.screenshot(path=Path(folder, f"{name}.png"))


def card_with_ways(view):
    """The last card that a button has to say more about, once it is tapped."""
    cards = [move["card"]["id"] for move in view["moves"] if move["is_on_card"]]
    return next((card for card in reversed(cards) if cards.count(card) > 1), None)


def faults_while_held(stage, card, view, name):
    tap = f"document.querySelector('button > [data-card=\"{card}\"]').click()"
    stage.page.evaluate(tap)
    settle(stage)
    ways = [move for move in view["moves"] if move["card"] and move["card"]["id"] == card]
    found = layout_faults(stage.page, {**view, "moves": ways})
    take_picture(stage, name)
    stage.page.evaluate(tap)
    return found


def test_every_shipped_game_has_a_table_here(registry):
    assert {table["game"] for table in TABLES.values()} >= set(registry.rulebooks)


@pytest.mark.slow
def test_a_tv_shows_a_full_room_and_its_qr_code_with_no_scrolling(laptop, phone):
    link = laptop("Ann", "host", "uno-flip", "--bots", 9, "--port", 0).wait_for("table")["link"]
    viewport = {"width": 1280, "height": 720}
    television = phone(link.replace("#", "?tv#"), viewport=viewport, is_mobile=False, locale="de")
    television.page.locator(".people li").nth(9).wait_for()
    take_picture(television, "television")
    columns = television.page.locator(".columns")
    assert columns.evaluate("box => box.scrollHeight - box.clientHeight") == 0
    assert read_qr_code(television.page) == link


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_every_move_is_in_reach_the_top_card_shows_and_no_word_is_cut(phone, name):
    registry = PackRegistry(extra=TABLES[name].get("pack"))
    seats = registry.rulebook(TABLES[name]["game"]).game.players[-1]
    scenes = scenes_of(seats=seats, **TABLES[name])
    faults = []
    for width, height in SIZES:
        is_phone = width < 1000
        size = {"width": width, "height": height}
        stage = open_stage(phone, viewport=size, is_mobile=is_phone, has_touch=is_phone)
        shows_all = is_phone or "P2PCARDS_PICTURES" in os.environ
        for number, (kind, news) in enumerate(scenes.items()):
            checks_access = number in (1, len(scenes) - 1) and height != 360
            if not (shows_all or checks_access or number % 3 == 1):
                continue
            game = news["changes"][0]["value"]["table"]["game"]
            show(stage, news)
            found = layout_faults(stage.page, None if game["outcome"] else game["view"])
            if checks_access:
                found += serious_violations(stage.page)
            take_picture(stage, f"{name}-{width}-{kind}")
            if not game["outcome"] and (card := card_with_ways(game["view"])):
                found += faults_while_held(stage, card, game["view"], f"{name}-{width}-{kind}-held")
            faults += [f"{width} {kind}: {found}"] if found else []
        stage.close()
    assert [
        part for part in MOMENTS.get(name, ()) if not any(part in kind for kind in scenes)
    ] == []
    assert not faults, "\n".join(faults)

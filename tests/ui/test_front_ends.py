"""One evening through each front end of the real program, with the same choices and refusals."""

import re
import sys
from pathlib import Path

import pytest

from tests.support.page_client import Client
from tests.support.program import Program

PACK = Path(__file__).parent.parent / "support" / "evening_pack.py"
HOST = ("host", PACK, "--port", 0, "--pace", 0)
NAMES = ("Ace", "Two", "Six", "Wave", "Sun", "Moon", "Frost")
AIM = """
from p2pcards.api import Game, Offer, hookimpl

class Aim(Game):
    id = title = "aim"
    players = range(1, 2)

    async def play(self):
        piles = [self.table.pile("left"), self.table.pile("right")]
        move = await self.table.ask(Offer(self.table.seats[0], "Aim", choices=piles))
        self.table.conclude([move.seat], move.target.label)

@hookimpl
def p2pcards_games():
    return [Aim]
"""

EVENING = [
    ("start", "This game needs 2 players. Wait, or add a bot."),
    ("add_bot",),
    ("start",),
    ("choices", "Pick a card", {"Ace", "Two", "Wave"}),
    ("shout", "There is nothing to call now."),
    ("catch", "Nobody to catch. Catching is locked for 3 seconds."),
    ("make", "Two"),
    ("choices", "Pick a sky", {"Sun", "Moon"}),
    ("make", "Moon"),
    ("choices", "Cast a vote", {"Sun", "Frost"}),
    ("make", "Frost"),
    ("see", "Ann had Two, Moon and Frost."),
]


def names_in(text):
    return {name for name in NAMES if re.search(rf"\b{name}\b", text, re.IGNORECASE)}


class Lines:
    """What `--plain` and `--json` have in common."""

    def start(self):
        self.command("start")

    def add_bot(self):
        self.command("bot")

    def shout(self):
        self.command("shout")

    def catch(self):
        self.command("catch")

    def close(self):
        self.program.kill()


class Plain(Lines):
    def __init__(self, home, _phone):
        self.program = Program(home, *HOST, "--name", "Ann", plain=True)
        self.make = self.program.send

    def command(self, name):
        self.program.send(f"/{name}")

    def see(self, text):
        self.program.wait_for_text(re.escape(text))

    def choices(self, prompt):
        self.see(prompt)
        self.program.send("/link")  # its answer marks the end of the list
        return names_in(self.program.wait_for_text(rf"{prompt}.\n((\d\. .*\n)+)Phones")[1])


class Json(Lines):
    def __init__(self, home, _phone):
        self.program = Program(home, *HOST, "--name", "Ann")

    def command(self, name):
        self.program.send({"do": name})

    def see(self, text):
        self.program.wait_for("log" if text.startswith("Ann") else "error", text=text)

    def choices(self, prompt):
        def find():
            asks = (event for event in self.program.events if event["event"] == "ask")
            return next((ask for ask in asks if ask["view"]["prompt"] == prompt), None)

        self.ask = self.program.wait_until(find, prompt)
        return names_in(" ".join(move["label"] for move in self.ask["moves"]))

    def make(self, name):
        (move,) = (move for move in self.ask["moves"] if name in move["label"])
        self.program.send({"ask": self.ask["id"], "move": move["id"]})


class Screen:
    def __init__(self, home, _phone):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        from tests.support.terminal import Terminal

        self.terminal = Terminal(home, *HOST, "--name", "Ann")
        self.see = self.terminal.wait_for
        self.close = self.terminal.close
        self.see("Start the game")

    def start(self):
        self.terminal.click("Start the game")

    def add_bot(self):
        self.terminal.click("+ Add a bot")
        self.see("Robo")

    def shout(self):
        self.terminal.press(" ")

    def catch(self):
        self.terminal.press("x")

    def choices(self, prompt):
        """The buttons, and the hint under each card that the arrow stops at."""
        self.see(prompt)
        offered = ""
        for _ in NAMES:
            self.terminal.press("right")
            offered += (
                " ".join(re.findall(r"lays \w+|\d: [\w ]+|[√×] \w+", self.terminal.text)) + " "
            )
        return names_in(offered)

    def make(self, name):
        self.terminal.click(name if name in self.terminal.text else name.upper())


class Page:
    def __init__(self, home, phone):
        self.program = Program(home, *HOST, "--no-seat")
        self.phone = phone(self.program.wait_for("table")["link"]).sit("Ann")
        self.see = self.phone.see
        self.make = self.phone.tap
        self.close = self.program.kill

    def start(self):
        self.phone.tap("Start the game")

    def add_bot(self):
        self.phone.tap("Add a bot")
        self.see("Robo")

    def shout(self):
        self.phone.tap("Hey")

    def catch(self):
        self.phone.tap("Gotcha")

    def choices(self, prompt):
        self.see(prompt)
        self.phone.page.locator("[data-move]").first.wait_for()
        offered = self.phone.page.locator("[data-offer]")
        return names_in(
            " ".join(offered.evaluate_all("all => all.map(b => b.ariaLabel ?? b.innerText)"))
        )


@pytest.mark.parametrize("kind", [Screen, Plain, Json, Page])
def test_each_front_end_has_the_same_choices_and_refusals(kind, home, request):
    front_end = kind(home, request.getfixturevalue("phone") if kind is Page else None)
    try:
        for step in EVENING:
            match step:
                case ("choices", prompt, names):
                    assert front_end.choices(prompt) == names
                case ("make" | "see" as verb, text):
                    getattr(front_end, verb)(text)
                case (verb, *refusal):
                    getattr(front_end, verb)()
                    for sentence in refusal:
                        front_end.see(sentence)
    finally:
        front_end.close()


@pytest.mark.parametrize(
    ("tag", "refusal"),
    [
        ("dance", "There is no such command. There are: "),
        ("level", "That command is malformed: Object missing required field `name`."),
        ("pause", "No game is being played."),
    ],
)
def test_a_bad_command_gets_one_sentence_wherever_it_can_be_typed(tag, refusal, tmp_path):
    plain = Program(tmp_path / "plain", *HOST, "--name", "Ann", plain=True)
    json = Program(tmp_path / "json", *HOST)
    try:
        plain.send(f"/{tag}")
        json.send({"do": tag})
        on_page = Client(json.wait_for("table")["link"]).sit("Mia").order(tag)
        in_plain = plain.wait_for_text(f"{re.escape(refusal)}.*")[0]
        assert on_page == in_plain == json.wait_for("error")["text"]
    finally:
        plain.kill()
        json.kill()


def test_json_names_the_pile_that_a_move_aims_at_and_the_reason_for_an_outcome(home, tmp_path):
    pack = tmp_path / "aim.py"
    pack.write_text(AIM)
    program = Program(home, "solo", pack, "--name", "Ann", "--bots", 0, "--pace", 0)
    try:
        ask = program.wait_for("ask")
        (right,) = (pile["id"] for pile in ask["view"]["piles"] if pile["label"] == "right")
        (move,) = (move for move in ask["moves"] if move["target"] == {"pile": right})
        program.send({"ask": ask["id"], "move": move["id"]})
        assert program.wait_for("over")["why"] == "right"
    finally:
        program.kill()

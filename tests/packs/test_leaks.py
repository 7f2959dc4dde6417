"""`pack check` says what laptops learn beyond their screens."""

import pytest

from p2pcards.checker.trial import Trial
from p2pcards.cli import main
from p2pcards.packs.registry import PackRegistry
from tests.packs.test_check import PACK

DEAL = "stock.deal(seat.hand); "
TELL = DEAL + "await table.tell(seat, seat.hand, any)"
PASS = DEAL + "stock.add((await table.ask(Offer(seat, 'x', seat.hand, face_down={}))).card)"
VOTE = "await table.poll(*(Offer(s, 'x', choices=[1, 2]) for s in table.seats), secret=True)"
COUNT = (
    "await table.begin_deal(secret=True); stock.shuffle(); await table.anonymous_poll("
    "Offer(seat, 'x', choices=[1]), roles=stock.deal(seat.hand), counts=bool)"
)
LEAKS = {
    TELL: "learns the answer",
    "table.whisper(table.pick(table.seats), 'You are the spy.')": "knows this whisper",
    "table.note(seat, 'spy', to=seat)": "knows this note",
    "seat.hand.front = Sees.OTHERS": "ALL_BUT_OWNER hides them",
    "seat.hand.fill([Face('spy')])": "never shuffled",
    "await table.reveal(stock.top); table.conceal(stock.top)": "gone from its screens",
    PASS.format(False): "face_down=True",
    COUNT: "how many of just those",
    VOTE: "who gave which answer",
}
TIGHT = [
    DEAL + "seat.hand.front = Sees.ALL_BUT_OWNER",
    DEAL + "await table.reveal(); table.whisper(seat, 'drew', card=seat.hand.top)",
    "await table.reveal(stock.top); table.say('top', it=stock.top); table.conceal(stock.top)",
    PASS.format(True),
]


def leaks_of(line, tmp_path):
    (file := tmp_path / "game.py").write_text(PACK.format(line))
    registry = PackRegistry(extra=file)
    return Trial(registry, registry.rulebook("g"), 0).leaks()


@pytest.mark.parametrize(("line", "words"), LEAKS.items())
def test_a_leak_is_named_with_its_line(line, words, tmp_path):
    ((where, what),) = leaks_of(line, tmp_path)
    assert (where.endswith("game.py:14"), words in what) == (True, True)


@pytest.mark.parametrize("line", TIGHT)
def test_what_the_screens_show_is_no_leak(line, tmp_path):
    assert leaks_of(line, tmp_path) == []


@pytest.mark.parametrize("game", ["werewolf", "speed", "memory", "liars-dice"])
def test_these_shipped_games_have_no_leak(game, registry):
    assert Trial(registry, registry.rulebook(game), 2).leaks() == []


def test_a_leak_is_reported_and_is_no_fault(tmp_path, capsys):
    (file := tmp_path / "game.py").write_text(PACK.format(TELL))
    assert main(["pack", "check", str(file), "--seed", "0"]) == 0
    assert "game.py:14: every laptop learns the answer" in capsys.readouterr().out

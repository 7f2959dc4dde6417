"""A misspelt field of a snapshot or a command fails the type checkers, on both sides."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from scripts.page_types import FILE, page_types

PYTHON = """
from p2pcards.api import Level
from p2pcards.session.commands import SetLevel
from p2pcards.session.snapshot import GameSnapshot

def use(game: GameSnapshot) -> object:
    return game.view.sorted_hand, SetLevel(name="Robo", level=Level.EASY)
"""
#: A file of the page, something in it, and the same misspelt.
TYPOS = [
    ("table/hand.js", "view.sorted_hand", "view.sorted_hnad"),
    ("table/picking.js", "ask: view.ask", "aks: view.ask"),
    ("screens/room.js", 'do: "bot"', 'do: "bots"'),
    ("screens/page.js", "text: name", "txet: name"),
    ("screens/scores.js", "words.rematch", "words.remacth"),
    ("connection/link.js", "game.owed_ms !==", "game.owed !=="),
]


def test_the_page_s_types_are_those_of_the_structs():
    assert FILE.read_text("utf-8") == page_types(), "run: python -m scripts.page_types"


@pytest.mark.slow
def test_a_misspelt_field_fails_mypy(tmp_path, pytestconfig):
    if not find_spec("mypy"):
        pytest.skip("mypy is not installed")
    (tmp_path / "right.py").write_text(PYTHON)
    misspelt = PYTHON.replace("sorted_hand", "sorted_hnad").replace("level=", "levle=")
    (tmp_path / "wrong.py").write_text(misspelt)
    command = [sys.executable, "-m", "mypy", tmp_path / "right.py", tmp_path / "wrong.py"]
    found = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, text=True
    ).stdout
    assert 'has no attribute "sorted_hnad"' in found
    assert 'Unexpected keyword argument "levle"' in found
    assert "right.py" not in found


@pytest.mark.slow
def test_a_misspelt_field_fails_tsc(tmp_path, pytestconfig):
    root = pytestconfig.rootpath
    tsc = shutil.which("tsc", path=root / "node_modules" / ".bin")
    if not tsc:
        pytest.skip("npm ci has not been run")
    page = shutil.copytree(FILE.parent, tmp_path / FILE.parent.relative_to(root))
    shutil.copy(root / "tsconfig.json", tmp_path)
    assert subprocess.run([tsc], cwd=tmp_path).returncode == 0
    for name, right, wrong in TYPOS:
        (page / name).write_text((page / name).read_text("utf-8").replace(right, wrong), "utf-8")
    found = subprocess.run([tsc], cwd=tmp_path, capture_output=True, text=True).stdout
    assert [name for name, _, _ in TYPOS if name not in found] == []

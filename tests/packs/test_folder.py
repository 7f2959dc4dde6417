"""`pack add` and `pack remove`, and a table that notices them."""

import io
import shutil
import sys
from pathlib import Path

import pytest
import trio

from p2pcards.api import PackError, read_texts
from p2pcards.cli import main
from p2pcards.installation import install_command
from p2pcards.packs.registry import PackRegistry
from p2pcards.room.compatibility import incompatibility, rules_of
from p2pcards.session.commands import ChooseGame
from p2pcards.session.laptop import TablePlan
from tests.support.program import Program
from tests.support.seam import laptop_with, sit_down

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
SNAP = (EXAMPLES / "snap.py").read_text("utf-8")


def games(home):
    return PackRegistry(home).rulebooks


def put(folder, name, source):
    (folder / "packs").mkdir(parents=True, exist_ok=True)
    (folder / "packs" / name).write_text(source, "utf-8")
    return PackRegistry(folder)


@pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("Ja\n", 0), ("\n", 1), ("", 1)])
def test_nothing_is_run_or_copied_without_a_yes(home, tmp_path, typed, status, monkeypatch, capsys):
    trace = tmp_path / "ran"
    (pack := tmp_path / "Snap.PY").write_text(f"{SNAP}\nopen({str(trace)!r}, 'w').close()")
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert main(["pack", "add", str(pack)]) == status
    assert "A pack is code" in capsys.readouterr().out
    assert [trace.exists(), "snap" in games(home)] == [status == 0] * 2


def test_a_project_and_a_package_folder_are_added_and_removed_and_nothing_is_lost(home, tmp_path):
    package = tmp_path / "my_snap"
    package.mkdir()
    (package / "rules.py").write_text(SNAP)
    (package / "__init__.py").write_text("from .rules import p2pcards_games")
    for path in (package, EXAMPLES / "crazy-eights", package):
        assert main(["pack", "add", str(path), "--yes"]) == 0
    assert {"snap", "crazy-eights"} <= games(home).keys()
    assert [main(["pack", "remove", name]) for name in ("snap", "crazy_eights.py")] == [0, 0]
    assert not {"snap", "crazy-eights"} & games(home).keys()
    kept = sorted(path.name for path in home.glob("removed/*/*"))
    assert kept == ["crazy_eights.py", "my_snap", "my_snap"]


@pytest.mark.parametrize(
    ("name", "source", "why"),
    [
        ("snap.py", "def broken(:", "SyntaxError"),
        ("snap.py", "import sys; sys.exit()", "SystemExit"),
        ("snap.txt", SNAP, "is no pack"),
    ],
)
def test_a_pack_that_would_not_load_changes_nothing(home, tmp_path, name, source, why, capsys):
    put(home, "snap.py", SNAP)
    (tmp_path / name).write_text(source)
    assert main(["pack", "add", str(tmp_path / name), "--yes"]) == 1
    assert why in capsys.readouterr().err
    assert [file.read_text("utf-8") for file in home.glob("packs/*.py")] == [SNAP]


def test_a_second_download_of_a_pack_is_offered_as_its_replacement(home, tmp_path, monkeypatch):
    put(home, "snap.py", SNAP)
    (download := tmp_path / "snap (1).py").write_text(f"{SNAP}\n# newer", "utf-8")
    for typed, status in (("y\nn\n", 1), ("y\ny\n", 0)):
        assert (home / "packs" / "snap.py").read_text("utf-8") == SNAP
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(["pack", "add", str(download)]) == status
    assert [file.read_text("utf-8")[-7:] for file in home.glob("packs/*.py")] == ["# newer"]


@pytest.mark.parametrize("name", ["trio", "zeroconf", "json", "p2pcards"])
def test_a_pack_s_name_shadows_no_module(home, tmp_path, name):
    (folder := tmp_path / name).mkdir()
    (folder / "rules.py").write_text(SNAP, "utf-8")
    (folder / "__init__.py").write_text("from .rules import p2pcards_games")
    assert main(["pack", "add", str(folder), "--yes"]) == 0
    host = Program(home, "host", "snap", "--port", 0, "--name", "Ann")
    host.wait_for("table")
    host.send({"do": "quit"})
    assert host.finish() == (0, "")


@pytest.mark.parametrize(
    ("data", "why"), [('go = "Zurück"'.encode("cp1252"), "UTF-8"), (b'go = "Los\n', "line 1")]
)
def test_a_pack_s_bad_catalogue_is_named_with_the_cause(tmp_path, data, why):
    (tmp_path / "de.toml").write_bytes(data)
    with pytest.raises(PackError, match=rf"de\.toml.*{why}"):
        read_texts(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_pack_s_catalogue_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    text = 'go = "Los"\nback = "Zurück"\n'.replace("\n", line_end)
    (tmp_path / "DE.TOML").write_bytes(text.encode(encoding))
    assert read_texts(tmp_path) == {"de": {"go": "Los", "back": "Zurück"}}


def test_a_pack_s_file_may_be_named_in_capitals(home):
    (home / "packs").mkdir(parents=True)
    shutil.copy(EXAMPLES / "snap.py", home / "packs" / "SNAP.PY")
    assert "snap" in PackRegistry(home).rulebooks


def test_a_pack_that_python_cannot_read_says_how_to_save_it(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "snap.py").write_text((EXAMPLES / "snap.py").read_text("utf-8"), "utf-16")
    assert PackRegistry(home).problems == [("snap.py", "it is not UTF-8 text. Save it as UTF-8.")]


def test_a_package_gets_the_command_that_fits_this_installation(tmp_path, monkeypatch, capsys):
    project = shutil.copytree(EXAMPLES / "crazy-eights", tmp_path / "eights")
    settings = project / "pyproject.toml"
    settings.write_text(settings.read_text().replace("[project]", "[project]\ndependencies=['x']"))
    assert main(["pack", "add", str(project)]) == 0
    assert install_command(project) in capsys.readouterr().out
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "uv-receipt.toml").touch()
    assert install_command("a b.whl").startswith("uv pip install --python")
    (tmp_path / "pipx_metadata.json").touch()
    assert install_command("a b.whl") == 'pipx inject p2pcards "a b.whl"'


@pytest.mark.parametrize(("name", "why"), [("hearts", "part of p2pcards"), ("nope", "no pack")])
def test_only_the_player_s_own_packs_can_be_removed(name, why, capsys):
    assert (main(["pack", "remove", name]), why in capsys.readouterr().err) == (1, True)


def test_a_player_s_own_game_keeps_an_id_that_a_stock_game_has_and_its_saved_games(home):
    source = (EXAMPLES / "go_fish.py").read_text("utf-8").replace('"go-fish"', '"hearts"')
    registry = put(home, "hearts.py", source)
    assert (registry.rulebook("hearts").game.title, registry.problems) == ("Go Fish", [])
    over = Program(home, "solo", "hearts", "--auto", "--pace", 0).wait_for("over")
    assert main(["verify", over["file"]]) == 0


@pytest.mark.parametrize(
    ("theirs", "ours", "said"),
    [
        ("snap.py", None, "Get snap.py from its players, and run: p2pcards pack add snap.py"),
        ("my snap.py", None, 'pack add "my snap.py"'),
        ("$(rm).py", None, "pack add PATH"),
        ("snap.py", "snap.py", "Your copy of snap.py differs"),
        ("snappy 1.10", "snappy 1.9", "Update your snappy 1.9"),
        ("snappy 1.9", "snappy 1.10", "Its players have to update"),
    ],
)
def test_whoever_lacks_the_table_s_pack_is_told_what_to_do(tmp_path, theirs, ours, said):
    book = put(tmp_path / "table", "snap.py", SNAP).rulebook("snap")
    book.origins[book.game] = theirs
    rules = rules_of(book, {})
    registry = put(tmp_path / "me", "snap.py", f"{SNAP}\nOTHER = 1") if ours else PackRegistry()
    if ours:
        registry.packs["snap.py"].origin = ours
    assert said in str(incompatibility(rules, registry))


async def test_a_waiting_room_notices_a_new_pack_and_a_changed_one(home, nursery, autojump_clock):
    ann = await sit_down(nursery, laptop_with(home), TablePlan("hearts", {}, solo=True))
    for title in ("Snap", "Snap again"):
        put(home, "snap.py", SNAP.replace('title = "Snap"', f'title = "{title}"'))
        await trio.sleep(2)
        if title == "Snap":
            ann.do(ChooseGame("snap"))
        await trio.sleep(1)
        room = ann.table.room
        assert (room.title, room.info.title, room.problem) == (title, title, None)


def test_a_pack_s_prints_and_exits_spoil_no_json_and_end_no_command(home):
    chatty = SNAP.replace("        table = self.table\n", "        table = self.table; print(1)\n")
    put(home, "snap.py", f"{chatty}\nprint('loading')")
    hook = "from p2pcards.api import *\n@hookimpl\ndef p2pcards_games(): raise SystemExit"
    put(home, "quitter.py", hook)
    program = Program(home, "solo", "snap", "--auto", "--pace", 0)
    program.wait_for("start")
    program.send({"do": "quit"})
    status, said = program.finish()
    assert (status, said.split()[0], said.split()[-1]) == (0, "loading", "1")
    assert "quitter.py has a problem: SystemExit" in said

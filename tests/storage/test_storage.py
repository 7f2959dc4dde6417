import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from p2pcards.errors import UserError
from p2pcards.locality import chosen_language
from p2pcards.replica.disk import Change, DurableState
from p2pcards.storage.home import Home
from p2pcards.storage.settings import Settings
from p2pcards.storage.store import Store, TableAccess
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.memo import MemoPage
from p2pcards_rulepacks.stadt_land_flip import lists
from tests.support.program import Program
from tests.support.tables import table

SAMPLES = Path(__file__).parent.parent / "samples"
TICKET = (table().spec, TableAccess(bytes(32), "Ann", "", 0))
RECORDS = [Record(1, bytes([n]) * 100) for n in range(3)]


@pytest.fixture
def store(home):
    store = Store.create(Home(home), *TICKET, "ann")
    store.write(Change(0, RECORDS, DurableState(term=1)))
    store.sync()
    yield store
    store.close()


def reopen(home, problems=None):
    """Without a list for the problems, the first one is raised."""
    found = [] if problems is None else problems
    stores = Store.unfinished(Home(home), found)
    if found and problems is None:
        raise found[0]
    try:
        return [((each.spec, each.access), *each.load()) for each in stores]
    finally:
        for each in stores:
            each.close()


def edit(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


DAMAGE = [
    "UPDATE log SET record = CAST(substr(record, 1, length(record) - 1) || '?' AS BLOB)"
    " WHERE place = (SELECT max(place) FROM log)",
    "UPDATE log SET record = 'text' WHERE place = 1",
    "DELETE FROM log WHERE place = 1",
    "DELETE FROM log",
    "DELETE FROM facts WHERE name = 'notes'",
    "DROP TABLE log",
]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("format", [1, 2])
def test_a_changed_or_missing_row_is_noticed_and_the_file_kept(store, home, damage, format):
    store.close()
    if format == 1:
        shutil.copy(SAMPLES / "unfinished-1.sqlite", store.file)
    edit(store.file, damage)
    with pytest.raises(UserError, match="Cannot go back to that game"):
        reopen(home)
    assert store.file.exists()


def test_no_changed_byte_of_a_file_gives_another_game(store, home):
    store.close()
    healthy = store.file.read_bytes()
    expected = reopen(home)
    used = [place for place, byte in enumerate(healthy) if byte]
    for place in used[::5]:
        store.file.write_bytes(healthy[:place] + bytes([healthy[place] ^ 4]) + healthy[place + 1 :])
        with suppress(UserError):
            assert reopen(home) in ([], expected)


def test_what_was_written_is_read_back(store, home):
    store.write(Change(1, [Record(2)], DurableState(term=2)))
    store.close()
    assert reopen(home) == [(TICKET, [RECORDS[0], Record(2)], DurableState(term=2))]


def test_a_damaged_memo_page_is_left_out_and_the_game_still_opens(store, home):
    pages = [MemoPage(((slot, 5),), (bytes(16),)) for slot in range(3)]
    for page in pages:
        store.write(Change(3, [], DurableState(term=1), page))
    assert set(store.memo_pages()) == set(pages)
    store.close()

    first = "(SELECT min(name) FROM facts WHERE name LIKE 'memo %')"
    edit(store.file, f"UPDATE facts SET value = substr(value, 2) WHERE name = {first}")
    with closing(Store.unfinished(Home(home), [])[0]) as reopened:
        assert len(set(reopened.memo_pages()) & set(pages)) == len(reopened.memo_pages()) == 2
        assert reopened.load()[0] == RECORDS


def test_a_second_client_leaves_a_game_in_use_alone(store, home):
    assert reopen(home, problems := []) == problems == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows will not copy a locked file")
def test_a_torn_last_write_loses_only_itself(store, home, tmp_path):
    store.write(Change(3, [Record(2)], DurableState(term=2)))
    store.sync()
    shutil.copytree(home, crashed := tmp_path / "crashed")
    (journal,) = crashed.glob("unfinished/*-wal")
    journal.write_bytes(journal.read_bytes()[:-1000])
    assert reopen(crashed) == [(TICKET, RECORDS, DurableState(term=1))]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows will not copy a locked file")
def test_a_write_outlasts_a_crash_once_another_thread_has_synced_it(store, home, tmp_path):
    store.write(Change(3, [Record(2)], DurableState(term=2)))
    shutil.copytree(home, before := tmp_path / "before")
    with ThreadPoolExecutor() as threads:
        threads.submit(store.sync).result()
    shutil.copytree(home, after := tmp_path / "after")

    assert reopen(before) == [(TICKET, RECORDS, DurableState(term=1))]
    assert reopen(after) == [(TICKET, [*RECORDS, Record(2)], DurableState(term=2))]


def test_a_write_that_is_interrupted_leaves_nothing_of_itself(store, home, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "_put", Mock(side_effect=KeyboardInterrupt))
        store.write(Change(1, [Record(2)], DurableState(term=2)))
    store.close()
    assert reopen(home) == [(TICKET, RECORDS, DurableState(term=1))]


def test_a_full_disk_is_explained_and_loses_nothing(store):
    store._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(UserError, match="disk is full"):
        store.write(Change(2, [Record(2, bytes(100_000))], DurableState(term=2)))
    assert store.load() == (RECORDS, DurableState(term=1))


def test_a_damaged_or_newer_game_is_named_and_kept(store, home):
    store._db.execute("PRAGMA user_version = 99")
    store.close()
    (junk := home / "unfinished" / "junk.sqlite").write_bytes(b"junk" * 1000)
    assert reopen(home, problems := []) == []
    assert sorted("a newer" in str(problem) for problem in problems) == [False, True]
    assert junk.exists() and store.file.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's profile folder is private")
def test_secrets_are_for_their_owner_only(store, home):
    assert {path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]} == {0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_of_format_1_read_however_they_were_saved(home, encoding):
    home.mkdir()
    text = (SAMPLES / "settings-1.json").read_text("utf-8")
    (home / "settings.json").write_text(text, encoding, newline="\r\n")
    options = {"uno-flip": {"stacking": True, "target": 200}}
    assert Settings.load(Home(home)) == Settings(1, "Jörg", "de", False, True, "uno-flip", options)


def test_a_setting_s_name_may_be_typed_in_capitals(home):
    home.mkdir()
    (home / "settings.json").write_text('{"Name": "Ann", "LANGUAGE": "DE"}')
    assert (Settings.load(Home(home)).name, chosen_language()) == ("Ann", "de")


@pytest.mark.parametrize(
    ("text", "why"), [('{"name": ', "line 1"), ('{"bell": []}', "bell"), ('{"format": 2}', "newer")]
)
def test_bad_settings_are_explained(home, text, why):
    home.mkdir()
    (home / "settings.json").write_text(text)
    with pytest.raises(UserError, match=why):
        Settings.load(Home(home))


def test_kept_words_of_format_1_and_of_today_are_read_back(home):
    Home(home).keep_words([("de", "food", "Brot, frisch")])
    shutil.copy(SAMPLES / "kept-1.csv", home / "words")
    assert sorted(each.words for each in lists.own(home / "words")) == [["Brot, frisch"], ["Liger"]]


def test_an_unfinished_game_of_format_1_resumes_to_its_end(home):
    (home / "unfinished").mkdir(parents=True)
    shutil.copy(SAMPLES / "unfinished-1.sqlite", home / "unfinished")
    program = Program(home, "resume", "--auto", "--pace", 0)
    assert list(program.wait_for("over")["scores"]) == ["Ann", "Robo", "Chip"]
    assert program.finish() == (0, "")
    assert list((home / "unfinished").iterdir()) == []

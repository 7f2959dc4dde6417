from pathlib import Path

import pytest
from msgspec.structs import replace

from p2pcards.api import PackError
from p2pcards.cli import main
from p2pcards.table.saved import BadFileError, SavedGame, examine
from p2pcards.testing._faults import gauntlet_shelf
from tests.support.tables import finish, table

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture(scope="module")
def played():
    world = table(laptops=2, sealed=False).start()
    finish(world)
    return world


@pytest.fixture(scope="module")
def saved(played):
    return SavedGame.of(played.members[0].ledger, played.members[0].raft.log)


def is_refused(data):
    try:
        return bool(examine(SavedGame.from_bytes(data), gauntlet_shelf()).findings)
    except PackError:
        return True


def test_no_byte_is_outside_the_check(saved):
    data = saved.to_bytes()
    assert not is_refused(data)
    places = {*range(400), *range(400, len(data), 53), *range(len(data) - 260, len(data))}
    changed = {p: data[:p] + bytes([data[p] ^ 1]) + data[p + 1 :] for p in places}
    assert [place for place, bad in changed.items() if not is_refused(bad)] == []


@pytest.mark.parametrize(
    "damage", [lambda d: d[:-1], lambda d: d[:99], lambda d: d + b"\0", lambda d: b""]
)
def test_a_cut_or_padded_file_says_where(saved, damage):
    with pytest.raises(BadFileError, match="Byte"):
        SavedGame.from_bytes(damage(saved.to_bytes()))


@pytest.mark.parametrize("field", ["records", "signatures"])
def test_nothing_can_be_left_out(saved, field):
    assert is_refused(replace(saved, **{field: getattr(saved, field)[:-1]}).to_bytes())


def test_the_file_holds_no_secret_key(played, saved):
    assert not any(laptop.identity.seed in saved.to_bytes() for laptop in played.laptops)


def test_other_rules_are_named(saved):
    with pytest.raises(PackError, match="version 2 of the rules"):
        examine(replace(saved, charter=replace(saved.charter, version=2)), gauntlet_shelf())


@pytest.mark.parametrize("name", ["uno-flip", "uno-flip-solo", "stadt-land-flip"])
def test_games_saved_in_format_1_still_verify_and_replay(name, capsys):
    file = str(SAMPLES / f"{name}-1.p2pgame")
    assert (main(["verify", file]), main(["replay", file])) == (0, 0)
    out = capsys.readouterr().out
    assert "The deal was checked" in out
    assert ("Ben holds" in out or "Robo holds" in out) == name.startswith("uno")

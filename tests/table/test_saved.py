from dataclasses import replace
from pathlib import Path

import pytest

from p2pcards.api import PackError
from p2pcards.cli import main
from p2pcards.formats.spec import BadFileError
from p2pcards.formats.versions import read_saved, write_saved
from p2pcards.gamelog.verify import examine
from tests.simulator.stress_game import stress_registry
from tests.support import tables
from tests.support.tables import finish, table

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture(scope="module")
def played():
    world = table(laptops=2, sealed=False).start()
    finish(world)
    return world


@pytest.fixture(scope="module")
def saved(played):
    return tables.saved(played.replicas[0])


def is_refused(data):
    try:
        return bool(examine(read_saved(data), stress_registry()).findings)
    except PackError:
        return True


def test_no_byte_is_outside_the_check(saved):
    data = write_saved(saved)
    assert not is_refused(data)
    places = {*range(400), *range(400, len(data), 53), *range(len(data) - 260, len(data))}
    changed = {p: data[:p] + bytes([data[p] ^ 1]) + data[p + 1 :] for p in places}
    assert [place for place, bad in changed.items() if not is_refused(bad)] == []


@pytest.mark.parametrize(
    "damage", [lambda d: d[:-1], lambda d: d[:99], lambda d: d + b"\0", lambda d: b""]
)
def test_a_cut_or_padded_file_says_where(saved, damage):
    with pytest.raises(BadFileError, match="Byte"):
        read_saved(damage(write_saved(saved)))


@pytest.mark.parametrize("field", ["records", "signatures"])
def test_nothing_can_be_left_out(saved, field):
    assert is_refused(write_saved(replace(saved, **{field: getattr(saved, field)[:-1]})))


def test_the_file_holds_no_secret_key(played, saved):
    assert not any(laptop.identity.seed in write_saved(saved) for laptop in played.laptops)


def test_other_rules_are_named(saved):
    with pytest.raises(PackError, match="version 2 of the rules"):
        examine(replace(saved, spec=replace(saved.spec, version=2)), stress_registry())


@pytest.mark.parametrize("name", ["uno-flip", "uno-flip-solo", "stadt-land-flip"])
def test_games_saved_in_format_1_still_verify_and_replay(name, capsys):
    file = str(SAMPLES / f"{name}-1.p2pgame")
    assert (main(["verify", file]), main(["replay", file])) == (0, 0)
    out = capsys.readouterr().out
    assert "The deal was checked" in out
    assert ("Ben holds" in out or "Robo holds" in out) == name.startswith("uno")

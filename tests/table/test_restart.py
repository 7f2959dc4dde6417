"""A laptop that starts again does not repeat the cryptography that it has done."""

import pytest

from p2pcards_protocol.sealed import memo
from p2pcards_protocol.sealed.opening import OpenedBatch
from tests.support.tables import finish, table, view


@pytest.fixture
def work(monkeypatch):
    """The names of the slow calls, as they are made."""
    calls = []

    def count(name):
        real = getattr(OpenedBatch, name)
        monkeypatch.setattr(OpenedBatch, name, lambda *given: calls.append(name) or real(*given))

    count("face")
    count("check")
    monkeypatch.setattr(memo, "_PAGE", 1)
    return calls


def restart(world, laptop, length):
    world.crash(laptop)
    world.boot(laptop)
    assert world.run(1, lambda: len(laptop.live.ledger) >= length)
    return view(world, laptop).hand


@pytest.mark.slow
def test_a_restart_reads_its_cards_from_the_memo_and_can_do_without_it(work):
    world = table("uno-flip", 2, options={"target": 1}).start()
    ann, ben = world.laptops
    assert world.run(100, lambda: ann.disk.state.checked >= 40)
    world.crash(ben)
    length = ann.disk.state.checked

    work.clear()
    remembered = restart(world, ann, length)
    assert work == []

    ann.disk.pages.clear()
    worked_out = restart(world, ann, length)
    assert set(work) == {"face", "check"}
    assert [card.face for card in remembered] == [card.face for card in worked_out]

    world.boot(ben)
    assert finish(world).match.faults == []

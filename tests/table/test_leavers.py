"""A player who leaves or cheats spoils no result."""

import pytest

from p2pcards.formats.bodies import Leave, Motion, Vote
from p2pcards.gamelog.verify import examine
from tests.simulator.stress_game import stress_registry
from tests.support import tables
from tests.support.lounge import Lounge, ledger, said
from tests.support.tables import finish, saved, table, write
from tests.table.test_no_dealer import LIES, cheat_with


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("how", ["leaves", "is dropped"])
@pytest.mark.slow
def test_a_leaver_s_hearts_hand_is_played_legally_and_nobody_is_named(seed, how):
    world = table("hearts", 3, seed, options={"target": 1}, bots=1, pace=0.05).start()
    ann, ben, cem = world.laptops
    assert world.run(200, lambda: len(tables.said(ann, "takes-trick")) == 3)
    if how == "leaves":
        write(world, cem, Leave())
        assert world.run(60, lambda: not cem.live.has_part or cem.live.ledger.closed)
    else:
        for voter in (ann, ben):
            write(world, voter, Vote(Motion("drop", cem.identity.key)))
    world.crash(cem)
    assert finish(world).match.faults == []
    assert len(tables.said(ann, "played")) == 52
    assert examine(saved(ann.live), stress_registry()).findings == []


@pytest.mark.parametrize(("game", "bots"), [("spades", ["Robo"]), ("hearts", [])])
@pytest.mark.parametrize("how", ["leave", "drop"])
def test_a_bot_takes_a_seat_that_the_game_cannot_do_without(game, bots, how):
    lounge = Lounge("Ann", "Ben", "Cem", game=game, options={"target": 1}, bots=bots, sealed=False)
    ann, ben, cem = lounge.start()
    if how == "leave":
        lounge.leave(cem)
        lounge.run(1)
    lounge.switch_off(cem)
    lounge.run(3)
    for voter in (ann, ben) if how == "drop" else ():
        lounge.do(voter, "drop", "Cem")
    scores = dict(lounge.finish().scores)
    assert any(scores.values())
    assert ("played", "Cem") in said(ann, "played")


def test_a_game_that_ends_before_anything_is_decided_has_no_winner():
    lounge = Lounge("Ann", game="spades", bots=["R", "C", "B"], idle=True, sealed=False)
    (ann,) = lounge.start()
    assert "You are the last player" in str(lounge.screen(ann).game.leave_warning)
    lounge.leave(ann)
    lounge.finish()
    lounge.run(2)
    assert (ledger(ann).match.winners, ann.table.room.wins) == ([], ())


def test_whoever_the_audit_names_wins_nothing_even_with_the_best_score():
    matches = [finish(cheat_with(LIES["cheat-lied"], seed=seed)).match for seed in range(6)]
    caught = [match for match in matches if match.faults]
    assert any(match.scores["Ann"] == max(match.scores.values()) for match in caught)
    assert [match.winners for match in caught if "Ann" in match.winners or not match.winners] == []

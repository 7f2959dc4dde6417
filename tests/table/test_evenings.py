"""The simulator, and the bugs that it must be able to find. `.ci/run` plays many more evenings."""

import pytest

from p2pcards.gamelog.referee import Referee
from p2pcards.replica.disk import MemoryDisk
from p2pcards.replica.leader import Leader
from p2pcards.replica.timekeeper import Timekeeper
from p2pcards.simulator import evening
from p2pcards.simulator.evening import Evening, report
from p2pcards.table.games import Games
from p2pcards.table.going_on import GoingOn
from p2pcards_protocol.raft import Raft, node


@pytest.mark.parametrize("first", range(0, 30, 5))
@pytest.mark.slow
def test_every_promise_holds_for_an_evening(first):
    assert list(filter(None, map(report, range(first, first + 5)))) == []


@pytest.mark.parametrize("seed", [917, 1294, 2129, 2339, 2458, 2624, 2719])
@pytest.mark.slow
def test_evenings_that_take_rare_paths(seed):
    assert report(seed) is None


def test_a_seed_replays_exactly():
    def archives():
        played = Evening(5)
        played.play()
        return [machine.disk.archives for machine in played.gathering.machines]

    assert archives() == archives()


def change_all_at_once(raft, wanted):
    """Skips the steps between, to a membership that need not overlap the old one."""
    if set(wanted) != set(raft.log.voters):
        raft.append(voters=[raft.me] if len(raft.log.voters) > 1 else wanted)


def judge_before_listening(leader, clock, now, listening_since, keep_order=Leader.keep_order):
    leader._peers.listening_since = min(now, 0)
    keep_order(leader, clock, now, 0)


def half_is_enough(raft, keys):
    return 2 * len(keys) >= len(raft.log.voters) - 1


#: Each with a seed at or shortly before an evening that shows it, and what is then reported.
BUGS = {
    "a vote for an older log": ((Raft, "_is_new_enough", lambda *_: True), 9, ""),
    "half elects a leader": ((Raft, "_is_quorum", half_is_enough), 0, ""),
    "a minority settles": ((node, "quorum", lambda members: max(1, members // 2)), 0, ""),
    "nothing reaches the disk": ((MemoryDisk, "write", lambda *_: None), 0, ""),
    "many voters change at once": ((Raft, "move_towards", change_all_at_once), 0, ""),
    "the first to arrive wins": ((Referee, "_rivals", lambda *_: []), 7, "won a race"),
    "a stopped clock is not set": ((Timekeeper, "_follow", lambda *_: None), 30, ""),
    "a waking leader judges at once": (
        (Leader, "keep_order", judge_before_listening),
        176,
        "called away",
    ),
    "nobody can go on": ((GoingOn, "proposal", lambda *_: None), 0, "did not end"),
    "a game is erased unsaved": ((Games, "_archive", lambda *_, **__: "nowhere"), 0, ""),
}


@pytest.mark.parametrize(("bug", "first", "complaint"), BUGS.values(), ids=BUGS)
@pytest.mark.slow
def test_the_simulator_finds_a_planted_bug(bug, first, complaint, monkeypatch):
    monkeypatch.setattr(*bug)
    monkeypatch.setattr(evening, "_CALM_SECONDS", 150)
    failures = filter(None, map(report, range(first, first + 300)))
    assert any(complaint in each and "Replay it with" in each for each in failures)

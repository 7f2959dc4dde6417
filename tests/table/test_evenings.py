"""The simulator, and the bugs that it must be able to find. `.ci/run` plays many more evenings."""

from dataclasses import replace

import pytest

from p2pcards.engine.revisions import REVISIONS
from p2pcards.gamelog.referee import Referee
from p2pcards.replica import attendance, auto_replies
from p2pcards.replica.disk import MemoryDisk
from p2pcards.replica.saver import Saver
from p2pcards.replica.timekeeper import Timekeeper
from p2pcards.table.games import Games
from p2pcards.table.going_on import GoingOn
from p2pcards_protocol.raft import Raft, Record, node
from p2pcards_rulepacks.gin_rummy.game import GinRummy
from p2pcards_rulepacks.holdem import blinds
from p2pcards_rulepacks.holdem import game as holdem
from tests.simulator import evening
from tests.simulator.evening import Evening, report


@pytest.mark.parametrize("first", range(0, 30, 5))
@pytest.mark.slow
def test_every_promise_holds_for_an_evening(first):
    assert list(filter(None, map(report, range(first, first + 5)))) == []


@pytest.mark.parametrize(
    "seed", [917, 1294, 2129, 2339, 2458, 2624, 2719, 7235, 7286, 10282, 10495, 11230]
)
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


def release_at_once(saver, posts):
    saver._released += posts


def append_freely(raft, payload=b"", voters=(), **_):
    raft.log.append(Record(raft.term, payload, tuple(voters)))


def half_is_enough(raft, keys):
    return 2 * len(keys) >= len(raft.log.voters) - 1


def without(difference):
    """Have new games behave as those of the second revision did, in one respect."""
    return REVISIONS, 3, replace(REVISIONS[3], **{difference: False})


def follow_the_button(last_big, seats, playing):
    return blinds.by_dealer(seats[seats.index(last_big) - 2], seats, playing)


#: Each with the seed of an evening that shows it, and what is then reported.
BUGS = {
    "a vote for an older log": ((Raft, "_is_new_enough", lambda *_: True), 16, "leads without"),
    "half elects a leader": ((Raft, "_is_quorum", half_is_enough), 3, "two leaders"),
    "a minority settles": (
        (node, "quorum", lambda members: max(1, members // 2)),
        0,
        "before a quorum",
    ),
    "nothing reaches the disk": ((MemoryDisk, "write", lambda *_: None), 0, "synced"),
    "messages do not wait for a sync": ((Saver, "hold", release_at_once), 0, "synced"),
    "a leader's own entry does not wait": ((Raft, "append", append_freely), 0, "sent an entry"),
    "many voters change at once": ((Raft, "move_towards", change_all_at_once), 7, "new voters"),
    "the first to arrive wins": ((Referee, "_rivals", lambda *_: []), 49, "won a race"),
    "a stopped clock is not set": ((Timekeeper, "_follow", lambda *_: None), 896, "called away"),
    "nobody can go on": ((GoingOn, "proposal", lambda *_: None), 2, "did not end"),
    "a game is erased unsaved": ((Games, "_archive", lambda *_, **__: "nowhere"), 0, "left out"),
    "no deal waits": (without("waits_for_people"), 17, "only just gone"),
    "a leaver ends the game": (without("replaces_leavers"), 34, "for want of players"),
    "authors open their own answers": (without("seals_answers"), 178, "was lost"),
    "an absent hand is not played": (
        (auto_replies, "stand_in_action", lambda *_: None),
        403,
        "honest",
    ),
    "the blinds follow the button": ((holdem, "by_big_blind", follow_the_button), 36, "big blind"),
    "the first seat wins": (
        (GinRummy, "winners", lambda game: game.table.seats[:1]),
        5,
        "won, and",
    ),
    "a namesake is a stranger": ((attendance, "_is_namesake", lambda *_: False), 80, "came back"),
}


@pytest.mark.parametrize(("bug", "first", "complaint"), BUGS.values(), ids=BUGS)
@pytest.mark.slow
def test_the_simulator_finds_a_planted_bug(bug, first, complaint, monkeypatch):
    (monkeypatch.setitem if isinstance(bug[0], dict) else monkeypatch.setattr)(*bug)
    monkeypatch.setattr(evening, "_CALM_SECONDS", 150)
    failures = filter(None, map(report, range(first, first + 300)))
    assert any(complaint in each and "Replay it with" in each for each in failures)

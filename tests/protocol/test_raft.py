"""The corners of Raft that a random storm seldom finds."""

from random import Random

import pytest

from p2pcards_protocol.raft import Ack, Append, Log, Raft, Record, RequestVote, VoteReply
from p2pcards_protocol.wire import WireError

A, B, C, D = (bytes([n]) * 32 for n in range(4))


def node(me=A, records=(), term=0, settled=0):
    return Raft(me, Log([A, B, C], records, settled), Random(0), 0, term)


def elect(raft):
    raft.outgoing(10)
    raft.receive(B, VoteReply(raft.term + 1, True, True), 10)
    raft.receive(B, VoteReply(raft.term, False, True), 10)
    sync(raft)
    raft.outgoing(10)
    assert raft.leading
    return raft


def sync(raft):
    raft.log.written = len(raft.log)
    raft.note_synced()


def records_sent(raft):
    return {record.payload for _, append in raft.outgoing(10) for record in append.records}


def answer(raft, sender, request, now=0):
    raft.receive(sender, request, now)
    return [sent.granted for _, sent in raft.outgoing(now) if isinstance(sent, VoteReply)]


def test_a_record_of_an_older_term_is_not_settled_by_counting():
    leader = elect(node(records=[Record(1, b"old")], term=2))
    leader.receive(B, Ack(3, True, 1), 10)
    assert leader.log.settled == 0
    leader.receive(B, Ack(3, True, 2), 10)
    assert leader.log.settled == 2


def test_membership_waits_for_the_leader_to_settle_and_changes_one_at_a_time():
    leader = elect(node())
    leader.move_towards([A, B, D])
    assert leader.log.voters == (A, B, C)
    leader.receive(B, Ack(1, True, 1), 10)
    leader.move_towards([A, B, D])
    leader.move_towards([A, B, D])
    assert leader.log.voters == (A, B)


def test_a_leader_sends_while_it_syncs_but_does_not_count_its_own_disk_until_then():
    leader = elect(node())
    leader.append(b"move")
    assert records_sent(leader) == {b"move"}
    leader.receive(B, Ack(1, True, 2), 10)
    assert leader.log.settled == 1
    sync(leader)
    assert leader.log.settled == 2


def test_a_record_that_must_be_synced_first_holds_back_those_after_it():
    leader = elect(node())
    leader.append(b"before")
    leader.append(b"own", sync_first=True)
    leader.append(b"after")
    assert records_sent(leader) == {b"before"}
    sync(leader)
    assert records_sent(leader) == {b"own", b"after"}


def test_a_node_votes_once_a_term():
    voter = node(C)
    assert answer(voter, A, RequestVote(1, False, 0, 0)) == [True]
    assert answer(voter, B, RequestVote(1, False, 0, 0)) == [False]


def test_a_pre_vote_changes_nothing():
    voter = node(C)
    assert answer(voter, A, RequestVote(9, True, 0, 0)) == [True]
    assert (voter.term, voter.vote) == (0, b"")


def test_a_node_that_hears_its_leader_helps_no_rival():
    voter = node(C)
    voter.receive(A, Append(1, 0, 0, (), 0), 0)
    assert answer(voter, B, RequestVote(2, False, 0, 0), 0.1) == []


def test_a_leader_without_a_quorum_steps_down():
    leader = elect(node())
    leader.outgoing(12)
    assert not leader.leading


def test_a_watcher_cannot_depose_a_leader_or_settle_anything():
    leader = elect(node())
    leader.outgoing(10, [D])
    leader.receive(D, Ack(1, True, 1), 10)
    leader.receive(D, Ack(99, False, 0), 10)
    assert (leader.leading, leader.log.settled) == (True, 0)


def test_what_is_settled_is_never_replaced():
    follower = node(B, [Record(1, b"kept")], term=1, settled=1)
    with pytest.raises(WireError):
        follower.receive(A, Append(2, 0, 0, (Record(2, b"other"),), 1), 0)
    assert follower.log.records == [Record(1, b"kept")]

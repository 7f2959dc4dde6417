"""One node's elections and replication.

Messages and the time go in; messages come out of `outgoing`. The caller must have `term`, `vote`
and the log on disk before it sends one, except for an `Append`. That may go out while the leader
still syncs, so that all disks work at the same time (Ongaro's thesis, 10.2.1). The invariants:

- A node votes once a term, and only for a log at least as new as its own.
- A leader settles by counting only records of its own term, and only the disks that have synced.
- Membership changes by one voter at a time, once the leader has settled something in its term.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from .log import Log, batch, quorum
from .messages import Ack, Append, RaftMessage, Record, RequestVote, VoteReply

HEARTBEAT = 0.5
_ASK_AGAIN = 0.25  #: For a vote that has not come.
_LEASE = 1.0  #: For how long after hearing from a leader a node helps nobody to replace it.
_ELECTION_TIMEOUT = (1.1, 1.5)
_CHECK_QUORUM = 1.8
_WINDOW = 64  #: Records in flight to one follower, beyond which no further batch is sent.


class _Role(Enum):
    """What a node is doing about the leadership."""

    FOLLOWER = auto()
    PRE_CANDIDATE = auto()  #: Asking whether it could win, before it raises the term.
    CANDIDATE = auto()
    LEADER = auto()


@dataclass
class _Follower:
    """What a leader knows of one other node. `sent` and `matched` are lengths of the log."""

    sent: int
    heard: float
    matched: int = 0
    told_settled: int = 0
    due: float = float("-inf")


class Raft:
    """One node. When it misses the leader, it asks for a pre-vote, and then for a vote."""

    def __init__(
        self, me: bytes, log: Log, random: Random, now: float, term: int = 0, vote: bytes = b""
    ) -> None:
        self.me = me
        self.log = log
        self.term = term
        self.vote = vote
        self.leader: bytes | None = None
        self.leader_settled = 0  #: How much the leader last said was settled.
        self._random = random
        self._role = _Role.FOLLOWER
        self._outbox: list[tuple[bytes, RaftMessage]] = []
        self._votes: set[bytes] = set()
        self._followers: dict[bytes, _Follower] = {}
        self._held_back: list[int] = []  # the places of records that wait for our own disk
        self._lease = self._ask_again = float("-inf")
        self._restart_election_timer(now)
        if log.voters[0] == me and (term == 0 or len(log.voters) == 1):
            self._election = now

    @property
    def leading(self) -> bool:
        return self._role is _Role.LEADER

    @property
    def established(self) -> bool:
        """Whether this node leads, and has settled a record of its own term.

        Only then does it know all that earlier leaders settled.
        """
        return self.leading and self.log.term_at(self.log.settled) == self.term

    @property
    def due(self) -> float:
        """When `outgoing` next has something to do."""
        if self.leading:
            return min((f.due for f in self._followers.values()), default=float("inf"))
        if self._role is _Role.FOLLOWER:
            return self._election
        return min(self._election, self._ask_again)

    def append(
        self, payload: bytes = b"", voters: Sequence[bytes] = (), *, sync_first: bool = False
    ) -> None:
        """As leader, add a record. With `sync_first`, it is sent only once it is on our disk."""
        if sync_first:
            self._held_back.append(len(self.log))
        self.log.append(Record(self.term, payload, tuple(voters)))
        self._settle()

    def note_synced(self) -> None:
        """The caller says that all that it has written to the disk would now outlast a crash."""
        log = self.log
        log.synced = log.written
        self._held_back = [place for place in self._held_back if place >= log.synced]
        if self.leading:
            self._settle()

    def beat_now(self) -> None:
        """As leader, bring the next heartbeat forward, to share another message's packet."""
        for follower in self._followers.values():
            follower.due = float("-inf")

    def move_towards(self, wanted: Sequence[bytes]) -> None:
        """As leader, add or remove one voter, if it is safe to."""
        voters = self.log.voters
        if not wanted or not self._may_change():
            return
        extra = [key for key in voters if key not in wanted]
        missing = [key for key in wanted if key not in voters]
        if extra and len(voters) > 1:
            self.append(voters=[key for key in voters if key != extra[0]])
        elif missing:
            self.append(voters=[*voters, missing[0]])

    def adopt(self, start: int, records: Sequence[Record], now: float) -> None:
        """Take records that are known to be settled, from whoever has them."""
        self._follow(max((record.term for record in records), default=0), now)
        self.log.merge(start, records)
        self.log.settled = max(self.log.settled, start + len(records))

    def receive(self, sender: bytes, message: RaftMessage, now: float) -> None:
        match message:
            case RequestVote():
                self._on_request_vote(sender, message, now)
            case VoteReply():
                self._on_vote_reply(sender, message, now)
            case Append():
                self._on_append(sender, message, now)
            case Ack():
                self._on_ack(sender, message, now)

    def outgoing(
        self, now: float, listeners: Collection[bytes] = (), *, sends_records: bool = True
    ) -> list[tuple[bytes, RaftMessage]]:
        """Let time pass, and take what is to be sent.

        `listeners` get the log but have no vote. A leader that expects more records in a moment can
        turn `sends_records` off, so that they share one round trip.
        """
        if self.leading:
            self._check_quorum(now)
        elif now >= self._election:
            self.leader = None
            self._restart_election_timer(now)
            if self.log.may_stand(self.me):
                self._campaign(_Role.PRE_CANDIDATE, now)
        elif self._role is not _Role.FOLLOWER and now >= self._ask_again:
            self._request_votes(now)
        if self.leading:
            sendable = min(self._held_back, default=len(self.log)) if sends_records else 0
            self._replicate(now, listeners, sendable)
        sent = self._outbox
        self._outbox = []
        return sent

    # Elections

    def _restart_election_timer(self, now: float) -> None:
        self._election = now + self._random.uniform(*_ELECTION_TIMEOUT)

    def _follow(self, term: int, now: float) -> None:
        if term > self.term:
            self.term = term
            self.vote = b""
        if self.leading:
            self._restart_election_timer(now)
        self._role = _Role.FOLLOWER
        self.leader = None

    def _campaign(self, role: _Role, now: float) -> None:
        self._role = role
        self._votes = {self.me}
        if role is _Role.CANDIDATE:
            self.term = self.term + 1
            self.vote = self.me
            self._restart_election_timer(now)
        self._request_votes(now)
        self._count_votes(now)

    def _request_votes(self, now: float) -> None:
        pre_vote = self._role is _Role.PRE_CANDIDATE
        length = len(self.log)
        request = RequestVote(self.term + pre_vote, pre_vote, length, self.log.term_at(length))
        self._outbox += [(key, request) for key in self.log.voters if key not in self._votes]
        self._ask_again = now + _ASK_AGAIN

    def _on_request_vote(self, sender: bytes, request: RequestVote, now: float) -> None:
        if self.leading or now < self._lease:
            return
        if request.term > self.term and not request.pre_vote:
            self._follow(request.term, now)
        granted = self._may_vote_for(sender, request) and self._is_new_enough(request)
        if granted and not request.pre_vote:
            self.vote = sender
            self._restart_election_timer(now)
        term = request.term if granted else self.term
        self._outbox.append((sender, VoteReply(term, request.pre_vote, granted)))

    def _may_vote_for(self, sender: bytes, request: RequestVote) -> bool:
        if request.pre_vote:
            return request.term > self.term
        return request.term == self.term and self.vote in (b"", sender)

    def _is_new_enough(self, request: RequestVote) -> bool:
        length = len(self.log)
        return (request.last_term, request.length) >= (self.log.term_at(length), length)

    def _on_vote_reply(self, sender: bytes, reply: VoteReply, now: float) -> None:
        role = _Role.PRE_CANDIDATE if reply.pre_vote else _Role.CANDIDATE
        if not reply.granted:
            if reply.term > self.term:
                self._follow(reply.term, now)
        elif self._role is role and reply.term == self.term + reply.pre_vote:
            self._votes.add(sender)
            self._count_votes(now)

    def _count_votes(self, now: float) -> None:
        if not self._is_quorum(self._votes):
            return
        if self._role is _Role.PRE_CANDIDATE:
            self._campaign(_Role.CANDIDATE, now)
        else:
            self._role = _Role.LEADER
            self.leader = self.me
            self._followers = {}
            self._held_back = []
            self.append(sync_first=True)  # a lone voter wins before it has saved its new term

    def _is_quorum(self, keys: Collection[bytes]) -> bool:
        voters = self.log.voters
        return sum(key in keys for key in voters) >= quorum(len(voters))

    def _check_quorum(self, now: float) -> None:
        silent = {key for key, f in self._followers.items() if now - f.heard > _CHECK_QUORUM}
        if not self._is_quorum(set(self.log.voters) - silent):
            self._follow(self.term, now)

    # Replication

    def _replicate(self, now: float, listeners: Collection[bytes], sendable: int) -> None:
        log = self.log
        self._followers = {
            key: self._followers.get(key) or _Follower(len(log) - 1, now)
            for key in (*log.voters, *listeners)
            if key != self.me
        }
        for key, follower in self._followers.items():
            in_flight = follower.sent - follower.matched
            has_room = in_flight < _WINDOW or not follower.matched
            is_listening = now - follower.heard < _CHECK_QUORUM
            end = sendable if has_room and is_listening else 0
            records = batch(log.records, follower.sent, end)
            more_has_settled = follower.told_settled < min(log.settled, follower.sent)
            if records or more_has_settled or now >= follower.due:
                start = follower.sent
                append = Append(self.term, start, log.term_at(start), records, log.settled)
                self._outbox.append((key, append))
                follower.sent += len(records)
                follower.told_settled = min(log.settled, follower.sent)
                follower.due = now + HEARTBEAT
        if not log.may_stand(self.me):
            self._follow(self.term, now)

    def _on_append(self, sender: bytes, append: Append, now: float) -> None:
        log = self.log
        if append.term < self.term:
            self._outbox.append((sender, Ack(self.term, False, 0)))
            return
        self._follow(append.term, now)
        self.leader = sender
        self.leader_settled = append.settled
        self._lease = now + _LEASE
        self._restart_election_timer(now)
        if append.start > len(log) or log.term_at(append.start) != append.previous_term:
            again = len(log) if append.start > len(log) else log.settled
            self._outbox.append((sender, Ack(self.term, False, again)))
            return
        log.merge(append.start, append.records)
        end = append.start + len(append.records)
        before = log.settled
        log.settled = max(before, min(append.settled, end))
        if append.records or log.settled == before:  # mere news of settling needs no answer
            self._outbox.append((sender, Ack(self.term, True, end)))

    def _on_ack(self, sender: bytes, ack: Ack, now: float) -> None:
        if ack.term > self.term and sender in self.log.voters:
            self._follow(ack.term, now)
        follower = self._followers.get(sender)
        if not (self.leading and follower and ack.term == self.term):
            return
        follower.heard = now
        length = min(ack.length, len(self.log))
        if ack.matched:
            follower.matched = max(follower.matched, length)
            follower.sent = max(follower.sent, length)
            self._settle()
        else:
            follower.sent = max(follower.matched, min(follower.sent, length))
            follower.due = now

    def _settle(self) -> None:
        log = self.log
        matched = {key: follower.matched for key, follower in self._followers.items()}
        matched[self.me] = log.synced
        lengths = sorted((matched.get(key, 0) for key in log.voters), reverse=True)
        length = lengths[quorum(len(lengths)) - 1]
        if length > log.settled and self._may_settle(length):
            log.settled = length

    def _may_settle(self, length: int) -> bool:
        return self.log.term_at(length) == self.term

    def _may_change(self) -> bool:
        return self.established and not self.log.changing

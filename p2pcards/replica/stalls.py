"""Noticing that a game cannot go on, and why."""

from dataclasses import dataclass
from typing import Literal

from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.raft import Raft, quorum

from .leader import LONGEST_JOB
from .outbox import Outbox
from .peers import AWAY, Peers
from .timekeeper import Timekeeper

#: The seconds after which a laptop that is there, but gets nothing done, has stalled the game.
_UNHELPFUL = 15.0
#: The seconds without a leader after which an election is taken to need those who are silent.
_LEADERLESS = 5.0


@dataclass(frozen=True)
class Stall:
    """Why a game cannot go on as it is, and the laptops that it lacks.

    - `missing`: they are silent, and without them there is no quorum or too few shares.
    - `differing`: the same, but they are there and hold other rules or another log.
    - `cheat`: the deal needs the shares of laptops that were caught cheating.
    - `short`: it needs the shares of laptops that have left the game.
    - `unhelpful`: they are there, but do not do their part.
    """

    cause: Literal["missing", "differing", "cheat", "short", "unhelpful"]
    laptops: tuple[bytes, ...]


@dataclass(eq=False)
class StallWatch:
    """Keeps track of how long the game has waited for a laptop.

    Waiting for a person is no stall.
    """

    _me: bytes
    _ledger: Ledger
    _raft: Raft
    _peers: Peers
    _outbox: Outbox
    _time: Timekeeper

    last_without_quorum: float = float("-inf")
    _progress: object = None
    _waiting_since: float = float("inf")
    _waiting_for: tuple[bytes, ...] = ()

    def __post_init__(self) -> None:
        self._last_with_leader = self._time.now

    def observe(self, now: float) -> None:
        if self._without_quorum(now, AWAY):
            self.last_without_quorum = now
        if self._raft.leader:
            self._last_with_leader = now
        ledger = self._ledger
        pending = self._outbox.pending
        owing = self._owing()
        progress = (ledger.steps_taken, ledger.match.timeline.ask, ledger.referee.moves_applied)
        if pending and not owing:  # then it is the leader who is slow
            owing = [self._raft.leader] if self._raft.leader else list(self._raft.log.voters)
        self._waiting_for = tuple(dict.fromkeys(key for key in owing if key != self._me))
        if progress != self._progress or not self._waiting_for:
            self._waiting_since = now
        self._waiting_since = max(self._waiting_since, self._peers.listening_since)
        self._progress = progress

    def slow(self, now: float) -> tuple[bytes, ...]:
        """The laptops that have kept the game waiting for long enough to say so."""
        return self._waiting_for if now - self._waiting_since >= AWAY else ()

    def stall(self, now: float, patience: float = AWAY) -> Stall | None:
        """`patience` is the silence after which a laptop is missing."""
        ledger = self._ledger
        if ledger.closed:
            return None
        if missing := self._without_quorum(now, patience):
            differ = any(key in self._peers.differing for key in missing)
            return Stall("differing" if differ else "missing", missing)
        # A leader that was cut off as it changed the voters may count a quorum otherwise than we
        # do. Then neither of us can be elected, although to us enough voters seem to be here.
        led = max(self._last_with_leader, self.last_without_quorum, self._peers.listening_since)
        if now - led >= _LEADERLESS and (silent := self._silent_voters(now, patience)):
            return Stall("missing", silent)
        is_up_to_date = len(ledger) >= max(self._raft.log.settled, self._raft.leader_settled)
        if is_up_to_date and ledger.end is None and (stall := self._stuck_deal()):
            return stall
        beats = (self._peers.beats.get(key) for key in self._waiting_for)
        is_working = any(heard and heard.beat.busy for heard in beats) or not is_up_to_date
        waited = now - max(self._waiting_since, self.last_without_quorum)
        if waited >= (LONGEST_JOB if is_working else _UNHELPFUL):
            return Stall("unhelpful", self._waiting_for)
        return None

    def _owing(self) -> list[bytes]:
        ledger = self._ledger
        if ledger.end is not None:
            return [key for key in ledger.roster.members if key not in ledger.signatures]
        return ledger.owing(self._time.stamp)

    def _without_quorum(self, now: float, patience: float) -> tuple[bytes, ...]:
        voters = len(self._raft.log.voters)
        silent = self._silent_voters(now, patience)
        return () if voters - len(silent) >= quorum(voters) else silent

    def _silent_voters(self, now: float, patience: float) -> tuple[bytes, ...]:
        others = (key for key in self._raft.log.voters if key != self._me)
        return tuple(key for key in others if now - self._peers.last(key) >= patience)

    def _stuck_deal(self) -> Stall | None:
        ledger = self._ledger
        if ledger.dealer.task is None or not ledger.dealer.is_stuck:
            return None
        deal = ledger.dealer.task.deal
        away = [key for key in deal.holders if key not in ledger.roster.present]
        if away == [self._me]:  # we are on our way back
            return None
        if away:
            return Stall("missing", tuple(key for key in away if key != self._me))
        if deal.culprits:
            return Stall("cheat", tuple(deal.culprits))
        return Stall("short", tuple(key for key in deal.card_keys if key in deal.left))

"""Raft's promises, for one game."""

from p2pcards.formats.spec import GameSpec
from p2pcards.replica.disk import MemoryDisk
from p2pcards.replica.replica import Replica
from p2pcards_protocol.raft import Record, quorum


class ViolationError(Exception):
    """A promise was broken."""


class RaftChecks:
    """Holds the one settled log that all replicas of a game must share."""

    def __init__(self, spec: GameSpec) -> None:
        self.settled: list[Record] = []
        self.disks: dict[bytes, MemoryDisk] = {}  #: By their laptops' keys.
        self._voters = {member.key for member in spec.members}
        self._leaders: dict[int, bytes] = {}
        self._seen: dict[Replica, int] = {}

    def inspect(self, replica: Replica, name: str) -> None:
        raft = replica.raft
        log = raft.log
        if raft.leading and self._leaders.setdefault(raft.term, raft.me) != raft.me:
            raise ViolationError(f"term {raft.term} has two leaders")
        for place in range(self._seen.get(replica, 0), log.settled):
            if place == len(self.settled):
                self._check_disks(log.records[place:])
                self._settle(log.records[place])
            elif log.records[place] != self.settled[place]:
                raise ViolationError(f"{name} settled another record at {place}")
        self._seen[replica] = log.settled
        last = len(self.settled) - 1
        is_newest = raft.leading and raft.term == max(self._leaders)
        if is_newest and log.records[last : last + 1] != self.settled[-1:] and self.settled:
            raise ViolationError(f"{name} leads without a record that was settled")

    def _check_disks(self, unsettled: list[Record]) -> None:
        """The first record was settled by the voters before it, or by those of a later record."""
        record = unsettled[0]
        place = len(self.settled)
        copies = {key: disk.records[place : place + 1] for key, disk in self.disks.items()}
        holders = {key for key, copy in copies.items() if copy == [record]}
        memberships = [self._voters, *(set(each.voters) for each in unsettled if each.voters)]
        if not any(len(holders & voters) >= quorum(len(voters)) for voters in memberships):
            raise ViolationError(f"record {place} settled before a quorum had synced it")

    def _settle(self, record: Record) -> None:
        self.settled.append(record)
        if record.voters:
            if len(self._voters ^ set(record.voters)) > 1:
                raise ViolationError("a quorum of the new voters need not meet one of the old")
            self._voters = set(record.voters)

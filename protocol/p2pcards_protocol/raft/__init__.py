"""Which entries count: Raft, as in Ongaro's thesis, with no snapshots."""

from .log import Log, quorum
from .messages import Ack, Append, Ballot, Canvass, RaftMessage, Record
from .node import HEARTBEAT, Raft

__all__ = [
    "HEARTBEAT",
    "Ack",
    "Append",
    "Ballot",
    "Canvass",
    "Log",
    "Raft",
    "RaftMessage",
    "Record",
    "quorum",
]

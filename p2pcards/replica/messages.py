"""What the members of one game send each other, besides Raft's own messages."""

from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.raft import RaftMessage, Record
from p2pcards_protocol.raft.messages import Voters
from p2pcards_protocol.wire import Count, Hash, Message


class Beat(Message, frozen=True, tag="Beat"):
    """A sign of life, sent to everyone."""

    length: Count  #: Of the ledger.
    hash: Hash
    rules: Hash  #: The fingerprint of the sender's copy of the packs.
    stamp: Stamp
    sure: bool  #: Whether the sender trusts its race clock.
    busy: bool  #: Whether it is doing slow work for the game, such as a shuffle.
    closed: bool
    voters: Voters
    ignores: Voters  #: The laptops whose logs it has found to differ from its own.


class Propose(Message, frozen=True, tag="Propose"):
    """The sender's signed entries, for the leader to append."""

    entries: tuple[bytes, ...]


class Settled(Message, frozen=True, tag="Settled"):
    """The last records of a closed game, for a laptop that missed them.

    Raft cannot bring them, because the others may have left, and with them the quorum.
    """

    start: Count
    records: tuple[Record, ...]


GameMessage = RaftMessage | Beat | Propose | Settled
#: A message, and whom it is for. None is everyone.
Post = tuple[bytes | None, GameMessage]

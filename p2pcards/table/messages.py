"""All that the laptops at a table send each other."""

from p2pcards.replica.messages import GameMessage
from p2pcards.room.admissions import Admissions
from p2pcards.room.here import Here
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import Count, Hash, Message


class Invite(Message, frozen=True, tag="Invite"):
    """The spec of a game that the sender wants to start. Its members store it, and say so."""

    format: Count
    spec: bytes


class Announce(Message, frozen=True, tag="Announce"):
    """The spec of a game that has begun. It is sent to whoever is not in it."""

    format: Count
    spec: bytes


class InGame(Message, frozen=True, tag="InGame"):
    """A message for the replica of one game."""

    game: Hash
    message: GameMessage


class Fetch(Message, frozen=True, tag="Fetch"):
    """Asks for the log of an ancestor of the current game, from `start` on."""

    game: Hash
    start: Count


class Fetched(Message, frozen=True, tag="Fetched"):
    """The answer to a `Fetch`."""

    format: Count
    spec: bytes
    start: Count
    records: tuple[Record, ...]


TableMessage = Here | Admissions | Invite | Announce | InGame | Fetch | Fetched

#: A message, and whom it is for. None is everyone.
TablePost = tuple[bytes | None, TableMessage]

"""What Raft stores and sends. Places in the log are lengths: 0 is before the first record."""

from typing import Annotated

from msgspec import Meta

from ..wire import Count, Fields, Key, Message

Voters = Annotated[tuple[Key, ...], Meta(max_length=32)]


class Record(Fields, frozen=True):
    term: Count
    payload: bytes = b""
    voters: Voters = ()  #: If any, the new membership. It holds as soon as it is in a log.


class Canvass(Message, frozen=True):
    term: Count
    trial: bool  #: A pre-vote, which changes nothing on either side.
    length: Count
    last_term: Count


class Ballot(Message, frozen=True):
    term: Count
    trial: bool
    granted: bool


class Append(Message, frozen=True):
    term: Count
    start: Count
    previous_term: Count
    records: tuple[Record, ...]
    settled: Count


class Ack(Message, frozen=True):
    term: Count
    matched: bool
    length: Count  #: How much matches, or else where to try again.


RaftMessage = Canvass | Ballot | Append | Ack

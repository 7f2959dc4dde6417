"""What a replica has lately heard from the other laptops. None of it is settled.

A laptop may turn out to hold another log or other rules than this one. The two then ignore each
other, and whichever is the odd one out stops.
"""

from dataclasses import dataclass
from typing import Literal

from p2pcards.errors import UserError
from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.raft import Log, quorum

from .messages import Beat

#: The seconds of silence, or of owing a reply, after which a laptop is away.
AWAY = 2.0
MAX_PEERS = 64

Difference = Literal["log", "rules"]


@dataclass(frozen=True, slots=True)
class Heard:
    """A laptop's latest beat, and when it came."""

    beat: Beat
    at: float


class Peers:
    """When each laptop was last heard, and whether it plays the same game as this one.

    A laptop is listened to only while its latest beat agrees with us. One that differs counts as
    silent, so it can harm nobody but itself.
    """

    def __init__(self, now: float) -> None:
        self.beats: dict[bytes, Heard] = {}  #: Of those that agree.
        self.differing: dict[bytes, tuple[Difference, Heard]] = {}
        self.listening_since = now
        self._heard: dict[bytes, float] = {}

    def hear(self, key: bytes, now: float) -> None:
        if key in self.beats:
            self._heard[key] = now

    def hear_beat(self, key: bytes, beat: Beat, difference: Difference | None, now: float) -> None:
        self._forget(key)
        if len(self.beats) + len(self.differing) >= MAX_PEERS:
            self._forget(min((*self.differing, *self.beats), key=self.last))
        if difference:
            self.differing[key] = (difference, Heard(beat, now))
        else:
            self.beats[key] = Heard(beat, now)
            self._heard[key] = now

    def last(self, key: bytes) -> float:
        """When a laptop was last heard. Time in which we were not listening does not count."""
        return max(self._heard.get(key, self.listening_since), self.listening_since)

    def alive(self, now: float) -> list[bytes]:
        return [key for key, at in self._heard.items() if now - at < AWAY]

    def _forget(self, key: bytes) -> None:
        for known in (self.beats, self.differing, self._heard):
            known.pop(key, None)


class OtherLogError(UserError):
    """This laptop's log is not the table's, so its file is of no more use there."""


def difference(beat: Beat, me: bytes, ledger: Ledger, rules: bytes) -> Difference | None:
    """How the sender of a beat differs from this laptop, if it does.

    Only the laptop with the longer log can compare the two. It tells the other through `ignores`.
    """
    if beat.rules != rules:
        return "rules"
    return "log" if ledger.differs(beat.length, beat.hash) or me in beat.ignores else None


def reason_to_stop(
    peers: Peers, ledger: Ledger, log: Log, now: float, *, has_just_come: bool
) -> UserError | None:
    """Why this laptop should leave the game, if it is the odd one out.

    It is if a quorum differs from it. It also is if it has only just come, and the others, who
    were playing, cannot form a quorum while it disagrees.
    """
    differing = {
        key: (kind, heard.beat)
        for key, (kind, heard) in peers.differing.items()
        if key in log.voters and now - heard.at < AWAY and not heard.beat.closed
    }
    needed = quorum(len(log.voters))
    were_playing = any(beat.sure for _, beat in differing.values())
    is_blocked = has_just_come and were_playing and len(log.voters) - len(differing) < needed
    if len(differing) < needed and not is_blocked:
        return None
    names = [ledger.roster.names.get(key, "?") for key in differing]
    if any(kind == "rules" for kind, _ in differing.values()):
        return UserError(
            "This laptop's copy of the game's rules is not the one that {names} play by. Install"
            " the same version here, and run: p2pcards resume",
            names=names,
        )
    return OtherLogError(
        "This laptop's record of the game differs from that of {names}, so its file may be"
        " damaged. Join their table again, and ask for your seat in the menu.",
        names=names,
    )

"""This laptop's race clock, and when it can be trusted.

A stamp says how long a player took, so time spent asleep or switched off has to count. But in
sleep, some systems' clocks stop and others run on. So the clock is checked against the others':

- After a restart or a gap between steps, this laptop is *unsure*. It stamps nothing until it has
  heard enough fresh beats, and sets its clock by them.
- A clock that stopped shows no gap. Then the others' beats run far ahead, and it jumps to them.

Small differences are left alone. They are the delays of the links, which stamps are there to hide.
"""

from dataclasses import dataclass

from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.lamport import RaceClock, Stamp
from p2pcards_protocol.raft import Raft, quorum

from .messages import Beat
from .peers import Peers

#: A replica steps twice a second. More seconds than this between two steps are a gap.
_GAP = 1.5
#: No link's delay explains a difference between two clocks of more milliseconds than this.
_FAR_MS = 2000
#: A beat that is older than this many seconds no longer tells the time.
_FRESH = 1.0


@dataclass(eq=False)
class Timekeeper:
    """Restarts the race clock at each ask, stops it during a pause, and mends it after sleep."""

    _me: bytes
    _ledger: Ledger
    _raft: Raft
    _peers: Peers
    floor: Stamp  #: The last stamp that this laptop signed.
    now: float

    _halts_when_sure: int = 0

    def __post_init__(self) -> None:
        self.is_sure = not self._raft.log.records
        self._clock = RaceClock(self.now, self.floor)

    @property
    def stamp(self) -> Stamp:
        return self._clock.read(self.now)

    def stamp_at(self, now: float) -> Stamp:
        return self._clock.read(now)

    def when(self, stamp: Stamp) -> float:
        """The time at which the clock will show a stamp."""
        return self._clock.when(stamp)

    def advance(self, now: float) -> None:
        """Everything that reaches a replica from outside passes through here first."""
        if now - self.now > _GAP:
            self.is_sure = False
            self._peers.listening_since = now
        self.now = now

    def keep_time(self, *, caught_up: bool) -> None:
        ledger = self._ledger
        self._clock.reach(Stamp(ledger.match.timeline.ask, 0), self.now)
        self._clock.run(not ledger.is_halted, self.now)
        beats = self._fresh_beats()
        if theirs := self._their_time(beats):
            self._follow(theirs)
        if not self.is_sure and caught_up and self._has_heard_enough(beats):
            self.is_sure = True
        if self.is_sure:
            self._halts_when_sure = ledger.halts

    def _fresh_beats(self) -> dict[bytes, tuple[Beat, float]]:
        """The beats of the game's laptops, each with its age."""
        since = max(self.now - _FRESH, self._peers.listening_since)
        roster = self._ledger.roster
        return {
            key: (heard.beat, self.now - heard.at)
            for key, heard in self._peers.beats.items()
            if heard.at >= since and (key in roster.card_keys or key in self._raft.log.voters)
        }

    def _their_time(self, beats: dict[bytes, tuple[Beat, float]]) -> Stamp | None:
        """The latest time on the others' clocks. An unsure clock counts only if all are unsure."""
        ask = self._ledger.match.timeline.ask
        all_are_unsure = not (self.is_sure or any(beat.sure for beat, _ in beats.values()))
        is_running = not self._ledger.is_halted
        times = [
            Stamp(ask, beat.stamp.ms + (round(1000 * age) if is_running else 0))
            for beat, age in beats.values()
            if beat.stamp.ask == ask and (beat.sure or all_are_unsure)
        ]
        return max(times, default=None)

    def _follow(self, theirs: Stamp) -> None:
        roster = self._ledger.roster
        behind = theirs.ms - self.stamp.ms
        is_away = self._me in roster.card_keys and self._me not in roster.present
        missed_a_pause = not self.is_sure and self._ledger.halts != self._halts_when_sure
        if missed_a_pause and -behind > _FAR_MS:  # our clock ran on while theirs stood still
            self._clock.set(max(theirs, self.floor), self.now)
        elif is_away or not self.is_sure or behind > _FAR_MS:
            self._clock.reach(theirs, self.now)

    def _has_heard_enough(self, beats: dict[bytes, tuple[Beat, float]]) -> bool:
        """Whether we can be sure of the time: we have heard a leader that is, or else a quorum."""
        leader = self._raft.leader
        voters = self._raft.log.voters
        if leader in beats and beats[leader][0].sure:
            return len(self._ledger) >= beats[leader][0].length
        heard = [key for key in voters if key in beats or key == self._me]
        longest = max((beat.length for beat, _ in beats.values()), default=0)
        is_up_to_date = len(self._ledger) >= longest or self._raft.established
        return leader is not None and is_up_to_date and len(heard) >= quorum(len(voters))

"""Who is in a game, who is there, and who plays which seat. A pure function of the settled log."""

from p2pcards.engine.inputs import Presence
from p2pcards_protocol.raft import quorum
from p2pcards_protocol.sealed.group import is_point

from .bodies import Join, Motion
from .charter import Charter, free_name

MAX_HOPEFULS = 16


class Roster:
    def __init__(self, charter: Charter) -> None:
        #: The members, in seating order.
        self.locks = {player.key: player.lock for player in charter.players}
        self.names = {player.key: player.name for player in charter.players}
        self.owners: list[bytes | None] = [*self.locks, *(None for _ in charter.bots)]
        self.present = list(self.locks)
        self.lent: set[bytes] = set()
        self.gone: set[bytes] = set()
        self.leaving: list[bytes] = []
        self.hopefuls: dict[bytes, Join] = {}
        self.motions: dict[Motion, list[bytes]] = {}
        self._host = self.present[0]
        self._taken = list(charter.names)

    @property
    def quorum(self) -> int:
        return quorum(len(self.locks))

    @property
    def next_to_leave(self) -> bytes | None:
        """Members leave one at a time, or two might publish shares where one is enough."""
        return self.leaving[0] if self.leaving and len(self.locks) > 1 else None

    def seat_of(self, key: bytes) -> int | None:
        return self.owners.index(key) if key in self.locks and key not in self.gone else None

    def driver(self, seat: int) -> bytes:
        owner = self.owners[seat]
        return self._host if owner is None or owner in self.lent or owner in self.gone else owner

    def presence(self, seat: int) -> Presence:
        owner = self.owners[seat]
        if owner in self.gone:
            return Presence.GONE
        if owner in self.lent:
            return Presence.LENT
        return Presence.HERE if owner is None or owner in self.present else Presence.AWAY

    def away(self, key: bytes) -> None:
        self.hopefuls.pop(key, None)
        self.present = [member for member in self.present if member != key]
        self._find_host()

    def back(self, key: bytes) -> None:
        self.present = [m for m in self.locks if m in self.present or m == key]
        self.lent.discard(key)
        self.motions = {m: votes for m, votes in self.motions.items() if m.target != key}
        self._find_host()

    def leave(self, key: bytes) -> None:
        if key not in self.leaving:
            self.leaving.append(key)
        self._see_off(key)

    def remove(self, key: bytes) -> None:
        del self.locks[key]
        self.leaving = [member for member in self.leaving if member != key]
        self.away(key)

    def vote(self, key: bytes, motion: Motion) -> bool:
        """Count a vote, and say whether it carries the motion."""
        valid = not motion.target if motion.kind == "stop" else self._is_seated(motion.target)
        if not valid or key in self.motions.setdefault(motion, []):
            return False
        self.motions[motion].append(key)
        if sum(voter in self.locks for voter in self.motions[motion]) < self.quorum:
            return False
        del self.motions[motion]
        if motion.kind == "lend":
            self.lent.add(motion.target)
            self._find_host()
        elif motion.kind == "drop":
            self._see_off(motion.target)
        return True

    def may_join(self, key: bytes) -> bool:
        return key not in self.names and len(self.hopefuls) < MAX_HOPEFULS

    def join(self, key: bytes, join: Join) -> None:
        if self.may_join(key) and is_point(join.lock):
            self.hopefuls[key] = join

    def between_deals(self, room: int) -> tuple[str, ...]:
        """Remove those who have no seat any more, and seat latecomers. Returns their names."""
        for key in [member for member in self.locks if member in self.gone]:
            if len(self.locks) > 1:
                self.remove(key)
        seated = list(self.hopefuls)[:room]
        for key in seated:
            join = self.hopefuls.pop(key)
            self.locks[key], self.names[key] = join.lock, free_name(join.name, self._taken)
            self._taken.append(self.names[key])
            self.owners.append(key)
            self.present.append(key)
        self._find_host()
        return tuple(self.names[key] for key in seated)

    def _is_seated(self, key: bytes) -> bool:
        return self.seat_of(key) is not None

    def _see_off(self, key: bytes) -> None:
        self.gone.add(key)
        self.motions = {m: votes for m, votes in self.motions.items() if m.target != key}
        self._find_host()

    def _find_host(self) -> None:
        """The bots move only when they must, because their new laptop learns their cards."""
        fit = [member for member in self.present if member not in self.gone] or self.present
        if self._host not in (fit or self.locks):
            self._host = (fit or list(self.locks))[0]

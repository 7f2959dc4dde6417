"""What to do about a game that other laptops at this table are playing.

After a split, a table can have several games at once. A laptop changes over by itself only if it
loses nothing by that. Otherwise its player is offered the change, and both games stand.
"""

from p2pcards.formats.spec import GameSpec
from p2pcards.replica.replica import Replica
from p2pcards.room.here import Here
from p2pcards.room.waiting_room import GONE

#: If our game had no quorum within this many seconds, the others may have gone on without us.
_LATELY = 5.0
#: Changing over may lose this many records. They can be no more than the leader's own notes, or one
#: move that the others never heard of.
_FEW_RECORDS = 12
_MAX_KNOWN = 16


class OtherGames:
    """The specs that others have announced, judged against this laptop's current game."""

    def __init__(self) -> None:
        self._specs: dict[bytes, GameSpec] = {}
        self._deserted_since = float("inf")
        self._running_since: dict[bytes, float] = {}

    def learn(self, spec: GameSpec) -> None:
        self._specs[spec.id] = spec
        if len(self._specs) > _MAX_KNOWN:
            del self._specs[next(iter(self._specs))]

    def offer(self, replica: Replica, present: dict[bytes, Here], now: float) -> GameSpec | None:
        """A running game to offer: the one that ours went on from, or any if ours is stalled."""
        running = self._running(replica, present)
        self._running_since = {s.id: self._running_since.get(s.id, now) for s in running}
        is_stalled = replica.stalls.stall(now) is not None
        for spec in running:
            # A laptop that has just woken up has yet to notice that its game is stalled.
            is_steady = now - self._running_since[spec.id] >= GONE
            if is_steady and (is_stalled or replica.spec.descends_from(spec.id)):
                return spec
        return None

    def _running(self, replica: Replica, present: dict[bytes, Here]) -> list[GameSpec]:
        """The other games, no older than ours, that our game's players say are running."""
        mine = replica.spec
        games = (here.game for key, here in present.items() if _is_player(key, replica))
        ids = (game.id for game in games if game and game.playing and game.standstill is None)
        specs = (self._specs[id] for id in ids if id in self._specs and id != mine.id)
        return [spec for spec in specs if spec.number >= mine.number]

    def is_deserted(self, replica: Replica, present: dict[bytes, Here], now: float) -> bool:
        """Whether those whom our game waits for have finished with it, and cannot send its end."""
        stall = replica.stalls.stall(now)
        mine = replica.spec
        never_began = not len(replica.ledger) and not mine.ancestors

        def has_moved_on(here: Here) -> bool:
            game = here.game
            if game and game.id == mine.id:
                return not game.playing
            if game and (game.number > mine.number or (game.number == mine.number and never_began)):
                return True
            return bool(here.room and here.room.games >= mine.number)

        missing = [present[key] for key in stall.laptops if key in present] if stall else []
        if not any(map(has_moved_on, missing)):
            self._deserted_since = float("inf")
            return False
        self._deserted_since = min(self._deserted_since, now)
        return now - self._deserted_since >= GONE


def went_on_without_us(spec: GameSpec, announcer: bytes, replica: Replica, now: float) -> bool:
    """Whether a game went on from ours at about where ours stands, so that we lose nothing."""
    ledger = replica.ledger
    fork = next((each for each in spec.ancestors if each.id == ledger.id), None)
    if fork is None or not _is_player(announcer, replica):
        return False
    could_not_hear = max(replica.stalls.last_without_quorum, replica.peers.listening_since)
    was_out_of_touch = now - could_not_hear < _LATELY or replica.stalls.stall(now) is not None
    return was_out_of_touch and len(ledger) <= fork.length + _FEW_RECORDS


def _is_player(laptop: bytes, replica: Replica) -> bool:
    """Whether a laptop has been in our game. Only such a laptop can call us away from it."""
    roster = replica.ledger.roster
    return laptop in roster.names or bool(roster.served_by(laptop))

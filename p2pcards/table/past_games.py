"""The logs of games that this laptop no longer plays, for those who missed them.

Someone who slept through a game's end is sent the rest of it. Someone whose game went on from
another needs that one's log too, so that it is saved as one game.
"""

from dataclasses import dataclass
from functools import reduce

from p2pcards.formats.spec import Ancestor, GamePart, GameSpec
from p2pcards.formats.versions import read_spec
from p2pcards.gamelog.ledger import next_hash
from p2pcards.replica.messages import Beat, Settled
from p2pcards_protocol.raft import Record
from p2pcards_protocol.raft.log import batch

from .messages import Fetch, Fetched, InGame, TablePost

_MAX_CLOSED = 16


@dataclass(eq=False)
class _PastGame:
    """Settled records. A game that was closed also has the beat that says so."""

    spec: GameSpec
    records: list[Record]
    last_beat: Beat | None = None


class PastGames:
    """Logs by their game's id. They are kept in memory, for this stay at the table."""

    def __init__(self) -> None:
        self._games: dict[bytes, _PastGame] = {}
        self._complete: dict[Ancestor, GamePart] = {}

    def keep(self, spec: GameSpec, records: list[Record], last_beat: Beat | None = None) -> None:
        known = self._games.get(spec.id)
        if known is None or len(records) >= len(known.records):
            self._games[spec.id] = _PastGame(spec, records, last_beat)
        closed = [id for id, game in self._games.items() if game.last_beat]
        for id in closed[:-_MAX_CLOSED]:
            del self._games[id]

    def closed_descendant(self, game: bytes) -> GameSpec | None:
        """A game that went on from this one, and was played to its end."""
        closed = (past.spec for past in self._games.values() if past.last_beat)
        return next((spec for spec in closed if spec.descends_from(game)), None)

    def answer_beat(self, sender: bytes, game: bytes, beat: Beat) -> list[TablePost]:
        past = self._games.get(game)
        if past is None or past.last_beat is None or beat.closed:
            return []
        posts: list[TablePost] = [(sender, InGame(game, past.last_beat))]
        if not beat.busy and (records := batch(past.records, beat.length)):
            posts.append((sender, InGame(game, Settled(beat.length, records))))
        return posts

    # Ancestors

    def parts(self, spec: GameSpec) -> tuple[GamePart, ...]:
        """Those of a game's ancestors that this laptop has in full."""
        found = (self._part(ancestor) for ancestor in spec.ancestors)
        return tuple(part for part in found if part)

    def wanted(self, spec: GameSpec) -> list[Fetch]:
        lacking = [ancestor.id for ancestor in spec.ancestors if not self._part(ancestor)]
        held = {id: len(past.records) for id, past in self._games.items()}
        return [Fetch(id, held.get(id, 0)) for id in lacking]

    def answer_fetch(self, fetch: Fetch) -> Fetched | None:
        past = self._games.get(fetch.game)
        records = batch(past.records, fetch.start) if past else ()
        if past is None or (fetch.start and not records):
            return None
        return Fetched(past.spec.format, past.spec.data, fetch.start, records)

    def take(self, fetched: Fetched, current: GameSpec) -> None:
        """Raises `WireError`."""
        spec = read_spec(fetched.format, fetched.spec)
        ancestor = next((each for each in current.ancestors if each.id == spec.id), None)
        if ancestor is None or ancestor in self._complete:
            return
        past = self._games.setdefault(spec.id, _PastGame(spec, []))
        if fetched.start == len(past.records) < ancestor.length:
            past.records += fetched.records

    def _part(self, ancestor: Ancestor) -> GamePart | None:
        past = self._games.get(ancestor.id)
        if ancestor not in self._complete and past and len(past.records) >= ancestor.length:
            records = tuple(past.records[: ancestor.length])
            if reduce(next_hash, records, ancestor.id) == ancestor.hash:
                self._complete[ancestor] = GamePart(past.spec, records)
            else:
                past.records = []  # someone sent us another log, so we ask again
        return self._complete.get(ancestor)

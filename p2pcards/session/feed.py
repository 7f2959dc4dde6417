"""The events that one person is told, and how they are gathered from a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import trio

from p2pcards.language import Phrase
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState

from .snapshot import (
    ChatLine,
    GameSnapshot,
    GameStarted,
    Happening,
    Notice,
    Refusal,
    TableSnapshot,
)


@dataclass
class Feed:
    """One person's events. The list only grows, so each reader can keep its own place in it."""

    events: list[Happening] = field(default_factory=list)
    first_at_table: int = 0  #: The place of the first event since the person last sat down.
    #: It is set, and then replaced, when there is a new event or a new snapshot.
    changed: trio.Event = field(default_factory=trio.Event)

    def publish(self, *events: Happening) -> None:
        self.events += events
        self.changed.set()
        self.changed = trio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.changed.wait()


@dataclass
class NewsReader:
    """Remembers how far a table's chat, notices and game have been read for one person."""

    table: TableState
    person: LocalPerson
    _notices_read: int = field(init=False)
    _chat_read: int = 0
    _replica: Replica | None = None
    _events_read: int = 0
    _refusals_read: int = 0
    _failures_read: int = 0

    def __post_init__(self) -> None:
        self._notices_read = len(self.table.changes.notices)

    def news(self, before: TableSnapshot, now: TableSnapshot) -> Iterator[Happening]:
        """What has happened between two snapshots. All of it must be taken."""
        table = self.table
        yield from (ChatLine(line.name, line.text) for line in table.chat.since(self._chat_read))
        self._chat_read = table.chat.count
        yield from map(Notice, (*table.changes.notices[self._notices_read :], *self.person.notices))
        self._notices_read = len(table.changes.notices)
        self.person.notices.clear()
        yield from (knock for knock in now.knocks if knock not in before.knocks)
        if table.replica and now.game:
            is_same_game = table.replica is self._replica
            if not is_same_game:
                yield self._begin(table.replica, now.game)
            yield from self._from_log(table.replica)
            yield from _new_in(now.game, before.game if is_same_game else None)

    def _begin(self, replica: Replica, game: GameSnapshot) -> GameStarted:
        self._replica = replica
        self._events_read = self._failures_read = 0
        self._refusals_read = len(replica.refusals)
        going_on = Phrase("The game goes on from the same scores, with a new deal.")
        return GameStarted(
            game.info, replica.spec.names, going_on if replica.spec.ancestors else None
        )

    def _from_log(self, replica: Replica) -> Iterator[Happening]:
        seat = replica.seat_of(self.person)
        event_log = replica.ledger.match.event_log
        yield from event_log.heard_by(seat, self._events_read)
        self._events_read = len(event_log)
        refusals = replica.refusals[self._refusals_read :]
        self._refusals_read += len(refusals)
        yield from (Refusal(each.why) for each in refusals if each.seat in (seat, None))
        failures = replica.bots.failures[self._failures_read :]
        self._failures_read += len(failures)
        # A bot's error names a file on this laptop, which a guest should not see.
        for name, crash in failures if self.person.owns_laptop else ():
            yield Notice(
                Phrase(
                    "The bot for {name} failed, and moved at random: {error}",
                    name=name,
                    error=str(crash),
                )
            )


def _new_in(game: GameSnapshot, before: GameSnapshot | None) -> Iterator[Happening]:
    """The motions that have been made since an earlier snapshot, and the outcome if it is new."""
    known = [motion.agree for motion in before.motions] if before else []
    yield from (motion for motion in game.motions if motion.agree not in known)
    if game.outcome and not (before and before.outcome):
        yield game.outcome

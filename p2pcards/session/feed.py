"""Gathering what happens at a table into one list for one person."""

from p2pcards.errors import sentence
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState

from .door_commands import open_knocks
from .events import GameStarted, Notice, Refusal, TableEvent
from .game_info import game_info
from .game_snapshot import outcome
from .motions import open_motions
from .snapshot import OpenKnock, OpenMotion


class EventFeed:
    """The list only grows, so any number of readers can each keep their own place in it."""

    def __init__(self, table: TableState, person: LocalPerson) -> None:
        self.events: list[TableEvent] = []
        self._table = table
        self._person = person
        self._chat_read = 0
        self._notices_read = len(table.changes.notices)
        self._knocks: tuple[OpenKnock, ...] = ()
        self._game: _GameReader | None = None

    def gather(self) -> None:
        table = self._table
        self.events += table.chat.since(self._chat_read)
        self._chat_read = table.chat.count
        self.events += map(Notice, table.changes.notices[self._notices_read :])
        self._notices_read = len(table.changes.notices)
        self.events += map(Notice, self._person.notices)
        self._person.notices.clear()
        knocks = open_knocks(table, self._person)
        self.events += (knock for knock in knocks if knock not in self._knocks)
        self._knocks = knocks
        if table.replica is None:
            return
        if self._game is None or self._game.replica is not table.replica:
            self._game = _GameReader(table, table.replica, self._person)
            spec = table.replica.spec
            info = game_info(table.replica.rulebook)
            self.events.append(GameStarted(info, spec.names, goes_on=bool(spec.ancestors)))
        self.events += self._game.news()


class _GameReader:
    """How far one game has been read."""

    def __init__(self, table: TableState, replica: Replica, person: LocalPerson) -> None:
        self.replica = replica
        self._table = table
        self._person = person
        self._events_read = 0
        self._refusals_read = len(replica.folder.refusals)
        self._failures_read = 0
        self._motions: tuple[OpenMotion, ...] = ()
        self._is_over = False

    def news(self) -> list[TableEvent]:
        replica = self.replica
        seat = replica.seat_of(self._person)
        event_log = replica.ledger.match.event_log
        news: list[TableEvent] = [*event_log.heard_by(seat, self._events_read)]
        self._events_read = len(event_log)
        for refused in replica.folder.refusals[self._refusals_read :]:
            if refused.seat in (seat, None):
                news.append(Refusal(refused.why))
        self._refusals_read = len(replica.folder.refusals)
        news += self._bot_failures()
        motions = open_motions(self._table, replica, self._person)
        news += (motion for motion in motions if motion not in self._motions)
        self._motions = motions
        if self._table.games.archived and not self._is_over:
            self._is_over = True
            news.append(outcome(self._table.games, replica))
        return news

    def _bot_failures(self) -> list[Notice]:
        failures = self.replica.bots.failures[self._failures_read :]
        self._failures_read += len(failures)
        if self._person.is_guest:  # the error names a file on this laptop
            return []
        return [
            Notice(
                sentence(
                    "The bot for {name} failed, and moved at random: {error}",
                    name=name,
                    error=str(crash),
                )
            )
            for name, crash in failures
        ]

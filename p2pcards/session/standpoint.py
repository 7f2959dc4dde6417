"""Where a person stands at a table, and so what they may do.

The snapshot offers by these rules, and the handler refuses by the same ones.
"""

from dataclasses import dataclass
from functools import cached_property

from p2pcards.formats.bodies import Motion
from p2pcards.gamelog.roster import SeatRecord
from p2pcards.replica.people import LocalPerson
from p2pcards.replica.replica import Replica
from p2pcards.table.table_state import TableState

#: The seconds for which someone must be away before the menu offers to go on without them.
_DROP_AFTER = 60


def runs_room(table: TableState, person: LocalPerson) -> bool:
    """Whether a person sets the waiting room up, and starts the game.

    The owner of the keeper's laptop does. If they do not play, so does their first guest who is
    there.
    """
    there = [player for player in table.people.players if player.connected]
    return table.waiting_room.is_keeper and (person.owns_laptop or there[:1] == [person])


def minds_door(table: TableState, person: LocalPerson) -> bool:
    """Whether a person may answer knocks: a laptop's owner or a player may, but no watcher."""
    if person.owns_laptop:
        return bool(table.people.name)
    if replica := table.games.current:
        return replica.seat_of(person) is not None
    return person in table.people.players


def watchers(table: TableState) -> dict[bytes, str]:
    """The names of those who see the table and do not play, by their ids.

    A laptop that only serves its guests does not count as a watcher.
    """
    room = table.room
    if room is None:
        return {}
    if replica := table.games.current:
        busy = {seat.person for seat in replica.ledger.roster.remaining_seats}
    else:
        busy = {player.person for player in room.players}
    busy.update(each.key for each in room.attendees if each.can_play and not each.plays)
    return {id: name for id, name in room.names.items() if id not in busy}


def removable(
    table: TableState, person: LocalPerson, watching: dict[bytes, str]
) -> dict[bytes, str]:
    """The names of those whom a person may put out, by their ids. For a player it takes a vote."""
    room = table.room
    replica = table.games.current
    if room is None or table.solo or not minds_door(table, person):
        return {}
    others = dict(room.names if replica is None and runs_room(table, person) else watching)
    others.pop(table.identity.key, None)  # a guest cannot do without their own laptop
    if replica:
        roster = replica.ledger.roster
        others = {id: name for id, name in others.items() if id not in roster.card_keys}
        if replica.seat_of(person) is not None:
            others |= {seat.person: seat.name for seat in roster.person_seats}
    others.pop(person.id, None)
    return others


@dataclass
class Standpoint:
    """One person in one game, at one moment."""

    table: TableState
    replica: Replica
    person: LocalPerson
    now: float

    def __post_init__(self) -> None:
        self.ledger = self.replica.ledger
        self.roster = self.ledger.roster
        self.motions = self.ledger.membership.motions
        self.seat = self.replica.seat_of(self.person)  #: Its number, if the person has one.

    @property
    def is_seat_lent(self) -> bool:
        return self.seat is not None and self.roster.seats[self.seat].lent

    @property
    def has_a_vote(self) -> bool:
        """The players vote. While none of them is there, the owners of the game's laptops do."""
        owns_a_member = self.person.owns_laptop and self.replica.key in self.roster.card_keys
        return self.seat is not None or (owns_a_member and self.ledger.referee.is_deserted)

    @property
    def own_motions(self) -> list[Motion]:
        """The open motions that the person has voted for."""
        return [motion for motion, ids in self.motions.votes.items() if self.person.id in ids]

    @property
    def unanswered(self) -> list[Motion]:
        """The open motions that wait for the person's yes or no."""
        return [
            motion
            for motion, voters in self.motions.votes.items()
            if self.has_a_vote
            and self.person.id not in (*voters, *self.motions.against.get(motion, ()))
            and motion not in self.person.put_off
            and motion != Motion("drop", self.person.id)
        ]

    @property
    def claimable(self) -> list[SeatRecord]:
        """The seats of absent players that the person could ask for, having none of their own."""
        is_seatless = self.roster.find(self.person.id) is None
        may_claim = is_seatless and self.person in self.table.people.players
        return self.replica.applications.claimable if may_claim else []

    @cached_property
    def droppable(self) -> list[str]:
        """The names of those who have been away for long, or whose laptop has cheated."""
        if self.seat is None:
            return []
        suspects = [key for key in self.ledger.suspects if key != self.replica.key]
        vacant_since = self.replica.attendance.vacant_since
        long_away = [seat for seat, at in vacant_since.items() if self.now - at >= _DROP_AFTER]
        seats = self.roster.remaining_seats
        return [seat.name for seat in seats if seat in long_away or seat.laptop in suspects]

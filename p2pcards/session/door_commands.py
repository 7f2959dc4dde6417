"""Letting people in at a table, and putting them out."""

from p2pcards.errors import UserError, sentence
from p2pcards.replica.people import LocalPerson
from p2pcards.room.door import Knock
from p2pcards.table.table_state import TableState

from .room_commands import may_run_room
from .snapshot import OpenKnock


def minds_door(table: TableState, person: LocalPerson) -> bool:
    """Whether a person may answer knocks: a laptop's owner or a player, but no watcher."""
    if not person.is_guest:
        return bool(table.people.name)
    if replica := table.games.current:
        return replica.seat_of(person) is not None
    return person in table.people.players


def open_knocks(table: TableState, person: LocalPerson) -> tuple[OpenKnock, ...]:
    knocks = table.door.knocks
    return tuple(map(_described, knocks)) if knocks and minds_door(table, person) else ()


def watchers(table: TableState) -> dict[bytes, str]:
    """Those who see the table and do not play at it, by their ids. A laptop that serves is none."""
    room = table.room
    if room is None:
        return {}
    taking_part = {player.person for player in room.players}
    if replica := table.games.current:
        taking_part = {seat.person for seat in replica.ledger.roster.seats if not seat.gone}
    serving = {each.key for each in room.attendees if each.can_play and not each.plays}
    return {id: name for id, name in room.names.items() if id not in (*taking_part, *serving)}


def removable(table: TableState, person: LocalPerson) -> dict[bytes, str]:
    """Whom a person may put out, by their ids. For a player in a game, that takes a vote."""
    room = table.room
    replica = table.games.current
    if room is None or table.solo or not minds_door(table, person):
        return {}
    others = watchers(table)
    if replica is None and table.waiting_room.is_keeper and may_run_room(table, person):
        others = dict(room.names)
    others.pop(table.identity.key, None)  # a guest cannot do without their own laptop
    if replica:
        roster = replica.ledger.roster
        others = {id: name for id, name in others.items() if id not in roster.card_keys}
        seats = roster.seats if replica.seat_of(person) is not None else ()
        others |= {seat.person: seat.name for seat in seats if seat.person and not seat.gone}
    return {id: name for id, name in others.items() if id != person.id}


def find_knock(table: TableState, person: LocalPerson, name: str) -> bytes:
    """The id of whoever knocks under a name; with no name, of the only one. Raises `UserError`."""
    if not minds_door(table, person):
        raise UserError("Only players can do that.")
    knocks = [k for k in table.door.knocks if name.casefold() in ("", k.name.casefold())]
    if len(knocks) != 1:
        raise UserError("Nobody of that name is asking to join.")
    return knocks[0].id


def _described(knock: Knock) -> OpenKnock:
    if knock.watches:
        return OpenKnock(knock.name, sentence("{name} would like to watch.", name=knock.name))
    return OpenKnock(knock.name, sentence("{name} would like to join.", name=knock.name))

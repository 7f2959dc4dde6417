"""A waiting room as one person may see it."""

from p2pcards.api import Text
from p2pcards.errors import sentence
from p2pcards.replica.people import LocalPerson
from p2pcards.room.room import Attendee, Room
from p2pcards.table.table_state import TableState

from .door_commands import watchers
from .game_info import game_info
from .page_port import link_to
from .room_commands import may_run_room
from .snapshot import BotSnapshot, PersonSnapshot, RoomSnapshot

_READINESS = {
    "ready": sentence("ready"),
    "busy": sentence("not yet"),
    "checking": sentence("not yet"),
    "unfit": sentence("lacks pack"),
    "watching": sentence("watching"),
    "serving": sentence("no seat"),
    "away": sentence("away"),
}


def room_snapshot(table: TableState, room: Room, person: LocalPerson) -> RoomSnapshot:
    waiting_room = table.waiting_room
    book = table.registry.rulebooks.get(room.rules.game)
    players = {player.person for player in room.players}
    people = tuple(
        PersonSnapshot(
            name=name,
            readiness=_readiness(attendee, id),
            plays=id in players,
            is_me=id == person.id,
        )
        for attendee in room.attendees
        for id, name in attendee.names.items()
    )
    return RoomSnapshot(
        name=room.name,
        title=room.rules.title,
        info=game_info(book) if book else None,
        options=dict(room.rules.options),
        people=people,
        laptops=sum(attendee.can_play for attendee in room.attendees),
        bots=tuple(BotSnapshot(bot.name, bot.level) for bot in room.bots),
        starter=_starter(room),
        is_mine=waiting_room.is_keeper and may_run_room(table, person),
        has_me=person.id in room.names,
        starts_itself=room.wanted > 0,
        games_played=room.games,
        in_game=room.in_game,
        problem=waiting_room.incompatibility,
        links=tuple(link_to(address, table.door.admissions) for address in room.links),
        watchers=tuple(watchers(table).values()),
        wins=dict(room.wins),
    )


def _starter(room: Room) -> str:
    away = {guest.id for each in room.attendees for guest in each.guests if guest.is_away}
    there = (player for player in room.players if player.person not in away)
    at_keeper = (player.name for player in there if player.laptop == room.keeper)
    return next(at_keeper, room.names.get(room.keeper, ""))


def _readiness(attendee: Attendee, person: bytes) -> Text:
    guest = next((guest for guest in attendee.guests if guest.id == person), None)
    if any(onlooker.id == person for onlooker in attendee.onlookers):
        return _READINESS["watching"]
    if guest and attendee.can_play:
        return _READINESS["away" if guest.is_away else "ready"]
    if attendee.can_play and not attendee.plays:
        return _READINESS["serving"]
    return _READINESS[attendee.readiness]

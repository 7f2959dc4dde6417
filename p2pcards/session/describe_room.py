"""A table's snapshot apart from its game: the waiting room, the door and the ways in."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from p2pcards.api import Level, Role, Text
from p2pcards.api._table import player_colour
from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.packs.rulebook import Rulebook
from p2pcards.replica.people import LocalPerson
from p2pcards.room.admissions import Admissions
from p2pcards.room.door import Knock
from p2pcards.room.next_game import most_seats
from p2pcards.room.room import Attendee, BotSpec, Player, Room
from p2pcards.table.table_state import TableState

from .games import game_info, glimpse, installed_games, option_rows, special_rules
from .snapshot import (
    Choice,
    Entrance,
    GameSnapshot,
    Invitation,
    OpenKnock,
    RoomMember,
    RoomSnapshot,
    TableSnapshot,
    WayIn,
)
from .standpoint import minds_door, removable, runs_room, watchers

if TYPE_CHECKING:
    from .network import TableNetwork

_READINESS = {
    "ready": Phrase("ready"),
    "busy": Phrase("not yet"),
    "checking": Phrase("not yet"),
    "unfit": Phrase("lacks pack"),
    "watching": Phrase("watching"),
}
_LEVELS = {
    Level.EASY: Phrase("easy bot"),
    Level.NORMAL: Phrase("normal bot"),
    Level.HARD: Phrase("hard bot"),
}


def describe_table(
    table: TableState, person: LocalPerson, network: TableNetwork | None, game: GameSnapshot | None
) -> TableSnapshot:
    admissions = table.door.admissions
    knocks = tuple(map(_knock, table.door.knocks)) if minds_door(table, person) else ()
    way_in = WayIn()
    if network and person.owns_laptop:
        link = _link(table.waiting_room.link, admissions)
        way_in = WayIn(network.address, network.code, network.join_command, link)
    watching = watchers(table)
    return TableSnapshot(
        room=_room_for(table, person, tuple(watching.values())),
        game=game,
        playing=table.playing,
        showing_game=table.waiting_room.is_busy,
        solo=table.solo,
        way_in=way_in,
        invitation=_invitation(table),
        is_knocking=admissions is None and network is not None and network.entrance.has_knocked,
        knocks=knocks,
        knock=knocks[0] if knocks and not (game and table.playing and _is_racing(game)) else None,
        removable=tuple(removable(table, person, watching).values()),
    )


def describe_entrance(table: TableState, seen: TableSnapshot, *, is_let_in: bool) -> Entrance:
    """`seen` is a watcher's snapshot.

    A browser that is not let in gets only the table's listing.
    """
    room = seen.room
    if room is None or not is_let_in:
        return Entrance(heading=room.heading if room else None, title=room.title if room else "")
    replica = table.games.current
    vacant = replica.applications.claimable if replica else ()
    return Entrance(
        heading=room.heading,
        title=room.title,
        players=tuple(member for member in room.members if member.colour),
        vacant=tuple(Choice(seat.name, Phrase("I am {name}", name=seat.name)) for seat in vacant),
        problem=room.problem,
        other_link=seen.invitation.link if room.problem and seen.invitation else "",
    )


def _knock(knock: Knock) -> OpenKnock:
    if knock.watches:
        return OpenKnock(knock.name, Phrase("{name} would like to watch.", name=knock.name))
    return OpenKnock(knock.name, Phrase("{name} would like to join.", name=knock.name))


def _is_racing(game: GameSnapshot) -> bool:
    """Whether a knock that came up now could cost the person a race."""
    view = game.view
    can_shout = any(move.role is Role.SHOUT and not move.is_aside for move in view.moves)
    return not game.stall and (view.count_in or can_shout or view.is_vote or view.will_type)


def _invitation(table: TableState) -> Invitation | None:
    address = table.waiting_room.link
    if table.room and (table.waiting_room.incompatibility or not address):
        address = next(iter(table.room.links), "")
    link = _link(address, table.door.admissions)
    typed = link.removeprefix("http://").partition("#")[0].rstrip("/")
    return Invitation(link, typed) if link else None


@lru_cache(maxsize=8)
def _link(address: str, admissions: Admissions | None) -> str:
    """What the QR code holds. A browser never sends the part after the `#`."""
    if not (address and admissions):
        return ""
    return f"{address}/{admissions.page_code}#{urlsafe_b64encode(admissions.link_secret).decode()}"


def _room_for(
    table: TableState, person: LocalPerson, watching: tuple[str, ...]
) -> RoomSnapshot | None:
    room = table.room
    if room is None:
        return None
    registry = table.registry
    is_mine = runs_room(table, person)
    return _room(
        room,
        registry.rulebooks.get(room.rules.game),
        installed=tuple(installed_games(registry)) if is_mine else (),
        languages=tuple(registry.languages) if is_mine else (),
        problem=table.waiting_room.incompatibility,
        person=person.id,
        owns_laptop=person.owns_laptop,
        is_mine=is_mine,
        watchers=watching,
    )


@lru_cache(maxsize=64)
def _room(
    room: Room,
    book: Rulebook | None,
    *,
    installed: tuple[Rulebook, ...],
    languages: tuple[str, ...],
    problem: UserError | None,
    person: bytes,
    owns_laptop: bool,
    is_mine: bool,
    watchers: tuple[str, ...],
) -> RoomSnapshot:
    """A room seldom changes. This is given nothing live, so that its result can be cached."""
    players = [player.name for player in room.players]
    most = most_seats(book)
    lineup = room.lineup(most)
    left_over = [each.name for each in lineup[most:] if isinstance(each, Player)]
    wins = [f"{name} {count}" for name, count in room.wins]
    why_not = problem.text if problem else None
    if problem and not owns_laptop:  # the owner's advice is about files on their laptop
        why_not = Phrase("This laptop lacks the table's game.")
    waiting_note = Phrase("{name} starts the game when all are here.", name=_starter(room))
    if room.in_game:
        waiting_note = Phrase("The others are playing. You can join the next game.")
    too_many = Phrase("Too many for this game: {names} would watch.", names=left_over)
    return RoomSnapshot(
        name=room.name,
        heading=Phrase("At the table of {name}", name=room.name),
        title=room.rules.title,
        info=game_info(book) if book else None,
        problem=why_not,
        games=tuple(Choice(b.game.id, Text("{title}", title=b.game.title)) for b in installed),
        options=option_rows(book, dict(room.rules.options), players, languages) if book else (),
        values=dict(room.rules.options),
        special_rules=special_rules(book, room.rules.options) if book else (),
        members=tuple(_members(room, lineup, book, person, is_mine=is_mine)),
        watchers=watchers,
        is_mine=is_mine,
        has_me=person in room.names,
        starts_itself=room.wanted > 0,
        games_played=room.games,
        in_game=room.in_game,
        waiting_note=waiting_note,
        watching=Phrase("Watching: {names}", names=watchers) if watchers else None,
        too_many=too_many if left_over else None,
        tally=Phrase("Wins tonight: {wins}", wins=wins) if wins else None,
    )


def _members(
    room: Room,
    lineup: Sequence[Player | BotSpec],
    book: Rulebook | None,
    me: bytes,
    *,
    is_mine: bool,
) -> Iterator[RoomMember]:
    """In the order of their seats. Those who do not want one come last."""
    notes = {id: _readiness(each, id) for each in room.attendees for id in each.names}

    def person(id: bytes) -> RoomMember:
        return RoomMember(
            name=room.names[id],
            note=notes[id],
            colour=None,
            is_me=id == me,
            is_removable=is_mine and id not in (me, room.keeper),
        )

    def bot(spec: BotSpec) -> RoomMember:
        note = _LEVELS[spec.level]
        return RoomMember(
            name=spec.name, note=note, colour=None, level=spec.level, is_removable=is_mine
        )

    partners = _partners(lineup, book)
    for place, sitter in enumerate(lineup):
        yield replace(
            bot(sitter) if isinstance(sitter, BotSpec) else person(sitter.person),
            colour=player_colour(place),
            can_move_up=is_mine and place > 0,
            partners=partners.get(place),
        )
    playing = {player.person for player in room.players}
    yield from (person(id) for id in room.names if id not in playing)


def _partners(lineup: Sequence[Player | BotSpec], book: Rulebook | None) -> dict[int, Phrase]:
    """By place. They are known only for a game that has one number of seats, once it is full."""
    if book is None or len(book.game.players) > 1 or len(lineup) < book.game.players[0]:
        return {}
    return {
        place: Phrase("with {names}", names=[lineup[other].name for other in others])
        for place, others in enumerate(glimpse(book).partners)
        if others
    }


def _starter(room: Room) -> str:
    """The name of whoever can start the game."""
    away = {guest.id for each in room.attendees for guest in each.guests if guest.is_away}
    there = (player for player in room.players if player.person not in away)
    at_keeper = (player.name for player in there if player.laptop == room.keeper)
    return next(at_keeper, room.names.get(room.keeper, ""))


def _readiness(attendee: Attendee, person: bytes) -> Phrase:
    guest = next((guest for guest in attendee.guests if guest.id == person), None)
    if any(onlooker.id == person for onlooker in attendee.onlookers):
        return _READINESS["watching"]
    if guest and attendee.can_play:
        return Phrase("away") if guest.is_away else _READINESS["ready"]
    if attendee.can_play and not attendee.plays:
        return Phrase("no seat")
    return _READINESS[attendee.readiness]

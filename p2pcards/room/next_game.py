"""From a waiting room to the spec of its next game, and from a stored spec back to a room."""

from p2pcards.api import Among
from p2pcards.errors import UserError
from p2pcards.formats.fields import GUEST_ID, MAX_SEATS
from p2pcards.formats.spec import GameSpec, MemberSpec, SeatSpec
from p2pcards.formats.versions import write_spec
from p2pcards.packs.options import chosen_in, listing
from p2pcards.packs.rulebook import Rulebook
from p2pcards.text import clean

from .compatibility import rules_of
from .room import Attendee, BotSpec, Guest, Player, Room, Wins


class NotReadyError(UserError):
    """A game cannot start yet, but waiting may change that."""


def member_spec(attendee: Attendee, name: str) -> MemberSpec:
    return MemberSpec(attendee.key, attendee.card_key, name, attendee.proof)


def most_seats(book: Rulebook | None) -> int:
    return min(book.game.players[-1], MAX_SEATS) if book else MAX_SEATS


def next_spec(room: Room, table: bytes, book: Rulebook, nonce: bytes, *, sealed: bool) -> GameSpec:
    """Raises `UserError`, or `WireError` for a spoilt room."""
    game = book.game
    if unsure := [each.name for each in room.attendees if each.readiness == "checking"]:
        raise NotReadyError(
            "{names} must first hear of the rules. Try again in a moment.", names=listing(unsure)
        )
    if len(room.players) + len(room.bots) < game.players[0] or not room.players:
        raise NotReadyError("This game needs {n} players. Wait, or add a bot.", n=game.players[0])
    most = most_seats(book)
    seats = tuple(map(_seat_spec, room.lineup(most)[:most]))
    _check_named_seats(room, book, [seat.name for seat in seats])
    serving = {seat.member for seat in seats}
    members = [a for a in room.attendees if a.key in serving or (a.can_play and not a.plays)]
    away = {guest.id for each in room.attendees for guest in each.guests if guest.is_away}
    draft = GameSpec(
        table=table,
        table_name=room.name,
        number=room.games + 1,
        nonce=nonce,
        game=game.id,
        version=game.version,
        options=room.rules.options,
        pace=room.pace,
        members=tuple(member_spec(each, each.name) for each in members),
        seats=seats,
        sealed=sealed,
        away=tuple(seat.name for seat in seats if seat.person in away),
    )
    return write_spec(draft)


def _seat_spec(sitter: Player | BotSpec) -> SeatSpec:
    if isinstance(sitter, BotSpec):
        return SeatSpec(sitter.name, level=sitter.level)
    return SeatSpec(sitter.name, sitter.person, sitter.laptop)


def _check_named_seats(room: Room, book: Rulebook, names: list[str]) -> None:
    known = {name.lower() for name in names}
    for name, value in room.rules.options:
        option = book.options.get(name)
        if option is None or option.values not in (Among.SEAT, Among.SEATS):
            continue
        for typed in chosen_in(value):
            if typed.lower() not in known:
                raise UserError(
                    "The option {option} names {name}, but the players are {names}. Change it.",
                    option=name,
                    name=typed,
                    names=listing(names),
                )


def resumed_room(spec: GameSpec, book: Rulebook, wins: Wins) -> Room:
    """The room for a laptop that comes back to a stored game, until it hears a keeper."""
    return Room(
        name=clean(spec.table_name),
        keeper=spec.members[0].key,
        rules=rules_of(book, book.complete(dict(spec.options))),
        pace=spec.pace,
        games=spec.number - 1,
        attendees=tuple(_attendee(spec, member) for member in spec.members),
        bots=tuple(BotSpec(seat.name, seat.level) for seat in spec.seats if not seat.person),
        wins=wins,
        seating=spec.names,
    )


def _attendee(spec: GameSpec, member: MemberSpec) -> Attendee:
    seats = [seat for seat in spec.seats if seat.member == member.key]
    guests = tuple(Guest(s.person, s.name) for s in seats if len(s.person) == GUEST_ID)
    proof = member.proof or bytes(64)  # format 1 has none; the laptop's own `Here` will bring it
    plays = len(seats) > len(guests)
    return Attendee(member.key, member.card_key, proof, member.name, "busy", plays, guests)

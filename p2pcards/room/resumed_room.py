"""A room for a laptop that comes back to a stored game, until it hears a keeper."""

from p2pcards.formats.fields import GUEST_ID
from p2pcards.formats.spec import GameSpec, MemberSpec
from p2pcards.packs.rulebook import Rulebook
from p2pcards.text import clean

from .compatibility import rules_of
from .room import Attendee, BotSpec, Guest, Room, Wins


def resumed_room(spec: GameSpec, book: Rulebook, wins: Wins) -> Room:
    return Room(
        name=clean(spec.table_name),
        keeper=spec.members[0].key,
        rules=rules_of(book, book.complete(dict(spec.options))),
        pace=spec.pace,
        games=spec.number - 1,
        attendees=tuple(_attendee(spec, member) for member in spec.members),
        bots=tuple(BotSpec(seat.name, seat.level) for seat in spec.seats if not seat.person),
        wins=wins,
    )


def _attendee(spec: GameSpec, member: MemberSpec) -> Attendee:
    seats = [seat for seat in spec.seats if seat.member == member.key]
    guests = tuple(Guest(s.person, s.name) for s in seats if len(s.person) == GUEST_ID)
    proof = member.proof or bytes(64)  # format 1 has none; the laptop's own `Here` will bring it
    plays = len(seats) > len(guests)
    return Attendee(member.key, member.card_key, proof, member.name, "busy", plays, guests)

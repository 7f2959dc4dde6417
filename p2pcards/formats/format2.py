"""Format 2, in which a laptop can serve several people, and a game can go on from another."""

from dataclasses import astuple as dataclass_tuple
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from p2pcards.api import Level
from p2pcards_protocol import wire
from p2pcards_protocol.raft import Record
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line

from .bodies import Body
from .fields import MAX_SEATS, Number, Options, Pace, PersonId, Signature
from .spec import Ancestor, GamePart, GameSpec, MemberSpec, SavedGame, SeatSpec, SpecReader

NUMBER = 2
MAX_ANCESTORS = 256
_MAX_RECORDS = 1 << 22


class _Member(Fields, frozen=True):
    """A `MemberSpec`."""

    key: Key
    card_key: Key
    name: Line
    proof: Signature


class _Seat(Fields, frozen=True):
    """A `SeatSpec`."""

    name: Line
    person: PersonId
    member: PersonId
    level: Level
    score: Number


class StoredSpec(Fields, frozen=True):
    """A `GameSpec`."""

    revision: Count
    table: Hash
    table_name: Line
    number: Count
    nonce: Hash
    game: Line
    version: Count
    options: Options
    pace: Pace
    members: Annotated[tuple[_Member, ...], Meta(min_length=1, max_length=32)]
    seats: Annotated[tuple[_Seat, ...], Meta(max_length=MAX_SEATS)]
    sealed: bool
    ancestors: Annotated[tuple[tuple[Hash, Count, Hash], ...], Meta(max_length=MAX_ANCESTORS)]
    carried: Options
    winners: Annotated[tuple[Line, ...], Meta(max_length=MAX_SEATS)] | None


#: A `GamePart`: its format, its spec's bytes and its records.
_StoredParts = tuple[tuple[Count, bytes, tuple[Record, ...]], ...]


class _StoredGame(Fields, frozen=True):
    """A `SavedGame`."""

    spec: bytes
    records: tuple[Record, ...]
    signatures: tuple[tuple[Key, bytes], ...]
    scores: tuple[tuple[Line, Number], ...]
    winners: tuple[Line, ...]
    earlier: _StoredParts


def read_spec(data: bytes) -> GameSpec:
    return spec_from(wire.decode(data, StoredSpec), data)


def spec_from(stored: StoredSpec, data: bytes) -> GameSpec:
    return GameSpec(
        format=NUMBER,
        data=data,
        revision=stored.revision,
        table=stored.table,
        table_name=stored.table_name,
        number=stored.number,
        nonce=stored.nonce,
        game=stored.game,
        version=stored.version,
        options=stored.options,
        pace=stored.pace,
        members=tuple(MemberSpec(*astuple(member)) for member in stored.members),
        seats=tuple(SeatSpec(*astuple(seat)) for seat in stored.seats),
        sealed=stored.sealed,
        ancestors=tuple(Ancestor(*ancestor) for ancestor in stored.ancestors),
        carried=stored.carried,
        winners=stored.winners,
    )


def stored_spec(draft: GameSpec) -> StoredSpec:
    return StoredSpec(
        revision=draft.revision,
        table=draft.table,
        table_name=draft.table_name,
        number=draft.number,
        nonce=draft.nonce,
        game=draft.game,
        version=draft.version,
        options=draft.options,
        pace=float(draft.pace),
        members=tuple(_Member(m.key, m.card_key, m.name, m.proof) for m in draft.members),
        seats=tuple(_Seat(s.name, s.person, s.member, s.level, s.score) for s in draft.seats),
        sealed=draft.sealed,
        ancestors=tuple(map(dataclass_tuple, draft.ancestors)),
        carried=draft.carried,
        winners=draft.winners,
    )


def read_body(data: bytes) -> Body:
    body: Body = wire.decode_any(data, Body)
    return body


def write_body(body: Body) -> bytes:
    return wire.encode(body)


def read_saved(number: int, data: bytes, read_any_spec: SpecReader) -> SavedGame:
    """`number` is the format of the game's own spec."""
    stored = wire.decode(data, _StoredGame, _MAX_RECORDS)
    return SavedGame(
        spec=read_any_spec(number, stored.spec),
        records=stored.records,
        signatures=stored.signatures,
        scores=stored.scores,
        winners=stored.winners,
        earlier=_parts(stored.earlier, read_any_spec),
    )


def write_saved(saved: SavedGame) -> bytes:
    stored = _StoredGame(
        spec=saved.spec.data,
        records=saved.records,
        signatures=saved.signatures,
        scores=saved.scores,
        winners=saved.winners,
        earlier=_stored_parts(saved.earlier),
    )
    return wire.encode(stored)


def read_parts(data: bytes, read_any_spec: SpecReader) -> tuple[GamePart, ...]:
    return _parts(wire.decode_any(data, _StoredParts, _MAX_RECORDS), read_any_spec)


def write_parts(parts: tuple[GamePart, ...]) -> bytes:
    return wire.encode(_stored_parts(parts))


def _parts(stored: _StoredParts, read_any_spec: SpecReader) -> tuple[GamePart, ...]:
    return tuple(GamePart(read_any_spec(number, spec), records) for number, spec, records in stored)


def _stored_parts(parts: tuple[GamePart, ...]) -> _StoredParts:
    return tuple((part.spec.format, part.spec.data, part.records) for part in parts)

"""Format 1, as the first release wrote it. Users hold such files, so nothing here may change."""

from typing import Annotated, Literal

from msgspec import Meta

from p2pcards.api import Level
from p2pcards.engine.inputs import Action, Pick
from p2pcards_protocol import wire
from p2pcards_protocol.raft import Record
from p2pcards_protocol.sealed.steps import Accept, Complain, Contribute, Help, Mix, Unseal
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line, Message, WireError

from . import bodies
from .bodies import Advise, Body, Done, Fail, Farewell, Tell, Tick
from .fields import MAX_SEATS, Number, Options, Pace, PersonId, Scores
from .spec import GameSpec, MemberSpec, SavedGame, SeatSpec, SpecReader

NUMBER = 1
_MAX_RECORDS = 1 << 22


class _Player(Fields, frozen=True):
    """A laptop and its one seat."""

    key: Key
    card_key: Key
    name: Line


class _Bot(Fields, frozen=True):
    """Bots sit after all the players."""

    name: Line
    level: Level = Level.NORMAL


class StoredSpec(Fields, frozen=True):
    """A `GameSpec`."""

    table: Hash
    table_name: Line
    number: Count
    nonce: Hash
    game: Line
    version: Count
    options: Options
    pace: Pace
    players: Annotated[tuple[_Player, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    bots: Annotated[tuple[_Bot, ...], Meta(max_length=MAX_SEATS)] = ()
    scores: Scores = ()
    sealed: bool = True


class _AfterSpec(Fields, frozen=True):
    """A finished game's fields, without the spec that comes first."""

    records: tuple[Record, ...]
    signatures: tuple[tuple[Key, bytes], ...]
    scores: Scores
    winners: tuple[Line, ...]


class _Play(Message, frozen=True, tag="Play"):
    """A move, with the fields of an `Action`."""

    seat: Count
    offer: Number
    name: Line
    card: Count | None
    face: Count | None
    choice: Count | None
    text: Line
    covers: tuple[Count, ...]


class _Back(Message, frozen=True, tag="Back"):
    """A `Back`. In this format a laptop speaks for one person only."""


class _Pause(Message, frozen=True, tag="Pause"):
    """A `Pause`."""

    on: bool


class _Motion(Message, frozen=True, tag="Motion"):
    """A `Vote`, which cannot be taken back."""

    kind: Literal["lend", "drop", "stop"]
    target: PersonId = b""


class _Leave(Message, frozen=True, tag="Leave"):
    """A `Leave`."""


class _Join(Message, frozen=True, tag="Join"):
    """A `Join`."""

    name: Line
    card_key: Key


_Step = Contribute | Accept | Complain | Mix | Help | Unseal
_Unchanged = Tick | Tell | Advise | Farewell | Fail | Done | _Step
StoredBody = _Play | _Back | _Pause | _Motion | _Leave | _Join | _Unchanged


def read_spec(data: bytes) -> GameSpec:
    stored = wire.decode(data, StoredSpec)
    scores = dict(stored.scores)
    people = [SeatSpec(p.name, p.key, p.key, score=scores.get(p.name, 0)) for p in stored.players]
    bots = [SeatSpec(b.name, level=b.level, score=scores.get(b.name, 0)) for b in stored.bots]
    return GameSpec(
        format=NUMBER,
        data=data,
        table=stored.table,
        table_name=stored.table_name,
        number=stored.number,
        nonce=stored.nonce,
        game=stored.game,
        version=stored.version,
        options=stored.options,
        pace=stored.pace,
        members=tuple(MemberSpec(p.key, p.card_key, p.name) for p in stored.players),
        seats=(*people, *bots),
        sealed=stored.sealed,
        revision=1,
    )


def read_body(data: bytes) -> Body:
    stored: StoredBody = wire.decode_any(data, StoredBody)
    match stored:
        case _Play(seat, offer, name, card, face, choice, text, covers):
            picks = () if card is None and face is None else (Pick(card, face),)
            return bodies.Play.of(Action(seat, offer, name, picks, choice, text, covers))
        case _Back():
            return bodies.Back()
        case _Pause(on):
            return bodies.Pause(on)
        case _Motion(kind, target):
            return bodies.Vote(bodies.Motion(kind, target))
        case _Leave():
            return bodies.Leave()
        case _Join(name, card_key):
            return bodies.Join(name, card_key)
    return stored


def write_body(body: Body) -> bytes:
    """Only bodies that revision 1 had can be written."""
    stored: object = body
    match body:
        case bodies.Play():
            action = body.action
            pick = action.picks[0] if action.picks else Pick(None)
            move = (pick.card, pick.face, action.choice, action.text, action.covers)
            stored = _Play(action.seat, action.offer, action.name, *move)
        case bodies.Back():
            stored = _Back()
        case bodies.Pause(on):
            stored = _Pause(on)
        case bodies.Vote(motion) if motion.kind != "move" and motion.kind != "play-on":
            stored = _Motion(motion.kind, motion.target)
        case bodies.Leave():
            stored = _Leave()
        case bodies.Join(name, card_key):
            stored = _Join(name, card_key)
    return wire.encode(stored)


def read_saved(number: int, data: bytes, read_any_spec: SpecReader) -> SavedGame:
    """A game of this format has no ancestors, so it needs no other format's reader."""
    items = wire.split_array(data)
    if not items:
        raise WireError("no game in it")
    rest = wire.decode(wire.join_array(items[1:]), _AfterSpec, _MAX_RECORDS)
    return SavedGame(read_spec(items[0]), rest.records, rest.signatures, rest.scores, rest.winners)


def write_saved(saved: SavedGame) -> bytes:
    rest = (saved.records, saved.signatures, saved.scores, saved.winners)
    return wire.join_array([saved.spec.data, *map(wire.encode, rest)])

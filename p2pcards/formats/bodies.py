"""What the log holds: the bodies of laptops' entries, and the leader's notes.

Users hold files with these in them, so a released one never changes: a new format only adds tags.
`format1` translates the few that were different in the first release. In a body, `person` is a
guest's id, or empty for whoever sits at the author's laptop.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from p2pcards.engine.inputs import Action, Envelope, Pick
from p2pcards.engine.match import MAX_CONSULTED
from p2pcards.engine.offers import MAX_FIELDS
from p2pcards_protocol.lamport import Stamp
from p2pcards_protocol.sealed.steps import Step
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line, Message

from .fields import Number, PersonId

#: The first byte of a record's payload: an entry, or a `Note` that a laptop is away or retired.
ENTRY = b"E"
AWAY_NOTE = b"N"
RETIRE_NOTE = b"R"

MotionKind = Literal["lend", "drop", "stop", "move", "play-on"]


class CardPart(Message, frozen=True, tag="Card"):
    """A `Pick`."""

    card: Count | None
    face: Count | None
    proof: Annotated[bytes, Meta(max_length=64)] = b""


class ChoicePart(Message, frozen=True, tag="Choice"):
    """The number of one of the offer's choices."""

    choice: Count


class TextPart(Message, frozen=True, tag="Text"):
    """Typed words."""

    text: Line


class AmountPart(Message, frozen=True, tag="Amount"):
    """A number."""

    amount: Number


class FormPart(Message, frozen=True, tag="Form"):
    """A text for each of the offer's fields."""

    texts: Annotated[tuple[Line, ...], Meta(max_length=MAX_FIELDS)]


class EnvelopePart(Message, frozen=True, tag="Envelope"):
    """An `Envelope` that its author opens, as in format 2."""

    is_full: bool
    nonce: Hash
    lock: Hash
    box: bytes


class SealedPart(Message, frozen=True, tag="Sealed"):
    """An `Envelope` that a quorum opens."""

    is_full: bool
    seal: Annotated[bytes, Meta(max_length=128)]
    box: bytes


#: A new kind of move is a new kind of part, or several of one kind.
Part = CardPart | ChoicePart | TextPart | AmountPart | FormPart | EnvelopePart | SealedPart


class Play(Message, frozen=True, tag="Play"):
    """A move. A guest's move has a `stamp` from their own screen. Any other uses its entry's."""

    seat: Count
    offer: Number
    name: Line
    parts: Annotated[tuple[Part, ...], Meta(max_length=256)]
    covers: tuple[Count, ...]
    stamp: Stamp | None = None

    @classmethod
    def of(cls, action: Action, stamp: Stamp | None = None) -> "Play":
        parts: list[Part] = [CardPart(*astuple(pick)) for pick in action.picks]
        if action.choice is not None:
            parts.append(ChoicePart(action.choice))
        if action.text:
            parts.append(TextPart(action.text))
        if action.amount is not None:
            parts.append(AmountPart(action.amount))
        if action.fields:
            parts.append(FormPart(action.fields))
        if (envelope := action.envelope) and envelope.lock:
            parts.append(
                EnvelopePart(envelope.is_full, envelope.nonce, envelope.lock, envelope.box)
            )
        elif envelope:
            parts.append(SealedPart(envelope.is_full, envelope.seal, envelope.box))
        return cls(action.seat, action.offer, action.name, tuple(parts), action.covers, stamp)

    @property
    def action(self) -> Action:
        action = Action(self.seat, self.offer, self.name, covers=self.covers)
        for part in self.parts:
            match part:
                case CardPart():
                    action = replace(action, picks=(*action.picks, Pick(*astuple(part))))
                case ChoicePart(choice):
                    action = replace(action, choice=choice)
                case TextPart(text):
                    action = replace(action, text=text)
                case AmountPart(amount):
                    action = replace(action, amount=amount)
                case FormPart(texts):
                    action = replace(action, fields=texts)
                case EnvelopePart():
                    return action.enclosed_in(Envelope(*astuple(part)))
                case SealedPart(is_full, seal, box):
                    return action.enclosed_in(Envelope(is_full, box=box, seal=seal))
        return action


class Tick(Message, frozen=True, tag="Tick"):
    """The author has made no other move up to this entry's stamp."""


class GuestTick(Message, frozen=True, tag="GuestTick"):
    """A guest has made no other move up to this stamp of their own screen."""

    person: PersonId
    stamp: Stamp


class Tell(Message, frozen=True, tag="Tell"):
    """The answer to the game's `tell` or `find`."""

    request: Count
    answer: tuple[bool, ...]


class Unlock(Message, frozen=True, tag="Unlock"):
    """In format 2: the key to a seat's envelope, once all answers to a secret poll are in."""

    request: Count
    seat: Count
    key: Hash


class StandIn(Message, frozen=True, tag="StandIn"):
    """A legal move for a seat that made none; None if it has none."""

    request: Count
    play: Play | None


class Advise(Message, frozen=True, tag="Advise"):
    """The author's answer to the game's `consult`."""

    request: Count
    words: Annotated[tuple[Line, ...], Meta(max_length=MAX_CONSULTED)]


class Pause(Message, frozen=True, tag="Pause"):
    """Anyone may pause the game, or end a pause."""

    on: bool
    person: PersonId = b""


class Back(Message, frozen=True, tag="Back"):
    """The author is present again, and the person plays their own seat."""

    person: PersonId = b""


class StepAway(Message, frozen=True, tag="StepAway"):
    """A guest's page has fallen silent."""

    person: PersonId


class Motion(Fields, frozen=True):
    """Something that the players vote on. To `move` a seat is to give it to the person `to`."""

    kind: MotionKind
    target: PersonId = b""
    to: PersonId = b""


class Vote(Message, frozen=True, tag="Vote"):
    """A person is for a motion, or no longer is. The first vote makes the motion."""

    motion: Motion
    person: PersonId = b""
    yes: bool = True


class Decline(Message, frozen=True, tag="Decline"):
    """A person is against a motion. If it would give them a seat, they no longer want that."""

    motion: Motion
    person: PersonId = b""


class Leave(Message, frozen=True, tag="Leave"):
    """A person gives up their seat for good, or their wish for one."""

    person: PersonId = b""


class Farewell(Message, frozen=True, tag="Farewell"):
    """A leaving laptop's last entry. It holds its share of the deal's key, if that is needed."""

    share: bytes


class Join(Message, frozen=True, tag="Join"):
    """A person asks for a seat: their old one, the one of the person `claims`, or a new one."""

    name: Line
    card_key: Key
    person: PersonId = b""
    claims: PersonId = b""


class Fail(Message, frozen=True, tag="Fail"):
    """The pack raised on the author's laptop."""

    error: Line


class Done(Message, frozen=True, tag="Done"):
    """The author agrees that the game ended here."""

    signature: bytes  #: Of the log's hash at the end of the game.


MembershipEntry = Back | StepAway | Vote | Decline | Leave | Farewell | Join
Reply = Tell | Unlock | StandIn | Advise
Body = Play | Tick | GuestTick | Reply | Pause | MembershipEntry | Fail | Done | Step


class Note(Fields, frozen=True):
    """The leader notes that a laptop is away or retired, so that nobody waits for it."""

    key: Key
    stamp: Stamp

"""What every laptop at a table tells the others, twice a second and whenever it changes."""

from typing import Annotated

from msgspec import Meta

from p2pcards.formats.fields import MAX_SEATS, PersonId
from p2pcards_protocol.wire import Count, Fields, Hash, Message

from .chat import MAX_REPEATED, Said
from .door import MAX_KNOCKS, Knock
from .room import Attendee, Room

_People = Annotated[tuple[PersonId, ...], Meta(max_length=MAX_SEATS)]


class Standstill(Fields, frozen=True):
    """What a laptop says while its game is stalled, so that the others can agree to go on."""

    length: Count  #: Of its ledger.
    present: _People  #: Its people who are there, and have a seat or say that one is theirs.
    willing: _People  #: Those of them who want to go on.
    is_needed: bool  #: Someone is present, or has a seat here and has not given it up.


class GameStatus(Fields, frozen=True):
    """The game that a laptop plays, or last played."""

    id: Hash
    number: Count
    playing: bool
    standstill: Standstill | None = None


class Here(Message, frozen=True, tag="Here"):
    """A laptop's sign of life, with all that the others need to know of it."""

    attendee: Attendee
    checked: bytes  #: The fingerprint of the rules that the attendee has checked that it has.
    room: Room | None  #: Only the keeper sends it.
    game: GameStatus | None = None
    stored: bytes = b""  #: The id of a game that it has stored and is ready to start.
    chat: Annotated[tuple[Said, ...], Meta(max_length=MAX_REPEATED)] = ()
    admissions: bytes = b""  #: A hash of its copy of the admissions.
    knocks: Annotated[tuple[Knock, ...], Meta(max_length=MAX_KNOCKS)] = ()
    refusals: Annotated[tuple[PersonId, ...], Meta(max_length=MAX_KNOCKS)] = ()

    @property
    def playing(self) -> bytes | None:
        """The id of the game that it is in."""
        return self.game.id if self.game and self.game.playing else None

    @property
    def waits_in_vain(self) -> bool:
        """Whether it is in a stalled game in which it has no seat, and so cannot go on."""
        standstill = self.game.standstill if self.game else None
        return standstill is not None and not standstill.present

"""What every laptop at a table tells the others, twice a second and whenever it changes.

That message is `Here`. It repeats the laptop's recent chat lines, so that none is lost with a link.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta

from p2pcards.formats.fields import MAX_SEATS, PersonId
from p2pcards.text import clean
from p2pcards_protocol.wire import Count, Fields, Hash, Line, Message

from .door import MAX_KNOCKS, Knock
from .room import Attendee, Room

_People = Annotated[tuple[PersonId, ...], Meta(max_length=MAX_SEATS)]
MAX_LINE = 200
MAX_REPEATED = 8
_REPEAT_FOR = 30.0
_LINES_A_SECOND = 5


class Said(Fields, frozen=True):
    """A line on the wire. Its id is random, so that a restart repeats none."""

    id: Count
    person: PersonId
    text: Line


class KeptLine(Fields, frozen=True):
    """A line as it is stored. Its sender and id keep it from showing twice after a restart."""

    sender: bytes
    id: Count
    name: Line
    text: Line


class ChatLog:
    """The latest lines. They are numbered from 0, so that each reader can keep its own place."""

    def __init__(self) -> None:
        self.count = 0
        self.lines = deque[KeptLine](maxlen=100)
        self._own = deque[tuple[Said, float]](maxlen=MAX_REPEATED)
        self._heard: dict[tuple[bytes, int], float] = {}

    def since(self, number: int) -> list[KeptLine]:
        """The lines from this number on, as far as they are still kept."""
        new = min(self.count - number, len(self.lines))
        return list(self.lines)[-new:] if new else []

    def restore(self, lines: Iterable[KeptLine]) -> None:
        for line in lines:
            self._heard[line.sender, line.id] = float("-inf")
            self._add(line)

    def say(self, said: Said, name: str, now: float) -> None:
        self._own.append((said, now))
        self._add(KeptLine(b"", said.id, name, said.text))

    def recent(self, now: float) -> tuple[Said, ...]:
        return tuple(said for said, at in self._own if now - at < _REPEAT_FOR)

    def hear(
        self, sender: bytes, lines: Iterable[Said], name_of: Callable[[bytes], str], now: float
    ) -> None:
        """Add the lines that are new. Those that come too fast wait until they are repeated."""
        for said in (said for said in lines if (sender, said.id) not in self._heard):
            lately = sum(key == sender and now - at < 1 for (key, _), at in self._heard.items())
            if lately >= _LINES_A_SECOND:
                return
            self._heard[sender, said.id] = now
            if len(self._heard) > 512:
                del self._heard[next(iter(self._heard))]
            if text := clean(said.text, MAX_LINE):
                self._add(KeptLine(sender, said.id, name_of(said.person), text))

    def _add(self, line: KeptLine) -> None:
        self.lines.append(line)
        self.count += 1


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

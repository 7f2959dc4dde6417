"""What a laptop can learn beyond what the screens of its own seats show.

Every laptop runs the whole game, so it knows all that the game's code does. That is often more than
an author thinks: a whisper is worked out everywhere, and so is the answer to a `tell`. A leak is no
fault, since the rules may want just that. This watches one game, and names the lines.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from p2pcards.api import Face, Offer, Sees, Text
from p2pcards.engine.asker import Asker
from p2pcards.engine.cards import Card, CardBox, Pile
from p2pcards.engine.dealer import Exposure
from p2pcards.engine.events import EventLog, freeze
from p2pcards.engine.game_table import GameTable
from p2pcards.engine.requests import TakenOffer, Telling
from p2pcards.engine.seats import Seat
from p2pcards.engine.sight import Sight
from p2pcards.errors import is_ours

from .mistakes import watching

_ANSWER = "every laptop learns the answer to this question about hidden cards"
_WHISPER = "every laptop knows this whisper, but for the faces of hidden cards in it"
_NOTE = "every laptop knows this note, though only one seat is shown it"
_POLL = "every laptop learns who gave which answer; `anonymous_poll` hides that"
_COUNT = "every laptop learns how many of just those who picked have a role that counts"
_TURNED_AWAY = "a laptop knows the cards that Sees.OTHERS turns from it; ALL_BUT_OWNER hides them"
_UNSHUFFLED = "every laptop knows these cards, which lie face down but were never shuffled"
_PLAYED = "every laptop learns this card, which no screen shows; offer it with face_down=True"
_OPENED = "a card is opened to a laptop here, and is gone from its screens before the next ask"


@dataclass(frozen=True)
class _Opening:
    """A slot that a laptop has come to know since the last ask."""

    exposure: Exposure
    where: str
    why: str


@dataclass
class LeakWatch:
    """Collects the leaks of the one game that is played while it is `watching`."""

    leaks: dict[tuple[str, str], None] = field(default_factory=dict)  #: Each line, and what leaks.
    _openings: list[_Opening] = field(default_factory=list)
    #: The faces that events have named since the last ask, each with who heard it. None is all.
    _named: set[tuple[Face, int | None]] = field(default_factory=set)

    def watching(self) -> AbstractContextManager[None]:
        return watching(
            (GameTable, "_hear", self._on_question),
            (GameTable, "whisper", self._on_whisper),
            (GameTable, "note", self._on_note),
            (GameTable, "poll", self._on_poll),
            (GameTable, "anonymous_poll", self._on_anonymous_poll),
            (EventLog, "say", self._on_say),
            (EventLog, "whisper", self._on_heard),
            (CardBox, "print", self._on_fill),
            (CardBox, "opened", self._on_opened),
            (Pile, "_expose", self._on_sides),
            (Asker, "make", self._on_move),
            (Asker, "_present", self._on_ask),
        )

    def _leak(self, why: str, where: str = "") -> None:
        self.leaks[where or _line_of_pack(), why] = None

    def _on_question(self, table: GameTable, telling: Telling) -> None:
        if any(card.front not in table.box.public for card in telling.cards):
            self._leak(_ANSWER)

    def _on_whisper(self, table: GameTable, _seat: Seat, _kind: str, /, **args: object) -> None:
        cards: list[Card] = []
        freeze(args, lambda card: cards.append(card))
        if all(card.front in table.box.public for card in cards):
            self._leak(_WHISPER)

    def _on_note(self, _table: GameTable, on: object, note: object, *, to: object = None) -> None:
        if note and to:
            self._leak(_NOTE)

    def _on_poll(self, _table: GameTable, *offers: Offer, secret: bool = False, **_: Any) -> None:
        is_typed_or_played = any(o.text or o.fields or o.cards is not None for o in offers)
        if secret and not is_typed_or_played:
            self._leak(_POLL)

    def _on_anonymous_poll(
        self, table: GameTable, *offers: Offer, counts: object = None, **_: Any
    ) -> None:
        """If all who hold hidden cards are sure to pick, the count tells nothing of any one."""
        sure = [offer.seat for offer in offers if offer.fallback]
        others = (seat for seat in table.ring.playing if seat not in sure)
        if counts and any(c.front not in table.box.public for seat in others for c in seat.hand):
            self._leak(_COUNT)

    def _on_say(self, _log: EventLog, _kind: str, _name: object, args: Any, *_: object) -> None:
        self._named.update((face, None) for face in _faces_in(freeze(args)))

    def _on_heard(self, _log: EventLog, seat: Seat, _kind: str, args: object) -> None:
        self._named.update((face, seat.index) for face in _faces_in(args))

    def _on_fill(self, _box: CardBox, faces: Mapping[int, Face]) -> None:
        self._note_openings([(slot, None) for slot in faces], _UNSHUFFLED)

    def _on_opened(self, box: CardBox, exposures: Sequence[Exposure]) -> None:
        if box.in_deal:  # or else it is the audit
            self._note_openings(exposures, _OPENED)

    def _on_sides(self, pile: Pile) -> None:
        if Sees.OTHERS in (pile.front, pile.back):
            self._leak(_TURNED_AWAY)

    def _on_move(self, asker: Asker, taken: TakenOffer, **_: object) -> None:
        box = asker.table.box
        shown = (p.card for p in taken.moved.action.picks if p.card and p.face is not None)
        slots = [box.cards[card].front for card in shown]
        self._note_openings([(slot, None) for slot in slots if slot not in box.public], _PLAYED)

    def _note_openings(self, exposures: Sequence[Exposure], why: str) -> None:
        where = _line_of_pack()
        self._openings += [_Opening(exposure, where, why) for exposure in exposures]

    def _on_ask(self, asker: Asker, *_: object) -> None:
        box = asker.table.box
        for opening in self._openings:
            slot, viewer = opening.exposure
            card = box.cards.get(slot // 2)
            if card is None or card.pile is None:
                continue
            seats = [
                seat.index for seat in asker.table.ring.playing if viewer in (None, seat.index)
            ]
            sees = card.pile.front if slot == card.front else card.pile.back
            is_shown = all(self._is_shown(card, slot, seat) for seat in seats)
            if not (is_shown or sees is Sees.OTHERS):  # that was named where it was set
                self._leak(opening.why, opening.where)
        self._openings = []
        self._named = set()

    def _is_shown(self, card: Card, slot: int, seat: int) -> bool:
        face = card.box.known(slot)
        if (face, None) in self._named or (face, seat) in self._named:
            return True
        pile = card.pile
        is_drawn = pile is not None and (pile.label is not None or pile.owner is not None)
        seen = Sight(card.box, seat).card(card)
        return is_drawn and (seen.face if slot == card.front else seen.back) is not None


def _faces_in(value: object) -> Iterator[Face]:
    match value:
        case Face():
            yield value
        case Text():
            yield from _faces_in(value.args)
        case Mapping():
            yield from _faces_in(list(value.values()))
        case list():
            for item in value:
                yield from _faces_in(item)


def _line_of_pack() -> str:
    frame: FrameType | None = sys._getframe()
    while frame and is_ours(frame.f_code.co_filename):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""

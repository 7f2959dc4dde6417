"""What stays in sight on cards and seats: notes, marks, and what was learnt in confidence."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from p2pcards.api import Text

#: A seat's number, or None for everyone.
Audience = int | None


@dataclass(frozen=True, slots=True)
class Confidence:
    """What one seat may have learnt of another. Only the reader's laptop can open these slots."""

    reader: int
    role: int  #: The id of the reader's card. The reader knows this for as long as it holds that.
    slots: Sequence[int]  #: At most one holds a face, and the others are blank.
    about: Sequence[int]  #: The seat that it is about, or those among which the reader has picked.
    pick: int | None = None  #: The slot that holds the number of that pick.

    @property
    def all_slots(self) -> Sequence[int]:
        return self.slots if self.pick is None else [*self.slots, self.pick]


@dataclass
class Notes:
    """Every laptop has the same notes, whoever they are shown to."""

    confidences: list[Confidence] = field(default_factory=list)
    #: For each card or seat, by audience.
    written: dict[Hashable, dict[Audience, Text | str]] = field(default_factory=dict)
    marked: dict[Audience, set[Hashable]] = field(default_factory=dict)

    def write(self, on: Hashable, note: Text | str | None, audience: Audience) -> None:
        notes = self.written.setdefault(on, {})
        if note:
            notes[audience] = note
        else:
            notes.pop(audience, None)

    def read(self, on: Hashable, seat: int | None) -> Text | str | None:
        """A seat's own note covers the one for all."""
        notes = self.written.get(on, {})
        return notes.get(seat) or notes.get(None)

    def is_marked(self, card: Hashable, seat: int | None) -> bool:
        return card in self.marked.get(seat, ()) or card in self.marked.get(None, ())

    def forget(self, card: Hashable) -> None:
        self.written.pop(card, None)
        for cards in self.marked.values():
            cards.discard(card)

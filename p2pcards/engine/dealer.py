"""The seam between a game and whoever knows its cards.

A *slot* is one side of one card, and a *face* here is an index into the game's list of faces.
Orders return at once. The dealer carries them out in turn, and may take its time.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

from p2pcards_protocol.sealed.veil import BLANK, Veil

#: A slot, and the seat to open it to. None means everyone.
Exposure = tuple[int, int | None]


class Dealer(Protocol):
    """Whoever knows the faces: `OpenDealer`, `ReplayDealer` or the protocol's `SealedDealer`."""

    @property
    def slow(self) -> bool:
        """Whether opening a slot takes time, so that the game has to wait for it."""

    @property
    def busy(self) -> bool:
        """Whether an order is still being carried out."""

    def begin(self, *, secret: bool) -> None:
        """Start a deal. A `secret` one keeps its hidden faces when it ends."""

    def create(self, faces: Mapping[int, int]) -> None:
        """Learn of new slots, whose faces everyone knows."""

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        """For each side, mix the faces of some old slots into new ones."""

    def veil(self, veils: Sequence[Veil]) -> None:
        """Copy faces into new slots where a condition holds. The other slots get `BLANK`."""

    def take_ballot(self, rows: Sequence[Sequence[int]], data: bytes, slots: Sequence[int]) -> None:
        """Copy the faces of one row of slots into new ones. A ballot says which row."""

    def open(self, exposures: Sequence[Exposure]) -> None:
        """Let seats see faces."""

    def end(self) -> None:
        """Make every face of this deal known, unless it is secret."""

    def begin_poll(self) -> None:
        """Make a key to which the answers of a secret poll can be sealed."""

    def end_poll(self) -> None:
        """Forget that key."""

    def face(self, slot: int) -> int | None:
        """What this laptop knows to be in a slot."""


class _InstantDealer:
    """What the dealers that need no network have in common: most orders cost them no work."""

    busy = slow = False

    def begin(self, *, secret: bool) -> None:
        pass

    def create(self, faces: Mapping[int, int]) -> None:
        pass

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        pass

    def veil(self, veils: Sequence[Veil]) -> None:
        pass

    def take_ballot(self, rows: Sequence[Sequence[int]], data: bytes, slots: Sequence[int]) -> None:
        pass

    def open(self, exposures: Sequence[Exposure]) -> None:
        pass

    def end(self) -> None:
        pass

    def begin_poll(self) -> None:
        pass

    def end_poll(self) -> None:
        pass


class ReplayDealer(_InstantDealer):
    """Deals a game again as another dealer dealt it, and so has nothing to do."""

    def __init__(self, dealer: Dealer) -> None:
        self.slow = dealer.slow
        self._dealer = dealer

    def face(self, slot: int) -> int | None:
        return self._dealer.face(slot)


class OpenDealer(_InstantDealer):
    """Knows every card. For games on one laptop."""

    def __init__(self, seed: bytes) -> None:
        self._random = Random(b"deal" + seed)
        self.faces: dict[int, int] = {}

    def create(self, faces: Mapping[int, int]) -> None:
        self.faces.update(faces)

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        for old, new in sides:
            # Of Random's methods, only random() is promised to repeat on later Pythons.
            draw = self._random.random
            mixed = sorted(old, key=lambda _slot: draw())
            self.faces.update(zip(new, map(self.faces.__getitem__, mixed), strict=True))

    def veil(self, veils: Sequence[Veil]) -> None:
        for slot, content, conditions in veils:
            holds = all(self.faces[other] == face for other, face in conditions)
            self.faces[slot] = self.faces[content] if holds else BLANK

    def take_ballot(self, rows: Sequence[Sequence[int]], data: bytes, slots: Sequence[int]) -> None:
        row = rows[int.from_bytes(data) % len(rows)]
        self.faces.update(zip(slots, [self.faces[slot] for slot in row], strict=True))

    def face(self, slot: int) -> int | None:
        return self.faces.get(slot)


def open_ballot(chosen: int) -> bytes:
    """A ballot for an `OpenDealer`, from whom there is nothing to hide."""
    return chosen.to_bytes(4)

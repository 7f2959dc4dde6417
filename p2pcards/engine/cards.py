"""Cards and piles, and the record of which faces are open to whom."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NoReturn, cast

from p2pcards import api
from p2pcards.api import Colour, Face, HiddenFaceError, Sees

from .dealer import Dealer, Opening


class Card:
    __slots__ = ("box", "front", "id", "pile", "sides")

    def __init__(self, box: Box, id: int, sides: int, pile: Pile) -> None:
        self.box = box
        self.id = id
        self.sides = sides
        self.front = 2 * id + pile.side  #: The slot of the side that faces the front.
        self.pile: Pile | None = pile

    @property
    def face(self) -> Face:
        return self.box.public.get(self.front) or _hidden()

    @property
    def back(self) -> Face:
        return self.box.public.get(self.front ^ 1) or _hidden()


def _hidden() -> NoReturn:
    raise HiddenFaceError(
        "this card's face is hidden: reveal it, or use when, only_if, tell or find"
    )


def cards_of(cards: Iterable[api.Card]) -> list[Card]:
    """Look behind the handles that a game passes back."""
    if type(cards) is Pile:
        return cards.cards.copy()
    found = cast("list[Card]", list(dict.fromkeys(cards)))
    for card in found:
        if card.id not in card.box.cards:
            raise ValueError("this card was shuffled or cleared away, and its handle with it")
    return found


class Pile:
    def __init__(self, box: Box, label: str | None, owner: int | None, large: bool) -> None:
        self.box = box
        self.label = label
        self.owner = owner
        self.large = large
        self.highlight: Colour | None = None
        self.side = 0
        self.cards: list[Card] = []
        self._front = self._back = Sees.NOBODY

    @property
    def front(self) -> Sees:
        return self._front

    @front.setter
    def front(self, sees: Sees) -> None:
        self._front = sees
        self._touch()

    @property
    def back(self) -> Sees:
        return self._back

    @back.setter
    def back(self, sees: Sees) -> None:
        self._back = sees
        self._touch()

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards.copy())

    @property
    def top(self) -> Card:
        if not self.cards:
            raise IndexError(f"the pile {self.label or ''!r} is empty")
        return self.cards[-1]

    def fill(self, faces: Iterable[Face], backs: Iterable[Face] | None = None) -> None:
        sides = [list(faces)] if backs is None else [list(faces), list(backs)]
        cards = self.box.make(len(sides[0]), len(sides), self)
        for flip, side in enumerate(sides):
            self.box.print(dict(zip([card.front ^ flip for card in cards], side, strict=True)))

    def clear(self) -> None:
        for card in self.cards:
            del self.box.cards[card.id]
            card.pile = None
        self.cards = []

    def shuffle(self) -> None:
        old = self.cards
        if not old:
            return
        if len({card.sides for card in old}) > 1:
            raise ValueError("one-sided and two-sided cards cannot be shuffled together")
        self.clear()
        new = self.box.make(len(old), old[0].sides, self)
        self.box.begin_deal()
        self.box.dealer.shuffle(
            [
                ([card.front ^ side for card in old], [card.front ^ side for card in new])
                for side in range(old[0].sides)
            ]
        )
        self._touch()

    def take(self) -> Card:
        card = self.top
        self._remove(card)
        return card

    def add(self, *cards: api.Card) -> None:
        moving = cards_of(cards)
        for card in reversed(moving):  # off the top of another pile is the quick way
            self._receive(card)
        self.cards += moving

    def add_under(self, *cards: api.Card) -> None:
        for card in cards_of(cards):
            self._receive(card)
            self.cards.insert(0, card)

    def deal(self, to: api.Pile, count: int = 1) -> list[api.Card]:
        cards: list[api.Card] = [self.take() for _ in range(min(count, len(self.cards)))]
        to.add(*cards)
        return cards

    def turn_over(self) -> None:
        if any(card.sides == 1 for card in self.cards):
            raise ValueError("only two-sided cards turn over; set the pile's `front` instead")
        self.side ^= 1
        self.cards.reverse()
        for card in self.cards:
            card.front ^= 1
        self._touch()

    def exposed(self, arrivals: list[Card]) -> list[Opening]:
        """The slots that someone sees on the top card or on these, and who."""
        openings: list[Opening] = []
        for sees, flip in ((self._front, 0), (self._back, 1)):
            if sees is Sees.NOBODY or (sees is Sees.OWNER and self.owner is None):
                continue
            viewer = self.owner if sees is Sees.OWNER else None
            for card in self.cards[-1:] if sees is Sees.TOP else arrivals:
                if flip < card.sides and card.pile is self:
                    openings.append((card.front ^ flip, viewer))
        return openings

    def _receive(self, card: Card) -> None:
        if card.pile is not None:
            card.pile._remove(card)
        card.pile = self
        if card.sides == 2:
            card.front = 2 * card.id + self.side
        self.box.touched.setdefault(self, []).append(card)

    def _remove(self, card: Card) -> None:
        if self.cards[-1] is card:
            self.cards.pop()
        else:
            self.cards.remove(card)
        card.pile = None
        self.box.touched.setdefault(self, [])

    def _touch(self) -> None:
        self.box.touched[self] = self.cards.copy()


class Box:
    """All of a game's cards. Apart from `known`, it is the same on every laptop."""

    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self.dealing = False
        self.faces: list[Face] = []
        self.numbers: dict[Face, int] = {}
        self.cards: dict[int, Card] = {}
        self.piles: list[Pile] = []
        self.public: dict[int, Face] = {}
        self.shown: set[Opening] = set()
        self.touched: dict[Pile, list[Card]] = {}  #: Since the last opening, with their new cards.
        self._made = 0

    def pile(self, label: str | None, owner: int | None = None, large: bool = False) -> Pile:
        self.piles.append(Pile(self, label, owner, large))
        return self.piles[-1]

    def make(self, count: int, sides: int, pile: Pile) -> list[Card]:
        ids = range(self._made + 1, self._made + 1 + count)
        cards = [Card(self, id, sides, pile) for id in ids]
        self._made += count
        self.cards.update(zip(ids, cards, strict=True))
        pile.cards += cards
        return cards

    def print(self, faces: dict[int, Face]) -> None:
        for face in dict.fromkeys(faces.values()):
            if face not in self.numbers:
                self.numbers[face] = len(self.faces)
                self.faces.append(face)
        self.public.update(faces)
        self.dealer.create({slot: self.numbers[face] for slot, face in faces.items()})

    def begin_deal(self) -> None:
        if not self.dealing:
            self.dealing = True
            self.dealer.begin()

    def due(self, extra: Iterable[Opening]) -> list[Opening]:
        """What must be opened, so that all see what the piles say they see, and `extra` too."""
        wanted = [o for pile, new in self.touched.items() for o in pile.exposed(new)] + [*extra]
        self.touched.clear()
        public, shown = self.public, self.shown
        return list({o: None for o in wanted if o[0] not in public and o not in shown})

    def opened(self, openings: Iterable[Opening]) -> None:
        for slot, viewer in openings:
            if viewer is not None:
                self.shown.add((slot, viewer))
            elif (face := self.known(slot)) is not None:
                self.public[slot] = face

    def end_deal(self) -> None:
        self.dealing = False
        self.shown.clear()
        slots = [2 * card.id + side for card in self.cards.values() for side in range(card.sides)]
        self.opened((slot, None) for slot in slots)

    def known(self, slot: int) -> Face | None:
        """The face in a slot, as far as this laptop knows."""
        return self.public.get(slot) or self.true_face(slot)

    def seen_by(self, seat: int | None, slot: int) -> Face | None:
        """The same, if the rules let this seat see it."""
        if face := self.public.get(slot):
            return face
        number = self.dealer.face(slot) if (slot, seat) in self.shown else None
        return None if number is None else self.faces[number]

    def true_face(self, slot: int) -> Face | None:
        """The face in a slot, taking nobody's word for it."""
        number = self.dealer.face(slot)
        return None if number is None else self.faces[number]

    def secrets_of(self, seat: int) -> list[Opening]:
        """What a seat has been shown of the cards in play that are not open to all."""
        return sorted(
            (slot, seat)
            for slot, viewer in self.shown
            if viewer == seat and slot not in self.public and slot // 2 in self.cards
        )

    def lost(self) -> int:
        """How many cards lie in no pile."""
        return len(self.cards) - sum(map(len, self.piles))

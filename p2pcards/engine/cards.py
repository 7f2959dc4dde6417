"""Cards and piles, and the record of which faces are open to whom.

A card has one or two sides, and each side is a *slot*: card `n` has the slots `2n` and `2n + 1`, so
`slot ^ 1` is the other side. Only the dealer knows the face in a slot. A pile says who sees its
cards. Before each ask, the box works out which slots have come into someone's sight, and has the
dealer open them.

Saved games depend on the order in which cards are numbered and slots are opened.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NoReturn, Protocol

from msgspec import Struct

from p2pcards import api
from p2pcards.api import Colour, Face, HiddenFaceError, Look, Sees, Text

from .dealer import Dealer, Exposure
from .notes import Confidence, Notes

_DIE = tuple(Face(str(pips), look=Look.DIE) for pips in range(1, 7))


class Owner(Protocol):
    """What cards need to know of a seat."""

    index: int
    name: str
    gone: bool


class Card(Struct, eq=False):
    """See `p2pcards.api.Card`."""

    box: CardBox
    id: int
    sides: int
    front: int  #: The slot of the side that faces the front.
    pile: Pile | None
    origin: int | None = None  #: The seat from whose pile it came to this one.
    #: The seats to which it was revealed where it lies. None is everyone.
    turned_up_for: tuple[int | None, ...] = ()

    def __repr__(self) -> str:
        return f"<card {self.id}>"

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


def _only_faces(call: str, faces: Iterable[Face]) -> list[Face]:
    listed = list(faces)
    for face in listed:
        if not isinstance(face, Face):
            raise TypeError(f"`{call}` takes faces, such as Face({str(face)!r}), and not {face!r}")
    return listed


def cards_of(cards: Iterable[api.Card]) -> list[Card]:
    """The engine's own cards, from what a game passed in. Raises if one is not a card in play."""
    if type(cards) is Pile:
        return cards.cards.copy()
    found: dict[Card, None] = {}
    for card in cards:
        if type(card) is not Card:
            raise TypeError(f"{card!r} is not a card from a pile")
        if card.id not in card.box.cards:
            raise ValueError("this card was shuffled or cleared away, and its handle with it")
        found[card] = None
    return list(found)


class Pile:
    """See `p2pcards.api.Pile`. `side` is 1 while a pile of two-sided cards is turned over."""

    def __init__(self, box: CardBox, label: str | None, owner: int | None, large: bool) -> None:
        self.box = box
        self.label: Text | str | None = label
        self.owner = owner
        self.large = large
        self.spread: bool | None = None
        self.columns = 0
        self.is_aside = False
        self.grid: list[Card | None] | None = None  #: The places of a grid that keeps its gaps.
        self.highlight: Colour | None = None
        self.side = 0
        self.cards: list[Card] = []
        self._front = self._back = Sees.NOBODY
        #: An item for each side that anyone sees: the side (1 is the back), the seat that sees it
        #: (None is everyone), and whether only the top card shows it.
        self._seen: list[tuple[int, int | None, bool]] = []
        self._is_kept_from_owner = False

    @property
    def front(self) -> Sees:
        return self._front

    @front.setter
    def front(self, sees: Sees) -> None:
        self._front = sees
        self._expose()

    @property
    def back(self) -> Sees:
        return self._back

    @back.setter
    def back(self, sees: Sees) -> None:
        self._back = sees
        self._expose()

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards.copy())

    def __getitem__(self, place: int) -> Card:
        return self.cards[place]

    def index(self, card: api.Card) -> int:
        if card not in self.cards:
            raise ValueError("this card lies in another pile")
        return self.cards.index(card)

    @property
    def places(self) -> Sequence[Card | None]:
        """The cards as they are laid out, with None for a gap."""
        return self.cards if self.grid is None else self.grid

    @property
    def is_spread(self) -> bool:
        if self.spread is None:
            return self.columns > 0 or (self._front is Sees.ALL and not self.large)
        return self.spread

    @property
    def top(self) -> Card:
        if not self.cards:
            raise IndexError(f"the pile {self.label or ''!r} is empty")
        return self.cards[-1]

    def fill(self, faces: Iterable[Face], backs: Iterable[Face] | None = None) -> None:
        sides = [_only_faces("fill", side) for side in (faces, backs) if side is not None]
        if len(sides[-1]) != len(sides[0]):
            raise ValueError(f"`fill` got {len(sides[0])} faces but {len(sides[-1])} backs")
        cards = self.box.make(len(sides[0]), len(sides), self)
        for flip, side in enumerate(sides):
            self.box.print(dict(zip([card.front ^ flip for card in cards], side, strict=True)))

    def clear(self) -> None:
        for card in self.cards:
            del self.box.cards[card.id]
            card.pile = None
        self.cards = []
        if self.grid:
            self.grid = []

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

    def roll(self, count: int, faces: Iterable[Face] | None = None) -> list[api.Card]:
        """Each die is the top card of a shuffle of all its sides.

        The other cards are never made.
        """
        sides = _DIE if faces is None else _only_faces("roll", faces)
        if type(count) is not int or count < 0 or not sides:
            raise ValueError("`roll` takes a number of dice from 0 up, with at least one face")
        box = self.box
        dice = box.make(count, 1, self)
        if dice:
            box.begin_deal()
            printed = box.slots_with(box.numbers_of(sides))
            mixed = ([*box.spare_slots(len(sides) - 1), die.front] for die in dice)
            box.dealer.shuffle([(printed, slots) for slots in mixed])
            box.dice.update(die.id for die in dice)
            box.touched.setdefault(self, []).extend(dice)
        return [*dice]

    def take(self) -> Card:
        card = self.top
        self._remove(card)
        return card

    def add(self, *cards: api.Card) -> None:
        moving = cards_of(cards)
        self._receive(moving)
        self.cards += moving

    def add_under(self, *cards: api.Card) -> None:
        moving = cards_of(cards)
        self._receive(moving)
        self.cards[:0] = reversed(moving)

    def insert(self, place: int, card: api.Card) -> None:
        moving = cards_of([card])
        self._receive(moving)
        self.cards.insert(place, *moving)

    def deal(self, to: api.Pile, count: int = 1) -> list[api.Card]:
        staying = max(0, len(self.cards) - max(0, count))
        cards: list[api.Card] = [*reversed(self.cards[staying:])]
        to.add(*cards)
        return cards

    def turn_over(self) -> None:
        if 1 in [card.sides for card in self.cards]:
            raise ValueError("only two-sided cards turn over; set the pile's `front` instead")
        self.side ^= 1
        self.cards.reverse()
        for card in self.cards:
            card.front ^= 1
            card.turned_up_for = ()
        self._touch()

    def shows(self, sees: Sees, card: Card, seat: int | None) -> bool:
        """Whether a seat sees one side of a card. `sees` is this pile's setting for that side."""
        is_owner = self.owner is not None and self.owner == seat
        if sees is Sees.OWNER:
            return is_owner
        if sees is Sees.OTHERS:
            return not is_owner
        if sees is Sees.ALL_BUT_OWNER:
            return not is_owner and seat is not None
        return sees is Sees.ALL or (sees is Sees.TOP and card is self.cards[-1])

    def list_exposures(self, arrivals: list[Card], exposures: dict[Exposure, None]) -> None:
        """Add who newly sees which slots, among the top card and those that have just arrived."""
        public = self.box.public
        shown = self.box.shown
        for flip, viewer, top_only in self._viewers() if self._is_kept_from_owner else self._seen:
            for card in self.cards[-1:] if top_only else arrivals:
                slot = card.front ^ flip
                is_new = slot not in public and (slot, viewer) not in shown
                if is_new and flip < card.sides and card.pile is self:
                    exposures[slot, viewer] = None

    def lay(self, cards: Iterable[Card]) -> None:
        """Give each new card of a grid the first gap, or a place at the end."""
        if self.grid is None:
            return
        for card in cards:
            if None in self.grid:
                self.grid[self.grid.index(None)] = card
            else:
                self.grid.append(card)

    def _viewers(self) -> list[tuple[int, int | None, bool]]:
        """`_seen`, with the seats that see a side which is kept from the owner.

        Those can change.
        """
        others = [s.index for s in self.box.seats if s.index != self.owner and not s.gone]
        sides = enumerate((self._front, self._back))
        kept = [flip for flip, sees in sides if sees is Sees.ALL_BUT_OWNER]
        return self._seen + [(flip, seat, False) for flip in kept for seat in others]

    def _receive(self, cards: list[Card]) -> None:
        # Cards usually come off the top of a pile, and there the last is the cheapest to remove.
        arrivals = cards[::-1]
        notes = self.box.notes
        for card in arrivals:
            origin = card.origin
            if card.pile is not self:
                card.turned_up_for = ()
                if notes.written or notes.marked:
                    notes.forget(card)
            if card.pile is not None:
                card.pile._remove(card)
            if self.is_aside and card.origin is None:  # the last trick still names its players
                card.origin = origin
            card.pile = self
            if card.sides == 2:
                card.front = 2 * card.id + self.side
        if arrivals:
            self.box.touched.setdefault(self, []).extend(arrivals)
        if self.grid is not None:
            self.lay(cards)

    def _remove(self, card: Card) -> None:
        if self.cards[-1] is card:
            self.cards.pop()
        else:
            self.cards.remove(card)
        if self.grid:
            self.grid[self.grid.index(card)] = None
        card.pile = None
        card.origin = self.owner
        if self not in self.box.touched:
            self.box.touched[self] = []

    def _expose(self) -> None:
        self._seen = [
            (flip, self.owner if sees is Sees.OWNER else None, sees is Sees.TOP)
            for flip, sees in enumerate((self._front, self._back))
            if sees not in (Sees.NOBODY, Sees.ALL_BUT_OWNER)
            and (sees is not Sees.OWNER or self.owner is not None)
        ]
        self._is_kept_from_owner = Sees.ALL_BUT_OWNER in (self._front, self._back)
        self._touch()

    def _touch(self) -> None:
        self.box.touched[self] = self.cards.copy()


class CardBox:
    """All of a game's cards and piles.

    `public` holds the faces that everyone knows, and `shown` the slots that were opened to one
    seat. Both are the same on every laptop. Only the methods that ask the dealer can differ.
    """

    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self.in_deal = False
        self.deals = 0  #: How many have begun.
        self.keeps_secrets = False  #: This deal's hidden cards are never opened.
        self.faces: list[Face] = []
        self.numbers: dict[Face, int] = {}
        self.cards: dict[int, Card] = {}
        self.piles: list[Pile] = []
        self.seats: Sequence[Owner] = ()
        self.dice: set[int] = set()  #: The ids of the cards that were rolled.
        self.notes = Notes()
        self.public: dict[int, Face] = {}
        self.shown: set[Exposure] = set()
        #: The piles that have changed since slots were last opened, each with its new cards.
        self.touched: dict[Pile, list[Card]] = {}
        self._kept: defaultdict[int, dict[int, Face]] = defaultdict(dict)
        self.made = 0  #: How many ids have been given out.

    def pile(self, label: str | None, owner: int | None = None, large: bool = False) -> Pile:
        pile = Pile(self, label, owner, large)
        self.piles.append(pile)
        return pile

    def make(self, count: int, sides: int, pile: Pile) -> list[Card]:
        ids = range(self.made + 1, self.made + 1 + count)
        cards = [Card(self, id, sides, 2 * id + pile.side, pile) for id in ids]
        self.made += count
        self.cards.update(zip(ids, cards, strict=True))
        pile.cards += cards
        pile.lay(cards)
        return cards

    def print(self, faces: dict[int, Face]) -> None:
        self.public.update(faces)
        self.dealer.create(dict(zip(faces, self.numbers_of(faces.values()), strict=True)))

    def numbers_of(self, faces: Collection[Face]) -> list[int]:
        """A face that is new to the game gets the next number."""
        numbers = []
        for face in faces:
            if face not in self.numbers:
                self.numbers[face] = len(self.faces)
                self.faces.append(face)
            numbers.append(self.numbers[face])
        return numbers

    def spare_slots(self, count: int) -> list[int]:
        """Slots for the dealer to work with, which no card has."""
        self.made += count
        return [2 * id for id in range(self.made - count + 1, self.made + 1)]

    def slots_with(self, numbers: Sequence[int]) -> list[int]:
        """Spare slots that hold these numbers, as everyone knows."""
        slots = self.spare_slots(len(numbers))
        self.dealer.create(dict(zip(slots, numbers, strict=True)))
        return slots

    def begin_deal(self, *, secret: bool = False) -> None:
        if not self.in_deal:
            self.in_deal = True
            self.deals += 1
            self.keeps_secrets = secret
            self.dealer.begin(secret=secret)

    def check_auditable(self, what: str, cards: Iterable[Card]) -> None:
        if self.keeps_secrets and any(card.front not in self.public for card in cards):
            raise ValueError(f"{what} needs an audit, which a deal with reveal=False does not have")

    def due(self, extra: Iterable[Exposure]) -> list[Exposure]:
        """The slots to open now: those that have come into someone's sight, and `extra`."""
        wanted: dict[Exposure, None] = {}
        for pile, arrivals in self.touched.items():
            pile.list_exposures(arrivals, wanted)
        self.touched.clear()
        for exposure in extra:
            if exposure[0] not in self.public and exposure not in self.shown:
                wanted[exposure] = None
        return list(wanted)

    def opened(self, exposures: Iterable[Exposure]) -> None:
        for slot, viewer in exposures:
            if viewer is not None:
                self.shown.add((slot, viewer))
            elif (number := self.dealer.face(slot)) is not None:
                self.public[slot] = self.faces[number]

    def end_deal(self) -> None:
        self.in_deal = False
        self.shown.clear()
        self._kept.clear()
        self.notes.confidences.clear()
        if self.keeps_secrets:
            self.keeps_secrets = False
            for pile in self.piles:
                pile.clear()
            self.cards.clear()
        slots = [2 * id for id in self.cards]
        slots += [2 * id + 1 for id, card in self.cards.items() if card.sides == 2]
        self.opened([(slot, None) for slot in slots if slot not in self.public])

    def known(self, slot: int) -> Face | None:
        """The face in a slot, as far as this laptop knows."""
        return self.public.get(slot) or self.true_face(slot)

    def seen_by(self, seat: int | None, slot: int) -> Face | None:
        """The face in a slot, if the rules let this seat see it."""
        if face := self.public.get(slot):
            return face
        number = self.dealer.face(slot) if (slot, seat) in self.shown else None
        return None if number is None else self.faces[number]

    def shows_front(self, card: Card, seat: int | None) -> bool:
        """Whether a card is drawn face up for a seat, or for a watcher."""
        pile = card.pile
        if None in card.turned_up_for or seat in card.turned_up_for:
            return True
        return pile is not None and pile.shows(pile.front, card, seat)

    def fronts_seen_by(self, seat: int, cards: Iterable[Card]) -> list[Face]:
        """The fronts that a seat sees. They are cached, because a hand is read at every turn."""
        kept = self._kept[seat]
        faces = []
        for card in cards:
            if face := kept.get(card.front):
                faces.append(face)
            elif face := self.seen_by(seat, card.front):
                faces.append(kept.setdefault(card.front, face))
        return faces

    def true_face(self, slot: int) -> Face | None:
        """The face in a slot as the dealer knows it, whatever a player has claimed."""
        number = self.dealer.face(slot)
        return None if number is None else self.faces[number]

    def secrets_of(self, seat: int) -> list[Exposure]:
        """The slots still in play that were opened to this seat, and not to everyone."""
        of_cards = sorted(
            slot
            for slot, viewer in self.shown
            if viewer == seat and slot not in self.public and slot // 2 in self.cards
        )
        confided = (slot for each in self.confidences_of(seat) for slot in each.all_slots)
        return [(slot, seat) for slot in (*of_cards, *confided)]

    def confidences_of(self, seat: int | None) -> list[Confidence]:
        """A seat that has given up its role forgets, so that a bot in its place learns nothing."""

        def is_held(role: int) -> bool:
            card = self.cards.get(role)
            return bool(card and card.pile is not None and card.pile.owner == seat)

        return [
            each for each in self.notes.confidences if each.reader == seat and is_held(each.role)
        ]

    def lost(self) -> int:
        """How many cards lie in no pile."""
        return len(self.cards) - sum(map(len, self.piles))

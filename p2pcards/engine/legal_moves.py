"""The moves that a seat can make on an offer."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice
from math import comb
from typing import Any

from msgspec import Struct

from p2pcards.api import CardView, Colour, Face, Role, Sees, Text
from p2pcards.text import MAX_TEXT, clean

from .cards import Card, CardBox
from .events import freeze
from .inputs import Action, Pick
from .moves import RefusedError, check_count, check_typed
from .requests import Choosing, OpenOffer

#: With more ways of picking cards than this, nobody tries them all to see whether any is legal.
_MAX_SELECTIONS = 5000


class Details(Struct, frozen=True):
    """What a player adds to a move on offer. `cards` are ids."""

    text: str = ""
    cards: Sequence[int] = ()
    amount: int | None = None
    fields: Mapping[str, str] = {}


NO_DETAILS = Details()


class LegalMove(Struct, frozen=True):
    """See `p2pcards.api.MoveView`. Bots read little of a move, so most is worked out on demand."""

    id: str
    name: str
    text: bool
    card: CardView | None
    _found: OpenOffer
    _choice: int | None
    _box: CardBox
    cards: Sequence[CardView] = ()

    @property
    def role(self) -> Role | None:
        return self._found.offer.role

    @property
    def aside(self) -> bool:
        return self._found.offer.aside or self._found.standing

    @property
    def count(self) -> range | None:
        return self._found.count

    @property
    def amount(self) -> range | None:
        return self._found.offer.amount

    @property
    def fields(self) -> Sequence[str]:
        return tuple(self._found.offer.fields)

    @property
    def choice(self) -> Any:
        return None if self._choice is None else freeze(self._found.offer.choices[self._choice])

    @property
    def label(self) -> Text:
        offer = self._found.offer
        label = (
            freeze(offer.label)
            if isinstance(offer.label, Text)
            else Text(offer.label or offer.name)
        )
        if self.card:
            label = Text("{move} {what}", move=label, what=self.card.face or self._place())
        if self._choice is not None:
            is_id = isinstance(offer.choices[self._choice], str)
            label = Text(
                "{move} {what}", move=label, what=Text(self.choice) if is_id else self.choice
            )
        return label

    @property
    def hint(self) -> Text | str | None:
        hint = self._found.offer.hint
        face = self.card.face if self.card else None
        if callable(hint):
            hint = hint(face) if face else None
        frozen: Text | str | None = freeze(hint)
        return frozen

    @property
    def is_choosy(self) -> bool:
        """Whether only some selections are legal, and there are few enough to list them."""
        if self._found.offer.together is None:
            return False
        return sum(comb(len(self.cards), n) for n in self.sizes) <= _MAX_SELECTIONS

    def selections(self) -> Iterator[tuple[CardView, ...]]:
        every = chain.from_iterable(combinations(self.cards, n) for n in self.sizes)
        if self._found.offer.together is None:
            return every
        faces = {card.id: self._true_front(card.id) for card in self.cards}
        tried = islice(every, 10 * _MAX_SELECTIONS)
        return (cards for cards in tried if self._go_together([faces[c.id] for c in cards]))

    def action(self, details: Details) -> Action:
        """Raises `RefusedError`."""
        found = self._found
        offer = found.offer
        for field in details.fields:
            if field not in offer.fields:
                raise RefusedError("That form has no field {field}.", field=clean(field))
        fields = offer.fields and [_typed(details.fields.get(each, "")) for each in offer.fields]
        action = Action(
            found.seat,
            found.number,
            self.name,
            self._picks(details.cards),
            self._choice,
            _typed(details.text) if self.text else "",
            found.covers,
            details.amount,
            tuple(fields),
        )
        check_typed(found, action)
        return action

    @property
    def sizes(self) -> list[int]:
        return [n for n in range(1, len(self.cards) + 1) if n in (self.count or ())]

    def _picks(self, chosen: Sequence[int]) -> tuple[Pick, ...]:
        if self._found.offer.count is None:
            if chosen:
                raise RefusedError("That move takes no list of cards.")
            return (self._pick(self.card.id),) if self.card else ()
        if not set(chosen) <= {card.id for card in self.cards}:
            raise RefusedError("That card is not on offer.")
        check_count(self.count, chosen)
        if not self._go_together([self._true_front(card) for card in chosen]):
            raise RefusedError("Those cards do not go together.")
        return tuple(map(self._pick, chosen))

    def _pick(self, card: int) -> Pick:
        face = None if self._found.offer.face_down else self._true_front(card)
        return Pick(card, self._box.numbers[face] if face else None)

    def _true_front(self, card: int) -> Face | None:
        return self._box.seen_by(self._found.seat, self._box.cards[card].front)

    def _go_together(self, faces: list[Any]) -> bool:
        together = self._found.offer.together
        return together is None or bool(together(faces))

    def _place(self) -> str:
        """A label for a card that lies face down: its place in its pile."""
        assert self.card
        card = self._box.cards[self.card.id]
        return f"#{card.pile.index(card) + 1}" if card.pile else "?"


def legal_moves(found: OpenOffer, box: CardBox) -> list[LegalMove]:
    offer = found.offer
    cards = found.cards
    faces = box.fronts_seen_by(found.seat, cards) if cards else []
    blind = offer.face_down and not found.is_audited
    if len(faces) < len(cards) and not blind:
        return []  # the cards are still on their way to this laptop
    name = offer.name
    pickable = _pickable(found, faces, box, blind=blind) if found.takes_card else None
    legal = []
    for index, choice, suffix in _choices(found):
        if offer.only_if and not offer.only_if(faces, choice):
            continue
        if pickable is None:
            legal.append(LegalMove(name + suffix, name, offer.text, None, found, index, box))
        elif offer.count is None:
            for card in pickable:
                id = f"{name}:{card.id}{suffix}"
                legal.append(LegalMove(id, name, offer.text, card, found, index, box))
        else:
            move = LegalMove(name + suffix, name, offer.text, None, found, index, box, pickable)
            if any(move.selections()) or (offer.together and not move.is_choosy):
                legal.append(move)
    return legal


def stand_in_action(choosing: Choosing, box: CardBox) -> Action | None:
    """The move to make for a seat that made none. It bets the least, and leaves a form blank."""
    for found in choosing.asking.offers:
        moves = [m for m in legal_moves(found, box) if not m.count or any(m.selections())]
        if moves:
            move = moves[choosing.lot % len(moves)]
            cards = [card.id for card in next(move.selections(), ())]
            return move.action(Details("", cards, move.amount[0] if move.amount else None))
    return None


def _pickable(found: OpenOffer, faces: list[Face], box: CardBox, *, blind: bool) -> list[CardView]:
    """The cards that may be picked. A move shows no face that the table hides from its player."""
    offer = found.offer
    fits = offer.when
    is_legal = offer.legal
    pickable = []
    for place, card in enumerate(found.cards):
        face = box.seen_by(found.seat, card.front) if blind else faces[place]
        if face and ((fits and not fits(face)) or (is_legal and not is_legal(face, faces))):
            continue
        if offer.face_down or _faces_away(card):
            face = face if box.shows_front(card, found.seat) else None
        pickable.append(CardView(card.id, face, None))
    return pickable


def _faces_away(card: Card) -> bool:
    return card.pile is not None and card.pile.front is Sees.OTHERS


def _choices(found: OpenOffer) -> Sequence[tuple[int | None, object, str]]:
    """Each choice with its number, and the end of its move's id. No two ids are alike."""
    if not found.offer.choices:
        return ((None, None, ""),)
    choices: dict[str, tuple[int, object, str]] = {}
    for index, choice in found.choices():
        suffix = f":{_slug(freeze(choice))}"
        while suffix in choices:
            suffix += f":{index}"
        choices[suffix] = (index, choice, suffix)
    return list(choices.values())


def _slug(choice: object) -> str:
    match choice:
        case Colour():
            return choice.name
        case Face():
            return f"{choice.colour.name}-{choice.label}" if choice.colour else choice.label
        case Text():
            return "-".join([choice.id, *map(_slug, choice.args.values())])
    return str(choice)


def _typed(text: str) -> str:
    text = clean(text, MAX_TEXT + 2)
    if len(text) > MAX_TEXT:
        raise RefusedError("That answer is too long.")
    return text

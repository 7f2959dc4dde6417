"""The moves that a seat can make on an offer."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice
from math import comb
from typing import Any

from msgspec import Struct

from p2pcards.api import CardView, Colour, Face, PileView, Plan, Role, Sees, Text
from p2pcards.text import MAX_TEXT, clean

from .cards import Card, CardBox, Pile
from .events import freeze
from .inputs import Action, Pick
from .moves import RefusedError, check_count, check_typed
from .requests import Choosing, OpenOffer
from .sight import Sight

#: With more ways of picking cards than this, nobody tries them all to see whether any is legal.
_MAX_SELECTIONS = 5000


class Details(Struct, frozen=True):
    """What a player adds to a move on offer. `cards` are ids."""

    text: str = ""
    cards: Sequence[int] = ()
    amount: int | None = None
    fields: Mapping[str, str] = {}


NO_DETAILS = Details()


def details_of(plan: Plan) -> Details:
    if not (plan.text or plan.cards or plan.fields) and plan.amount is None:
        return NO_DETAILS
    return Details(plan.text, [card.id for card in plan.cards], plan.amount, plan.fields)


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
        return self._found.amounts(self._choice)

    @property
    def fields(self) -> Sequence[str]:
        return tuple(self._found.offer.fields)

    @property
    def choice(self) -> Any:
        return self.target or freeze(self._found.choice(self._choice))

    @property
    def target(self) -> CardView | PileView | None:
        choice = self._found.choice(self._choice)
        sight = Sight(self._box, self._found.seat)
        if isinstance(choice, Pile):
            return sight.pile(choice)
        return sight.card(choice) if isinstance(choice, Card) else None

    @property
    def label(self) -> Text:
        offer = self._found.offer
        label = (
            freeze(offer.label)
            if isinstance(offer.label, Text)
            else Text(offer.label or offer.name)
        )
        if self.card:
            label = Text("{move} {what}", move=label, what=self._name_card(self.card))
        if target := self.target:
            return Text("{move} → {what}", move=label, what=self._name_target(target))
        if (choice := self.choice) is not None:
            is_id = isinstance(self._found.choice(self._choice), str)
            return Text("{move} {what}", move=label, what=Text(choice) if is_id else choice)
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

    def _name_card(self, seen: CardView) -> Face | str:
        """A card that lies face down goes by its place in its pile."""
        card = self._box.cards[seen.id]
        return seen.face or (f"#{card.pile.places.index(card) + 1}" if card.pile else "?")

    def _name_target(self, target: CardView | PileView) -> Text:
        """A target at a seat has that seat's name before it."""
        name: object
        if isinstance(target, PileView):
            owner = target.owner
            name = Text(target.label) if isinstance(target.label, str) else target.label
        else:
            pile = self._box.cards[target.id].pile
            owner = None if pile is None else Sight(self._box, None).name(pile.owner)
            name = self._name_card(target)
        return Text("{owner} {name}" if owner else "{name}", owner=owner, name=name)


def legal_moves(found: OpenOffer, box: CardBox) -> list[LegalMove]:
    offer = found.offer
    cards = found.cards
    faces = box.fronts_seen_by(found.seat, cards) if cards else []
    blind = offer.face_down and not found.is_audited
    if len(faces) < len(cards) and not blind:  # some are still on their way to this laptop
        if not found.lasting or found.is_audited:
            return []
        cards = [card for card in cards if box.seen_by(found.seat, card.front)]
    name = offer.name
    fitting = _pickable(found, cards, faces, box, blind=blind) if found.takes_card else None
    if fitting == [] and offer.count is None:
        return []
    fronts = []
    if fitting and offer.matches:
        fronts = box.fronts_seen_by(found.seat, [box.cards[card.id] for card in fitting])
    legal = []
    for index, choice, suffix in _choices(found, box):
        if offer.only_if and not offer.only_if(faces, choice):
            continue
        pickable = fitting
        if fitting and (matches := offer.matches):
            pickable = [c for c, face in zip(fitting, fronts, strict=True) if matches(face, choice)]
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


def _pickable(
    found: OpenOffer, cards: Sequence[Card], faces: list[Face], box: CardBox, *, blind: bool
) -> list[CardView]:
    """The cards that may be picked. A move shows no face that the table hides from its player."""
    offer = found.offer
    fits = offer.when
    is_legal = offer.legal
    pickable = []
    for place, card in enumerate(cards):
        face = box.seen_by(found.seat, card.front) if blind else faces[place]
        if face and ((fits and not fits(face)) or (is_legal and not is_legal(face, faces))):
            continue
        if offer.face_down or _faces_away(card):
            face = face if box.shows_front(card, found.seat) else None
        pickable.append(CardView(card.id, face, None, is_die=card.id in box.dice))
    return pickable


def _faces_away(card: Card) -> bool:
    return card.pile is not None and card.pile.front is Sees.OTHERS


def _choices(found: OpenOffer, box: CardBox) -> Sequence[tuple[int | None, object, str]]:
    """Each choice with its number, and the end of its move's id. No two ids are alike."""
    if not found.offer.choices:
        return ((None, None, ""),)
    choices: dict[str, tuple[int, object, str]] = {}
    for index in found.choice_numbers():
        choice = found.offer.choices[index]
        suffix = _suffix(choice, box)
        while suffix in choices:
            suffix += f":{index}"
        choices[suffix] = (index, choice, suffix)
    return list(choices.values())


def _suffix(choice: object, box: CardBox) -> str:
    match choice:
        case Colour():
            return f":{choice.name}"
        case None:
            return ""
        case Card():
            return f":card{choice.id}"
        case Pile():
            return f":pile{box.piles.index(choice)}"
    return f":{_slug(freeze(choice))}"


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

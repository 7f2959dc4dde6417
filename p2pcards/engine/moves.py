"""Deciding whether a move counts. Only public facts are used, so that every laptop agrees."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from p2pcards.api import Face
from p2pcards.errors import UserError
from p2pcards.text import clean

from .cards import Card, CardBox, Pile
from .inputs import Action, Pick
from .requests import Asking, OpenOffer
from .seats import Seat


class RefusedError(UserError):
    """A move that changes nothing. Its message is a sentence for the sender."""


TOO_LATE = "Too late: that move is no longer on offer."
OPENED_ALREADY = "Your answer came after the others' were opened."


class Move(Struct, frozen=True):
    """See `p2pcards.api.Move`."""

    seat: Seat
    name: str
    cards: Sequence[Card]
    choice: Any
    text: str
    seconds: float
    number: int | None
    fields: Mapping[str, str]
    automatic: bool = False

    @property
    def card(self) -> Card:
        if not self.cards:
            raise AttributeError(f"the move {self.name!r} takes no card")
        return self.cards[0]

    @property
    def target(self) -> Card | Pile | None:
        return self.choice if isinstance(self.choice, Card | Pile) else None

    @property
    def amount(self) -> int:
        if self.number is None:
            raise AttributeError(f"the move {self.name!r} takes no amount")
        return self.number


def offer_for(asking: Asking, action: Action) -> OpenOffer | None:
    """The offer that a move takes.

    An envelope names none, so it fits any secret one of its seat.
    """
    for each in asking.offers:
        if each.seat == action.seat and each.number == action.offer:
            is_named = not each.secret and each.offer.name == action.name
            if each.secret if action.envelope else is_named:
                return each
    return None


def check(asking: Asking, action: Action, ms: int, box: CardBox) -> OpenOffer:
    """The offer that a move takes, `ms` into the ask. Raises `RefusedError`."""
    found = offer_for(asking, action)
    if found and action.envelope:
        return found
    if found is None or action.covers != found.covers:
        raise RefusedError(TOO_LATE)
    if found.offer.delay and ms < found.opens:
        raise RefusedError("Too early: that move is not open yet.")
    if action.choice not in (range(len(found.offer.choices)) or [None]):
        raise RefusedError("That is not one of the choices.")
    check_typed(found, action)
    if found.takes_card:
        _check_cards(found, action, box)
    elif action.picks:
        raise RefusedError("That move takes no card.")
    return found


def is_allowed(
    found: OpenOffer, action: Action, picked: Sequence[Face], faces: Sequence[Face]
) -> bool:
    """Whether a move meets the conditions on hidden faces, given those of all the offer's cards."""
    offer = found.offer
    choice = found.choice(action.choice)
    if offer.matches and not all(offer.matches(face, choice) for face in picked):
        return False
    if offer.only_if and not offer.only_if(faces, choice):
        return False
    if offer.legal and not all(offer.legal(face, faces) for face in picked):
        return False
    return not offer.together or bool(offer.together(picked))


def check_typed(found: OpenOffer, action: Action) -> None:
    """Check a move's words, form and amount. Raises `RefusedError`."""
    offer = found.offer
    if action.text and not offer.text:
        raise RefusedError("That move takes no words.")
    if offer.text and not (action.text and action.text == clean(action.text)):
        raise RefusedError("That move needs a word.")
    if (action.fields or offer.fields) and not _fills_in(action, offer.fields):
        raise RefusedError("That is not the form on offer.")
    amounts = found.amounts(action.choice)
    if amounts is None:
        if action.amount is not None:
            raise RefusedError("That move takes no amount.")
    elif not amounts:
        raise RefusedError("That is not one of the choices.")
    elif action.amount is None or action.amount not in amounts:
        ends = {"least": amounts[0], "most": amounts[-1]}
        if amounts.step == 1:
            raise RefusedError("The amount has to be from {least} to {most}.", **ends)
        raise RefusedError(
            "The amount has to be from {least} to {most}, in steps of {step}.",
            **ends,
            step=amounts.step,
        )


def _fills_in(action: Action, fields: Sequence[str]) -> bool:
    return len(action.fields) == len(fields) and all(t == clean(t) for t in action.fields)


def check_count(count: range | None, cards: Sequence[object]) -> None:
    """Raises `RefusedError`."""
    if len(set(cards)) < len(cards):
        raise RefusedError("A card can be picked only once.")
    if count is None:
        if len(cards) != 1:
            raise RefusedError("That card is not on offer.")
    elif len(cards) not in count:
        raise RefusedError("That move takes this many cards: {n}.", n=_spelt(count))


def _spelt(count: range) -> str:
    if count.step == 1 and len(count) > 1:
        return f"{count[0]}-{count[-1]}"
    return ", ".join(map(str, count))


def _check_cards(found: OpenOffer, action: Action, box: CardBox) -> None:
    offer = found.offer
    picks = action.picks
    choice = found.choice(action.choice)
    if offer.count is None and len(picks) == 1:  # as in nearly every move
        _shown_face(found, picks[0], choice, box)
        return
    check_count(found.count, [pick.card for pick in picks])
    faces = [_shown_face(found, pick, choice, box) for pick in picks]
    if offer.together and not offer.face_down and not offer.together(list(filter(None, faces))):
        raise RefusedError("Those cards do not go together.")


def _shown_face(found: OpenOffer, pick: Pick, choice: object, box: CardBox) -> Face | None:
    card = None if pick.card is None else box.cards.get(pick.card)
    if card is None or card not in found.cards:
        raise RefusedError("That card is not on offer.")
    if found.offer.face_down:
        if pick.face is not None:
            raise RefusedError("That card is played face down.")
        return None
    if pick.face is None or pick.face not in range(len(box.faces)):
        raise RefusedError("There is no such card in this game.")
    face = box.faces[pick.face]
    if box.public.get(card.front, face) != face:
        raise RefusedError("Everyone knows that card to be another.")
    when = found.offer.when
    matches = found.offer.matches
    if (when and not when(face)) or (matches and not matches(face, choice)):
        raise RefusedError(TOO_LATE if found.lasting else "That card does not fit.")
    return face

"""Refusing offers that a pack cannot have meant, while the error can still name its line."""

from collections.abc import Sequence

from p2pcards.api import HiddenFaceError, Offer

from .cards import Card, Pile
from .events import PLAIN, freeze

MAX_FIELDS = 12
_MAX_AMOUNT = 2**31 - 1


def validate(offers: Sequence[Offer]) -> None:
    names = set()
    for offer in offers:
        if (offer.seat, offer.name) in names:
            raise ValueError("two offers to one seat need different names")
        names.add((offer.seat, offer.name))
        if type(offer.cards) is not Pile and hasattr(offer.cards, "__next__"):
            raise TypeError(f"the cards of {offer.name!r} must be a pile or a list")
        if offer.when and (offer.cards is None or offer.face_down):
            raise ValueError(f"{offer.name!r} has `when`, so it needs cards that are shown")
        if offer.matches and (offer.cards is None or not offer.choices):
            raise ValueError(f"{offer.name!r} has `matches`, so it needs cards and choices")
        if offer.legal or offer.together or offer.count is not None:
            _validate_selection(offer)
        if offer.fields or offer.amount is not None:
            _validate_input(offer)
        if offer.choices and not PLAIN.issuperset(map(type, offer.choices)):
            _validate_choices(offer)


def _validate_selection(offer: Offer) -> None:
    count = offer.count
    if offer.cards is None:
        raise ValueError(f"{offer.name!r} has `legal`, `count` or `together`, so it needs cards")
    if offer.together and count is None:
        raise ValueError(f"{offer.name!r} has `together`, so it needs a `count`")
    counts = range(count, count + 1) if isinstance(count, int) else count
    if counts is not None and not _is_rising_range(counts, least=1):
        raise ValueError(f"the count of {offer.name!r} must be a number or a range, from 1 up")


def _validate_input(offer: Offer) -> None:
    fields = offer.fields
    kinds = [offer.text, bool(fields), offer.amount is not None, offer.cards is not None]
    if sum(kinds) > 1 or (fields and offer.choices):
        raise ValueError(
            f"{offer.name!r} takes an amount or fields, so it can take nothing else,"
            " but for choices with an amount"
        )
    amounts = [] if offer.amount is None else [offer.amount]
    if callable(offer.amount) and offer.choices:  # a choice with no amounts is not on offer
        amounts = [each for each in map(offer.amount, offer.choices) if each != range(0)]
    if not all(_is_rising_range(each, least=-_MAX_AMOUNT) for each in amounts):
        raise ValueError(f"the amount of {offer.name!r} must be a rising range that is not empty")
    are_ids = not isinstance(fields, str) and all(isinstance(field, str) for field in fields)
    if not are_ids or len(set(fields)) < len(fields) or len(fields) > MAX_FIELDS:
        raise ValueError(f"the fields of {offer.name!r} must be up to {MAX_FIELDS} different ids")


def _validate_choices(offer: Offer) -> None:
    try:
        freeze([each for each in offer.choices if not isinstance(each, Card | Pile)])
    except HiddenFaceError:
        raise TypeError(
            f"the choices of {offer.name!r} hold hidden cards; to pick several cards, use `count`"
        ) from None


def _is_rising_range(numbers: object, least: int) -> bool:
    if not (isinstance(numbers, range) and numbers):
        return False
    return least <= numbers[0] <= numbers[-1] <= _MAX_AMOUNT

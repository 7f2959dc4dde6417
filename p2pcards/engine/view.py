"""A match from one seat: see `p2pcards.api.View`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from p2pcards.api import Banner, CardView, Colour, Face, MoveView, PileView, SeatView, Sees, Text

from .cards import Card, Pile
from .events import freeze
from .inputs import Action
from .match import Match
from .moves import RefusedError
from .plain import MAX_TEXT, clean
from .requests import Asking, OpenOffer


class View:
    """`ms` is the viewer's time in the ask. `taken` are offers on which it has a move under way."""

    def __init__(
        self,
        match: Match,
        seat: int | None,
        ms: int = 0,
        taken: Collection[int] = (),
        *,
        face_up: bool = False,
    ) -> None:
        self._table = match.table
        self._box = match.table.box
        self._asking = match.request if isinstance(match.request, Asking) else None
        self._seat = seat
        self._ms = ms
        self._taken = taken
        self._face_up = face_up

    @property
    def me(self) -> str | None:
        return None if self._seat is None else self._table.ring.all[self._seat].name

    @property
    def hand(self) -> list[CardView]:
        return [] if self._seat is None else self._cards(self._table.ring.all[self._seat].hand)

    @cached_property
    def seats(self) -> list[SeatView]:
        return [
            SeatView(s.name, s.score, freeze(s.tag), self._cards(s.hand), s.bot, s.away)
            for s in self._table.seats
        ]

    @cached_property
    def piles(self) -> list[PileView]:
        return [
            PileView(p.label, len(p), self._card(p.top, p) if p else None, p.highlight, p.large)
            for p in self._box.piles
            if p.label is not None
        ]

    @property
    def moves(self) -> list[MoveView]:
        return [move for move, _ in self._moves.values()]

    @property
    def awaited(self) -> list[str]:
        seats = self._asking.awaited if self._asking else ()
        return [self._table.ring.all[seat].name for seat in seats]

    @property
    def prompt(self) -> Text | str:
        return freeze(self._asking.prompt) if self._asking else ""

    @property
    def direction(self) -> int:
        return self._table.direction

    @property
    def banner(self) -> Banner | None:
        banner = self._table.banner
        return banner and Banner(freeze(banner.above), banner.word, freeze(banner.below))

    @property
    def about(self) -> Mapping[str, Any]:
        return dict(freeze(self._table.about))

    @property
    def options(self) -> Mapping[str, Any]:
        return self._table.options

    # The rest is for screens, not for bots.

    @property
    def ask(self) -> int:
        return self._table.timeline.ask

    @property
    def dark(self) -> bool:
        return self._table.dark

    @property
    def facts(self) -> list[Text | str]:
        return list(freeze(self._table.facts))

    @property
    def count_in(self) -> bool:
        return self._asking is not None and self._asking.count_in

    @property
    def time(self) -> tuple[float, float] | None:
        """The seconds left, and those that the ask had in all."""
        if self._asking is None or self._asking.limit is None:
            return None
        return max(0, self._asking.limit - self._ms) / 1000, self._asking.limit / 1000

    @property
    def next_opening(self) -> int | None:
        """When the viewer's next delayed offer opens."""
        return min((o.opens for o in self._offers if o.opens > self._ms), default=None)

    def action(self, move_id: str, text: str = "") -> Action:
        """State one of `moves`. Raises `RefusedError`."""
        if move_id not in self._moves:
            raise RefusedError("That move is not on offer.")
        move, action = self._moves[move_id]
        if not move.text:
            return action
        text = clean(text, MAX_TEXT + 2)
        if not text:
            raise RefusedError("That move needs a word.")
        if len(text) > MAX_TEXT:
            raise RefusedError("That answer is too long.")
        return replace(action, text=text)

    @property
    def _offers(self) -> list[OpenOffer]:
        offers = self._asking.offers if self._asking else ()
        return [o for o in offers if o.seat == self._seat and o.number not in self._taken]

    @cached_property
    def _moves(self) -> dict[str, tuple[MoveView, Action]]:
        ready = (found for found in self._offers if found.opens <= self._ms)
        return {move.id: (move, action) for found in ready for move, action in self._ways(found)}

    def _ways(self, found: OpenOffer) -> Iterator[tuple[MoveView, Action]]:
        """Every legal way to take an offer."""
        offer, cards = found.offer, found.cards
        faces = [self._face(card.front) for card in cards]
        blind = offer.face_down and offer.only_if is None
        if not (blind or all(faces)):
            return  # the cards are still on their way to this laptop
        picks: list[tuple[Card | None, Face | None]] = [(None, None)]
        if found.takes_card:
            pairs = zip(cards, faces, strict=True)
            picks = [(c, f) for c, f in pairs if not (offer.when and f) or offer.when(f)]
        covers = found.covers
        for index, choice in enumerate(offer.choices) if offer.choices else [(None, None)]:
            if offer.only_if and not offer.only_if([face for face in faces if face], choice):
                continue
            for card, face in picks:
                shown = None if face is None or offer.face_down else self._box.numbers[face]
                id, seen = (card.id, CardView(card.id, face, None)) if card else (None, None)
                action = Action(found.seat, found.number, offer.name, id, shown, index, "", covers)
                yield _describe(found, seen, choice), action

    def _face(self, slot: int) -> Face | None:
        if slot in self._box.public or self._face_up or (slot, self._seat) in self._box.shown:
            return self._box.known(slot)
        return None

    def _cards(self, pile: Pile) -> list[CardView]:
        return [self._card(card, pile) for card in pile.cards]

    def _card(self, card: Card, pile: Pile) -> CardView:
        mine = pile.owner is not None and pile.owner == self._seat

        def side(slot: int | None, sees: Sees) -> Face | None:
            visible = (
                sees is Sees.ALL
                or (sees is Sees.OWNER and (mine or self._face_up))
                or (sees is Sees.OTHERS and not mine)
                or (sees is Sees.TOP and card is pile.top)
            )
            return self._face(slot) if visible and slot is not None else None

        return CardView(card.id, side(card.front, pile.front), side(card.rear, pile.back))


def _describe(found: OpenOffer, card: CardView | None, choice: object) -> MoveView:
    offer, face = found.offer, card.face if card else None
    move_id, label = offer.name, freeze(offer.label or offer.name)
    label = Text(label) if isinstance(label, str) else label
    if card:
        move_id += f":{card.id}"
        label = Text("{move} {what}", move=label, what=face or "?")
    if offer.choices:
        named = Text(choice) if isinstance(choice, str) else freeze(choice)
        choice = freeze(choice)
        move_id += f":{_slug(choice)}"
        label = Text("{move} {what}", move=label, what=named)
    hint = (face and offer.hint(face)) if callable(offer.hint) else offer.hint
    aside = offer.aside or found.standing
    return MoveView(
        move_id, offer.name, label, offer.role, card, choice, offer.text, aside, freeze(hint)
    )


def _slug(choice: object) -> str:
    match choice:
        case Colour():
            return choice.name
        case Face():
            return f"{choice.colour.name}-{choice.label}" if choice.colour else choice.label
        case Text():
            return "-".join([choice.id, *map(_slug, choice.args.values())])
    return str(choice)

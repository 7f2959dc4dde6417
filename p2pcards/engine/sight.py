"""Cards and piles as one seat sees them."""

from dataclasses import dataclass

from p2pcards.api import CardView, Face, PileView, Sees
from p2pcards_protocol.sealed.veil import BLANK

from .cards import Card, CardBox, Pile
from .events import freeze


@dataclass(frozen=True, slots=True)
class Sight:
    """`seat` is None for a watcher. `face_up` is for a replay, which shows what any player saw."""

    box: CardBox
    seat: int | None
    face_up: bool = False

    def cards(self, pile: Pile) -> list[CardView]:
        return [self.card(card) for card in pile.cards]

    def card(self, card: Card) -> CardView:
        box = self.box
        pile = card.pile
        assert pile is not None
        front = back = None
        if box.shows_front(card, self.seat) or self._lies_open(pile.front):
            front = self._face(card.front)
        if card.sides == 2 and (
            pile.shows(pile.back, card, self.seat) or self._lies_open(pile.back)
        ):
            back = self._face(card.front ^ 1)
        notes = box.notes
        if not (notes.written or notes.marked or box.dice):  # as in most games
            return CardView(card.id, front, back)
        note = notes.read(card, self.seat)
        is_marked = notes.is_marked(card, self.seat)
        return CardView(card.id, front, back, note, is_marked, card.id in box.dice)

    def pile(self, pile: Pile) -> PileView:
        places = pile.places if pile.is_spread else ()
        spread = [card for card in places if card]
        return PileView(
            label=freeze(pile.label) or "",
            count=len(pile),
            top=self.card(pile.top) if pile else None,
            highlight=pile.highlight,
            large=pile.large,
            spread=pile.is_spread,
            cards=tuple([self.card(card) for card in spread]),
            played_by=tuple([self.name(card.origin) for card in spread]),
            columns=pile.columns,
            owner=self.name(pile.owner),
            id=self.box.piles.index(pile),
            gaps=tuple([place for place, card in enumerate(places) if card is None]),
            aside=pile.is_aside,
        )

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.box.seats[seat].name

    def confided(self) -> dict[int, Face]:
        """What this seat has learnt of each other seat. The latest counts."""
        dealer = self.box.dealer
        learnt = {}
        for each in self.box.confidences_of(self.seat):
            picked = 0 if each.pick is None else dealer.face(each.pick)
            for number in map(dealer.face, each.slots):
                if picked is not None and number is not None and number != BLANK:
                    learnt[each.about[picked]] = self.box.faces[number]
        return learnt

    def _face(self, slot: int) -> Face | None:
        return self.box.known(slot) if self.face_up else self.box.seen_by(self.seat, slot)

    def _lies_open(self, sees: Sees) -> bool:
        return self.face_up and sees in (Sees.OWNER, Sees.ALL_BUT_OWNER)

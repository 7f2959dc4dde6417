"""Piles that show all their cards, and piles that are too many for one row.

Piles stand in *groups*: those of one seat under its name, or one pile of the middle by itself.
Groups flow like words in a line, and their cards shrink until all of them fit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from p2pcards.api import CardView, Colour
from p2pcards.session.snapshot import PileSnapshot
from p2pcards.ui.translator import Translator

from .canvas import DASHED, DOUBLE, HEAVY, THIN, Canvas, width
from .faces import draw_seen, is_sentence
from .hand import Cursor, draw_sentences, sentence_lines
from .palette import ink

_GAP = 2
#: A heading makes its group no wider than this.
_HEADING_COLUMNS = 17


class Size(NamedTuple):
    """Of one card, in cells."""

    columns: int
    rows: int


SIZES = (Size(17, 10), Size(13, 7), Size(10, 5), Size(8, 5), Size(6, 4), Size(5, 3), Size(4, 1))
#: A board has the screen's width to itself, so its cards stay wide enough for a word.
BOARD_SIZES = (*SIZES[:4], Size(8, 4), Size(8, 3), Size(8, 1), *SIZES[-2:])


@dataclass(frozen=True)
class Group:
    """Some piles side by side. A seat's have a heading."""

    piles: Sequence[PileSnapshot]
    heading: str = ""
    is_awaited: bool = False
    colour: Colour | None = None


class Shelves:
    """Groups of piles, laid out for one width and one size of card."""

    def __init__(self, groups: Sequence[Group], room: int, size: Size, _: Translator) -> None:
        self.width = self.height = 0
        self._size = size
        self._translator = _
        self._room = room
        self._headings: list[tuple[int, int, int, Group]] = []
        self._piles: list[tuple[int, int, PileSnapshot]] = []
        x = y = 0
        for group in groups:
            piles_width = sum(self._width_of(pile) + 1 for pile in group.piles) - 1
            columns = max(piles_width, min(width(group.heading) + 2, _HEADING_COLUMNS))
            if x and x + columns > room:
                x = 0
                y = self.height
            self._place(group, x, y, min(columns, room))
            x += columns + _GAP

    def draw(self, area: Canvas, cursor: Cursor) -> None:
        for x, y, columns, group in self._headings:
            style = f"{ink(group.colour)} bold {'underline' if group.is_awaited else ''}"
            text = f"> {group.heading}" if group.is_awaited else group.heading
            area.area(x, y, columns, 1).text(0, 0, text, style)
        for x, y, pile in self._piles:
            self._draw_pile(area.area(x, y, self._width_of(pile)), pile, cursor)

    def _place(self, group: Group, left: int, y: int, columns: int) -> None:
        if group.heading:
            self._headings.append((left, y, columns, group))
            y += 1
        has_labels = any(self._label(pile) for pile in group.piles)
        x = left
        bottom = y
        for pile in group.piles:
            if x > left and x + self._width_of(pile) > self._room:
                x = left
                y = bottom
            self._piles.append((x, y + has_labels, pile))
            bottom = max(bottom, y + has_labels + self._height_of(pile))
            x += self._width_of(pile) + 1
        self.width = max(self.width, left + columns)
        self.height = max(self.height, bottom)

    def _places(self, pile: PileSnapshot) -> list[CardView | None]:
        """What to draw, with None for an empty place. A very long pile shows its last rows."""
        if not pile.spread:
            return [pile.top]
        last = 0 if pile.columns else -2 * self._across(pile)
        places: list[CardView | None] = [*pile.cards[last:]]
        for gap in pile.gaps:
            places.insert(gap, None)
        return places + [None] * (max(1, pile.columns) - len(places))

    def _sentences(self, pile: PileSnapshot) -> list[CardView]:
        """The cards of a pile that is drawn as a list, across the whole width."""
        cards = pile.cards if pile.spread else [pile.top]
        return [card for card in cards if card] if any(map(is_sentence, cards)) else []

    def _across(self, pile: PileSnapshot) -> int:
        fitting = max(1, self._room // self._size.columns)
        return min(fitting, pile.columns or max(1, len(pile.cards)))

    def _width_of(self, pile: PileSnapshot) -> int:
        if self._sentences(pile):
            return self._room
        cards = self._across(pile) * self._size.columns
        return min(self._room, max(cards, min(width(self._label(pile)), _HEADING_COLUMNS)))

    def _height_of(self, pile: PileSnapshot) -> int:
        if cards := self._sentences(pile):
            return sum(len(sentence_lines(card, self._room, self._translator)) for card in cards)
        rows = -(-len(self._places(pile)) // self._across(pile))
        return rows * self._size.rows + self._names_players(pile)

    def _names_players(self, pile: PileSnapshot) -> bool:
        """Under a trick, each card has the name of who played it."""
        is_one_row = pile.spread and len(pile.cards) <= self._across(pile)
        return is_one_row and pile.owner is None and not pile.columns and any(pile.played_by)

    def _label(self, pile: PileSnapshot) -> str:
        label = self._translator.say(pile.label)
        is_told = pile.spread or pile.top is None or pile.top.face
        return label if is_told else f"{label}: {pile.count}".removeprefix(": ")

    def _draw_pile(self, area: Canvas, pile: PileSnapshot, cursor: Cursor) -> None:
        columns, rows = self._size
        label = Canvas(area.sheet, area.left, area.top - 1, area.width, 1)
        if area.height:
            label.text(0, 0, self._label(pile), "italic")
        if cards := self._sentences(pile):
            draw_sentences(area, cards, cursor, self._translator)
            return
        for n, card in enumerate(self._places(pile)):
            y, x = divmod(n, self._across(pile))
            place = area.area(x * columns, y * rows, columns, rows)
            self._draw_card(place, card, pile, cursor)
            if card and card.id in cursor.playable:
                place.on_click(partial(cursor.click, card.id))
            else:
                place.on_click(partial(cursor.click_pile, pile))
        for n, name in enumerate(pile.played_by if self._names_players(pile) else ()):
            area.area(n * columns, rows, columns - 1, 1).centre(0, name or "")

    def _draw_card(
        self, place: Canvas, card: CardView | None, pile: PileSnapshot, cursor: Cursor
    ) -> None:
        _ = self._translator
        if card is None:
            if self._size.rows > 1:
                place.box(DASHED)
            return
        is_picked = card.id in (cursor.picked, cursor.aimed_card) or pile.id == cursor.aimed_pile
        if self._size.rows == 1:
            draw_seen(place.area(1, 0), card, _)
        else:
            edges = DOUBLE if is_picked else HEAVY if card.id in cursor.playable else THIN
            draw_seen(place, card, _, edges, None if pile.spread else pile.highlight)
        if is_picked or card.id in cursor.marked:
            sign = "√" if card.id in cursor.marked else ">"
            place.text(0, self._size.rows // 2, sign, "bold reverse" if is_picked else "bold")

"""The player's own cards. Those that can be played are raised, or shown in brackets."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from p2pcards.api import CardView, Colour
from p2pcards.session.snapshot import PileSnapshot
from p2pcards.ui.translator import Translator

from .canvas import DASHED, DOUBLE, THIN, Canvas, fit, width, wrap
from .faces import draw_seen, is_sentence
from .palette import GOLD, PAPER, PICKED, ink

_NAME_COLUMNS = 9
#: A card's columns, and those between two cards.
_SIZES = (
    (15, 1),
    (13, 1),
    (11, 1),
    (10, 1),
    (9, 1),
    (9, 0),
    (8, 0),
    (7, 0),
    (6, 0),
    (5, 0),
    (4, 0),
)


@dataclass(frozen=True)
class Cursor:
    """Which cards the player can pick, and has picked. Cards are named by their ids."""

    playable: Collection[int] = ()
    picked: int | None = None
    marked: Collection[int] = ()  #: For a move of several cards.
    is_marking: bool = False
    fades_cards: bool = False  #: Those in the hand that cannot be played.
    advised: Collection[int] = ()
    aimed_card: int | None = None  #: The target of the move that is picked.
    aimed_pile: int | None = None
    click: Callable[[int], object] = lambda card: None
    click_pile: Callable[[PileSnapshot], object] = lambda pile: None


@dataclass(frozen=True)
class Hand:
    """A row of cards, or a list by colour if they are too many."""

    cards: Sequence[CardView]
    cursor: Cursor
    groups: Sequence[Sequence[int]] = ()

    def draw(self, area: Canvas, _: Translator) -> None:
        if any(map(is_sentence, self.cards)):
            draw_sentences(area, self.cards, self.cursor, _)
            return
        widest = 2 * area.height - 1
        for columns, gap in (size for size in _SIZES if size[0] <= max(11, widest)):
            if len(self.cards) * (columns + gap) - gap <= area.width:
                row = area.middle(len(self.cards) * (columns + gap) - gap, area.height)
                self._draw_cards(row, columns, gap, _)
                return
        self._draw_words(area, _)

    def _draw_cards(self, row: Canvas, columns: int, gap: int, _: Translator) -> None:
        cursor = self.cursor
        for n, card in enumerate(self.cards):
            is_playable = card.id in cursor.playable
            is_up = card.id in cursor.marked if cursor.is_marking else is_playable
            area = row.area(n * (columns + gap), 1 - is_up, columns, row.height - 1)
            edges = THIN if is_playable or not cursor.fades_cards else DASHED
            is_pointed_at = card.id in (cursor.picked, cursor.aimed_card)
            draw_seen(area, card, _, DOUBLE if is_pointed_at else edges)
            beside = row.area(n * (columns + gap), row.height - 1 if is_up else 0, columns, 1)
            beside.text(0, 0, self._bracket(card.id, columns, is_below=is_up))
            if card.id in cursor.marked:
                beside.centre(0, "√", "bold")
            elif card.id in cursor.advised:
                beside.centre(0, fit(f" {_('hint')} ", columns), GOLD)
            elif card.id == cursor.picked:
                beside.centre(0, "^" if is_up else "v", "bold")
            area.on_click(partial(cursor.click, card.id))

    def _bracket(self, card: int, columns: int, *, is_below: bool) -> str:
        """A card's part of the line that runs along its group."""
        group = next((group for group in self.groups if card in group), None)
        if group is None:
            return ""
        left, right = "└┘" if is_below else "┌┐"
        first = left if card == group[0] else "─"
        last = right if card == group[-1] else "─"
        return first + "─" * (columns - 2) + last

    def _draw_words(self, area: Canvas, _: Translator) -> None:
        cursor = self.cursor
        groups: dict[Colour | None, list[CardView]] = {}
        for card in self.cards:
            groups.setdefault(card.face.colour if card.face else None, []).append(card)
        room = area.width - _NAME_COLUMNS
        rows = [
            (colour, row) for colour, cards in groups.items() for row in self._rows(cards, room, _)
        ]
        at = next((y for y, (_, row) in enumerate(rows) if cursor.picked in dict(row)), 0)
        for y, (colour, row) in enumerate(rows[max(0, at - area.height + 1) :]):
            name = _.say(colour.name) if colour else "*"
            area.area(0, y, _NAME_COLUMNS - 1, 1).fill(" ", ink(colour))
            area.area(0, y, _NAME_COLUMNS - 1, 1).centre(0, name, f"{ink(colour)} bold")
            x = _NAME_COLUMNS
            for id, label in row:
                marks = "><" if id == cursor.picked else "[]" if id in cursor.playable else "  "
                style = {"><": "reverse bold", "[]": "bold"}.get(marks, "")
                if id in cursor.marked:
                    marks = f"√{marks[1]}"
                start = x
                x = area.text(x, y, marks[0] + label + marks[1], style)
                area.area(start, y, x - start, 1).on_click(partial(cursor.click, id))

    def _rows(
        self, cards: Sequence[CardView], room: int, _: Translator
    ) -> list[list[tuple[int, str]]]:
        for name in (_.say, _.short):
            labels = [(card.id, name(card.face.label) if card.face else "?") for card in cards]
            if sum(width(label) + 2 for _id, label in labels) <= room:
                return [labels]
        most = max(1, room // 5)
        return [labels[start : start + most] for start in range(0, len(labels), most)]


def draw_sentences(area: Canvas, cards: Sequence[CardView], cursor: Cursor, _: Translator) -> None:
    """Cards with sentences are a list. If it is too long, it scrolls to the picked one."""
    rows = [(card, line) for card in cards for line in sentence_lines(card, area.width, _)]
    last = max((y for y, (card, _line) in enumerate(rows) if card.id == cursor.picked), default=0)
    first = max(0, last - area.height + 1)
    for y, (card, text) in enumerate(rows[first : first + area.height]):
        line = area.area(2, y, rows=1)
        colour = card.face.colour if card.face else None
        style = PICKED if card.id == cursor.picked else ink(colour) if colour else PAPER
        line.fill(" ", style)
        line.text(0, 0, text, style)
        line.on_click(partial(cursor.click, card.id))
        if card.id in cursor.marked or card.id == cursor.picked:
            area.text(0, y, "√" if card.id in cursor.marked else ">", "bold")
    if first + area.height < len(rows):
        area.text(0, area.height - 1, "↓", "bold")


def sentence_lines(card: CardView, columns: int, _: Translator) -> list[str]:
    label = _.say(card.face.label) if card.face else "░░░"
    if card.face and card.face.colour:
        label = f"{_.say(card.face.colour.name)}: {label}"
    text = f"{label} ({_.say(card.note)})" if card.note else label
    first, *rest = wrap(text, columns - 5)
    return [f"{'★' if card.marked else '•'} {first}", *(f"  {line}" for line in rest)]

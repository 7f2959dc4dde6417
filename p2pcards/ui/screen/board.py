"""What everyone sees of a game: the seats, the piles and what has just happened.

There are three layouts. A game of *stacks*, such as UNO Flip, has its top card large in the middle.
One that *lays out* cards, such as Hearts, needs the room for them. A game of words has a *stage*.
"""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from p2pcards.api import Banner, PileView, SeatView
from p2pcards.session.snapshot import PileSnapshot, SeatSnapshot, ViewSnapshot
from p2pcards.ui.translator import Translator

from .canvas import DASHED, HEAVY, ROUND, Canvas, fit, width, wrap
from .faces import draw_card, draw_large, in_brief, is_sentence, spaced
from .glyphs import large
from .hand import Cursor
from .palette import GOLD, MOODS, ink
from .seats import Seats
from .shelves import BOARD_SIZES, SIZES, Group, Shelves

#: The rows that a top card needs: to be drawn large, and at all.
_LARGE_ROWS = 8
_LEAST_ROWS = 5
_TALLEST = 14
_NEWS_COLUMNS = 26
#: With more piles than this in the middle, they shrink and wrap.
_FEW_PILES = 3
_CELL_COLUMNS = 30
_GAP = 3
_BRIEF_COLUMNS = 3


def draw_board(
    area: Canvas,
    view: ViewSnapshot,
    news: Sequence[str],
    cursor: Cursor,
    _: Translator,
    ms: int = 0,
) -> Canvas:
    """Returns the part with the news, which can be covered without hiding anything.

    `ms` is for how long the ask has been open.
    """
    banner = view.banner
    middle = [pile for pile in view.piles if pile.owner is None and pile.count and view.has_hands]
    if banner and middle and not banner.rows:  # it takes the place of the news, and not of cards
        rest = _draw_table(area, replace(view, banner=None), cursor, _, ms)
        _draw_banner(rest.box(ROUND), banner, view.seats, _)
        return rest
    rest = _draw_table(area, view, cursor, _, ms)
    if banner and middle:  # a table of scores needs the middle, so the cards move aside
        shelves = Shelves([Group([pile]) for pile in middle], rest.width, SIZES[-1], _)
        shelves.draw(rest, cursor)
        rest = rest.area(0, shelves.height)
    rest = rest.area(0, _draw_asides(rest, view.aside_piles, _))
    _draw_news(rest, news, centred=not view.has_hands)
    return rest


def _draw_table(area: Canvas, view: ViewSnapshot, cursor: Cursor, _: Translator, ms: int) -> Canvas:
    """Returns the room that is left for the news."""
    is_laid_out = any(pile.spread or pile.owner or is_sentence(pile.top) for pile in view.piles)
    is_laid_out = is_laid_out or any(seat.is_laid_out for seat in view.seats)
    if not view.has_hands:
        return _draw_stage(area, view, ms, _)
    if view.banner and view.banner.rows and not any(pile.owner for pile in view.piles):
        return _draw_standings(area, view, view.banner, _)
    if view.has_board or view.has_roles:
        return _draw_beside_seats(area, view, cursor, _)
    if is_laid_out or len(view.piles) > _FEW_PILES:
        return _draw_layout(area, view, cursor, _)
    return _draw_stacks(area, view, cursor, _)


def _draw_stacks(area: Canvas, view: ViewSnapshot, cursor: Cursor, _: Translator) -> Canvas:
    is_crowded = len(view.seats) > 6 or area.height < _LARGE_ROWS + 3
    most = area.height - (_LEAST_ROWS if is_crowded else _LARGE_ROWS)
    below = area.area(0, Seats(view, _).draw(area.area(0, 0, rows=most)))
    rows = min(_TALLEST, below.height - 2 * (below.height > _LARGE_ROWS + 2))
    below = below.middle(below.width, rows)
    piles = below.area(0, 0, below.width - max(_NEWS_COLUMNS, 3 * below.width // 8))
    if view.banner:
        _draw_banner(piles.area(0, 0, piles.width - 2).box(ROUND), view.banner, view.seats, _)
        return below.area(piles.width, 0)
    sizes = [_size_of(pile, rows, piles.width // max(2, len(view.piles))) for pile in view.piles]
    gap = 2 if len(sizes) > 2 else rows // 2
    x = max(0, piles.width - sum(columns + gap for columns, _rows in sizes))
    for pile, (columns, height) in zip(view.piles, sizes, strict=True):
        place = piles.area(x, (rows - height) // 2, columns, height)
        _draw_pile(place, pile, _)
        if pile.id == cursor.aimed_pile:
            place.text(0, height // 2, ">", "bold reverse")
        place.on_click(partial(cursor.click_pile, pile))
        x += columns + gap
    return below.area(piles.width, rows > _LEAST_ROWS, rows=max(_LEAST_ROWS, rows - 2))


def _size_of(pile: PileView, rows: int, most_columns: int) -> tuple[int, int]:
    """A pile that lies face down is smaller than a top card, and has its count under it."""
    if pile.top and pile.top.face:
        return min(2 * rows + 2, most_columns + 2), rows
    height = max(_LEAST_ROWS, 3 * rows // 4)
    return min(max(14, 2 * height), most_columns - 2), height


def _draw_pile(area: Canvas, pile: PileView, _: Translator) -> None:
    top = pile.top
    if top and top.face and area.height >= _LARGE_ROWS and area.width >= 14:
        draw_large(area, top.face, pile.highlight, _)
    elif top and top.face:
        draw_card(area, top.face, _, HEAVY, pile.highlight)
    else:
        card = area.area(2, 0, area.width - 4, area.height - 1)
        if top:
            draw_card(card, top.back, _, ROUND)
        else:
            card.box(DASHED).centre(0, _("empty"))
        area.centre(area.height - 1, f"{_.say(pile.label)}: {pile.count}")


def _draw_standings(area: Canvas, view: ViewSnapshot, banner: Banner, _: Translator) -> Canvas:
    """A round's scores go under the rivals' hands, if there is room for both."""
    columns, rows = _banner_size(banner, _)
    if area.height >= rows + len(view.seats) and any(seat.cards for seat in view.seats):
        area = area.area(0, Seats(view, _).draw_in_lines(area))
    area = area.middle(area.width, rows)
    columns = max(columns, area.width - _NEWS_COLUMNS - 4)
    _draw_banner(area.area(0, 0, columns).box(HEAVY), banner, view.seats, _)
    return area.area(columns + 2, 1, rows=area.height - 2)


def _draw_beside_seats(area: Canvas, view: ViewSnapshot, cursor: Cursor, _: Translator) -> Canvas:
    """The seats take as few rows as they can, since nobody holds cards that are worth counting."""
    below = area.area(0, Seats(view, _).draw_scores(area) + 1)
    piles = [Group([pile]) for pile in view.piles]
    room = below.width - _NEWS_COLUMNS
    for size in BOARD_SIZES:
        shelves = Shelves(piles, room, size, _)
        is_whole = all(pile.columns * size.columns <= room for pile in view.piles)
        if shelves.height <= below.height and is_whole:
            break
    if view.banner:
        _draw_banner(below.area(0, 0, room - 2).box(ROUND), view.banner, view.seats, _)
        return below.area(room, 0)
    shelves.draw(below, cursor)
    return below.area(shelves.width + 2 if piles else 0, 0)


def _draw_layout(area: Canvas, view: ViewSnapshot, cursor: Cursor, _: Translator) -> Canvas:
    """The seats, with any piles of theirs, and under them the middle."""
    has_seat_piles = any(pile.owner and pile.count for pile in view.piles)
    seats = view.seats if has_seat_piles else [seat for seat in view.seats if seat.is_laid_out]
    at_seats = [_seat_group(seat, view, _) for seat in seats]
    piles = [pile for pile in view.piles if pile.owner is None]
    has_sentences = any(is_sentence(pile.top) for pile in piles)
    in_middle = [Group([pile]) for pile in piles if pile.count or not has_sentences]
    seat_rows = 0 if at_seats else Seats(view, _).draw_in_lines(area)
    for size in [size for size in SIZES if size.rows < 0.55 * area.height] or SIZES[-1:]:
        shelves = Shelves(at_seats, area.width, size, _)
        middle = Shelves(in_middle, area.width - _NEWS_COLUMNS, size, _)
        is_in_one_row = middle.height <= size.rows + 2 or size.rows <= 3
        spare = area.height - seat_rows - shelves.height - middle.height
        if spare >= 0 and is_in_one_row:
            break
    shelves.draw(area, cursor)
    below = area.area(0, seat_rows + shelves.height + max(0, spare // 2))
    columns = middle.width
    split = 5 * area.width // 8
    if view.banner:
        columns, rows = _banner_size(view.banner, _) if view.banner.rows else (36, 6)
        below = area.area(0, seat_rows + shelves.height)
        _draw_banner(below.area(0, 0, columns, rows).box(ROUND), view.banner, view.seats, _)
    else:
        margin = max(0, (split - columns) // 2)
        middle.draw(below.area(margin, 0), cursor)
    return below.area(max(columns + 2, split), 0, rows=max(7, middle.height))


def _seat_group(seat: SeatSnapshot, view: ViewSnapshot, _: Translator) -> Group:
    piles = [p for p in view.piles if p.owner == seat.name and (p.count or p.columns)]
    is_me = seat.name == view.me
    held = ""
    if any(card.face for card in seat.cards) and not is_me:
        piles.append(
            PileSnapshot("", len(seat.cards), None, None, False, True, seat.cards, owner=seat.name)
        )
    elif seat.cards and not is_me:
        held = _.say(seat.holding)
    name = _("{name} (you)", name=seat.name) if is_me else seat.name
    state = _("away") if seat.away else _.say(seat.tag)
    points = "" if seat.is_laid_out else _.say(seat.points)
    facts = [name, state, held, points, _.say(seat.team), _.say(seat.note)]
    return Group(piles, ", ".join(filter(None, facts)), seat.name in view.awaited, seat.colour)


def _draw_stage(area: Canvas, view: ViewSnapshot, ms: int, _: Translator) -> Canvas:
    area = area.area(0, area.height > 16)
    below = area.area(0, Seats(view, _).draw_scores(area))
    banner = view.banner
    needed = _banner_size(banner, _)[1] if banner and banner.rows else 9
    stage = below.area(0, 0, rows=max(needed, below.height - max(3, below.height // 4)))
    if view.count_in and view.limit:
        _draw_count(stage, share_left=1 - ms / 1000 / view.limit)
    elif banner and banner.word:
        _draw_banner(stage.middle(70, stage.height), banner, view.seats, _)
    elif banner and banner.rows:
        _draw_banner(stage.middle(*_banner_size(banner, _)).box(ROUND), banner, view.seats, _)
    elif banner:
        _draw_banner(stage.middle(70, 8).box(ROUND).middle(62, 6), banner, view.seats, _)
    else:
        _draw_large_piles(stage, view.piles, _)
    return below.area(0, stage.height)


def _draw_count(stage: Canvas, share_left: float) -> None:
    inside = stage.middle(18, 9).on(GOLD).box(ROUND)
    for y, row in enumerate(large(str(max(1, math.ceil(3 * share_left)))), 1):
        inside.centre(y, row)
    stage.again_in(0.05)


def _draw_large_piles(stage: Canvas, piles: Sequence[PileView], _: Translator) -> None:
    shown = [(p, face) for p in piles if p.top and (face := p.top.face or p.top.back)]
    step = min(50, (stage.width + 4) // max(1, len(shown)))
    cards = stage.middle(step * len(shown) - 4, max(9, min(_TALLEST, stage.height - 2)))
    for n, (pile, face) in enumerate(shown):
        draw_large(cards.area(n * step, 0, step - 4), face, pile.highlight, _)
        cards.text(n * step - 3, cards.height // 2, "→", "bold")


def _draw_asides(area: Canvas, piles: Sequence[PileView], _: Translator) -> int:
    """Each is a few lines of words, above the news. Returns the rows used."""
    y = 0
    for pile in (pile for pile in piles if pile.count):
        cards = pile.cards if pile.spread else [pile.top]
        faces = [card.face for card in cards if card and card.face]
        x = area.text(0, y, f"{_.say(pile.label)}:", "italic") + 1
        for face in faces:
            is_in_words = face.colour is None and (face.look or face.picture)
            name = in_brief(face, area.width if is_in_words else _BRIEF_COLUMNS, _)
            if x + width(name) > area.width:
                x = 0
                y += 1
            x = area.text(x, y, name, ink(face.colour)) + (2 if is_in_words else 1)
        y += 1
    return y


def _draw_news(area: Canvas, news: Sequence[str], *, centred: bool) -> None:
    recent = news[-area.height :] if area.height else []
    lines = [
        (line, n == len(recent))
        for n, text in enumerate(recent, 1)
        for line in wrap(text, area.width)
    ]
    for y, (line, latest) in enumerate(lines[-area.height :]):
        area.paragraph(y, line, "bold" if latest else "", centred=centred)


def _draw_banner(area: Canvas, banner: Banner, seats: Sequence[SeatView], _: Translator) -> None:
    above = wrap(_.say(banner.above), area.width)
    below = list(filter(None, wrap(_.say(banner.below), area.width)))
    rows = _padded_rows(banner, _)
    spare = area.height - len(above) - len(rows) - len(below)
    gap = 3 if banner.word and spare >= 3 else int(bool(banner.word) or spare > 0)
    y = area.paragraph(max(0, (spare - gap) // 2), _.say(banner.above), "bold", centred=True)
    if banner.word:
        _draw_word(area.area(0, y, rows=gap), banner)
    y += gap
    if banner.word:  # what the word was for stands right under it
        y = area.paragraph(y, _.say(banner.below), centred=True) if below else y
        y += spare - gap > 1
    colours = {seat.name: seat.colour for seat in seats}
    for row in rows:
        x = (area.width - _span(row)) // 2
        for place, cell in enumerate(row):
            colour = colours.get(cell.strip()) if place == 0 else None
            x = area.text(max(0, x), y, f" {cell} ", f"{ink(colour)} bold" if colour else "") + 1
        y += 1
    if not banner.word:
        area.paragraph(y, _.say(banner.below), centred=True)


def _banner_size(banner: Banner, _: Translator) -> tuple[int, int]:
    """The columns and rows that one with a table needs, with a frame round it."""
    rows = _padded_rows(banner, _)
    columns = max(width(_.say(banner.above)), width(_.say(banner.below)), *map(_span, rows))
    return columns + 6, len(rows) + 4 + 2 * bool(banner.word) + bool(banner.below)


def _draw_word(area: Canvas, banner: Banner) -> None:
    mark, style = MOODS[banner.mood] if banner.mood else ("", GOLD)
    word = f"{mark}  {spaced(banner.word, area.width - 14)}".strip()
    plate = area.middle(width(word) + 10, area.height).on(style)
    inside = plate.box(HEAVY) if area.height > 1 else plate
    inside.fill()
    inside.centre(0, word)


def _padded_rows(banner: Banner, _: Translator) -> list[list[str]]:
    """A column's cells are all of one width, with numbers set to the right."""
    rows = [[fit(cell, _CELL_COLUMNS) for cell in _.cells(row)] for row in banner.rows]
    count = max(map(len, rows), default=0)
    rows = [row + [""] * (count - len(row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [list(map(_padded, row, widths)) for row in rows]


def _padded(cell: str, columns: int) -> str:
    padding = " " * (columns - width(cell))
    return padding + cell if cell.lstrip("+-")[:1].isdecimal() else cell + padding


def _span(row: Sequence[str]) -> int:
    return sum(width(cell) + _GAP for cell in row) - 1

"""The players round the table. Each keeps a place and a colour, whichever way play goes."""

from collections.abc import Sequence

from p2pcards.api import CardView, Face
from p2pcards.session.snapshot import SeatSnapshot, ViewSnapshot, card_order
from p2pcards.ui.graphics import tint_of
from p2pcards.ui.translator import Translator

from .canvas import HEAVY, ROUND, Canvas, fit, width
from .faces import by_colour, draw_seen
from .glyphs import tall
from .palette import GOLD, ink

_NARROWEST = 12
#: A narrower box has no room for a large count.
_ROOMY = 17
_WIDEST = 28
_ARROW = 3
#: The columns of one card in a line.
_STRIP = 3
_WIDEST_STRIP = 6


class Seats:
    """The rivals, clockwise from the viewer. As room runs out, their boxes shrink to a line."""

    def __init__(self, view: ViewSnapshot, translator: Translator) -> None:
        self._view = view
        self._translator = translator
        seats = list(view.seats)
        mine = next((n for n, seat in enumerate(seats) if seat.name == view.me), None)
        self._others = seats if mine is None else seats[mine + 1 :] + seats[:mine]

    def draw(self, area: Canvas) -> int:
        """Returns the rows used, which are at most the area's."""
        count = len(self._others)
        most_across = (area.width + _ARROW) // (_NARROWEST + _ARROW)
        lines = -(-count // most_across)
        if not count or 3 * lines > area.height:
            return self._draw_chips(area, self._others, has_counts=True)
        across = -(-count // lines)
        columns = min(_WIDEST, (area.width + _ARROW) // across - _ARROW)
        rows = min(5 if columns >= _ROOMY else 4, area.height // lines)
        for line in range(lines):
            seats = self._others[line * across :][:across]
            row = area.area(0, line * rows, rows=rows)
            self._draw_row(
                row.middle(len(seats) * (columns + _ARROW) - _ARROW, rows), seats, columns
            )
        return lines * rows

    def draw_scores(self, area: Canvas) -> int:
        """Draw every player with their score, for a game without hands. Returns the rows used."""
        return self._draw_chips(area, self._view.seats, has_counts=False)

    def draw_in_lines(self, area: Canvas, *, with_backs: bool = False) -> int:
        """One line a rival, with their cards in words. Returns the rows used."""
        _ = self._translator
        tags = [self._tag(seat) for seat in self._others]
        names = min(12, max((width(seat.name) for seat in self._others), default=0))
        scores = names + 5 + min(26, max(map(width, tags), default=0))
        for y, (seat, tag) in enumerate(zip(self._others, tags, strict=True)):
            line = area.area(0, y, rows=1)
            line.text(0, 0, ">" if seat.name in self._view.awaited else "", "bold")
            draw_name(line.area(1, 0, names + 2), seat, padded=True)
            line.area(0, 0, scores).text(names + 4, 0, tag)
            line.area(scores, 0, 11).right(0, _.say(seat.points))
            faces = _faces(seat) if with_backs else [card.face for card in seat.cards]
            cards = line.area(scores + 13, 0)
            is_telling = seat.is_ordered or any(card.is_die for card in seat.cards)
            if is_telling and any(faces) and len(faces) * _STRIP <= cards.width:
                self._draw_in_order(cards, seat.cards)
            elif not any(faces):
                holding = _.say(seat.holding) if faces else ""
                cards.text(0, 0, "" if holding == _.say(seat.points) else holding)
            else:
                self._draw_words(cards, faces)
        return len(self._others)

    def _draw_row(self, row: Canvas, seats: Sequence[SeatSnapshot], columns: int) -> None:
        arrow = "→" if self._view.direction > 0 else "←"
        for n, seat in enumerate(seats):
            x = n * (columns + _ARROW)
            self._draw_box(row.area(x, 0, columns), seat)
            row.text(x - 2, row.height // 2, arrow, "bold")

    def _draw_box(self, box: Canvas, seat: SeatSnapshot) -> None:
        _ = self._translator
        is_awaited = seat.name in self._view.awaited
        inside = box.on(ink(seat.colour)).box(HEAVY) if is_awaited else box.box(ROUND)
        inside = inside.area(1, 0, inside.width - 1)
        draw_name(box.area(1, 0, box.width - 2), seat)
        count = len(seat.cards)
        score = _.say(seat.points)
        if inside.height == 3:
            digits = tall(count)
            for y, line in enumerate(digits):
                inside.text(0, y, line)
            inside = inside.area(len(digits[0]) + 1, 0)
            inside.text(0, 0, _.say(seat.holding), "bold")
            inside.text(0, 2, score)
        else:
            inside.text(0, 0, str(count), "bold")
            inside.area(0, 0, inside.width - 1).right(
                0, score if inside.width > 11 else str(seat.score)
            )
        self._draw_backs(inside.area(0, 1, inside.width - 1), seat)
        if tag := self._tag(seat):
            style = GOLD if seat.tag and not seat.away else box.style_at(0, 0)
            box.area(0, 0, box.width - 1).right(
                box.height - 1, f" {fit(tag, box.width - 4)} ", style
            )

    def _draw_backs(self, strip: Canvas, seat: SeatSnapshot) -> None:
        """A quiet mark for each card, in the colour that shows."""
        for x, face in enumerate(_faces(seat)[: strip.width]):
            colour = face.colour if face else None
            strip.text(x, 0, "▌", f"fg:#{tint_of(colour).hex()}" if colour else "")

    def _draw_chips(self, area: Canvas, seats: Sequence[SeatSnapshot], *, has_counts: bool) -> int:
        lines = [list[tuple[SeatSnapshot, str, str]]()]
        for seat in seats:
            name = fit(seat.name, 10 if has_counts else 16)
            if seat.name == self._view.me:
                name = self._translator("{name} (you)", name=name)
            elif self._view.has_hands and seat.name in self._view.awaited:
                name = f"> {name}"
            figure = str(len(seat.cards) if has_counts else seat.score)
            facts = ["" if self._view.has_roles else figure, self._state(seat)]
            chip = (seat, f" {name} ", f" {' '.join(filter(None, facts))}  ")
            if lines[-1] and _span([*lines[-1], chip]) > area.width:
                lines.append([])
            lines[-1].append(chip)
        for y, line in enumerate(lines):
            x = max(0, (area.width - _span(line) + 2) // 2)
            for seat, name, facts_text in line:
                x = area.text(x, y, name, f"{ink(seat.colour)} bold")
                x = area.text(x, y, facts_text, "bold")
        return min(len(lines), area.height)

    def _draw_in_order(self, area: Canvas, cards: Sequence[CardView]) -> None:
        step = min(_WIDEST_STRIP, area.width // len(cards))
        for place, card in enumerate(cards):
            draw_seen(area.area(place * step, 0, max(_STRIP, step - 1)), card, self._translator)

    def _draw_words(self, area: Canvas, faces: Sequence[Face | None]) -> None:
        _ = self._translator
        groups = by_colour([face for face in faces if face])
        for long, counted in ((True, False), (False, False), (False, True)):
            has_symbols = all(colour and _.symbol(colour.name) for colour in groups)
            name = _.say if long and not has_symbols else _.short
            words = []
            for colour, group in groups.items():
                labels = [f"×{len(group)}"] if counted else [name(face.label) for face in group]
                if colour or counted:
                    labels.insert(0, name(colour.name if colour else group[0].label))
                words.append(" ".join(labels))
            if sum(width(word) + 1 for word in words) <= area.width + 1:
                break
        x = 0
        gap = 1 + (sum(width(word) + 2 for word in words) <= area.width + 2)
        for colour, word in zip(groups, words, strict=True):
            x = area.text(x, 0, word, ink(colour)) + gap
        area.text(x, 0, "▖" * faces.count(None))

    def _tag(self, seat: SeatSnapshot) -> str:
        tag = ", ".join(filter(None, [self._translator.say(seat.team), self._state(seat)]))
        return tag or (self._translator("bot") if seat.bot else "")

    def _state(self, seat: SeatSnapshot) -> str:
        _ = self._translator
        state = _("away") if seat.away else _.say(seat.tag)
        return ", ".join(filter(None, [state, _.say(seat.note)]))


def draw_name(line: Canvas, seat: SeatSnapshot, *, padded: bool = False) -> None:
    style = f"{ink(seat.colour)} bold"
    if padded:
        line.area(0, 0, rows=1).fill(" ", style)
    line.text(0, 0, f" {fit(seat.name, line.width - 2)} ", style)


def _span(chips: Sequence[tuple[SeatSnapshot, str, str]]) -> int:
    return sum(width(name + facts) for _seat, name, facts in chips)


def _faces(seat: SeatSnapshot) -> list[Face | None]:
    return sorted((card.face or card.back for card in seat.cards), key=card_order)

"""The other players. As room runs out, their cards become words, and then counts."""

from collections.abc import Sequence

from p2pcards.api import Face, SeatView
from p2pcards.engine.view import View
from p2pcards.ui.voice import Voice

from .canvas import Canvas, fit, width
from .faces import by_colour, draw_chip, ink, order


class Seats:
    def __init__(self, view: View, voice: Voice) -> None:
        self._view, self._voice = view, voice
        seats = list(view.seats)
        mine = next((n for n, seat in enumerate(seats) if seat.name == view.me), None)
        if mine is not None:
            seats = seats[mine + 1 :] + seats[:mine]
        self._others = seats[:: view.direction]

    def rows(self, most: int) -> int:
        """How many rows the hands would like."""
        count = len(self._others)
        return 3 * count if 3 * count <= most else min(most, 2 * count + 1)

    def draw_scores(self, area: Canvas) -> int:
        """For games without hands. Returns the rows used."""
        _, lines = self._voice, [list[tuple[str, str]]()]
        for seat in self._view.seats:
            name = _("{name} (you)", name=seat.name) if seat.name == self._view.me else seat.name
            text = ", ".join(filter(None, [f"{name} {seat.score}", self._tag(seat)]))
            if sum(width(t) + 4 for t, _ in lines[-1]) + width(text) > area.width:
                lines.append([])
            lines[-1].append((text, "bold" if seat.name == self._view.me else ""))
        for y, line in enumerate(lines):
            x = max(0, (area.width - sum(width(text) + 4 for text, _ in line) + 4) // 2)
            for text, style in line:
                x = area.text(x, y, text, style) + 4
        return len(lines)

    def draw(self, area: Canvas) -> None:
        _, count = self._voice, max(1, len(self._others))
        each = max(1, min(3, area.height // count))
        names = min(12 if each == 1 else 16, max((width(s.name) for s in self._others), default=0))
        for n, seat in enumerate(self._others):
            row = area.area(0, n * each, rows=min(each, 2))
            turn = seat.name in self._view.awaited
            row.text(0, 0, ">" * turn, "bold")
            row.text(2, 0, fit(seat.name, names), "bold reverse" if turn else "bold")
            row.area(names + 3, 0, max(9, 24 - names)).text(
                0, 0, self._tag(seat) or _("bot") * seat.bot, "bold"
            )
            (self._draw_tall if each > 1 else self._draw_short)(row, seat, names)
        spare = each * count - (each > 2)
        if spare < area.height and any(card.back for s in self._others for card in s.cards):
            caption = _("Next to play is at the top. You see the backs of their cards.")
            area.text(2, spare, caption, "italic")

    def _draw_tall(self, row: Canvas, seat: SeatView, names: int) -> None:
        _, faces = self._voice, _faces(seat)
        counts = [_("{n} {n:card|cards}", n=len(faces)), _("{n} {n:point|points}", n=seat.score)]
        row.text(2, 1, ", ".join(counts))
        cards = row.area(28, 0)
        if 4 * len(faces) > cards.width + 1:
            self._draw_words(cards, faces)
            return
        for n, face in enumerate(faces):
            draw_chip(cards.area(4 * n, 0, 3, 2), face, _)

    def _draw_short(self, row: Canvas, seat: SeatView, names: int) -> None:
        _, faces = self._voice, _faces(seat)
        x = row.text(names + 12, 0, _("{n} pts", n=f"{seat.score:4}"))
        x = row.text(x, 0, f"{len(faces):3}× ", "bold")
        self._draw_words(row.area(x, 0), faces)

    def _draw_words(self, area: Canvas, faces: Sequence[Face | None]) -> None:
        _, groups = self._voice, by_colour([face for face in faces if face])
        if not groups:
            area.text(0, 0, "▒" * len(faces))
            return
        for long, counted in ((True, False), (False, False), (False, True)):
            name, words = _.game if long else _.short, []
            for colour, group in groups.items():
                labels = [f"×{len(group)}"] if counted else [name(face.label) for face in group]
                head = [name(colour.name if colour else group[0].label)] * bool(colour or counted)
                words.append(" ".join([*head, *labels]))
            if sum(width(word) + 1 for word in words) <= area.width + 1:
                break
        x, gap = 0, 1 + (sum(width(word) + 2 for word in words) <= area.width + 2)
        for colour, word in zip(groups, words, strict=True):
            x = area.text(x, 0, word, ink(colour)) + gap

    def _tag(self, seat: SeatView) -> str:
        return self._voice("away") if seat.away else self._voice.game(seat.tag)


def _faces(seat: SeatView) -> list[Face | None]:
    return sorted((card.face or card.back for card in seat.cards), key=order)

"""A table in words, for `--plain`."""

from collections.abc import Sequence

from p2pcards.api import CardView
from p2pcards.engine.view import View

from .voice import Voice


def describe(view: View, voice: Voice, *, others: bool) -> list[str]:
    """The table in words."""
    lines = []
    for pile in view.piles:
        label, top = voice.game(pile.label), pile.top
        if top and top.face:
            named = f", {voice.game(pile.highlight.name)}" if pile.highlight else ""
            lines.append(f"{label}: {voice.face(top.face)}{named}.")
        elif others:
            lines.append(f"{label}: {', '.join(_cards([top] if top else [], pile.count, voice))}.")
    for seat in view.seats if others else ():
        parts = [voice("{n} {n:point|points}", n=seat.score), voice.game(seat.tag)]
        if seat.cards and seat.name != view.me:
            parts += _cards(seat.cards, len(seat.cards), voice)
        lines.append(f"{seat.name}: {', '.join(filter(None, parts))}.")
    if hand := [card.face for card in view.hand if card.face]:
        lines.append(voice("Your cards: {cards}.", cards=hand))
    return lines


def _cards(cards: Sequence[CardView], count: int, voice: Voice) -> list[str]:
    words = [voice("{n} {n:card|cards}", n=count), *(voice.face(c.face) for c in cards if c.face)]
    backs = [card.back for card in cards if card.back]
    return [*words, voice("from behind: {faces}", faces=backs)] if backs else words

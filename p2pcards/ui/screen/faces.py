"""Cards in every size. A colour is always named as well as shown."""

from collections.abc import Sequence

from p2pcards.api import CardView, Colour, Face, Look
from p2pcards.session.snapshot import card_order
from p2pcards.ui.translator import Translator

from .canvas import DASHED, HEAVY, ROUND, THIN, Canvas, width, wrap
from .glyphs import large
from .palette import GOLD, PAPER, has_symbols, ink

#: On a narrower card every suit has its symbol, so that a hand does not mix words and symbols.
_WORD_COLUMNS = 8
_HIDDEN = "bg:#27408b fg:#c9d6ff"
#: The three rows of each side of a die.
_PIPS = {
    "1": ("   ", " o ", "   "),
    "2": ("  o", "   ", "o  "),
    "3": ("  o", " o ", "o  "),
    "4": ("o o", "   ", "o o"),
    "5": ("o o", " o ", "o o"),
    "6": ("o o", "o o", "o o"),
}


def spaced(text: str, room: int) -> str:
    wide = " ".join(text.upper())
    return wide if width(wide) <= room else text.upper()


def draw_card(
    area: Canvas, face: Face | None, _: Translator, edges: str = THIN, named: Colour | None = None
) -> None:
    """Fill an area with a card. Dashed edges fade it, and round ones make it a faded back.

    `named` is the colour that a wild stands for.
    """
    if face is None:
        area.box(edges, _HIDDEN).fill("░", _HIDDEN)
        return
    colour = face.colour or named
    faded = edges in (DASHED, ROUND)
    style = ink(colour, fading_into=area.sheet.base) if faded else _style_of(face, colour)
    inside = area.box(edges, style)
    if edges == ROUND:
        inside.fill("░", style)
    if inside.height == 1:
        inside.centre(0, in_brief(face, inside.width, _), style)
        return
    if pips := _pips(face, inside):
        for y, row in enumerate(pips, (inside.height - len(pips)) // 2):
            inside.centre(y, row, style)
        return
    if whole := _whole_label(face, colour, inside, _):
        for y, line in enumerate(whole, (inside.height - len(whole)) // 2):
            inside.centre(y, line, style)
        return
    lines = _lettering(face, colour, inside.width, _)
    if inside.height > 2:
        suit = _.symbol(colour.name) if colour and inside.width >= _WORD_COLUMNS else ""
        symbol = (_symbol(face, _) or suit) if edges != ROUND else ""
        is_plain = colour and not symbol and edges != ROUND
        lines = [*lines, ""] if is_plain else [lines[0], symbol, lines[1].strip("*")]
    for y, line in enumerate(lines, max(0, (inside.height - 3) // 2)):
        padded = f" {line} " if width(line) + 2 <= inside.width else line
        inside.centre(y, padded if line else "", style)


def draw_seen(
    area: Canvas, card: CardView, _: Translator, edges: str = THIN, named: Colour | None = None
) -> None:
    """A card as the player sees it. Its mark is on its upper edge, and its note on the lower."""
    face = card.face or card.back
    if area.height == 1:
        draw_strip(area, face, _)
    else:
        draw_card(area, face, _, edges, named)
    if card.marked:
        area.text(area.width - 1 - (area.height > 1), 0, "★", GOLD)
    if card.note and area.height > 1:
        words = _.say(card.note).split()
        lines = wrap(" ".join(words), area.width) if area.height > 4 and not face else []
        if not (lines and max(map(width, words)) <= area.width and len(lines) <= 2):
            lines = [_abridged(words, area.width)]
        for y, line in enumerate(lines, area.height - len(lines)):
            area.centre(y, line, f"{PAPER} bold")


def _abridged(words: Sequence[str], room: int) -> str:
    """The longest words lose letters until all fit."""
    for letters in range(room, 0, -1):
        if width(line := " ".join(word[:letters] for word in words)) <= room:
            return line
    return " ".join(words)


def _style_of(face: Face, colour: Colour | None) -> str:
    is_white = colour is None and (face.look or face.picture)
    return f"{PAPER if is_white else ink(colour)} bold"


def _pips(face: Face, inside: Canvas) -> Sequence[str]:
    """None unless it is a die, with the room for them."""
    if face.look is not Look.DIE or min(inside.width, inside.height) < 3:
        return ()
    gap = " " if inside.width >= 5 else ""
    pip = "●" if has_symbols() else "o"
    return [gap.join(row).replace("o", pip) for row in _PIPS.get(face.label, ())]


def is_sentence(card: CardView | None) -> bool:
    return bool(card and card.face and card.face.look is Look.SENTENCE)


def in_brief(face: Face, room: int, _: Translator) -> str:
    """A face in one line of three columns or more, such as 10♥."""
    if face.look is Look.DIE and not face.colour:
        return _.short(face.label, room)
    if width(_.face(face)) <= room or face.parts:
        return _.face(face)
    label = _symbol(face, _) or _.short(face.label, room)
    if face.colour is None:
        return label
    if symbol := _.symbol(face.colour.name):
        return label[: room - 1] + symbol
    return _.short(face.colour.name)[0] + label[: room - 1]


def draw_strip(area: Canvas, face: Face | None, _: Translator) -> None:
    """A card with no frame, one row high."""
    style = _style_of(face, face.colour) if face else _HIDDEN
    area.fill(" " if face else "░", style)
    area.centre(0, in_brief(face, area.width, _) if face else "", style)


def _symbol(face: Face, _: Translator) -> str:
    symbol = _.symbol(face.label)
    return symbol if symbol.isascii() or has_symbols() else ""


def _whole_label(face: Face, colour: Colour | None, inside: Canvas, _: Translator) -> list[str]:
    """A long label with no short form of its own, on several lines. Empty if it does not fit."""
    label = _.say(face.label)
    if width(label) <= inside.width or face.parts or _.has_short(face.label):
        return []
    lines = [*([_.short(colour.name, inside.width)] if colour else []), *wrap(label, inside.width)]
    return lines if len(lines) <= inside.height else []


def _lettering(face: Face, colour: Colour | None, room: int, _: Translator) -> list[str]:
    """Two lines, shortened if need be."""

    def fitting(text: str, id: str) -> str:
        return text if width(text) <= room else _.short(id, room)

    label = " ".join(_.say(part.label) for part in face.parts or [face])
    if colour and room < _WORD_COLUMNS and (symbol := _.symbol(colour.name)):
        return [symbol, fitting(label, face.label)]
    if colour:
        return [fitting(_.say(colour.name), colour.name), fitting(label, face.label)]
    if width(label) <= room:
        return [label, "*" if len(label) > 2 and not (face.look or face.picture) else ""]
    first, _space, rest = label.partition(" ")
    return (
        [first, rest] if max(width(first), width(rest)) <= room else [_.short(face.label, room), ""]
    )


def draw_large(area: Canvas, face: Face, marked: Colour | None, _: Translator) -> None:
    """A card to be read across the room. It needs eight rows."""
    main = next((part for part in face.parts if part.colour == marked), face)
    colour = main.colour or marked
    if face.look in (Look.DIE, Look.SENTENCE):
        draw_card(area, face, _, HEAVY)
        return
    inside = area.on(_style_of(main, colour)).box(HEAVY)
    label = _.say(main.label)
    rows = large(label if len(label) <= 2 else spaced(label, inside.width - 2), inside.width)
    if width(rows[2]) > inside.width:
        rows[1:4] = [*wrap(label.upper(), inside.width), "", ""][:3]
    if symbol := _symbol(main, _):
        rows[0] = rows[4] = f"{symbol}   {symbol}   {symbol}"
    for y, row in enumerate(rows, (inside.height - 6) // 2):
        inside.centre(y, row)
    words = [f"{_colour_name(part.colour, _)} {_.say(part.label)}" for part in face.parts]
    words = [f"[{w.upper()}]" if p is main else w for p, w in zip(face.parts, words, strict=True)]
    inside.centre(inside.height - 1, "  ".join(words) or _colour_name(colour, _).upper())


def by_colour(faces: Sequence[Face]) -> dict[Colour | None, list[Face]]:
    groups: dict[Colour | None, list[Face]] = {}
    for face in sorted(faces, key=card_order):
        groups.setdefault(face.colour, []).append(face)
    return groups


def draw_logo(area: Canvas) -> None:
    tints = ("#d62828", "#f6c90e", "#2b9348", "#1d6fd8", "#e0409a", "#0f9b9b", "#f07f13", "#6a34b5")
    row = area.middle(8 * 6 - 1, 4)
    for n, (letter, tint) in enumerate(zip("P2PCARDS", tints, strict=True)):
        style = f"{ink(Colour('', tint))} bold"
        row.area(6 * n, n % 2, 5, 3).box(ROUND, style).centre(0, letter, style)


def _colour_name(colour: Colour | None, _: Translator) -> str:
    return f"{_.symbol(colour.name)} {_.say(colour.name)}".strip() if colour else ""

"""Cards in every size. A colour is always named as well as shown."""

import re
from collections.abc import Sequence

from p2pcards.api import Colour, Face
from p2pcards.ui.voice import Voice

from .canvas import DASHED, ROUND, THIN, Canvas, width
from .glyphs import large

LIGHT_TABLE = "bg:#f5f0e1 fg:#1c1c1c"
DARK_TABLE = "bg:#120c1e fg:#ececf4"
_COLOURLESS, _HIDDEN = "bg:#3a3a3a fg:#ffffff", "bg:#27408b fg:#c9d6ff"


def ink(colour: Colour | None, *, faded: bool = False) -> str:
    """A card's background, with black or white to go on it."""
    if colour is None or not re.fullmatch(r"#[0-9a-fA-F]{6}", colour.tint):
        return _COLOURLESS
    red, green, blue = bytes.fromhex(colour.tint[1:])
    if faded:
        red, green, blue = ((3 * part + 2 * 150) // 5 for part in (red, green, blue))
    bright = 0.3 * red + 0.59 * green + 0.11 * blue > 140
    return f"bg:#{red:02x}{green:02x}{blue:02x} fg:{'#000000' if bright else '#ffffff'}"


def spaced(text: str, room: int) -> str:
    wide = " ".join(text.upper())
    return wide if width(wide) <= room else text.upper()


def draw_card(
    area: Canvas, face: Face | None, _: Voice, edges: str = THIN, named: Colour | None = None
) -> None:
    """Fill an area with a card: faded if its edges are dashed, as a back if they are round.

    `named` is the colour that a wild stands for.
    """
    colour = (face.colour or named) if face else None
    style = ink(colour, faded=True) if edges == DASHED else f"{ink(colour)} bold"
    style = style if face else _HIDDEN
    inside = area.box(edges, style)
    if face is None:
        inside.fill("░", style)
        return
    label = " ".join(_.game(part.label) for part in face.parts or [face])
    if colour:
        name = _.game(colour.name)
        inside.centre(0, name if width(name) <= inside.width else _.short(colour.name), style)
        lines = [label if width(label) <= inside.width else _.short(face.label)]
    else:
        lines = (
            label.split(" ", 1) if width(label) > inside.width else [label, "*" * (len(label) > 2)]
        )
        lines = lines if max(map(width, lines)) <= inside.width else [_.short(face.label), ""]
    for y, line in enumerate(lines, inside.height - len(lines)):
        inside.centre(y, line, style)
    for x in (0, inside.width - 1) if edges == ROUND else ():
        inside.area(x, 0, 1).fill("░", style)


def draw_chip(area: Canvas, face: Face | None, _: Voice) -> None:
    """Three columns by two rows."""
    style = ink(face.colour) if face else _HIDDEN
    area.fill(" " if face else "░", style)
    area.area(0, 1).fill(" " if face else "░", f"{style} underline")
    if face:
        area.centre(0, _.short(face.colour.name if face.colour else face.label), style)
        area.centre(1, _.short(face.label) if face.colour else "*", f"{style} bold underline")


def draw_large(area: Canvas, face: Face, marked: Colour | None, _: Voice) -> None:
    """A card to be read across the room."""
    main = next((part for part in face.parts if part.colour == marked), face)
    style = f"{ink(main.colour)} bold"
    inside = area.box(ROUND, style)
    label = _.game(main.label)
    rows = large(label if len(label) <= 2 else spaced(label, inside.width - 2))
    for y, row in enumerate(rows, (inside.height - 6) // 2):
        inside.centre(y, row, style)
    words = [f"{_colour_name(part, _)} {_.game(part.label)}" for part in face.parts]
    words = [f"[{w.upper()}]" if p is main else w for p, w in zip(face.parts, words, strict=True)]
    inside.centre(inside.height - 1, "  ".join(words) or _colour_name(face, _).upper(), style)


def by_colour(faces: Sequence[Face]) -> dict[Colour | None, list[Face]]:
    groups: dict[Colour | None, list[Face]] = {}
    for face in sorted(faces, key=order):
        groups.setdefault(face.colour, []).append(face)
    return groups


def order(face: Face | None) -> tuple[bool, str, int, str]:
    """By colour, then number, then name; wilds last."""
    label = face.label if face else ""
    rank = int(label) if label.isdecimal() else {"J": 11, "Q": 12, "K": 13}.get(label, 99)
    colour = face.colour if face else None
    return colour is None, colour.name if colour else "", rank, label


def draw_logo(area: Canvas) -> None:
    tints = ("#d62828", "#f6c90e", "#2b9348", "#1d6fd8", "#e0409a", "#0f9b9b", "#f07f13", "#6a34b5")
    row = area.middle(8 * 6 - 1, 4)
    for n, (letter, tint) in enumerate(zip("P2PCARDS", tints, strict=True)):
        style = f"{ink(Colour('', tint))} bold"
        row.area(6 * n, n % 2, 5, 3).box(ROUND, style).centre(0, letter, style)


def _colour_name(face: Face, _: Voice) -> str:
    return _.game(face.colour.name) if face.colour else ""

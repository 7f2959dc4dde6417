"""Letters and digits that can be read across a room."""

_SHEETS = {
    "ABCDEFGHIJKLM": """
.###. ####. .#### ####. ##### ##### .#### #...# .###. ..### #...# #.... #...#
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.##
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#
#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...#
""",
    "NOPQRSTUVWXYZ": """
#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#...
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
""",
    "0123456789": """
.###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###.
#..## .##.. ....# ....# #..#. #.... #.... ....# #...# #...#
#.#.# ..#.. .###. .###. ##### ####. ####. ...#. .###. .####
##..# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....#
.###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###.
""",
    "+": """
.....
..#..
.###.
..#..
.....
""",
}


_GLYPHS = {
    character: [line.split()[n] for line in sheet.strip().splitlines()]
    for characters, sheet in _SHEETS.items()
    for n, character in enumerate(characters)
}


def large(text: str, room: int = 22) -> list[str]:
    """One or two characters drawn as large as fits, or else the text itself in the middle row."""
    if len(text) not in (1, 2) or not _GLYPHS.keys() >= set(text):
        return ["", "", text, "", ""]
    rows = [".".join(row) for row in zip(*map(_GLYPHS.__getitem__, text), strict=True)]
    columns = 2 if 2 * len(rows[0]) <= room else 1
    return [row.replace("#", "█" * columns).replace(".", " " * columns) for row in rows]


_SMALL_DIGITS = """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
... ... ... ... ... ... ... ... ... ...
"""
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def tall(number: int) -> list[str]:
    """A count, three rows high."""
    lines = [line.split() for line in _SMALL_DIGITS.strip().splitlines()]
    dots = [".".join(line[int(digit)] for digit in str(number)) for line in lines]
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]

"""All that is signed or stored about a game, by the version of its format.

`spec`, `bodies` and `saved_game` are what the rest of the program works with. `format1`, `format2`
and `format3` read and write them, and never change once released. `versions` picks the format.
"""

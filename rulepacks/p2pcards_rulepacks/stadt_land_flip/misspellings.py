"""The words that someone may have meant. None of them starts with another letter.

People go wrong in two ways. A *slip* is of the finger: any letter is added, dropped, swapped or
replaced. A *respelling* sounds right: "girrafe", "Rabarber". A word may have one slip, or two
respellings, and a long word one slip and a wrongly doubled letter.
"""

import re
from collections.abc import Iterator
from itertools import permutations
from string import ascii_lowercase

#: A word of this many letters may have one respelling.
_SHORT = 4
#: From this length on, it may have a slip, or two respellings.
_MEDIUM = 6
#: From this length on, it may have a wrongly doubled letter as well as a slip.
_LONG = 9

_VOWELS = ("a e i", "a o", "e u", "i y", "o u")
#: Each line has letters that are written for one another. `fold` has made ä an a already.
_ALIKE = {
    "en": (*_VOWELS, "ie ei ee ea", "ie y ey", "f ph", "c k ck ch", "c s", "s z", "sh ch", "g j"),
    "de": (
        *_VOWELS,
        *("i ie ih", "ei ai ey ay", "eu au oi", "a ah", "e eh", "o oh", "u uh", "f v ph pf"),
        *("v w", "d t dt th", "b p", "g k", "c k ck ch", "z tz c s", "r rh", "ch sch", "x chs"),
    ),
}
_SWAPS = {
    language: [pair for line in lines for pair in permutations(line.split(), 2)]
    for language, lines in _ALIKE.items()
}


def meant_by(key: str, language: str) -> Iterator[str]:
    """Digits are never changed, since Shrek 9 is no way to write Shrek 2."""
    digits = _digits(key)
    for meant in _candidates(key, language):
        if meant[0] == key[0] and (not digits or _digits(meant) == digits):
            yield meant


def _candidates(key: str, language: str) -> Iterator[str]:
    if len(key) < _SHORT:
        return
    respelt = set(_respellings(key, language)) if len(key) > _SHORT else set(_doublings(key))
    yield from respelt
    yield from _slips(key)
    if len(key) >= _MEDIUM:
        for once in respelt:
            yield from _respellings(once, language) if len(key) < 2 * _LONG else _doublings(once)
    if len(key) >= _LONG:
        for single in (each for each in _doublings(key) if len(each) < len(key)):
            yield from _slips(single)


def _respellings(key: str, language: str) -> Iterator[str]:
    yield from _doublings(key)
    for written, right in _SWAPS.get(language, ()):
        place = key.find(written)
        while place >= 0:
            yield key[:place] + right + key[place + len(written) :]
            place = key.find(written, place + 1)


def _doublings(key: str) -> Iterator[str]:
    """With one letter doubled, or with one double letter single."""
    for place in range(1, len(key)):
        is_double = key[place] == key[place - 1]
        yield key[:place] + key[place + 1 :] if is_double else key[: place + 1] + key[place:]


def _slips(key: str) -> Iterator[str]:
    """All that is one slip away, and has six letters or more."""
    alphabet = {*ascii_lowercase, *key}
    for cut in range(1, len(key) + 1):
        head = key[:cut]
        tail = key[cut:]
        if len(key) >= _MEDIUM - 1:
            yield from [head + letter + tail for letter in alphabet]
        if len(key) >= _MEDIUM and tail:
            yield head + tail[1:]
            yield head + tail[1:2] + tail[0] + tail[2:]
            yield from [head + letter + tail[1:] for letter in alphabet]


def _digits(key: str) -> list[str]:
    return re.findall("[0-9]+", key)

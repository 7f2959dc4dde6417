"""Reading and checking the values of options."""

from collections.abc import Iterable, Sequence

from p2pcards.api import Among, Option
from p2pcards.errors import UserError
from p2pcards.language import Phrase

Value = bool | int | str

_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


class UsageError(UserError):
    """An unknown game, option or value."""


def listing(names: Iterable[object]) -> str:
    return ", ".join(map(str, names)) or "none"


def chosen_in(value: object) -> list[str]:
    """The names or values in an option that takes several."""
    return [each for each in map(str.strip, str(value).split(",")) if each]


def parse(option: Option, typed: str, languages: Sequence[str]) -> Value:
    """The value that someone typed after `--set NAME=`."""
    text = typed.strip()
    if any("\ud800" <= char <= "\udfff" for char in text):  # how Python keeps undecodable bytes
        raise UsageError(
            "The value of {name} is not text. Type it again, in UTF-8.", name=option.name
        )
    value: Value = text.lower()
    if isinstance(option.default, bool):
        if value in _YES or value in _NO:
            return value in _YES
    elif isinstance(option.default, int):
        if text.removeprefix("-").isdecimal() and len(text) < 10:
            value = int(text)
        elif value in _NO:
            value = 0
    elif option.several:
        value = ", ".join(dict.fromkeys(chosen_in(text.lower())))
    elif option.values in (Among.SEAT, Among.SEATS) or not option.values:
        value = text
    elif not isinstance(option.values, Among):
        value = next((known for known in option.values if str(known).lower() == value), value)
    if fits(option, value) and (option.values is not Among.LANGUAGES or value in languages):
        return value
    raise UsageError(
        "{name} cannot be {typed}. It takes {what}.",
        name=option.name,
        typed=repr(typed),
        what=wanted(option, languages),
    )


def fits(option: Option, value: object) -> bool:
    if type(value) is not type(option.default):
        return False
    if option.limits and isinstance(value, int):
        return option.limits[0] <= value <= option.limits[1]
    if isinstance(value, str) and len(value) > 200:
        return False
    if option.several and not isinstance(option.values, Among):
        return all(each in option.values for each in chosen_in(value))
    return isinstance(option.values, Among) or not option.values or value in option.values


def wanted(option: Option, languages: Sequence[str]) -> Phrase:
    if isinstance(option.default, bool):
        return Phrase("true or false")
    if option.limits:
        return Phrase(
            "a number from {least} to {most}", least=option.limits[0], most=option.limits[1]
        )
    match option.values:
        case Among.SEAT:
            return Phrase("a player's name")
        case Among.SEATS:
            return Phrase("players' names, with commas between them")
        case Among.LANGUAGES:
            return Phrase("one of: {values}", values=listing(languages))
        case values if option.several:
            return Phrase(
                "any of these, with commas between them: {values}", values=listing(values)
            )
        case values if values:
            return Phrase("one of: {values}", values=listing(values))
    return Phrase("a number") if isinstance(option.default, int) else Phrase("a short text")

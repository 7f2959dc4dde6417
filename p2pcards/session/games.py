"""The installed games, and the options that were last chosen for them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from p2pcards.api import Among, Game, Level, Option
from p2pcards.packs.options import UsageError, Value, chosen_in, fits, parse

from .game_info import game_info
from .laptop import Laptop, TablePlan
from .snapshot import GameInfo


class TickBox(NamedTuple):
    """One value of an option that takes several."""

    value: str
    is_ticked: bool
    if_toggled: str  #: The whole option's value then.


def installed_games(laptop: Laptop) -> dict[str, GameInfo]:
    """UNO Flip, Stadt Land Flip and the player's own come first."""
    books = sorted(laptop.registry.rulebooks.items(), key=lambda item: item[1].is_stock)
    return {game: game_info(book) for game, book in books}


def default_bots(game: type[Game]) -> int:
    """How many bots a person alone plays against."""
    return max(game.players[0], min(game.usual_players, game.players[-1])) - 1


def remembered(laptop: Laptop, game: str, language: str) -> dict[str, Value]:
    """A game's options as they were last chosen here, as far as they are still to be had."""
    book = laptop.registry.rulebook(game)
    languages = laptop.registry.languages
    values = book.choose({}, languages, language)
    for name, value in laptop.settings.options.get(game, {}).items():
        if name in book.options:
            with suppress(UsageError):
                values[name] = parse(book.options[name], str(value), languages)
    return values


def for_guest(laptop: Laptop, game: str, language: str) -> dict[str, Value]:
    """The same, but with answers in the language of the guest who picks the game."""
    values = remembered(laptop, game, language)
    for name, option in laptop.registry.rulebook(game).options.items():
        if option.values is Among.LANGUAGES and language in laptop.registry.languages:
            values[name] = language
    return values


def remember(laptop: Laptop, game: str, values: Mapping[str, Value]) -> None:
    laptop.settings.game = game
    laptop.settings.options[game] = dict(values)
    laptop.save_settings()


def usual_plan(laptop: Laptop, game: str, language: str, *, solo: bool) -> TablePlan:
    """The table that a lobby opens."""
    bots = default_bots(laptop.registry.rulebook(game).game) if solo else 0
    return TablePlan(game, remembered(laptop, game, language), solo=solo, bots=bots)


def practice_plan(laptop: Laptop, game: str, language: str) -> TablePlan:
    """A short game against easy bots, which starts at once."""
    book = laptop.registry.rulebook(game)
    typed = {name: str(value) for name, value in book.game.practice_options.items()}
    values = book.choose(typed, laptop.registry.languages, language)
    bots = 1 if 2 in book.game.players else default_bots(book.game)
    return TablePlan(game, values, bots=bots, level=Level.EASY, solo=True, players=1, practice=True)


def listed_values(laptop: Laptop, option: Option, players: list[str]) -> list[Value]:
    """The values to step through. There are none if the option takes any number or text."""
    if isinstance(option.default, bool):
        return [False, True]
    if option.values is Among.LANGUAGES:
        return [*laptop.registry.languages]
    if isinstance(option.values, Among):
        return ["", *players]
    return [*option.values]


def takes_several(option: Option) -> bool:
    return option.several or option.values is Among.SEATS


def tick_boxes(option: Option, value: Value, players: list[str]) -> list[TickBox]:
    """For an option that takes several. A name that is set has a box, even if nobody has it."""
    chosen = chosen_in(value)
    offered = players if isinstance(option.values, Among) else list(map(str, option.values))
    values = list(dict.fromkeys([*offered, *chosen]))
    return [
        TickBox(each, each in chosen, ", ".join(v for v in values if (v in chosen) != (v == each)))
        for each in values
    ]


def next_number(option: Option, value: Value, step: int) -> Value:
    """One more or less, for an option that lists no values, as far as its limits allow."""
    return value + step if isinstance(value, int) and fits(option, value + step) else value

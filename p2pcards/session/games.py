"""The installed games and their options, as the lobby and the waiting room show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from p2pcards.api import Among, Face, Game, Option, Text
from p2pcards.engine.lineup import Lineup
from p2pcards.errors import PACK_ERRORS
from p2pcards.formats.fields import Options
from p2pcards.language import Phrase, TextOr
from p2pcards.packs.options import Value, chosen_in, fits
from p2pcards.packs.registry import PackRegistry
from p2pcards.packs.rulebook import Rulebook

from .snapshot import Choice, GameInfo, OptionRow, TickBox

_FACES_ON_A_BOX = 3


def installed_games(registry: PackRegistry) -> list[Rulebook]:
    """UNO Flip, Stadt Land Flip and the player's own games come first."""
    return sorted(registry.rulebooks.values(), key=lambda book: book.is_stock)


def pack_problems(registry: PackRegistry) -> tuple[Phrase, ...]:
    return tuple(
        Phrase("The pack {name} has a problem: {why}", name=name, why=why)
        for name, why in registry.problems
    )


@lru_cache(maxsize=256)
def game_info(book: Rulebook) -> GameInfo:
    return GameInfo(book.game.id, book.game.title, book.game.players, book.texts)


@dataclass(frozen=True)
class Glimpse:
    """What a game shows of itself when it is dealt for its fewest players."""

    faces: tuple[Face, ...] = ()  #: A few that could stand on its box.
    partners: tuple[tuple[int, ...], ...] = ()  #: For each seat, the places of its partners.


@lru_cache(maxsize=256)
def glimpse(book: Rulebook) -> Glimpse:
    """A game that fails here shows nothing. Its error is told when it is played."""
    try:
        levels = [None] * book.game.players[0]
        local, _pilots = Lineup(book.game, book.complete({}), levels).begin(book.game.id)
        local.run()
    except PACK_ERRORS:
        return Glimpse()
    match = local.match
    partners = tuple(tuple(each.index for each in seat.partners) for seat in match.seats)
    return Glimpse(_showy_faces(book.game.id, match.box.faces), partners)


def _showy_faces(game: str, faces: Sequence[Face]) -> tuple[Face, ...]:
    """The top of a suit that the game is named after, or else high cards of different colours.

    The game's id is the seed, so that two games with one deck look different.
    """
    by_colour: dict[str, list[Face]] = {}
    for face in faces:
        if not face.parts:
            by_colour.setdefault(face.colour.name if face.colour else face.label, []).append(face)
    if game in by_colour:
        return tuple(by_colour[game][-_FACES_ON_A_BOX:])
    random = Random(game)
    suits = random.sample(list(by_colour.values()), min(_FACES_ON_A_BOX, len(by_colour)))
    return tuple(random.choice(suit[len(suit) // 2 :]) for suit in suits)


def default_bots(game: type[Game]) -> int:
    """How many bots a person plays against, unless they say otherwise."""
    return max(game.players[0], min(game.usual_players, game.players[-1])) - 1


@lru_cache(maxsize=64)
def special_rules(book: Rulebook, values: Options) -> tuple[Text, ...]:
    """A sentence on each option that is not at its default, since the lesson assumes those."""
    return tuple(
        Text("{a}: {b}. {c}", a=_label(option), b=_shown(option, value), c=_help(option))
        for option in book.options.values()
        if (value := dict(values).get(option.name, option.default)) != option.default
    )


def option_rows(
    book: Rulebook, values: Mapping[str, Value], players: Sequence[str], languages: Sequence[str]
) -> tuple[OptionRow, ...]:
    """`players` and `languages` are the values of the options that take those."""
    return tuple(
        _row(option, values.get(option.name, option.default), players, languages)
        for option in book.options.values()
    )


def _row(
    option: Option, value: Value, players: Sequence[str], languages: Sequence[str]
) -> OptionRow:
    listed = _listed_values(option, players, languages)
    choices = [*listed, value] if listed and value not in listed else listed
    takes_several = option.several or option.values is Among.SEATS
    return OptionRow(
        name=option.name,
        label=_label(option),
        help=_help(option),
        value=str(value),
        shown=_shown(option, value),
        choices=tuple(Choice(str(each), _shown(option, each)) for each in choices),
        boxes=_tick_boxes(option, value, players) if takes_several else None,
        neighbours=None if option.several else _neighbours(option, value, listed),
    )


def _listed_values(option: Option, players: Sequence[str], languages: Sequence[str]) -> list[Value]:
    if isinstance(option.default, bool):
        return [False, True]
    if option.values is Among.LANGUAGES:
        return [*languages]
    return ["", *players] if isinstance(option.values, Among) else [*option.values]


def _neighbours(option: Option, value: Value, listed: Sequence[Value]) -> tuple[str, str]:
    """A list of values goes round. A number with no list goes up and down to its limits."""
    before = after = listed[0] if listed else value
    if value in listed:
        place = listed.index(value)
        before = listed[place - 1]
        after = listed[(place + 1) % len(listed)]
    elif not listed and isinstance(value, int):
        before = value - 1 if fits(option, value - 1) else value
        after = value + 1 if fits(option, value + 1) else value
    return str(before), str(after)


def _tick_boxes(option: Option, value: Value, players: Sequence[str]) -> tuple[TickBox, ...]:
    """A name that is ticked keeps its box, even if nobody of that name is here."""
    chosen = chosen_in(value)
    offered = players if isinstance(option.values, Among) else map(str, option.values)
    values = list(dict.fromkeys([*offered, *chosen]))

    def if_toggled(toggled: str) -> str:
        return ", ".join(each for each in values if (each in chosen) != (each == toggled))

    return tuple(TickBox(_shown(option, each), each in chosen, if_toggled(each)) for each in values)


def _label(option: Option) -> Text:
    return TextOr(f"option.{option.name}", otherwise=Text(option.label or option.name))


def _help(option: Option) -> Text:
    return TextOr(f"option.{option.name}.help", otherwise=Text(option.help))


def _shown(option: Option, value: Value) -> Text:
    if option.several:
        return Text("{values}", values=[Text(each) for each in chosen_in(value)] or "-")
    plain: object = str(value).strip() or "-"
    if isinstance(value, bool):
        plain = Phrase("on") if value else Phrase("off")
    return TextOr(f"{option.name}.{value}", otherwise=plain)

"""Defaults and sentences that every kind of screen needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from p2pcards.api import Game
from p2pcards.engine.match import Match
from p2pcards.packs.options import UsageError, Value, parse
from p2pcards.packs.rulebook import Rulebook
from p2pcards.session.laptop import Laptop, Opening
from p2pcards.table.bodies import Motion
from p2pcards.table.roster import Roster

from .voice import Voice

_T = TypeVar("_T")


def default_bots(game: type[Game]) -> int:
    return max(game.players[0], min(3, game.players[-1])) - 1


def remembered(laptop: Laptop, game: str) -> dict[str, Value]:
    """A game's options as they were last chosen here, as far as they are still to be had."""
    book, languages = laptop.shelf.rulebook(game), laptop.shelf.languages
    values = book.choose({}, languages, Voice(laptop.settings.language).language)
    for name, value in laptop.settings.options.get(game, {}).items():
        if name in book.options:
            with suppress(UsageError):
                values[name] = parse(book.options[name], str(value), languages)
    return values


def usual_opening(laptop: Laptop, game: str, *, solo: bool) -> Opening:
    """The table that a lobby opens."""
    bots = default_bots(laptop.shelf.rulebook(game).game) if solo else 0
    return Opening(game, remembered(laptop, game), solo=solo, more_bots=bots)


def special_rules(book: Rulebook, values: Mapping[str, Value], _: Voice) -> list[str]:
    """A paragraph on the options in which a table departs from the lesson, if it does."""
    rules = [
        f"{_.option(option)}: {_.option_value(option, values[name])}. {_.option_help(option)}"
        for name, option in book.options.items()
        if values.get(name, option.default) != option.default
    ]
    return [_("This table's rules differ. {rules}", rules=" ".join(rules))] if rules else []


def outcome(match: Match, _: Voice) -> str:
    if not match.winners:
        return _("The game is over.")
    return _("{names} {n:wins|win}!", names=match.winners, n=len(match.winners))


def motion(motion: Motion, roster: Roster, _: Voice) -> str:
    by, name = roster.names[roster.motions[motion][0]], roster.names.get(motion.target)
    if motion.kind == "lend":
        return _("{by} suggests that a bot plays for {name}.", by=by, name=name)
    if motion.kind == "drop":
        return _("{by} suggests going on without {name}.", by=by, name=name)
    return _("{by} suggests stopping after this round.", by=by)


def firewall_note(_: Voice) -> str:
    return _(
        "Your computer may now ask whether Python may use the network. Allow it, on private"
        " networks: that is how the laptops in this room find each other. Nothing goes to the"
        " internet."
    )


def cycle(values: Sequence[_T], current: object, step: int) -> _T:
    """The next or the previous value; the first, if the current one is not among them."""
    places = [place for place, value in enumerate(values) if value == current]
    return values[(places[0] + step) % len(values) if places else 0]

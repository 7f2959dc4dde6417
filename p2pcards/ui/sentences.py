"""Sentences that every front end needs."""

from collections.abc import Mapping

from p2pcards.api import Event, Level, SeatView
from p2pcards.session.finding import Listing
from p2pcards.session.snapshot import GameInfo, GameSnapshot, RoomSnapshot, ViewSnapshot
from p2pcards.session.unfinished import UnfinishedGame

from .translator import Translator


def special_rules(game: GameInfo, values: Mapping[str, object], _: Translator) -> list[str]:
    """A paragraph on the options in which a table departs from the lesson, if it does."""
    rules = []
    for option in game.options:
        value = values.get(option.name, option.default)
        if value != option.default:
            shown = _.option_value(option, value)
            rules.append(f"{_.option(option)}: {shown}. {_.option_help(option)}")
    return [_("This table's rules differ. {rules}", rules=" ".join(rules))] if rules else []


def call_to_act(view: ViewSnapshot, _: Translator) -> str:
    """What goes before the prompt, for someone who is to move."""
    if view.is_vote:
        return _("YOUR VOTE")
    return _("GO!") if view.is_race else _("YOUR TURN")


def seat_note(seat: SeatView, view: ViewSnapshot, _: Translator) -> str:
    """Whose partner a seat is, for someone who cannot tell."""
    if seat.name in view.partners:
        return _("partner")
    is_unknown = seat.partners and not (view.partners or seat.name == view.me)
    return _("with {names}", names=seat.partners) if is_unknown else ""


def how_many(count: range, _: Translator) -> str:
    if len(count) == 1:
        return _("{n} {n:card|cards}", n=count[0])
    return _("{least} to {most} cards", least=count[0], most=count[-1])


def seats_wanted(players: range, _: Translator) -> str:
    if len(players) == 1:
        return _("for {n} players", n=players[0])
    return _("for {least} to {most} players", least=players[0], most=players[-1])


def bot_level(level: Level, _: Translator) -> str:
    levels = {Level.EASY: _("easy bot"), Level.NORMAL: _("normal bot"), Level.HARD: _("hard bot")}
    return levels[level]


def tally(wins: Mapping[str, int], _: Translator) -> str:
    """Who has won how many of a table's games."""
    counts = [f"{name} {count}" for name, count in wins.items()]
    return _("Wins tonight: {wins}", wins=counts) if wins else ""


def watching(room: RoomSnapshot, _: Translator) -> str:
    return _("Watching: {names}", names=room.watchers) if room.watchers else ""


def leave_warning(game: GameSnapshot, _: Translator) -> str:
    if game.is_last_person:
        return _("You are the last player, so the game ends, with no winner.")
    return _("You cannot come back to this game.")


def unfinished_label(game: UnfinishedGame, _: Translator) -> str:
    if game.is_solo:
        return _("{game} against bots", game=game.title)
    return f"{game.title}: {', '.join(game.names)}"


def listed_players(listing: Listing, _: Translator) -> str:
    """Who is at a table, as far as it tells anyone."""
    if listing.private:
        return _("private")
    return ", ".join(listing.players) or _("{n} {n:person|people}", n=listing.people)


def too_many(room: RoomSnapshot, _: Translator) -> str:
    names = room.left_over
    return _("Too many for this game: {names} would watch.", names=names) if names else ""


def is_alarm(event: Event) -> bool:
    """Whether it tells of a cheat or a failure, which the final scores repeat."""
    return event.kind.startswith("cheat-") or event.kind == "pack-failed"


def is_yes(typed: str) -> bool:
    """The answer to a question that ends in (y/n), in either language."""
    return typed.strip().lower() in ("y", "yes", "j", "ja")


def short_link(link: str) -> str:
    """What to type into a browser, which then knocks."""
    return link.removeprefix("http://").partition("#")[0].rstrip("/")


def firewall_note(_: Translator) -> str:
    return _(
        "Your computer may now ask whether Python may use the network. Allow it, on private"
        " networks: that is how the laptops and phones in this room find each other. Nothing goes"
        " to the internet."
    )

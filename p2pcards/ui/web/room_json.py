"""A waiting room as a page needs it. `static/types.js` names the fields."""

from p2pcards.api import Option
from p2pcards.session import games
from p2pcards.session.laptop import Laptop
from p2pcards.session.snapshot import RoomSnapshot, Snapshot
from p2pcards.ui.colours import tint_of
from p2pcards.ui.sentences import bot_level, special_rules, tally, too_many, watching
from p2pcards.ui.translator import Translator

from .game_json import Json


def room_json(laptop: Laptop, room: RoomSnapshot, _: Translator) -> Json:
    info = room.info
    in_game = _.for_game(info.texts if info else {})
    installed = games.installed_games(laptop).values() if room.is_mine else ()
    return {
        "name": _("At the table of {name}", name=room.name),
        "title": room.title,
        "game": info.id if info else "",
        "tagline": in_game.lesson()[0],
        "people": _people(room, _),
        "options": [
            _option(laptop, room, each, in_game) for each in (info.options if info else ())
        ],
        "games": [{"value": game.id, "label": game.title} for game in installed],
        "tally": tally(room.wins, _),
        "watching": watching(room, _),
        "isMine": room.is_mine,
        "note": _("{name} starts the game when all are here.", name=room.starter),
        "tooMany": too_many(room, _),
        "problem": _("This laptop lacks the table's game.") if room.problem else "",
    }


def entrance_json(table: Snapshot, _: Translator, *, is_in: bool) -> Json:
    """The name screen. A browser that has not been let in gets only the table's name and game."""
    room = table.room
    shown = room if is_in else None
    vacant = table.game.vacant if shown and table.game and table.playing else ()
    lacks_game = shown is not None and shown.problem is not None
    return {
        "name": _("At the table of {name}", name=room.name) if room else "",
        "title": room.title if room else "",
        "people": _people(shown, _) if shown else [],
        "vacant": [{"name": name, "label": _("I am {name}", name=name)} for name in vacant],
        "problem": _("This laptop lacks the table's game.") if lacks_game else "",
        "otherLink": table.invitation if lacks_game else "",
    }


def door_json(table: Snapshot, _: Translator) -> Json:
    knock = table.knock
    return {
        "knock": {"name": knock.name, "text": _.say(knock.sentence)} if knock else None,
        "removable": table.removable,
    }


def lesson_json(room: RoomSnapshot, _: Translator) -> Json:
    if room.info is None:
        return {"title": room.title, "paragraphs": []}
    _ = _.for_game(room.info.texts)
    paragraphs = [*_.lesson(), *special_rules(room.info, room.options, _)]
    return {"title": room.title, "paragraphs": paragraphs}


def _people(room: RoomSnapshot, _: Translator) -> list[Json]:
    """In the order of their seats, so that each has the colour that they will play in."""
    players = [person for person in room.people if person.plays]
    notes = [(each.name, _.say(each.readiness), each.is_me, False) for each in players]
    notes += [(bot.name, bot_level(bot.level, _), False, True) for bot in room.bots]
    return [
        {
            "name": name,
            "colour": f"#{tint_of(room.colour_of(name)).hex()}",
            "note": note,
            "isMe": is_me,
            "isBot": is_bot,
        }
        for name, note, is_me, is_bot in notes
    ]


def _option(laptop: Laptop, room: RoomSnapshot, option: Option, _: Translator) -> Json:
    value = room.options.get(option.name, option.default)
    values = games.listed_values(laptop, option, room.players) if room.is_mine else []
    if values and value not in values:
        values.append(value)
    boxes = games.tick_boxes(option, value, room.players) if games.takes_several(option) else None
    return {
        "name": option.name,
        "label": _.option(option),
        "help": _.option_help(option),
        "value": str(value),
        "shown": _.option_value(option, value),
        "boxes": boxes and [_tick_box(option, box, _) for box in boxes],
        "choices": [{"value": str(each), "label": _.option_value(option, each)} for each in values],
    }


def _tick_box(option: Option, box: games.TickBox, _: Translator) -> Json:
    label = _.option_value(option, box.value)
    return {"label": label, "isTicked": box.is_ticked, "ifToggled": box.if_toggled}

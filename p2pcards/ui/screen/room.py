"""The waiting room: who is here, and what they will play."""

from functools import partial

from msgspec.structs import replace

from p2pcards.api import Among, Level, Option
from p2pcards.packs.options import Value, fits, parse
from p2pcards.session.controls import Controls
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.table.charter import Robot
from p2pcards.table.room import Guest, Room
from p2pcards.ui import choices
from p2pcards.ui.voice import Voice

from .app import App
from .canvas import DOUBLE, THIN, Canvas
from .dialogs import Dialog, Question
from .widgets import Hint, Item, LineEdit, Picker


class WaitingRoom:
    def __init__(self, app: App, laptop: Laptop, session: Session, controls: Controls) -> None:
        self.picker = Picker()
        self._app, self._laptop, self._session, self._controls = app, laptop, session, controls
        self._sitting = session.sitting

    def hints(self) -> list[Hint]:
        _ = self._app.voice
        if not self._sitting.keeping:
            return [("?", "?", _("shows how to play"))]
        return [
            ("", _("Up Down"), _("pick")),
            ("", _("Left Right"), _("change")),
            ("enter", "Enter", _("go")),
        ]

    def draw(self, canvas: Canvas, room: Room) -> None:
        page = canvas.middle(min(canvas.width - 2, 100), canvas.height)
        body = page.area(0, 1, rows=page.height - 5)
        act = self._controls.start if self._sitting.keeping else None
        start = Item(self._app.voice("Start the game"), act, help=self._tagline(room))
        players, options = self._players(room), self._options(room)
        self.picker.items = [start, *options, *players]
        self._draw_players(body.area(0, 0, 33), players, start, room)
        self._draw_options(body.area(34, 0), options, self.picker.picked or start)
        if not self._sitting.solo:
            canvas.text(0, canvas.height - 4, "─" * canvas.width)
            self._draw_footer(page.area(2, page.height - 3), room)

    def _draw_players(self, area: Canvas, players: list[Item], start: Item, room: Room) -> None:
        _, book = self._app.voice, self._laptop.shelf.rulebooks.get(room.rules.game)
        seats, most = len(room.players) + len(room.bots), book.game.players[-1] if book else "?"
        area.text(2, 0, _("PLAYERS  {n} of {most}", n=seats, most=most), "bold")
        rows = min(len(players), area.height - 5)
        self.picker.draw(area.area(0, 1, rows=rows), players, 17)
        self._draw_start(area.area(1, rows + 2, 30, 3), start, room)

    def _draw_options(self, area: Canvas, options: list[Item], picked: Item) -> None:
        _, sitting = self._app.voice, self._sitting
        area.text(2, 0, _("GAME"), "bold")
        rows = min(len(options), area.height - 5)
        self.picker.draw(area.area(0, 1, rows=rows), options, 23)
        notes = area.area(2, rows + 2)
        if sitting.misfit:
            y = notes.paragraph(0, _.trouble(sitting.misfit), "bold")
        else:
            y = notes.paragraph(0, picked.help, "italic")
        said = list(sitting.chat)[-(notes.height - y) :] if notes.height > y else []
        for row, (name, text, _at) in enumerate(said, y):
            notes.text(0, row, f"» {name}: {text}")

    def _tagline(self, room: Room) -> str:
        book = self._laptop.shelf.rulebooks.get(room.rules.game)
        return Voice(self._app.voice.language, book.texts).lesson()[0] if book else ""

    def _draw_start(self, area: Canvas, start: Item, room: Room) -> None:
        _, picked = self._app.voice, self.picker.picked is start
        if start.act:
            label = f"> {start.label} <" if picked else start.label
            area.box(DOUBLE if picked else THIN, "bold" if picked else "").centre(0, label, "bold")
            area.on_click(partial(self.picker.choose, start))
        else:
            keeper = next((guest.name for guest in room.guests if guest.key == room.keeper), "")
            area.area(1, 0).paragraph(
                0, _("{name} starts the game when all are here.", name=keeper)
            )

    def _draw_footer(self, area: Canvas, room: Room) -> None:
        _, session = self._app.voice, self._session
        lead = _("Can't see this table? Type:")
        if session.code:
            lead = _("Code {code}, or:", code=session.code)
        area.text(area.text(0, 0, lead) + 2, 0, session.join_command, "bold")
        if len(room.players) == 2:
            area.text(0, 1, _("With two laptops, both have to stay for the game to go on."))

    def _players(self, room: Room) -> list[Item]:
        _, keeping, me = self._app.voice, self._sitting.keeping, self._sitting.identity.key
        moods = {
            "ready": _("ready"),
            "busy": _("not yet"),
            "checking": _("not yet"),
            "unfit": _("lacks pack"),
            "watching": _("watching"),
        }
        levels = {
            Level.EASY: _("easy bot"),
            Level.NORMAL: _("normal bot"),
            Level.HARD: _("hard bot"),
        }
        items = [
            Item(
                _("{name} (you)", name=guest.name) if guest.key == me else guest.name,
                partial(self._ask_removal, guest) if keeping and guest.key != me else None,
                moods[guest.mood],
                help=_("Enter removes a stranger from the table."),
            )
            for guest in room.guests
        ]
        for bot in room.bots:
            act, change = partial(self._controls.change_bot, bot, None), partial(self._relevel, bot)
            help = _("Left and Right set the level. Enter removes the bot.")
            items.append(
                Item(
                    bot.name,
                    act if keeping else None,
                    levels[bot.level],
                    change if keeping else None,
                    help,
                )
            )
        return [*items, Item(_("+ Add a bot"), self._controls.add_bot)] if keeping else items

    def _options(self, room: Room) -> list[Item]:
        keeping, book = self._sitting.keeping, self._laptop.shelf.rulebooks.get(room.rules.game)
        change = partial(self._change_game, room) if keeping else None
        items = [Item(self._app.voice("Game"), None, room.rules.title, change)]
        if book is None:
            return items
        _, values = Voice(self._app.voice.language, book.texts), dict(room.rules.options)
        for name, option in book.options.items():
            value = values.get(name, option.default)
            typed = option.values is Among.SEATS or not self._values(room, option)
            act = partial(self._ask_value, room, option, value, _) if typed and keeping else None
            change = partial(self._change, room, option, value) if keeping else None
            shown = _.option_value(option, value)
            items.append(
                Item(_.option(option), act, shown, change, _.option_help(option), ("option", name))
            )
        return items

    def _values(self, room: Room, option: Option) -> list[Value]:
        if isinstance(option.default, bool):
            return [False, True]
        if option.values is Among.LANGUAGES:
            return [*self._laptop.shelf.languages]
        if isinstance(option.values, Among):
            return ["", *(guest.name for guest in room.players)]
        return [*option.values]

    def _change(self, room: Room, option: Option, value: Value, step: int) -> None:
        if values := self._values(room, option):
            self._set(room, option, choices.cycle(values, value, step))
        elif isinstance(value, int) and fits(option, value + step):
            self._set(room, option, value + step)

    def _ask_value(self, room: Room, option: Option, value: Value, _: Voice) -> None:
        def typed(text: str) -> None:
            self._set(room, option, parse(option, text, self._laptop.shelf.languages))

        if option.values is not Among.SEATS:
            edit = LineEdit(200, str(value))
            self._app.push(
                Question(self._app, _.option(option), _.option_help(option), typed, edit)
            )
            return
        names, chosen = [g.name for g in room.players], [n.strip() for n in str(value).split(",")]
        items = [
            Item(
                f"[{'x' if name in chosen else ' '}] {name}",
                partial(typed, ", ".join(n for n in names if (n in chosen) != (n == name))),
            )
            for name in names
        ]
        self._app.push(Dialog(self._app, _.option(option), _.option_help(option), items))

    def _set(self, room: Room, option: Option, value: Value) -> None:
        book = self._laptop.shelf.rulebook(room.rules.game)
        self._choose(book.game.id, book.complete(dict(room.rules.options)) | {option.name: value})

    def _change_game(self, room: Room, step: int) -> None:
        game = choices.cycle(list(self._laptop.shelf.rulebooks), room.rules.game, step)
        self._choose(game, choices.remembered(self._laptop, game))

    def _choose(self, game: str, values: dict[str, Value]) -> None:
        self._controls.choose(game, values)
        settings = self._laptop.settings
        settings.game, settings.options[game] = game, values
        settings.save(self._laptop.home)

    def _relevel(self, bot: Robot, step: int) -> None:
        self._controls.change_bot(
            bot, replace(bot, level=choices.cycle(list(Level), bot.level, step))
        )

    def _ask_removal(self, guest: Guest) -> None:
        _ = self._app.voice
        items = [Item(_("No")), Item(_("Yes"), partial(self._controls.remove, guest.name))]
        self._app.push(
            Dialog(self._app, _("Remove {name} from the table?", name=guest.name), "", items)
        )

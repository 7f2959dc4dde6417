"""The waiting room's rows for the game and its options."""

from collections.abc import Callable
from functools import partial

from p2pcards.api import Option
from p2pcards.session import games
from p2pcards.session.laptop import Laptop
from p2pcards.session.room_commands import RoomCommands
from p2pcards.session.snapshot import GameInfo, OptionValue, RoomSnapshot

from .app import App, Page
from .canvas import Canvas
from .dialogs import Question, panel
from .line_edit import LineEdit
from .widgets import Item, Picker, cycle


class OptionItems:
    """Makes the rows. Whatever the keeper changes in them is remembered for the next table."""

    _room: RoomSnapshot  #: As it was last drawn.

    def __init__(self, app: App, laptop: Laptop, commands: RoomCommands) -> None:
        self._app = app
        self._laptop = laptop
        self._commands = commands

    def items(self, room: RoomSnapshot) -> list[Item]:
        self._room = room
        info = room.info
        change = partial(self._change_game, info) if room.is_mine else None
        items = [Item(self._app.translator("Game"), None, room.title, change)]
        if info:
            items += [self._option(room, info, option) for option in info.options]
        return items

    def _option(self, room: RoomSnapshot, info: GameInfo, option: Option) -> Item:
        _ = self._app.translator.for_game(info.texts)
        value = room.options.get(option.name, option.default)
        values = games.listed_values(self._laptop, option, room.players)
        label = _.option(option)
        help = _.option_help(option)

        def set_to(new: OptionValue) -> None:
            games.remember(self._laptop, info.id, self._commands.set_option(option.name, str(new)))

        def change(step: int) -> None:
            set_to(cycle(values, value, step) if values else games.next_number(option, value, step))

        def tick_items() -> list[Item]:
            now = self._room.options.get(option.name, option.default)
            return [
                Item(
                    f"[{'x' if box.is_ticked else ' '}] {_.option_value(option, box.value)}",
                    partial(set_to, box.if_toggled),
                    id=box.value,
                )
                for box in games.tick_boxes(option, now, self._room.players)
            ]

        def ask() -> None:
            if games.takes_several(option):
                self._app.push(_TickBoxes(self._app, label, help, tick_items))
            else:
                self._app.push(Question(self._app, label, help, set_to, LineEdit(200, str(value))))

        is_typed = games.takes_several(option) or not values
        return Item(
            label,
            ask if room.is_mine and is_typed else None,
            _.option_value(option, value),
            change if room.is_mine and not option.several else None,
            help,
            ("option", option.name),
        )

    def _change_game(self, current: GameInfo | None, step: int) -> None:
        installed = list(games.installed_games(self._laptop))
        game = cycle(installed, current.id if current else None, step)
        usual = games.remembered(self._laptop, game, self._app.translator.language)
        games.remember(self._laptop, game, self._commands.choose(game, usual))


class _TickBoxes(Page):
    """A list that stays open while its boxes are ticked."""

    covers = False

    def __init__(self, app: App, title: str, text: str, items: Callable[[], list[Item]]) -> None:
        super().__init__(app)
        self._title = title
        self._text = text
        self._items = items
        self._picker = Picker()

    def draw(self, canvas: Canvas) -> None:
        items = [*self._items(), Item(self.app.translator("OK"), self.close)]
        self._picker.items = items
        self._picker.draw(panel(canvas, self._title, self._text, len(items)), items)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
        else:
            self._picker.key("enter" if key == " " else key)

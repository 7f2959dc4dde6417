"""The waiting room's rows for the game and its options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from p2pcards.session.client import Client
from p2pcards.session.commands import ChooseGame, SetOption
from p2pcards.session.snapshot import OptionRow, RoomSnapshot
from p2pcards.ui.translator import Translator

from .app import App, Page
from .canvas import Canvas
from .dialogs import Question, panel
from .line_edit import LineEdit
from .widgets import Item, Picker, cycle


def option_items(app: App, client: Client, room: RoomSnapshot) -> list[Item]:
    def change_game(step: int) -> None:
        now = _room_of(client) or room
        games = [game.value for game in now.games]
        client.do(ChooseGame(cycle(games, now.info.id if now.info else None, step)))

    _ = app.translator.for_game(room.info.texts if room.info else {})
    rows = [_OptionItem(app, client, row, _).item(is_mine=room.is_mine) for row in room.options]
    return [Item(_("Game"), None, room.title, change_game if room.is_mine else None), *rows]


def _room_of(client: Client) -> RoomSnapshot | None:
    """Several keys can come between two frames, so a change starts from the latest snapshot."""
    table = client.snapshot.table
    return table.room if table else None


@dataclass
class _OptionItem:
    """Makes one option's row, and sends what is done with it."""

    app: App
    client: Client
    drawn: OptionRow
    translator: Translator

    def item(self, *, is_mine: bool) -> Item:
        _ = self.translator
        row = self.drawn
        is_typed = row.boxes is not None or not row.choices
        return Item(
            _.say(row.label),
            self._ask if is_mine and is_typed else None,
            _.say(row.shown),
            self._change if is_mine and row.neighbours else None,
            _.say(row.help),
            ("option", row.name),
        )

    @property
    def _latest(self) -> OptionRow:
        room = _room_of(self.client)
        rows = room.options if room else ()
        return next((row for row in rows if row.name == self.drawn.name), self.drawn)

    def _set(self, value: str) -> None:
        self.client.do(SetOption(self.drawn.name, value))

    def _change(self, step: int) -> None:
        if neighbours := self._latest.neighbours:
            self._set(neighbours[step > 0])

    def _ask(self) -> None:
        row = self._latest
        texts = (self.translator.say(row.label), self.translator.say(row.help))
        if row.boxes is None:
            self.app.push(Question(self.app, *texts, self._set, LineEdit(200, row.value)))
        else:
            self.app.push(_TickBoxes(self.app, *texts, self._tick_items))

    def _tick_items(self) -> list[Item]:
        return [
            Item(
                f"[{'x' if box.is_ticked else ' '}] {self.translator.say(box.label)}",
                partial(self._set, box.if_toggled),
                id=box.label,
            )
            for box in self._latest.boxes or ()
        ]


@dataclass(eq=False)
class _TickBoxes(Page):
    """A list that stays open while its boxes are ticked."""

    covers = False

    title: str
    text: str
    items: Callable[[], list[Item]]
    _picker: Picker = field(default_factory=Picker)

    def draw(self, canvas: Canvas) -> None:
        items = [*self.items(), Item(self.app.translator("OK"), self.close)]
        self._picker.items = items
        self._picker.draw(panel(canvas, self.title, self.text, len(items)), items)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
        else:
            self._picker.key("enter" if key == " " else key)

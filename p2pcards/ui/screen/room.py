"""The waiting room: who is here, and the game that they will play, with its options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from p2pcards.api import Level
from p2pcards.session.client import Client
from p2pcards.session.commands import AddBot, ChooseGame, MoveUp, Remove, SetLevel, SetOption, Start
from p2pcards.session.snapshot import OptionRow, RoomMember, RoomSnapshot, TableSnapshot, WayIn
from p2pcards.ui.translator import Translator

from . import invitation
from .app import App, Page
from .canvas import DOUBLE, THIN, Canvas, fit, wrap
from .dialogs import Dialog, Question, panel
from .entries import LineEdit
from .faces import draw_logo
from .menu import confirm_removal
from .news import News
from .palette import GOLD
from .widgets import Hint, Item, Picker, cycle

#: With fewer columns than this, the players go under the game and not beside it.
_TWO_COLUMNS = 74


@dataclass
class RoomArea:
    """The players, the game and the QR code. Only whoever runs the room can pick its rows."""

    app: App
    client: Client
    picker: Picker = field(default_factory=Picker)
    chat: News = field(default_factory=News)

    def hints(self, room: RoomSnapshot) -> list[Hint]:
        _ = self.app.translator
        if not room.is_mine:
            return [("?", "?", _("shows how to play"))]
        return [
            ("", _("Up Down"), _("pick")),
            ("", _("Left Right"), _("change")),
            ("enter", "Enter", _("go")),
        ]

    def draw(self, canvas: Canvas, table: TableSnapshot, room: RoomSnapshot) -> None:
        _ = self.app.translator
        page = canvas.middle(min(canvas.width - 2, 116), canvas.height)
        body = page.area(0, 0, rows=page.height - (1 if table.solo else 2))
        if table.invitation:
            corner = body.area(body.width - invitation.WIDTH, max(0, (body.height - 21) // 2))
            invitation.draw_invitation(corner, table.invitation, _)
            body = body.area(0, 0, body.width - invitation.WIDTH)
        tagline = _.for_game(room.info.texts).lesson()[0] if room.info else ""
        act = partial(self.client.do, Start()) if room.is_mine else None
        start = Item(_("Start the game"), act, help=tagline)
        players = self._players(room)
        options = _option_items(self.app, self.client, room)
        self.picker.items = [start, *options, *players]
        notes = self._notes(self.picker.picked or start, table, room, body.width - 3)
        lists = body.area(0, 0, rows=body.height - len(notes))
        for y, (line, style) in enumerate(notes, lists.height):
            body.text(2, y, line, style)
        if body.width >= _TWO_COLUMNS:
            if lists.height >= 26:
                draw_logo(lists.area(0, 1, rows=4))
                lists = lists.area(0, 6)
            self._draw_start(lists.middle(30, lists.height).area(0, 1, rows=3), start, room)
            self._draw_list(lists.area(0, 5, 42), _("GAME"), options)
            self._draw_players(lists.area(42, 5), players, room)
        else:
            self._draw_start(lists.area(1, 0, lists.width - 2, 3), start, room)
            rows = min(len(options) + 1, max(3, lists.height - len(players) - 4))
            self._draw_list(lists.area(0, 3, rows=rows), _("GAME"), options)
            self._draw_players(lists.area(0, 3 + rows), players, room)
        if not table.solo:
            self._draw_footer(page.area(1, page.height - 2), table.way_in)

    def _notes(
        self, picked: Item, table: TableSnapshot, room: RoomSnapshot, columns: int
    ) -> list[tuple[str, str]]:
        """The lines under the lists, with their styles: a problem or some help, and the chat."""
        _ = self.app.translator
        if room.problem:
            offer = _("Or play in a browser: scan the code.") if table.invitation else ""
            lines = [*wrap(_.say(room.problem), columns), *wrap(offer, columns)]
            notes = [(line, "bold") for line in lines]
        else:
            first, *rest = wrap(picked.help, columns)
            notes = [(first, "italic"), (fit(" ".join(rest), columns), "italic")]
        for remark in filter(None, (room.too_many, room.tally)):
            notes += [(line, "bold") for line in wrap(_.say(remark), columns)[:2]]
        return notes + [(line, "") for line in self.chat.lines[-2:]]

    def _draw_players(self, area: Canvas, players: list[Item], room: RoomSnapshot) -> None:
        _ = self.app.translator
        seats = sum(member.colour is not None for member in room.members)
        most = room.info.players[-1] if room.info else "?"
        self._draw_list(area, _("PLAYERS  {n} of {most}", n=seats, most=most), players)

    def _draw_list(self, area: Canvas, heading: str, items: list[Item]) -> None:
        area.area(1, 0, area.width - 2, 1).fill("─")
        area.text(1, 0, f" {heading} ", "bold")
        if len(items) >= area.height:
            more = self.app.translator("{n} more", n=len(items) - area.height + 1)
            area.area(0, 0, area.width - 2).right(0, f" {more} ", "italic")
        self.picker.draw(area.area(0, 1), items, 19)

    def _draw_start(self, area: Canvas, start: Item, room: RoomSnapshot) -> None:
        if not start.act:
            area.area(1, 0).paragraph(0, self.app.translator.say(room.waiting_note))
            return
        picked = self.picker.picked is start
        label = f"> {start.label} <" if picked else start.label
        area.on(GOLD if picked else "").box(DOUBLE if picked else THIN).centre(0, label, "bold")
        area.on_click(partial(self.picker.choose, start))

    def _draw_footer(self, area: Canvas, way_in: WayIn) -> None:
        _ = self.app.translator
        lead = _("A laptop can't see this table? Type:")
        if way_in.code:
            lead = _("Laptops: code {code}, or", code=way_in.code)
        area.text(area.text(0, 0, lead) + 2, 0, way_in.join_command, "bold")

    def _players(self, room: RoomSnapshot) -> list[Item]:
        items = list(map(self._member, room.members))
        if room.is_mine:
            items.append(
                Item(self.app.translator("+ Add a bot"), partial(self.client.do, AddBot()))
            )
        return items

    def _member(self, member: RoomMember) -> Item:
        _ = self.app.translator
        name = member.name

        def change_level(step: int) -> None:
            self.client.do(SetLevel(name, cycle(list(Level), member.level, step)))

        choices = self._choices(member)
        dialog = partial(Dialog, self.app, name, "", choices)
        is_my_bot = member.level and member.is_removable
        help = _("Enter changes their seat, or removes them.") if choices else ""
        return Item(
            _("{name} (you)", name=name) if member.is_me else name,
            (lambda: self.app.push(dialog())) if choices else None,
            _.say(member.partners if member.partners and member.is_me else member.note),
            change_level if is_my_bot else None,
            f"{_('Left and Right set the level.')} {help}" if is_my_bot else help,
            colour=member.colour,
        )

    def _choices(self, member: RoomMember) -> list[Item]:
        """A bot is removed without a further question."""
        _ = self.app.translator
        choices = []
        if member.can_move_up:
            choices.append(Item(_("Move up"), partial(self.client.do, MoveUp(member.name))))
        if member.is_removable:
            at_once = partial(self.client.do, Remove(member.name))
            asking = partial(confirm_removal, self.app, self.client, member.name)
            choices.append(Item(_("Remove"), at_once if member.level else asking))
        return choices


def _option_items(app: App, client: Client, room: RoomSnapshot) -> list[Item]:
    def change_game(step: int) -> None:
        now = client.table.room or room  # the keys before this one may not have been drawn yet
        games = [game.value for game in now.games]
        client.do(ChooseGame(cycle(games, now.info.id if now.info else None, step)))

    _ = app.translator.for_game(room.info.texts if room.info else {})
    rows = [_OptionItem(app, client, row, _).item(is_mine=room.is_mine) for row in room.options]
    return [Item(_("Game"), None, room.title, change_game if room.is_mine else None), *rows]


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
        """Several keys can come between two frames, so a change starts from the latest snapshot."""
        room = self.client.table.room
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

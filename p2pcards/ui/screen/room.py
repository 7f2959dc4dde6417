"""The waiting room: who is here, and what they will play."""

from functools import partial

from p2pcards.api import Level
from p2pcards.session.commands import Commands
from p2pcards.session.laptop import Laptop
from p2pcards.session.snapshot import BotSnapshot, PersonSnapshot, RoomSnapshot, Snapshot
from p2pcards.ui.sentences import bot_level, tally, too_many

from . import invitation
from .app import App
from .canvas import DOUBLE, THIN, Canvas, fit, wrap
from .faces import draw_logo
from .menu import confirm_removal
from .news import News
from .options import OptionItems
from .palette import GOLD
from .widgets import Hint, Item, Picker, cycle

#: With fewer columns than this, the players go under the game and not beside it.
_TWO_COLUMNS = 74


class RoomArea:
    """The players, the game and the QR code. Only the keeper's rows can be picked."""

    def __init__(self, app: App, laptop: Laptop, commands: Commands) -> None:
        self.picker = Picker()
        self.chat = News()
        self._app = app
        self._commands = commands.room
        self._ask_removal = partial(confirm_removal, app, commands)
        self._options = OptionItems(app, laptop, commands.room)

    def hints(self, room: RoomSnapshot) -> list[Hint]:
        _ = self._app.translator
        if not room.is_mine:
            return [("?", "?", _("shows how to play"))]
        return [
            ("", _("Up Down"), _("pick")),
            ("", _("Left Right"), _("change")),
            ("enter", "Enter", _("go")),
        ]

    def draw(self, canvas: Canvas, table: Snapshot, room: RoomSnapshot) -> None:
        _ = self._app.translator
        page = canvas.middle(min(canvas.width - 2, 116), canvas.height)
        body = page.area(0, 0, rows=page.height - (1 if table.solo else 2))
        if link := table.invitation:
            corner = body.area(body.width - invitation.WIDTH, max(0, (body.height - 21) // 2))
            invitation.draw_invitation(corner, link, _)
            body = body.area(0, 0, body.width - invitation.WIDTH)
        tagline = _.for_game(room.info.texts).lesson()[0] if room.info else ""
        act = self._commands.start if room.is_mine else None
        start = Item(_("Start the game"), act, help=tagline)
        players = self._players(room)
        options = self._options.items(room)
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
            self._draw_options(lists.area(0, 5, 42), options)
            self._draw_players(lists.area(42, 5), players, room)
        else:
            self._draw_start(lists.area(1, 0, lists.width - 2, 3), start, room)
            rows = min(len(options) + 1, max(3, lists.height - len(players) - 4))
            self._draw_options(lists.area(0, 3, rows=rows), options)
            self._draw_players(lists.area(0, 3 + rows), players, room)
        if not table.solo:
            self._draw_footer(page.area(1, page.height - 2), table)

    def _notes(
        self, picked: Item, table: Snapshot, room: RoomSnapshot, columns: int
    ) -> list[tuple[str, str]]:
        """The lines under the lists, with their styles: a problem or some help, and the chat."""
        _ = self._app.translator
        if room.problem:
            offer = _("Or play in a browser: scan the code.") if table.invitation else ""
            lines = [*wrap(_.error(room.problem), columns), *wrap(offer, columns)]
            notes = [(line, "bold") for line in lines]
        else:
            first, *rest = wrap(picked.help, columns)
            notes = [(first, "italic"), (fit(" ".join(rest), columns), "italic")]
        for remark in filter(None, (too_many(room, _), tally(room.wins, _))):
            notes += [(line, "bold") for line in wrap(remark, columns)[:2]]
        return notes + [(line, "") for line in self.chat.lines[-2:]]

    def _draw_players(self, area: Canvas, players: list[Item], room: RoomSnapshot) -> None:
        _ = self._app.translator
        seats = len(room.players) + len(room.bots)
        most = room.info.players[-1] if room.info else "?"
        self._draw_list(area, _("PLAYERS  {n} of {most}", n=seats, most=most), players, 19)

    def _draw_options(self, area: Canvas, options: list[Item]) -> None:
        self._draw_list(area, self._app.translator("GAME"), options, 19)

    def _draw_list(self, area: Canvas, heading: str, items: list[Item], column: int) -> None:
        area.area(1, 0, area.width - 2, 1).fill("─")
        area.text(1, 0, f" {heading} ", "bold")
        if len(items) >= area.height:
            more = self._app.translator("{n} more", n=len(items) - area.height + 1)
            area.area(0, 0, area.width - 2).right(0, f" {more} ", "italic")
        self.picker.draw(area.area(0, 1), items, column)

    def _draw_start(self, area: Canvas, start: Item, room: RoomSnapshot) -> None:
        _ = self._app.translator
        if not start.act:
            text = _("{name} starts the game when all are here.", name=room.starter)
            if room.in_game:
                text = _("The others are playing. You can join the next game.")
            area.area(1, 0).paragraph(0, text)
            return
        picked = self.picker.picked is start
        label = f"> {start.label} <" if picked else start.label
        area.on(GOLD if picked else "").box(DOUBLE if picked else THIN).centre(0, label, "bold")
        area.on_click(partial(self.picker.choose, start))

    def _draw_footer(self, area: Canvas, table: Snapshot) -> None:
        _ = self._app.translator
        lead = _("A laptop can't see this table? Type:")
        if table.code:
            lead = _("Laptops: code {code}, or", code=table.code)
        area.text(area.text(0, 0, lead) + 2, 0, table.join_command, "bold")

    def _players(self, room: RoomSnapshot) -> list[Item]:
        items = [self._person(person, room) for person in room.people]
        items += [self._bot(bot, room) for bot in room.bots]
        if room.is_mine:
            items.append(Item(self._app.translator("+ Add a bot"), self._commands.add_bot))
        return items

    def _person(self, person: PersonSnapshot, room: RoomSnapshot) -> Item:
        _ = self._app.translator
        label = _("{name} (you)", name=person.name) if person.is_me else person.name
        may_remove = room.is_mine and not person.is_me
        act = partial(self._ask_removal, person.name) if may_remove else None
        help = _("Enter removes them from the table.")
        return Item(
            label, act, _.say(person.readiness), help=help, colour=room.colour_of(person.name)
        )

    def _bot(self, bot: BotSnapshot, room: RoomSnapshot) -> Item:
        _ = self._app.translator
        level = bot_level(bot.level, _)
        if not room.is_mine:
            return Item(bot.name, detail=level, colour=room.colour_of(bot.name))

        def change(step: int) -> None:
            self._commands.set_level(bot.name, cycle(list(Level), bot.level, step))

        remove = partial(self._commands.remove_bot, bot.name)
        help = _("Left and Right set the level. Enter removes the bot.")
        return Item(bot.name, remove, level, change, help, colour=room.colour_of(bot.name))

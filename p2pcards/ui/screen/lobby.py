"""The lobby: the tables in the room, and all else that can be done away from one."""

from collections.abc import Awaitable, Callable
from functools import partial

import trio

from p2pcards.session import MAX_NAME, UserError
from p2pcards.session.finding import FoundTable, find_table, parse_address
from p2pcards.session.games import installed_games, practice_plan, usual_plan
from p2pcards.session.laptop import Laptop
from p2pcards.session.session import Session
from p2pcards.session.unfinished import UnfinishedGame
from p2pcards.ui.sentences import listed_players, seats_wanted, unfinished_label
from p2pcards.ui.translator import LANGUAGES, Translator

from .app import App, Page
from .canvas import DOUBLE, THIN, Canvas, fit, width
from .dialogs import Dialog, Question, lobby_lesson
from .faces import draw_logo
from .line_edit import LineEdit
from .past import PastGames
from .widgets import Item, Picker, cycle, frame, key_line

Arrival = Callable[[], Awaitable[Session | None]]
_PATIENCE = 4


class Lobby(Page):
    """Closes with a way to get to a table, or with None to quit."""

    def __init__(self, app: App, laptop: Laptop) -> None:
        super().__init__(app)
        self._laptop = laptop
        self._picker = Picker()
        self._games = installed_games(laptop)
        self._unfinished = laptop.unfinished()
        self._since = trio.current_time()
        laptop.discovery.on_change = self._on_discovery
        self._seen: object = None

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        laptop = self._laptop
        corner = [("?", "?", _("help")), ("escape", "Esc", _("quit"))]
        inside = frame(self.app, canvas, "p2pcards", _("Hello, {name}!", name=laptop.name), corner)
        page = inside.middle(min(inside.width - 4, 96), min(inside.height, 28))
        tables = self._tables(page.width - 4)
        actions = self._actions()
        self._picker.items = [*tables, *actions]
        if page.height >= len(actions) + max(3, len(tables)) + 9:
            draw_logo(page.area(0, 0, rows=4))
            page = page.area(0, 4 + 2 * (page.height > 24))
        page.text(0, 0, _("TABLES IN THIS ROOM"), "bold")
        rows = page.height - len(actions) - (4 if page.height > 18 else 2)
        box = page.area(0, 1, rows=rows).box(DOUBLE if self._picker.picked in tables else THIN)
        self._picker.draw(box, tables)
        if not tables:
            self._draw_nothing(box.area(2, 0, box.width - 4))
        self._picker.draw(page.area(1, rows + 1 + (page.height > 18)), actions, 30)
        hints = [("", _("Arrows"), _("pick")), ("enter", "Enter", _("go"))]
        key_line(self.app, page.area(0, page.height - 1), hints)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key == "?":
            self.app.push(lobby_lesson(self.app))
        else:
            self._picker.key(key)

    def _on_discovery(self) -> None:
        discovery = self._laptop.discovery
        seen = (discovery.tables, len(discovery.other_versions), discovery.mdns_failure)
        if seen != self._seen and not self.closed.is_set():
            self._seen = seen
            self.app.redraw()

    def _draw_nothing(self, box: Canvas) -> None:
        _ = self.app.translator
        discovery = self._laptop.discovery
        if discovery.other_versions:
            box.paragraph(0, _.error(discovery.other_versions[0]))
        elif (waited := trio.current_time() - self._since) < _PATIENCE:
            box.text(0, 1, _("Looking for tables…"))
            box.again_in(_PATIENCE - waited)
        else:
            advice = _(
                "No table yet: open one! If a friend has, check that you share a Wi-Fi, type its"
                " address below, or run: p2pcards doctor"
            )
            y = box.paragraph(box.height > 3, advice)
            if discovery.mdns_failure:
                box.text(0, y, _("mDNS could not start; broadcast is used."))

    def _tables(self, room: int) -> list[Item]:
        _ = self.app.translator
        tables = self._laptop.discovery.tables
        items = []
        names = [table.listing.name for table in tables]
        for table in tables:
            listing = table.listing
            name = listing.name
            players = listed_players(listing, _)
            if names.count(name) > 1:
                name = f"{fit(name, 9)} #{listing.table.hex()[:3]}"
            mine = any(game.table == listing.table for game in self._unfinished)
            verb = _("Watch") if listing.playing else _("Sit down")
            if mine or not (listing.is_open or listing.private):
                verb = _("Go back") if mine else _("Ask to join")
            state = _("playing") if listing.playing else _("waiting")
            cells = zip((name, listing.title, players, state), (15, 17, room - 54, 9), strict=True)
            label = "".join(_pad(text, columns) for text, columns in cells) + _pad(verb, 12)
            items.append(Item(label, partial(self._sit, table, mine), id=listing.table))
        return items

    def _actions(self) -> list[Item]:
        _ = self.app.translator
        laptop = self._laptop
        items = [
            Item(_("Open a new table"), partial(self._pick_game, partial(self._open, solo=False))),
            Item(_("Play against bots"), partial(self._pick_game, partial(self._open, solo=True))),
        ]
        if games := self._unfinished:
            detail = (
                _("{n} unfinished games", n=len(games))
                if games[1:]
                else unfinished_label(games[0], _)
            )
            items.append(Item(_("Go back to your game"), self._pick_game_to_resume, detail))
            items.append(Item(_("Give up a game"), partial(self._pick_unfinished, self._give_up)))
        language = LANGUAGES.get(_.language, _.language)
        return [
            *items,
            Item(_("Learn a game"), partial(self._pick_game, self._learn), _("a guided practice")),
            Item(_("Past games"), self._show_past, _("scores and replays")),
            Item(_("Type a table's address"), self._ask_address),
            Item(_("Your name"), self._ask_name, laptop.name),
            Item(_("Language"), None, language, self._change_language, id="language"),
        ]

    def _pick_game(self, then: Callable[[str], object]) -> None:
        last = self._laptop.settings.game
        games = sorted(self._games.values(), key=lambda game: game.id != last)
        _ = self.app.translator
        items = [
            Item(g.title, partial(then, g.id), seats_wanted(g.players, _), id=g.id) for g in games
        ]
        self.app.push(Dialog(self.app, _("Which game?"), "", items))

    def _pick_unfinished(self, then: Callable[[UnfinishedGame], object]) -> None:
        _ = self.app.translator
        items = [
            Item(unfinished_label(game, _), partial(then, game), id=game.seed)
            for game in self._unfinished
        ]
        self.app.push(Dialog(self.app, _("Which game?"), "", items))

    def _pick_game_to_resume(self) -> None:
        if len(self._unfinished) > 1:
            self._pick_unfinished(lambda game: self.close(partial(self._laptop.resume, game)))
        else:
            self.close(self._laptop.resume)

    def _give_up(self, game: UnfinishedGame) -> None:
        def give_up() -> None:
            self._laptop.give_up(game)
            self._unfinished = self._laptop.unfinished()

        _ = self.app.translator
        text = f"{unfinished_label(game, _)}. {_('You cannot come back to this game.')}"
        items = [Item(_("No")), Item(_("Yes"), give_up)]
        self.app.push(Dialog(self.app, _("Give it up?"), text, items))

    def _open(self, game: str, *, solo: bool) -> None:
        plan = usual_plan(self._laptop, game, self.app.translator.language, solo=solo)
        self.close(partial(self._laptop.open, plan))

    def _learn(self, game: str) -> None:
        plan = practice_plan(self._laptop, game, self.app.translator.language)
        self.close(partial(self._laptop.open, plan))

    def _show_past(self) -> None:
        self.app.push(PastGames(self.app, self._laptop))

    def _sit(self, table: FoundTable, returning: bool) -> None:
        self.close(partial(self._laptop.join if returning else self._join, table))

    async def _join(self, table: FoundTable) -> Session | None:
        _ = self.app.translator
        codes = list[str]()
        if table.listing.private:
            text = _("This table is private. The code is at the bottom of its waiting room.")
            await self.app.show(
                Question(self.app, _("The code for laptops"), text, codes.append, LineEdit(12))
            )
            if not codes:
                return None
        return await self._laptop.join(table, *codes)

    def _ask_address(self) -> None:
        def go(typed: str) -> None:
            address = typed.removeprefix("p2pcards join ")
            if parse_address(address) is None:
                raise UserError(
                    "{typed} is not an address. One looks like 192.168.0.23:4711.", typed=typed
                )

            async def arrive() -> Session | None:
                return await self._join(await find_table(self._laptop.discovery, address))

            self.close(arrive)

        _ = self.app.translator
        text = _("It is at the bottom of the table's waiting room, like 192.168.0.23:4711.")
        self.app.push(Question(self.app, _("Type a table's address"), text, go, LineEdit(40)))

    def _ask_name(self) -> None:
        laptop = self._laptop
        title = self.app.translator("What is your name?")
        self.app.push(Question(self.app, title, "", laptop.rename, LineEdit(MAX_NAME, laptop.name)))

    def _change_language(self, step: int) -> None:
        settings = self._laptop.settings
        settings.language = cycle(list(LANGUAGES), self.app.translator.language, step)
        self.app.translator = Translator(settings.language)
        self._laptop.save_settings()


def _pad(text: str, columns: int) -> str:
    text = fit(text, columns - 1)
    return text + " " * (columns - width(text))

"""The pages before a table: the question for a name, and the lobby."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from os.path import expanduser

from p2pcards.session import commands
from p2pcards.session.client import MAX_NAME, Client
from p2pcards.session.snapshot import LobbySnapshot, OwnWord, UnfinishedRow
from p2pcards.ui.translator import LANGUAGES

from .app import Page
from .canvas import DOUBLE, THIN, Canvas, fit, width
from .dialogs import Dialog, Findings, Question, confirmation, lobby_lesson
from .entries import LineEdit
from .faces import draw_logo
from .palette import PAPER
from .widgets import Item, Picker, cycle, frame, key_line

_LONGEST_PATH = 500


@dataclass(eq=False)
class Welcome(Page):
    """Asks for a name, on the first start."""

    client: Client
    _edit: LineEdit = field(default_factory=lambda: LineEdit(MAX_NAME))

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        corner = [("?", "?", _("help")), ("escape", "Esc", _("quit"))]
        inside = frame(self.app, canvas, "p2pcards", "", corner)
        page = inside.middle(60, 18)
        draw_logo(page.area(0, 0, rows=4))
        page.centre(5, _("Play cards with everyone in the room."))
        page.centre(7, _("What is your name?"), "bold")
        self._edit.draw(page.area(16, 8, 28, 3).on(PAPER).box(DOUBLE).area(1, 0))
        page.paragraph(12, _.say(self.client.laptop.firewall_note), centred=True)
        key_line(self.app, inside.area(2, inside.height - 1), [("enter", "Enter", _("go"))])

    def key(self, key: str) -> None:
        if key == "escape":
            self.client.do(commands.Quit())
        elif key == "?":
            self.app.push(lobby_lesson(self.app))
        elif key == "enter" and self._edit.text.strip():
            self.client.do(commands.Rename(self._edit.text))
        else:
            self._edit.key(key)

    @property
    def box(self) -> LineEdit:
        return self._edit


@dataclass(eq=False)
class Lobby(Page):
    """The tables in the room, and under them all else that can be done away from one."""

    client: Client
    _picker: Picker = field(default_factory=Picker)

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        laptop = self.client.laptop
        if laptop.lobby is None:
            return
        corner = [("?", "?", _("help")), ("escape", "Esc", _("quit"))]
        inside = frame(self.app, canvas, "p2pcards", _("Hello, {name}!", name=laptop.name), corner)
        page = inside.middle(min(inside.width - 4, 96), min(inside.height, 28))
        tables = self._tables(laptop.lobby, page.width - 4)
        actions = self._actions(laptop.lobby)
        self._picker.items = [*tables, *actions]
        if page.height >= len(actions) + max(3, len(tables)) + 9:
            draw_logo(page.area(0, 0, rows=4))
            page = page.area(0, 4 + 2 * (page.height > 24))
        page.text(0, 0, _("TABLES IN THIS ROOM"), "bold")
        rows = page.height - len(actions) - (4 if page.height > 18 else 2)
        box = page.area(0, 1, rows=rows).box(DOUBLE if self._picker.picked in tables else THIN)
        self._picker.draw(box, tables)
        y = int(box.height > 3)
        for sentence in () if tables else laptop.lobby.why_no_table:
            y = box.area(2, 0, box.width - 4).paragraph(y, _.say(sentence))
        self._picker.draw(page.area(1, rows + 1 + (page.height > 18)), actions, 30)
        hints = [("", _("Arrows"), _("pick")), ("enter", "Enter", _("go"))]
        key_line(self.app, page.area(0, page.height - 1), hints)

    def key(self, key: str) -> None:
        if key == "escape":
            self.client.do(commands.Quit())
        elif key == "?":
            self.app.push(lobby_lesson(self.app))
        else:
            self._picker.key(key)

    def _tables(self, lobby: LobbySnapshot, room: int) -> list[Item]:
        _ = self.app.translator
        items = []
        names = [table.name for table in lobby.tables]
        for table in lobby.tables:
            name = table.name
            if names.count(name) > 1:
                name = f"{fit(name, 9)} #{table.id[:3]}"
            cells = (name, table.title, _.say(table.players), _.say(table.state), _.say(table.verb))
            label = "".join(map(_pad, cells, (15, 17, room - 54, 9, 12)))
            join = partial(self.client.do, commands.JoinTable(table.id))
            items.append(Item(label, join, id=table.id))
        return items

    def _actions(self, lobby: LobbySnapshot) -> list[Item]:
        _ = self.app.translator
        pick_game = partial(self._pick_game, lobby)
        items = [
            Item(_("Open a new table"), partial(pick_game, commands.OpenTable)),
            Item(_("Play against bots"), partial(pick_game, commands.PlayBots)),
        ]
        if games := lobby.unfinished:
            resume = partial(self._resume, games[0])
            detail = _.say(games[0].label)
            if len(games) > 1:
                resume = partial(self._pick_unfinished, lobby, self._resume)
                detail = _("{n} unfinished games", n=len(games))
            give_up = partial(self._pick_unfinished, lobby, self._give_up)
            items += [
                Item(_("Go back to your game"), resume, detail),
                Item(_("Give up a game"), give_up),
            ]
        language = LANGUAGES.get(_.language, _.language)
        return [
            *items,
            Item(_("Learn a game"), partial(pick_game, commands.Learn), _("a guided practice")),
            Item(_("Past games"), self._show_past, _("scores and replays")),
            Item(_("Type a table's address"), self._ask_address),
            Item(_("More"), partial(self._show_more, lobby), _("who gets in, games, words, help")),
            Item(_("Your name"), self._ask_name, self.client.laptop.name),
            Item(_("Language"), None, language, self._change_language, id="language"),
        ]

    def _pick_game(self, lobby: LobbySnapshot, command: Callable[[str], commands.Command]) -> None:
        _ = self.app.translator
        infos = (tile.info for tile in lobby.games)
        games = sorted(infos, key=lambda game: game.id != lobby.last_game)
        items = [
            Item(
                g.title, partial(self.client.do, command(g.id)), _.seats_wanted(g.players), id=g.id
            )
            for g in games
        ]
        self.app.push(Dialog(self.app, _("Which game?"), "", items))

    def _show_more(self, lobby: LobbySnapshot) -> None:
        _ = self.app.translator
        items = [
            Item(_("Can't see a table?"), lambda: self.app.push(Findings(self.app, self.client))),
            Item(_("Open a table in another way"), partial(self._pick_way, lobby)),
            Item(_("Add a game"), self._ask_for_pack),
            Item(_("Your words"), self._show_words),
        ]
        for game in (tile.info for tile in lobby.games if tile.is_own):
            remove = partial(self.client.do, commands.RemovePack(game.id))
            items.append(Item(_("Remove {name}", name=game.title), remove))
        self.app.push(Dialog(self.app, _("More"), " ".join(map(_.say, lobby.pack_problems)), items))

    def _pick_way(self, lobby: LobbySnapshot) -> None:
        _ = self.app.translator
        ways = {
            _("Without a seat of my own"): partial(commands.OpenTable, plays=False),
            _("Anyone on this Wi-Fi"): partial(commands.OpenTable, policy="open"),
            _("Only those who have a code"): partial(commands.OpenTable, policy="private"),
        }
        items = [Item(label, partial(self._pick_game, lobby, way)) for label, way in ways.items()]
        self.app.push(Dialog(self.app, _("Open a new table"), "", items))

    def _ask_for_pack(self) -> None:
        _ = self.app.translator
        text = _("Type where its file is, or drag the file into this window.")
        self._ask(_("Add a game"), text, _offer_pack, LineEdit(_LONGEST_PATH))

    def _show_words(self) -> None:
        _ = self.app.translator
        self.client.do(commands.ListWords())
        lobby = self.client.laptop.lobby
        items = [
            Item(each.word, partial(self._forget, each), _.say(each.list_name), id=each.forget)
            for each in (lobby.words if lobby else None) or ()
        ]
        text = "" if items else _("After a word game, you can keep the words that were voted in.")
        self.app.push(Dialog(self.app, _("Your words"), text, items))

    def _forget(self, word: OwnWord) -> None:
        title = self.app.translator("Remove {name}", name=word.word)
        self.app.push(confirmation(self.app, f"{title}?", "", partial(self.client.do, word.forget)))

    def _pick_unfinished(self, lobby: LobbySnapshot, then: Callable[[UnfinishedRow], None]) -> None:
        _ = self.app.translator
        items = [
            Item(_.say(game.label), partial(then, game), id=game.id) for game in lobby.unfinished
        ]
        self.app.push(Dialog(self.app, _("Which game?"), "", items))

    def _resume(self, game: UnfinishedRow) -> None:
        self.client.do(commands.Resume(game.id))

    def _give_up(self, game: UnfinishedRow) -> None:
        _ = self.app.translator
        text = f"{_.say(game.label)}. {_('You cannot come back to this game.')}"
        give_up = partial(self.client.do, commands.GiveUp(game.id))
        self.app.push(confirmation(self.app, _("Give it up?"), text, give_up))

    def _show_past(self) -> None:
        from .past import PastGames  # it draws a whole table, which is slow to import

        self.client.do(commands.ListPastGames())
        self.app.push(PastGames(self.app, self.client))

    def _ask_address(self) -> None:
        _ = self.app.translator
        text = _("It is at the bottom of the table's waiting room, like 192.168.0.23:4711.")
        self._ask(_("Type a table's address"), text, commands.JoinAddress, LineEdit(40))

    def _ask_name(self) -> None:
        edit = LineEdit(MAX_NAME, self.client.laptop.name)
        self._ask(self.app.translator("What is your name?"), "", commands.Rename, edit)

    def _ask(
        self, title: str, text: str, command: Callable[[str], commands.Command], edit: LineEdit
    ) -> None:
        self.app.push(Question(self.app, title, text, lambda t: self.client.do(command(t)), edit))

    def _change_language(self, step: int) -> None:
        self.client.do(
            commands.SetLanguage(cycle(list(LANGUAGES), self.client.laptop.language, step))
        )


def _offer_pack(typed: str) -> commands.OfferPack:
    """A terminal puts quotes round a path that is dragged into it, or escapes its blanks."""
    return commands.OfferPack(expanduser(typed.strip("'\"").replace("\\ ", " ")))  # noqa: PTH111


def _pad(text: str, columns: int) -> str:
    text = fit(text, columns - 1)
    return text + " " * (columns - width(text))

"""Showing the pages that the laptop's snapshot calls for."""

from collections.abc import Callable, Sequence
from functools import partial

from p2pcards.session.client import Client
from p2pcards.session.commands import Cancel, DeclinePack, GiveCode
from p2pcards.session.snapshot import Happening, LaptopSnapshot, Notice, PackQuestion, Snapshot
from p2pcards.ui.translator import Translator

from .app import App, Page
from .dialogs import Busy, Dialog, Question
from .entries import LineEdit
from .lobby import Lobby, Welcome
from .widgets import Item


class Screen:
    """Keeps one main page open: the welcome, the lobby or a table.

    Others go over it while the laptop is busy, has something to report, or asks a question.
    """

    def __init__(self, client: Client) -> None:
        self.app = App(Translator(client.laptop.language))
        self._client = client
        self._open: dict[str, tuple[object, Page | None]] = {}

    async def run(self) -> None:
        await self._client.follow(self._on_change)

    def _on_change(self, snapshot: Snapshot, events: Sequence[Happening]) -> None:
        app = self.app
        laptop = self._client.laptop
        if laptop.language != app.translator.language:
            app.translator = Translator(laptop.language)
        main = self._show_main(laptop, is_at_table=snapshot.table is not None)
        self._show_overlay(laptop)
        for event in events:
            if isinstance(event, Notice):
                app.notify(app.translator.say(event.what))
            elif main:
                main.hear(event)
        app.redraw()

    def _show_main(self, laptop: LaptopSnapshot, *, is_at_table: bool) -> Page | None:
        """The lobby stays open under whatever the laptop is busy with, until there is a table."""
        parts = (self.app, self._client)
        is_in_lobby = laptop.lobby is not None or self._open.get("main", ("",))[0] == "lobby"
        if is_at_table:
            from .table_page import TablePage  # slow to import, and not needed in the lobby

            return self._show("main", "table", partial(TablePage, *parts))
        if laptop.needs_name:
            return self._show("main", "welcome", partial(Welcome, *parts))
        return self._show("main", is_in_lobby and "lobby", partial(Lobby, *parts))

    def _show_overlay(self, laptop: LaptopSnapshot) -> None:
        _ = self.app.translator
        cancel = partial(self._client.do, Cancel())
        busy = partial(Busy, self.app, _.say(laptop.busy_with), cancel)
        self._show("busy", laptop.busy_with, busy)
        text = " ".join(map(_.say, laptop.report))
        report = partial(Dialog, self.app, "p2pcards", text, [Item(_("OK"), cancel)], None, cancel)
        self._show("report", laptop.report, report)
        question = laptop.lobby.pack_question if laptop.lobby else None
        self._show("pack", question, lambda: self._ask_about_pack(question))
        self._show("code", laptop.needs_code, partial(self._ask_for_code, cancel))

    def _ask_about_pack(self, question: PackQuestion | None) -> Page:
        assert question
        _ = self.app.translator
        decline = partial(self._client.do, DeclinePack())
        agree = partial(self._client.do, question.agree.command)
        items = [Item(_("No"), decline), Item(_.say(question.agree.label), agree)]
        text = f"{_.say(question.warning)} {_.say(question.sentence)}".strip()
        return Dialog(self.app, _("Add a game"), text, items, on_escape=decline)

    def _ask_for_code(self, cancel: Callable[[], object]) -> Page:
        _ = self.app.translator
        return Question(
            self.app,
            _("The code for laptops"),
            _("This table is private. The code is at the bottom of its waiting room."),
            lambda code: self._client.do(GiveCode(code)),
            LineEdit(12),
            on_escape=cancel,
        )

    def _show(self, layer: str, reason: object, make: Callable[[], Page]) -> Page | None:
        """A layer gets a new page whenever its reason changes, and has none while that is false."""
        earlier, page = self._open.get(layer, (None, None))
        if reason != earlier:
            if page:
                page.close()
            page = make() if reason else None
            self._open[layer] = (reason, page)
            if page:
                self.app.push(page)
        return page

"""Pages that open over another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from p2pcards.api import Text
from p2pcards.session.client import FIREWALL_NOTE, Client
from p2pcards.session.commands import Diagnose
from p2pcards.ui.translator import Translator

from .app import App, Page
from .canvas import DOUBLE, THIN, Canvas, width, wrap
from .entries import LineEdit
from .palette import FELT, GOLD, PAPER
from .widgets import Hint, Item, Picker, frame, key_line

_WIDTH = 62


def panel(canvas: Canvas, title: str, text: str, rows: int) -> Canvas:
    """A box in the middle with a title and a text. Returns the room under them."""
    columns = min(_WIDTH, canvas.width - 2)
    lines = [*wrap(text, columns - 6), ""] if text else []
    box = canvas.middle(columns, min(canvas.height, len(lines) + rows + 4))
    inside = box.on(FELT).box(DOUBLE).area(2, 1, columns - 6, box.height - 4)
    box.area(2, 0, columns - 4).text(0, 0, f" {title} ", GOLD)
    for y, line in enumerate(lines):
        inside.text(0, y, line)
    return inside.area(0, len(lines))


@dataclass(eq=False)
class Dialog(Page):
    """A few things to pick from. Picking one, or Esc, closes it."""

    covers = False

    title: str
    text: str
    items: Sequence[Item] = ()
    first_picked: object = None  #: The id of the item to start at.
    on_escape: Callable[[], object] = lambda: None

    def __post_init__(self) -> None:
        items = self.items or [Item(self.app.translator("OK"))]
        closing = [replace(item, act=partial(self._pick, item)) for item in items]
        self._picker = Picker(self.first_picked, closing)

    def draw(self, canvas: Canvas) -> None:
        items = self._picker.items
        self._picker.draw(panel(canvas, self.title, self.text, len(items)), items, 22)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
            self.on_escape()
        else:
            self._picker.key(key)

    def _pick(self, item: Item) -> None:
        self.close()
        if item.act:
            item.act()


def confirmation(app: App, title: str, text: str, then: Callable[[], object]) -> Dialog:
    """A yes or a no. Enter alone says no."""
    _ = app.translator
    return Dialog(app, title, text, [Item(_("No")), Item(_("Yes"), then)])


@dataclass(eq=False)
class Question(Page):
    """One line to type."""

    covers = False

    title: str
    text: str
    then: Callable[[str], object]
    edit: LineEdit
    on_escape: Callable[[], object] = lambda: None

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        room = panel(canvas, self.title, self.text, 4)
        self.edit.draw(room.area(0, 0, rows=3).on(PAPER).box(THIN).area(1, 0))
        hints = [("enter", "Enter", _("OK")), ("escape", "Esc", _("back"))]
        key_line(self.app, room.area(0, 3), hints)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
            self.on_escape()
        elif key == "enter" and self.edit.text.strip():
            self.close()
            self.then(self.edit.take())
        else:
            self.edit.key(key)

    @property
    def box(self) -> LineEdit:
        return self.edit


@dataclass(eq=False)
class Lesson(Page):
    """Some paragraphs, and under them the keys."""

    title: str
    paragraphs: Sequence[str]
    keys: Sequence[Hint]
    _scrolled: int = 0

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        canvas.on_click(self.close)
        inside = frame(self.app, canvas, self.title, _("help"), [("escape", "Esc", _("back"))])
        page = inside.area(2, 0, min(100, inside.width - 4))
        lines = [line for text in self.paragraphs for line in (*wrap(text, page.width), "")]
        rows = (len(self.keys) + 1) // 2
        room = page.height - rows
        lines = ["", *lines] if len(lines) < room else lines
        self._scrolled = max(0, min(self._scrolled, len(lines) - room))
        for y, line in enumerate(lines[self._scrolled :][:room]):
            page.text(0, y, line)
        if self._scrolled + room < len(lines):
            page.text(0, room - 1, _("Down: more").ljust(page.width), "bold")
        indent = 1 + max((width(name) for _, name, _ in self.keys), default=0)
        for n, (_key, name, does) in enumerate(self.keys):
            cell = page.area(n // rows * page.width // 2, room + n % rows, page.width // 2, 1)
            cell.text(0, 0, name, "bold")
            cell.text(indent, 0, does)

    def key(self, key: str) -> None:
        if key in ("up", "down"):
            self._scrolled += 1 if key == "down" else -1
        elif key in ("escape", "enter", "?"):
            self.close()


class Findings(Lesson):
    """What the doctor finds, as it comes."""

    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, app.translator("Can't see a table?"), (), ())
        self._client = client
        client.do(Diagnose())

    def draw(self, canvas: Canvas) -> None:
        _ = self.app.translator
        laptop = self._client.laptop
        found = [f"{_.say(each.mark)}: {_.say(each.sentence)}" for each in laptop.findings]
        more = [_("Checking this laptop and the network…")] if laptop.is_diagnosing else []
        self.paragraphs = [*found, *more]
        super().draw(canvas)


def game_lesson(app: App, title: str, _: Translator, special_rules: Sequence[Text] = ()) -> Lesson:
    keys = [
        ("", _("Arrows"), _("pick; Up yes, Down no")),
        ("", "Enter", _("play, shout or pass")),
        ("", _("Space"), _("call, or buzz in")),
        ("", "1-9", _("a numbered choice")),
        ("", "X  S", _("catch; sort your hand")),
        ("", "H  B", _("a hint; the others' cards")),
        ("", "Ctrl+L", _("draw the screen anew")),
        ("", "Tab", _("chat")),
        ("", "Esc", _("menu: pause, leave and more")),
        ("", _("Mouse"), _("click a card or a key")),
    ]
    return Lesson(app, title, _.lesson(special_rules), keys)


@dataclass(eq=False)
class Busy(Page):
    """A sentence on something that takes a while. Esc gives it up."""

    text: str
    cancel: Callable[[], object]

    def draw(self, canvas: Canvas) -> None:
        corner = [("escape", "Esc", self.app.translator("back"))]
        frame(self.app, canvas, "p2pcards", "", corner).middle(56, 4).paragraph(
            0, self.text, centred=True
        )

    def key(self, key: str) -> None:
        if key == "escape":
            self.cancel()


def lobby_lesson(app: App) -> Lesson:
    _ = app.translator
    paragraphs = [
        _("Everyone with a laptop starts p2pcards, on one Wi-Fi. No internet is needed."),
        _("One of you opens a table. The others see it here and sit down. Alone, play the bots."),
        _("Whoever has only a phone scans the code in the waiting room. One laptop is enough."),
        _("If a laptop sleeps or loses the Wi-Fi, a majority plays on and keeps its seat."),
        _.say(FIREWALL_NOTE),
    ]
    keys = [("", _("Arrows"), _("pick")), ("", "Enter", _("go")), ("", "Esc", _("back"))]
    return Lesson(app, "p2pcards", paragraphs, [*keys, ("", _("Mouse"), _("click anything"))])

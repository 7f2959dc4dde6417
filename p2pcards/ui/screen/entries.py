"""What can be typed into: a line of text, an amount, or a form."""

from collections.abc import Callable, Mapping
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from p2pcards.session.snapshot import MoveSnapshot
from p2pcards.text import MAX_TEXT, clean
from p2pcards.ui.translator import Translator

from .canvas import Canvas, width

#: A longer form has two columns.
_FORM_ROWS = 8


class LineEdit:
    """One line of at most `limit` characters, with no control code in it.

    Its text, cursor, editing keys and undo are prompt_toolkit's. A page passes on the characters
    that are typed. All other editing keys reach the `buffer` by themselves, while this is the top
    page's `box`.
    """

    def __init__(
        self, limit: int, text: str = "", on_change: Callable[[], object] = lambda: None
    ) -> None:
        self._limit = limit
        self._on_change = on_change
        self.buffer = Buffer(document=Document(text), multiline=False)
        self.buffer.on_text_changed += self._tidy

    @property
    def text(self) -> str:
        return self.buffer.text

    def key(self, key: str) -> None:
        """Anything but a character is ignored."""
        if len(key) == 1:
            self._insert(key)

    def paste(self, text: str) -> None:
        self._insert(clean(text[: 10 * self._limit], self._limit))

    def take(self) -> str:
        text = self.text.strip()
        self.buffer.reset()
        return text

    def draw(self, line: Canvas, style: str = "") -> None:
        """A text that is too long scrolls, so that the cursor stays in sight."""
        cursor = self.buffer.cursor_position
        start, end = self.buffer.document.selection_range()
        first = 0
        while width(self.text[first:cursor]) > line.width - 2:
            first += 1
        x = 0
        for place, char in enumerate(f"{self.text} "[first:], first):
            is_lit = place == cursor or start <= place < end
            x = line.text(x, 0, char, f"{style} {'reverse' if is_lit else 'bold'}")

    def _insert(self, text: str) -> None:
        if self.buffer.selection_state:
            self.buffer.cut_selection()
        self.buffer.insert_text(text[: self._limit - len(self.text)])

    def _tidy(self, buffer: Buffer) -> None:
        """Editing keys can insert a control code or too much text, so each change is checked."""
        text = "".join(char for char in buffer.text if char == " " or clean(char))[: self._limit]
        if text == buffer.text:
            self._on_change()
        else:
            buffer.document = Document(text, min(buffer.cursor_position, len(text)))


class AmountEdit:
    """A number that is stepped with Up and Down, or typed."""

    def __init__(self, move: MoveSnapshot) -> None:
        assert move.amount
        self.range = move.amount
        self.value = move.first_amount
        self._stride = move.stride
        self._typed = ""

    def key(self, key: str) -> bool:
        """Returns whether the key was used."""
        least = self.range[0]
        most = self.range[-1]
        jumps = {"up": self._stride, "down": -self._stride, "end": most - self.value}
        if key in jumps:
            self.value = max(least, min(most, self.value + jumps[key]))
            self._typed = ""
        elif key == "backspace" or (len(key) == 1 and key in "0123456789"):
            typed = self._typed[:-1] if key == "backspace" else self._typed + key
            self._typed = typed if len(typed) <= len(str(most)) else key
            self.value = int(self._typed) if self._typed else least
        else:
            return False
        return True


class FormEdit:
    """A text box for each field, and after them the button that hands the form in."""

    def __init__(
        self, move: MoveSnapshot, draft: Mapping[str, str], on_change: Callable[[], object]
    ) -> None:
        self.move = move
        self._edits = {
            field.id: LineEdit(MAX_TEXT, draft.get(field.id, ""), on_change)
            for field in move.fields
        }
        self._place = 0

    @property
    def fields(self) -> dict[str, str]:
        return {field: edit.text.strip() for field, edit in self._edits.items()}

    @property
    def rows(self) -> int:
        count = len(self._edits)
        return count if count <= _FORM_ROWS else -(-count // 2)

    @property
    def edit(self) -> LineEdit | None:
        """The box that has the cursor. None if the button has it."""
        return [*self._edits.values(), None][self._place]

    def key(self, key: str) -> None:
        """Enter goes on to the next box that is empty, and to the button if none follows."""
        texts = list(self.fields.values())
        if key == "enter":
            later = range(self._place + 1, len(texts))
            self._place = next((place for place in later if not texts[place]), len(texts))
        elif key in ("up", "down"):
            self._place = (self._place + (1 if key == "down" else -1)) % (len(texts) + 1)
        elif self.edit:
            self.edit.key(key)

    def draw(self, area: Canvas, _: Translator) -> None:
        labels = [_.say(field.label) for field in self.move.fields]
        columns = min(56, area.width // -(-len(labels) // self.rows))
        sheet = area.middle(columns * -(-len(labels) // self.rows), area.height)
        left = min(columns // 2, max(map(width, labels)) + 4)
        for place, (label, edit) in enumerate(zip(labels, self._edits.values(), strict=True)):
            x, y = divmod(place, self.rows)
            line = sheet.area(x * columns, y, columns - 1, 1)
            line.area(0, 0, left - 1).text(2, 0, label, "bold" if edit is self.edit else "")
            line.area(left, 0).fill("·")
            if edit is self.edit:
                line.text(0, 0, ">", "bold")
                edit.draw(line.area(left, 0))
            else:
                line.text(left, 0, edit.text)
            line.on_click(partial(setattr, self, "_place", place))

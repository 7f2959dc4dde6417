"""A text box. Its text, cursor, editing keys and undo are prompt_toolkit's."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from p2pcards.text import clean

from .canvas import Canvas, width


class LineEdit:
    """One line of at most `limit` characters, with no control code in it.

    A page passes on the characters that are typed. All other editing keys reach the `buffer` by
    themselves, while this is the top page's `box`.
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

"""The line that says who is knocking, and the keys that answer."""

from collections.abc import Callable
from dataclasses import dataclass

import trio

from p2pcards.session.commands import Admit, Command, Refuse
from p2pcards.session.snapshot import OpenKnock

from .app import App
from .canvas import Canvas
from .moves import GUARD, TYPING_GUARD
from .widgets import key_line

#: The keys that answer a knock, in English and in German.
_ANSWERS: dict[str, Callable[[str], Command]] = {"y": Admit, "j": Admit, "n": Refuse}


@dataclass
class KnockBar:
    """Shows a knock, and takes a key as the answer only if it can have been meant as one.

    A knock comes up the moment that a race ends, when the slower players are still typing. The
    last letter of "Germany" must not let a stranger in.
    """

    app: App
    do: Callable[[Command], None]
    _shown: OpenKnock | None = None
    _shown_since: float = 0.0
    _last_typed: float = float("-inf")

    def draw(self, line: Canvas, knock: OpenKnock, *, has_text_box: bool) -> None:
        _ = self.app.translator
        if knock != self._shown:
            self._shown = knock
            self._shown_since = trio.current_time()
        line.fill()
        end = line.text(1, 0, _.say(knock.sentence), "bold")
        answers = [("y", _("Y"), _("let in")), ("n", "N", _("no"))]
        if has_text_box:
            answers = [("escape", "Esc", _("menu"))]
        key_line(self.app, line.area(end + 2, 0), answers)

    def hide(self) -> None:
        self._shown = None

    def key(self, key: str, *, has_text_box: bool) -> bool:
        """Returns whether the key has answered the knock."""
        now = trio.current_time()
        answer = None if has_text_box else _ANSWERS.get(key.lower())
        if answer is None:
            if len(key) == 1 and key.isalpha():
                self._last_typed = now
            return False
        is_typing = now - self._last_typed < TYPING_GUARD
        has_just_appeared = now - self._shown_since < GUARD
        if self._shown is None or is_typing or has_just_appeared:
            return False
        self.do(answer(self._shown.name))
        return True

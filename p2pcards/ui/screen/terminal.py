"""What prompt_toolkit leaves to us: which keys go to the pages, and a shell's job control."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

#: prompt_toolkit's names for the keys that pages always get, and the pages' names for them.
_PAGE_KEYS = {
    "up": "up",
    "down": "down",
    "escape": "escape",
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-c": "interrupt",
}
#: The same, for those that edit the text while a text box is open.
_EDITING_KEYS = {"left": "left", "right": "right", "home": "home", "end": "end", "c-h": "backspace"}


def key_bindings(
    press: Callable[[str], object], paste: Callable[[str], None], has_box: Callable[[], bool]
) -> KeyBindings:
    bindings = KeyBindings()
    names = _PAGE_KEYS | _EDITING_KEYS

    def on_key(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key in names or len(key) == 1:
            press(names.get(key, key))

    def is_new_word(event: KeyPressEvent) -> bool:
        """So that undo takes back a run of typing, and not each letter."""
        return not event.is_repeat

    for key in _PAGE_KEYS:
        bindings.add(key)(on_key)
    for key in _EDITING_KEYS:
        bindings.add(key, filter=~Condition(has_box))(on_key)
    bindings.add(Keys.Any, save_before=is_new_word)(on_key)
    bindings.add(Keys.BracketedPaste)(lambda event: paste(event.data))
    # Alt sends an Esc before its key, and that Esc must not open the menu.
    bindings.add("escape", Keys.Any)(lambda event: None)
    bindings.add("c-l")(lambda event: event.app.renderer.clear())
    bindings.add("c-z")(lambda event: event.app.suspend_to_background())
    return bindings


def follow_job_control(terminal: Application[None], loop: asyncio.AbstractEventLoop) -> None:
    """Give the terminal back on Ctrl-Z, and take it again afterwards. Windows has no such thing."""
    if sys.platform == "win32":
        return

    def stop() -> None:
        if terminal.context is not None and terminal.is_running:
            terminal.context.copy().run(
                run_in_terminal, partial(os.kill, os.getpid(), signal.SIGSTOP)
            )

    def take_again() -> None:
        if terminal.context is not None and terminal.is_running:
            # The shell has reset the terminal's modes. prompt_toolkit restores its own at the end.
            terminal.input.raw_mode().__enter__()
            terminal.context.copy().run(run_in_terminal, lambda: None)

    signal.signal(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(stop))
    signal.signal(signal.SIGCONT, lambda *_: loop.call_soon_threadsafe(take_again))

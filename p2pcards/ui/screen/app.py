"""Where pages meet the terminal. prompt_toolkit runs on asyncio, with trio as its guest."""

from __future__ import annotations

import asyncio
import io
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import trio
from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.layout import BufferControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from p2pcards.api import PackError
from p2pcards.session.snapshot import Happening
from p2pcards.ui.translator import Translator

from .canvas import Canvas, Sheet
from .entries import LineEdit
from .palette import FELT, SixteenColours, colour_depth
from .terminal import follow_job_control, key_bindings

_SMALLEST = (60, 20)
_NOTICE_SECONDS = 4
#: Something cannot be clicked until it has been on the screen for this long.
STEADY_SECONDS = 0.4


@dataclass(eq=False)
class Page:
    """Something on the screen. Keys are names such as `enter`, or single characters."""

    covers = True  #: Whether it hides the pages under it.

    app: App
    is_closed: bool = field(default=False, init=False)

    @property
    def box(self) -> LineEdit | None:
        """The text box that editing keys and pasted text go to, if any."""
        return None

    @property
    def is_racing(self) -> bool:
        """Whether speed counts, so that a click on what has only just appeared is meant."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, key: str) -> None:
        raise NotImplementedError

    def hear(self, event: Happening) -> None:
        """The main page is told of all that happens."""

    def interrupt(self) -> None:
        """Ctrl-C was pressed."""
        self.app.quit()

    def close(self) -> None:
        self.is_closed = True
        self.app.redraw()


class App(UIControl):
    """The stack of pages. It draws them for prompt_toolkit, and gives the top one the input."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self._pages: list[Page] = []
        self._notice = ("", 0.0)
        self._sheet = Sheet(0, 0)
        self._replaced: list[tuple[Sheet, float]] = []  # the latest frames, and when each went
        self._timer: asyncio.TimerHandle | None = None
        self._scope = trio.CancelScope()
        self._error: BaseException | None = None
        depth = colour_depth()
        # prompt_toolkit edits the buffer that has the focus, so an unseen window always has it.
        self._editor = BufferControl()
        editor = Window(self._editor, height=0, always_hide_cursor=True)
        self._terminal: Application[None] = Application(
            Layout(HSplit([Window(self), editor]), focused_element=editor),
            key_bindings=key_bindings(self.press, self._paste, lambda: self._box() is not None),
            full_screen=True,
            mouse_support=True,
            color_depth=depth,
            style_transformation=SixteenColours() if depth is ColorDepth.DEPTH_4_BIT else None,
        )
        self._terminal.ttimeoutlen = 0.05
        self._terminal.timeoutlen = 0.03
        self._terminal.key_processor.before_key_press += self._focus_box

    def run(self, main: Callable[[], Awaitable[object]]) -> None:
        """Run a trio function under the screen. The terminal is restored before any error.

        What a pack prints would tear the screen, so that is shown afterwards.
        """
        printed = io.StringIO()
        with redirect_stdout(printed), redirect_stderr(printed):
            asyncio.run(self._host(main))
        print(printed.getvalue(), end="", file=sys.stderr)
        if self._error:
            raise self._error

    def push(self, page: Page) -> None:
        self._drop_closed_pages()
        self._pages.append(page)
        self.redraw()

    def press(self, key: str) -> None:
        if page := self._top():
            self._guarded(page.interrupt if key == "interrupt" else partial(page.key, key))

    def notify(self, text: str) -> None:
        self._notice = (text, trio.current_time() + max(_NOTICE_SECONDS, len(text) / 15))
        self.redraw()

    def notice(self, canvas: Canvas) -> str:
        text, until = self._notice
        if (left := until - trio.current_time()) <= 0 or not text:
            return ""
        canvas.again_in(left)
        return text

    def bell(self) -> None:
        self._terminal.output.bell()

    def redraw(self) -> None:
        self._terminal.invalidate()

    def quit(self) -> None:
        self._scope.cancel()

    def create_content(self, width: int, height: int) -> UIContent:
        now = trio.current_time()
        recent = [(old, until) for old, until in self._replaced if now - until < STEADY_SECONDS]
        self._replaced = [*recent, (self._sheet, now)]
        sheet = self._sheet = Sheet(width, height, FELT)
        canvas = Canvas(sheet, 0, 0, width, height)
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            canvas.paragraph(0, self.translator("Please make this window larger: 80 by 24 fits."))
        elif self._top():
            first = max((i for i, page in enumerate(self._pages) if page.covers), default=0)
            for page in self._pages[first:]:
                sheet.clicks.clear()
                self._guarded(partial(page.draw, canvas), redraw=False)
        if self._timer:
            self._timer.cancel()
        if sheet.again is not None:
            self._timer = asyncio.get_running_loop().call_later(max(sheet.again, 0.01), self.redraw)
        return UIContent(lambda row: [*sheet.fragments(row)], height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        place = self._column_and_row(mouse_event)
        action = self._sheet.clicked(*place)
        page = self._top()
        if action and page and mouse_event.event_type is MouseEventType.MOUSE_UP:
            is_steady = page.is_racing or not self._has_just_appeared(*place)
            if is_steady:
                self._guarded(action)

    def _has_just_appeared(self, x: int, y: int) -> bool:
        """Whether a click here was more likely meant for what was here a moment ago."""
        label = self._sheet.label_at(x, y)
        since = trio.current_time() - STEADY_SECONDS
        return any(until > since and old.label_at(x, y) != label for old, until in self._replaced)

    def _box(self) -> LineEdit | None:
        page = self._top()
        return page.box if page else None

    def _focus_box(self, _sender: object) -> None:
        box = self._box()
        self._editor.buffer = box.buffer if box else Buffer()

    def _paste(self, text: str) -> None:
        """Pasted text goes into text boxes only, and never presses a key."""
        if box := self._box():
            self._guarded(partial(box.paste, text))

    def _column_and_row(self, event: MouseEvent) -> tuple[int, int]:
        """prompt_toolkit counts characters, of which a wide one fills two cells."""
        row = self._sheet.cells[event.position.y] if event.position.y < self._sheet.rows else []
        starts = [column for column, (_, char) in enumerate(row) if char]
        return starts[event.position.x] if event.position.x < len(starts) else -1, event.position.y

    def _top(self) -> Page | None:
        self._drop_closed_pages()
        return self._pages[-1] if self._pages else None

    def _drop_closed_pages(self) -> None:
        """A dialog is dropped together with the page that it is over."""
        pages = []
        is_over_closed_page = False
        for page in self._pages:
            if page.covers:
                is_over_closed_page = page.is_closed
            if not (is_over_closed_page or page.is_closed):
                pages.append(page)
        self._pages = pages

    def _guarded(self, action: Callable[[], object], *, redraw: bool = True) -> None:
        """A refusal becomes a notice.

        Any other error ends the program, with the terminal restored.
        """
        try:
            action()
        except PackError as error:
            self.notify(self.translator.error(error))
        except Exception as error:
            self._error = self._error or error
            self.quit()
        if redraw:
            self.redraw()

    async def _host(self, main: Callable[[], Awaitable[object]]) -> None:
        loop = asyncio.get_running_loop()
        finished: asyncio.Future[Any] = loop.create_future()

        async def guest() -> None:
            with self._scope:
                await main()

        trio.lowlevel.start_guest_run(
            guest,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=finished.set_result,
            host_uses_signal_set_wakeup_fd=True,
        )
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.quit))
        follow_job_control(self._terminal, loop)
        screen = asyncio.ensure_future(
            self._terminal.run_async(set_exception_handler=False, handle_sigint=False)
        )
        await asyncio.wait([screen, finished], return_when=asyncio.FIRST_COMPLETED)
        if not finished.done():
            self.quit()
        outcome = await finished
        self._pages = []
        if self._terminal.is_running and not self._terminal.is_done:
            self._terminal.exit()
        with suppress(EOFError, OSError):  # the terminal was closed
            await screen
        outcome.unwrap()

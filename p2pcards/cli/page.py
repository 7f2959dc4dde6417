"""`--page`: running the program for an owner who plays in their browser."""

import logging
import os
import sys
import webbrowser
from logging.handlers import RotatingFileHandler

import trio

from p2pcards.api import PackError
from p2pcards.errors import explanation, first_error
from p2pcards.installation import is_app
from p2pcards.language import Phrase
from p2pcards.session.program import Program
from p2pcards.storage.page_lock import PageLock
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.connections import serve_page
from p2pcards.ui.web.owner_server import OwnerServer

_LOG_BYTES = 1 << 20
_log = logging.getLogger("p2pcards")


def play_on_page(program: Program) -> None:
    """If the page is open already for this folder, this only brings it up again."""
    laptop = program.laptop
    _ = Translator(laptop.language)
    lock = PageLock(laptop.home)
    if port := lock.take_or_find():
        print(_("p2pcards is running already, so this opens its page again."), flush=True)
        _open_in_browser(lock.new_link(port), _)
        return
    handler = RotatingFileHandler(laptop.home.log, "a", _LOG_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    _log.addHandler(handler)
    try:
        trio.run(_run, program, lock, _)
    finally:
        lock.release()


async def _run(program: Program, lock: PageLock, _: Translator) -> None:
    server = OwnerServer(program, lock)
    async with trio.open_nursery() as nursery:
        port = await nursery.start(server.run)
        assert isinstance(port, int)
        lock.name_port(port)
        print(_("p2pcards opens in your browser. To end it, pick Quit there."), flush=True)
        nursery.start_soon(open_in_background, lock.new_link(port), _)
        failure = await _play(program)
        lock.close_door()
        was_told = await server.say_goodbye(_goodbye(program, failure))
        nursery.cancel_scope.cancel()
    if failure and was_told and is_app():  # or the app would tell of it once more
        sys.exit(1)
    if failure:
        raise failure


async def _play(program: Program) -> Exception | None:
    """Returns the error that has ended the program, if any."""
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(serve_page, program)
            await program.run()
            nursery.cancel_scope.cancel()
    except Exception as error:
        _log.exception("The program has ended with an error.")
        return error
    return None


def _goodbye(program: Program, failure: Exception | None) -> Phrase:
    if failure is None:
        return Phrase("p2pcards has ended. You can close this tab.")
    error = first_error(failure)
    return Phrase(
        "p2pcards had to stop. Start it again: your games are kept. The cause is in {file}. {why}",
        file=str(program.laptop.home.log),
        why=explanation(error) if isinstance(error, PackError) else "",
    )


async def open_in_background(link: str, _: Translator) -> None:
    """Some browsers return only when they are closed."""
    await trio.to_thread.run_sync(_open_in_browser, link, _, abandon_on_cancel=True)


def _open_in_browser(link: str, _: Translator) -> None:
    os.environ.pop("TERM", None)  # or Python would offer lynx, which cannot run the page
    if webbrowser.open(link):
        return
    _log.warning("No browser could be opened.")
    print(_("No browser could be opened. On this laptop, this address works once:"))
    print(link)
    print(_("To play in the terminal, press Ctrl+C and start it with --terminal."), flush=True)

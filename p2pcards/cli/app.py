"""Where the app starts. With no command it opens the page, and it may have no console."""

import html
import io
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import traceback
import webbrowser
from contextlib import redirect_stderr
from pathlib import Path

from . import main

#: Given to the process that a Mac's double click leaves running.
_DETACHED = "--detached"
_MOST_SHOWN = 4000


def start() -> int:
    multiprocessing.freeze_support()  # a worker of `simulate` goes no further than this
    arguments = sys.argv[1:]
    _restore_library_path()
    if arguments[:1] == ["-m"]:  # `pack check` starts fresh interpreters, and there is only us
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__")
        return 0
    if arguments and arguments != [_DETACHED]:
        return main(arguments)
    if sys.stderr and sys.stderr.isatty():
        return main(["--page"])
    if sys.platform == "darwin" and not arguments:
        # A Mac starts no app that is running already, so a second double click would do nothing.
        subprocess.Popen([sys.executable, _DETACHED], start_new_session=True)
        return 0
    return _open_page_with_no_console()


def _open_page_with_no_console() -> int:
    """An error that the page could not be told of gets a page of its own."""
    said = io.StringIO()
    with redirect_stderr(said):
        try:
            status = main(["--page"])
        except Exception:
            traceback.print_exc()
            status = 1
    if status:
        _show_in_browser(said.getvalue()[-_MOST_SHOWN:])
    return status


def _show_in_browser(text: str) -> None:
    page = (
        '<!doctype html><meta charset="utf-8"><title>p2pcards</title>'
        '<body style="font: 1.3rem system-ui; margin: 3rem; white-space: pre-wrap">'
        f"<h1>p2pcards</h1>{html.escape(text)}"
    )
    file = Path(tempfile.mkdtemp(), "p2pcards.html")
    file.write_text(page, "utf-8", "replace")
    webbrowser.open(file.as_uri())


def _restore_library_path() -> None:
    """On Linux, PyInstaller points it at the app's own libraries, which would break a browser."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that a second copy of us sets it anew
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = before

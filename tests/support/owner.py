"""The real program with `--page`, and a browser that only prints the address that it is given."""

import os
import sys
from pathlib import Path

from tests.support.page_client import Client
from tests.support.program import Program

BROWSER = (
    f'''"{Path(sys.executable).as_posix()}" -c "print('opens', __import__('sys').argv[1])" %s'''
)


class Owner(Program):
    """`P2PCARDS_PROGRAM` names an installed program to try in place of the checkout's."""

    def __init__(self, home, *args, command=None, env=None, prefix=()):
        installed = os.environ.get("P2PCARDS_PROGRAM")
        usual = [installed] if installed else [sys.executable, "-m", "p2pcards"]
        command = [*prefix, *(command or [*usual, *map(str, args), "--page"])]
        self._start(command, home, {"BROWSER": BROWSER, **(env or {})}, plain=True)

    @property
    def link(self):
        return self.wait_for_text(r"opens (\S+)\n")[1]

    def open_page(self):
        page = Client(self.link).open()
        assert page.wait_for("news", "turned-away")["kind"] == "news"
        return page

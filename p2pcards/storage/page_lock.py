"""How a second start finds the program that already has the owner's page open.

The first start holds a lock, and writes its port beside it. Each start then leaves a *ticket*
there: a secret with which one browser can show, once, that it is the owner's. The folder is the
owner's alone, and whoever could write in it could as well put a pack beside it.
"""

import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from p2pcards.errors import UserError

from .home import Home, write_whole, writing

_TICKET_BYTES = 12
#: The seconds for which the lock's holder may be starting or ending, with no port to name.
_PATIENCE = 20.0


class PageLock:
    """The lock, the port and the tickets of one player's folder."""

    def __init__(self, home: Home) -> None:
        self._folder = home.path / "page"
        self._port_file = self._folder / "port"
        self._lock = FileLock(self._folder / "lock")

    def take_or_find(self) -> int | None:
        """Take the lock. If another program has it, return that one's port instead."""
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with writing(self._port_file), suppress(Timeout):
                self._lock.acquire(timeout=0)
                self.close_door()
                return None
            with suppress(OSError, ValueError):
                return int(self._port_file.read_bytes())
            time.sleep(0.05)
        raise UserError("p2pcards is running already, and does not answer. End it, and try again.")

    def name_port(self, port: int) -> None:
        write_whole(self._port_file, str(port).encode())

    def close_door(self) -> None:
        """From now on a second start waits for the lock, and no earlier ticket counts."""
        for file in (self._port_file, *self._ticket_files()):
            with suppress(OSError):
                file.unlink()

    def release(self) -> None:
        self.close_door()
        self._lock.release()

    def new_link(self, port: int) -> str:
        """An address of the owner's page, which works once."""
        ticket = secrets.token_bytes(_TICKET_BYTES)
        write_whole(self._file_of(ticket), ticket)
        return f"http://127.0.0.1:{port}/#{urlsafe_b64encode(ticket).decode()}"

    def tickets(self) -> list[bytes]:
        found = []
        for file in self._ticket_files():
            with suppress(OSError):
                found.append(file.read_bytes())
        return [ticket for ticket in found if len(ticket) == _TICKET_BYTES]

    def use_up(self, ticket: bytes) -> None:
        self._file_of(ticket).unlink()

    def _ticket_files(self) -> list[Path]:
        return list(self._folder.glob("*.ticket"))

    def _file_of(self, ticket: bytes) -> Path:
        """Its name gives nothing away, in case others can list the folder."""
        return self._folder / f"{sha256(ticket).hexdigest()[:16]}.ticket"

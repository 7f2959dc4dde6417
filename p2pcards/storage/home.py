"""The player's folder."""

import csv
import io
import os
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from p2pcards.errors import UserError
from p2pcards.locality import home_folder

_REPLACE_TRIES = 10
_KEPT_HEADER = [["p2pcards words 1"], ["lang", "category", "word"]]


@dataclass(frozen=True)
class Home:
    """The folder in which a laptop keeps its settings, games, packs and words."""

    path: Path

    @classmethod
    def find(cls) -> "Home":
        try:
            return cls(home_folder())
        except RuntimeError:
            raise UserError(
                "P2PCARDS_HOME is {folder}, but there is no such user. Correct or unset it.",
                folder=os.environ["P2PCARDS_HOME"],
            ) from None

    @property
    def finished(self) -> Path:
        return self.path / "games"

    @property
    def unfinished(self) -> Path:
        return self.path / "unfinished"

    @property
    def log(self) -> Path:
        return self.path / "log.txt"

    def archive(self, name: str, data: bytes, *, finished: bool) -> Path:
        """A game that was given up goes into a folder of its own, which `history` leaves out."""
        folder = self.finished if finished else self.path / "given-up"
        file = folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{name}"
        for number in count(2):
            if not os.path.lexists(file):
                break
            file = file.with_name(f"{datetime.now():%Y-%m-%d-%H%M%S}-{number}-{name}")
        write_whole(file, data)
        return file.absolute()

    def keep_words(self, rows: Iterable[tuple[str, str, str]]) -> Path:
        """Each batch gets a file of its own, so that one the player has edited is left alone."""
        file = self.path / "words" / f"kept-{datetime.now():%Y-%m-%d-%H%M%S}.csv"
        with writing(file), file.open("a", encoding="utf-8-sig", newline="") as out:
            header = [] if out.tell() else _KEPT_HEADER
            csv.writer(out).writerows([*header, *((*r[:2], r[2].lstrip("=+-@")) for r in rows)])
        return file

    def forget_word(self, row: tuple[str, str, str]) -> None:
        """Take a row out of the files that `keep_words` wrote. All other bytes stay as they are."""
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(row)
        unwanted = line.getvalue().encode()
        was_found = False
        for file in (self.path / "words").glob("kept-*.csv"):
            with writing(file):
                lines = file.read_bytes().splitlines(keepends=True)
            others = [each for each in lines if each.rstrip() != unwanted]
            if others != lines:
                was_found = True
                write_whole(file, b"".join(others))
        if not was_found:
            raise UserError(
                "{word} is in a file that you have written or changed. Take it out there: {folder}",
                word=row[2],
                folder=str(self.path / "words"),
            )


@contextmanager
def writing(file: Path) -> Iterator[None]:
    """Make a file's folder, for its owner only, and explain a failure to write there."""
    try:
        file.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.parent.mkdir(0o700, exist_ok=True)
        yield
    except OSError as error:
        raise cannot_write(file, error.strerror or error) from None


def cannot_write(file: Path, why: object) -> UserError:
    return UserError(
        "Cannot save: {why}. Free some space or set P2PCARDS_HOME, and try again. Nothing that was"
        " saved is lost. The file is {file}",
        file=str(file),
        why=str(why),
    )


def write_whole(file: Path, data: bytes) -> None:
    """Either the whole file is there afterwards, or the old one is."""
    draft = file.with_name(f".{secrets.token_hex(4)}.draft")
    with writing(file):
        try:
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as out:
                out.write(data)
                out.flush()
                _sync(out.fileno())
            _put_in_place(draft, file)
            _sync_name(file)
        finally:
            with suppress(OSError):
                draft.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can do more
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_name(file: Path) -> None:
    """Make a rename durable, since a game's other file is erased next.

    Windows cannot open a folder, and commits the name with the file. Some file systems do neither.
    """
    path, flags = (file, os.O_RDWR) if sys.platform == "win32" else (file.parent, os.O_RDONLY)
    with suppress(OSError):
        descriptor = os.open(path, flags)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _put_in_place(draft: Path, file: Path) -> None:
    """Rename, with retries: Windows refuses while a virus scanner has either file open."""
    for _ in range(_REPLACE_TRIES - 1):
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(0.05)
    draft.replace(file)

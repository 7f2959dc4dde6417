"""How large each kind of file may be, in megabytes. All are far above real use."""

from p2pcards.api._text import check_size, read_limited, read_toml

__all__ = ["check_size", "read_limited", "read_toml"]

PROJECT_FILE = 1  #: A pack's `pyproject.toml`.
PACK_FILE = 32  #: Each file of a pack's code or data.
PICTURES = 2  #: All of one game's together, since each phone is sent them all.
SAVED_GAME = 128
UNFINISHED_GAME = 256

"""Where the player's folder is, and which language they read.

`--help` needs both, so this module imports nothing else of the program.
"""

import json
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

SETTINGS_FILE = "settings.json"
SETTINGS_MEGABYTES = 1


def home_folder() -> Path:
    """Raises `RuntimeError` if `P2PCARDS_HOME` names a user who does not exist."""
    chosen = os.environ.get("P2PCARDS_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("p2pcards", False)


def chosen_language() -> str:
    """The language in the settings. It never fails, since it may be wanted to tell of a failure."""
    with suppress(OSError, ValueError, RuntimeError):
        with (home_folder() / SETTINGS_FILE).open("rb") as file:
            data = file.read(SETTINGS_MEGABYTES << 20)
        text = data.decode(json.detect_encoding(data), "replace")
        match json.loads(text.lower()):
            case {"language": str(setting)}:
                return language_for(setting)
    return system_language()


def system_language() -> str:
    """Two letters, such as `de`. The locales `C` and `POSIX` count as English."""
    names = [os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        )
    else:
        names.append(locale.setlocale(locale.LC_CTYPE))
    code = next(filter(None, names), "")[:2].lower()
    return code if code.isalpha() and len(code) == 2 and code != "po" else "en"


def language_for(setting: str) -> str:
    """The language that a setting names. An empty setting stands for the system's."""
    return setting.strip().lower()[:2] or system_language()

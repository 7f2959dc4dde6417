"""How this copy of p2pcards was installed, and so which commands a player can be told to type."""

import sys
from importlib.util import find_spec
from pathlib import Path


def is_app() -> bool:
    """Whether this is the app that PyInstaller builds. It has no pip, and no Python to call."""
    return getattr(sys, "frozen", False)


def name_in_firewall() -> str:
    return "p2pcards" if is_app() else "Python"


def own_command() -> str:
    """The app's folder is not on the PATH."""
    return quoted(sys.executable) if is_app() else "p2pcards"


def install_command(package: Path | str) -> str:
    return _command("inject", "install", package)


def uninstall_command(name: str) -> str:
    return _command("uninject", "uninstall", name)


def quoted(path: Path | str) -> str:
    """A path with a space goes in double quotes, which every system's shell reads alike."""
    return f'"{path}"' if " " in str(path) else str(path)


def _command(pipx_verb: str, pip_verb: str, package: Path | str) -> str:
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx {pipx_verb} p2pcards {quoted(package)}"
    if (environment / "uv-receipt.toml").exists() or find_spec("pip") is None:
        return f"uv pip {pip_verb} --python {quoted(sys.executable)} {quoted(package)}"
    return f"{quoted(sys.executable)} -m pip {pip_verb} {quoted(package)}"

"""Plays or tests this checkout, on a machine that has only Python.

    python scripts/run.py [ARGUMENTS]         p2pcards itself
    python scripts/run.py test [ARGUMENTS]    the tests; with no arguments, all but the slowest
    python scripts/run.py lint                ruff, mypy and the import contracts
    python scripts/run.py app                 the app for this system, in dist/

The first run makes `.venv` and installs into it, which needs the internet.
"""

import hashlib
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PACKAGES = ["p2pcards", "protocol", "rulepacks"]
LINTS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    *(["mypy", "--platform", system] for system in ("linux", "darwin", "win32")),
    ["lint-imports"],
]
BY_UV = "The README says how to play by way of uv, which brings its own Python."
#: What venv or pip says, and what that means. The first that fits is the cause.
CAUSES = [
    ("No space left|not enough space|quota exceeded", "The disk is full."),
    ("Permission denied|Access is denied|Read-only file", f"It may not write in {ROOT}."),
    ("ensurepip", f"This Python lacks venv; on Debian, install python3-venv. {BY_UV}"),
    ("CERTIFICATE_VERIFY_FAILED", f"This Python does not trust the package index. {BY_UV}"),
    (
        "Retrying.*(Connection|Proxy|Timeout)|NewConnectionError",
        "The package index cannot be reached. The first run needs the internet.",
    ),
    (
        r"Failed (to build|building)|\bRust\b|Visual C|subprocess-exited-with-error",
        f"A library has no ready-made build for this Python and system. {BY_UV}",
    ),
    ("No matching distribution", f"A library has no version for this Python. {BY_UV}"),
]


def cause_of(output: str) -> str:
    found = (advice for sign, advice in CAUSES if re.search(sign, output, re.IGNORECASE))
    return next(found, "The lines above say why.")


def set_up(command: list) -> None:
    """If the command fails, this shows the end of its output and exits with the cause."""
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        print(*done.stdout.splitlines()[-12:], sep="\n", file=sys.stderr)
        sys.exit(f"\nThe set-up failed. {cause_of(done.stdout)}")


def install(extra: str = "") -> None:
    stamp = VENV / f"installed-{extra or 'p2pcards'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute, once.", file=sys.stderr)
    python = BIN / "python"
    if not any(BIN.glob("pip*")):
        set_up([sys.executable, "-m", "venv", VENV])
    set_up(
        [
            python,
            "-m",
            "pip",
            "install",
            "--disable-pip-version-check",
            "-e",
            f".[{extra}]" if extra else ".",
        ]
    )
    stamp.write_text(wanted)


def build_app() -> int:
    """It gets an environment of its own, so that no library of the tests ends up in it."""
    venv = ROOT / "build" / "venv"
    python = venv / BIN.name / "python"
    print("Setting up build/venv.", file=sys.stderr)
    set_up([sys.executable, "-m", "venv", venv])
    set_up([python, "-m", "pip", "install", "--disable-pip-version-check", ".[app]"])
    return subprocess.call([python, ROOT / "scripts" / "app" / "build.py"])


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = "{}.{}".format(*sys.version_info)
        sys.exit(f"p2pcards needs Python 3.11 or later, and this is {found}. {BY_UV}")
    if arguments[:1] == ["test"]:
        has_browser = shutil.which("chromium") or shutil.which("chromium-browser")
        install("test,browser" if has_browser else "test")
        # The tests start the program hundreds of times, perhaps where Python writes no bytecode.
        subprocess.call([BIN / "python", "-m", "compileall", "-q", *PACKAGES], cwd=ROOT)
        pytest = [BIN / "python", "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
        return subprocess.call([*pytest, *(arguments[1:] or ["-m", "not slow"])], cwd=ROOT)
    if arguments[:1] == ["lint"]:
        install("lint")
        return max(subprocess.call([BIN / tool, *rest], cwd=ROOT) for tool, *rest in LINTS)
    if arguments == ["app"]:
        return build_app()
    install()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the game's to answer
    return subprocess.call([BIN / "p2pcards", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

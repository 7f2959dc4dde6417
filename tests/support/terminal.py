"""The real program in a pseudo-terminal, read through a terminal emulator. POSIX only."""

import fcntl
import math
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

from p2pcards.ui.screen.app import STEADY_SECONDS
from tests.support.program import PATIENCE

KEYS = {"enter": "\r", "esc": "\x1b", "tab": "\t", "up": "\x1b[A", "down": "\x1b[B"}
KEYS |= {"right": "\x1b[C", "left": "\x1b[D", "ctrl-c": "\x03", "end": "\x1b[F"}


class Terminal:
    def __init__(self, home, *args, env=None):
        self.screen = pyte.Screen(80, 24)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = pty.openpty()
        self._set_size(80, 24)
        self.modes = termios.tcgetattr(self._slave)
        env = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": "", **(env or {})}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "p2pcards", *map(str, args)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave),
            env={**os.environ, "P2PCARDS_HOME": str(home), "PROMPT_TOOLKIT_NO_CPR": "1", **env},
            start_new_session=True,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def restored(self):
        left_last = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        return left_last and termios.tcgetattr(self._slave) == self.modes

    def read(self, seconds=0.1):
        """Take in what the program writes, waiting at most this long for it to start."""
        while select.select([self._master], [], [], seconds)[0]:
            self.output += (data := os.read(self._master, 1 << 16))
            self._stream.feed(data)
            seconds = 0.005

    def wait_for(self, *texts, pressing=None):
        """The first of the texts to show. `pressing` is a key to repeat until then."""
        deadline = time.monotonic() + PATIENCE
        while not (found := [text for text in texts if text in self.text]):
            assert time.monotonic() < deadline, f"{texts} never showed:\n{self.text}"
            if pressing:
                self.press(pressing)
            self.read(0.2)
        return found[0]

    def press(self, *keys):
        for key in keys:
            os.write(self._master, KEYS.get(key, key).encode())
            self.read(0.3)

    def click(self, text, last=False):
        """Once it has stood still for so long that a click on it counts."""
        self.read(0)
        rows, until = None, math.inf
        while time.monotonic() < until:
            self.read(0.05)
            now_in = [y for y, line in enumerate(self.screen.display) if text in line]
            if now_in != rows:  # another test's table may have come or gone above it
                rows, until = now_in, time.monotonic() + STEADY_SECONDS
        row = rows[-last]
        where = f"0;{self.screen.display[row].index(text) + 1};{row + 1}"
        self.press(f"\x1b[<{where}M\x1b[<{where}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def act_as_a_shell(self):
        """While the program is stopped, a shell takes the terminal over."""
        self.read()
        termios.tcsetattr(self._slave, termios.TCSANOW, self.modes)
        self.screen.reset()

    def finish(self):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read()
        self.read(0)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

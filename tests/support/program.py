"""The real program, as a process that speaks JSON lines."""

import json
import os
import re
import subprocess
import sys
import threading

PATIENCE = int(os.environ.get("P2PCARDS_TEST_PATIENCE", 120))  # only a failing test waits so long


class Program:
    def __init__(
        self,
        home,
        *args,
        prefix=(),
        env=None,
        module="p2pcards",
        python=sys.executable,
        plain=False,
    ):
        """With `plain`, it speaks sentences, and each event holds one `line`."""
        command = [*prefix, python, "-m", module, *map(str, args)]
        if args[:1] != ("pack",):  # which always speaks sentences
            command.append("--plain" if plain else "--json")
        self._start(command, home, env, plain=plain)

    def _start(self, command, home, env, *, plain):
        self.events = []
        self._is_plain = plain
        self._changed = threading.Condition()
        self._ended = False
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "P2PCARDS_HOME": str(home), **(env or {})},
        )
        self.pid = self._process.pid
        threading.Thread(target=self._read, daemon=True).start()

    def wait_for(self, event, after=0, **fields):
        """The first such event from place `after` on."""

        def find():
            wanted = {"event": event, **fields}.items()
            return next((e for e in self.events[after:] if wanted <= e.items()), None)

        return self.wait_until(find, f"{event} {fields}")

    def wait_for_text(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text), pattern)

    @property
    def text(self):
        return "".join(event["line"] for event in self.events)

    @property
    def log(self):
        return {e["n"]: (e["kind"], e.get("seat"), e["args"]) for e in self.events if "n" in e}

    def send(self, line):
        print(
            line if isinstance(line, str) else json.dumps(line),
            file=self._process.stdin,
            flush=True,
        )

    def finish(self):
        """Its exit status and what it wrote to stderr."""
        return self._process.wait(PATIENCE), self._process.stderr.read()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def wait_until(self, find, what):
        with self._changed:
            self._changed.wait_for(lambda: find() or self._ended, PATIENCE)
        if not find():
            self.kill()
        assert find(), f"no {what}: {self.events[-3:]} {self._process.stderr.read()}"
        return find()

    def _read(self):
        for line in self._process.stdout:
            with self._changed:
                self.events.append({"line": line} if self._is_plain else json.loads(line))
                self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()


def assert_one_game(programs):
    """All finish cleanly, having seen the same game."""
    overs = [program.wait_for("over") for program in programs]
    assert len({over["digest"] for over in overs}) == 1
    assert all(program.log == programs[0].log for program in programs)
    assert [program.finish() for program in programs] == [(0, "")] * len(programs)
    return overs[0]

"""Several processes whose JSON lines arrive in one queue, each with its time of arrival."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from tests.lan.namespaces import Lan

Event = dict[str, Any]
CHECKOUT = Path(__file__).parent.parent


class Crowd:
    """The processes, by number. They are killed when the `with` block ends."""

    def __init__(
        self, folder: Path, lan: Lan | None = None, *, source: Path = CHECKOUT, sync_ms: int = 0
    ) -> None:
        """On a `lan`, each has a network namespace of its own. Otherwise all are on loopback.

        They run the code in `source`. `sync_ms` slows each sync, which needs Linux and strace.
        """
        self.folder = folder
        self.lan = lan
        self.source = source
        self.sync_ms = sync_ms
        self.processes: dict[int, psutil.Popen] = {}
        self.asks: dict[int, Event] = {}
        self.kinds = Counter[str]()  #: How often the first process has logged each.
        self._events: queue.SimpleQueue[tuple[int, float, Event]] = queue.SimpleQueue()

    def __enter__(self) -> "Crowd":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            if process.poll() is None:
                process.kill()
            process.wait()

    def spawn(self, n: int, *args: object) -> None:
        packs = self.folder / str(n) / "packs"
        packs.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(__file__).with_name("drills.py"), packs)
        env = environment(self.source) | {"P2PCARDS_HOME": str(packs.parent)}
        command = [sys.executable, *map(str, args)]
        if self.sync_ms:
            command = [*_with_slow_syncs(self.sync_ms), *command]
        if self.lan:
            env["P2PCARDS_INTERFACES"] = ""
            command = [*self.lan.on(n + 1), *command]
        process = self.processes[n] = psutil.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            cwd=self.source,
        )

        def read() -> None:
            for line in process.stdout:
                self._events.put((n, time.perf_counter(), json.loads(line)))

        threading.Thread(target=read, daemon=True).start()

    def play(self, n: int, *args: object) -> None:
        self.spawn(n, "-m", "p2pcards", *args, "--json", "--pace", 0, "--name", f"P{n}")

    def seat(self, game: str, laptops: int, *settings: object) -> None:
        """Fill a waiting room."""
        self.play(0, "host", game, "--port", 0, *settings)
        address = self.until(lambda event: event["event"] == "table")[2]["address"]
        for n in range(1, laptops):
            self.play(n, "join", address)
            self.until(lambda event: event["event"] == "table")
        time.sleep(2)  # for the rest of the mesh

    def drill(self, game: str, laptops: int) -> Iterator[float]:
        """Play one of `drills.py` for ever, and yield the milliseconds that each move took."""
        self.seat(game, laptops)
        self.send(0, {"do": "start"})
        while True:
            if not self.asks:
                self.until(lambda event: event["event"] == "ask")
            n, ask = self.asks.popitem()
            time.sleep(0.02)  # a move meets a table at rest
            start = self.send(n, {"ask": ask["id"], "move": "move"})
            ends = [self.until(lambda e: e.get("kind") == "moved")[1] for _ in range(laptops)]
            yield 1000 * (max(ends) - start)

    def relay(self, laptops: int) -> Iterator[float]:
        """The same for `relay.py`."""
        hub = "10.77.0.1" if self.lan else "127.0.0.1"
        port = 0
        for n in range(laptops):
            self.spawn(n, Path(__file__).with_name("relay.py"), hub, port)
            port = self.until(lambda event: event["event"] == "table")[2]["port"]
        for n in count():
            time.sleep(0.02)
            start = self.send(n % laptops, {})
            yield 1000 * (max(self.until(bool)[1] for _ in range(laptops)) - start)

    def send(self, n: int, order: Event) -> float:
        start = time.perf_counter()
        self.processes[n].stdin.write(json.dumps(order).encode() + b"\n")
        self.processes[n].stdin.flush()
        return start

    def settle(self) -> None:
        """Read on until the processes have said nothing for a moment."""
        with suppress(queue.Empty):
            self.until(lambda _event: False, patience=0.06)

    def until(
        self, wanted: Callable[[Event], object], patience: float = 30
    ) -> tuple[int, float, Event]:
        while True:
            n, at, event = self._events.get(timeout=patience)
            if event["event"] == "ask":
                self.asks[n] = event
            elif "kind" in event:
                self.kinds[event["kind"]] += n == 0
            if wanted(event):
                return n, at, event

    def cpu(self) -> list[float]:
        return [sum(process.cpu_times()[:2]) for process in self.processes.values()]


def environment(source: Path) -> dict[str, str]:
    """For a process that is to import p2pcards from this checkout, or from another folder."""
    return os.environ | ({} if source == CHECKOUT else {"PYTHONPATH": str(source)})


def _with_slow_syncs(ms: int) -> list[str]:
    syncs = "fsync,fdatasync"
    delay = f"--inject={syncs}:delay_exit={ms}ms"
    return ["strace", "-Dfqq", "--seccomp-bpf", f"--trace={syncs}", delay, "--output=/dev/null"]


def spread(times: list[float]) -> str:
    return f"p50 {median(times):.1f} ms, p90 {quantiles(times, n=10)[-1]:.1f} ms"

"""The two costs that most figures follow, by which to compare machines."""

import os
import timeit
from collections.abc import Iterator
from pathlib import Path

from p2pcards_protocol.sealed import group


def run(folder: Path) -> Iterator[str]:
    point = group.base(2)
    product = timeit.timeit(lambda: group.mul(-1, point), number=5000) / 5000
    with (folder / "probe").open("wb", buffering=0) as file:
        sync = timeit.timeit(lambda: (file.write(bytes(4096)), os.fsync(file)), number=500) / 500
    yield f"a point product {1e3 * product:.2f} ms; a write and sync {1e3 * sync:.2f} ms"

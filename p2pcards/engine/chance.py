"""Where `Table.pick` gets its numbers."""

from random import Random


class Chance:
    """Picks alike on every laptop, and keeps a record. With no seed it picks the first."""

    def __init__(self, seed: bytes) -> None:
        self.picks: list[int] = []
        self._random = Random(seed) if seed else None

    def pick(self, count: int) -> int:
        """A number from 0 up to below `count`."""
        self.picks.append(int(self._random.random() * count) if self._random else 0)
        return self.picks[-1]

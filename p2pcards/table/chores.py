"""Slow work, which the shell runs in a thread so that the screen and the heartbeat go on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

#: Work on more faces than this is a chore. Less is quicker done than handed over.
LIGHT = 8


@dataclass(eq=False)
class Chore:
    name: object
    work: Callable[[], Any]
    then: Callable[[Any], object]
    finished: bool = False
    _result: Any = None
    _error: Exception | None = None

    def run(self) -> None:
        try:
            self._result = self.work()
        except Exception as error:
            self._error = error
        self.finished = True

    def conclude(self) -> None:
        """Back on the member's own thread."""
        if self._error:
            raise self._error
        self.then(self._result)


class Chores:
    def __init__(self) -> None:
        self.running: list[Chore] = []
        self._new: list[Chore] = []

    def start(self, chore: Chore, *, slow: bool) -> None:
        if slow:
            self.running.append(chore)
            self._new.append(chore)
        else:
            chore.then(chore.work())

    def hand_over(self) -> list[Chore]:
        new, self._new = self._new, []
        return new

    def conclude(self) -> None:
        for chore in [chore for chore in self.running if chore.finished]:
            self.running.remove(chore)
            chore.conclude()

"""Slow work, which the shell runs in a thread so that the screen and the heartbeat go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from p2pcards_protocol.sealed.dealer import SealedDealer
from p2pcards_protocol.sealed.tasks import OpenFaces

#: Work on up to this many faces is quicker done at once than handed to a thread.
FEW_FACES = 16


def small_opening(dealer: SealedDealer) -> OpenFaces | None:
    """The dealer's task, if that is to open only a few faces, as for a draw."""
    task = dealer.task
    return task if isinstance(task, OpenFaces) and len(task.wanted) <= FEW_FACES else None


@dataclass(eq=False)
class BackgroundJob:
    """`work` may run on any thread. `then` gets its result, back on the replica's own."""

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
        if self._error:
            raise self._error
        self.then(self._result)


class BackgroundJobs:
    """A replica's jobs. One is `running` from its start until its `then` has been called."""

    def __init__(self) -> None:
        self.running: list[BackgroundJob] = []
        self._new: list[BackgroundJob] = []

    def start(self, job: BackgroundJob, *, slow: bool) -> None:
        if slow:
            self.running.append(job)
            self._new.append(job)
        else:
            job.then(job.work())

    def start_aside(self, work: Callable[[], object], *, slow: bool = True) -> BackgroundJob:
        """Work that never counts as `running`, such as a bot's search. Its caller watches it."""
        job = BackgroundJob("aside", work, lambda _result: None)
        if slow:
            self._new.append(job)
        else:
            job.run()
        return job

    def start_parts(
        self,
        name: object,
        parts: Sequence[Callable[[], Any]],
        then: Callable[[list[Any]], object],
        *,
        slow: bool,
    ) -> None:
        """A job for each part, so that they run side by side. `then` gets all their results."""
        results: dict[int, Any] = {}

        def note(place: int, result: object) -> None:
            results[place] = result
            if len(results) == len(parts):
                then([results[place] for place in range(len(parts))])

        if not parts:
            then([])
        for place, part in enumerate(parts):
            self.start(BackgroundJob(name, part, partial(note, place)), slow=slow)

    @property
    def has_new(self) -> bool:
        return bool(self._new)

    def hand_over(self) -> list[BackgroundJob]:
        """The jobs that the shell has yet to run."""
        new = self._new
        self._new = []
        return new

    def conclude(self) -> None:
        for job in [job for job in self.running if job.finished]:
            self.running.remove(job)
            job.conclude()

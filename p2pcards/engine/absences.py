"""Waiting for people before a deal, so that a locked phone costs at most the deal that it is in.

Each absence is waited for until it has lasted a minute. While fewer than two people are there, the
wait has no end: whoever is there can let bots play for the others.
"""

from collections.abc import Callable

from .inputs import Expired
from .requests import Asking, wait
from .seats import SeatRing
from .timing import Timeline, Timer

LONGEST_WAIT_MS = 60_000


async def wait_for_people(
    ring: SeatRing, timeline: Timeline, is_stopping: Callable[[], bool]
) -> None:
    timer = Timer(timeline, None)
    while (away := [seat for seat in ring.playing if seat.away]) and not is_stopping():
        timeline.run(timer)
        limit = None
        if sum(not (seat.bot or seat.away) for seat in ring.playing) >= 2:
            limit = max(timeline.offset(seat.since) for seat in away) + LONGEST_WAIT_MS
            if limit <= timeline.ms:
                return
        awaited = [seat.index for seat in away]
        asking = Asking(timeline.ask, (), awaited, limit, "", count_in=False)
        if isinstance(await wait(asking), Expired):
            timeline.ms = limit or 0

"""The one object that a front end is given. With `snapshot` and `commands`, this is the seam."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2pcards import limits
from p2pcards.formats.fields import MAX_NAME

from .commands import Command
from .feed import Feed
from .finding import parse_address
from .guests import Guest, Guests
from .handler import carry_out
from .participant import Participant
from .program import FIREWALL_NOTE, Program
from .snapshot import Happening, LaptopSnapshot, Snapshot, TableSnapshot

#: The page's server also needs the `Program`, to let browsers in at whichever table it is at.
__all__ = [
    "FIREWALL_NOTE",
    "MAX_NAME",
    "MAX_PACK_BYTES",
    "Client",
    "Guest",
    "Guests",
    "Program",
    "parse_address",
]
MAX_PACK_BYTES = limits.PACK_FILE << 20


@dataclass(frozen=True)
class Client:
    """The program from one person's place: a snapshot to draw, events to tell, and commands.

    Reading changes nothing, so several front ends can follow the same person at once.
    """

    program: Program
    visitor: Participant | None = None  #: A guest or a watcher. None stands for the laptop's owner.

    @property
    def snapshot(self) -> Snapshot:
        laptop = None if self.visitor else self.program.snapshot
        participant = self._participant
        return Snapshot(laptop, participant.snapshot if participant else None)

    @property
    def laptop(self) -> LaptopSnapshot:
        """The laptop's part of the snapshot, for a front end that only the owner can use."""
        assert self.visitor is None
        return self.program.snapshot

    @property
    def table(self) -> TableSnapshot:
        """The table's part of the snapshot. Away from a table it is empty."""
        return self.snapshot.table or TableSnapshot()

    @property
    def feed(self) -> Feed:
        return self.visitor.feed if self.visitor else self.program.laptop.feed

    def race_ms(self) -> int:
        """For how many milliseconds the current ask has been open, by the laptop's clock."""
        return self._participant.race_time().ms if self._participant else 0

    def do(self, command: Command) -> None:
        """Raises `PackError`, and changes nothing, if the command is refused.

        The snapshot shows the command's effect on return. Only a move shows a moment later, once
        the table has sent it.
        """
        carry_out(command, self.program, self._participant)

    async def follow(self, on_change: Callable[[Snapshot, Sequence[Happening]], object]) -> None:
        """Call a function now and after every change, with the events that it has not had yet."""
        told = 0
        while True:
            changed = self.feed.changed
            events = self.feed.events[told:]
            told += len(events)
            on_change(self.snapshot, events)
            await changed.wait()

    @property
    def _participant(self) -> Participant | None:
        if self.visitor:
            return self.visitor
        return self.program.session.owner if self.program.session else None

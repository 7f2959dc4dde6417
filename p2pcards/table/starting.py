"""Starting a game on several laptops.

A game needs its members from the first shuffle on, so it counts on a laptop only once that laptop
has stored it and said so. The inviter sends the spec, and each member stores it and names it in its
`Here`. When all have, the inviter enters the game and announces it. If some do not, it gives up,
and may invite the rest to another game.
"""

from dataclasses import dataclass

from p2pcards.formats.spec import GameSpec
from p2pcards.room.here import Here
from p2pcards.room.waiting_room import GONE

from .games import Games
from .messages import Invite, TablePost


@dataclass(frozen=True)
class Invitation:
    """A game that this laptop has stored, and that has not begun."""

    spec: GameSpec
    inviter: bytes
    since: float


class Starter:
    """Holds at most one invitation, this laptop's own or another's."""

    def __init__(self, me: bytes, games: Games) -> None:
        self.invitation: Invitation | None = None
        self._me = me
        self._games = games

    @property
    def own(self) -> GameSpec | None:
        """The game to which this laptop is inviting the others."""
        invitation = self.invitation
        return invitation.spec if invitation and invitation.inviter == self._me else None

    def is_free_for(self, inviter: bytes, now: float) -> bool:
        """We accept one inviter at a time. Otherwise two games might both count on us."""
        held = self.invitation
        return held is None or held.inviter == inviter or now - held.since >= GONE

    def hold(self, spec: GameSpec, inviter: bytes, now: float) -> None:
        """Raises `PackError` or `WireError` if the game cannot be stored or played."""
        if self.invitation and self.invitation.spec.id == spec.id:
            return
        self._games.store(spec)
        self.drop()
        self.invitation = Invitation(spec, inviter, now)

    def drop(self) -> None:
        if self.invitation:
            self._games.forget_invitation(self.invitation.spec.id)
            self.invitation = None

    def hear(self, sender: bytes, here: Here, now: float) -> None:
        """Drop an invitation that its inviter has given up."""
        held = self.invitation
        if held and held.inviter == sender and now - held.since >= GONE:
            game = here.game.id if here.game else None
            if held.spec.id not in (here.stored, game):
                self.drop()

    def unconfirmed(self, present: dict[bytes, Here]) -> list[bytes]:
        """The members of our own game who have yet to say that they have stored it."""
        assert self.own
        others = (member.key for member in self.own.members if member.key != self._me)
        return [key for key in others if key not in present or present[key].stored != self.own.id]

    def has_waited_enough(self, now: float) -> bool:
        return self.invitation is not None and now - self.invitation.since >= GONE

    def invites(self, present: dict[bytes, Here]) -> list[TablePost]:
        spec = self.own
        if spec is None:
            return []
        return [(key, Invite(spec.format, spec.data)) for key in self.unconfirmed(present)]

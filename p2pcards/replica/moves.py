"""The moves of the seats that this laptop plays."""

from dataclasses import dataclass
from random import Random

from p2pcards.engine.inputs import Action
from p2pcards.engine.moves import offer_for
from p2pcards.engine.requests import Asking
from p2pcards.engine.view import View
from p2pcards.formats.bodies import GuestTick, Play
from p2pcards.gamelog.ledger import Ledger
from p2pcards_protocol.entry import Identity
from p2pcards_protocol.lamport import Stamp

from .outbox import Outbox
from .people import LocalPerson
from .timekeeper import Timekeeper


@dataclass(eq=False)
class OwnMoves:
    """Shows a seat its view and sends its moves. An offer is hidden while a move on it is sent."""

    _identity: Identity
    _ledger: Ledger
    _outbox: Outbox
    _time: Timekeeper
    _random: Random

    def underway(self, seat: int | None) -> list[Action]:
        """A seat's moves that have not been applied yet."""
        queued = self._ledger.referee.waiting_moves(self._identity.key)
        bodies = (each.body for each in self._outbox.pending)
        sent = [body.action for body in bodies if isinstance(body, Play)]
        return [action for action in (*queued, *sent) if action.seat == seat]

    def view(self, seat: int | None, now: float) -> View:
        taken = {action.offer for action in self.underway(seat)}
        return View(self._ledger.match, seat, self._time.stamp_at(now).ms, taken)

    def play(self, action: Action, guest: LocalPerson | None = None) -> None:
        stamp = None
        if guest:
            # The laptop tells a page when a delayed offer opens, and the page's clock may be
            # behind. So the move is stamped no earlier than the opening.
            stamp = max(self.screen_stamp(guest), self._opening(action))
        ledger = self._ledger
        asking = ledger.match.request
        action = ledger.proofs.add_to(action, self._random)
        if isinstance(asking, Asking) and ledger.match.is_secret(action):
            secret = self._identity.card_secret
            action = ledger.envelopes.enclose(action, asking, secret, self._random)
        self._outbox.write(Play.of(action, stamp))

    def screen_stamp(self, guest: LocalPerson) -> Stamp:
        """A guest's own time, kept from going backwards or running ahead of this laptop's."""
        return max(min(guest.stamp, self._time.stamp), self.last_stamp(guest))

    def last_stamp(self, guest: LocalPerson) -> Stamp:
        """The latest stamp that this laptop has signed for a guest."""
        seat = self._ledger.roster.seat_of(guest.id, self._identity.key)
        stamps = [self._ledger.referee.order.latest(guest.id)]
        for each in self._outbox.pending:
            match each.body:
                case Play(stamp=Stamp() as stamp) if each.body.seat == seat:
                    stamps.append(stamp)
                case GuestTick(person, stamp) if person == guest.id:
                    stamps.append(stamp)
        return max(stamps)

    def _opening(self, action: Action) -> Stamp:
        asking = self._ledger.match.request
        if isinstance(asking, Asking) and (found := offer_for(asking, action)) and found.opens > 0:
            return Stamp(asking.number, found.opens)
        return Stamp(0, 0)

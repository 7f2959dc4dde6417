"""The requests that laptops answer by themselves, with no player.

For each, this knows whose reply is missing. A laptop that owes one for long is called away, and is
then not waited for.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from p2pcards.engine.inputs import Action, Chosen, Consulted, Moved, Opened, Told
from p2pcards.engine.match import Match
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking, Choosing, Consulting, Opening, Telling
from p2pcards.formats.bodies import Advise, Reply, StandIn, Tell, Unlock
from p2pcards.text import clean
from p2pcards_protocol.lamport import Stamp

from .envelopes import Envelopes
from .proofs import CardProofs
from .roster import BOT_HOST, Roster


@dataclass(eq=False)
class Replies:
    """The replies that have come to the match's current request."""

    _match: Match
    _roster: Roster
    _proofs: CardProofs
    _envelopes: Envelopes

    _advice: dict[bytes, tuple[str, ...]] = field(default_factory=dict)

    def take(self, author: bytes, reply: Reply) -> None:
        match = self._match
        if reply.request != match.requests:
            return
        name = self._roster.names[author]
        match match.request, reply:
            case Telling() as telling, Tell(_, answer):
                if author == self._teller(telling) and len(answer) == telling.length:
                    match.feed(Told(answer, name))
            case Consulting(), Advise(_, words):
                self._advice.setdefault(author, tuple(map(clean, words)))
            case Opening(), Unlock(_, seat, key):
                self._envelopes.unlock(author, seat, key)
            case Choosing(seat) as choosing, StandIn(_, play) if author == self._stand_in(seat):
                is_valid = play is not None and self._counts(choosing.asking, play.action, author)
                match.feed(Chosen(play.action if play and is_valid else None, name))

    def missing(self) -> list[bytes]:
        """The laptops whose reply the request needs now."""
        roster = self._roster
        match self._match.request:
            case Telling() as telling if not self._match.dealer.busy:
                return [self._teller(telling)]
            case Consulting():
                return [key for key in roster.present if key not in self._advice]
            case Opening():
                return [key for key in roster.present if self._envelopes.locked_seats(key)]
            case Choosing(seat) if not self._match.dealer.busy:
                return [self._stand_in(seat)]
        return []

    def conclude(self) -> bool:
        """Answer the request, if no reply is missing. Returns whether it did."""
        match = self._match
        match match.request:
            case Choosing(seat) if self._needs_bot_host(seat):
                self._show_bot_host(slot for slot, _ in match.box.secrets_of(seat))
            case Telling(seat, cards, even_if_absent=True) if self._needs_bot_host(seat):
                self._show_bot_host(c.front for c in cards if c.front not in match.box.public)
            case Consulting() if self._advice and not self.missing():
                names = {key: n for key, n in self._roster.names.items() if key in self._advice}
                advice = tuple(self._advice[key] for key in names)
                self._advice = {}
                match.feed(Consulted(advice, tuple(names.values())))
                return True
            case Opening() as opening if not self.missing():
                return self._open(opening)
        return False

    def _teller(self, telling: Telling) -> bytes:
        if telling.even_if_absent:
            return self._stand_in(telling.seat)
        return self._roster.driver(telling.seat)

    def _stand_in(self, seat: int) -> bytes:
        """The laptop that acts for a seat: its own if possible, so that no other sees its cards."""
        driver = self._roster.driver(seat)
        return driver if driver in self._roster.present else self._roster.bot_host

    def _needs_bot_host(self, seat: int) -> bool:
        """Whether the bots' host has to act for a seat whose cards it may not have been shown."""
        match = self._match
        has_left = match.seats[seat].gone and match.table.revision.stands_in_privately
        return has_left or self._roster.driver(seat) not in self._roster.present

    def _show_bot_host(self, slots: Iterable[int]) -> None:
        self._match.dealer.open([(slot, BOT_HOST) for slot in slots])

    def _open(self, opening: Opening) -> bool:
        disclosed = self._envelopes.open(opening)
        if disclosed is None:
            return False
        answers = []
        for action, author in disclosed:
            taken = opening.envelopes[action.seat]
            if self._counts(taken.asking, action, author):
                answers.append(Moved(action, taken.moved.stamp, taken.moved.author))
        self._match.feed(Opened(tuple(answers)))
        return True

    def _counts(self, asking: Asking, action: Action, author: bytes) -> bool:
        now = Stamp(self._match.timeline.ask, self._match.timeline.ms)
        with suppress(RefusedError):
            self._match.check(asking, Moved(action, now, ""))
            self._proofs.check(action, author)
            return True
        return False

"""The answers to a secret poll: putting one into an envelope, and opening them all.

A quorum opens them, so an answer counts even if its laptop has gone since. In the games of format 2
each laptop opens its own. A game that never leaves one laptop has nothing to hide them from.
In an anonymous poll the envelope holds a ballot, which goes to the dealer and is never opened.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from p2pcards.engine.dealer import open_ballot
from p2pcards.engine.inputs import Action, Envelope
from p2pcards.engine.match import Match
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.requests import Asking, Opening
from p2pcards.formats.bodies import Play
from p2pcards.text import MAX_TEXT
from p2pcards_protocol import envelope, wire
from p2pcards_protocol.sealed.dealer import SealedDealer
from p2pcards_protocol.sealed.group import Cipher

#: The most bytes that a move takes by itself, for each of its texts, and for each card on offer.
_MOVE_BYTES = 1024
_TEXT_BYTES = 4 * MAX_TEXT + 8
_CARD_BYTES = 96
_OPEN_KEY = bytes(32)


@dataclass(eq=False)
class Envelopes:
    """Who handed in each envelope of the current poll, and the keys that are known so far."""

    _game: bytes
    _match: Match
    _dealer: SealedDealer

    authors: dict[int, bytes] = field(default_factory=dict)  #: By seat.
    _keys: dict[int, bytes] = field(default_factory=dict)
    _is_opening: bool = False

    def __post_init__(self) -> None:
        self._authors_unlock = not self._match.table.revision.seals_answers

    def enclose(self, action: Action, asking: Asking, card_secret: int, random: Random) -> Action:
        """Put an answer into an envelope. It is padded, so that its length gives nothing away."""
        if rows := self._match.ballot_rows(action):
            return action.enclosed_in(Envelope(is_full=True, box=self._cast(action, rows, random)))
        offers = [each for each in asking.offers if each.secret and each.seat == action.seat]
        texts = max(len(each.offer.fields) + each.offer.text for each in offers)
        cards = max(len(each.cards) for each in offers)
        size = _MOVE_BYTES + texts * _TEXT_BYTES + cards * _CARD_BYTES
        answer = wire.encode(Play.of(action))
        is_full = all(action.fields)
        poll = self._dealer.poll
        if poll and poll.key:
            seal, box = envelope.seal(answer, size, poll.key.point, self._context(action), random)
            return action.enclosed_in(Envelope(is_full, box=box, seal=seal))
        if self._authors_unlock:
            nonce = random.randbytes(32)
            key = envelope.key_for(card_secret, self._game, nonce)
            box = envelope.enclose(answer, key, size)
            return action.enclosed_in(Envelope(is_full, nonce, envelope.lock_of(key), box))
        return action.enclosed_in(Envelope(is_full, box=envelope.enclose(answer, _OPEN_KEY, size)))

    def check(self, enclosed: Action) -> None:
        """Raises `RefusedError` for a seal that a quorum should not open, or a false ballot."""
        assert enclosed.envelope
        rows = self._match.ballot_rows(enclosed)
        try:
            if rows and self._match.dealer is self._dealer:
                self._dealer.check_ballot(self._context(enclosed), rows, enclosed.envelope.box)
            elif self._dealer.poll:
                self._seal_of(enclosed)
        except wire.WireError:
            raise RefusedError("That answer is not sealed as it should be.") from None

    def locked_seats(self, laptop: bytes) -> list[int]:
        """The seats whose envelopes a laptop has yet to unlock."""
        if not (self._authors_unlock and isinstance(self._match.request, Opening)):
            return []
        return [
            seat for seat, by in self.authors.items() if by == laptop and seat not in self._keys
        ]

    def unlock(self, author: bytes, seat: int, key: bytes) -> None:
        if seat in self.locked_seats(author):
            self._keys[seat] = key

    def open(self, opening: Opening) -> list[tuple[Action, bytes]] | None:
        """Each valid answer with its author, or None while the dealer is still opening them."""
        enclosed = {seat: opening.envelopes[seat].moved.action for seat in sorted(self.authors)}
        dealer = self._dealer
        if dealer.poll and not self._is_opening:
            self._is_opening = True
            dealer.open_answers([self._seal_of(each) for each in enclosed.values()])
        if dealer.poll and dealer.answers is None:
            return None
        keys = self._keys if self._authors_unlock else dict.fromkeys(enclosed, _OPEN_KEY)
        if dealer.answers is not None:
            keys = dict(zip(enclosed, map(envelope.key_from, dealer.answers), strict=True))
        answers = [(_disclose(enclosed[seat], keys[seat]), seat) for seat in sorted(keys)]
        valid = [(action, self.authors[seat]) for action, seat in answers if action]
        self.authors = {}
        self._keys = {}
        self._is_opening = False
        return valid

    def _cast(self, action: Action, rows: Sequence[Sequence[int]], random: Random) -> bytes:
        assert action.choice is not None
        if self._match.dealer is not self._dealer:
            return open_ballot(action.choice)
        return self._dealer.cast_ballot(self._context(action), rows, action.choice, random)

    def _seal_of(self, enclosed: Action) -> Cipher:
        assert enclosed.envelope
        outside = enclosed.envelope
        return envelope.read_seal(outside.seal, outside.box, self._context(enclosed))

    def _context(self, action: Action) -> bytes:
        return wire.digest("answer", self._game, action.offer, action.seat)


def _disclose(enclosed: Action, key: bytes) -> Action | None:
    """None if the key is another, or the content is not what the envelope said."""
    outside = enclosed.envelope
    assert outside
    if outside.lock and envelope.lock_of(key) != outside.lock:
        return None
    try:
        action = wire.decode(envelope.disclose(outside.box, key), Play).action
    except wire.WireError:
        return None
    is_own = (action.seat, action.offer) == (enclosed.seat, enclosed.offer)
    is_as_said = outside.is_full == all(action.fields) and action.envelope is None
    return action if is_own and is_as_said else None

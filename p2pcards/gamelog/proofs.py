"""Proving the cards that a move shows, as it is made."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from p2pcards.engine.inputs import Action, Fault, Pick
from p2pcards.engine.match import Match
from p2pcards.engine.moves import TOO_LATE, RefusedError
from p2pcards_protocol.sealed.dealer import SealedDealer

from .roster import Roster


@dataclass(eq=False)
class CardProofs:
    """Makes this laptop's proofs, and checks everyone's. A card that all know needs none."""

    _match: Match
    _roster: Roster
    _dealer: SealedDealer

    def __post_init__(self) -> None:
        self._are_needed = (
            self._match.dealer is self._dealer and self._match.table.revision.proves_cards
        )

    def add_to(self, action: Action, random: Random) -> Action:
        picks = []
        for pick in action.picks:
            if claim := self._claim(pick):
                pick = replace(pick, proof=self._dealer.prove(*claim, random))
            picks.append(pick)
        return replace(action, picks=tuple(picks))

    def is_proven(self, pick: Pick, author: bytes, *, turned_over: bool = False) -> bool:
        claim = self._claim(pick)
        if claim is None:
            return True
        slot, face = claim
        card_key = self._roster.all_card_keys[author]
        return self._dealer.is_proven(slot ^ turned_over, face, card_key, pick.proof)

    def check(self, action: Action, author: bytes) -> None:
        """Raises `RefusedError`, and names the author of a false card."""
        for pick in action.picks:
            if self.is_proven(pick, author):
                continue
            if self.is_proven(pick, author, turned_over=True):  # while the move was on its way
                raise RefusedError(TOO_LATE)
            fault = Fault(self._roster.names[author], "cheat-false-card")
            if fault not in self._match.faults:
                self._match.faults.append(fault)
            self._match.feed(fault)
            raise RefusedError("You do not hold that card.")

    def _claim(self, pick: Pick) -> tuple[int, int] | None:
        """The slot and face to prove, if any."""
        box = self._match.box
        card = None if pick.card is None else box.cards.get(pick.card)
        if not self._are_needed or card is None or pick.face is None or card.front in box.public:
            return None
        return card.front, pick.face

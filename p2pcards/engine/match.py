"""A game that is being played: one run, and the audit that follows it.

The audit finds out, once a deal is over, whether anyone lied about their cards. While cards are
hidden, the table has to take a player's word for what they hold. A coroutine cannot be copied or
wound back. So a second run of the game follows one deal behind, when every face is known, and each
claim is checked just before that run is fed it.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from p2pcards.api import Face, Game, WordList
from p2pcards.errors import PACK_ERRORS
from p2pcards.text import clean

from .cards import Card
from .chance import Chance
from .dealer import Dealer
from .inputs import Action, Audited, Chosen, Dealt, Fault, Input, Moved, Opened, Setup, Told
from .legal_moves import stand_in_action
from .moves import is_allowed, offer_for
from .requests import (
    Asking,
    Auditing,
    AwaitingDealer,
    Choosing,
    Consulting,
    Opening,
    Telling,
)
from .run import GameRun

MAX_CONSULTED = 64


class Match(GameRun):
    """A run that answers its own requests where no player is needed. Every table drives one."""

    def __init__(
        self,
        rules: type[Game],
        setup: Setup,
        dealer: Dealer,
        *,
        audited: bool = True,
        chance: Chance | None = None,
    ) -> None:
        super().__init__(rules, setup, dealer, chance)
        self.faults: list[Fault] = []
        self._audit = Audit(self) if audited else None

    def proceed(self) -> bool:
        """Take a step that needs no player. Returns whether there was one."""
        if isinstance(self.request, AwaitingDealer) and not self.dealer.busy:
            self.feed(Dealt())
            return True
        if isinstance(self.request, Auditing):
            self._run_audit()
            return True
        return False

    def is_secret(self, action: Action) -> bool:
        """Whether a move answers a secret poll, and so has to go into an envelope."""
        asking = self.request
        if not (isinstance(asking, Asking) and asking.manner.secret):
            return False
        return any(each.secret and each.number == action.offer for each in asking.offers)

    def ballot_rows(self, action: Action) -> Sequence[Sequence[int]]:
        """The rows of slots among which a move chooses, if it answers an anonymous poll."""
        if not (isinstance(self.request, Asking) and self.is_secret(action)):
            return ()
        return self.request.manner.rows.get(action.seat, ())

    def answer(self, telling: Telling) -> tuple[bool, ...] | None:
        """The honest answer, if this laptop knows the cards."""
        faces = [self.box.known(card.front) for card in telling.cards]
        known = [face for face in faces if face]
        return telling.question(known) if len(known) == len(faces) else None

    def advice(self, consulting: Consulting, lists: Sequence[WordList]) -> tuple[str, ...]:
        """What this laptop's word lists say."""
        return tuple(clean(word) for word in consulting.question(lists))[:MAX_CONSULTED]

    def decided_winners(self) -> tuple[str, ...] | None:
        """Who has won, if the game is over, has concluded, or has too few players to go on."""
        if self.over:
            return tuple(self.winners)
        if self.table.conclusion or len(self.table.seats) < self.rules.players[0]:
            return tuple(self.table.decide_winners())
        return None

    def _run_audit(self) -> None:
        try:
            fault = self._audit.review() if self._audit else None
        except PACK_ERRORS as error:
            self.abort(error)
            return
        if fault:
            self.faults.append(fault)
        self.feed(Audited(fault))


class Audit:
    """Checks a game that is being played, by feeding its inputs to a second run, the shadow."""

    def __init__(self, played: GameRun) -> None:
        self._played = played

    @cached_property
    def _shadow(self) -> GameRun:
        """The shadow is made on first use, because it must never run ahead of the dealer."""
        return self._played.again()

    def review(self) -> Fault | None:
        """Catch up, and name the first fault. Later ones may only follow from it."""
        fault = None
        for happened in self._played.journal[len(self._shadow.journal) :]:
            fault = fault or self._examine(happened)
            self._shadow.feed(happened)
        if self._shadow.over:
            raise RuntimeError("the game went another way when it was replayed for the audit")
        return fault

    def _examine(self, happened: Input) -> Fault | None:
        box = self._shadow.box
        match self._shadow.request, happened:
            case Asking() as asking, Moved(action, _, author) if not action.envelope:
                return self._examine_move(asking, action, author)
            case Opening(envelopes), Opened(answers):
                for moved in answers:
                    asking = envelopes[moved.action.seat].asking
                    if fault := self._examine_move(asking, moved.action, moved.author):
                        return fault
            case Choosing() as choosing, Chosen(chosen, author):
                if chosen:
                    return self._examine_move(choosing.asking, chosen, author)
                if self._could_see(choosing) and stand_in_action(choosing, box):
                    return Fault(author, "cheat-lied")
            case Telling() as telling, Told(answer, author):
                if telling.question(self._faces(telling.cards)) != answer:
                    return Fault(author, "cheat-lied")
        return None

    def _could_see(self, choosing: Choosing) -> bool:
        """Whether we can check a laptop's claim that a seat had no legal move.

        That laptop must have been shown the seat's cards, and the cards must be open to us now.
        """
        shadow = self._shadow
        was_shown = (
            shadow.table.revision.stands_in_privately or not shadow.seats[choosing.seat].gone
        )
        return was_shown and not shadow.box.keeps_secrets

    def _examine_move(self, asking: Asking, action: Action, author: str) -> Fault | None:
        """Check a move against the true faces of its cards.

        Only in revision 1 can a move name a false face. Later revisions prove each card at once.
        """
        box = self._shadow.box
        if (found := offer_for(asking, action)) is None:
            return None
        cards = [box.cards[pick.card] for pick in action.picks if pick.card is not None]
        picked = self._faces(cards)
        claimed = [box.faces[pick.face] for pick in action.picks if pick.face is not None]
        if claimed and claimed != picked and not box.keeps_secrets:
            return Fault(author, "cheat-false-card")
        if found.is_audited and not is_allowed(found, action, picked, self._faces(found.cards)):
            return Fault(author, "cheat-broke-rule")
        return None

    def _faces(self, cards: Iterable[Card]) -> list[Face]:
        box = self._shadow.box
        read = box.public.get if box.keeps_secrets else box.true_face
        return [face for card in cards if (face := read(card.front))]

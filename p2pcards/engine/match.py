"""A game that is being played: one run, and the audit that follows it."""

from collections.abc import Sequence

from msgspec import convert

from p2pcards.api import Game, WordList
from p2pcards.errors import PACK_ERRORS
from p2pcards.text import clean

from .audit import Audit
from .dealer import Dealer
from .inputs import Action, Audited, Dealt, Fault, Setup
from .requests import Asking, Auditing, AwaitingDealer, Consulting, Telling
from .run import GameRun

MAX_CONSULTED = 64


class Match(GameRun):
    """A run that answers its own requests where no player is needed. Every table drives one."""

    def __init__(
        self, rules: type[Game], setup: Setup, dealer: Dealer, *, audited: bool = True
    ) -> None:
        super().__init__(rules, setup, dealer)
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
        offers = self.request.offers if isinstance(self.request, Asking) else ()
        return any(each.secret and each.number == action.offer for each in offers)

    def answer(self, telling: Telling) -> tuple[bool, ...] | None:
        """The honest answer, if this laptop knows the cards."""
        faces = [self.box.known(card.front) for card in telling.cards]
        known = [face for face in faces if face]
        return telling.question(known) if len(known) == len(faces) else None

    def advice(self, consulting: Consulting, lists: Sequence[WordList]) -> tuple[str, ...]:
        """What this laptop's word lists say."""
        return tuple(clean(word) for word in consulting.question(lists))[:MAX_CONSULTED]

    def decided_winners(self) -> tuple[str, ...] | None:
        """Who has won, if the game is over or has too few players left to go on."""
        if self.over:
            return tuple(self.winners)
        if len(self.table.seats) < self.rules.players[0]:
            return tuple(self.table.decide_winners())
        return None

    def carry_over(self) -> dict[str, bool | int | str]:
        """What the game wants to keep through a lost deal. A pack's mistake costs only that."""
        try:
            kept = dict(self.table.game.carry_over())
            return convert(kept, dict[str, bool | int | str])
        except PACK_ERRORS:
            return {}

    def _run_audit(self) -> None:
        try:
            fault = self._audit.review() if self._audit else None
        except PACK_ERRORS as error:
            self.abort(error)
            return
        if fault:
            self.faults.append(fault)
        self.feed(Audited(fault))

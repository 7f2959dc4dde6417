"""The moves on offer as things to press. `move_area` draws them, and `move_keys` presses them."""

from collections.abc import Mapping, Sequence

import trio

from p2pcards.api import CardView, PileView, Role
from p2pcards.session import MAX_TEXT, Details, UserError
from p2pcards.session.commands import Commands
from p2pcards.session.snapshot import MoveSnapshot, ViewSnapshot
from p2pcards.ui.translator import Translator

from .cursor import Cursor
from .entries import AmountEdit, FormEdit
from .line_edit import LineEdit
from .marks import Marks
from .widgets import cycle

#: For how long Enter, Up and Down are ignored after their meaning changes unasked.
GUARD = 0.5
#: For how long a letter is taken for part of a word that was being typed, and not for a command.
TYPING_GUARD = 2

#: A card in the hand or in a spread pile, by its id, or a button, by its move's.
Target = int | str


class Moves:
    """Sorts the moves on offer into cards, buttons and votes, and keeps which one is picked.

    What is picked, marked or typed lasts only for one ask, so it never lands on the next.
    """

    def __init__(self, translator: Translator, commands: Commands) -> None:
        self.edit = LineEdit(MAX_TEXT)
        self.typing: MoveSnapshot | None = None
        self.form: FormEdit | None = None
        self.advised: Sequence[int] = ()
        self.view = ViewSnapshot()
        self.buzzer: MoveSnapshot | None = None
        self.translator = translator
        self._commands = commands
        self.hand: list[CardView] = []
        self._in_sight: list[int] = []
        self.marks = Marks()
        self.amounts: dict[str, AmountEdit] = {}
        self._cards: dict[int, list[MoveSnapshot]] = {}
        self._buttons: list[MoveSnapshot] = []
        self.votes: dict[Role | None, MoveSnapshot] = {}
        self.picked: Target | None = None
        self.held: int | None = None  # a picked card that can be played in several ways
        self._meaning: object = None
        self._ask = -1
        self._changed = float("-inf")
        self._moved = float("-inf")

    def update(self, view: ViewSnapshot, draft: Mapping[str, str], *, sort: bool) -> None:
        now = trio.current_time()
        self.view = view
        self.hand = [*(view.sorted_hand if sort else view.hand), *view.loose_cards]
        laid_out = (card for pile in view.piles for card in pile.cards)
        self._in_sight = [card.id for card in (*self.hand, *laid_out)]
        self.typing = next((move for move in view.moves if move.text), None)
        shouts = (m for m in view.moves if m.role is Role.SHOUT and not (m.text or m.aside))
        self.buzzer = None if view.hand else next(shouts, None)
        moves = [m for m in view.moves if not m.text and m.role not in (Role.SHOUT, Role.CATCH)]
        if view.ask != self._ask:
            self._ask = view.ask
            self.picked = None
            self.held = None
            self.marks = Marks()
            self.amounts = {}
            self.form = None
            self.edit.take()
        self._update_entries(moves, draft)
        if (meaning := (view.ask, [move.id for move in moves])) != self._meaning:
            self._meaning = meaning
            self._changed = now if now - self._moved > GUARD else self._changed
        self._cards = {}
        self._buttons = []
        self.votes = {}
        for move in moves:
            if move.card and move.card.id in self._in_sight:
                self._cards.setdefault(move.card.id, []).append(move)
            elif move.role in (Role.YES, Role.NO) and move.role not in self.votes:
                self.votes[move.role] = move
            else:
                self._buttons.append(move)
        if self.held not in self._cards:
            self.held = None
        if self.picked not in (targets := self.targets()):
            self.picked = next(iter(targets), None)

    @property
    def cursor(self) -> Cursor:
        picked = self.picked if isinstance(self.picked, int) else self.held
        playable = {*self._cards, *self.marks.markable}
        turn = [move for move in self.view.moves if not move.aside]
        must_draw = bool(turn) and all(move.role is Role.DRAW for move in turn)
        return Cursor(
            playable=playable,
            picked=picked,
            marked=self.marks.cards,
            is_marking=bool(self.marks.moves),
            is_choosing=must_draw or any(card.id in playable for card in self.hand),
            advised=self.advised,
            click=self._click,
            click_pile=self._click_pile,
        )

    @property
    def box(self) -> LineEdit | None:
        """The text box that keys go to, if any."""
        if self.form:
            return self.form.edit
        return self.edit if self.typing or self.view.will_type else None

    @property
    def is_calm(self) -> bool:
        """Whether the moves have been on offer for long enough that a key is meant for them."""
        return trio.current_time() - self._changed >= GUARD

    @property
    def voting(self) -> bool:
        return len(self.votes) == 2

    def _keep_draft(self) -> None:
        if self.form:
            self._commands.keep_draft(self.form.move.id, self.form.fields, self._ask)

    def pick_advised(self, move_id: str) -> None:
        """Put the cursor where a hint points, and mark its cards if it has several."""
        if any(move.id == move_id for move in self.marks.moves):
            self.marks.cards = list(self.advised)
        wanted = (*self.advised, move_id)
        self.picked = next((each for each in wanted if each in self.targets()), self.picked)

    def _update_entries(self, moves: Sequence[MoveSnapshot], draft: Mapping[str, str]) -> None:
        self.marks.update(moves, self._in_sight)
        for move in moves:
            known = self.amounts.get(move.id)
            if move.amount and not (known and known.range == move.amount):
                self.amounts[move.id] = AmountEdit(move)
        form = next((move for move in moves if move.fields), None)
        if form is None:
            self.form = None
        elif self.form is None:
            self.form = FormEdit(form, draft, self._keep_draft)

    def _click(self, card: int) -> None:
        if card in self.marks.markable and (self.marks.cards or card not in self._cards):
            self.picked = card
            self.marks.toggle(card)
        elif card in self._cards:
            self.activate(card)
        else:
            raise self._why_not()

    def _click_pile(self, pile: PileView) -> None:
        """It takes the top card, if a move does; and else draws from a pile that lies face down."""
        top = pile.top
        takes = [move for move in self._buttons if top and move.card == top]
        draws = [move for move in self._buttons if move.role is Role.DRAW]
        if moves := takes or ([] if top and top.face else draws):
            self.make(moves[0])
        elif not (top and top.face):
            raise self._why_not(drawing=True)

    def _why_not(self, *, drawing: bool = False) -> UserError:
        prompt = self.translator.game(self.view.prompt)
        if not self.view.my_turn:
            return UserError("It is not your turn.")
        if drawing:
            return UserError("You cannot draw now. {prompt}", prompt=prompt)
        return UserError("That card does not fit. {prompt}", prompt=prompt)

    def offered(self) -> list[MoveSnapshot]:
        return self._buttons if self.held is None else self._cards[self.held]

    def numbered(self) -> list[MoveSnapshot]:
        if any(move.amount or move.fields for move in self.offered()):
            return []
        return [move for move in self.offered() if move.role is None and not move.count]

    def targets(self) -> list[Target]:
        playable = {*self._cards, *self.marks.markable} if self.held is None else ()
        cards = [card for card in self._in_sight if card in playable]
        return [*cards, *(move.id for move in self.offered())]

    def picked_move(self) -> MoveSnapshot | None:
        if isinstance(self.picked, int):
            return next(iter(self._cards.get(self.picked, ())), None)
        return next((move for move in self.offered() if move.id == self.picked), None)

    def step(self, step: int) -> None:
        if targets := self.targets():
            self.picked = cycle(targets, self.picked, step)

    def activate(self, target: Target) -> None:
        self.picked = target
        if isinstance(target, int) and (ready := self.marks.ready):
            self.make(ready)
        elif isinstance(target, int) and (self.marks.cards or target not in self._cards):
            self.marks.toggle(target)
            if target in self.marks.cards and not self.marks.ready:
                unmarked = self.marks.markable - set(self.marks.cards)
                cards = [card for card in self._in_sight if card in unmarked or card == target]
                self.picked = cycle(cards, target, 1)
        elif isinstance(target, int) and len(self._cards[target]) > 1:
            self.held = target
            self.picked = self._cards[target][0].id
        elif move := self.picked_move():
            self.make(move)

    def make(self, move: MoveSnapshot, text: str = "") -> None:
        if move.count and not self.marks.cards:
            raise UserError("Mark the cards first.")
        details = Details(
            text=text,
            cards=tuple(self.marks.cards) if move.count else (),
            amount=self.amounts[move.id].value if move.amount else None,
            fields=self.form.fields if self.form and move.id == self.form.move.id else {},
        )
        self._moved = trio.current_time()
        self.held = None
        self._commands.move(move.id, details)

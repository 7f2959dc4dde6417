"""The moves on offer as things to press. `move_area` draws them, and `move_keys` presses them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import trio

from p2pcards.api import CardView, Role
from p2pcards.errors import UserError
from p2pcards.language import Phrase
from p2pcards.session.commands import Command, KeepDraft, MakeMove
from p2pcards.session.snapshot import MoveSnapshot, PileSnapshot, ViewSnapshot
from p2pcards.text import MAX_TEXT
from p2pcards.ui.translator import Translator

from .entries import AmountEdit, FormEdit, LineEdit
from .hand import Cursor
from .widgets import cycle

#: The seconds for which Enter, Up and Down are ignored after someone else's move has changed what
#: they would do.
GUARD = 0.5
#: For how long a letter is taken for part of a word that was being typed, and not for a command.
TYPING_GUARD = 2

#: What can be picked: the id of a card in the hand or in a spread pile, or that of a button's move.
Target = int | str


@dataclass
class Marks:
    """The marked cards, by id. A card can be marked only if some move could take it too."""

    cards: list[int] = field(default_factory=list)
    moves: list[MoveSnapshot] = field(default_factory=list)  #: Those that take several cards.

    def update(self, moves: Sequence[MoveSnapshot], in_sight: Collection[int]) -> None:
        self.moves = [move for move in moves if move.count]
        self.cards = [card for card in self.cards if card in in_sight]

    @property
    def markable(self) -> set[int]:
        """The cards that could be marked next, and those that are marked already."""
        cards = set(self.cards)
        for move in self.moves:
            cards.update(c.id for c in move.cards if move.could_accept({*self.cards, c.id}))
        return cards

    @property
    def ready(self) -> MoveSnapshot | None:
        """The move that the marked cards make."""
        return next((move for move in self.moves if move.accepts(set(self.cards))), None)

    def toggle(self, card: int) -> None:
        if card in self.cards:
            self.cards.remove(card)
        elif card in self.markable:
            self.cards.append(card)


@dataclass
class Moves:
    """Sorts the moves on offer into cards, buttons and votes, and keeps which one is picked.

    What is picked, marked or typed lasts only for one ask, so it never lands on the next.
    """

    translator: Translator
    do: Callable[[Command], None]
    view: ViewSnapshot = field(default_factory=lambda: ViewSnapshot(ask=-1))
    hand: list[CardView] = field(default_factory=list)
    advised: Sequence[int] = ()  #: The cards that a hint points at.
    picked: Target | None = None
    held: int | None = None  #: A picked card that can be played in several ways.
    marks: Marks = field(default_factory=Marks)
    amounts: dict[str, AmountEdit] = field(default_factory=dict)
    form: FormEdit | None = None
    edit: LineEdit = field(default_factory=lambda: LineEdit(MAX_TEXT))
    has_had_box: bool = False  #: There has been a text box in this ask.
    typing: MoveSnapshot | None = None  #: The move that takes what is typed into `edit`.
    buzzer: MoveSnapshot | None = None
    votes: dict[Role | None, MoveSnapshot] = field(default_factory=dict)
    _cards: dict[int, list[MoveSnapshot]] = field(default_factory=dict)  #: Each card's moves.
    _buttons: list[MoveSnapshot] = field(default_factory=list)
    _in_sight: list[int] = field(default_factory=list)
    _meaning: object = None  #: It changes whenever the keys come to do something else.
    _surprised_at: float = float("-inf")
    _moved_at: float = float("-inf")

    def update(self, view: ViewSnapshot, draft: Mapping[str, str], *, sort: bool) -> None:
        is_new_ask = view.ask != self.view.ask
        self.view = view
        self.hand = [*(view.sorted_hand if sort else view.hand), *view.loose_cards]
        rows = [self.hand, *(seat.cards for seat in view.seats if seat.is_laid_out)]
        rows += [pile.cards for pile in view.piles]
        self._in_sight = [card.id for row in rows for card in row]
        self.typing = next((move for move in view.moves if move.takes_text), None)
        shouts = (
            m for m in view.moves if m.role is Role.SHOUT and not (m.takes_text or m.is_aside)
        )
        self.buzzer = None if view.hand else next(shouts, None)
        moves = [
            m for m in view.moves if not m.takes_text and m.role not in (Role.SHOUT, Role.CATCH)
        ]
        if is_new_ask:
            self.picked = self.held = self.form = None
            self.marks = Marks()
            self.amounts = {}
            self.has_had_box = False
            self.edit.take()
        self._update_entries(moves, draft)
        self.has_had_box = self.has_had_box or self.box is not None
        # In a free-for-all the moves change all the time, and each must be there at once.
        self._note_meaning((view.ask, view.is_free_for_all or [move.id for move in moves]))
        self._cards = {}
        self._buttons = []
        self.votes = {}
        for move in moves:
            if move.card and move.is_on_card:
                self._cards.setdefault(move.card.id, []).append(move)
            elif move.is_on_target and move.target_card is not None and not move.card:
                self._cards.setdefault(move.target_card, []).append(move)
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
        move = self.picked_move()
        aims = {way.target_card for way in self._ways_of_held if way.target_card is not None}
        return Cursor(
            playable={*self._cards, *self.marks.markable, *aims},
            picked=picked,
            marked=self.marks.cards,
            is_marking=bool(self.marks.moves),
            fades_cards=self.view.fades_cards,
            advised=self.advised,
            aimed_card=move.target_card if move else None,
            aimed_pile=move.target_pile if move else None,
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
        return trio.current_time() - self._surprised_at >= GUARD

    @property
    def voting(self) -> bool:
        return len(self.votes) == 2

    @property
    def has_panel(self) -> bool:
        """Whether something other than cards and buttons has to be drawn for them."""
        return bool(self.box or self.form or self.voting or self.buzzer)

    def _note_meaning(self, meaning: object) -> None:
        """A change that follows the player's own move is expected, so the keys stay live for it."""
        now = trio.current_time()
        follows_own_move = now - self._moved_at <= GUARD
        if meaning != self._meaning and not follows_own_move:
            self._surprised_at = now
        self._meaning = meaning

    def _keep_draft(self) -> None:
        if self.form:
            self.do(KeepDraft(self.form.move.id, self.view.ask, self.form.fields))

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

    @property
    def _ways_of_held(self) -> list[MoveSnapshot]:
        return [] if self.held is None else self._cards[self.held]

    def _click(self, card: int) -> None:
        onto = [move for move in self._ways_of_held if move.card and move.target_card == card]
        if len(onto) == 1:
            self.make(onto[0])
        elif card in self.marks.markable and (self.marks.cards or card not in self._cards):
            self.picked = card
            self.marks.toggle(card)
        elif card in self._cards:
            self.activate(card)
        else:
            self._refuse(self.view.card_refusal)

    def _click_pile(self, pile: PileSnapshot) -> None:
        onto = [move for move in self._ways_of_held if move.target_pile == pile.id]
        moves = onto or [move for move in self.view.moves if move.id == pile.move]
        if len(moves) == 1:
            self.make(moves[0])
        elif not pile.spread:
            self._refuse(pile.refusal)

    def _refuse(self, why: Phrase | None) -> None:
        """The sentence quotes the game's prompt, so it is worded here, with the game's texts."""
        if why:
            raise UserError("{why}", why=self.translator.say(why))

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

    def step_down(self, step: int) -> None:
        """In a grid this goes along a column, as far as cards can be picked there.

        Among open hands, it goes from one hand to the next.
        """
        targets = self.targets()
        hands = [self.hand, *(seat.cards for seat in self.view.seats if seat.is_laid_out)]
        rows = [ids for hand in hands if (ids := [card.id for card in hand if card.id in targets])]
        if len(rows) > 1 and (row := next((ids for ids in rows if self.picked in ids), None)):
            self.picked = cycle(rows, row, step)[0]
            return
        for pile in self.view.piles:
            ids = [card.id for card in pile.cards]
            for gap in pile.gaps:
                ids.insert(gap, -1)
            if pile.columns and isinstance(self.picked, int) and self.picked in ids:
                column = ids[ids.index(self.picked) :: step * pile.columns]
                if next_card := [card for card in column[1:] if card in targets]:
                    self.picked = next_card[0]
                    return
        self.step(step)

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
        elif isinstance(target, int) and (len(self._cards[target]) > 1 or self.view.confirms_cards):
            self.held = target
            self.picked = self._cards[target][0].id
        elif move := self.picked_move():
            self.make(move)

    def make(self, move: MoveSnapshot, text: str = "") -> None:
        if move.count and not self.marks.cards:
            raise UserError("Mark the cards first.")
        self._moved_at = trio.current_time()
        self.held = None
        command = MakeMove(
            move=move.id,
            ask=self.view.ask,
            text=text,
            cards=tuple(self.marks.cards) if move.count else (),
            amount=self.amounts[move.id].value if move.amount else None,
            fields=self.form.fields if self.form and move.id == self.form.move.id else {},
        )
        self.do(command)

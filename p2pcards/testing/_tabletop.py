"""A game to play by hand in a test."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from p2pcards import api
from p2pcards.api import CardView, Event, Face, Game, HouseRule, PileView, WordList
from p2pcards.engine.dealer import OpenDealer
from p2pcards.engine.inputs import Expired, Presence, Setup
from p2pcards.engine.legal_moves import Details, LegalMove
from p2pcards.engine.local import LocalMatch
from p2pcards.engine.match import Match
from p2pcards.engine.moves import RefusedError
from p2pcards.engine.timing import millis
from p2pcards.engine.view import View
from p2pcards.packs.rulebook import Rulebook
from p2pcards_protocol.sealed.veil import Veil


class Tabletop:
    """A game in which the test makes every move, and says when time passes.

    `deck` and `backs` are the faces that the first shuffle leaves on top, in the order in which
    they are drawn, or what the first roll shows. `Table.pick` picks the first item, unless there is
    a `seed`. An exception in the game is raised here.
    """

    def __init__(
        self,
        game: type[Game],
        names: Sequence[str] = ("Ann", "Ben"),
        *,
        options: Mapping[str, bool | int | str] | None = None,
        house_rules: Iterable[type[HouseRule]] = (),
        deck: Sequence[Face] = (),
        backs: Sequence[Face] = (),
        bots: Iterable[str] = (),
        word_lists: Sequence[WordList] = (),
        seed: str | int = "",
    ) -> None:
        book = Rulebook(game)
        for rule in house_rules:
            book.add(rule, "")
        values = book.complete(options or {})
        setup = Setup(tuple(names), str(seed).encode(), values, frozenset(map(names.index, bots)))
        self._dealer = _StackedDealer(setup.seed)
        self.stack(deck, backs)
        self._match = Match(book.compose(values), setup, self._dealer)
        self._dealer.start(self._match.box.numbers)
        self._local = LocalMatch(self._match, word_lists)
        self._run()

    @property
    def game(self) -> Any:
        """The running game, for a look at its attributes."""
        return self._match.table.game

    @property
    def events(self) -> list[Event]:
        """All that everyone has been told."""
        return self._match.event_log.heard_by(None)

    @property
    def scores(self) -> dict[str, int]:
        return self._match.scores

    @property
    def winners(self) -> list[str] | None:
        """None until the game is over."""
        return self._match.winners if self._match.over else None

    def view(self, name: str | None = None) -> api.View:
        """What a seat sees, or without a name, a watcher."""
        return View(self._match, None if name is None else self._seat(name), self._local.ms)

    def heard_by(self, name: str) -> list[Event]:
        """The public events, and those whispered to a seat."""
        return self._match.event_log.heard_by(self._seat(name))

    def stack(self, deck: Sequence[Face], backs: Sequence[Face] = ()) -> None:
        """Stack one more shuffle or roll."""
        self._dealer.stacks.append((deck, backs))

    def play(
        self,
        name: str,
        move: str,
        card: Face | CardView | None = None,
        choice: object = None,
        text: str = "",
        *,
        cards: Sequence[Face | CardView] = (),
        amount: int | None = None,
        fields: Mapping[str, str] | None = None,
        target: str | Face | CardView | PileView | None = None,
    ) -> None:
        """Make a move. Raises `RefusedError`.

        A seat is chosen by its name. A card is named by its face, or by itself from a view.
        A pile is named by its label, or by itself from a view.
        """
        view = View(self._match, self._seat(name), self._local.ms)
        for each in view.moves:
            has_card = card is None or (each.card is not None and _is_card(each.card, card))
            has_target = target is None or _is_target(each.target, target)
            if each.name == move and has_card and has_target and choice in (None, each.choice):
                details = Details(text, _ids(each, cards), amount, fields or {})
                self._local.move(view.action(each.id, details))
                self._run()
                return
        offered = ", ".join(each.id for each in view.moves) or "nothing"
        raise RefusedError(f"{name} cannot make that {move!r} move. On offer: {offered}.")

    def wait(self, seconds: float) -> None:
        """Let time pass, through any limits that run out."""
        local = self._local
        left = millis(seconds)
        while (asking := local.run()) and asking.limit is not None:
            if (remaining := max(0, asking.limit - local.ms)) > left:
                break
            left = left - remaining
            local.ms = local.ms + remaining
            self._match.feed(Expired())
        local.ms += left
        self._run()

    def go_away(self, name: str) -> None:
        self._change(name, Presence.AWAY)

    def come_back(self, name: str) -> None:
        self._change(name, Presence.HERE)

    def leave(self, name: str) -> None:
        self._change(name, Presence.GONE)

    def arrive(self, name: str) -> None:
        """Have a latecomer wait for the next deal."""
        self._local.latecomers.append(name)

    def _change(self, name: str, presence: Presence) -> None:
        self._local.change(self._seat(name), presence)
        self.wait(0)

    def _seat(self, name: str) -> int:
        return [seat.name for seat in self._match.seats].index(name)

    def _run(self) -> None:
        self._local.run()
        if self._match.crash:
            raise self._match.crash.error


def _is_card(card: CardView, named: Face | CardView) -> bool:
    return card.id == named.id if isinstance(named, CardView) else card.face == named


def _is_target(target: CardView | PileView | None, named: str | Face | CardView | PileView) -> bool:
    if isinstance(named, Face | CardView):
        return isinstance(target, CardView) and _is_card(target, named)
    if not isinstance(target, PileView):
        return False
    return target.label == named if isinstance(named, str) else target.id == named.id


def _ids(move: LegalMove, named: Sequence[Face | CardView]) -> list[int]:
    ids: list[int] = []
    for each in named:
        alike = [card.id for card in move.cards if _is_card(card, each) and card.id not in ids]
        if not alike:
            raise RefusedError(f"{each} is not on offer for {move.name!r}.")
        ids.append(alike[0])
    return ids


class _StackedDealer(OpenDealer):
    """An open dealer that leaves chosen faces on top of each shuffle."""

    slow = True

    def __init__(self, seed: bytes) -> None:
        super().__init__(seed)
        self.stacks: deque[tuple[Sequence[Face], Sequence[Face]]] = deque()
        self._numbers: Mapping[Face, int] | None = None
        self._early: list[Callable[[], None]] = []

    def start(self, numbers: Mapping[Face, int]) -> None:
        """A game may shuffle while its match is still being made, before faces have numbers."""
        self._numbers = numbers
        for order in self._early:
            order()

    def veil(self, veils: Sequence[Veil]) -> None:
        if self._numbers is None:
            self._early.append(partial(self.veil, veils))
        else:
            super().veil(veils)

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        if self._numbers is None:
            self._early.append(partial(self.shuffle, sides))
            return
        super().shuffle(sides)
        stack: Sequence[Sequence[Face]] = self.stacks.popleft() if self.stacks else ()
        is_roll = len(sides) > 1 and sides[0][0] == sides[1][0]  # each die is a side of its own
        if stack and is_roll:
            stack = [[face] for face in stack[0]]
        for (_, slots), wanted in zip(sides, stack, strict=False):
            rest = [self.faces[slot] for slot in slots]
            for face in wanted:
                if self._numbers.get(face) not in rest:
                    raise ValueError(f"the pile has no {face} left to stack")
                rest.remove(self._numbers[face])
            top = [self._numbers[face] for face in reversed(wanted)]
            self.faces.update(zip(slots, rest + top, strict=True))

"""A bot that keeps count of what each card could be, and follows one convention.

The convention is what most people do untold: a clue means "launch the newest card that it points
out", if that card could fit. A clue on the oldest untouched card may only mean "keep this".
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from p2pcards.api import Bot, Event, Face, Level, MoveView, Plan, SeatView, View, WordList

from .cards import DECK, TOP, Clue, number, touches

#: How often a bot of each level overlooks a clue that it could give.
_CARELESSNESS = {Level.EASY: 0.55, Level.NORMAL: 0.2, Level.HARD: 0}
_COPIES = Counter(DECK)


@dataclass
class _Knowledge:
    """What everyone has been told of one card."""

    could_be: set[Face] = field(default_factory=lambda: set(DECK))
    is_touched: bool = False
    is_called: bool = False  #: By the convention, it is to be launched.


class FireworksBot(Bot):
    """It launches what it trusts, else gives a useful clue, else discards its oldest card."""

    def __init__(self, level: Level, random: Random, word_lists: Sequence[WordList]) -> None:
        super().__init__(level, random, word_lists)
        self._hands: dict[str | None, list[_Knowledge]] = {}  # each from its oldest card on
        self._hand_size = 5
        self._launched: set[Face] = set()
        self._lost = Counter[Face]()

    def notice(self, event: Event) -> None:
        args = event.args
        if event.kind == "dealt":
            self._hand_size = args["n"]
        elif event.kind == "clued":
            self._hear(self._known(args["to"]), args["clue"], [n - 1 for n in args["places"]])
        elif event.kind in ("launched", "misfired", "discarded"):
            hand = self._known(event.seat)
            del hand[args["place"] - 1]
            hand.append(_Knowledge())
            if event.kind == "launched":
                self._launched.add(args["card"])
            else:
                self._lost[args["card"]] += 1

    def choose(self, view: View) -> Plan | None:
        move = self._launch(view) or self._best_clue(view) or self._pass_time(view)
        return Plan(move, self.random.uniform(1.5, 2.5))

    def _known(self, name: str | None) -> list[_Knowledge]:
        return self._hands.setdefault(name, [_Knowledge() for _ in range(self._hand_size)])

    def _hear(self, hand: list[_Knowledge], clue: Clue, places: list[int]) -> None:
        focus = self._focus(hand, places)
        is_warning = focus == _oldest_untouched(hand) and isinstance(clue, int) and clue > 1
        for place, card in enumerate(hand):
            card.could_be = {f for f in card.could_be if touches(f, clue) == (place in places)}
            card.is_touched = card.is_touched or place in places
        fitting = set(filter(self._fits, hand[focus].could_be))
        if fitting and not is_warning:
            hand[focus].is_called = True
            hand[focus].could_be = fitting

    def _focus(self, hand: list[_Knowledge], places: list[int]) -> int:
        """The card that a clue is about: the newest that it is the first to point out."""
        return max([place for place in places if not hand[place].is_touched] or places)

    def _fits(self, face: Face) -> bool:
        height = sum(each.colour == face.colour for each in self._launched)
        return number(face) == height + 1

    def _is_last_copy(self, face: Face) -> bool:
        return face not in self._launched and self._lost[face] == _COPIES[face] - 1

    def _own_cards(self, view: View) -> Iterator[tuple[int, _Knowledge, set[Face]]]:
        """Each card's id, and what it could be, given the copies that are in sight."""
        seen = self._lost + Counter(self._launched)
        seen.update(card.face for seat in view.seats for card in seat.cards if card.face)
        unseen = set(_COPIES - seen)
        for card, known in zip(view.hand, self._known(view.me), strict=False):
            yield card.id, known, known.could_be & unseen

    def _launch(self, view: View) -> MoveView | None:
        may_err = view.about["fuses"] > 1
        for card, known, faces in self._own_cards(view):
            fits = [self._fits(face) for face in faces]
            is_trusted = may_err or not known.is_called  # a person may not follow the convention
            if any(fits) and (all(fits) or known.is_called) and is_trusted:
                return _move(view, "launch", card)
        return None

    def _best_clue(self, view: View) -> MoveView | None:
        if self.random.random() < _CARELESSNESS[self.level]:
            return None
        rated = [(self._worth(view, move), move) for move in view.moves if move.name == "clue"]
        worth, move = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        return move if worth > 0 else None

    def _worth(self, view: View, move: MoveView) -> float:
        """What a clue gains. It is below 0 if it would mislead."""
        holder = next(s for s in view.seats if move.card and move.card.id in _ids(s))
        faces = [card.face for card in holder.cards if card.face]
        hand = self._known(holder.name)[: len(faces)]
        places = [place for place, face in enumerate(faces) if touches(face, move.choice)]
        focus = self._focus(hand, places)
        face = faces[focus]
        if hand[focus].is_called:
            return -1
        if focus == _oldest_untouched(hand) and move.choice in range(2, TOP + 1):
            is_busy = any(card.is_called for card in hand)
            return 3 if self._is_last_copy(face) and not is_busy else -1
        if not self._fits(face) or face in self._called(view):
            return -1
        useless = sum(faces[place] in self._launched for place in places)
        return 2 - 0.1 * number(face) + 0.1 * len(places) - 0.4 * useless

    def _called(self, view: View) -> Iterator[Face | None]:
        for seat in view.seats:
            for card, known in zip(seat.cards, self._known(seat.name), strict=False):
                if known.is_called:
                    yield card.face

    def _pass_time(self, view: View) -> MoveView:
        cards = list(self._own_cards(view))
        spent = [card for card, _known, faces in cards if faces <= self._launched]
        untouched = [card for card, known, _faces in cards if not known.is_touched]
        if discard := _move(view, "discard", (spent or untouched or [cards[0][0]])[0]):
            return discard
        clues = [move for move in view.moves if move.name == "clue"]
        return max(clues or view.moves, key=lambda move: self._harmlessness(view, move))

    def _harmlessness(self, view: View, move: MoveView) -> tuple[float, int]:
        """A clue has to be given, so it names a high number, which nobody will launch."""
        if move.name != "clue":
            return 0, 0
        return self._worth(view, move), move.choice if isinstance(move.choice, int) else 0


def _oldest_untouched(hand: list[_Knowledge]) -> int | None:
    return next((place for place, card in enumerate(hand) if not card.is_touched), None)


def _ids(seat: SeatView) -> list[int]:
    return [card.id for card in seat.cards]


def _move(view: View, name: str, card: int) -> MoveView | None:
    return next((m for m in view.moves if m.name == name and m.card and m.card.id == card), None)

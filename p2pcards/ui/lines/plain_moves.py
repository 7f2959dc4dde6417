"""Moves in `--plain`: which are listed, finding one by its name, and asking for its details."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pcards.api import CardView
from p2pcards.errors import UserError
from p2pcards.session.commands import MakeMove
from p2pcards.session.snapshot import MoveSnapshot, ViewSnapshot
from p2pcards.ui.translator import Translator

from .describe import name_card


def listed_moves(view: ViewSnapshot) -> list[MoveSnapshot]:
    """Like moves with like cards are listed once. Cards that cannot be seen are never alike."""
    distinct: dict[object, MoveSnapshot] = {}
    for move in (move for move in view.moves if not move.is_call):
        face = move.card.face if move.card else None
        distinct[(move.name, face, repr(move.choice)) if face else move.id] = move
    return list(distinct.values())


def moves_named(line: str, moves: Sequence[MoveSnapshot], _: Translator) -> list[MoveSnapshot]:
    """The moves whose label, card or choice has just the typed words, such as `3 green`."""

    def names(move: MoveSnapshot) -> list[str]:
        return [
            _.say(move.label),
            move.name,
            _.show(move.card and move.card.face),
            _.say(move.choice),
        ]

    typed = _words(line)
    return [move for move in moves if typed and typed in map(_words, names(move))]


def _words(text: str) -> list[str]:
    return sorted(re.findall(r"[\w+]+", text.casefold()))


def needs_follow_up(move: MoveSnapshot) -> bool:
    return bool(move.count or move.amount or move.fields)


@dataclass
class FollowUp:
    """The questions for one move's cards, amount or fields, which are answered a line at a time."""

    move: MoveSnapshot
    view: ViewSnapshot
    translator: Translator
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def _cards(self) -> list[CardView]:
        places = {card.id: place for place, card in enumerate(self.view.sorted_hand)}
        return sorted(self.move.cards, key=lambda card: places.get(card.id, 0))

    def question(self) -> list[str]:
        _ = self.translator
        move = self.move
        if move.count:
            cards = [f"{n}. {name_card(card, _)}" for n, card in enumerate(self._cards, 1)]
            asking = _("{move}: type the numbers of {cards}.", move=move.label, cards=move.how_many)
            return [*cards, asking]
        if move.amount:
            ends = {"least": move.amount[0], "most": move.amount[-1]}
            return [_("{move}: type a number from {least} to {most}.", move=move.label, **ends)]
        return [f"{_.say(move.fields[len(self.fields)].label)}?"]

    def answer(self, line: str) -> MakeMove | None:
        """The finished move, or None while there are fields left to ask for. Raises `UserError`."""
        move = self.move
        if move.fields:
            self.fields[move.fields[len(self.fields)].id] = line
            is_full = len(self.fields) == len(move.fields)
            return MakeMove(move.id, self.view.ask, fields=self.fields) if is_full else None
        words = line.replace(",", " ").split()
        if not (words and all(re.fullmatch("-?[0-9]{1,10}", word) for word in words)):
            raise UserError("Type numbers, or just Enter to go back.")
        numbers = [int(word) for word in words]
        if move.amount:
            return MakeMove(
                move.id, self.view.ask, amount=numbers[0] if len(numbers) == 1 else None
            )
        cards = self._cards
        if not all(1 <= number <= len(cards) for number in numbers):
            raise UserError("That card is not on offer.")
        return MakeMove(move.id, self.view.ask, cards=tuple(cards[n - 1].id for n in numbers))

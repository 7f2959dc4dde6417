"""A table and its moves in words, for `--plain`: telling them, and reading what is typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from p2pcards.api import Banner, CardView, PileView
from p2pcards.errors import UserError
from p2pcards.session.commands import MakeMove
from p2pcards.session.snapshot import MoveSnapshot, ViewSnapshot
from p2pcards.ui.translator import Translator


def say(*sentences: str) -> None:
    """Print each sentence on a line of its own, leaving out those that are empty."""
    for sentence in filter(None, sentences):
        print(sentence, flush=True)


def describe(view: ViewSnapshot, _: Translator, *, others: bool) -> list[str]:
    """What a player needs for a move. `others` adds the seats, and the piles that lie face down."""
    lines = []
    for pile in (*view.piles, *(view.aside_piles if others else ())):
        label = ", ".join(filter(None, [pile.owner, _.say(pile.label)]))
        top = pile.top
        if pile.spread:
            cards = _spread(pile, _) or ([_("empty")] if pile.owner is None else [])
            lines += [f"{label}: {'; '.join(cards)}."] if cards else []
        elif top and top.face:
            named = f", {_.say(pile.highlight.name)}" if pile.highlight else ""
            lines.append(f"{label}: {_.face(top.face)}{named}.")
        elif others:
            size = _("{n} {n:card|cards}", n=pile.count)
            lines.append(f"{label}: {', '.join(_cards([top] if top else [], size, _))}.")
    for seat in (seat for seat in view.seats if others or seat.note or seat.is_laid_out):
        parts = [_.score(seat.score), _.say(seat.tag), _.say(seat.note), _.say(seat.team)]
        if seat.cards and seat.name != view.me:
            parts += _cards(seat.cards, _.say(seat.holding), _)
        lines.append(f"{seat.name}: {', '.join(filter(None, parts))}.")
    if any(card.face or card.note for card in view.sorted_hand):
        lines.append(_("Your cards: {cards}.", cards=_hand(view, _)))
    return [*lines, with_full_stop(_.say(view.summary))] if view.summary else lines


def describe_banner(banner: Banner, _: Translator) -> list[str]:
    lead = f"{_.say(banner.above)} {banner.word}".strip()
    lines = [
        lead,
        _.say(banner.below),
        *(", ".join(filter(None, _.cells(r))) for r in banner.rows),
    ]
    return [with_full_stop(line) for line in lines if line]


def with_full_stop(text: str) -> str:
    """A screen reader would run a line that has no full stop into the next one."""
    return text if not text or text[-1] in ".!?:…" else f"{text}."


def name_card(card: CardView, _: Translator) -> str:
    hidden = _("a hidden die") if card.is_die else _("a face-down card")
    name = _.face(card.face) if card.face else hidden
    remarks = ", ".join(filter(None, [_.say(card.note), _("marked") if card.marked else ""]))
    return f"{name} ({remarks})" if remarks else name


def _hand(view: ViewSnapshot, _: Translator) -> list[str]:
    """A group is in brackets. A card that the player cannot see has its place."""
    names = {
        card.id: name_card(card, _) if card.face else f"#{place} {name_card(card, _)}"
        for place, card in enumerate(view.sorted_hand, 1)
    }
    for group in view.groups:
        names[group[0]] = f"[{names[group[0]]}"
        names[group[-1]] += "]"
    return list(names.values())


def _spread(pile: PileView, _: Translator) -> list[str]:
    """Each card of a grid is named with its place, and each card of a trick with its player."""
    names = [name_card(card, _) for card in pile.cards]
    if pile.columns and (pile.owner or len(names) > pile.columns):
        places = (place + 1 for place in count() if place not in pile.gaps)
        return [f"#{place} {name}" for name, place in zip(names, places, strict=False)]
    players = [None] * len(names) if pile.owner else pile.played_by
    return [f"{name} ({by})" if by else name for name, by in zip(names, players, strict=True)]


def _cards(cards: Sequence[CardView], how_many: str, translator: Translator) -> list[str]:
    words = [how_many, *(name_card(card, translator) for card in cards if card.face)]
    backs = [card.back for card in cards if card.back]
    return [*words, translator("from behind: {faces}", faces=backs)] if backs else words


def listed_moves(view: ViewSnapshot) -> list[MoveSnapshot]:
    """Like moves with like cards of the hand are listed once.

    Cards that cannot be seen are never alike.
    """
    distinct: dict[object, MoveSnapshot] = {}
    own = {card.id for card in view.hand}
    for move in (move for move in view.moves if not move.is_call):
        face = move.card.face if move.card else None
        alike = (move.name, face, repr(move.choice), move.target_card, move.target_pile)
        distinct[alike if face and move.card and move.card.id in own else move.id] = move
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

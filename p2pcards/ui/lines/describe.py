"""A table in words, for `--plain`."""

from collections.abc import Sequence

from p2pcards.api import Banner, CardView, PileView
from p2pcards.session.snapshot import ViewSnapshot
from p2pcards.ui.translator import Translator


def say(*sentences: str) -> None:
    """Print each sentence on a line of its own, leaving out those that are empty."""
    for sentence in filter(None, sentences):
        print(sentence, flush=True)


def describe(view: ViewSnapshot, _: Translator, *, others: bool) -> list[str]:
    """What a player needs for a move. `others` adds the seats, and the piles that lie face down."""
    lines = []
    for pile in view.piles:
        label = ", ".join(filter(None, [pile.owner, _.say(pile.label)]))
        top = pile.top
        if pile.spread:
            cards = _spread(pile, _) or ([_("empty")] if pile.owner is None else [])
            lines += [f"{label}: {'; '.join(cards)}."] if cards else []
        elif top and top.face:
            named = f", {_.say(pile.highlight.name)}" if pile.highlight else ""
            lines.append(f"{label}: {_.face(top.face)}{named}.")
        elif others:
            lines.append(f"{label}: {', '.join(_cards([top] if top else [], pile.count, _))}.")
    for seat in view.seats if others else ():
        parts = [_.score(seat.score), _.say(seat.tag), _.say(seat.team)]
        if seat.cards and seat.name != view.me:
            parts += _cards(seat.cards, len(seat.cards), _)
        lines.append(f"{seat.name}: {', '.join(filter(None, parts))}.")
    if hand := [card.face for card in view.sorted_hand if card.face]:
        lines.append(_("Your cards: {cards}.", cards=hand))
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
    return _.face(card.face) if card.face else _("a face-down card")


def _spread(pile: PileView, _: Translator) -> list[str]:
    """Each card of a grid is named with its place, and each card of a trick with its player."""
    names = [name_card(card, _) for card in pile.cards]
    if pile.columns and (pile.owner or len(names) > pile.columns):
        return [f"#{place} {name}" for place, name in enumerate(names, 1)]
    players = [None] * len(names) if pile.owner else pile.played_by
    return [f"{name} ({by})" if by else name for name, by in zip(names, players, strict=True)]


def _cards(cards: Sequence[CardView], count: int, translator: Translator) -> list[str]:
    words = [
        translator("{n} {n:card|cards}", n=count),
        *(translator.face(c.face) for c in cards if c.face),
    ]
    backs = [card.back for card in cards if card.back]
    return [*words, translator("from behind: {faces}", faces=backs)] if backs else words

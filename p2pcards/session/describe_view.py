"""From the engine's live view of the cards to a snapshot of it, with each tap decided."""

from collections.abc import Mapping, Sequence, Set
from itertools import islice
from typing import Any

from msgspec.structs import asdict, replace

from p2pcards.api import (
    CardView,
    Colour,
    Face,
    HiddenFaceError,
    Look,
    PileView,
    Role,
    SeatView,
    Text,
)
from p2pcards.engine.legal_moves import LegalMove
from p2pcards.engine.view import View
from p2pcards.language import Phrase, TextOr
from p2pcards.packs.pictures import pictures_on

from .snapshot import (
    FormField,
    MoveSnapshot,
    PileSnapshot,
    SeatSnapshot,
    Selection,
    ViewSnapshot,
    card_order,
)

#: What `Game.shown_order` returns.
Order = Sequence[Face | Sequence[Face]]
#: One key or tap changes an amount by the largest of these that leaves fifty steps or more.
_STRIDES = (5, 10, 50, 100, 500, 1000, 10_000, 100_000, 1_000_000)


def describe_view(view: View, *, may_move: bool = True) -> ViewSnapshot:
    """This runs the pack's conditions and hints, which may raise."""
    seats = view.seats
    partners = next((seat.partners for seat in seats if seat.name == view.me), ())
    seat_snapshots = tuple(_seat(seat, view, partners) for seat in seats)
    hand = next((seat.cards for seat in seat_snapshots if seat.name == view.me), ())
    faces = [card.face for card in hand if card.face]
    order = view.order(faces)
    sorted_hand = _sorted(hand, order)
    all_piles = view.piles
    piles = [pile for pile in all_piles if not pile.aside]
    rows = [hand, *(pile.cards for pile in piles)]
    rows += [seat.cards for seat in seat_snapshots if seat.is_laid_out]
    in_sight = {card.id for row in rows for card in row}
    legal = view.moves if may_move else []
    loose = {card.id: card for move in legal for card in move.cards if card.id not in in_sight}
    moves = tuple(_move(move, in_sight | loose.keys()) for move in legal)
    turn = [move for move in moves if not move.is_aside]
    prompt = as_text(view.prompt)
    opens_at, will_type = (view.held_back if may_move else None) or (None, False)

    has_small_piles = bool(piles) and not any(pile.large for pile in piles)
    holds_cards = any(seat.cards for seat in seats)
    has_hands = has_small_piles or holds_cards
    is_handless = view.is_handless and not (loose or holds_cards)
    has_unit = any("score.unit" in catalogue for catalogue in view.rules.texts.values())
    has_seat_grids = any(pile.owner and pile.columns for pile in piles)
    is_vote = {Role.YES, Role.NO} <= {move.role for move in moves if not move.takes_text}
    is_shouting = any(move.role is Role.SHOUT for move in turn)
    takes_time = any(m.count or m.amount or m.fields or m.role is Role.GO for m in moves)
    is_contest = len(view.awaited) > 1 and not (takes_time or view.is_poll)
    has_big_grid = any(
        p.owner is None and 0 < p.columns < len(p.cards) + len(p.gaps) for p in piles
    )
    fades_cards = _fades_cards(turn, {card.id for card in hand} | loose.keys())
    looks = {card.face.look for pile in piles for card in pile.cards if card.face}
    has_a_choice = any(move.role is not Role.GO for move in turn)
    not_now = Phrase("It is not your turn.")
    no_draw = Phrase("You cannot draw now. {prompt}", prompt=prompt) if turn else not_now
    no_card = Phrase("That card does not fit. {prompt}", prompt=prompt) if turn else not_now
    return ViewSnapshot(
        me=view.me,
        ask=view.ask,
        limit=view.time[1] if view.time else None,
        prompt=view.prompt,
        awaited=tuple(view.awaited),
        seats=seat_snapshots,
        piles=tuple(_pile(p, moves, no_draw if view.me and has_hands else None) for p in piles),
        aside_piles=tuple(_pile(pile, (), None) for pile in all_piles if pile.aside),
        sorted_hand=sorted_hand,
        groups=_groups(sorted_hand, order or ()),
        loose_cards=tuple(loose.values()),
        summary=view.summary(faces),
        must_draw=view.has_no_card_to_play and [move.name for move in turn] == ["draw"],
        moves=moves,
        card_refusal=no_card,
        direction=view.direction,
        banner=view.banner,
        facts=tuple(map(as_text, view.facts)),
        about=_about(view),
        dark=view.dark,
        typing=view.typing,
        count_in=view.count_in,
        opens_at=opens_at,
        will_type=will_type,
        has_hands=has_hands,
        is_handless=is_handless,
        score_leads=has_unit or has_seat_grids or is_handless,
        fades_cards=fades_cards,
        confirms_cards=_confirms_cards(turn, {card.id for card in hand}),
        is_vote=is_vote,
        is_race=not is_vote and (is_shouting or is_contest),
        takes_hints=has_a_choice and has_hands and not (is_vote or is_shouting),
        is_free_for_all=view.is_free_for_all,
        is_poll=view.is_poll,
        is_anonymous=view.is_anonymous,
        has_roles=view.has_roles,
        has_board=has_big_grid and is_handless,
        is_read_out=Look.SENTENCE in looks and not fades_cards,
        pictures=pictures_on(view.faces, view.rules).addresses,
    )


def as_text(message: Text | str) -> Text:
    """A game may give a message as its bare id."""
    return message if isinstance(message, Text) else Text(str(message))


def _seat(seat: SeatView, view: View, my_partners: Sequence[str]) -> SeatSnapshot:
    """A rival's hand that lies open is in the game's own order, if it has one."""
    cards = tuple(seat.cards)
    faces = [card.face for card in cards if card.face]
    is_open = seat.name != view.me and len(faces) == len(cards)
    is_laid_out = is_open and seat.name in view.unknown_hands
    order = view.order(faces) if is_open else None
    team = None
    if seat.name in my_partners:
        team = Phrase("partner")
    elif seat.partners and not my_partners and seat.name != view.me:
        team = Phrase("with {names}", names=seat.partners)
    points = Phrase("{n} {n:pt|pts}", n=seat.score)
    notes = [note for note in (seat.confided, seat.note and as_text(seat.note)) if note]
    note = Text("{notes}", notes=notes) if notes else None
    return SeatSnapshot(
        **asdict(replace(seat, cards=_sorted(cards, order) if order else cards, note=note)),
        points=TextOr("score.unit", n=seat.score, otherwise=points),
        holding=_counted(len(cards), cards),
        team=team,
        is_ordered=bool(order),
        is_laid_out=is_laid_out,
    )


def _pile(pile: PileView, moves: Sequence[MoveSnapshot], no_draw: Phrase | None) -> PileSnapshot:
    """A tap takes the top card, or makes the one move that needs no more than this target.

    Otherwise it draws, if the pile lies face down.
    """
    top = pile.top
    is_face_down = not (top and top.face)
    taking = [move.id for move in moves if top and move.card and move.card.id == top.id]
    drawing = [move.id for move in moves if is_face_down and move.role is Role.DRAW]
    aiming = [
        m.id for m in moves if m.target_pile == pile.id and not (m.card or m.count or m.amount)
    ]
    move = next(iter(taking + (aiming if len(aiming) == 1 else []) + drawing), None)
    return PileSnapshot(
        **asdict(pile), move=move, refusal=no_draw if is_face_down and not move else None
    )


def _move(move: LegalMove, in_sight: Set[int]) -> MoveSnapshot:
    choice = move.choice
    label = move.label
    target = move.target
    target_card = target.id if isinstance(target, CardView) else None
    return MoveSnapshot(
        id=move.id,
        name=move.name,
        label=label,
        role=move.role,
        card=move.card,
        verb=None if choice is None else label.args["move"],
        choice=None if choice is None else Text("{what}", what=label.args["what"]),
        colour=choice if isinstance(choice, Colour) else None,
        face=choice if isinstance(choice, Face) else None,
        target_card=target_card,
        target_pile=target.id if isinstance(target, PileView) else None,
        is_on_target=target_card in in_sight and not (move.count or move.amount),
        hint=move.hint,
        takes_text=move.text,
        is_aside=move.aside,
        is_call=move.aside and move.role in (Role.SHOUT, Role.CATCH) and not move.text,
        is_on_card=move.card is not None and move.card.id in in_sight,
        cards=tuple(move.cards),
        count=move.count,
        how_many=_how_many(move.count, move.cards) if move.count else None,
        selections=_selections(move) if move.count else (),
        is_choosy=move.is_choosy,
        amount=move.amount,
        stride=_stride(move.amount) if move.amount else 1,
        first_amount=_first_amount(move.amount) if move.amount else 0,
        most_label=TextOr(f"{move.name}.most", otherwise=Phrase("most")) if move.amount else None,
        fields=tuple(FormField(id, Text(id)) for id in move.fields),
    )


def _selections(move: LegalMove) -> tuple[Selection, ...]:
    if move.is_choosy:
        legal = (frozenset(card.id for card in cards) for cards in move.selections())
        return tuple(Selection(cards, (len(cards),)) for cards in legal)
    offered = frozenset(card.id for card in move.cards)
    return (Selection(offered, tuple(move.sizes)),) if move.sizes else ()


def _how_many(count: range, among: Sequence[CardView]) -> Phrase:
    most = _counted(count[-1], among)
    return most if len(count) == 1 else Phrase("{least} to {most}", least=count[0], most=most)


def _counted(n: int, among: Sequence[CardView]) -> Phrase:
    if among and all(card.is_die for card in among):
        return Phrase("{n} {n:die|dice}", n=n)
    return Phrase("{n} {n:card|cards}", n=n)


def _stride(amount: range) -> int:
    return amount.step * max((n for n in _STRIDES if 50 * n <= len(amount)), default=1)


def _first_amount(amount: range) -> int:
    """It is the least, but not 0. That is a choice of its own, such as bidding nil."""
    return amount[1] if amount[0] == 0 and len(amount) > 1 else amount[0]


def _confirms_cards(turn: Sequence[MoveSnapshot], hand: Set[int]) -> bool:
    """Whether a tap on the wrong card would lose a move that only others make, such as a knock."""
    names: dict[int, set[str]] = {}
    for move in turn:
        if move.card and move.card.id in hand:
            names.setdefault(move.card.id, set()).add(move.name)
    return any(len(of_one_card) > 1 for of_one_card in names.values())


def _fades_cards(turn: Sequence[MoveSnapshot], hand: Set[int]) -> bool:
    """They fade when the person is to pick from the hand, or has to draw because nothing fits."""
    offered = (card for move in turn for card in (move.card, *move.cards) if card)
    must_draw = bool(turn) and all(move.role is Role.DRAW for move in turn)
    return must_draw or any(card.id in hand for card in offered)


def _sorted(hand: Sequence[CardView], order: Order | None) -> tuple[CardView, ...]:
    """By the game's own order, if it has one. A card that the order leaves out goes last."""
    if order is None:
        return tuple(sorted(hand, key=lambda card: card_order(card.face)))
    faces = [face for item in order for face in _faces_in(item)]
    if faces == [card.face for card in hand if card.face]:  # one that is on its way keeps its place
        return tuple(hand)
    left = list(hand)
    placed = []
    for face in faces:
        if card := next((card for card in left if card.face == face), None):
            left.remove(card)
            placed.append(card)
    return (*placed, *left)


def _groups(sorted_hand: Sequence[CardView], order: Order) -> tuple[tuple[int, ...], ...]:
    ids = (card.id for card in sorted_hand if card.face)
    parts = [(item, tuple(islice(ids, len(_faces_in(item))))) for item in order]
    return tuple(part for item, part in parts if part and not isinstance(item, Face))


def _faces_in(item: Face | Sequence[Face]) -> Sequence[Face]:
    return [item] if isinstance(item, Face) else item


def _about(view: View) -> Mapping[str, Any]:
    """Only bots and scripts read these facts, so one that cannot be shown does not end the game."""
    try:
        return view.about
    except (HiddenFaceError, TypeError):
        return {}

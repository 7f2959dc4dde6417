"""A match from one seat (see `p2pcards.api.View`), or at any step of its replay."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from random import Random
from typing import Any

from p2pcards.api import (
    Banner,
    CardView,
    Event,
    Face,
    HiddenFaceError,
    PileView,
    Role,
    SeatView,
    Sees,
    Text,
)
from p2pcards.api._table import player_colour

from .cards import Pile
from .events import freeze
from .imagination.worlds import Imagination, ImaginedWorld
from .inputs import Action
from .legal_moves import NO_DETAILS, Details, LegalMove, legal_moves
from .match import Match
from .moves import RefusedError
from .requests import ORDINARY, Asking
from .run import GameRun
from .seats import Seat
from .sight import Sight


class View:
    """A live window on a match: each part is worked out as it is read.

    `ms` is the viewer's time in the ask. `taken` are the offers on which it has a move under way.
    """

    def __init__(
        self,
        match: GameRun,
        seat: int | None,
        ms: int = 0,
        taken: Collection[int] = (),
        *,
        face_up: bool = False,
    ) -> None:
        self.rules = match.rules
        self._match = match
        self._table = match.table
        self._box = match.box
        self._asking = match.request if isinstance(match.request, Asking) else None
        self._seat = seat
        self._ms = ms
        self._sight = Sight(match.box, seat, face_up and not match.box.keeps_secrets)
        self._manner = self._asking.manner if self._asking else ORDINARY
        self._moves: list[LegalMove] | None = None
        offers = self._asking.offers if self._asking else ()
        self._offers = [o for o in offers if o.seat == seat and o.number not in taken]

    @property
    def me(self) -> str | None:
        return self._sight.name(self._seat)

    @property
    def hand(self) -> list[CardView]:
        if self._seat is None:
            return []
        return self._sight.cards(self._table.ring.all[self._seat].hand)

    @property
    def seats(self) -> list[SeatView]:
        confided = self._sight.confided() if self._table.has_roles else {}
        return [self._seat_view(seat, confided.get(seat.index)) for seat in self._table.seats]

    @property
    def piles(self) -> list[PileView]:
        seats = self._table.ring.all
        drawn = (pile for pile in self._box.piles if pile.label is not None)
        in_play = (pile for pile in drawn if pile.owner is None or not seats[pile.owner].gone)
        return [self._sight.pile(pile) for pile in in_play]

    @property
    def moves(self) -> list[LegalMove]:
        if self._moves is None:
            self._moves = []
            for found in self._offers:
                if found.opens <= self._ms:
                    self._moves += legal_moves(found, self._box)
        return self._moves

    @property
    def awaited(self) -> list[str]:
        seats = self._asking.awaited if self._asking else ()
        if self.is_anonymous:  # who takes long to pick could give their role away
            seats = [seat for seat in seats if seat == self._seat]
        return [self._table.ring.all[seat].name for seat in seats]

    @property
    def prompt(self) -> Text | str:
        return freeze(self._asking.prompt) if self._asking else ""

    @property
    def direction(self) -> int:
        return self._table.direction

    @property
    def banner(self) -> Banner | None:
        banner = self._table.banner
        if banner is None:
            return None
        rows = tuple(map(tuple, freeze(banner.rows)))
        return Banner(freeze(banner.above), banner.word, freeze(banner.below), rows, banner.mood)

    @property
    def about(self) -> Mapping[str, Any]:
        return dict(freeze(self._table.about))

    @property
    def options(self) -> Mapping[str, Any]:
        return self._table.options

    @property
    def may_wait(self) -> bool:
        """A form, a vote or a turn with a clock is no race, so there the viewer should move."""
        asking = self._asking
        if asking is None or self._seat not in asking.awaited:
            return True
        is_race = len(asking.awaited) > 1 and not (self.is_poll or self.is_free_for_all)
        return is_race and asking.limit is not None

    def worlds(self, random: Random) -> Iterator[ImaginedWorld]:
        """There are none with hidden roles, or in a free-for-all, which never stands still."""
        if self._seat is None or self._asking is None or self.has_roles or self.is_free_for_all:
            return iter(())
        appearance = partial(_appearance, seat=self._seat)
        return Imagination(self._match, self._seat, self._ms, appearance).worlds(random)

    # The rest is for screens, not for bots.

    @property
    def ask(self) -> int:
        return self._table.timeline.ask

    @property
    def dark(self) -> bool:
        return self._table.dark

    @property
    def typing(self) -> bool:
        return self._table.typing

    @property
    def facts(self) -> list[Text | str]:
        return list(freeze(self._table.facts))

    @property
    def count_in(self) -> bool:
        return self._manner.count_in

    @property
    def is_poll(self) -> bool:
        return self._manner.is_poll

    @property
    def is_anonymous(self) -> bool:
        return bool(self._manner.rows)

    @property
    def is_free_for_all(self) -> bool:
        return self._manner.until is not None

    @property
    def has_roles(self) -> bool:
        return self._table.has_roles

    @property
    def is_handless(self) -> bool:
        return self._table.is_handless

    @property
    def unknown_hands(self) -> list[str]:
        """The seats that do not see their own cards, while the others do."""
        return [seat.name for seat in self._table.seats if seat.hand.front is Sees.ALL_BUT_OWNER]

    @property
    def faces(self) -> Sequence[Face]:
        """All that the game has made so far, which is no secret."""
        return self._box.faces

    @property
    def time(self) -> tuple[float, float] | None:
        """The seconds left, and those that the ask had in all."""
        if self._asking is None or self._asking.limit is None:
            return None
        return max(0, self._asking.limit - self._ms) / 1000, self._asking.limit / 1000

    @property
    def open_offers(self) -> list[tuple[int, int, str, bool]]:
        """The viewer's offers, each with whether it has opened.

        This runs none of the pack's code.
        """
        return [(o.seat, o.number, o.offer.name, o.opens <= self._ms) for o in self._offers]

    @property
    def next_opening(self) -> int | None:
        """When the viewer's next delayed offer opens."""
        later = [o.opens for o in self._offers if o.opens > self._ms]
        return min(later) if later else None

    @property
    def held_back(self) -> tuple[int, bool] | None:
        """If the viewer is awaited but may not move yet: when they may, and whether to type."""
        offers = [each for each in self._offers if not (each.offer.aside or each.standing)]
        if not offers or any(each.opens <= self._ms for each in offers):
            return None
        return min(each.opens for each in offers), any(each.offer.text for each in offers)

    @property
    def has_no_card_to_play(self) -> bool:
        """Whether the viewer is asked for a card, and none of theirs fits."""
        offers = (each.offer for each in self._offers)
        is_asked = any(offer.cards is not None and not offer.aside for offer in offers)
        return is_asked and not any((m.card or m.cards) and not m.aside for m in self.moves)

    def will_offer(self, role: Role) -> bool:
        """Whether the viewer has a delayed offer of this kind, which has yet to open."""
        return any(each.offer.role is role and each.opens > self._ms for each in self._offers)

    def without_asides(self) -> View:
        """The same, with only the moves that the table waits for."""
        view = copy(self)
        view._offers = [each for each in self._offers if not (each.offer.aside or each.standing)]
        view._moves = None
        return view

    def order(self, faces: Sequence[Face]) -> Sequence[Face | Sequence[Face]] | None:
        """The game's order for a hand.

        The game may read a card that it has laid out, but that is not open yet. Then there is no
        order for the moment, and likewise no `summary`.
        """
        with suppress(HiddenFaceError):
            return self._table.game.shown_order(faces) if faces else None
        return None

    def summary(self, faces: Sequence[Face]) -> Text | str | None:
        with suppress(HiddenFaceError):
            frozen: Text | str | None = (
                freeze(self._table.game.shown_summary(faces)) if faces else None
            )
            return frozen
        return None

    def action(self, move_id: str, details: Details = NO_DETAILS) -> Action:
        """The action that makes one of `moves`. Raises `RefusedError`."""
        for move in self.moves:
            if move.id == move_id:
                return move.action(details)
        raise RefusedError("That move is not on offer.")

    def _seat_view(self, seat: Seat, confided: Face | None) -> SeatView:
        return SeatView(
            name=seat.name,
            score=seat.score,
            tag=freeze(seat.tag),
            cards=_Hand(self._sight, seat.hand),
            bot=seat.bot,
            away=seat.away,
            partners=tuple([partner.name for partner in seat.partners]),
            colour=player_colour(seat.index),
            note=self._box.notes.read(seat, self._seat),
            confided=confided,
        )


def _appearance(match: GameRun, seat: int) -> object:
    """All that a seat's screen shows, as a value that stays as it is."""
    view = View(match, seat)
    seats = [(each.name, each.score, each.tag, each.note, [*each.cards]) for each in view.seats]
    texts = view.prompt, view.banner, view.facts, view.about
    return seats, view.piles, texts, view.direction, view.awaited, [move.id for move in view.moves]


class _Hand(Sequence[CardView]):
    """A seat's cards, made only if they are read. Most readers just count them."""

    def __init__(self, sight: Sight, pile: Pile) -> None:
        self._sight = sight
        self._pile = pile

    def __len__(self) -> int:
        return len(self._pile.cards)

    def __iter__(self) -> Iterator[CardView]:
        return iter(self._sight.cards(self._pile))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


class Replay:
    """A position in a finished match. A step leads to the next ask that has news."""

    def __init__(self, played: Match) -> None:
        self.step = 0
        self._played = played
        self._match = played.again()
        self._stops: list[int] = []  # lengths of the journal at which something new is to be seen
        told = 0
        for length, happened in enumerate(played.journal, 1):
            self._match.feed(happened)
            entries = len(self._match.event_log)
            if isinstance(self._match.request, Asking) and entries > told:
                self._stops.append(length)
                told = entries
        self._stops.append(len(played.journal))
        self.go_to(0)

    def __len__(self) -> int:
        return len(self._stops)

    @property
    def view(self) -> View:
        return View(self._match, None, face_up=True)

    @property
    def told(self) -> int:
        """How many events there have been up to this step."""
        return len(self._match.event_log)

    def events(self, first: int) -> list[Event]:
        return self._match.event_log.heard_by(None, first)

    def go_to(self, step: int) -> None:
        self.step = max(0, min(step, len(self) - 1))
        length = self._stops[self.step]
        if length < len(self._match.journal):  # a coroutine cannot run backwards
            self._match = self._played.again()
        for happened in self._played.journal[len(self._match.journal) : length]:
            self._match.feed(happened)

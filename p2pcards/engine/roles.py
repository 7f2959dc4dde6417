"""What depends on hidden roles: who learns what of whom, and whose vote counts.

The game may not read a role, and no laptop may learn whose role mattered. So the table prepares
every case: a slot for each seat and each role that it might hold. The dealer *veils* those slots,
which leaves a face in the one whose case is true, and a blank in all others. Every seat then has
the same number of slots opened to it, and only its own laptop can tell a face from a blank.

Nothing here waits for any one laptop, so a seat that is away holds nobody up.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from p2pcards import api
from p2pcards.api import Face, Offer
from p2pcards_protocol.sealed.veil import BLANK, Veil

from .cards import Card, CardBox, cards_of
from .notes import Confidence
from .requests import AwaitingDealer, wait
from .seats import Seat, seat_of

What = Callable[[Face, Face], Face | None]


def roles_by_seat(cards: Iterable[api.Card]) -> dict[int, Card]:
    roles: dict[int, Card] = {}
    for card in cards_of(cards):
        owner = None if card.pile is None else card.pile.owner
        if owner is None or owner in roles:
            raise ValueError("each of the roles must lie in a pile of a different seat")
        roles[owner] = card
    return roles


@dataclass
class Veiling:
    """One batch of work for the dealer: it veils, then shuffles, and then opens."""

    box: CardBox
    roles: Mapping[int, Card]
    _veils: list[Veil] = field(default_factory=list)
    _shuffles: list[tuple[Sequence[int], Sequence[int]]] = field(default_factory=list)
    _confidences: list[Confidence] = field(default_factory=list)

    def cases(self, what: What) -> list[tuple[int, int, int]]:
        """For each pair of roles that learns something: their faces, and the one shown."""
        box = self.box
        cases = []
        for mine, theirs in product(list(box.faces), repeat=2):
            shown = what(mine, theirs)
            if not isinstance(shown, Face | None):
                raise TypeError(f"what is confided is a Face or None, and not {shown!r}")
            if shown:
                (number,) = box.numbers_of([shown])
                cases.append((box.numbers[mine], box.numbers[theirs], number))
        return cases

    def confide(
        self,
        cases: Sequence[tuple[int, int, int]],
        reader: int,
        their_role: int,
        about: Sequence[int],
        pick: int | None = None,
    ) -> None:
        """Prepare what a seat learns of the role in a slot. See `Confidence` for the rest."""
        role = self.roles[reader]
        contents = self.box.slots_with([shown for _mine, _theirs, shown in cases])
        slots = [
            self.veil(content, [(role.front, mine), (their_role, theirs)])
            for content, (mine, theirs, _shown) in zip(contents, cases, strict=True)
        ]
        # Where two roles are shown as one face, the place of its slot would tell them apart.
        if len({(mine, shown) for mine, _theirs, shown in cases}) < len(cases):
            slots = self.shuffle(slots)
        self._confidences.append(Confidence(reader, role.id, slots, about, pick))

    def veil(self, content: int, conditions: Sequence[tuple[int, int]]) -> int:
        (slot,) = self.box.spare_slots(1)
        self._veils.append(Veil(slot, content, conditions))
        return slot

    def shuffle(self, slots: Sequence[int]) -> list[int]:
        mixed = self.box.spare_slots(len(slots))
        if slots:
            self._shuffles.append((slots, mixed))
        return mixed

    async def carry_out(self, for_all: Sequence[int] = ()) -> None:
        """Have the dealer do it, and open `for_all` to everyone."""
        box = self.box
        if self._veils:
            box.dealer.veil(self._veils)
        if self._shuffles:
            box.dealer.shuffle(self._shuffles)
        # Whatever is opened to a seat that has left goes to the laptop that hosts the bots.
        kept = [each for each in self._confidences if not box.seats[each.reader].gone]
        private = [(slot, each.reader) for each in kept for slot in each.all_slots]
        box.dealer.open([*((slot, None) for slot in for_all), *private])
        await wait(AwaitingDealer())
        box.notes.confidences += kept


async def confide(box: CardBox, roles: Mapping[int, Card], what: What) -> None:
    veiling = Veiling(box, roles)
    cases = veiling.cases(what)
    for reader, other in product(roles, repeat=2):
        if reader != other:
            veiling.confide(cases, reader, roles[other].front, [other])
    await veiling.carry_out()


class BallotBox:
    """The ballots of one anonymous poll.

    Each of an offer's choices has a row of slots, of which a ballot is a secret copy. The first
    slot holds the choice's number. If the poll confides, a second holds the chosen seat's role.
    """

    def __init__(
        self,
        box: CardBox,
        offers: Sequence[Offer],
        roles: Mapping[int, Card],
        counts: Callable[[Face], bool] | None,
        confides: What | None,
    ) -> None:
        self._box = box
        self._offers = {seat_of(offer.seat).index: offer for offer in offers}
        self._roles = roles
        self._counts = counts
        self._confides = confides
        self._check(offers)
        self._choices: list[Any] = []  # of all the offers, so that a number gives no seat away
        for choice in (choice for offer in offers for choice in offer.choices):
            if choice not in self._choices:
                self._choices.append(choice)
        self._numbered = box.slots_with(range(len(self._choices)))
        #: For each seat, the rows of its choices.
        self.rows = {seat: [*map(self._row, o.choices)] for seat, o in self._offers.items()}

    async def count(self, ballots: Mapping[int, bytes]) -> list[Any]:
        """The choices that count, given the ballot of each seat that has cast one."""
        veiling = Veiling(self._box, self._roles)
        cases = veiling.cases(self._confides) if self._confides else []
        seats = [seat_of(choice).index for choice in self._choices] if cases else []
        votes = []
        for seat, offer in self._offers.items():
            if self._box.seats[seat].gone:
                continue
            if seat in ballots:
                pick, *role = self._take(seat, ballots[seat])
                votes += self._votes(veiling, seat, pick)
                if cases:
                    veiling.confide(cases, seat, role[0], seats, pick)
            elif offer.fallback:
                votes += self._votes(veiling, seat, self._pick_at_random(seat))
        mixed = veiling.shuffle(votes)
        await veiling.carry_out(for_all=mixed)
        numbers = map(self._box.dealer.face, mixed)
        return [self._choices[n] for n in numbers if n is not None and n != BLANK]

    def _check(self, offers: Sequence[Offer]) -> None:
        if not self._box.keeps_secrets:
            raise ValueError("an anonymous poll needs `async with table.sealed(reveal=False)`")
        if len(self._offers) < len(offers):
            raise ValueError("an anonymous poll takes one offer for each seat")
        for offer in offers:
            takes_more = offer.cards is not None or offer.text or offer.amount is not None
            has_rules = offer.only_if or offer.then or offer.delay
            if takes_more or has_rules or not offer.choices:
                raise ValueError(f"{offer.name!r} is anonymous, so it can only have `choices`")
            named = [offer.seat] if self._counts or self._confides else []
            for seat in [*named, *(offer.choices if self._confides else ())]:
                if not (isinstance(seat, Seat) and seat.index in self._roles):
                    raise ValueError(f"{seat!r} is no seat with a card among the poll's `roles`")

    def _row(self, choice: Any) -> list[int]:
        number = self._numbered[self._choices.index(choice)]
        return [number, self._roles[choice.index].front] if self._confides else [number]

    def _take(self, seat: int, ballot: bytes) -> list[int]:
        slots = self._box.spare_slots(len(self.rows[seat][0]))
        self._box.dealer.take_ballot(self.rows[seat], ballot, slots)
        return slots

    def _pick_at_random(self, seat: int) -> int:
        """Nobody knows the pick, or they could tell from the result whether it has counted."""
        numbers = [row[0] for row in self.rows[seat]]
        mixed = self._box.spare_slots(len(numbers))
        self._box.dealer.shuffle([(numbers, mixed)])
        return mixed[0]

    def _votes(self, veiling: Veiling, seat: int, pick: int) -> list[int]:
        """A copy of the pick for each role that counts. All but the seat's own become blank."""
        if self._counts is None:
            return [pick]
        role = self._roles[seat].front
        counting = [number for number, face in enumerate(self._box.faces) if self._counts(face)]
        return [veiling.veil(pick, [(role, number)]) for number in counting]

"""The dealer that nobody is: it carries out a game's orders by the steps in the settled log.

Every laptop runs one, and all go through the same states. They differ only in `face`, which
knows what was opened to this laptop's lock. A *slot* is one side of one card.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol

from ..raft import quorum
from .deal import Deal
from .group import Cipher, G, Point, add, base, named_point
from .orders import MakeKey, MixPile, OpenFaces, OpenKey, Order
from .steps import Claim, Complain, Duty, Step


class Company(Protocol):
    """Who is in the game, by the settled log."""

    @property
    def locks(self) -> Mapping[bytes, Point]:
        """The members, in seating order."""

    @property
    def present(self) -> Collection[bytes]: ...

    def driver(self, seat: int) -> bytes:
        """The member that plays a seat."""


class SealedDealer:
    slow = True

    def __init__(self, game: bytes, company: Company, unlock: int = 0) -> None:
        self.deal: Deal | None = None
        self.order: Order | None = None
        self._game = game
        self._company = company
        self._unlock, self._lock = unlock, base(unlock)
        self.step = 0
        self._jobs: deque[Iterator[Order]] = deque()
        self._points: dict[Point, int] = {}
        self._faces: dict[int, int] = {}
        self._sealed: dict[int, tuple[Cipher, Deal]] = {}
        self._readers: dict[int, Callable[[], Point]] = {}
        self._opened: set[tuple[int, Point | None]] = set()

    # The game's side

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def begin(self) -> None:
        self._start(self._make_key())

    def create(self, faces: Mapping[int, int]) -> None:
        self._faces.update(faces)
        self._points.update({named_point("face", face): face for face in faces.values()})

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        self._start(self._mix(sides))

    def open(self, openings: Sequence[tuple[int, int | None]]) -> None:
        self._start(self._open(openings))

    def end(self) -> None:
        self._start(self._open_key())

    def face(self, slot: int) -> int | None:
        if slot not in self._faces and slot in self._sealed:
            cipher, deal = self._sealed[slot]
            if deal.missing <= 0:
                self._faces[slot] = self._points[deal.read(cipher)]
            elif slot in self._readers:
                self._faces[slot] = self._points[self._readers[slot]()]
        return self._faces.get(slot)

    # The log's side

    def owing(self) -> list[bytes]:
        return self.order.owing(self._company.present) if self.order else []

    def stalled_by(self) -> list[bytes]:
        """The holders who are away, if those who are here cannot carry out the order."""
        present = self._company.present
        if not (self.order and self.deal) or any(member in present for member in self.owing()):
            return []
        return [member for member in self.deal.holders if member not in present]

    def duty(self, me: bytes) -> Duty | None:
        if not (self.order and self.deal and me in self.owing()):
            return None
        if self.deal.key and self.deal.share(me, self._unlock) is None:
            return self.deal.duty(me, self._unlock)  # which is to complain
        return self.order.duty(me, self._unlock)

    def claim(self, author: bytes, step: Step) -> Claim | None:
        if self.deal is None or author not in self.deal.holders:
            return None
        if isinstance(step, Complain) and step.step == self.deal.step:
            return self.deal.claim(author, step)
        return self.order.claim(author, step) if self.order and step.step == self.step else None

    def must_publish(self, leaver: bytes) -> bool:
        """Whether the quorum shrinks by a holder's going, so that its share must stay."""
        deal = self.deal
        if deal is None or deal.key is None or leaver not in deal.locks:
            return False
        staying = len(deal.locks) - len(deal.left) - 1
        # A share that was published for the audit is still a stayer's, so it stands in for nobody.
        bequeathed = sum(deal.numbers[member] in deal.published for member in deal.left)
        shrinks = deal.needed - bequeathed > quorum(staying)
        return shrinks and deal.numbers[leaver] not in deal.published

    def forget(self, leaver: bytes) -> None:
        """Do without a member that has left the company."""
        if self.deal:
            self.deal.left.add(leaver)
            if isinstance(self.order, MakeKey):
                self.order = self._new_deal()

    def proceed(self) -> None:
        """Go on to the first order that still needs a step."""
        while self._jobs and (self.order is None or self.order.done(self._company.present)):
            self.order = next(self._jobs[0], None)
            if self.order is None:
                self._jobs.popleft()

    # A job yields each order that it needs, and goes on when that is done.

    def _start(self, job: Iterator[Order]) -> None:
        self._jobs.append(job)
        self.proceed()

    def _next_step(self) -> int:
        self.step += 1
        return self.step

    def _new_deal(self) -> MakeKey:
        self.deal = Deal(self._game, self._next_step(), self._company.locks)
        return MakeKey(self.deal)

    def _make_key(self) -> Iterator[Order]:
        yield self._new_deal()

    def _mix(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> Iterator[Order]:
        deal = self.deal
        assert deal and deal.key
        key = deal.key.point
        before = [[self._cipher(slot, key) for slot in old] for old, _ in sides]
        yield (order := MixPile(deal, self._next_step(), key, before))
        for (_, new), after in zip(sides, order.sides, strict=True):
            self._sealed.update({slot: (c, deal) for slot, c in zip(new, after, strict=True)})

    def _cipher(self, slot: int, key: Point) -> Cipher:
        if self._is_secret(slot):
            return self._sealed[slot][0]
        face = self.face(slot)
        assert face is not None
        return G, add(named_point("face", face), key)

    def _is_secret(self, slot: int) -> bool:
        return slot in self._sealed and self._sealed[slot][1] is self.deal

    def _open(self, openings: Sequence[tuple[int, int | None]]) -> Iterator[Order]:
        locks, driver = self._company.locks, self._company.driver
        asked = [(slot, seat) for slot, seat in openings if self._is_secret(slot)]
        to = [(slot, None if seat is None else locks[driver(seat)]) for slot, seat in asked]
        new = [opening for opening in dict.fromkeys(to) if opening not in self._opened]
        if not (new and self.deal):
            return
        self._opened.update(new)
        wanted = [(self._sealed[slot][0], lock) for slot, lock in new]
        yield (order := OpenFaces(self.deal, self._next_step(), wanted))
        opened = order.opened
        for index, (slot, lock) in enumerate(new):
            if lock in (None, self._lock):
                self._readers[slot] = partial(opened.face, index, self._unlock)

    def _open_key(self) -> Iterator[Order]:
        if self.deal:
            yield OpenKey(self.deal, self._next_step())
        self.deal = None
        self._readers.clear()
        self._opened.clear()

"""The dealer of a game on several laptops. No one laptop deals: each takes steps in the log.

The game gives orders: begin a deal, shuffle, open some faces, end the deal. They queue up. Each is
a generator that yields the tasks it needs, and goes on when the log has completed one.

Every laptop runs a dealer, and all go through the same states. They differ only in `face`, which
knows what was opened to this laptop's card key. A *slot* is one side of one card.

A secret poll has a key of its own, which is made as a deal's key is. It cannot share the deal's
key, because that is published for the audit. Anyone could then read an answer that came too late to
count.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Protocol

from ..wire import WireError, digest
from . import ballot
from .deal import Deal
from .group import Cipher, G, Point, add, base, named_point
from .memo import Memo
from .opening import OpenedBatch
from .steps import Complain, Mix, OwedStep, Step, StepEffect
from .tasks import MakeKey, MixPile, OpenFaces, OpenKey, Task, VeilFaces
from .veil import BLANK, Veil, gap_of


class Membership(Protocol):
    """Who is in the game, by the settled log."""

    @property
    def holders(self) -> Mapping[bytes, Point]:
        """The members who get a share of the next key, with their card keys."""

    @property
    def present(self) -> Collection[bytes]: ...

    def card_key_for(self, seat: int) -> Point:
        """The card key of the laptop that plays a seat."""


class SealedDealer:
    """The orders that wait, the task in hand, and every slot's ciphertext."""

    slow = True

    def __init__(
        self, game: bytes, membership: Membership, card_secret: int = 0, memo: Memo | None = None
    ) -> None:
        self.memo = memo or Memo()
        self.deal: Deal | None = None
        self.poll: Deal | None = None  #: Holds the key of the secret poll that is going on.
        self.answers: list[Point] | None = None  #: What was in its seals, once they are opened.
        self.task: Task | None = None
        self.last_helpers: list[bytes] = []  #: Those whose parts opened the latest cards.
        self._game = game
        self._membership = membership
        self._card_secret = card_secret
        self._card_key = base(card_secret)
        self.step = 0
        self._orders: deque[Iterator[Task]] = deque()
        self._points: dict[Point, int] = {}
        self._faces: dict[int, int] = {}
        self._sealed: dict[int, tuple[Cipher, Deal]] = {}
        self._readers: dict[int, Callable[[], Point]] = {}
        self._opened: set[tuple[int, Point | None]] = set()
        self._boxes: dict[tuple[int, Point | None], tuple[OpenedBatch, int]] = {}

    # The game's side

    @property
    def busy(self) -> bool:
        return bool(self._orders)

    def begin(self, *, secret: bool) -> None:
        self._start(self._make_key(partial(self._new_deal, secret)))

    def create(self, faces: Mapping[int, int]) -> None:
        self._faces.update(faces)
        self._points.update({named_point("face", face): face for face in faces.values()})

    def shuffle(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> None:
        self._start(self._mix(sides))

    def veil(self, veils: Sequence[Veil]) -> None:
        self._start(self._veil(veils))

    def take_ballot(self, rows: Sequence[Sequence[int]], data: bytes, slots: Sequence[int]) -> None:
        assert self.deal
        for slot, cipher in zip(slots, ballot.row_of(data, len(slots)), strict=True):
            self._sealed[slot] = (cipher, self.deal)

    def open(self, openings: Sequence[tuple[int, int | None]]) -> None:
        self._start(self._open(openings))

    def end(self) -> None:
        self._start(self._open_key())

    def begin_poll(self) -> None:
        self._start(self._make_key(self._new_poll))

    def open_answers(self, seals: Sequence[Cipher]) -> None:
        self._start(self._open_answers(seals))

    def end_poll(self) -> None:
        self.poll = self.answers = None

    def face(self, slot: int) -> int | None:
        if slot not in self._faces and slot in self._sealed:
            cipher, deal = self._sealed[slot]
            read = partial(deal.read, cipher) if deal.missing <= 0 else self._readers.get(slot)
            if read is None:
                return None
            if slot not in self.memo.faces and (point := read()) in self._points:
                self.memo.note_face(slot, self._points[point])
            self._faces[slot] = self.memo.faces.get(slot, BLANK)
        return self._faces.get(slot)

    # Showing a card

    def prove(self, slot: int, face: int, random: Random) -> bytes:
        """The proof of a face that was opened to this laptop alone."""
        if (slot, self._card_key) not in self._boxes:
            return b""
        batch, index = self._boxes[slot, self._card_key]
        return batch.prove(index, named_point("face", face), self._card_secret, random)

    def is_proven(self, slot: int, face: int, card_key: Point, proof: bytes) -> bool:
        if (slot, card_key) not in self._boxes:
            return False
        claim = digest("shown", slot, face, card_key, proof)[:16]
        if claim not in self.memo.proofs:
            batch, index = self._boxes[slot, card_key]
            try:
                batch.check(index, named_point("face", face), proof)
            except WireError:
                return False
            self.memo.note_proof(claim)
        return True

    # Ballots. Each choice has a row of slots.

    def cast_ballot(
        self, context: bytes, rows: Sequence[Sequence[int]], chosen: int, random: Random
    ) -> bytes:
        return ballot.cast(context, self._key, self._sealed_rows(rows), chosen, random)

    def check_ballot(self, context: bytes, rows: Sequence[Sequence[int]], data: bytes) -> None:
        """Raises `WireError`."""
        ballot.check(context, self._key, self._sealed_rows(rows), data)

    def _sealed_rows(self, rows: Sequence[Sequence[int]]) -> list[ballot.Row]:
        return [[self._cipher(slot) for slot in row] for row in rows]

    # The log's side

    @property
    def deals(self) -> list[Deal]:
        """Those whose keys are in use: the cards' and the poll's."""
        return [deal for deal in (self.deal, self.poll) if deal]

    @property
    def culprits(self) -> list[bytes]:
        return [culprit for deal in self.deals for culprit in deal.culprits]

    def owing(self) -> list[bytes]:
        return self.task.owing(self._membership.present) if self.task else []

    @property
    def is_stuck(self) -> bool:
        """Whether those who are here cannot finish the task."""
        present = self._membership.present
        return self.task is not None and not any(member in present for member in self.owing())

    def owed_step(self, me: bytes) -> OwedStep | None:
        if not (self.task and me in self.owing()):
            return None
        deal = self.task.deal
        if deal.key and deal.share(me, self._card_secret) is None:
            if deal.heir:
                return None  # the leaver boxed a false share, and there is nobody to complain to
            # We were dealt a false share while we were away, so all we can do is complain.
            return deal.owed_step(me, self._card_secret)
        return self.task.owed_step(me, self._card_secret)

    def owed_after(self, author: bytes, step: Step, me: bytes) -> OwedStep | None:
        """The slow step that this laptop will owe, if one that is being checked proves true."""
        if isinstance(self.task, MixPile) and isinstance(step, Mix):
            return self.task.owed_after(author, step, me, self._membership.present)
        return None

    def effect_of(self, author: bytes, step: Step) -> StepEffect | None:
        for deal in self.deals:
            if isinstance(step, Complain) and step.step == deal.step and author in deal.holders:
                return deal.effect_of(author, step)
        if self.task and step.step == self.step and author in self.task.deal.holders:
            return self.task.effect_of(author, step)
        return None

    def forget(self, leaver: bytes) -> None:
        """Do without a member that has left the membership."""
        for deal in (deal for deal in self.deals if leaver in deal.card_keys):
            deal.left.add(leaver)
            is_in_hand = self.task is not None and self.task.deal is deal
            if is_in_hand and isinstance(self.task, MakeKey):
                self.task = (
                    self._new_poll() if deal is self.poll else self._new_deal(deal.is_secret)
                )
            elif deal.pass_to_heir() and is_in_hand:
                self._restart_task()

    def _restart_task(self) -> None:
        """Start over once an heir has the whole key. Work done with single shares is of no use."""
        if isinstance(self.task, OpenFaces):
            self.task.parts.clear()
        if isinstance(self.task, OpenFaces | OpenKey):
            self.task.step = self._next_step()

    def proceed(self) -> None:
        """Go on to the first task that still needs a step."""
        while self._orders and (self.task is None or self.task.done(self._membership.present)):
            self.task = next(self._orders[0], None)
            if self.task is None:
                self._orders.popleft()

    # The orders

    def _start(self, order: Iterator[Task]) -> None:
        self._orders.append(order)
        self.proceed()

    def _next_step(self) -> int:
        self.step += 1
        return self.step

    def _new_deal(self, secret: bool) -> MakeKey:
        self.deal = Deal(self._game, self._next_step(), self._membership.holders, secret=secret)
        return MakeKey(self.deal)

    def _new_poll(self) -> MakeKey:
        self.poll = Deal(self._game, self._next_step(), self._membership.holders, secret=True)
        return MakeKey(self.poll)

    def _make_key(self, begin: Callable[[], MakeKey]) -> Iterator[Task]:
        """The key is begun only when this order's turn comes, with the holders of that moment."""
        yield begin()

    def _open_answers(self, seals: Sequence[Cipher]) -> Iterator[Task]:
        assert self.poll
        task = OpenFaces(self.poll, self._next_step(), [(seal, None) for seal in seals])
        yield task
        opened = task.opened
        self.answers = [opened.face(index, 0) for index in range(len(seals))]

    def _mix(self, sides: Sequence[tuple[Sequence[int], Sequence[int]]]) -> Iterator[Task]:
        deal = self.deal
        assert deal
        before = [[self._cipher(slot) for slot in old] for old, _ in sides]
        task = MixPile(deal, self._next_step(), self._key, before)
        yield task
        for (_, new), after in zip(sides, task.sides, strict=True):
            self._sealed.update({slot: (c, deal) for slot, c in zip(new, after, strict=True)})

    def _veil(self, veils: Sequence[Veil]) -> Iterator[Task]:
        deal = self.deal
        assert deal
        gaps = [
            gap_of([(self._cipher(slot), named_point("face", face)) for slot, face in conditions])
            for _slot, _content, conditions in veils
        ]
        contents = [self._cipher(veil.content) for veil in veils]
        task = VeilFaces(deal, self._next_step(), contents, gaps)
        yield task
        for veil, cipher in zip(veils, task.faces, strict=True):
            self._sealed[veil.slot] = (cipher, deal)

    @property
    def _key(self) -> Point:
        assert self.deal and self.deal.key
        return self.deal.key.point

    def _cipher(self, slot: int) -> Cipher:
        if self._is_secret(slot):
            return self._sealed[slot][0]
        face = self.face(slot)
        assert face is not None
        return G, add(named_point("face", face), self._key)

    def _is_secret(self, slot: int) -> bool:
        return slot in self._sealed and self._sealed[slot][1] is self.deal

    def _open(self, openings: Sequence[tuple[int, int | None]]) -> Iterator[Task]:
        card_key_for = self._membership.card_key_for
        asked = [(slot, seat) for slot, seat in openings if self._is_secret(slot)]
        to = [(slot, None if seat is None else card_key_for(seat)) for slot, seat in asked]
        new = [opening for opening in dict.fromkeys(to) if opening not in self._opened]
        if not (new and self.deal):
            return
        self._opened.update(new)
        wanted = [(self._sealed[slot][0], card_key) for slot, card_key in new]
        task = OpenFaces(self.deal, self._next_step(), wanted)
        yield task
        self.last_helpers = task.helpers
        opened = task.opened
        for index, (slot, card_key) in enumerate(new):
            if card_key:
                self._boxes[slot, card_key] = (opened, index)
            if card_key in (None, self._card_key):
                self._readers[slot] = partial(opened.face, index, self._card_secret)

    def _open_key(self) -> Iterator[Task]:
        if self.deal and not self.deal.is_secret:
            yield OpenKey(self.deal, self._next_step())
        self.deal = None
        self._readers.clear()
        self._opened.clear()
        self._boxes.clear()

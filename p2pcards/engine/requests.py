"""What a game can be waiting for."""

import types
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from p2pcards.api import Face, Offer, Text, WordList

from .cards import Card, Pile, cards_of
from .inputs import Moved
from .seats import Seat


class Manner(Struct, frozen=True):
    """How an ask differs from an ordinary turn."""

    count_in: bool = False
    is_poll: bool = False
    secret: bool = False  #: The moves must come in envelopes.
    #: In an anonymous poll: for each seat, the rows of slots among which its ballot chooses.
    rows: Mapping[int, Sequence[Sequence[int]]] = {}
    until: Callable[[], object] | None = None  #: What ends a free-for-all.


ORDINARY = Manner()


class OpenOffer(Struct, frozen=True):
    """An offer as one ask presents it."""

    offer: Offer
    seat: int
    number: int  #: As in `Action.offer`.
    opens: int  #: Milliseconds into the ask. Negative if a standing offer opened before it.
    #: Which of the asks that share a number first made this offer. In a free-for-all, each move
    #: begins a new call.
    call: int = 0
    secret: bool = False  #: The move must come in an envelope.
    lasting: bool = False  #: It belongs to a free-for-all.

    @property
    def standing(self) -> bool:
        return self.number < 0

    @property
    def takes_card(self) -> bool:
        offer = self.offer
        if offer.cards is None:
            return False
        return not offer.only_if or bool(
            offer.when or offer.legal or offer.matches or offer.count or offer.face_down
        )

    @property
    def count(self) -> range | None:
        count = self.offer.count
        return range(count, count + 1) if isinstance(count, int) else count

    @property
    def is_audited(self) -> bool:
        """Whether a condition is about faces that the move does not show."""
        offer = self.offer
        is_on_hidden_picks = offer.face_down and (offer.together or offer.matches)
        return bool(offer.only_if or offer.legal or is_on_hidden_picks)

    @property
    def cards(self) -> Sequence[Card]:
        cards = self.offer.cards
        return cards.cards if type(cards) is Pile else cards_of(cards or ())

    @property
    def covers(self) -> tuple[int, ...]:
        """Names what the mover checked this offer's condition on: the cards' slots, and `call`.

        A move carries this. If it has changed by the time that the move arrives, the move is
        refused. Otherwise the audit would check it on other cards, and blame an honest player.
        """
        if not self.is_audited:
            return ()
        slots = tuple([card.front for card in self.cards])
        return (*slots, self.call) if self.call else slots

    def choice(self, number: int | None) -> Any:
        return None if number is None else self.offer.choices[number]

    def amounts(self, choice: int | None) -> range | None:
        """The numbers that go with a choice, which is given by its own number."""
        amount = self.offer.amount
        return amount(self.choice(choice)) if callable(amount) else amount

    def choice_numbers(self) -> Sequence[int]:
        """Those of the choices on offer. Seats that have left are dropped, unless that is all."""
        choices = self.offer.choices
        numbers: Sequence[int] = range(len(choices))
        if callable(self.offer.amount):
            numbers = [number for number in numbers if self.amounts(number)]
        if Seat not in map(type, choices):
            return numbers
        gone = [n for n, each in enumerate(choices) if type(each) is Seat and each.gone]
        return [number for number in numbers if number not in gone] or numbers


class Asking(Struct, frozen=True):
    """The game needs a move. `awaited` are the seats whose offers are not aside."""

    number: int
    offers: Sequence[OpenOffer]
    awaited: Sequence[int]
    limit: int | None  #: Milliseconds into the ask.
    prompt: Text | str
    manner: Manner = ORDINARY

    @property
    def waits_for_absent_people(self) -> bool:
        """Whether this is the wait before a deal, in which nobody has a move."""
        return bool(self.awaited) and not self.offers


class Telling(Struct, frozen=True):
    """The game needs a seat's laptop to give `length` yes-or-no answers about hidden cards."""

    seat: int
    cards: Sequence[Card]
    question: Callable[[Sequence[Face]], tuple[bool, ...]]
    length: int
    even_if_absent: bool = False  #: Then the laptop that acts for the seat answers.


class TakenOffer(Struct, frozen=True):
    """A move that counts and has yet to be carried out, with the ask as it then stood."""

    asking: Asking
    moved: Moved
    seconds: float


class Opening(Struct, frozen=True):
    """The game needs what is in the envelopes of a secret poll, by seat."""

    envelopes: dict[int, TakenOffer]


class Choosing(Struct, frozen=True):
    """The game needs a laptop that can see a seat's cards to make a legal move for it.

    The first offer that allows a move is taken. If it allows several, the random `lot` picks one.
    """

    seat: int
    asking: Asking
    lot: int


class Consulting(Struct, frozen=True):
    """The game needs every laptop to answer from its word lists."""

    question: Callable[[Sequence[WordList]], Iterable[str]]


class AwaitingDealer(Struct, frozen=True):
    """The game needs the dealer to finish its orders."""


class Seating(Struct, frozen=True):
    """A deal begins, so latecomers may sit down."""

    room: int  #: For how many latecomers.
    only_asking: bool = False  #: The game wants to know who would sit down, but nobody does yet.


class Auditing(Struct, frozen=True):
    """A deal has ended, and the game needs to know whether anyone cheated."""


Request = Asking | Telling | Opening | Choosing | Consulting | AwaitingDealer | Seating | Auditing


def begins_deal(request: Request | None) -> bool:
    return isinstance(request, Seating) and not request.only_asking


@types.coroutine
def wait(request: Request) -> Generator[Request, Any, Any]:
    """Suspend the game until the request is answered. None means that a seat changed."""
    return (yield request)

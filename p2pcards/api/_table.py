"""The table, as a game sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol, TypeVar

from ._cards import Card, Colour, Face, Peek, Pile, Seat, Sees
from ._hooks import WordList
from ._offers import Move, Offer
from ._text import Text

_T = TypeVar("_T")
_PLAYER_TINTS = {
    "coral": "#ff8a65",
    "sky": "#64b5f6",
    "rose": "#f48fb1",
    "lime": "#aed581",
    "lilac": "#b39ddb",
    "gold": "#ffd54f",
    "aqua": "#4dd0e1",
    "sand": "#d7b8a0",
    "mint": "#80e0b0",
    "silver": "#b0bec5",
}
_PLAYER_COLOURS = tuple(Colour(name, tint) for name, tint in _PLAYER_TINTS.items())


def player_colour(place: int) -> Colour:
    """The colour of the seat that was taken in this place, from 0. Black reads well on each."""
    return _PLAYER_COLOURS[place % len(_PLAYER_COLOURS)]


class Timer(Protocol):
    """A time limit for several asks. Asks in a row that share a timer count as one race."""

    seconds: float | None

    @property
    def elapsed(self) -> float:
        """The time used so far."""


class Standing(Protocol):
    """Offers that join every ask."""

    def close(self) -> None:
        """Withdraw them."""


class Mood(Enum):
    """Whether a moment is good or bad news for the seat that it is about."""

    GOOD = "good"
    BAD = "bad"


@dataclass(frozen=True, slots=True)
class Banner:
    """An announcement in the middle of the table. `word` is shown as it is, spelt out."""

    above: Text | str
    word: str = ""
    below: Text | str = ""
    #: A small table, such as a round's scores. Its texts are shown as they are, like `word`.
    rows: Sequence[Sequence[Text | Seat | str | int]] = ()
    mood: Mood | None = None  #: Colours `word` as a right or a wrong answer.


class Table(Protocol):
    """All that a game can do. Every laptop runs the same calls and gets the same answers."""

    direction: int  #: 1 for clockwise, -1 against it.
    dark: bool  #: Draw the table dark.
    facts: Sequence[Text | str]  #: A few words each, for the title bar.
    banner: Banner | None
    typing: bool  #: Pages keep their answer box open, so that a phone's keyboard is up in time.
    about: Mapping[str, object]  #: Facts for bots and scripts.

    @property
    def seats(self) -> Sequence[Seat]:
        """The seats still in the game, clockwise from the one that opened the table."""

    @property
    def options(self) -> Mapping[str, Any]:
        """The value of every option."""

    @property
    def version(self) -> int:
        """The version of the game's rules to play by: `Game.version`, or an older game's."""

    @property
    def carried(self) -> Mapping[str, Any]:
        """What `Game.carry_over` gave, if this game goes on from one that lost a deal."""

    @property
    def stopping(self) -> bool:
        """Whether the players agreed to stop after this round."""

    def pile(
        self,
        label: str | None = None,
        *,
        front: Sees = Sees.NOBODY,
        back: Sees = Sees.NOBODY,
        large: bool = False,
        spread: bool | None = None,
        columns: int = 0,
        owner: Seat | None = None,
        gaps: bool = False,
        aside: bool = False,
    ) -> Pile:
        """Make an empty pile, in the middle or at its owner's seat. It is drawn if it has a label.

        A spread pile shows every card: in a row, or in a grid of `columns`. A pile is spread by
        default if it has columns, or if all see all its fronts. In a grid with `gaps`, a card keeps
        its place when others leave, and a new one fills the first gap. A pile that is `aside` is
        for looking things up, as the last trick is, and takes no room from the game.
        """

    def team(self, *seats: Seat) -> None:
        """Make seats partners. From now on they share the first one's score, and so their wins."""

    def invariant(self, check: Callable[[Peek], object]) -> None:
        """Add a function that asserts what holds at every ask, and when `play` has returned.

        `pack check` runs it, and a real table never does. It may `peek` at hidden cards, and must
        change nothing.
        """

    def say(self, kind: str, seat: Seat | None = None, /, **args: object) -> None:
        """Tell everyone what happened. `kind` is a message id, in which `{seat}` is the actor."""

    def announce(self, mood: Mood, kind: str, seat: Seat | None = None, /, **args: object) -> None:
        """As `say`, for a moment that is worth a banner and a sound. The game does not wait."""

    def feat(self, size: float, kind: str, seat: Seat | None = None, /, **args: object) -> None:
        """Note something for the recap after the game, which tells the largest of each kind."""

    def whisper(self, seat: Seat, kind: str, /, **args: object) -> None:
        """Tell one seat. The arguments may hold cards that it was shown."""

    def note(self, on: Card | Seat, note: Text | str | None, *, to: Seat | None = None) -> None:
        """Keep a few words in sight on a card or a seat, for all or for one. None removes them.

        A card loses its note when it goes to another pile. Every laptop knows every note.
        """

    def mark(self, *cards: Card, to: Seat | None = None) -> None:
        """Make these the cards that stand out, for all or for one seat.

        Each does so until the next such call, or until it goes to another pile.
        """

    def conclude(self, winners: Iterable[Seat], why: Text | str = "") -> None:
        """Say who has won, in place of `Game.winners`, and why. It may be all, or nobody."""

    def pick(self, among: Sequence[_T]) -> _T:
        """Choose at random, alike on every laptop. It is no secret: for those, shuffle cards."""

    def paced(self, seconds: float) -> float:
        """Scale a pause by the table's pace. Time to think is never scaled."""

    def timer(self, seconds: float | None = None) -> Timer:
        """Make a timer for several asks."""

    def stand(self, *offers: Offer) -> Standing:
        """Add offers to every ask until they are closed. Taking one does not end the ask."""

    async def ask(
        self, *offers: Offer, prompt: Text | str = "", within: Timer | float | None = None
    ) -> Move | None:
        """Wait for the first valid move, run its `then` and return it.

        If time runs out, or all the seats waited for are absent, the first fallback offer is
        made instead. Without one, the result is None.
        """

    async def poll(
        self,
        *offers: Offer,
        prompt: Text | str = "",
        within: float | None = None,
        secret: bool = False,
        hurry: float | None = None,
    ) -> dict[Seat, Move]:
        """Take one move from each seat that is asked, as in a vote.

        Other laptops get each move as it is made. In a `secret` poll, no move is known and no
        `then` runs until all the moves are in. Once a seat has moved with no field left blank, the
        others have at most `hurry` seconds more.
        """

    async def anonymous_poll(
        self,
        *offers: Offer,
        prompt: Text | str = "",
        within: float | None = None,
        roles: Iterable[Card] = (),
        counts: Callable[[Face], bool] | None = None,
        confides: Callable[[Face, Face], Face | None] | None = None,
    ) -> list[Any]:
        """Have each seat pick one of its offer's `choices`, and return those in a random order.

        No laptop ever learns who picked what, so this needs `sealed(reveal=False)`. A seat that
        does not answer picks at random if its offer is a fallback. With `roles`, as for `confide`,
        only the picks of those whose role `counts` are returned. `confides` is then `confide`
        between each seat and the seat that it picked.
        """

    async def free_for_all(
        self,
        *offers: Offer,
        until: Callable[[], object],
        prompt: Text | str = "",
        within: Timer | float | None = None,
    ) -> None:
        """Keep offers open, and run each move's `then`, until `until()` is true or time runs out.

        Moves do not cancel each other: one counts if `when` and `matches` still allow it once all
        earlier moves are made. So here those two may look at the table. Nor does play wait while a
        card is dealt to a seat.
        """

    async def pause(self, seconds: float, *, count_in: bool = False) -> None:
        """Let the players look. A count-in counts down on every screen."""

    async def reveal(self, *cards: Card, to: Seat | None = None) -> None:
        """Open the cards' fronts to everyone, the game included, or to one seat.

        They are drawn face up until they go to another pile. Whatever the piles show is opened
        too, as it is before every ask.
        """

    def conceal(self, *cards: Card) -> None:
        """Turn revealed cards down again. Nobody forgets them."""

    async def confide(
        self, roles: Iterable[Card], what: Callable[[Face, Face], Face | None]
    ) -> None:
        """Let seats learn of each other by their hidden cards, with no laptop learning who did.

        `roles` has one card for each seat that takes part, which lies in a pile of that seat.
        `what(mine, theirs)` is the face that the holder of one role is shown at the seat of
        another, or None. They see it for as long as they hold their role, in this deal.
        """

    async def tell(
        self,
        seat: Seat,
        cards: Iterable[Card],
        question: Callable[[Sequence[Face]], bool],
        *,
        if_away: bool | None = False,
    ) -> bool:
        """Have a seat's laptop answer a question about hidden cards. The audit checks it.

        With `if_away=None`, the laptop that acts for an absent seat answers in its place. On
        cards that are `Sees.ALL_BUT_OWNER`, any seat that is there and sees them answers.
        """

    async def find(
        self, seat: Seat, cards: Iterable[Card], when: Callable[[Face], bool]
    ) -> list[Card]:
        """Have a seat's laptop point out which cards match. An absent seat points out none."""

    async def consult(
        self,
        question: Callable[[Sequence[WordList]], Iterable[str]],
        *,
        besides: Seat | None = None,
    ) -> list[tuple[str, ...]]:
        """Have every present laptop answer from its own word lists, in seating order.

        If `besides` is given, that player's own laptop is left out, so it cannot judge its owner.
        """

    def suggest_word(self, language: str, category: str, word: str) -> None:
        """Offer a word for the players' own lists when the game is over."""

    async def has_latecomers(self) -> bool:
        """Whether anyone would sit down if a deal began now."""

    def sealed(self, *, reveal: bool = True) -> AbstractAsyncContextManager[None]:
        """Wrap one deal in `async with`: it waits for absent players, and seats latecomers.

        The deal ends in an audit, which opens every card to check that nobody lied. A game that
        never calls this is one deal. With `reveal=False` there is no audit: hidden cards stay
        hidden for ever, all cards are put away at the end, and no condition or question may be
        about hidden cards.
        """

"""All that one person may see at one moment. Nothing here changes, or leads back to anything live.

A `Text` in a view is the game's message. Every other `Text` is one of the client's own sentences.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from p2pcards.api import Banner, CardView, Colour, Level, Option, PileView, Role, SeatView, Text
from p2pcards.api._players import player_colour
from p2pcards.errors import UserError

OptionValue = bool | int | str

_STRIDES = (5, 10, 50, 100, 500, 1000, 10_000, 100_000, 1_000_000)


class GameInfo(Struct, frozen=True):
    """An installed game, with its house rules."""

    id: str
    title: str
    players: range
    options: tuple[Option, ...]
    texts: Mapping[str, Mapping[str, str]]
    keys: Mapping[str, str]


class MoveSnapshot(Struct, frozen=True):
    """A `p2pcards.api.MoveView`."""

    id: str
    name: str
    label: Text
    role: Role | None
    card: CardView | None
    choice: Any
    text: bool
    aside: bool
    hint: Text | str | None
    cards: tuple[CardView, ...] = ()
    count: range | None = None
    amount: range | None = None
    fields: tuple[str, ...] = ()
    #: The ids of each legal selection; None if any will do, or if there are too many to list.
    selections: tuple[frozenset[int], ...] | None = None

    @property
    def stride(self) -> int:
        """By how much one key or tap changes the amount."""
        amount = self.amount or range(1)
        return amount.step * max((n for n in _STRIDES if 50 * n <= len(amount)), default=1)

    def accepts(self, marked: Set[int]) -> bool:
        """Whether these cards make the move, as far as a screen can tell."""
        if self.selections is not None:
            return marked in self.selections
        return len(marked) in (self.count or ()) and self.could_accept(marked)

    def could_accept(self, marked: Set[int]) -> bool:
        """The same, if more cards may still be added."""
        if self.selections is not None:
            return any(marked <= selection for selection in self.selections)
        is_few_enough = self.count is not None and len(marked) <= self.count[-1]
        return is_few_enough and marked <= {card.id for card in self.cards}


class ViewSnapshot(Struct, frozen=True):
    """A `p2pcards.api.View`, and what only screens need. `moves` can be made right now."""

    me: str | None = None
    hand: tuple[CardView, ...] = ()
    seats: tuple[SeatView, ...] = ()
    piles: tuple[PileView, ...] = ()
    moves: tuple[MoveSnapshot, ...] = ()
    awaited: tuple[str, ...] = ()
    prompt: Text | str = ""
    direction: int = 1
    banner: Banner | None = None
    about: Mapping[str, Any] = {}
    options: Mapping[str, Any] = {}

    ask: int = 0  #: Its number. A race keeps one.
    sorted_hand: tuple[CardView, ...] = ()
    summary: Text | str | None = None  #: Of the hand.
    dark: bool = False
    typing: bool = False
    facts: tuple[Text | str, ...] = ()
    count_in: bool = False
    time: tuple[float, float] | None = None  #: The seconds left, and those that the ask had.
    opens_at: int | None = None  #: The milliseconds into the ask until which others have a start.
    will_type: bool = False  #: What this person may do then takes words.

    @property
    def shown_moves(self) -> list[MoveSnapshot]:
        """The moves to list. Calls and catches have keys, since a list would give a catch away."""
        calls = (Role.SHOUT, Role.CATCH)
        return [move for move in self.moves if not (move.aside and move.role in calls)]

    @property
    def has_hands(self) -> bool:
        """Whether it is a game of hands, and not one of words or of a race's large piles."""
        has_piles = bool(self.piles) and not any(pile.large for pile in self.piles)
        return has_piles or any(seat.cards for seat in self.seats)

    @property
    def loose_cards(self) -> list[CardView]:
        """Cards to pick several of, which no hand or pile shows. They are drawn with the hand."""
        drawn = {card.id for card in self.hand} | {c.id for pile in self.piles for c in pile.cards}
        offered = {card.id: card for move in self.moves for card in move.cards}
        return [card for card in offered.values() if card.id not in drawn]

    @property
    def partners(self) -> Sequence[str]:
        return next((seat.partners for seat in self.seats if seat.name == self.me), ())

    @property
    def my_turn(self) -> bool:
        return any(not move.aside for move in self.moves)

    @property
    def takes_hints(self) -> bool:
        """Whether this person has something to decide, for which a hint is worth offering."""
        has_choice = any(not move.aside and move.role is not Role.GO for move in self.moves)
        return has_choice and self.has_hands and not (self.is_vote or self.is_shouting)

    @property
    def is_shouting(self) -> bool:
        return any(move.role is Role.SHOUT and not move.aside for move in self.moves)

    @property
    def is_vote(self) -> bool:
        return {Role.YES, Role.NO} <= {move.role for move in self.moves if not move.text}

    @property
    def is_race(self) -> bool:
        """Whether this person can shout, or others are asked for a quick move at the same time."""
        is_calm = any(m.count or m.amount or m.fields or m.role is Role.GO for m in self.moves)
        return self.is_shouting or self.is_vote or (len(self.awaited) > 1 and not is_calm)


class RaceTime(Struct, frozen=True):
    """This laptop's race clock, from which a page sets its own."""

    ask: int
    ms: int
    is_running: bool
    owed: int | None  #: The table waits until this guest's screen has shown the ask for so long.


class Advice(Struct, frozen=True):
    """A hint or a reminder, with the move and the cards that it points at."""

    sentence: Text
    move: str = ""
    cards: tuple[int, ...] = ()


class Action(Struct, frozen=True):
    """Something that a person can do besides a move. `do` and `text` go to `Commands.do`."""

    label: Text
    do: str
    text: str = ""


@dataclass(frozen=True)
class OpenMotion:
    """A suggestion that has not carried yet."""

    kind: str  #: With the target, what to send to `Commands.do` to agree.
    target: str  #: A name, or empty.
    sentence: Text = field(compare=False)
    needs_my_vote: bool = field(compare=False)


class OpenKnock(Struct, frozen=True):
    """Someone who asks to be let in. The commands `admit` and `refuse` take the name."""

    name: str
    sentence: Text


class Question(Struct, frozen=True):
    """What the table asks of a person apart from a move. The first answer is the likeliest."""

    sentence: Text
    detail: Text | None
    answers: tuple[Action, ...]
    decline: Action | None = None  #: If the others have to be told of a no.
    blocks: bool = False  #: Nothing can be played meanwhile.


class HoldUp(Struct, frozen=True):
    """Why the game is not going on, and how far along that is."""

    kind: Literal["stalled", "slow", "catching-up", "paused", "lent", "absent", "dealing"]
    sentence: Text
    progress: float | None = None
    detail: Text | None = None  #: What the person can do about it.
    names: tuple[str, ...] = ()  #: Of the laptops or the people that hold it up.


class Outcome(Struct, frozen=True):
    """How a game ended."""

    scores: Mapping[str, int]
    winners: tuple[str, ...]
    headline: Text
    digest: str
    file: str
    words: tuple[str, ...]  #: That were voted in, and can be kept.
    failed: bool  #: Whether the pack's error ended it.
    recap: tuple[Text, ...] = ()  #: The game's own messages.

    @property
    def ranking(self) -> list[tuple[str, int]]:
        """Names and scores, from the winners on. In some games the lowest score wins."""
        best = [score for name, score in self.scores.items() if name in self.winners]
        low_wins = bool(best) and max(best) < max(self.scores.values())
        by_score = sorted(self.scores.items(), key=lambda item: item[1] if low_wins else -item[1])
        return sorted(by_score, key=lambda item: item[0] not in self.winners)


class GameSnapshot(Struct, frozen=True):
    """The current game, or the last one."""

    id: bytes
    info: GameInfo
    view: ViewSnapshot
    clock: RaceTime
    names: tuple[str, ...]  #: Of all seats that the game has had. A name's place never changes.
    vacant: tuple[str, ...]  #: The seats that their players could take from another device.
    guests: tuple[str, ...]  #: The seats that are played in browsers through this laptop.
    seated: bool
    is_last_person: bool  #: The game would end if this person left.
    auto: bool  #: A bot plays this seat, by the person's own wish.
    draft: Mapping[str, str]  #: What this person has typed into the form on offer.
    sending: bool  #: One of this person's moves has yet to be applied.
    catch_is_locked: bool
    may_go_on: bool  #: The game is stalled, and this person has yet to say that it should go on.
    hold_up: HoldUp | None
    waiting: tuple[Text, ...]  #: What to say when it is not this person's turn.
    motions: tuple[OpenMotion, ...]
    actions: tuple[Action, ...]
    question: Question | None
    droppable: tuple[str, ...]
    outcome: Outcome | None
    advice: Advice | None = None
    is_practice: bool = False

    def colour_of(self, name: str) -> Colour:
        return player_colour(self.names.index(name))

    @property
    def is_my_turn(self) -> bool:
        """Whether to call on the person to move. No move would count while others hold it up."""
        is_held_up = self.hold_up is not None and self.hold_up.kind in ("stalled", "slow")
        return self.view.my_turn and not is_held_up

    @property
    def stall(self) -> HoldUp | None:
        return self.hold_up if self.hold_up and self.hold_up.kind == "stalled" else None


class PersonSnapshot(Struct, frozen=True):
    """Someone in the waiting room."""

    name: str
    readiness: Text
    plays: bool
    is_me: bool


class BotSnapshot(Struct, frozen=True):
    """A bot in the waiting room."""

    name: str
    level: Level


class RoomSnapshot(Struct, frozen=True):
    """The waiting room. It is still there during a game."""

    name: str
    title: str
    info: GameInfo | None  #: None if this laptop lacks the game.
    options: Mapping[str, OptionValue]  #: House rules that are off are left out.
    people: tuple[PersonSnapshot, ...]
    laptops: int  #: That would be members of the game.
    bots: tuple[BotSnapshot, ...]
    starter: str  #: Who can start the game.
    is_mine: bool  #: This person may change it, and start the game.
    has_me: bool
    starts_itself: bool
    games_played: int
    in_game: bool  #: Others are playing, with or without this laptop.
    problem: UserError | None  #: Why this laptop cannot play its game.
    links: tuple[str, ...]  #: Where a browser can sit down, through any laptop.
    watchers: tuple[str, ...]  #: Who sees the table, and does not play.
    wins: Mapping[str, int]  #: Of this table's games so far, from the most down.

    @property
    def players(self) -> list[str]:
        return [person.name for person in self.people if person.plays]

    @property
    def left_over(self) -> list[str]:
        """The people for whom the game has no seat."""
        return self.players[self.info.players[-1] :] if self.info else []

    def colour_of(self, name: str) -> Colour | None:
        """The colour that a person or a bot would play in."""
        seated = [*self.players, *(bot.name for bot in self.bots)]
        return player_colour(seated.index(name)) if name in seated else None


class Snapshot(Struct, frozen=True):
    """A table, as one person may see it."""

    room: RoomSnapshot | None  #: None until the table has answered.
    game: GameSnapshot | None
    playing: bool
    showing_game: bool  #: From a game's start until the person looks up from its scores.
    solo: bool
    address: str
    code: str
    join_command: str
    link: str  #: Where a browser sits down through this laptop, if it serves a page.
    is_knocking: bool = False  #: This laptop waits for someone at the table to let it in.
    knocks: tuple[OpenKnock, ...] = ()  #: Those that this person may answer, from the oldest on.
    removable: tuple[str, ...] = ()  #: Whom this person may put out of the table.

    @property
    def knock(self) -> OpenKnock | None:
        """The one to show. None is, while it could disturb a race."""
        view = self.game.view if self.game and self.playing and not self.game.stall else None
        is_racing = view and (view.count_in or view.is_shouting or view.is_vote or view.will_type)
        return self.knocks[0] if self.knocks and not is_racing else None

    @property
    def invitation(self) -> str:
        """The link to show: this laptop's, unless only another's would get a guest a seat."""
        if self.room is None or (self.link and not self.room.problem):
            return self.link
        return next(iter(self.room.links), "")

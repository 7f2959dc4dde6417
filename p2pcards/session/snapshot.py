"""All that one person may see at one moment, and the events that tell them what has happened.

A snapshot is frozen, and leads back to nothing live. It has already decided whatever front ends
would otherwise each decide for themselves: what a tap on a pile does, which cards go together, and
what to say about a refusal or a wait.

Two snapshots are equal unless there is something new to draw, so no field holds the time. The page
is sent every field, in its own language, and `scripts/page_types.py` writes the page's types from
these classes. A property is not sent.
"""

from collections.abc import Mapping, Set
from typing import Any, Literal

from msgspec import Struct

from p2pcards.api import (
    Banner,
    CardView,
    Colour,
    Event,
    Face,
    Level,
    PileView,
    Role,
    SeatView,
    Text,
)
from p2pcards.formats.bodies import MotionKind
from p2pcards.language import Phrase
from p2pcards.room.admissions import Policy

from .commands import Command

_COURT_RANKS = {"J": 11, "Q": 12, "K": 13}


class GameInfo(Struct, frozen=True):
    """An installed game. Its `texts` word the game's messages in the struct that holds this."""

    id: str
    title: str
    players: range
    texts: Mapping[str, Mapping[str, str]]


class Action(Struct, frozen=True):
    """A command that a front end can offer, with the words for its button."""

    label: Phrase
    command: Command


# The cards on the table


class Selection(Struct, frozen=True):
    """One way to pick the cards for a move: any of these cards, if they are of the right number."""

    cards: frozenset[int]
    counts: tuple[int, ...]


class FormField(Struct, frozen=True):
    """One box of a form."""

    id: str
    label: Text


class MoveSnapshot(Struct, frozen=True, kw_only=True):
    """A move that the person can make now. `p2pcards.api.MoveView` explains the common fields."""

    id: str
    name: str
    label: Text
    role: Role | None = None
    card: CardView | None = None
    #: The start and the end of the label, if the move is one of several choices.
    verb: Text | None = None
    choice: Text | None = None
    colour: Colour | None = None  #: The choice, if that is a colour.
    face: Face | None = None  #: The choice, if that is a face.
    target_card: int | None = None  #: The id of the choice, if that is a card.
    target_pile: int | None = None
    is_on_target: bool = False  #: A tap on the target card makes it, once any `card` is held.
    hint: Text | str | None = None
    takes_text: bool = False
    is_aside: bool = False
    #: It is made through one of the game's `calls`. A button of its own would give a catch away.
    is_call: bool = False
    is_on_card: bool = False  #: It is made by tapping its card, in the hand or in a spread pile.
    cards: tuple[CardView, ...] = ()
    count: range | None = None
    how_many: Phrase | None = None  #: The count, in words.
    selections: tuple[Selection, ...] = ()
    is_choosy: bool = False  #: Only some cards go together, and `selections` lists each legal set.
    amount: range | None = None
    stride: int = 1  #: By how much one key or tap changes the amount.
    first_amount: int = 0  #: What the amount is until it is changed.
    most_label: Text | None = None  #: What the largest amount is called, such as *All in*.
    fields: tuple[FormField, ...] = ()

    def accepts(self, marked: Set[int]) -> bool:
        """Whether these cards make the move. A refusal can still follow if it has many ways."""
        return any(marked <= way.cards and len(marked) in way.counts for way in self.selections)

    def could_accept(self, marked: Set[int]) -> bool:
        """Whether these cards make the move, or would if more were marked."""
        return any(marked <= way.cards and len(marked) <= way.counts[-1] for way in self.selections)


class SeatSnapshot(SeatView, frozen=True, kw_only=True):
    """A seat, with the words that go round it."""

    points: Text  #: The score, in short.
    holding: Phrase  #: How many cards it holds.
    team: Phrase | None  #: Whose partner it is, if the person cannot tell.
    is_ordered: bool = False  #: Its cards lie open, in the game's own order.
    is_laid_out: bool = False  #: Its cards are drawn as a pile: all but the seat itself see them.


class PileSnapshot(PileView, frozen=True, kw_only=True):
    """A pile, and what a tap on it does: make a move, get a refusal, or neither."""

    move: str | None = None
    refusal: Phrase | None = None


class ViewSnapshot(Struct, frozen=True, kw_only=True):
    """The table from one seat. `p2pcards.api.View` and `Table` explain the common fields."""

    me: str | None = None
    ask: int = 0  #: The number of the current ask. A race keeps one number.
    limit: float | None = None  #: The seconds that the ask lasts.
    prompt: Text | str = ""
    awaited: tuple[str, ...] = ()
    seats: tuple[SeatSnapshot, ...] = ()
    piles: tuple[PileSnapshot, ...] = ()
    aside_piles: tuple[PileSnapshot, ...] = ()
    sorted_hand: tuple[CardView, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  #: The ids of cards in the hand that belong together.
    #: Cards to pick several of, which no hand or pile shows. They are drawn with the hand.
    loose_cards: tuple[CardView, ...] = ()
    summary: Text | str | None = None  #: A few words on the hand.
    must_draw: bool = False  #: The person is asked for a card, and has none that fits.
    moves: tuple[MoveSnapshot, ...] = ()
    card_refusal: Phrase | None = None  #: What to say to a tap on a card that makes no move.
    direction: int = 1
    banner: Banner | None = None
    facts: tuple[Text, ...] = ()
    about: Mapping[str, Any] = {}
    dark: bool = False
    typing: bool = False
    count_in: bool = False
    #: If others have a head start: the milliseconds into the ask at which this person may move.
    opens_at: int | None = None
    will_type: bool = False  #: The move that they may make then takes words.
    has_hands: bool = False  #: It is a game of hands, and not one of words or of large piles.
    is_handless: bool = False  #: All of it is played on the table, so hands need no room.
    score_leads: bool = False  #: A seat's score says more than how many cards it holds.
    fades_cards: bool = False  #: The cards in the hand that cannot be played are drawn faded.
    #: The cards make different kinds of move, so a tap on one only picks it, and a button follows.
    confirms_cards: bool = False
    is_vote: bool = False
    is_race: bool = False  #: Speed counts: the person can shout, or others are asked too.
    takes_hints: bool = False  #: The person has something to decide, and a hint could help.
    is_free_for_all: bool = False
    is_poll: bool = False  #: Several seats answer, and the game goes on when all have.
    is_anonymous: bool = False  #: It is a poll that does not say whom it waits for.
    has_roles: bool = False  #: Not even the length of a message may depend on the person's cards.
    has_board: bool = False  #: Nobody holds a card, and a grid in the middle is all the game.
    is_read_out: bool = False  #: Sentences lie spread, and need the room more than the hand does.
    pictures: Mapping[str, str] = {}  #: For each picture that a face names, its `data:` address.

    @property
    def hand(self) -> tuple[CardView, ...]:
        """The person's cards, in the order in which they came."""
        return next((tuple(seat.cards) for seat in self.seats if seat.name == self.me), ())

    @property
    def my_turn(self) -> bool:
        return any(not move.is_aside for move in self.moves)


def card_order(face: Face | None) -> tuple[bool, str, int, str]:
    """A key that sorts cards by colour, then by number, then by name. Wilds come last."""
    label = face.label if face else ""
    rank = int(label) if label.isdecimal() else _COURT_RANKS.get(label, 99)
    colour = face.colour if face else None
    return colour is None, colour.name if colour else "", rank, label


# The game round the cards


class Call(Struct, frozen=True):
    """The button for shouting or for catching. It looks the same whether or not it would count."""

    role: Role
    label: Text
    command: Command
    move: str | None  #: The id of the move that it would make now.
    is_locked: bool


class Status(Struct, frozen=True):
    """The one line that says what to do, or what the game is waiting for."""

    call_to_act: Phrase | None  #: Such as YOUR TURN. It is set only if a move would count now.
    sentences: tuple[Text, ...]
    progress: float | None = None  #: How far a deal has got, from 0 to 1.


class Advice(Struct, frozen=True):
    """A hint or a reminder, with the move and the cards that it points at."""

    sentence: Phrase
    move: str = ""
    cards: tuple[int, ...] = ()
    is_pending: bool = False  #: It only says that the hint is being worked out.


class HoldUp(Struct, frozen=True):
    """Why the game is not going on, and how far along that is."""

    kind: Literal["stalled", "slow", "catching-up", "paused", "lent", "absent", "dealing"]
    sentence: Phrase
    progress: float | None = None
    detail: Phrase | None = None  #: What the person can do about it.
    names: tuple[str, ...] = ()  #: Of the laptops or the people that hold it up.


class OpenMotion(Struct, frozen=True):
    """A suggestion that has not carried yet."""

    kind: MotionKind | Literal["rejoin"]  #: It is also the tag of the command that agrees.
    target: str  #: The name of whoever it is about, if anyone.
    sentence: Phrase
    agree: Command
    needs_my_vote: bool


class Question(Struct, frozen=True):
    """What the table asks of a person apart from a move. The first answer is the likeliest."""

    sentence: Phrase
    detail: Phrase | None
    answers: tuple[Action, ...]
    decline: Action | None = None  #: It is set if the others have to be told of a no.
    blocks: bool = False  #: Nothing can be played until the question is settled.


class Rank(Struct, frozen=True):
    """One row of the final scores."""

    name: str
    colour: Colour
    score: int
    has_won: bool


class Outcome(Struct, frozen=True):
    """How a game ended."""

    scores: Mapping[str, int]  #: In the order of the seats.
    winners: tuple[str, ...]
    ranking: tuple[Rank, ...]  #: From the winners on. In some games the lowest score wins.
    headline: Phrase
    reason: Text | str  #: The game's own words for how it came to this, if it has any.
    recap: tuple[Text, ...]
    digest: str
    file: str  #: Where the game was saved. Only the laptop's owner is told.
    words: tuple[str, ...]  #: Those that were voted in, which the owner can keep.
    failed: bool  #: Whether an error in the pack ended the game.


class GameSnapshot(Struct, frozen=True, kw_only=True):
    """The current game, or the last one."""

    id: str
    info: GameInfo
    view: ViewSnapshot
    special_rules: tuple[Text, ...]  #: The options in which this game departs from its lesson.
    status: Status
    calls: tuple[Call, ...]
    advice: Advice | None
    draft: Mapping[str, str]  #: What the person has typed into the form on offer.
    sending: bool  #: One of the person's moves has yet to be applied.
    is_clock_running: bool
    #: Another move waits until this person's own screen has shown the ask for so many milliseconds.
    owed_ms: int | None
    hold_up: HoldUp | None
    motions: tuple[OpenMotion, ...]
    question: Question | None
    actions: tuple[Action, ...]  #: What the game's menu offers.
    droppable: tuple[str, ...]  #: Those whom the menu offers to go on without.
    seated: bool
    guests: tuple[str, ...]  #: The seats that are played in browsers through this laptop.
    leave_warning: Phrase
    is_practice: bool
    outcome: Outcome | None
    words_file: str  #: Where the outcome's words were kept, once they have been.

    @property
    def stall(self) -> HoldUp | None:
        return self.hold_up if self.hold_up and self.hold_up.kind == "stalled" else None


# The waiting room and the door


class RoomMember(Struct, frozen=True, kw_only=True):
    """A person or a bot in the waiting room."""

    name: str
    note: Phrase  #: Whether a person is ready, or how hard a bot tries.
    colour: Colour | None  #: The one that they will play in. Whoever only watches has none.
    is_me: bool = False
    level: Level | None = None  #: Only a bot has one.
    is_removable: bool
    can_move_up: bool = False
    partners: Phrase | None = None  #: With whom they would play, in a game of teams.


class Choice(Struct, frozen=True):
    """One of the values to pick from."""

    value: str
    label: Text


class TickBox(Struct, frozen=True):
    """One value of an option that takes several."""

    label: Text
    is_ticked: bool
    if_toggled: str  #: The value that the whole option would then have.


class OptionRow(Struct, frozen=True, kw_only=True):
    """One of a game's options. Every value in it is as `SetOption` takes it."""

    name: str
    label: Text
    help: Text
    value: str
    shown: Text  #: The value, in words.
    choices: tuple[Choice, ...]  #: Empty if the option takes any number or text.
    boxes: tuple[TickBox, ...] | None  #: It is set if the option takes several values at once.
    neighbours: tuple[str, str] | None  #: The values before and after this one, for arrow keys.


class RoomSnapshot(Struct, frozen=True, kw_only=True):
    """The waiting room. It is still there during a game."""

    name: str
    heading: Phrase
    title: str  #: The game's.
    info: GameInfo | None  #: None if this laptop lacks the game.
    problem: Phrase | None  #: Why this laptop cannot play the game.
    games: tuple[Choice, ...]  #: What this person could set the room for.
    options: tuple[OptionRow, ...]
    values: Mapping[str, bool | int | str]  #: Of the options, without house rules that are off.
    special_rules: tuple[Text, ...]
    members: tuple[RoomMember, ...]
    watchers: tuple[str, ...]  #: Who sees the table, and does not play.
    is_mine: bool  #: This person may change the room, and start the game.
    has_me: bool
    starts_itself: bool
    games_played: int
    in_game: bool  #: A game is going on, with or without this laptop.
    waiting_note: Phrase  #: What to tell someone who cannot start the game.
    watching: Phrase | None
    too_many: Phrase | None
    tally: Phrase | None  #: Who has won how many of this table's games.


class OpenKnock(Struct, frozen=True):
    """Someone who asks to be let in."""

    name: str
    sentence: Phrase


class Invitation(Struct, frozen=True):
    """Where a browser can sit down."""

    link: str  #: What the QR code holds. It needs no knock.
    address: str  #: What to type instead. Whoever does has to knock.


class WayIn(Struct, frozen=True):
    """How others get to the table through this laptop. Only its owner is told."""

    address: str = ""
    code: str = ""  #: For laptops, at a private table.
    join_command: str = ""
    link: str = ""


class TableSnapshot(Struct, frozen=True, kw_only=True):
    """A table, as one person may see it."""

    room: RoomSnapshot | None = None  #: None until the table has answered.
    game: GameSnapshot | None = None
    playing: bool = False
    showing_game: bool = False  #: From a game's start until the owner closes its scores.
    solo: bool = False
    way_in: WayIn = WayIn()
    #: It leads to this laptop, unless only another one could give a guest a seat.
    invitation: Invitation | None = None
    is_knocking: bool = False  #: This laptop waits for someone at the table to let it in.
    knocks: tuple[OpenKnock, ...] = ()  #: Those that this person may answer, from the oldest on.
    knock: OpenKnock | None = None  #: The one to show. None is shown while a race is on.
    removable: tuple[str, ...] = ()  #: Whom this person may put out of the table.


class Entrance(Struct, frozen=True, kw_only=True):
    """What a browser sees of a table before it has a seat."""

    heading: Phrase | None
    title: str
    #: The rest is empty for a browser that has not been let in.
    players: tuple[RoomMember, ...] = ()
    vacant: tuple[Choice, ...] = ()  #: The names of absent players, whose seats can be claimed.
    problem: Phrase | None = None
    other_link: str = ""  #: Another laptop's, if this one has the problem.


# The laptop


class NearbyTable(Struct, frozen=True, kw_only=True):
    """A table that the lobby has found."""

    id: str
    name: str
    title: str
    players: Text  #: Who is there, as far as the table tells strangers.
    state: Phrase
    verb: Phrase  #: What joining would be, such as sitting down or going back.


class UnfinishedRow(Struct, frozen=True):
    """A game that was put aside."""

    id: str
    label: Text


class PastGame(Struct, frozen=True):
    """A finished game."""

    id: str
    when: str  #: The day and the time at which it ended.
    title: str
    winners: tuple[str, ...]
    scores: tuple[tuple[str, int], ...]


class Tally(Struct, frozen=True):
    """How one player has done."""

    name: str
    played: int
    won: int


class Totals(Struct, frozen=True):
    """The tallies of one game's players, or of all games', from the most wins down."""

    title: Text
    games: int
    players: tuple[Tally, ...]


class History(Struct, frozen=True):
    """The finished games."""

    latest: tuple[PastGame, ...]  #: From the last one back, and not all if they are many.
    totals: tuple[Totals, ...]  #: Over all games first.


class GameTile(Struct, frozen=True):
    """An installed game, as the lobby offers it."""

    info: GameInfo
    faces: tuple[Face, ...]  #: A few of its cards, for a front end that draws them.
    pictures: Mapping[str, str]
    is_own: bool  #: Its pack is in the player's folder, and can be removed.


class PackQuestion(Struct, frozen=True):
    """What the owner has to agree to before a pack is added."""

    sentence: Phrase
    warning: Phrase | None
    agree: Action


class OwnWord(Struct, frozen=True):
    """A word in the player's own lists."""

    word: str
    list_name: Text
    forget: Command


class Finding(Struct, frozen=True):
    """One thing that the doctor has found."""

    kind: Literal["good", "note", "bad"]
    mark: Phrase  #: The kind, in a word.
    sentence: Phrase


class ReplaySnapshot(Struct, frozen=True):
    """One step of a finished game, with all known hands face up."""

    info: GameInfo
    step: int
    steps: int
    view: ViewSnapshot
    news: tuple[Text, ...]  #: All that has happened up to this step.


class LobbySnapshot(Struct, frozen=True, kw_only=True):
    """What the laptop's owner can do away from a table."""

    tables: tuple[NearbyTable, ...]
    why_no_table: tuple[Phrase, ...]  #: What to say while there are none.
    unfinished: tuple[UnfinishedRow, ...]
    games: tuple[GameTile, ...]
    last_game: str  #: The id of the one that was chosen last.
    pack_problems: tuple[Phrase, ...]
    pack_question: PackQuestion | None
    history: History | None  #: None until `ListPastGames` has read them.
    replay: ReplaySnapshot | None
    words: tuple[OwnWord, ...] | None  #: None until `ListWords`.


class LaptopSnapshot(Struct, frozen=True, kw_only=True):
    """The program and its settings, which only the laptop's owner sees."""

    name: str
    language: str
    bell: bool
    sort: bool
    is_auto: bool  #: A bot plays the owner's seat, and the front end quits after one game.
    needs_name: bool  #: Nothing happens until there has been a `Rename`.
    firewall_note: Phrase | None  #: What to say with the question for the name.
    busy_with: Phrase | None  #: What the laptop is doing, if that takes a while. `Cancel` ends it.
    needs_code: bool  #: The table that is being joined is private, and waits for `GiveCode`.
    #: Why the laptop is back in the lobby, or what came of some work. It stays until `Cancel`.
    report: tuple[Phrase, ...]
    findings: tuple[Finding, ...]
    is_diagnosing: bool
    #: How a table is opened, unless `OpenTable` says otherwise.
    plays: bool
    policy: Policy
    largest_pack: int  #: In bytes.
    folder: str
    log_file: str
    lobby: LobbySnapshot | None


class Snapshot(Struct, frozen=True):
    """All that a front end draws."""

    laptop: LaptopSnapshot | None  #: None for a guest.
    table: TableSnapshot | None  #: None away from a table.


# Events


class GameStarted(Struct, frozen=True):
    """The events that follow are this game's."""

    info: GameInfo
    names: tuple[str, ...]
    going_on: Phrase | None  #: What to say if it goes on from a game that lost its deal.


class ChatLine(Struct, frozen=True):
    """Something that someone said, free of control codes."""

    name: str
    text: str


class Refusal(Struct, frozen=True):
    """A move of this person's reached the log, and did not count there."""

    why: Phrase


class Notice(Struct, frozen=True):
    """Something that the person should know, and that stops nothing."""

    what: Phrase


#: An `Event` is a game's own. An `OpenMotion` or `OpenKnock` is told once, when it is new, and an
#: `Outcome` ends a game.
Happening = GameStarted | Event | ChatLine | Refusal | Notice | OpenMotion | OpenKnock | Outcome


def message_of(event: Event) -> Text:
    """The game's message that tells of an event."""
    return Text(event.kind, **{"seat": event.seat, **event.args})


def is_alarm(event: Event) -> bool:
    """Whether an event tells of a cheat or of a failure. The final scores repeat those."""
    return event.kind.startswith("cheat-") or event.kind == "pack-failed"

"""All that a person can ask for, from the lobby on. `handler.py` carries it out.

Every front end sends these same types. As JSON, a command is an object whose `do` is the type's
tag, and a command that takes one name or text has it under `text`. That is what `--json` reads and
what the page sends, and `/say Hello` in `--plain` is short for `{"do": "say", "text": "Hello"}`.

Each type belongs to one of the unions below, which says who may give it.
"""

from collections.abc import Mapping
from typing import get_args

import msgspec
from msgspec import field

from p2pcards.api import Level
from p2pcards.errors import UserError
from p2pcards.room.admissions import Policy


class _Command(msgspec.Struct, frozen=True, tag_field="do"):
    """What all commands share: the field `do` tells them apart."""


class _WithText(_Command, frozen=True):
    """A command that takes one text."""

    text: str = ""


class _AboutSomeone(_Command, frozen=True):
    """A command that takes the name of a person or a bot."""

    name: str = field(default="", name="text")


class _AboutGame(_Command, frozen=True):
    """A command that takes the id of an installed game."""

    game: str = field(default="", name="text")


class _AboutRow(_Command, frozen=True):
    """A command that takes the `id` of a row in one of the lobby's lists."""

    id: str = field(default="", name="text")


class JoinTable(_AboutRow, frozen=True, tag="join"):
    """Go to one of the tables nearby."""


class JoinAddress(_WithText, frozen=True, tag="join-address"):
    """Go to the table at an address that was typed."""


class OpenTable(_AboutGame, frozen=True, tag="open"):
    """Open a table that others can join. What is left out is as the command line has it."""

    plays: bool | None = None  #: Whether the owner takes a seat.
    policy: Policy | None = None


class PlayBots(_AboutGame, frozen=True, tag="solo"):
    """Open a table with bots, off the network."""

    level: Level = Level.NORMAL
    at_once: bool = False  #: Start with the usual rules, and skip the waiting room.


class Learn(_AboutGame, frozen=True, tag="learn"):
    """Start a short practice game, with tips and hints."""


class Resume(_AboutRow, frozen=True, tag="resume"):
    """Go back to an unfinished game."""


class GiveUp(_AboutRow, frozen=True, tag="give-up"):
    """Give an unfinished game up for good."""


class ListPastGames(_Command, frozen=True, tag="past-games"):
    """Read the finished games, which the lobby's snapshot then lists."""


class OpenReplay(_AboutRow, frozen=True, tag="replay"):
    """Check a finished game, and show its first step."""


class ShowStep(_Command, frozen=True, tag="step"):
    """Go to a step of the replay that is open. The first is 0."""

    step: int


class CloseReplay(_Command, frozen=True, tag="close-replay"):
    """Go from the replay back to the lobby."""


class OfferPack(_Command, frozen=True, tag="offer-pack"):
    """Copy a pack aside, and ask whether the owner trusts it. None of it runs yet."""

    path: str = field(default="", name="text")


class TrustPack(_Command, frozen=True, tag="trust-pack"):
    """Say yes to the question about the pack on offer."""

    offer: int  #: The question's number, so that a yes cannot land on a later one.


class DeclinePack(_Command, frozen=True, tag="decline-pack"):
    """Say no to the question about the pack on offer."""


class CheckPack(_AboutGame, frozen=True, tag="check-pack"):
    """Run `pack check` on a game for a few seconds, and report what it finds."""


class RemovePack(_AboutGame, frozen=True, tag="remove-pack"):
    """Move a game's pack out of the player's folder."""


class ListWords(_Command, frozen=True, tag="words"):
    """Read the player's own word lists, which the lobby's snapshot then has."""


class ForgetWord(_Command, frozen=True, tag="forget"):
    """Take back a word that was kept after a game."""

    language: str
    category: str
    word: str


#: For the laptop's owner, while they are in the lobby.
LobbyCommand = (
    JoinTable
    | JoinAddress
    | OpenTable
    | PlayBots
    | Learn
    | Resume
    | GiveUp
    | ListPastGames
    | OpenReplay
    | ShowStep
    | CloseReplay
    | OfferPack
    | TrustPack
    | DeclinePack
    | CheckPack
    | RemovePack
    | ListWords
    | ForgetWord
)


class Rename(_WithText, frozen=True, tag="name"):
    """Set the owner's name for the tables to come. An empty text leaves it as it is."""


class SetLanguage(_WithText, frozen=True, tag="language"):
    """Set the laptop's language, by its two letters."""


class SetBell(_Command, frozen=True, tag="bell"):
    """Say whether the terminal rings on the owner's turn, and whether their page makes sounds."""

    on: bool


class SetSort(_Command, frozen=True, tag="sort"):
    """Say whether the owner's hand is shown sorted."""

    on: bool


class GiveCode(_WithText, frozen=True, tag="code"):
    """Answer the laptop's question for the code of a private table."""


class Cancel(_Command, frozen=True, tag="cancel"):
    """Stop waiting for whatever the laptop is busy with, and put its report away."""


class Diagnose(_Command, frozen=True, tag="doctor"):
    """Look for why devices cannot see each other. The snapshot gets the findings as they come."""


class StandUp(_Command, frozen=True, tag="stand-up"):
    """Go from the table to the lobby. A game stays as it is, to be resumed."""


class Quit(_Command, frozen=True, tag="quit"):
    """End the program. A game stays as it is, to be resumed."""


#: For the laptop's owner, wherever they are.
LaptopCommand = (
    Rename | SetLanguage | SetBell | SetSort | GiveCode | Cancel | Diagnose | StandUp | Quit
)


class CloseScores(_Command, frozen=True, tag="close-scores"):
    """Go from a game's final scores back to the waiting room."""


class KeepWords(_Command, frozen=True, tag="keep"):
    """Add the words that were voted in to the laptop's own lists."""


class Rejoin(_Command, frozen=True, tag="rejoin"):
    """Change over to the game that the others are still playing."""


#: For the laptop's owner, at a table.
OwnerCommand = CloseScores | KeepWords | Rejoin


class Start(_Command, frozen=True, tag="start"):
    """Start the game that the waiting room is set for."""


class ChooseGame(_AboutGame, frozen=True, tag="game"):
    """Set the waiting room for another game."""


class SetOption(_Command, frozen=True, tag="set"):
    """Set one of the game's options, as `--set` would."""

    option: str
    value: str


class AddBot(_Command, frozen=True, tag="bot"):
    """Add a bot of the normal level."""


class SetLevel(_Command, frozen=True, tag="level"):
    """Say how hard one of the bots tries."""

    name: str
    level: Level


class MoveUp(_AboutSomeone, frozen=True, tag="up"):
    """Have a person or a bot change seats with whoever sits before them."""


#: For whoever runs the waiting room, between games.
RoomCommand = Start | ChooseGame | SetOption | AddBot | SetLevel | MoveUp


class Admit(_AboutSomeone, frozen=True, tag="admit"):
    """Say yes to a knock. With no name, it answers the only one."""


class Refuse(_AboutSomeone, frozen=True, tag="refuse"):
    """Say no to a knock."""


#: For a player, or a laptop's owner. Not for a watcher.
DoorCommand = Admit | Refuse


class MakeMove(_Command, frozen=True, tag="make-move"):
    """Make one of the moves on offer, with whatever else that move takes."""

    move: str  #: The move's id.
    ask: int  #: The ask in which it was offered. Once that has ended, the move is too late.
    text: str = ""
    cards: tuple[int, ...] = ()
    amount: int | None = None
    fields: Mapping[str, str] = {}


class KeepDraft(_Command, frozen=True, tag="draft"):
    """Note a form as it stands. It is handed in like that if its time runs out."""

    move: str
    ask: int
    fields: Mapping[str, str]


class Shout(_Command, frozen=True, tag="shout"):
    """Make the call that is on offer, such as UNO."""


class Catch(_Command, frozen=True, tag="catch"):
    """Catch someone who forgot to call."""


class AskForHint(_Command, frozen=True, tag="hint"):
    """The snapshot then has advice, for as long as the same moves are on offer."""


class Pause(_Command, frozen=True, tag="pause"):
    """Pause the game for everyone."""


class Unpause(_Command, frozen=True, tag="unpause"):
    """End the pause."""


class TakeSeatBack(_Command, frozen=True, tag="back"):
    """Take one's seat back from the bot that it was lent to."""


#: For whoever has a seat in the game.
SeatCommand = MakeMove | KeepDraft | Shout | Catch | AskForHint | Pause | Unpause | TakeSeatBack


class Lend(_AboutSomeone, frozen=True, tag="lend"):
    """Vote that a bot plays for someone until they are back."""


class Drop(_AboutSomeone, frozen=True, tag="drop"):
    """Vote to go on without someone."""


class MoveSeat(_AboutSomeone, frozen=True, tag="move"):
    """Vote that someone's seat goes to the device from which they have claimed it."""


class Stop(_Command, frozen=True, tag="stop"):
    """Vote to stop after this round."""


class PlayOn(_Command, frozen=True, tag="play-on"):
    """Vote to call a stop off."""


class Decline(_Command, frozen=True, tag="decline"):
    """Say no to the first motion that waits for one's answer."""


class Withdraw(_Command, frozen=True, tag="withdraw"):
    """Take back all of one's votes."""


#: For whoever has a vote in the game.
VoteCommand = Lend | Drop | MoveSeat | Stop | PlayOn | Decline | Withdraw


class Say(_WithText, frozen=True, tag="say"):
    """Add a line to the chat."""


class Remove(_AboutSomeone, frozen=True, tag="remove"):
    """Put someone out of the table for good, or take a bot away. A player is voted on."""


class Claim(_AboutSomeone, frozen=True, tag="claim"):
    """Ask for the seat of a player who is away, as that player on another device."""


class GoOn(_Command, frozen=True, tag="go-on"):
    """Agree that a stalled game goes on without those who are missing."""


class Leave(_Command, frozen=True, tag="leave"):
    """Give up one's seat for good."""


#: For anyone at a table.
OpenCommand = Say | Remove | Claim | GoOn | Leave

TableCommand = OwnerCommand | RoomCommand | DoorCommand | SeatCommand | VoteCommand | OpenCommand
Command = LobbyCommand | LaptopCommand | TableCommand

_BY_TAG = {kind.__struct_config__.tag: kind for kind in get_args(Command)}
#: What to suggest to someone who has mistyped: the commands for a table that take one text at most.
_WORTH_TYPING = [
    str(kind.__struct_config__.tag)
    for kind in (*get_args(TableCommand), Quit)
    if set(kind.__struct_encode_fields__) <= {"text"}
]


def read_command(json: Mapping[str, object]) -> Command:
    """The command in a JSON object. Raises `UserError` if it is unknown or malformed.

    A field that is null counts as left out, and one that the command does not have is ignored.
    """
    tag = json.get("do")
    if not (isinstance(tag, str) and tag in _BY_TAG):
        raise UserError("There is no such command. There are: {all}.", all=", ".join(_WORTH_TYPING))
    given = {name: value for name, value in json.items() if value is not None}
    try:
        command: Command = msgspec.convert(given, _BY_TAG[tag])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UserError("That command is malformed: {why}.", why=str(error)) from None
    return command

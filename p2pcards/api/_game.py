"""Games, their options and their house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import ClassVar

from ._bot import Bot
from ._cards import Face, Seat
from ._search import SearchBot
from ._table import Table
from ._text import Text


class Among(Enum):
    """Says what an option's values are, where they are not known until people have sat down."""

    SEAT = auto()  #: A player's name, or "".
    SEATS = auto()  #: Players' names, with commas between them.
    LANGUAGES = auto()  #: A language that has word lists; by default the opener's.


@dataclass(frozen=True, slots=True)
class Option:
    """A setting of a game, which whoever opened the table chooses.

    The messages `option.NAME`, `option.NAME.help` and `NAME.VALUE` translate it.
    """

    name: str
    default: bool | int | str
    values: Sequence[int | str] | Among = ()
    _: KW_ONLY
    label: str = ""
    help: str = ""
    limits: tuple[int, int] | None = None  #: Lets `--set` take any number in this range.
    several: bool = False  #: Several `values` can be chosen, with commas between them.


#: List this among a game's options, and the opener can give chosen seats help: they are reminded of
#: their calls, and shown the first letters of a word.
HELP_FOR = Option("help_for", "", Among.SEATS)


class Game:
    """A game: one deterministic coroutine, run on every laptop. It does no I/O."""

    id: ClassVar[str]
    title: ClassVar[str]
    #: Raise this when saved games would replay differently.
    version: ClassVar[int] = 1
    #: The earlier versions that this class still plays. `Table.version` says which one is running.
    older_versions: ClassVar[Sequence[int]] = ()
    players: ClassVar[range] = range(2, 11)
    #: How many seats a game against bots has, unless the player says otherwise.
    usual_players: ClassVar[int] = 3
    options: ClassVar[Sequence[Option]] = ()
    #: Messages by language and id. `lesson` is the help page, by default the class's docstring.
    texts: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    bot: ClassVar[type[Bot]] = SearchBot
    #: For how many seconds the table waits for a player who is away. It waits once per absence.
    patience: ClassVar[float] = 15
    #: Whether latecomers sit down at the next `Table.sealed`.
    latecomers: ClassVar[bool] = False
    #: Labels for the roles `shout` and `catch`. A role that is named here always has its button.
    keys: ClassVar[Mapping[str, str]] = {}
    #: The options of a practice game, which should be short.
    practice_options: ClassVar[Mapping[str, bool | int | str]] = {}

    def __init__(self, table: Table) -> None:
        self.table = table

    async def play(self) -> None:
        """Play from the first shuffle to the final scores."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def play(self)`")

    async def on_leave(self, seat: Seat) -> None:
        """Clear up after a player who left for good. Runs as the next ask begins."""

    def carry_over(self) -> Mapping[str, bool | int | str]:
        """What to keep besides the scores, if the table loses a deal and goes on with a new one.

        It is called while the game awaits its table. `play` then starts afresh, and finds this in
        `Table.carried`.
        """
        return {}

    def shown_order(self, faces: Sequence[Face]) -> Sequence[Face | Sequence[Face]] | None:
        """A hand's faces in the order in which to show them. None is by colour and then rank.

        A list of faces among them is a group, such as a meld, and is drawn as one.
        This and `shown_summary` run only on the holder's laptop, and must change nothing.
        """
        return None

    def shown_summary(self, faces: Sequence[Face]) -> Text | str | None:
        """A few words on a hand, for its holder alone."""
        return None

    def winners(self) -> Sequence[Seat]:
        """Who won: by default, the highest scores."""
        best = max((seat.score for seat in self.table.seats), default=0)
        return [seat for seat in self.table.seats if seat.score == best]


class HouseRule:
    """A change to a game: `class JumpIn(HouseRule, UnoFlip)`.

    It is mixed in when its option is not at its default. It overrides the game's steps and calls
    `super()`; methods of its own start with an underscore. Its `texts` add to the game's.
    """

    option: ClassVar[Option]

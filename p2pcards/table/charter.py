"""What a game starts from. Its hash is the game's id."""

from typing import Annotated

from msgspec import Meta

from p2pcards.api import Game, Level, PackError
from p2pcards.engine.inputs import Setup
from p2pcards.engine.plain import clean
from p2pcards.packs.shelf import Shelf
from p2pcards_protocol.sealed.group import is_point
from p2pcards_protocol.wire import Count, Fields, Hash, Key, Line, WireError, digest

MAX_NAME = 16
MAX_SEATS = 24

Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Options = Annotated[tuple[tuple[Line, bool | Number | Line], ...], Meta(max_length=64)]
Pace = Annotated[float, Meta(ge=0, le=100)]
Scores = Annotated[tuple[tuple[Line, Number], ...], Meta(max_length=MAX_SEATS)]


class Player(Fields, frozen=True):
    key: Key
    lock: Key
    name: Line


class Robot(Fields, frozen=True):
    name: Line
    level: Level = Level.NORMAL


class Charter(Fields, frozen=True):
    table: Hash
    table_name: Line
    number: Count  #: 1 for a table's first game.
    nonce: Hash
    game: Line
    version: Count  #: Of the game's rules.
    options: Options
    pace: Pace
    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    bots: Annotated[tuple[Robot, ...], Meta(max_length=MAX_SEATS)] = ()
    scores: Scores = ()
    sealed: bool = True

    @property
    def id(self) -> bytes:
        return digest("charter", self)

    @property
    def names(self) -> tuple[str, ...]:
        return (*(player.name for player in self.players), *(bot.name for bot in self.bots))

    def rules(self, shelf: Shelf) -> tuple[type[Game], Setup]:
        """Raises `PackError` if this laptop cannot play it, and `WireError` if nobody could."""
        if self.game not in shelf.rulebooks:
            raise PackError(f"Install the pack that has the game {clean(self.game)!r}.")
        book, names = shelf.rulebooks[self.game], self.names
        if book.game.version != self.version:
            raise PackError(
                f"This game was played by version {self.version} of the rules of {self.game},"
                f" and the pack here has version {book.game.version}. Install the other one."
            )
        if len(set(names)) < len(names) or not all(map(is_name, names)):
            raise WireError("a game with unusable names")
        if len(names) not in book.game.players:
            raise WireError("a game with the wrong number of seats")
        keys = {player.key for player in self.players if is_point(player.lock)}
        if len(keys) < len(self.players):
            raise WireError("a game with unusable keys")
        options, scores = book.complete(dict(self.options)), dict(self.scores)
        bots = frozenset(range(len(self.players), len(names)))
        start = tuple(scores.get(name, 0) for name in names)
        return book.compose(options), Setup(names, self.id, options, bots, self.pace, start)


def is_name(name: str) -> bool:
    return bool(name) and name == clean(name, MAX_NAME)


def free_name(wish: str, taken: list[str]) -> str:
    """`Anna`, or `Anna 2` if there is one already."""
    wish = clean(wish.replace(",", " "), MAX_NAME) or "Player"  # commas separate names in options
    stem = clean(wish, MAX_NAME - 3)
    names = [wish, *(f"{stem} {number}" for number in range(2, len(taken) + 3))]
    return next(name for name in names if name not in taken)

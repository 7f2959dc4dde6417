"""The people who play through this laptop."""

from dataclasses import dataclass, field

from p2pcards.api import Text
from p2pcards.formats.bodies import Motion
from p2pcards.formats.spec import GameSpec
from p2pcards_protocol.lamport import Stamp


@dataclass(eq=False)
class LocalPerson:
    """Whoever sits at this laptop, or a guest in a browser."""

    id: bytes
    name: str
    is_guest: bool = False
    connected: bool = True  #: Whether a guest's page is heard from.
    stamp: Stamp = field(default=Stamp(0, 0))  #: How far a guest's screen has got in this game.
    claims: bytes = b""  #: The person whose seat in this game they say is theirs.
    turned_down_in: int = 0  #: The number of the last game in which a claim of theirs failed.
    last_game: bytes = b""  #: The id of the last game in which they had a seat.
    last_name: str = ""  #: Of that seat.
    put_off: set[Motion] = field(default_factory=set)  #: In an old game, which takes no `Decline`.
    notices: list[Text] = field(default_factory=list)  #: What they alone should be told.
    farewell: Text | None = None  #: Why they are no longer at the table.

    def has_sat_in(self, spec: GameSpec) -> bool:
        """Whether they have had a seat in a game, or in one that it goes on from."""
        return spec.id == self.last_game or spec.descends_from(self.last_game)

    @property
    def in_body(self) -> bytes:
        """How an entry names them."""
        return self.id if self.is_guest else b""


class LocalPeople:
    """This laptop's people, and how it plays for them. It lasts for the whole stay at a table."""

    def __init__(
        self, key: bytes, name: str = "", *, auto: bool = False, pace: float = 1, plays: bool = True
    ) -> None:
        """Without a name, the laptop only watches. Unless it `plays`, it only serves guests."""
        self.name = name
        self.auto = auto  #: A bot plays the seat of whoever sits at the laptop.
        self.pace = pace  #: Scales the thinking time of this laptop's bots.
        self.own = LocalPerson(key, name)
        self.plays = plays and bool(name)
        self.guests: dict[bytes, LocalPerson] = {}
        self.onlookers: dict[bytes, str] = {}  #: The names of the browsers that only watch.
        self.watcher_name = ""  #: What the others call this laptop, if it only watches.

    @property
    def players(self) -> list[LocalPerson]:
        guests = list(self.guests.values())
        return [self.own, *guests] if self.plays else guests

    def begin_game(self) -> None:
        for person in self.players:
            person.stamp = Stamp(0, 0)

"""The people who play through this laptop."""

from dataclasses import dataclass, field

from p2pcards.formats.bodies import Motion
from p2pcards.formats.spec import GameSpec
from p2pcards.language import Phrase
from p2pcards_protocol.lamport import Stamp


@dataclass(eq=False)
class LocalPerson:
    """The laptop's owner, or a guest who plays through the laptop in a browser."""

    id: bytes
    name: str
    owns_laptop: bool = True
    #: Their moves are timed by their own screen, and not by this laptop's clock.
    keeps_own_time: bool = False
    connected: bool = True  #: False while their page is silent or closed.
    stamp: Stamp = field(default=Stamp(0, 0))  #: How far their own screen has got in this game.
    claims: bytes = b""  #: The id of the absent player whose seat they say is theirs.
    turned_down_in: int = 0  #: The number of the last game in which a claim of theirs failed.
    last_game: bytes = b""  #: The id of the last game in which they had a seat.
    last_name: str = ""  #: The name of that seat.
    #: The motions that they have said no to, in a game so old that its log cannot record a no.
    put_off: set[Motion] = field(default_factory=set)
    notices: list[Phrase] = field(default_factory=list)  #: What they alone should be told.
    farewell: Phrase | None = None  #: Why they are no longer at the table.

    @classmethod
    def guest(cls, id: bytes, name: str) -> "LocalPerson":
        return cls(id, name, owns_laptop=False, keeps_own_time=True)

    def has_sat_in(self, spec: GameSpec) -> bool:
        """Whether they have had a seat in a game, or in one that it goes on from."""
        return spec.id == self.last_game or spec.descends_from(self.last_game)

    @property
    def id_in_entries(self) -> bytes:
        """An entry is signed by a laptop, so it has no need to name that laptop's owner."""
        return b"" if self.owns_laptop else self.id


class LocalPeople:
    """This laptop's people, and how it plays for them. It lasts for the whole stay at a table."""

    def __init__(
        self, key: bytes, name: str = "", *, auto: bool = False, pace: float = 1, plays: bool = True
    ) -> None:
        """A laptop with no name only watches. One for which `plays` is false only serves guests."""
        self.name = name
        self.auto = auto  #: A bot plays the owner's seat.
        self.pace = pace  #: Scales the thinking time of this laptop's bots.
        self.bots_search = False  #: Otherwise they play by rule of thumb, which takes no time.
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

"""The things that happen at a table, as one person hears of them."""

from msgspec import Struct

from p2pcards.api import Event, Text
from p2pcards.room.chat import ChatLine

from .snapshot import GameInfo, OpenKnock, OpenMotion, Outcome

__all__ = ["ChatLine", "GameStarted", "Notice", "Refusal", "TableEvent"]


class GameStarted(Struct, frozen=True):
    """The events that follow are this game's."""

    info: GameInfo
    names: tuple[str, ...]
    goes_on: bool  #: From a game that lost its deal.


class Refusal(Struct, frozen=True):
    """A move of this person's did not count."""

    why: Text


class Notice(Struct, frozen=True):
    """Something went wrong on this laptop or at this table, and play goes on."""

    what: Text


#: An `Event` is the game's own. An `OpenMotion` or `OpenKnock` is new, and an `Outcome` ends a
#: game.
TableEvent = GameStarted | Event | ChatLine | Refusal | Notice | OpenMotion | OpenKnock | Outcome

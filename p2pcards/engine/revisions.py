"""How the engine and the ledger of each release behave.

A saved game is opened by playing it again, so it has to be played as it was then. Each game records
its revision, and each difference between two revisions has a name here.
"""

from dataclasses import dataclass, replace

REVISION = 3


@dataclass(frozen=True, kw_only=True)
class Revision:
    """What a revision does that the first one did not."""

    #: Guests can play, seats can move to another laptop, and votes can be taken back.
    parts_people_from_laptops: bool = False
    #: A laptop proves its card key, and each card as it plays it.
    proves_cards: bool = False
    #: A fallback obeys its offer's conditions, and never picks a seat that has left.
    falls_back_legally: bool = False
    #: Asks that share a timer each have conditions of their own.
    tells_asks_apart: bool = False
    #: A deal waits for those who are away, the game stands still while all are, and the table's
    #: pace does not shorten any such wait.
    waits_for_people: bool = False
    #: A bot takes a seat that the game cannot do without. A game that is cut short with nothing
    #: decided has no winner.
    replaces_leavers: bool = False
    #: The cards of a seat that is absent are opened to the one laptop that acts for it.
    stands_in_privately: bool = False
    #: A quorum opens the answers to a secret poll, and not each author their own.
    seals_answers: bool = False
    #: Whoever was named as a cheat cannot win.
    disqualifies_cheats: bool = False
    #: A motion needs somebody's yes and can be declined, and a stop can be called off.
    hears_every_voice: bool = False
    #: A laptop goes by the name of its own player's seat, even if it took that seat over.
    names_follow_seats: bool = False


_FIRST = Revision()
_SECOND = Revision(
    parts_people_from_laptops=True,
    proves_cards=True,
    falls_back_legally=True,
    tells_asks_apart=True,
)
_THIRD = replace(
    _SECOND,
    waits_for_people=True,
    replaces_leavers=True,
    stands_in_privately=True,
    seals_answers=True,
    disqualifies_cheats=True,
    hears_every_voice=True,
    names_follow_seats=True,
)
REVISIONS = {1: _FIRST, 2: _SECOND, 3: _THIRD}

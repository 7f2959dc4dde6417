"""The roles, and what each may learn."""

from p2pcards.api import Face

WOLF = Face("wolf", picture="pictures/wolf.svg")
SEER = Face("seer", picture="pictures/seer.svg")
VILLAGER = Face("villager", picture="pictures/villager.svg")


def roles_for(players: int) -> list[Face]:
    wolves = 1 if players < 7 else 2
    return [WOLF] * wolves + [SEER] + [VILLAGER] * (players - wolves - 1)


def known_at_first(mine: Face, theirs: Face) -> Face | None:
    """Wolves know each other."""
    return WOLF if mine == theirs == WOLF else None


def seen_at_night(mine: Face, theirs: Face) -> Face | None:
    """The seer learns the role of whoever she picks."""
    return theirs if mine == SEER != theirs else None

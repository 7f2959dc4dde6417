"""Who has won. The game says, but it is not shown the seats of those who cheated."""

from collections.abc import Collection, Sequence

from p2pcards import api

from .seats import SeatRing


def honest_winners(game: api.Game, ring: SeatRing, cheats: Collection[str]) -> Sequence[api.Seat]:
    """A team shares its score, so a cheat's partners cannot win with it either."""
    caught = [seat for seat in ring.all if seat.name in cheats]
    barred = {*caught, *(partner for seat in caught for partner in seat.partners)}
    if not barred:
        return game.winners()
    ring.playing = tuple(seat for seat in ring.playing if seat not in barred)
    try:
        return [seat for seat in game.winners() if seat not in barred] if ring.playing else []
    finally:
        ring.recount()

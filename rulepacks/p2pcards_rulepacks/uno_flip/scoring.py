"""The end of a round."""

from collections.abc import Callable, Mapping

from p2pcards.api import Banner, Face, Mood, Offer, Role, Seat, Sees, Table, Text


def score_round(table: Table, points: Callable[[Face], int]) -> None:
    """Lay the hands open. Whoever has no cards, or else the fewest points, scores the others'."""
    held = {seat: sum(points(card.face) for card in seat.hand) for seat in table.seats}
    for seat in table.seats:
        seat.hand.front = Sees.ALL
        seat.hand.back = Sees.NOBODY
        seat.tag = Text("held", points=held[seat]) if seat.hand else None
    best = [seat for seat in table.seats if not seat.hand] or [
        seat for seat in table.seats if held[seat] == min(held.values())
    ]
    if len(best) > 1:
        table.say("round-tied")
        table.banner = Banner("round-tied", rows=_standings(table, {}))
        return
    winner = best[0]
    won = sum(held.values()) - held[best[0]]
    winner.score += won
    table.announce(Mood.GOOD, "round-won", winner, points=won)
    table.feat(won, "best-round", winner, points=won)
    rows = _standings(table, {winner: f"+{won}"})
    table.banner = Banner(Text("round-won", seat=winner, points=won), rows=rows)


def _standings(table: Table, gains: Mapping[Seat, str]) -> list[tuple[Seat, Text | str, int]]:
    ranking = sorted(table.seats, key=lambda seat: -seat.score)
    return [(seat, gains.get(seat) or seat.tag or "", seat.score) for seat in ranking]


async def show_scores(table: Table) -> None:
    people = [seat for seat in table.seats if not (seat.bot or seat.away)]
    offers = (Offer(seat, "continue", role=Role.GO) for seat in people)
    await table.poll(*offers, prompt="scores", within=table.paced(30))

"""A bot whose level is mostly its speed."""

from p2pcards.api import Bot, Face, Level, MoveView, Plan, View

from ..french import are_neighbours, faces_of

#: The least and the most seconds that a bot of each level takes for a card.
_SECONDS = {Level.EASY: (3.5, 6.0), Level.NORMAL: (1.8, 3.2), Level.HARD: (0.8, 1.5)}


class SpeedBot(Bot):
    """It plays a card that it can follow with another of its own, if it has one."""

    def choose(self, view: View) -> Plan | None:
        hand = faces_of(view.hand)
        move = max(view.moves, key=lambda move: _followers(move, hand))
        return Plan(move, self.random.uniform(*_SECONDS[self.level]))


def _followers(move: MoveView, hand: list[Face]) -> int:
    played = move.card.face if move.card else None
    return sum(are_neighbours(played, face) for face in hand) if played else 0

"""Which game an evening plays. Each is kept short, and only some deal sealed, which is slow."""

from dataclasses import dataclass

from p2pcards.packs.options import Value

#: One in so many evenings of a game has sealed cards, and one in so many a longer game.
_SEALED_EVERY = 23
_LONG_EVERY = 5
#: For each game: its usual options, and those of a longer one.
_GAMES: dict[str, tuple[dict[str, Value], dict[str, Value]]] = {
    "stress": ({}, {}),
    "uno-flip": ({"target": 1, "jump_in": True}, {"target": 60}),
    "stadt-land-flip": ({"cards": 3}, {"cards": 5, "answer": "aloud"}),
    "hearts": ({"target": 1}, {"target": 20}),
    "spades": ({"target": 1}, {"target": 60}),
    "gin-rummy": ({"target": 1}, {"target": 20}),
    "holdem": ({"hands": 4, "chips": 70}, {"hands": 10, "chips": 100}),
    "stadt-land-fluss": ({"rounds": 2, "categories": 3}, {"rounds": 4, "categories": 3}),
    "secrets": ({}, {}),
}
#: The games of the simulator's own reach the most faults for their time.
_TURNS = (*_GAMES, "stress")
#: Tests name evenings by their seeds. So that those stay the same, these games have later seeds.
LATER_SEEDS = 10_000
_LATER_GAMES: dict[str, dict[str, Value]] = {
    "werewolf": {},
    "speed": {"wins": 1},
    "fireworks": {},
    "memory": {"pairs": 6},
    "liars-dice": {"dice": 2},
}


@dataclass(frozen=True)
class Programme:
    """One evening's game."""

    game: str
    options: dict[str, Value]
    sealed: bool
    laptops: int

    @classmethod
    def of(cls, seed: int) -> "Programme":
        if seed >= LATER_SEEDS:
            lap, turn = divmod(seed - LATER_SEEDS, len(_LATER_GAMES))
            game, options = list(_LATER_GAMES.items())[turn]
            sealed = lap % (3 if game in ("werewolf", "speed") else _SEALED_EVERY) == 1
            return cls(game, options, sealed, laptops=2 + lap // 3 % 3)
        lap, turn = divmod(seed, len(_TURNS))
        game = _TURNS[turn]
        usual, longer = _GAMES[game]
        options = longer if lap % _LONG_EVERY == _LONG_EVERY - 1 else usual
        sealed = (lap + turn) % _SEALED_EVERY == 0 or (game == "secrets" and lap % 4 == 0)
        return cls(game, options, sealed, laptops=2 + lap % (4 if game == "stress" else 3))

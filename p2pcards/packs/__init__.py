"""Finding rule packs, and composing a game with its house rules."""

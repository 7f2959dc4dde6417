"""`p2pcards simulate`."""

import secrets
import sys
from argparse import Namespace
from collections import Counter

from p2pcards.api import Level, PackError
from p2pcards.engine.lineup import Lineup
from p2pcards.engine.match import Match
from p2pcards.ui.lines.json_lines import Simulated, emit

from .setup import check_seats, chosen_values, open_game, progress, translator


def run(args: Namespace) -> None:
    registry = open_game(args)
    _ = translator()
    book = registry.rulebook(args.game)
    values = chosen_values(registry, args, _.language)
    seats = args.players or max(book.game.players[0], min(4, book.game.players[-1]))
    check_seats(book.game, seats)
    levels = [None if name == "random" else Level(name) for name in args.level or ["normal"]]
    lineup = Lineup(book.compose(values), values, (levels * seats)[:seats], registry.word_lists)
    seed = secrets.token_hex(3) if args.seed is None else args.seed
    wins = Counter[str]()
    moves = 0
    is_listing = args.json and sys.stdout.isatty()  # those lines are progress enough
    with progress(book.game.title, args.games, wanted=not is_listing) as bar:
        for number in range(1, args.games + 1):
            match, played = _play(lineup, args.game, seed, number)
            wins.update(match.winners)
            moves += played
            bar.update()
            if args.json:
                emit(Simulated(match.scores, match.winners, played, match.event_log.digest()))
    if not args.json:
        print(
            _(
                "{n} {n:game|games}, {moves} moves, seed {seed}",
                n=args.games,
                moves=moves,
                seed=seed,
            )
        )
        for name, level in zip(match.scores, lineup.levels, strict=True):
            print(
                f"{name:7} {level.value if level else 'random':7}",
                _("{n} {n:win|wins}", n=wins[name]),
            )


def _play(lineup: Lineup, game: str, seed: str, number: int) -> tuple[Match, int]:
    """One game, and how many moves it took."""
    advice = f"in game {number} of seed {seed}. Run: p2pcards pack check {game}"
    try:
        played = lineup.play(f"{seed} {number}")
    except Exception as error:
        raise PackError(f"The pack failed ({error}) {advice}") from None
    match = played.match
    if match.crash or match.box.lost():
        raise PackError(f"The pack failed ({match.crash or 'it lost a card'}) {advice}")
    return match, played.moves

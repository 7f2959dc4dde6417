"""How much skill can win in Crazy Eights for two, against a player who picks at random.

These players were written for that game alone, on a quick model of the example's rules. Each has
far more to go on than a table's bot, and the last one cheats. A card is 13 times its suit, plus its
rank.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from .bots import with_error

_GAMES = 600
_WORLDS = 200
_EIGHT = 6

Move = tuple[int, int]  #: A card, and the suit to follow it with.


@dataclass
class _Deal:
    mine: list[int]
    theirs: list[int]
    stock: list[int]
    top: Move

    def fitting(self, hand: list[int]) -> list[int]:
        card, suit = self.top
        return [each for each in hand if each // 13 == suit or each % 13 in (card % 13, _EIGHT)]

    def play(self, hand: list[int], move: Move) -> None:
        hand.remove(move[0])
        self.top = move

    def finish(self, player: "Callable[[_Deal], Move]", random: Random, *, is_mine: bool) -> float:
        """My share of the win."""
        while self.stock and self.mine and self.theirs:
            hand = self.mine if is_mine else self.theirs
            if not (cards := self.fitting(hand)):
                hand.append(self.stock.pop())
            elif is_mine:
                self.play(hand, player(self))
            else:
                self.play(hand, random.choice(_moves(random.choice(cards))))
            is_mine = not is_mine
        lead = len(self.theirs) - len(self.mine)
        return 0.5 if lead == 0 else float(lead > 0)


def _moves(card: int) -> list[Move]:
    return [(card, suit) for suit in (range(4) if card % 13 == _EIGHT else [card // 13])]


def _expert(deal: _Deal) -> Move:
    """Keep the eights, and stay in one's longest suit."""
    suits = [card // 13 for card in deal.mine if card % 13 != _EIGHT]
    cards = deal.fitting(deal.mine)
    plain = [card for card in cards if card % 13 != _EIGHT]
    moves = [(card, card // 13) for card in plain] or _moves(cards[0])
    return max(moves, key=lambda move: suits.count(move[1]))


def _searcher(random: Random, sees_hand: bool, deal: _Deal) -> Move:
    """Try each move in many worlds, and play on as the expert."""
    wins = {move: 0.0 for card in deal.fitting(deal.mine) for move in _moves(card)}
    for _ in range(_WORLDS if len(wins) > 1 else 0):
        unseen = deal.stock + ([] if sees_hand else deal.theirs)
        random.shuffle(unseen)
        theirs = deal.theirs if sees_hand else [unseen.pop() for _ in deal.theirs]
        seed = random.random()
        for move in wins:
            world = replace(deal, mine=deal.mine[:], theirs=theirs[:], stock=unseen[:])
            world.play(world.mine, move)
            wins[move] += world.finish(_expert, Random(seed), is_mine=False)
    return max(wins, key=wins.__getitem__)


def _game(sees_hand: bool | None, number: int) -> float:
    random = Random(f"luck {number}")
    deck = random.sample(range(52), 52)
    deal = _Deal(deck[:5], deck[5:10], deck[11:], (deck[10], deck[10] // 13))
    player = _expert if sees_hand is None else partial(_searcher, random, sees_hand)
    return deal.finish(player, random, is_mine=number % 2 == 0)


def crazy_eights(folder: Path) -> Iterator[str]:
    players = {"the expert": None, "its search": False, "its search, seeing both hands": True}
    with ProcessPoolExecutor() as pool:
        for name, sees_hand in players.items():
            shares = list(pool.map(partial(_game, sees_hand), range(_GAMES)))
            yield f"{name}: {with_error(shares, 100)}% of the wins, in {_GAMES} games"

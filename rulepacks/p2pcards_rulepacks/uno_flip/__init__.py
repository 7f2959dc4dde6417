"""UNO Flip. UNO is Mattel's mark; this project is not theirs."""

from p2pcards.api import Game, HouseRule, hookimpl

from .cards import Debt
from .game import UnoFlip
from .house_rules import DrawToMatch, JumpIn, SevenSwap, Stacking, TurnClock

__all__ = ["Debt", "UnoFlip"]


@hookimpl
def p2pcards_games() -> list[type[Game]]:
    return [UnoFlip]


@hookimpl
def p2pcards_house_rules() -> list[type[HouseRule]]:
    return [DrawToMatch, JumpIn, SevenSwap, Stacking, TurnClock]

"""All that a rule pack may import. `docs/writing-packs.md` is the tutorial."""

from ._bot import Bot, Level
from ._cards import Card, Colour, Face, HiddenFaceError, Look, Peek, Pile, Seat, Sees, standard_deck
from ._game import HELP_FOR, Among, Game, HouseRule, Option
from ._hooks import API_VERSION, Command, PackError, WordList, hookimpl
from ._offers import Move, Offer, Role
from ._search import SearchBot
from ._table import Banner, Mood, Standing, Table, Timer
from ._text import Text, read_texts
from ._view import CardView, Event, MoveView, PileView, Plan, SeatView, View, World

__all__ = [
    "API_VERSION",
    "HELP_FOR",
    "Among",
    "Banner",
    "Bot",
    "Card",
    "CardView",
    "Colour",
    "Command",
    "Event",
    "Face",
    "Game",
    "HiddenFaceError",
    "HouseRule",
    "Level",
    "Look",
    "Mood",
    "Move",
    "MoveView",
    "Offer",
    "Option",
    "PackError",
    "Peek",
    "Pile",
    "PileView",
    "Plan",
    "Role",
    "SearchBot",
    "Seat",
    "SeatView",
    "Sees",
    "Standing",
    "Table",
    "Text",
    "Timer",
    "View",
    "WordList",
    "World",
    "hookimpl",
    "read_texts",
    "standard_deck",
]

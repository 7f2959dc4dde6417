"""A bot that fills in its sheet from the common words of its laptop's lists, and takes its time."""

from p2pcards.api import Bot, Level, Plan, View

from ..stadt_land_flip.lexicon import Lexicon
from .rivers import RIVERS

#: For each level: the seconds that a field takes, how many words the bot knows for it, and the
#: chance that it stays blank.
_WITS = {Level.EASY: (16, 2, 0.4), Level.NORMAL: (11, 6, 0.2), Level.HARD: (7, 25, 0.05)}


class SheetBot(Bot):
    """In a vote it says yes."""

    def choose(self, view: View) -> Plan | None:
        move = view.moves[0]
        if not move.fields:
            return Plan(move)
        seconds, vocabulary, blanks = _WITS[self.level]
        fields = {}
        for category in move.fields:
            lists = RIVERS if category == "river" else self.word_lists
            words = Lexicon.of(lists, view.options["lang"]).common(category, view.about["letter"])
            if words and self.random.random() >= blanks:
                fields[category] = self.random.choice(words[:vocabulary])
        takes = seconds * len(move.fields) * self.random.uniform(0.8, 1.2)
        return Plan(move, takes, fields=fields)

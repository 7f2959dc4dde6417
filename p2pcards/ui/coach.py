"""What a newcomer is told in a practice game."""

import re
from dataclasses import dataclass, field

from p2pcards.api import Text
from p2pcards.session.snapshot import ViewSnapshot

from .translator import Translator


@dataclass
class Coach:
    """Gives one new tip at each turn, on something that is in front of the player.

    A pack's tips are its messages `tip.ID`, for the id of a prompt, a move or a playable card. A
    pack that has none is taught from its lesson, a sentence at a time.
    """

    translator: Translator
    tip: str = ""  #: The latest one. It stays until there is a new one.
    _given: set[str] = field(default_factory=set)
    _ask: int = -1

    def look(self, view: ViewSnapshot) -> bool:
        """Returns whether there is a new tip."""
        if not view.moves or view.ask == self._ask:
            return False
        self._ask = view.ask
        tip = next((tip for tip in self._fitting_tips(view) if tip not in self._given), None)
        if tip is None:
            return False
        self._given.add(tip)
        self.tip = tip
        return True

    def _fitting_tips(self, view: ViewSnapshot) -> list[str]:
        _ = self.translator
        if not _.has_tips:
            return [each for part in _.lesson() for each in re.split(r"(?<=[.!?]) +", part) if each]
        prompt = view.prompt.id if isinstance(view.prompt, Text) else view.prompt
        faces = [move.card.face.label for move in view.moves if move.card and move.card.face]
        calls = [move.name for move in view.moves if move.is_aside]
        moves = [move.name for move in view.moves if not move.is_aside]
        return list(filter(None, map(_.tip, [*calls, prompt, *faces, *moves])))

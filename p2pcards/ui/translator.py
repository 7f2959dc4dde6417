"""Putting messages into the player's language.

A `Phrase` is one of the program's own sentences. It is written in English, and translated in
`texts/client/`. Any other message is a game's. It is an id, which is looked up in the game's own
catalogues and then in `texts/games/`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from p2pcards.api import Colour, Face, Look, Text, read_texts
from p2pcards.errors import explanation
from p2pcards.language import Phrase, TextOr
from p2pcards.locality import language_for
from p2pcards.text import clean

LANGUAGES = {"en": "English", "de": "Deutsch"}
#: `{name}`, or `{name:singular|plural}`.
_FIELD = re.compile(r"\{(\w+)(?::([^|{}]*)\|([^{}]*))?\}")
_LONGEST = 2000


@cache
def _catalogues(folder: str) -> dict[str, dict[str, str]]:
    return read_texts(Path(__file__).with_name("texts") / folder)


def is_yes(typed: str) -> bool:
    """The answer to a question that ends in (y/n), in either language."""
    return typed.strip().lower() in ("y", "yes", "j", "ja")


class Translator:
    """One language, and one game's messages. It is usually called `_`.

    Nothing that it returns holds a control code, whatever a player or a pack has put in.
    """

    def __init__(self, language: str = "", game: Mapping[str, Mapping[str, str]] = {}) -> None:
        self.language = language_for(language)
        self._own = _catalogues("client").get(self.language, {})
        self._game: dict[str, str] = {}
        for catalogues in (_catalogues("games"), game):
            for each in ("en", self.language):
                self._game |= catalogues.get(each, {})

    def __call__(self, sentence: str, /, **args: object) -> str:
        """Short for saying a `Phrase`."""
        return self._fill(self._own.get(sentence, sentence), args)

    def for_game(self, texts: Mapping[str, Mapping[str, str]]) -> "Translator":
        return Translator(self.language, texts)

    def say(self, message: Text | str | None) -> str:
        """A bare string is the id of a game's message. None says nothing."""
        if isinstance(message, Phrase):
            return self(message.id, **message.args)
        if not isinstance(message, Text):
            message = Text(str(message or ""))
        if isinstance(message, TextOr) and message.id not in self._game:
            return self.show(message.args["otherwise"])
        return self._fill(self._game.get(message.id, message.id), message.args)

    def show(self, value: object) -> str:
        """A value as it would appear within a message. A bare string stays as it is."""
        return clean(self._argument(value), _LONGEST)

    def error(self, error: Exception) -> str:
        return self.say(explanation(error))

    def face(self, face: Face) -> str:
        if face.parts:
            return ", ".join(map(self.face, face.parts))
        label = self.say(face.label)
        if face.look is Look.DIE and label.isdecimal():  # or a count beside it would run into it
            label = f"[{label}]"
        return f"{self.say(face.colour.name)} {label}" if face.colour else label

    def short(self, id: str, room: int = 3) -> str:
        """For small cards: the pack's three letters, or else as many as there is room for."""
        return self.say(f"{id}.short")[:3] if self.has_short(id) else self.say(id)[: max(3, room)]

    def has_short(self, id: str) -> bool:
        return f"{id}.short" in self._game

    def symbol(self, id: str) -> str:
        """The sign that a pack gives a label or a suit, if any."""
        return self.say(TextOr(f"{id}.symbol", otherwise=""))[:2]

    def score(self, n: int) -> str:
        """In points, unless the game counts in something of its own, such as chips."""
        return self.say(TextOr("score.unit", n=n, otherwise=Phrase("{n} {n:point|points}", n=n)))

    def seats_wanted(self, players: range) -> str:
        _ = self
        if len(players) == 1:
            return _("for {n} players", n=players[0])
        return _("for {least} to {most} players", least=players[0], most=players[-1])

    def cells(self, row: Sequence[object]) -> list[str]:
        """A row of a banner."""
        return [clean(self._argument(cell)) for cell in row]

    def lesson(self, special_rules: Sequence[Text] = ()) -> list[str]:
        """The game's lesson in paragraphs, and one more if the table's options depart from it."""
        _ = self
        paragraphs = [clean(part, _LONGEST) for part in self._game.get("lesson", "").split("\n\n")]
        if rules := " ".join(map(self.say, special_rules)):
            paragraphs.append(_("This table's rules differ. {rules}", rules=rules))
        return paragraphs

    @property
    def has_tips(self) -> bool:
        return any(id.startswith("tip.") for id in self._game)

    def tip(self, topic: str) -> str:
        return self.say(TextOr(f"tip.{topic}", otherwise=""))

    def _fill(self, template: str, args: Mapping[str, object]) -> str:
        def field(found: re.Match[str]) -> str:
            name, singular, plural = found.groups()
            if name not in args:
                return found[0]
            if singular is not None:
                return singular if args[name] == 1 else plural
            return self._argument(args[name])

        return clean(_FIELD.sub(field, template), _LONGEST)

    def _argument(self, value: object) -> str:
        match value:
            case Text():
                return self.say(value)
            case Face():
                return self.face(value)
            case Colour():
                return self.say(value.name)
            case list() | tuple():
                return ", ".join(map(self._argument, value))
            case float():
                return self._decimal(value)
        return "" if value is None else str(value)

    def _decimal(self, number: float) -> str:
        """Two places, or three where two would make a narrow win look like a tie."""
        would_show_as_zero = number != 0 and round(number, 2) == 0
        places = 3 if would_show_as_zero else 2
        return f"{number:.{places}f}".replace(".", self._game["decimal-point"])

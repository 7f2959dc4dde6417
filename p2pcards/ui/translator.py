"""Putting messages into the player's language.

The client's own messages are their English text, translated in `texts/client/`. A game's are ids,
looked up in its own catalogues, and then in `texts/games/`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from p2pcards.api import Colour, Event, Face, Option, Text, read_texts
from p2pcards.language import language_for
from p2pcards.session import Phrase, UserError, chosen_in, clean

LANGUAGES = {"en": "English", "de": "Deutsch"}
_FIELD = re.compile(r"\{(\w+)(?::([^|{}]*)\|([^{}]*))?\}")


@cache
def _catalogues(folder: str) -> dict[str, dict[str, str]]:
    return read_texts(Path(__file__).with_name("texts") / folder)


class Translator:
    """One language, and one game's messages. It is usually called `_`. All that it returns is
    clean.
    """

    def __init__(self, language: str = "", game: Mapping[str, Mapping[str, str]] = {}) -> None:
        self.language = language_for(language)
        order = ("en", self.language)
        self._own = _catalogues("client").get(self.language, {})
        self._game: dict[str, str] = {}
        for catalogues in (_catalogues("games"), game):
            for each in order:
                self._game |= catalogues.get(each, {})

    def __call__(self, message: str, /, **args: object) -> str:
        """One of the client's own messages."""
        return self._fill(self._own.get(message, message), args)

    def say(self, sentence: Text) -> str:
        """The same, for one that the session made."""
        return self(sentence.id, **sentence.args)

    def for_game(self, texts: Mapping[str, Mapping[str, str]]) -> "Translator":
        return Translator(self.language, texts)

    def game(self, message: Text | str | None) -> str:
        if not isinstance(message, Text):
            message = Text(str(message or ""))
        return self._fill(self._game.get(message.id, message.id), message.args)

    def error(self, error: Exception) -> str:
        if isinstance(error, UserError):
            return self.say(error.text)
        return clean(str(error), 2000)

    def event(self, event: Event) -> str:
        return self.game(Text(event.kind, **{"seat": event.seat, **event.args}))

    def face(self, face: Face) -> str:
        if face.parts:
            return ", ".join(map(self.face, face.parts))
        label = self.game(face.label)
        return f"{self.game(face.colour.name)} {label}" if face.colour else label

    def short(self, id: str) -> str:
        """At most three letters, for small cards."""
        return self._either(f"{id}.short", self.game(id))[:3]

    def symbol(self, id: str) -> str:
        """The sign that a pack gives a label or a suit, if any."""
        return self._either(f"{id}.symbol", "")[:2]

    @property
    def has_score_unit(self) -> bool:
        """Whether the game counts in something of its own, such as chips."""
        return "score.unit" in self._game

    def score(self, n: int, *, brief: bool = False) -> str:
        if self.has_score_unit:
            return self.game(Text("score.unit", n=n))
        _ = self
        return _("{n} {n:pt|pts}", n=n) if brief else _("{n} {n:point|points}", n=n)

    def cells(self, row: Sequence[object]) -> list[str]:
        """A row of a banner."""
        return [clean(self._show(cell)) for cell in row]

    def lesson(self) -> list[str]:
        return [clean(part, 2000) for part in self._game.get("lesson", "").split("\n\n")]

    @property
    def has_tips(self) -> bool:
        return any(id.startswith("tip.") for id in self._game)

    def tip(self, topic: str) -> str:
        return self._either(f"tip.{topic}", "")

    def option(self, option: Option) -> str:
        return self._either(f"option.{option.name}", self.game(option.label or option.name))

    def option_help(self, option: Option) -> str:
        return self._either(f"option.{option.name}.help", self.game(option.help))

    def option_value(self, option: Option, value: object) -> str:
        if option.several:
            return ", ".join(map(self.game, chosen_in(value))) or "-"
        plain = (self("on") if value else self("off")) if isinstance(value, bool) else str(value)
        return self._either(f"{option.name}.{value}", clean(plain) or "-")

    def _either(self, id: str, otherwise: str) -> str:
        return self.game(id) if id in self._game else otherwise

    def _fill(self, template: str, args: Mapping[str, object]) -> str:
        def field(found: re.Match[str]) -> str:
            if found[1] not in args:
                return found[0]
            if found[2] is not None:
                return found[2] if args[found[1]] == 1 else found[3]
            return self._show(args[found[1]])

        return clean(_FIELD.sub(field, template), 2000)

    def _show(self, value: object) -> str:
        match value:
            case Phrase():
                return self.say(value)
            case Text():
                return self.game(value)
            case Face():
                return self.face(value)
            case Colour():
                return self.game(value.name)
            case list() | tuple():
                return ", ".join(map(self._show, value))
            case float():
                return self._decimal(value)
        return "" if value is None else str(value)

    def _decimal(self, number: float) -> str:
        """Two places, or three where two would make a narrow win look like a tie."""
        would_show_as_zero = number != 0 and round(number, 2) == 0
        places = 3 if would_show_as_zero else 2
        return f"{number:.{places}f}".replace(".", self._game["decimal-point"])

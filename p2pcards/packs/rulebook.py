"""A game together with all the house rules that are installed for it."""

import hashlib
import inspect
import io
import sys
import tokenize
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import cast

from p2pcards import limits
from p2pcards.api import Among, Game, HouseRule, Option, PackError

from .folder import files_in
from .options import UsageError, Value, fits, listing, parse


@dataclass(eq=False)
class Rulebook:
    """One game and its house rules. Given the options' values, it composes the class to play."""

    game: type[Game]
    #: The name and version of the pack that each class came from.
    origins: dict[type, str] = field(default_factory=dict)
    house_rules: list[type[HouseRule]] = field(default_factory=list)
    is_stock: bool = False  #: It comes with p2pcards, but a player's own game may take its id.

    @property
    def options(self) -> dict[str, Option]:
        options = [*self.game.options, *(rule.option for rule in self.house_rules)]
        return {option.name: option for option in options}

    @property
    def texts(self) -> dict[str, dict[str, str]]:
        merged = {"en": {"lesson": inspect.cleandoc(self.game.__doc__ or "")}}
        for part in (self.game, *self.house_rules):
            own = part.texts if part is self.game else vars(part).get("texts", {})
            for language, messages in own.items():
                merged.setdefault(language, {}).update(messages)
        return merged

    def add(self, rule: type[HouseRule], origin: str) -> None:
        if not isinstance(getattr(rule, "option", None), Option):
            raise PackError(f"the house rule {rule.__name__} needs an `option`")
        if rule.option.name in self.options:
            raise PackError(f"{self.game.id} has an option {rule.option.name!r} already")
        for name, member in vars(rule).items():
            if inspect.isfunction(member) and name[0] != "_" and not hasattr(self.game, name):
                raise PackError(
                    f"{rule.__name__}.{name} overrides nothing in {self.game.__name__}"
                    " (a rule's own methods start with an underscore)"
                )
        self.house_rules.append(rule)
        self.house_rules.sort(key=lambda rule: rule.option.name)
        self.origins[rule] = origin

    def choose(
        self, typed: Mapping[str, str], languages: Sequence[str], language: str = "en"
    ) -> dict[str, Value]:
        """Every option's value, from those that the opener typed."""
        options = self.options
        values = {
            name: language if o.values is Among.LANGUAGES and language in languages else o.default
            for name, o in options.items()
        }
        for name, text in typed.items():
            option = options.get(name) or options.get(name.strip().lower().replace("-", "_"))
            if option is None:
                raise UsageError(
                    "{game} has no option {name}. Its options are: {all}.",
                    game=self.game.id,
                    name=repr(name),
                    all=listing(options),
                )
            values[option.name] = parse(option, text, languages)
        return values

    def changed(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The values to tell other laptops.

        House rules that are off need not be installed there.
        """
        off = {r.option.name for r in self.house_rules if r not in self._active(values)}
        return {name: value for name, value in values.items() if name not in off}

    def complete(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """Check values from another laptop or a file, and add the defaults."""
        options = self.options
        for name, value in values.items():
            if name not in options or not fits(options[name], value):
                raise PackError(f"No pack here gives {self.game.id} the option {name}={value!r}.")
        return {name: values.get(name, option.default) for name, option in options.items()}

    def compose(self, values: Mapping[str, Value]) -> type[Game]:
        """The class that plays by these options."""
        rules = self._active(values)
        if not rules:
            return self.game
        names = ("id", "title", "version", "options")
        fixed = {name: getattr(self.game, name) for name in names}
        return cast("type[Game]", type(self.game.__name__, (*rules, self.game), fixed))

    def packs(self, values: Mapping[str, Value]) -> list[str]:
        """What must be installed to play by these options."""
        return sorted({self.origins.get(part, "") for part in (self.game, *self._active(values))})

    def fingerprint(self, values: Mapping[str, Value]) -> bytes:
        """A hash of the code and data that these options play by."""
        parts = (self.game, *self._active(values))
        files = [inspect.getfile(part) for part in parts]
        if self.is_stock:  # these share code with their neighbours
            files[0] = inspect.getfile(sys.modules[self.game.__module__.partition(".")[0]])
        return hashlib.sha256(b"".join(map(hash_source, files))).digest()

    def _active(self, values: Mapping[str, Value]) -> list[type[HouseRule]]:
        return [
            rule
            for rule in self.house_rules
            if values.get(rule.option.name, rule.option.default) != rule.option.default
        ]


@cache
def hash_source(source: str) -> bytes:
    """Hash a file, or its whole package, whatever its comments and line ends.

    A `words` folder is left out. Laptops need not have the same word lists.
    """
    file = Path(source)
    files = [file]
    if file.with_name("__init__.py").exists():
        found = files_in(file.parent, ".py", ".txt", ".gz")
        files = [f for f in found if "words" not in f.relative_to(file.parent).parts[:-1]]
    digest = hashlib.sha256()
    for each in files:
        try:
            data = limits.read_limited(each, limits.PACK_FILE)
        except OSError as error:
            raise PackError(f"Cannot read {each}: {error.strerror}.") from None
        data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        digest.update(_without_comments(data) if each.suffix.lower() == ".py" else data)
    return digest.digest()


def _without_comments(source: bytes) -> bytes:
    """Remove the comments, and the blank lines and trailing blanks that they leave behind."""
    lines = source.decode("latin-1").split("\n")
    with suppress(SyntaxError, tokenize.TokenError, UnicodeError):
        text = source.decode("utf-8")
        lines = text.split("\n")
        for token in tokenize.generate_tokens(io.StringIO(text).readline) if "#" in text else ():
            if token.type == tokenize.COMMENT:
                row, column = token.start
                lines[row - 1] = lines[row - 1][:column]
    return "\n".join(filter(None, (line.rstrip(" \t") for line in lines))).encode()
